// Between vectors and scalars: one lane, a scalar in every lane, and the halves of a YMM register.

// The halves

class ExtractHalf<string mnemonic, int opcode>
    : I<(outs VR128:$dst), (ins VR256:$src, uimm8:$order), mnemonic, "$$$order, $src, $dst">,
      EncMRI<opcode>, VEX256,
      Means<[Writing<(select (bit_field $order, 0, 1), (high_xmm $src), (low_xmm $src)), VR128,
                     256>.Step]>;
def VEXTRACTF128rri : ExtractHalf<"vextractf128", 0x660F3A19>, Requires<WithAVX>;
def VEXTRACTI128rri : ExtractHalf<"vextracti128", 0x660F3A39>, Requires<WithAVX2>;

defvar InsertingHalf = VectorFunction<v4i64, [v4i64, v2i64],
    (select (bit_field $order, 0, 1), (build_pair (low_xmm $a), $b),
            (build_pair $b, (high_xmm $a))),
    [], uimm8>;
defm VINSERTF128 : PackedVEX<"vinsertf128", 0x660F3A18, InsertingHalf, 256, WithAVX,
                             isCommon = true>;
defm VINSERTI128 : PackedVEX<"vinserti128", 0x660F3A38, InsertingHalf, 256, WithAVX2>;

def as_low_half
    : OutPatFrag<(ops node:$value), (INSERT_SUBREG (v4i64 (IMPLICIT_DEF)), $value, sub_xmm)>;
let Predicates = WithAVX in {
  def : Pat<(v2i64 (high_lanes v4i64:$a)), (VEXTRACTF128rri $a, 1)>;
  def : Pat<(v4i64 (concat_vectors v2i64:$low, v2i64:$high)),
            (VINSERTF128rri (as_low_half $low), $high, 1)>;
}

// Taking a lane out

// The lane whose number is in the lowest bits of $order.
class LaneOffset<IntSize w> {
  dag Bits = (i128 (zext (i8 (mul (and $order, !sub(!div(128, w.Bits), 1)), w.Bits))));
}
class LaneOfSource<IntSize w> { dag Value = (w.Type (trunc (srl $src, LaneOffset<w>.Bits))); }
class GeneralFor<IntSize w> {
  RegisterClass Reg = !if(!eq(w, Quad), GR64, GR32);
  // Only Quad changes the encoding.
  IntSize Width = !if(!eq(w, Quad), Quad, Long);
}

class Extract<string mnemonic, IntSize w>
    : I<(outs GeneralFor<w>.Reg:$dst), (ins VR128:$src, uimm8:$order), mnemonic,
        "$$$order, $src, $dst">,
      Means<[(set $dst,
                  !if(!ge(w.Bits, 32), LaneOfSource<w>.Value, (zext LaneOfSource<w>.Value)))]>;
let mayStore = true in
class ExtractToMemory<string mnemonic, int opcode, IntSize w>
    : I<(outs), (ins mem:$address, VR128:$src, uimm8:$order), mnemonic, "$$$order, $src, $address">,
      EncMRI<opcode, GeneralFor<w>.Width>, Means<[(st LaneOfSource<w>.Value, $address)]>;

multiclass ExtractLane<string mnemonic, int opcode, IntSize w> {
  defvar width = GeneralFor<w>.Width;
  def rri : Extract<mnemonic, w>, EncMRI<opcode, width>, Requires<WithSSE41>;
  def mri : ExtractToMemory<mnemonic, opcode, w>, Requires<WithSSE41>;
  def V#NAME#rri : Extract<"v"#mnemonic, w>, EncMRI<opcode, width>, WithVEX;
  def : GivesWayToVEX<NAME#"rri">;
}
defm PEXTRB    : ExtractLane<"pextrb",    0x660F3A14, Byte>;
defm PEXTRD    : ExtractLane<"pextrd",    0x660F3A16, Long>;
defm PEXTRQ    : ExtractLane<"pextrq",    0x660F3A16, Quad>;
defm EXTRACTPS : ExtractLane<"extractps", 0x660F3A17, Long>;

// SSE2 has this one, with another opcode.
def PEXTRWrri  : Extract<"pextrw", Word>,  EncRMI<0x660FC5>;
def VPEXTRWrri : Extract<"vpextrw", Word>, EncRMI<0x660FC5>, WithVEX;
def PEXTRWmri  : ExtractToMemory<"pextrw", 0x660F3A15, Word>, Requires<WithSSE41>;
def : GivesWayToVEX<"PEXTRWrri">;

