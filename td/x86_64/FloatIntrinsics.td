// Scalar floats in the first lane of a vector, as the intrinsics have them, and the scalar
// instructions that came after SSE2.

// Instructions

// These keep the rest of the register, so the compiler has them work in place.
multiclass RoundScalar<Precision p, int opcode> {
  defvar mnemonic = "round"#p.Suffix;
  let Predicates = WithSSE41,
      Performs = Gives<(ins p.Type:$x, i32:$how), (rounded $x, $how)> in {
    def ri : I<(outs p.Reg:$dst), (ins p.Reg:$src, rounding_order:$order), mnemonic,
               "$$$order, $src, $dst">, EncRMI<opcode>;
    let mayLoad = true in
    def mi : I<(outs p.Reg:$dst), (ins mem:$address, rounding_order:$order), mnemonic,
               "$$$order, $address, $dst">, EncRMI<opcode>;
  }
  def r : InPlace<mnemonic, p.Reg, (ins rounding_order:$order), "$$$order, $dst, $dst">,
          AssembledAs<(!cast<Instruction>(NAME#"ri") $dst, $a, $order)>, Requires<WithSSE41>;
  defm : Roundings<p.Type, !cast<Instruction>(NAME#"r")>;
}
defm ROUNDSS : RoundScalar<Single, 0x660F3A0A>;
defm ROUNDSD : RoundScalar<Double, 0x660F3A0B>;

def Estimating : Gives<(ins f32:$x), (estimate $x)>;
defm RCPSS   : MoveForms<"rcpss",   0xF30F53, Estimating, FR32, FR32>;
defm RSQRTSS : MoveForms<"rsqrtss", 0xF30F52, Estimating, FR32, FR32>;

// Intrinsics

def int_x86_sse_rcp_ss   : PureIntrinsic<"sse.rcp.ss",   v4f32, [v4f32]>;
def int_x86_sse_rsqrt_ss : PureIntrinsic<"sse.rsqrt.ss", v4f32, [v4f32]>;
def : Pat<(int_x86_sse_rcp_ss v4f32:$a),   (MOVSSrr $a, (as_vector (RCPSSrr (first_single $a))))>;
def : Pat<(int_x86_sse_rsqrt_ss v4f32:$a), (MOVSSrr $a, (as_vector (RSQRTSSrr (first_single $a))))>;

// One that gives $a with `first` as its first lane.
class OnFirstLane<string name, VectorType type, list<ValueType> inputs, dag first,
                  DAGOperand order = NoOperand>
    : PureIntrinsic<name, type, inputs, order> {
  let Meaning = (insertelt $a, first, 0);
}
defvar FirstOfA = (extractelt $a, 0);
defvar FirstOfB = (extractelt $b, 0);

def int_x86_sse2_cvtsd2ss : OnFirstLane<"sse2.cvtsd2ss", v4f32, [v4f32, v2f64], (f32 (fpround FirstOfB))>;
def : Pat<(int_x86_sse2_cvtsd2ss v4f32:$a, v2f64:$b),
          (MOVSSrr $a, (as_vector (CVTSD2SSrr (first_double $b))))>;

// One that says whether the first lanes compare so. `steps` find that out.
class Comparison<string name, VectorType type, CondCode holds> : PureIntrinsic<name, i32, [type, type]> {
  let Meaning = (zext (fcmp FirstOfA, FirstOfB, holds));
}
def flag_as_long : OutPatFrag<(ops node:$condition), (MOVZX32rr8 (SETCCr $condition))>;

multiclass FirstLaneComparisons<string stem, string suffix, VectorType type, OutPatFrag first,
                                Instruction COMI> {
  defvar inOrder = (COMI (first $a), (first $b));
  defvar swapped = (COMI (first $b), (first $a));
  def : Pattern<(Comparison<stem#"gt"#suffix, type, SETOGT> type:$a, type:$b),
                [inOrder, (flag_as_long COND_A)]>;
  def : Pattern<(Comparison<stem#"ge"#suffix, type, SETOGE> type:$a, type:$b),
                [inOrder, (flag_as_long COND_AE)]>;
  def : Pattern<(Comparison<stem#"lt"#suffix, type, SETOLT> type:$a, type:$b),
                [swapped, (flag_as_long COND_A)]>;
  def : Pattern<(Comparison<stem#"le"#suffix, type, SETOLE> type:$a, type:$b),
                [swapped, (flag_as_long COND_AE)]>;
  def : Pattern<(Comparison<stem#"eq"#suffix, type, SETOEQ> type:$a, type:$b),
                [inOrder, (AND32rr (flag_as_long COND_E), (flag_as_long COND_NP))]>;
  def : Pattern<(Comparison<stem#"neq"#suffix, type, SETUNE> type:$a, type:$b),
                [inOrder, (OR32rr (flag_as_long COND_NE), (flag_as_long COND_P))]>;
}

class FirstLaneToInteger<string name, IntSize w, SDNode whole, Constant mode, VectorType type>
    : PureIntrinsic<name, w.Type, [type]> {
  let Meaning = (ToWhole<whole, mode, type.ElementType, w.Type> FirstOfA);
}

// `set` is the extension that brought them, and `first` reads the lane.
multiclass FirstLaneIntrinsics<string set_, Precision p, VectorType type, OutPatFrag first> {
  defvar s = "S"#p.Letter;
  defvar MOV   = [MOVSSrr,   MOVSDrr][p.Index];
  defvar CMP   = [CMPSSrri,  CMPSDrri][p.Index];
  defvar ROUND = [ROUNDSSr,  ROUNDSDr][p.Index];
  defvar COMI  = [COMISSrr,  COMISDrr][p.Index];
  defvar UCOMI = [UCOMISSrr, UCOMISDrr][p.Index];
  defvar two = [type, type];

  foreach name = ["min", "max"] in
  def : Pat<(OnFirstLane<set_#"."#name#"."#p.Suffix, type, two,
                         (select (fcmp FirstOfA, FirstOfB, !if(!eq(name, "min"), SETOLT, SETOGT)),
                                 FirstOfA, FirstOfB)> type:$a, type:$b),
            (MOV $a, (as_vector (!cast<Instruction>(!toupper(name)#s#"rr") (first $a), (first $b))))>;

  def : Pat<(OnFirstLane<set_#".cmp."#p.Suffix, type, two,
                         (p.Integer.Type (sext (passes_test FirstOfA, FirstOfB, $c))), float_test>
                type:$a, type:$b, float_test:$test),
            (MOV $a, (as_vector (CMP (first $a), (first $b), $test)))>;

  def : Pat<(OnFirstLane<"sse41.round."#p.Suffix, type, two, (rounded FirstOfB, $c), rounding_order>
                type:$a, type:$b, rounding_order:$order),
            (MOV $a, (as_vector (ROUND (first $b), $order)))>,
        Requires<WithSSE41>;

  defm : FirstLaneComparisons<set_#".comi", "."#p.Suffix, type, first, COMI>;
  defm : FirstLaneComparisons<set_#".ucomi", "."#p.Suffix, type, first, UCOMI>;

  foreach w = FullWidths in {
    defvar name = p.Suffix#"2si"#!if(!eq(w, Quad), "64", "");
    def : Pat<(FirstLaneToInteger<set_#".cvt"#name, w, froundeven, RoundTiesToEven, type> type:$a),
              (!cast<Instruction>("CVT"#!toupper(name)#"rr") (first $a))>;
    def : Pat<(FirstLaneToInteger<set_#".cvtt"#name, w, ftrunc, RoundTowardZero, type> type:$a),
              (!cast<Instruction>("CVTT"#!toupper(name)#"rr") (first $a))>;
  }
}
defm : FirstLaneIntrinsics<"sse",  Single, v4f32, first_single>;
defm : FirstLaneIntrinsics<"sse2", Double, v2f64, first_double>;
