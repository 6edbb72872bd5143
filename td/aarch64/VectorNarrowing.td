// NEON's instructions that give lanes of half the size. They write a D register, or, where the
// mnemonic ends in 2, the upper half of a Q register.

// `value` is that half, in terms of `inputs`.
class NarrowingI<string mnemonic, Arrangement v, dag inputs, string operands, dag value>
    : ResizingI<(outs v.Reg:$dst), !con(!if(v.Q, (ins V128:$c), (ins)), inputs), mnemonic, v,
                "${dst}.T, "#operands> {
  defvar half = (Doubled<v>.Half value);
  defvar whole = (concat_vectors (low_bits v.Type:$c), half);
  let Constraints = !if(v.Q, "$c = $dst", "");
  let Pattern = [(set v.Reg:$dst, !if(v.Q, whole, half))];
}

// Selects it for `value`, beside any lower half. `operands` are its further inputs.
class NarrowingPat<string name, Arrangement v, dag value, dag operands>
    : VectorPat<!if(v.Q, (concat_vectors Doubled<v>.Half:$low, value), (v.Type value)),
                !setdagop(!con(!if(v.Q, (ops (in_quad $low)), (ops)), operands),
                          !cast<Instruction>(name))>;

// The lower half of each lane, or (Q) the nearest number that fits. SQXTUN reads a signed number,
// and gives an unsigned one.

def narrowed_signed
    : PatFrag<(ops node:$a), (trunc (smax (smin $a, GreatestSigned), (not GreatestSigned)))>;
def narrowed_unsigned : PatFrag<(ops node:$a), (trunc (umin $a, GreatestUnsigned))>;
def narrowed_to_unsigned : PatFrag<(ops node:$a), (narrowed_unsigned (smax $a, 0))>;

class NarrowLanes<PatFrag narrow>
    : Intrinsic<[llvm_anyint_ty], [LLVMExtendedType<0>], [IntrNoMem]> {
  let Meaning = (narrow $a);
}
def int_aarch64_neon_sqxtn  : NarrowLanes<narrowed_signed>;
def int_aarch64_neon_uqxtn  : NarrowLanes<narrowed_unsigned>;
def int_aarch64_neon_sqxtun : NarrowLanes<narrowed_to_unsigned>;

multiclass NarrowVector<string mnemonic, bit u, bits<5> opcode, SDPatternOperator op> {
  foreach v = LanesBHS in {
    defvar value = (op Doubled<v>.Wide.Type:$a);
    def v.Name : NarrowingI<mnemonic, v, (ins V128:$a), "${a}.W", value>,
                 OneVectorBits<v, u, opcode>;
    if v.Q then
    def : NarrowingPat<NAME#v.Name, v, value, (ops $a)>;
  }
}

defm XTN    : NarrowVector<"xtn",    0, 0b10010, trunc>;
defm SQXTN  : NarrowVector<"sqxtn",  0, 0b10100, int_aarch64_neon_sqxtn>;
defm UQXTN  : NarrowVector<"uqxtn",  1, 0b10100, int_aarch64_neon_uqxtn>;
defm SQXTUN : NarrowVector<"sqxtun", 1, 0b10010, int_aarch64_neon_sqxtun>;

// The same, as a vectoriser writes them. The legalizer narrows two registers with a shuffle.
multiclass Clamping<Arrangement half, Instruction lower, Instruction upper, dag clamp> {
  defvar clamped = PatFrag<(ops node:$a), clamp>;
  defvar w = Doubled<half>.Wide.Type;
  def : VectorPat<(half.Type (trunc (clamped w:$a))), (lower $a)>;
  def : VectorPat<(QuadLanes[half.Index].Type (unzip_even (bitconvert (clamped w:$a)),
                                                          (bitconvert (clamped w:$b)))),
                  (upper (in_quad (lower $a)), $b)>;
}

defm : Clamping<Lanes8B, SQXTNv8i8,   SQXTNv16i8,  (smin (smax $a, -128), 127)>;
defm : Clamping<Lanes8B, UQXTNv8i8,   UQXTNv16i8,  (umin $a, 255)>;
defm : Clamping<Lanes8B, SQXTUNv8i8,  SQXTUNv16i8, (umin (smax $a, 0), 255)>;
defm : Clamping<Lanes4H, SQXTNv4i16,  SQXTNv8i16,  (smin (smax $a, -32768), 32767)>;
defm : Clamping<Lanes4H, UQXTNv4i16,  UQXTNv8i16,  (umin $a, 65535)>;
defm : Clamping<Lanes4H, SQXTUNv4i16, SQXTUNv8i16, (umin (smax $a, 0), 65535)>;