// The number of one of 2, 4, 8 or 16 lanes.
defvar OneOf2  = UImm<i64, 1>;
defvar OneOf4  = UImm<i64, 2>;
defvar OneOf8  = UImm<i64, 3>;
defvar OneOf16 = UImm<i64, 4>;

def : Pat<(i16 (extractelt v8i16:$a, OneOf8:$n)), (PEXTRWrri $a, $n)>;
def : Pat<(i32 (zext (i16 (extractelt v8i16:$a, OneOf8:$n)))), (PEXTRWrri $a, $n)>;
let Predicates = WithSSE41 in {
  def : Pat<(i8 (extractelt v16i8:$a, OneOf16:$n)), (PEXTRBrri $a, $n)>;
  def : Pat<(i32 (zext (i8 (extractelt v16i8:$a, OneOf16:$n)))), (PEXTRBrri $a, $n)>;
  def : Pat<(i32 (extractelt v4i32:$a, OneOf4:$n)), (PEXTRDrri $a, $n)>;
  def : Pat<(i64 (extractelt v2i64:$a, OneOf2:$n)), (PEXTRQrri $a, $n)>;
}
def : Pat<(i8 (extractelt v16i8:$a, OneOf16:$n)),
          (SHR32ri (PEXTRWrri $a, (srl $n, 1)), (mul (and $n, 1), 8))>;
def : Pat<(i32 (extractelt v4i32:$a, OneOf4:$n)), (MOVPDI2DIrr (PSHUFDri $a, $n))>;
def : Pat<(f32 (extractelt v4f32:$a, OneOf4:$n)), (first_single (PSHUFDri $a, $n))>;
defvar ChosenQuad = (PSHUFDri $a, (select $n, UpperHalfTwice, LowerHalfTwice));
def : Pat<(i64 (extractelt v2i64:$a, OneOf2:$n)), (MOVPQIto64rr ChosenQuad)>;
def : Pat<(f64 (extractelt v2f64:$a, OneOf2:$n)), (first_double ChosenQuad)>;

// Putting a lane in

class Insert<string mnemonic, int opcode, IntSize w, DAGOperand source, int vexLength,
             PackedOperands operands = PackedOperands<VR128, source, true, uimm8, vexLength>>
    : I<(outs VR128:$dst), operands.Inputs, mnemonic, operands.Text> {
  let Constraints = operands.Constraints;
  let Encoding = OperandEncoding<opcode, GeneralFor<w>.Width, operands.Fields>;
  let EncodedOperands = !con((ins VR128:$dst), operands.EncodedInputs);
  let VEXLength = vexLength;
  let mayLoad = !eq(source, mem);

  defvar lane = !if(!eq(source, mem), (w.Type (ld $address)), (w.Type w.Type:$b));
  defvar place = (shl (i128 (zext (w.Type -1))), LaneOffset<w>.Bits);
  let Semantics = [Writing<(or (and $a, (not place)), (shl (i128 (zext lane)), LaneOffset<w>.Bits)),
                           VR128, vexLength>.Step];
}

