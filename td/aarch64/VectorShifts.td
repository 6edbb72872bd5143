// NEON's shifts, in lanes that keep their size.

// A shift right by 1 to all of the lane's bits. With rounding, the last bit that goes is added.
class ShiftedRight<SDNode shift>
    : PatFrag<(ops node:$a, node:$n), (shift (shift $a, (sub $n, 1)), 1)>;
class RoundedRight<SDNode shift>
    : PatFrag<(ops node:$a, node:$n), (sub (shift $a, (sub $n, 1)), (ShiftedRight<shift> $a, $n))>;

// By a register

// The lowest byte of each lane of $b says how far: to the left, or if it is negative to the right.
class ShiftEitherWay<SDNode extend, bit rounds> : BinaryOnLanes<?> {
  defvar amount = (sext_inreg $b, 8);
  defvar right = !if(!eq(extend, sext), sra, srl);
  defvar shifted = !if(rounds, RoundedRight<right>, ShiftedRight<right>);
  defvar beyond = !if(!and(!eq(extend, sext), !not(rounds)), (sra $a, (sub Result, 1)), (Result 0));
  defvar toLeft = (select (setlt amount, Result), (shl $a, amount), 0);
  defvar toRight = (select (setule (ineg amount), Result), (shifted $a, (ineg amount)), beyond);
  let Meaning = (each_lane (select (setge amount, 0), toLeft, toRight));
}
def int_aarch64_neon_sshl  : ShiftEitherWay<sext, false>;
def int_aarch64_neon_ushl  : ShiftEitherWay<zext, false>;
def int_aarch64_neon_srshl : ShiftEitherWay<sext, true>;
def int_aarch64_neon_urshl : ShiftEitherWay<zext, true>;

defm SSHL  : TwoVectors<"sshl",  LanesBHSD, 0, 0b01000, int_aarch64_neon_sshl>;
defm USHL  : TwoVectors<"ushl",  LanesBHSD, 1, 0b01000, int_aarch64_neon_ushl>;
defm SRSHL : TwoVectors<"srshl", LanesBHSD, 0, 0b01010, int_aarch64_neon_srshl>;
defm URSHL : TwoVectors<"urshl", LanesBHSD, 1, 0b01010, int_aarch64_neon_urshl>;