// One shuffle takes the lower halves from two registers.
def : VectorPat<(v16i8 (concat_vectors (trunc v8i16:$a), (trunc v8i16:$b))), (UZP1v16i8 $a, $b)>;
def : VectorPat<(v8i16 (concat_vectors (trunc v4i32:$a), (trunc v4i32:$b))), (UZP1v8i16 $a, $b)>;
def : VectorPat<(v4i32 (concat_vectors (trunc v2i64:$a), (trunc v2i64:$b))), (UZP1v4i32 $a, $b)>;

// The upper half (H) of each sum.
foreach v = LanesBHS in {
  defvar w = Doubled<v>.Wide.Type;
  defvar value = (trunc (srl (add w:$a, w:$b), v.Bits));
  defvar name = "ADDHN"#w#"_"#v.Name;
  def name : NarrowingI<"addhn", v, (ins V128:$a, V128:$b), "${a}.W, ${b}.W", value>,
             ResizingBits<v, 0, 0b0100>;
  if v.Q then
  def : NarrowingPat<name, v, value, (ops $a, $b)>;
}

// After a shift right, by 1 to all of the narrow lane's bits, which may round (R).

class ShiftAndNarrow<PatFrag shift, SDPatternOperator narrow>
    : Intrinsic<[llvm_anyint_ty], [LLVMExtendedType<0>, llvm_i32_ty],
                [IntrNoMem, ImmArg<ArgIndex<1>>]> {
  let Meaning = (narrow (shift $a, (in_lane $b)));
}
def int_aarch64_neon_rshrn    : ShiftAndNarrow<RoundedRight<srl>, trunc>;
def int_aarch64_neon_sqshrn   : ShiftAndNarrow<ShiftedRight<sra>, narrowed_signed>;
def int_aarch64_neon_sqrshrn  : ShiftAndNarrow<RoundedRight<sra>, narrowed_signed>;
def int_aarch64_neon_uqshrn   : ShiftAndNarrow<ShiftedRight<srl>, narrowed_unsigned>;
def int_aarch64_neon_uqrshrn  : ShiftAndNarrow<RoundedRight<srl>, narrowed_unsigned>;
def int_aarch64_neon_sqshrun  : ShiftAndNarrow<ShiftedRight<sra>, narrowed_to_unsigned>;
def int_aarch64_neon_sqrshrun : ShiftAndNarrow<RoundedRight<sra>, narrowed_to_unsigned>;
def shifted_and_truncated : PatFrag<(ops node:$a, node:$n), (trunc (srl $a, $n))>;

multiclass NarrowingShift<string mnemonic, list<Arrangement> lanes, bit u, bits<5> opcode,
                          SDPatternOperator op> {
  foreach v = lanes in {
    defvar amount = RightAmount<v.Bits>;
    defvar value = (op Doubled<v>.Wide.Type:$a, amount:$n);
    def v.Name#_shift : NarrowingI<mnemonic, v, (ins V128:$a, amount:$n), "${a}.W, #$n", value>,
                        VectorShiftBits<v, u, opcode>;
    if v.Q then
    def : NarrowingPat<NAME#v.Name#"_shift", v, value, (ops $a, $n)>;
  }
}

defm SHRN     : NarrowingShift<"shrn",     LanesBHS,  0, 0b10000, shifted_and_truncated>;
defm RSHRN    : NarrowingShift<"rshrn",    HalfLanes, 0, 0b10001, int_aarch64_neon_rshrn>;
defm SQSHRN   : NarrowingShift<"sqshrn",   HalfLanes, 0, 0b10010, int_aarch64_neon_sqshrn>;
defm SQRSHRN  : NarrowingShift<"sqrshrn",  HalfLanes, 0, 0b10011, int_aarch64_neon_sqrshrn>;
defm UQSHRN   : NarrowingShift<"uqshrn",   HalfLanes, 1, 0b10010, int_aarch64_neon_uqshrn>;
defm UQRSHRN  : NarrowingShift<"uqrshrn",  HalfLanes, 1, 0b10011, int_aarch64_neon_uqrshrn>;
defm SQSHRUN  : NarrowingShift<"sqshrun",  HalfLanes, 1, 0b10000, int_aarch64_neon_sqshrun>;
defm SQRSHRUN : NarrowingShift<"sqrshrun", HalfLanes, 1, 0b10001, int_aarch64_neon_sqrshrun>;

// From double precision to single.
foreach v = [Floats2S, Floats4S] in
def FCVTNv#v.Count#i32 : NarrowingI<"fcvtn", v, (ins V128:$a), "${a}.W", (fpround v2f64:$a)>,
                         OneVectorBits<v, 0, 0b10110, 0b01>;
def : NarrowingPat<"FCVTNv4i32", Floats4S, (fpround v2f64:$a), (ops $a)>;
