// Scalar floats in the first lane of a vector, as the intrinsics have them.

def int_x86_sse_rcp_ss   : PureIntrinsic<"sse.rcp.ss",   v4f32, [v4f32]>;
def int_x86_sse_rsqrt_ss : PureIntrinsic<"sse.rsqrt.ss", v4f32, [v4f32]>;
def : Pat<(int_x86_sse_rcp_ss v4f32:$a),   (MOVSSrr $a, (as_vector (RCPSSrr (first_single $a))))>;
def : Pat<(int_x86_sse_rsqrt_ss v4f32:$a), (MOVSSrr $a, (as_vector (RSQRTSSrr (first_single $a))))>;

// One that gives $a with `first` as its first lane.
class OnFirstLane<string name, VectorType type, list<ValueType> inputs, dag first,
                  list<ValueType> number = []>
    : PureIntrinsic<name, type, inputs, number> {
  let Meaning = (insertelt $a, first, 0);
}
defvar FirstOfA = (extractelt $a, 0);
defvar FirstOfB = (extractelt $b, 0);

def int_x86_sse2_cvtsd2ss
    : OnFirstLane<"sse2.cvtsd2ss", v4f32, [v4f32, v2f64], (f32 (fpround FirstOfB))>;
def : Pat<(int_x86_sse2_cvtsd2ss v4f32:$a, v2f64:$b),
          (MOVSSrr $a, (as_vector (CVTSD2SSrr (first_double $b))))>;

// One that says whether the first lanes compare so. `steps` find that out.
class Comparison<string name, VectorType type, CondCode holds>
    : PureIntrinsic<name, i32, [type, type]> {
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
  defvar VCMP  = [CMPSSrri_VEX, CMPSDrri_VEX][p.Index];
  defvar ROUND = [ROUNDSSr,  ROUNDSDr][p.Index];
  defvar COMI  = [COMISSrr,  COMISDrr][p.Index];
  defvar UCOMI = [UCOMISSrr, UCOMISDrr][p.Index];
  defvar two = [type, type];

  foreach name = ["min", "max"] in
  def : Pat<(OnFirstLane<set_#"."#name#"."#p.Suffix, type, two,
                         (select (fcmp FirstOfA, FirstOfB, !if(!eq(name, "min"), SETOLT, SETOGT)),
                                 FirstOfA, FirstOfB)> type:$a, type:$b),
            (MOV $a,
                 (as_vector (!cast<Instruction>(!toupper(name)#s#"rr") (first $a), (first $b))))>;

  defvar compare = OnFirstLane<set_#".cmp."#p.Suffix, type, two,
                               (p.Integer.Type (sext (passes_test FirstOfA, FirstOfB, $c))), [i8]>;
  def : Pat<(compare type:$a, type:$b, float_test:$test),
            (MOV $a, (as_vector (CMP (first $a), (first $b), $test)))>;
  def : Pat<(compare type:$a, type:$b, avx_float_test:$test),
            (MOV $a, (as_vector (VCMP (first $a), (first $b), $test)))>, Requires<WithAVX>;

  def : Pat<(OnFirstLane<"sse41.round."#p.Suffix, type, two, (rounded FirstOfB, $c), [i32]>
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
