// Instructions that examine whole vectors, and set the flags.

// Bits

// Whether two vectors have no bit in common; or no sign.
def no_common_bit  : PatFrag<(ops node:$a, node:$b), (seteq (bitconvert (and $a, $b)), 0)>;
def no_common_sign : PatFrag<(ops node:$a, node:$b), (seteq (lane_signs (and $a, $b)), 0)>;

// ZF says that of $a and $b, and CF of $a's complement and $b.
class Examining<PatFrag disjoint, ValueType type> {
  dag Zero = (disjoint (type $a), (type $b));
  dag Carry = (disjoint (not (type $a)), (type $b));
  list<dag> Steps = [(set ZF, Zero), (set CF, Carry), (set OF, 0), (set SF, 0), (set AF, 0),
                     (set PF, 0)];
}

class TestIntrinsic<string name, ValueType type, dag holds>
    : PureIntrinsic<name, i32, [type, type]> {
  let Meaning = (zext holds);
}

multiclass TestBits<string mnemonic, int opcode, PatFrag disjoint, ValueType type, string stem,
                    string end, int vexLength = type.Size> {
  defvar test = Examining<disjoint, type>;
  defvar TEST = !cast<Instruction>(NAME#"rr");
  let Predicates = !if(vexLength, WithAVX, WithSSE41) in {
    def rr : Compare<mnemonic, Holding<type>.Reg, Holding<type>.Reg>, EncRM<opcode>,
             VEXOfLength<vexLength>, Means<test.Steps>;
    def : Pattern<(TestIntrinsic<stem#"z"#end, type, test.Zero> type:$a, type:$b),
                  [(TEST $a, $b), (flag_as_long COND_E)]>;
    def : Pattern<(TestIntrinsic<stem#"c"#end, type, test.Carry> type:$a, type:$b),
                  [(TEST $a, $b), (flag_as_long COND_B)]>;
    def : Pattern<(TestIntrinsic<stem#"nzc"#end, type, (not (or test.Zero, test.Carry))>
                       type:$a, type:$b),
                  [(TEST $a, $b), (flag_as_long COND_A)]>;
  }
}
defm PTEST    : TestBits<"ptest",   0x660F3817, no_common_bit,  v2i64, "sse41.ptest", "", 0>;
defm VPTESTY  : TestBits<"vptest",  0x660F3817, no_common_bit,  v4i64, "avx.ptest", ".256">;
defm VTESTPS  : TestBits<"vtestps", 0x660F380E, no_common_sign, v4f32, "avx.vtest", ".ps">;
defm VTESTPSY : TestBits<"vtestps", 0x660F380E, no_common_sign, v8f32, "avx.vtest", ".ps.256">;
defm VTESTPD  : TestBits<"vtestpd", 0x660F380F, no_common_sign, v2f64, "avx.vtest", ".pd">;
defm VTESTPDY : TestBits<"vtestpd", 0x660F380F, no_common_sign, v4f64, "avx.vtest", ".pd.256">;

def VPTESTrr
    : Compare<"vptest", VR128, VR128>, EncRM<0x660F3817>, WithVEX, Means<PTESTrr.Semantics>;
def : GivesWayToVEX<"PTESTrr">;
let mayLoad = true in
def PTESTrm : I<(outs), (ins VR128:$a, mem:$address), "ptest", "$address, $a">, EncRM<0x660F3817>,
              Requires<WithSSE41>, Means<Reading<"b", v2i64, 128, 0>.Steps # PTESTrr.Semantics>;

// Strings

// $order says how two strings of up to 16 bytes are compared. They end at a zero, or are as long as
// EAX and EDX say. The result is an index in ECX or a mask in XMM0. None of that is described.
class CompareStrings<string mnemonic, int opcode, RegisterClass result, bit hasLengths,
                     DAGOperand b, bit isVEX = false>
    : I<(outs result:$dst),
        !con((ins VR128:$a, b:$b, uimm8:$order),
             !if(hasLengths, (ins GR32_A:$lengthOfA, GR32_D:$lengthOfB), (ins))),
        mnemonic, "$$$order, $b, $a">, EncRMI<opcode>,
      Means<!if(!eq(b, mem), [(set $bytes, (i128 (ld $b)))], []<dag>) #
            [!if(!and(isVEX, !eq(result, VR128_0)), Writing<(i128 ?), VR128, 128>.Step,
                 (set $dst, ?)),
             (undefined_flags)]> {
  let EncodedOperands = (ins VR128:$a, b:$b, uimm8:$order);
  let mayLoad = !eq(b, mem);
}
multiclass StringForms<string mnemonic, int opcode, RegisterClass result, bit hasLengths> {
  def rri : CompareStrings<mnemonic, opcode, result, hasLengths, VR128>, Requires<WithSSE42>;
  def rmi : CompareStrings<mnemonic, opcode, result, hasLengths, mem>, Requires<WithSSE42>;
  def V#NAME#rri : CompareStrings<"v"#mnemonic, opcode, result, hasLengths, VR128, isVEX = true>,
                   WithVEX;
  def : GivesWayToVEX<NAME#"rri">;
}
defm PCMPESTRM : StringForms<"pcmpestrm", 0x660F3A60, VR128_0, hasLengths = true>;
defm PCMPESTRI : StringForms<"pcmpestri", 0x660F3A61, GR32_C,  hasLengths = true>;
defm PCMPISTRM : StringForms<"pcmpistrm", 0x660F3A62, VR128_0, hasLengths = false>;
defm PCMPISTRI : StringForms<"pcmpistri", 0x660F3A63, GR32_C,  hasLengths = false>;

// A last letter asks for a condition in place of the index.
multiclass StringIntrinsics<string stem, list<ValueType> types, dag inputs, dag mask, dag index> {
  defvar letters    = ["a",    "c",    "o",    "s",    "z"];
  defvar conditions = [COND_A, COND_B, COND_O, COND_S, COND_E];
  defvar arguments = !con(inputs, (ops uimm8:$order));
  let Predicates = WithSSE42 in {
    def : Pat<!setdagop(arguments, PureIntrinsic<stem#"m128", v16i8, types, [i8]>), mask>;
    def : Pat<!setdagop(arguments, PureIntrinsic<stem#"i128", i32, types, [i8]>), index>;
    foreach n = 0...4 in
    def : Pattern<!setdagop(arguments, PureIntrinsic<stem#"i"#letters[n]#"128", i32,
                                                     types, [i8]>),
                  [index, (flag_as_long conditions[n])]>;
  }
}
defm : StringIntrinsics<"sse42.pcmpistr", [v16i8, v16i8], (ops v16i8:$a, v16i8:$b),
                        (PCMPISTRMrri $a, $b, $order), (PCMPISTRIrri $a, $b, $order)>;
defm : StringIntrinsics<"sse42.pcmpestr", [v16i8, i32, v16i8, i32],
                        (ops v16i8:$a, i32:$m, v16i8:$b, i32:$n),
                        (PCMPESTRMrri $a, $b, $order, $m, $n),
                        (PCMPESTRIrri $a, $b, $order, $m, $n)>;
