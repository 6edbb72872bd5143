// Instructions that examine whole vectors, and set the flags.

// Bits

def none_in_both : PatFrag<(ops node:$a, node:$b), (seteq (bitconvert (and $a, $b)), 0)>;

class TestBits<string mnemonic, RegisterClass reg, DAGOperand b = reg, list<dag> read = []>
    : Compare<mnemonic, reg, b, "$"#!if(!empty(read), "b", "address")#", $a">, EncRM<0x660F3817>,
      Means<read # [(set ZF, (seteq (and $a, $b), 0)), (set CF, (seteq (and (not $a), $b), 0)),
                    (set OF, 0), (set SF, 0), (set AF, 0), (set PF, 0)]>;

def PTESTrr : TestBits<"ptest", VR128>, Requires<WithSSE41>;
let InOperandList = (ins VR128:$a, mem:$address), EncodedOperands = (ins VR128:$a, mem:$address) in
def PTESTrm : TestBits<"ptest", VR128, mem, Reading<"b", v2i64, 128, 0>.Steps>, Requires<WithSSE41>;
def VPTESTrr  : TestBits<"vptest", VR128>, WithVEX;
def VPTESTYrr : TestBits<"vptest", VR256>, WithVEX<256>;
def : GivesWayToVEX<"PTESTrr">;

class TestIntrinsic<string name, ValueType type, dag holds> : PureIntrinsic<name, i32, [type, type]> {
  let Meaning = (zext holds);
}
multiclass BitTests<string stem, string suffix, ValueType type, Instruction PTEST> {
  defvar disjoint = (none_in_both $a, $b);
  defvar covers = (none_in_both (not $a), $b);
  let Predicates = PTEST.Predicates in {
    def : Pattern<(TestIntrinsic<stem#"z"#suffix, type, disjoint> type:$a, type:$b),
                  [(PTEST $a, $b), (flag_as_long COND_E)]>;
    def : Pattern<(TestIntrinsic<stem#"c"#suffix, type, covers> type:$a, type:$b),
                  [(PTEST $a, $b), (flag_as_long COND_B)]>;
    def : Pattern<(TestIntrinsic<stem#"nzc"#suffix, type, (not (or disjoint, covers))> type:$a, type:$b),
                  [(PTEST $a, $b), (flag_as_long COND_A)]>;
  }
}
defm : BitTests<"sse41.ptest", "",     v2i64, PTESTrr>;
defm : BitTests<"avx.ptest",   ".256", v4i64, VPTESTYrr>;

// Strings

// $order says how two strings of up to 16 bytes are compared. They end at a zero, or are as long as
// EAX and EDX say. The result is an index in ECX or a mask in XMM0. None of that is described.
class CompareStrings<string mnemonic, int opcode, RegisterClass result, bit hasLengths, DAGOperand b>
    : I<(outs result:$dst),
        !con((ins VR128:$a, b:$b, uimm8:$order),
             !if(hasLengths, (ins GR32_A:$lengthOfA, GR32_D:$lengthOfB), (ins))),
        mnemonic, "$$$order, $b, $a">, EncRMI<opcode>,
      Means<!if(!eq(b, mem), [(set $bytes, (i128 (ld $b)))], []<dag>) #
            [(set $dst, ?), (undefined_flags)]> {
  let EncodedOperands = (ins VR128:$a, b:$b, uimm8:$order);
  let mayLoad = !eq(b, mem);
}
multiclass StringForms<string mnemonic, int opcode, RegisterClass result, bit hasLengths> {
  def rri : CompareStrings<mnemonic, opcode, result, hasLengths, VR128>, Requires<WithSSE42>;
  def rmi : CompareStrings<mnemonic, opcode, result, hasLengths, mem>, Requires<WithSSE42>;
  def V#NAME#rri : CompareStrings<"v"#mnemonic, opcode, result, hasLengths, VR128>, WithVEX;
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
                        (PCMPESTRMrri $a, $b, $order, $m, $n), (PCMPESTRIrri $a, $b, $order, $m, $n)>;