foreach v = LanesBHSD in {
  defvar signed   = !cast<Instruction>("SSHL"#v.Name);
  defvar unsigned = !cast<Instruction>("USHL"#v.Name);
  defvar negate   = !cast<Instruction>("NEG"#v.Name);
  def : VectorPat<(shl v.Type:$a, v.Type:$b), (unsigned $a, $b)>;
  def : VectorPat<(srl v.Type:$a, v.Type:$b), (unsigned $a, (negate $b))>;
  def : VectorPat<(sra v.Type:$a, v.Type:$b), (signed $a, (negate $b))>;
}

// By a constant

// To the left it is less than the lane's size. To the right it is from 1 to that size, and is
// stored as what it leaves of it.
class LeftAmount<int size> : UImm<i32, !logtwo(size)>;
class RightAmount<int size> : BitCount<size> {
  let Encode = (sub size, $x);
  let Decode = [(sub size, $x)];
}
class NegatedAmount<int size> : SImm<i32, 8> {
  let Test = (all_of (setlt $x, 0), (setge $x, !sub(0, size)));
}

// The highest bit that is set in Inst{22-19} gives the size.
class VectorShiftBits<Arrangement v, bit u, bits<5> opcode> {
  bits<5> dst; bits<5> a; bits<6> n;
  field bits<32> Inst = {0, v.Q, u, v.IsScalar, 0b11110, ?, ?, ?, ?, ?, ?, ?, opcode, 1, a, dst};
  let Inst{22-16} = !switch(v.Bits, 8 : {0b0001, n{2-0}}, 16 : {0b001, n{3-0}}, 32 : {0b01, n{4-0}},
                            {1, n});
}

class VectorShift<string mnemonic, Arrangement v, Operand amount, list<dag> pattern = []>
    : VectorI<(outs v.Reg:$dst), (ins v.Reg:$a, amount:$n), mnemonic, v, "${dst}.T, ${a}.T, #$n",
              pattern>;
let Constraints = "$c = $dst" in
class ShiftInto<string mnemonic, Arrangement v, Operand amount, list<dag> pattern>
    : VectorI<(outs v.Reg:$dst), (ins v.Reg:$c, v.Reg:$a, amount:$n), mnemonic, v,
              "${dst}.T, ${a}.T, #$n", pattern>;

// These keep the bits of $a for which $b, once shifted, has none.
class ShiftAndInsert<dag lane>
    : Intrinsic<[llvm_anyvector_ty], [LLVMMatchType<0>, LLVMMatchType<0>, llvm_i32_ty],
                [IntrNoMem, ImmArg<ArgIndex<2>>]> {
  let Meaning = lane;
}
def in_lane : PatFrag<(ops node:$n), (splat_vector (zext (i8 (trunc $n))))>;
def int_aarch64_neon_vsli
    : ShiftAndInsert<(or (shl $b, (in_lane $c)), (and $a, (not (shl -1, (in_lane $c)))))>;
def int_aarch64_neon_vsri
    : ShiftAndInsert<(or (ShiftedRight<srl> $b, (in_lane $c)),
                         (and $a, (not (ShiftedRight<srl> -1, (in_lane $c)))))>;

foreach v = LanesBHSD in {
  defvar t = v.Type;
  defvar left = LeftAmount<v.Bits>;
  defvar right = RightAmount<v.Bits>;
  def SHL#t#_shift : VectorShift<"shl", v, left, [(set v.Reg:$dst, (shl t:$a, left:$n))]>,
                     VectorShiftBits<v, 0, 0b01010>;
  def SLI#t#_shift : ShiftInto<"sli", v, left,
                               [(set v.Reg:$dst, (int_aarch64_neon_vsli t:$c, t:$a, left:$n))]>,
                     VectorShiftBits<v, 1, 0b01010>;
  def SRI#t#_shift : ShiftInto<"sri", v, right,
                               [(set v.Reg:$dst, (int_aarch64_neon_vsri t:$c, t:$a, right:$n))]>,
                     VectorShiftBits<v, 1, 0b01000>;
}

// A plain shift, one that accumulates (A), and one that rounds (R).
multiclass ShiftsRight<string sign, bit u, SDNode shift, Intrinsic rounding> {
  foreach v = LanesBHSD in {
    defvar t = v.Type;
    defvar right = RightAmount<v.Bits>;
    defvar plain = (shift t:$a, right:$n);
    def SHR#t#_shift : VectorShift<sign#"shr", v, right, [(set v.Reg:$dst, plain)]>,
                       VectorShiftBits<v, u, 0b00000>, Computes<(ShiftedRight<shift> t:$a, $n)>;
    def SRA#t#_shift : ShiftInto<sign#"sra", v, right, [(set v.Reg:$dst, (add t:$c, plain))]>,
                       VectorShiftBits<v, u, 0b00010>,
                       Computes<(add t:$c, (ShiftedRight<shift> t:$a, $n))>;
    def RSHR#t#_shift : VectorShift<sign#"rshr", v, right>, VectorShiftBits<v, u, 0b00100>,
                        Computes<(RoundedRight<shift> t:$a, $n)>;
    def : VectorPat<(rounding t:$a, NegatedAmount<v.Bits>:$n),
                    (!cast<Instruction>(NAME#"RSHR"#t#"_shift") $a, (ineg $n))>;
  }
}

defm S : ShiftsRight<"s", 0, sra, int_aarch64_neon_srshl>; // SSHRv8i8_shift SSRA... SRSHR...
defm U : ShiftsRight<"u", 1, srl, int_aarch64_neon_urshl>; // USHRv8i8_shift USRA... URSHR...

// Other compilers use the scalar forms on an integer that is in a D register.
def SHLd  : VectorShift<"shl", OneLaneD, LeftAmount<64>>, VectorShiftBits<OneLaneD, 0, 0b01010>,
            Computes<(shl $a, $n)>;
def SSHRd : VectorShift<"sshr", OneLaneD, RightAmount<64>>, VectorShiftBits<OneLaneD, 0, 0b00000>,
            Computes<(ShiftedRight<sra> $a, $n)>;
def USHRd : VectorShift<"ushr", OneLaneD, RightAmount<64>>, VectorShiftBits<OneLaneD, 1, 0b00000>,
            Computes<(ShiftedRight<srl> $a, $n)>;
