// Wider and narrower lanes of integers.

// A conversion of as many lanes as the shorter vector has.
class Converted<SDNode op, ValueType to, ValueType from>
    : VectorFunction<to, [from], (to (op (from $src))), [op],
                     memoryBits = !mul(to.LaneCount, !div(from.Size, from.LaneCount))>;
class Lengthening<SDNode op, ValueType to, ValueType from>
    : Computation<Converted<op, to, from>, Converted<op, Twice<to>.Type, from>>;

// The two letters tell the lanes before and after.
multiclass Extend<string mnemonic, int opcode, SDNode op, ValueType to, ValueType from,
                  bit isCommon = true>
    : Packed<mnemonic, opcode, Lengthening<op, to, from>, WithSSE41, isCommon>;
multiclass Extensions<string stem, int opcode, SDNode op> {
  defm BW : Extend<stem#"bw", !add(opcode, 0), op, v8i16, v16i8>;
  defm BD : Extend<stem#"bd", !add(opcode, 1), op, v4i32, v16i8>;
  defm BQ : Extend<stem#"bq", !add(opcode, 2), op, v2i64, v16i8, isCommon = false>;
  defm WD : Extend<stem#"wd", !add(opcode, 3), op, v4i32, v8i16>;
  defm WQ : Extend<stem#"wq", !add(opcode, 4), op, v2i64, v8i16, isCommon = false>;
  defm DQ : Extend<stem#"dq", !add(opcode, 5), op, v2i64, v4i32>;
}
defm PMOVSX : Extensions<"pmovsx", 0x660F3820, sext>;
defm PMOVZX : Extensions<"pmovzx", 0x660F3830, zext>;

// Before SSE4.1, each lane gets zeros or its sign beside it.
let Predicates = [Not<Has<ExtensionSSE41>>] in {
  def : Pat<(v8i16 (zext v16i8:$a)), (PUNPCKLBWrr $a, (SET0))>;
  def : Pat<(v4i32 (zext v8i16:$a)), (PUNPCKLWDrr $a, (SET0))>;
  def : Pat<(v2i64 (zext v4i32:$a)), (PUNPCKLDQrr $a, (SET0))>;
  def : Pat<(v8i16 (sext v16i8:$a)), (PSRAWri (PUNPCKLBWrr $a, $a), 8)>;
  def : Pat<(v4i32 (sext v8i16:$a)), (PSRADri (PUNPCKLWDrr $a, $a), 16)>;
  def : Pat<(v2i64 (sext v4i32:$a)), (PUNPCKLDQrr $a, (PCMPGTDrr (SET0), $a))>;
}