multiclass InsertLane<string mnemonic, int opcode, IntSize w, ValueType type, Operand number,
                      list<Predicate> needs> {
  defvar reg = GeneralFor<w>.Reg;
  def rri : Insert<mnemonic, opcode, w, reg, 0>, Requires<needs>;
  def rmi : Insert<mnemonic, opcode, w, mem, 0>, Requires<needs>;
  def V#NAME#rri : Insert<"v"#mnemonic, opcode, w, reg, 128>, Requires<WithAVX>;
  def V#NAME#rmi : Insert<"v"#mnemonic, opcode, w, mem, 128>, Requires<WithAVX>;
  def : GivesWayToVEX<NAME#"rri">;
  def : GivesWayToVEX<NAME#"rmi">;

  let Predicates = needs in {
    def : Pat<(insertelt type:$a, w.Type:$b, number:$n),
              (!cast<Instruction>(NAME#"rri") $a, $b, $n)>;
    def : Pat<(insertelt type:$a, (w.Type (load addr:$address)), number:$n),
              (!cast<Instruction>(NAME#"rmi") $a, $address, $n)>;
  }
}
defm PINSRB : InsertLane<"pinsrb", 0x660F3A20, Byte, v16i8, OneOf16, WithSSE41>;
defm PINSRW : InsertLane<"pinsrw", 0x660FC4,   Word, v8i16, OneOf8,  []>;
defm PINSRD : InsertLane<"pinsrd", 0x660F3A22, Long, v4i32, OneOf4,  WithSSE41>;
defm PINSRQ : InsertLane<"pinsrq", 0x660F3A22, Quad, v2i64, OneOf2,  WithSSE41>;

def : Pat<(insertelt v4f32:$a, f32:$b, OneOf4:$n), (INSERTPSrri $a, (as_vector $b), (shl $n, 4))>,
      Requires<WithSSE41>;

// A scalar in every lane

def first_lane_everywhere : LaneOrder<1, (add 0, 0)>;

// From the first lane of an XMM register, or from memory.
class Broadcasting<ValueType type, ValueType from, int size = !div(type.Size, type.LaneCount)>
    : VectorFunction<type, [from],
                     !dag(build_pair, !listsplat((bit_field $src, 0, size), type.LaneCount), ?), [],
                     memoryBits = size>;

// `asVector` makes a scalar the first lane of a register.
multiclass BroadcastAt<string mnemonic, int opcode, VectorType type, ValueType from,
                       OutPatFrag asVector> {
  defm "" : PackedVEX<mnemonic, opcode, Broadcasting<type, from>, type.Size, WithAVX2,
                      isCommon = true>;
  let Predicates = WithAVX2, AddedComplexity = 1 in {
    def : Pat<(type (splat_vector type.ElementType:$x)),
              (!cast<Instruction>(NAME#"rr") (asVector $x))>;
    def : Pat<(type (splat_vector (type.ElementType (load addr:$address)))),
              (!cast<Instruction>(NAME#"rm") $address)>;
    def : Pat<(type (first_lane_everywhere type:$a)),
              (!cast<Instruction>(NAME#"rr")
                   !if(!eq(type, from), (ops $a), (EXTRACT_SUBREG $a, sub_xmm)))>;
  }
}
multiclass Broadcast<string mnemonic, int opcode, VectorType type, OutPatFrag asVector> {
  defm "" : BroadcastAt<mnemonic, opcode, type, type, asVector>;
  defm Y  : BroadcastAt<mnemonic, opcode, !cast<VectorType>(Twice<type>.Type), type, asVector>;
}

def long_as_vector : OutPatFrag<(ops node:$value), (MOVDI2PDIrr $value)>;
def quad_as_vector : OutPatFrag<(ops node:$value), (MOV64toPQIrr $value)>;
defm VPBROADCASTB : Broadcast<"vpbroadcastb", 0x660F3878, v16i8, long_as_vector>;
defm VPBROADCASTW : Broadcast<"vpbroadcastw", 0x660F3879, v8i16, long_as_vector>;
defm VPBROADCASTD : Broadcast<"vpbroadcastd", 0x660F3858, v4i32, long_as_vector>;
defm VPBROADCASTQ : Broadcast<"vpbroadcastq", 0x660F3859, v2i64, quad_as_vector>;

defm VBROADCASTSSY : PackedVEX<"vbroadcastss", 0x660F3818, Broadcasting<v8f32, v4f32>, 256,
                               WithAVX2>;
defm VBROADCASTSDY : PackedVEX<"vbroadcastsd", 0x660F3819, Broadcasting<v4f64, v2f64>, 256,
                               WithAVX2>;
let Predicates = WithAVX2, AddedComplexity = 1 in {
  def : Pat<(v8f32 (splat_vector f32:$x)), (VBROADCASTSSYrr (as_vector $x))>;
  def : Pat<(v4f64 (splat_vector f64:$x)), (VBROADCASTSDYrr (as_vector $x))>;
}

def repeated_wide : OutPatFrag<(ops node:$bits), (VPBROADCASTQYrm (at_symbol (pooled 8, $bits)))>;

def first_word_everywhere : OutPatFrag<(ops node:$vector),
    (PSHUFDri (PSHUFLWri $vector, FirstLaneFourTimes), FirstLaneFourTimes)>;
def : Pattern<(v16i8 (splat_vector i8:$x)),
              [(set $byte, (MOVDI2PDIrr $x)), (first_word_everywhere (PUNPCKLBWrr $byte, $byte))]>;
def : Pat<(v8i16 (splat_vector i16:$x)), (first_word_everywhere (MOVDI2PDIrr $x))>;
def : Pat<(v4i32 (splat_vector i32:$x)), (PSHUFDri (MOVDI2PDIrr $x), FirstLaneFourTimes)>;
def : Pat<(v4f32 (splat_vector f32:$x)), (PSHUFDri (as_vector $x), FirstLaneFourTimes)>;
def : Pat<(v2i64 (splat_vector i64:$x)), (PSHUFDri (MOV64toPQIrr $x), LowerHalfTwice)>;
def : Pat<(v2f64 (splat_vector f64:$x)), (PSHUFDri (as_vector $x), LowerHalfTwice)>;
