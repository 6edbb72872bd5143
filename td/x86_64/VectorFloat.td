// Arithmetic on vectors of floats. A mnemonic ends in ps for singles and in pd for doubles, whose
// opcode has the prefix 66.

multiclass PackedFloat<string mnemonic, int opcode, SDNode op, int inputs = 2,
                       bit isCommon = true> {
  defm PS : Packed<mnemonic#"ps", opcode, EachLane<op, v4f32, inputs>, [], isCommon>;
  defm PD : Packed<mnemonic#"pd", !add(0x660000, opcode), EachLane<op, v2f64, inputs>, [],
                   isCommon>;
}
defm ADD  : PackedFloat<"add",  0x0F58, fadd>;
defm SUB  : PackedFloat<"sub",  0x0F5C, fsub>;
defm MUL  : PackedFloat<"mul",  0x0F59, fmul>;
defm DIV  : PackedFloat<"div",  0x0F5E, fdiv, isCommon = false>;
defm SQRT : PackedFloat<"sqrt", 0x0F51, fsqrt, 1, isCommon = false>;

// As for scalars: $a if it passes the comparison with $b, and otherwise $b.
class FirstLanesIf<CondCode passes, CondCode swapped, Split lanes> {
  PatFrag Meaning = Joining<!foreach(n, !range(lanes.A),
      (select (fcmp lanes.A[n], lanes.B[n], passes), lanes.A[n], lanes.B[n]))>;
  PatFrags Source = PatFrags<(ops node:$a, node:$b), [(vselect (setcc $a, $b, passes), $a, $b),
                                                      (vselect (setcc $b, $a, swapped), $a, $b)]>;
}
multiclass PackedExtremum<string mnemonic, int opcode, string narrow, string wide, ValueType type,
                          CondCode passes> {
  defvar choice = FirstLanesIf<passes, !if(!eq(passes, SETOLT), SETOGT, SETOLT),
                               Split<!div(128, type.LaneCount)>>;
  defvar long = Twice<type>.Type;
  defm "" : Packed<mnemonic, opcode, Called<narrow, wide, choice.Meaning, type>>;
  def : Pat<(choice.Source type:$a, type:$b), (!cast<Instruction>(NAME#"rr") $a, $b)>;
  def : Pat<(choice.Source long:$a, long:$b), (!cast<Instruction>("V"#NAME#"Yrr") $a, $b)>,
        Requires<WithAVX>;
}
defm MINPS : PackedExtremum<"minps", 0x0F5D,   "sse.min.ps",  "avx.min.ps.256", v4f32, SETOLT>;
defm MINPD : PackedExtremum<"minpd", 0x660F5D, "sse2.min.pd", "avx.min.pd.256", v2f64, SETOLT>;
defm MAXPS : PackedExtremum<"maxps", 0x0F5F,   "sse.max.ps",  "avx.max.ps.256", v4f32, SETOGT>;
defm MAXPD : PackedExtremum<"maxpd", 0x660F5F, "sse2.max.pd", "avx.max.pd.256", v2f64, SETOGT>;

// Estimates of 1 / x and of 1 / sqrt(x), whose bits differ between processors.
def estimate : PatFrag<(ops node:$a), (xor $a, ?)>;
defm RCPPS   : Packed<"rcpps",   0x0F53,
                      Called<"sse.rcp.ps", "avx.rcp.ps.256", estimate, v4f32, inputs = 1>>;
defm RSQRTPS : Packed<"rsqrtps", 0x0F52,
                      Called<"sse.rsqrt.ps", "avx.rsqrt.ps.256", estimate, v4f32, inputs = 1>>;

// SSE3: differences in the even lanes and sums in the odd ones; and of neighbours.
class Alternating<Split lanes>
    : Joining<!foreach(n, !range(lanes.A),
          !if(!and(n, 1), (fadd lanes.A[n], lanes.B[n]), (fsub lanes.A[n], lanes.B[n])))>;
multiclass AcrossLanes<string mnemonic, int opcode, PatFrag singles, PatFrag doubles> {
  defm PS : Packed<mnemonic#"ps", !add(0xF20000, opcode),
      Called<"sse3."#mnemonic#".ps", "avx."#mnemonic#".ps.256", singles, v4f32>, WithSSE3>;
  defm PD : Packed<mnemonic#"pd", !add(0x660000, opcode),
      Called<"sse3."#mnemonic#".pd", "avx."#mnemonic#".pd.256", doubles, v2f64>, WithSSE3>;
}
defm ADDSUB : AcrossLanes<"addsub", 0x0FD0, Alternating<Split<32>>, Alternating<Split<64>>>;
defm HADD   : AcrossLanes<"hadd",   0x0F7C, Neighbours<fadd, 32>, Neighbours<fadd, 64>>;
defm HSUB   : AcrossLanes<"hsub",   0x0F7D, Neighbours<fsub, 32>, Neighbours<fsub, 64>>;

// The sum of the products that the upper four bits of $order choose, in the lanes that the lower
// four choose.
class DotProduct<Split lanes,
    list<dag> p = !foreach(n, !range(lanes.A),
        (select (bit_field $order, !add(n, 4), 1), (fmul lanes.A[n], lanes.B[n]), 0)),
    dag sum = !if(!eq(!size(p), 2), (fadd p[0], p[1]),
                  (fadd (fadd p[0], p[1]), (fadd p[!sub(!size(p), 2)], p[!sub(!size(p), 1)])))>
    : Joining<!foreach(n, !range(lanes.A), (select (bit_field $order, n, 1), sum, 0)),
              (ops node:$a, node:$b, node:$order)>;
defm DPPS : Packed<"dpps", 0x660F3A40,
    Called<"sse41.dpps", "avx.dp.ps.256", DotProduct<Split<32>>, v4f32, order = uimm8>, WithSSE41>;
defm DPPD : Packed<"dppd", 0x660F3A41,
    Called<"sse41.dppd", "", DotProduct<Split<64>>, v2f64, order = uimm8>, WithSSE41>;

// Rounding to a whole number

// The lowest two bits say how, unless the third leaves that to MXCSR. The fourth keeps it quiet.
def rounding_order : UImm<i32, 4>;
def rounded : PatFrag<(ops node:$value, node:$order),
    (lookup (select (bit_field $order, 2, 1), 0, (bit_field $order, 0, 2)),
            0, (froundeven $value), 1, (ffloor $value), 2, (fceil $value), 3, (ftrunc $value))>;
class RoundingLanes<int size>
    : Joining<!foreach(lane, Split<size>.A, (rounded lane, $order)), (ops node:$a, node:$order)>;
defm ROUNDPS : Packed<"roundps", 0x660F3A08, Called<"sse41.round.ps", "avx.round.ps.256",
    RoundingLanes<32>, v4f32, inputs = 1, order = rounding_order>, WithSSE41>;
defm ROUNDPD : Packed<"roundpd", 0x660F3A09, Called<"sse41.round.pd", "avx.round.pd.256",
    RoundingLanes<64>, v2f64, inputs = 1, order = rounding_order>, WithSSE41>;

multiclass Roundings<ValueType type, Instruction ROUND> {
  let Predicates = ROUND.Predicates in {
    def : Pat<(froundeven type:$a), (ROUND $a, 0b1000)>;
    def : Pat<(ffloor type:$a),     (ROUND $a, 0b1001)>;
    def : Pat<(fceil type:$a),      (ROUND $a, 0b1010)>;
    def : Pat<(ftrunc type:$a),     (ROUND $a, 0b1011)>;
    def : Pat<(frint type:$a),      (ROUND $a, 0b0100)>;
    def : Pat<(fnearbyint type:$a), (ROUND $a, 0b1100)>;
  }
}
defm : Roundings<v4f32, ROUNDPSri>;
defm : Roundings<v2f64, ROUNDPDri>;
defm : Roundings<v8f32, VROUNDPSYri>;
defm : Roundings<v4f64, VROUNDPDYri>;
