// NEON's instructions that combine the lanes of one vector.

// Pairwise (P): each lane with its neighbour, first those of $a and then those of $b

class OnPairs<SDPatternOperator op, LLVMAnyType type = llvm_anyint_ty>
    : BinaryOnLanes<(op (unzip_even $a, $b), (unzip_odd $a, $b)), type>;
def int_aarch64_neon_addp  : OnPairs<add>;
def int_aarch64_neon_umaxp : OnPairs<umax>;
def int_aarch64_neon_uminp : OnPairs<umin>;
def int_aarch64_neon_faddp : OnPairs<fadd, llvm_anyfloat_ty>;
def int_aarch64_neon_fmaxp : OnPairs<fmaximum, llvm_anyfloat_ty>;
def int_aarch64_neon_fminp : OnPairs<fminimum, llvm_anyfloat_ty>;

defm ADDP  : TwoVectors<"addp",  LanesBHSD, 0, 0b10111, int_aarch64_neon_addp>;
defm UMAXP : TwoVectors<"umaxp", LanesBHS,  1, 0b10100, int_aarch64_neon_umaxp>;
defm UMINP : TwoVectors<"uminp", LanesBHS,  1, 0b10101, int_aarch64_neon_uminp>;
defm FADDP : TwoFloatVectors<"faddp", 1, 0b011010, int_aarch64_neon_faddp>;
defm FMAXP : TwoFloatVectors<"fmaxp", 1, 0b011110, int_aarch64_neon_fmaxp>;
defm FMINP : TwoFloatVectors<"fminp", 1, 0b111110, int_aarch64_neon_fminp>;

// The sum of each pair in a lane of twice the size (L), which ADALP adds to what $dst held

class OfOneVector<LLVMAnyType result = llvm_anyint_ty>
    : Intrinsic<[result], [llvm_anyvector_ty], [IntrNoMem]>;
def int_aarch64_neon_saddlp : OfOneVector;
def int_aarch64_neon_uaddlp : OfOneVector;

multiclass AddLongPairs<string sign, bit u, SDNode shift, Intrinsic addPairs> {
  foreach index = !range(5) in {
    defvar v = LanesBHSD[!if(!eq(index, 4), 5, index)];
    defvar w = LanesBHSD[!add(index, 2)];
    defvar operands = "${dst}"#w.Suffix#", ${a}.T";
    defvar call = (w.Type (addPairs v.Type:$a));
    defvar sums = (add (shift (shl w.Type:$a, v.Bits), v.Bits), (shift w.Type:$a, v.Bits));

    def ADDLP#v.Name#_#w.Name
        : VectorI<(outs w.Reg:$dst), (ins v.Reg:$a), sign#"addlp", v, operands,
                  [(set w.Reg:$dst, call)]>, OneVectorBits<v, u, 0b00010>, Computes<sums>;
    let Constraints = "$c = $dst" in
    def ADALP#v.Name#_#w.Name
        : VectorI<(outs w.Reg:$dst), (ins w.Reg:$c, v.Reg:$a), sign#"adalp", v, operands,
                  [(set w.Reg:$dst, (add w.Type:$c, call))]>,
          OneVectorBits<v, u, 0b00110>, Computes<(add w.Type:$c, sums)>;
  }
}

defm S : AddLongPairs<"s", 0, sra, int_aarch64_neon_saddlp>; // SADDLPv8i8_v4i16, SADALP...
defm U : AddLongPairs<"u", 1, srl, int_aarch64_neon_uaddlp>;

// Across the vector (V): all lanes into one scalar

class AcrossLanes<string mnemonic, Arrangement v, bit u, bits<5> opcode, DAGOperand result,
                  list<dag> pattern, bits<2> size = v.Size>
    : VectorI<(outs result:$dst), (ins v.Reg:$a), mnemonic, v, "$dst, ${a}.T", pattern>,
      OneVectorBits<v, u, opcode, size> {
  let Inst{20} = 1;
}

// A vector of two lanes takes the scalar form of a pairwise instruction.
class AcrossPair<string mnemonic, Arrangement v, bit u, bits<5> opcode, dag value,
                 bits<2> size = v.Size>
    : AcrossLanes<mnemonic, v, u, opcode, v.LaneReg, [(set v.LaneReg:$dst, (v.Lane value))], size> {
  let Inst{30, 28} = 0b11;
}

