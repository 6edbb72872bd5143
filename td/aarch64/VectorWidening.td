// NEON's instructions that give lanes of twice the size. They read a D register, or, where the
// mnemonic ends in 2, the upper half of a Q register. A name has both types, the narrow first.

// For an arrangement of narrow lanes: the Q register of wide ones, and the half that goes with it.
class Doubled<Arrangement v> {
  Arrangement Wide = !if(v.Lane.isFP, Floats2D, QuadLanes[!add(v.Index, 1)]);
  ValueType Half = !cast<ValueType>("v"#Wide.Count#v.Lane);
  string Two = !if(v.Q, "2", "");
}

class UsedHalf<Arrangement v>
    : PatFrag<(ops node:$a), !if(v.Q, (high_lanes (v.Type $a)), (v.Type $a))>;
class WideLanes<Arrangement v, SDNode extend>
    : PatFrag<(ops node:$a), (Doubled<v>.Wide.Type (extend (UsedHalf<v> $a)))>;

// An extension, even one that something else uses too, or a number that could be one.
class WideInput<Arrangement v, SDNode extend> : ComplexPattern<Doubled<v>.Wide.Type, [
  Form<(WideLanes<v, extend> v.Reg:$a), (ops $a)>,
  Form<(Doubled<v>.Wide.Type imm:$n),
       (ops (!cast<Instruction>("DUP"#v.Name#"gpr") (MOVi32imm (sext_inreg $n, 32)))), [],
       (seteq $n, !if(!eq(extend, sext), (sext_inreg $n, v.Bits), (bit_field $n, 0, v.Bits)))>
]> {
  let Complexity = !if(v.Q, 2, 1);
}

// In `operands`, .W is the suffix of the wide lanes.
class ResizingI<dag results, dag inputs, string mnemonic, Arrangement v, string operands,
                list<dag> pattern = []>
    : VectorI<results, inputs, mnemonic#Doubled<v>.Two, v,
              !subst(".W", Doubled<v>.Wide.Suffix, operands), pattern>;

class ResizingBits<Arrangement v, bit u, bits<4> opcode> : TwoVectorBits<v, u, {opcode, 0}> {
  let Inst{10} = 0;
}

// Long (L): both inputs are narrow.
multiclass LongVectors<string mnemonic, SDNode extend, bits<4> opcode, SDNode op> {
  foreach v = LanesBHS in {
    defvar input = WideInput<v, extend>;
    defvar wide = WideLanes<v, extend>;
    def v.Name#_#Doubled<v>.Wide.Name
        : ResizingI<(outs V128:$dst), (ins v.Reg:$a, v.Reg:$b), mnemonic, v,
                    "${dst}.W, ${a}.T, ${b}.T", [(set V128:$dst, (op input:$a, input:$b))]>,
          ResizingBits<v, !eq(extend, zext), opcode>, Computes<(op (wide $a), (wide $b))>;
  }
}

defm SADDL : LongVectors<"saddl", sext, 0b0000, add>; // SADDLv8i8_v8i16 to SADDLv4i32_v2i64
defm UADDL : LongVectors<"uaddl", zext, 0b0000, add>;
defm SSUBL : LongVectors<"ssubl", sext, 0b0010, sub>;
defm USUBL : LongVectors<"usubl", zext, 0b0010, sub>;
defm SMULL : LongVectors<"smull", sext, 0b1100, mul>;
defm UMULL : LongVectors<"umull", zext, 0b1100, mul>;

// Wide (W): only the second is.
multiclass AddToWide<string mnemonic, SDNode extend> {
  foreach v = LanesBHS in {
    defvar w = Doubled<v>.Wide.Type;
    def v.Name#_#w
        : ResizingI<(outs V128:$dst), (ins V128:$a, v.Reg:$b), mnemonic, v,
                    "${dst}.W, ${a}.W, ${b}.T",
                    [(set V128:$dst, (add w:$a, (WideLanes<v, extend> v.Reg:$b)))]>,
          ResizingBits<v, !eq(extend, zext), 0b0001>;
  }
}

defm SADDW : AddToWide<"saddw", sext>;
defm UADDW : AddToWide<"uaddw", zext>;

// A long product, added to what $dst held.

class LongProduct<SDNode extend>
    : Intrinsic<[llvm_anyvector_ty], [LLVMTruncatedType<0>, LLVMTruncatedType<0>], [IntrNoMem]> {
  let Meaning = (mul (extend $a), (extend $b));
}
def int_aarch64_neon_smull : LongProduct<sext>;
def int_aarch64_neon_umull : LongProduct<zext>;

multiclass AddLongProduct<string sign, SDNode extend, Intrinsic multiply> {
  foreach v = LanesBHS in {
    defvar w = Doubled<v>.Wide.Type;
    defvar input = WideInput<v, extend>;
    defvar wide = WideLanes<v, extend>;
    let Constraints = "$c = $dst" in
    def MLAL#v.Name#_#w
        : ResizingI<(outs V128:$dst), (ins V128:$c, v.Reg:$a, v.Reg:$b), sign#"mlal", v,
                    "${dst}.W, ${a}.T, ${b}.T",
                    [(set V128:$dst, (add w:$c, (mul input:$a, input:$b)))]>,
          ResizingBits<v, !eq(extend, zext), 0b1000>,
          Computes<(add w:$c, (mul (wide $a), (wide $b)))>;

    defvar product = (w (multiply (UsedHalf<v> $a), (UsedHalf<v> $b)));
    def : VectorPat<product, (!cast<Instruction>(NAME#"MULL"#v.Name#"_"#w) $a, $b)>;
    def : VectorPat<(add w:$c, product), (!cast<Instruction>(NAME#"MLAL"#v.Name#"_"#w) $c, $a, $b)>;
  }
}

defm S : AddLongProduct<"s", sext, int_aarch64_neon_smull>; // SMLALv8i8_v8i16 to SMLALv4i32_v2i64
defm U : AddLongProduct<"u", zext, int_aarch64_neon_umull>;

// An extension, and then a shift left. With no shift it is also written sxtl or uxtl.
multiclass ShiftLong<string sign, SDNode extend> {
  foreach v = LanesBHS in {
    defvar amount = LeftAmount<v.Bits>;
    defvar wide = (WideLanes<v, extend> v.Reg:$a);
    def v.Name#_shift : ResizingI<(outs V128:$dst), (ins v.Reg:$a, amount:$n), sign#"shll", v,
                                  "${dst}.W, ${a}.T, #$n",
                                  [(set V128:$dst, (shl wide, amount:$n))]>,
                        VectorShiftBits<v, !eq(extend, zext), 0b10100>;

    defvar shift = !cast<Instruction>(NAME#v.Name#"_shift");
    def : VectorPat<wide, (shift $a, 0)>;
    def : ReadAlias<sign#"xtl"#Doubled<v>.Two#" ${dst}"#Doubled<v>.Wide.Suffix#", ${a}"#v.Suffix,
                    (shift $dst, $a, 0)>;
  }
}

defm SSHLL : ShiftLong<"s", sext>;
defm USHLL : ShiftLong<"u", zext>;

// From single precision to double.
foreach v = [Floats2S, Floats4S] in
def FCVTLv#v.Count#i32 : ResizingI<(outs V128:$dst), (ins v.Reg:$a), "fcvtl", v, "${dst}.W, ${a}.T",
                                   [(set V128:$dst, (WideLanes<v, fpextend> v.Reg:$a))]>,
                         OneVectorBits<v, 0, 0b10111, 0b01>;