// The signed lanes of $a and then of $b, each as the nearest number of half the size.
class Saturating<ValueType to, int least, int greatest, Split lanes = Split<!mul(to.Size, 2)>>
    : Joining<!foreach(lane, lanes.A # lanes.B, (to (trunc (smax (smin lane, greatest), least))))>;

defm PACKSSWB : Packed<"packsswb", 0x660F63,
    Called<"sse2.packsswb.128", "avx2.packsswb", Saturating<i8, -128, 127>, v16i8, v8i16>>;
defm PACKUSWB : Packed<"packuswb", 0x660F67,
    Called<"sse2.packuswb.128", "avx2.packuswb", Saturating<i8, 0, 255>, v16i8, v8i16>>;
defm PACKSSDW : Packed<"packssdw", 0x660F6B,
    Called<"sse2.packssdw.128", "avx2.packssdw", Saturating<i16, -32768, 32767>, v8i16, v4i32>>;
defm PACKUSDW : Packed<"packusdw", 0x660F382B,
    Called<"sse41.packusdw", "avx2.packusdw", Saturating<i16, 0, 65535>, v8i16, v4i32>, WithSSE41>;

def : Pat<(lane_signs v8i16:$a), (PMOVMSKBrr (PACKSSWBrr $a, (SET0)))>;

// Every second lane of two registers. It is first made to fit, so that packing leaves it alone.
def even_lanes : LaneOrder<2, (mul $i, 2)>;
def odd_lanes  : LaneOrder<2, (add (mul $i, 2), 1)>;

class PackedUnder<ValueType type, int mask, Instruction PAND, Instruction Pack, OutPatFrag constant,
                  OutPatFrag inOrder>
    : Pattern<(even_lanes type:$a, type:$b),
              [(set $mask, (constant mask)), (inOrder (Pack (PAND $a, $mask), (PAND $b, $mask)))]>,
      Requires<Pack.Predicates>;
class PackedShifted<ValueType type, Instruction Shift, Instruction Pack, OutPatFrag inOrder,
                    int size = !div(type.Size, type.LaneCount)>
    : Pat<(odd_lanes type:$a, type:$b), (inOrder (Pack (Shift $a, size), (Shift $b, size)))>,
      Requires<Pack.Predicates>;

def as_packed : OutPatFrag<(ops node:$value), (ops $value)>;
def : PackedUnder<v16i8, 0x00ff00ff00ff00ff, PANDrr, PACKUSWBrr, repeated, as_packed>;
def : PackedUnder<v8i16, 0x0000ffff0000ffff, PANDrr, PACKUSDWrr, repeated, as_packed>;
def : PackedShifted<v16i8, PSRLWri, PACKUSWBrr, as_packed>;
def : PackedShifted<v8i16, PSRADri, PACKSSDWrr, as_packed>;
def : Pat<(even_lanes v8i16:$a, v8i16:$b),
          (PACKSSDWrr (PSRADri (PSLLDri $a, 16), 16), (PSRADri (PSLLDri $b, 16), 16))>,
      Requires<[Not<Has<ExtensionSSE41>>]>;

// The lanes of one register.
def : Pattern<(v16i8 (trunc v8i16:$a)),
              [(set $low, (PANDrr $a, (repeated 0x00ff00ff00ff00ff))), (PACKUSWBrr $low, $low)]>;
def : Pattern<(v8i16 (trunc v4i32:$a)),
              [(set $low, (PSRADri (PSLLDri $a, 16), 16)), (PACKSSDWrr $low, $low)]>;

// Packing is what a program asks for where it clamps a number and then narrows it.
multiclass Clamping<Instruction Pack, ValueType narrow, ValueType wide, dag clamp> {
  defvar clamped = PatFrag<(ops node:$a), clamp>;
  let Predicates = Pack.Predicates in {
    def : Pat<(narrow (trunc (clamped wide:$a))), (Pack $a, $a)>;
    def : Pat<(narrow (even_lanes (bitconvert (clamped wide:$a)), (bitconvert (clamped wide:$b)))),
              (Pack $a, $b)>;
  }
}
defm : Clamping<PACKSSWBrr, v16i8, v8i16, (smin (smax $a, -128), 127)>;
defm : Clamping<PACKUSWBrr, v16i8, v8i16, (umin (smax $a, 0), 255)>;
defm : Clamping<PACKSSDWrr, v8i16, v4i32, (smin (smax $a, -32768), 32767)>;
defm : Clamping<PACKUSDWrr, v8i16, v4i32, (umin (smax $a, 0), 65535)>;

// At 256 bits, packing leaves the quarters from $a and from $b in turn.
def quarters_sorted : OutPatFrag<(ops node:$value), (VPERMQYri $value, MiddleLanesSwapped)>;
def : PackedUnder<v32i8,  0x00ff00ff00ff00ff, VPANDYrr, VPACKUSWBYrr, repeated_wide,
                  quarters_sorted>;
def : PackedUnder<v16i16, 0x0000ffff0000ffff, VPANDYrr, VPACKUSDWYrr, repeated_wide,
                  quarters_sorted>;
def : PackedShifted<v32i8,  VPSRLWYri, VPACKUSWBYrr, quarters_sorted>;
def : PackedShifted<v16i16, VPSRADYri, VPACKSSDWYrr, quarters_sorted>;
let Predicates = WithAVX2 in {
  def : Pat<(even_lanes v8i32:$a, v8i32:$b), (quarters_sorted (VSHUFPSYrri $a, $b, EvenLanes))>;
  def : Pat<(odd_lanes v8i32:$a, v8i32:$b), (quarters_sorted (VSHUFPSYrri $a, $b, OddLanes))>;
}
