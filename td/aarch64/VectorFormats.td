// The shapes that NEON's instructions share. A name is the mnemonic and a type: `defm ADD` makes
// ADDv8i8, ADDv16i8 and the rest of that family.

def NeedsNEON : Has<ExtensionNEON>;

// Arrangements

// How a register is divided into lanes. `suffix` follows it in the text, as in v0.4s.
class Arrangement<ValueType type, string suffix, ValueType lane> {
  ValueType Type = type;
  string Name = !cast<string>(type);
  string Suffix = suffix;
  ValueType Lane = lane;
  int Bits = lane.Size;
  int Count = !div(type.Size, lane.Size);
  bit IsScalar = !empty(suffix);
  // The register as a whole, and as a place for its lowest lane alone.
  DAGOperand Reg = !cond(IsScalar : !cast<DAGOperand>("FPR"#type.Size),
                         !eq(type.Size, 64) : V64, true : V128);
  DAGOperand LaneReg = !if(!eq(lane.Size, 8), ByteInH, !cast<DAGOperand>("FPR"#lane.Size));
  // How an instruction's bits name it.
  bit Q = !or(IsScalar, !eq(type.Size, 128));
  int Index = !sub(!logtwo(lane.Size), 3);
  bits<2> Size = Index;
  string Letter = !substr("bhsd", Index, 1);
}

def Lanes8B  : Arrangement<v8i8,  ".8b",  i8>;
def Lanes16B : Arrangement<v16i8, ".16b", i8>;
def Lanes4H  : Arrangement<v4i16, ".4h",  i16>;
def Lanes8H  : Arrangement<v8i16, ".8h",  i16>;
def Lanes2S  : Arrangement<v2i32, ".2s",  i32>;
def Lanes4S  : Arrangement<v4i32, ".4s",  i32>;
def Lanes2D  : Arrangement<v2i64, ".2d",  i64>;
def Floats2S : Arrangement<v2f32, ".2s",  f32>;
def Floats4S : Arrangement<v4f32, ".4s",  f32>;
def Floats2D : Arrangement<v2f64, ".2d",  f64>;

// Some instructions have a scalar form, which works on an S or a D register as one lane.
def OneLaneS : Arrangement<i32, "", i32>;
def OneLaneD : Arrangement<i64, "", i64>;

class IntegersFor<Arrangement v> { ValueType Type = !cast<ValueType>("v"#v.Count#"i"#v.Bits); }

// A family exists for lanes of bytes, halfwords, words (S) or doublewords.
defvar LanesB     = [Lanes8B, Lanes16B];
defvar LanesHS    = [Lanes4H, Lanes8H, Lanes2S, Lanes4S];
defvar LanesBHS   = LanesB # LanesHS;
defvar LanesBHSD  = LanesBHS # [Lanes2D];
defvar HalfLanes  = [Lanes8B, Lanes4H, Lanes2S];
defvar QuadLanes  = [Lanes16B, Lanes8H, Lanes4S, Lanes2D];
defvar FloatLanes = [Floats2S, Floats4S, Floats2D];

// Operands and text

// In `operands`, each .T is the suffix of `v`, as in Arm's manual.
class VectorI<dag results, dag inputs, string mnemonic, Arrangement v, string operands,
              list<dag> pattern = []>
    : I<results, inputs, mnemonic, !subst(".T", v.Suffix, operands), pattern> {
  let Predicates = [NeedsNEON];
  let extendsResult = true;
}

class VectorPat<dag source, dag result> : Pat<source, result>, Requires<[NeedsNEON]>;

// `value` is in terms of $a and $b, and of $c, which is what $dst held before.
class VectorUnary<string mnemonic, Arrangement v, dag value, string tail = "">
    : VectorI<(outs v.Reg:$dst), (ins v.Reg:$a), mnemonic, v, "${dst}.T, ${a}.T"#tail,
              [(set v.Reg:$dst, value)]>;

class VectorBinary<string mnemonic, Arrangement v, dag value>
    : VectorI<(outs v.Reg:$dst), (ins v.Reg:$a, v.Reg:$b), mnemonic, v, "${dst}.T, ${a}.T, ${b}.T",
              [(set v.Reg:$dst, value)]>;

let Constraints = "$c = $dst" in
class VectorTernary<string mnemonic, Arrangement v, dag value>
    : VectorI<(outs v.Reg:$dst), (ins v.Reg:$c, v.Reg:$a, v.Reg:$b), mnemonic, v,
              "${dst}.T, ${a}.T, ${b}.T", [(set v.Reg:$dst, value)]>;

// The Q register whose lower half is this D register.
def in_quad : OutPatFrag<(ops node:$half), (INSERT_SUBREG (f128 (IMPLICIT_DEF)), $half, dsub)>;

// Bits. `u` mostly says that the lanes are unsigned.

class OneVectorBits<Arrangement v, bit u, bits<5> opcode, bits<2> size = v.Size> {
  bits<5> dst; bits<5> a;
  field bits<32> Inst = {0, v.Q, u, v.IsScalar, 0b1110, size, 0b10000, opcode, 0b10, a, dst};
}

class TwoVectorBits<Arrangement v, bit u, bits<5> opcode, bits<2> size = v.Size> {
  bits<5> dst; bits<5> a; bits<5> b;
  field bits<32> Inst = {0, v.Q, u, v.IsScalar, 0b1110, size, 1, b, opcode, 1, a, dst};
}

// Floats need one bit for their size, and take the other for a longer opcode.
class OneFloatVectorBits<Arrangement v, bit u, bits<6> opcode>
    : OneVectorBits<v, u, opcode{4-0}, {opcode{5}, v.Size{0}}>;
class TwoFloatVectorBits<Arrangement v, bit u, bits<6> opcode>
    : TwoVectorBits<v, u, opcode{4-0}, {opcode{5}, v.Size{0}}>;

// Families of integers

multiclass OneVector<string mnemonic, list<Arrangement> lanes, bit u, bits<5> opcode,
                     SDPatternOperator op> {
  foreach v = lanes in
  def v.Name : VectorUnary<mnemonic, v, (op v.Type:$a)>, OneVectorBits<v, u, opcode>;
}

multiclass TwoVectors<string mnemonic, list<Arrangement> lanes, bit u, bits<5> opcode,
                      SDPatternOperator op> {
  foreach v = lanes in
  def v.Name : VectorBinary<mnemonic, v, (op v.Type:$a, v.Type:$b)>, TwoVectorBits<v, u, opcode>;
}

// Intrinsics. In their meanings, Result is the size of a lane.

defvar GreatestSigned = (sub (shl 1, (sub Result, 1)), 1);
defvar GreatestUnsigned = (sub (shl 1, Result), 1);

class UnaryOnLanes<dag meaning> : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<0>], [IntrNoMem]> {
  let Meaning = meaning;
}
class BinaryOnLanes<dag meaning, LLVMAnyType type = llvm_anyint_ty>
    : Intrinsic<[type], [LLVMMatchType<0>, LLVMMatchType<0>], [IntrNoMem]> {
  let Meaning = meaning;
}

// An operation and the intrinsic that does the same.
class EitherBinary<SDPatternOperator op, Intrinsic same>
    : PatFrags<(ops node:$a, node:$b), [(op $a, $b), (same $a, $b)]>;