defvar ManyLanes = [Lanes8B, Lanes16B, Lanes4H, Lanes8H, Lanes4S];

multiclass Reduce<string mnemonic, bit u, bits<5> opcode, SDNode op> {
  foreach v = ManyLanes in {
    defvar value = (v.Lane (op v.Type:$a));
    def v.Name#"v" : AcrossLanes<mnemonic, v, u, opcode, v.LaneReg, [(set v.LaneReg:$dst, value)]>,
                   Computes<(zext value)>;
  }
}

defm ADDV  : Reduce<"addv",  0, 0b11011, vecreduce_add>;
defm SMAXV : Reduce<"smaxv", 0, 0b01010, vecreduce_smax>;
defm UMAXV : Reduce<"umaxv", 1, 0b01010, vecreduce_umax>;
defm SMINV : Reduce<"sminv", 0, 0b11010, vecreduce_smin>;
defm UMINV : Reduce<"uminv", 1, 0b11010, vecreduce_umin>;

def ADDPv2i64p : AcrossPair<"addp", Lanes2D, 0, 0b11011, (vecreduce_add v2i64:$a)>;

// Two words have only the vector form.
class ReduceTwoWords<SDNode op, Instruction pairs>
    : VectorPat<(i32 (op v2i32:$a)), (EXTRACT_SUBREG (pairs $a, $a), ssub)>;
def : ReduceTwoWords<vecreduce_add,  ADDPv2i32>;
def : ReduceTwoWords<vecreduce_umax, UMAXPv2i32>;
def : ReduceTwoWords<vecreduce_umin, UMINPv2i32>;

// The sum in twice the lanes' size (L). The intrinsics extend that of bytes with zeros.

def int_aarch64_neon_saddlv : OfOneVector;
def int_aarch64_neon_uaddlv : OfOneVector;
def HalfwordInS : RegisterAs<FPR32, "S", "h">;

multiclass LongSum<string mnemonic, SDNode extend, Intrinsic addLanes> {
  foreach v = ManyLanes in {
    defvar wide = !cast<ValueType>("v"#v.Count#"i"#!mul(v.Bits, 2));
    defvar result = [HalfwordInS, FPR32, FPR64][v.Index];
    defvar type = [i32, i32, i64][v.Index];
    def v.Name#"v" : AcrossLanes<mnemonic, v, !eq(extend, zext), 0b00011, result,
                                 [(set result:$dst, (type (addLanes v.Type:$a)))]>,
                     Computes<(zext (vecreduce_add (wide (extend v.Type:$a))))>;
  }
}

defm SADDLV : LongSum<"saddlv", sext, int_aarch64_neon_saddlv>;
defm UADDLV : LongSum<"uaddlv", zext, int_aarch64_neon_uaddlv>;

// Of floats: each pair, and then, if there are two pairs, those results.

class AcrossFloats<SDNode op> : OfOneVector<llvm_anyfloat_ty> {
  defvar pairs = (op (unzip_even $a, $a), (unzip_odd $a, $a));
  let Meaning = (select (seteq (i32 (size_in_bits $a)), (mul Input, 2)), (extractelt pairs, 0),
                        (op (extractelt pairs, 0), (extractelt pairs, 1)));
}
def int_aarch64_neon_faddv : AcrossFloats<fadd>;
def int_aarch64_neon_fmaxv : AcrossFloats<fmaximum>;
def int_aarch64_neon_fminv : AcrossFloats<fminimum>;

multiclass ReduceFloats<string mnemonic, bits<6> opcode, Intrinsic op> {
  def v2i32p : AcrossPair<mnemonic, Floats2S, 1, opcode{4-0}, (op v2f32:$a), {opcode{5}, 0}>;
  def v2i64p : AcrossPair<mnemonic, Floats2D, 1, opcode{4-0}, (op v2f64:$a), {opcode{5}, 1}>;
  def : VectorPat<(f32 (op v4f32:$a)),
                  (!cast<Instruction>(NAME#"v2i32p")
                     (EXTRACT_SUBREG (!cast<Instruction>(NAME#"v4f32") $a, $a), dsub))>;
}

defm FADDP : ReduceFloats<"faddp", 0b001101, int_aarch64_neon_faddv>;
defm FMAXP : ReduceFloats<"fmaxp", 0b001111, int_aarch64_neon_fmaxv>;
defm FMINP : ReduceFloats<"fminp", 0b101111, int_aarch64_neon_fminv>;
