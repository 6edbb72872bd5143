// A small target with bits, on LLVM's own Target.td. -DFAULT puts in one fault for each check.

include "llvm/Target/Target.td"

#ifdef FAULT
defvar Fault = true;
#else
defvar Fault = false;
#endif

def FeatureWide : SubtargetFeature<"wide", "IsWide", "true", "Wide registers">;
def FeatureBundle : SubtargetFeature<"bundle", "HasBundle", "true", "All", [FeatureWide]>;
def IsWide : Predicate<"">, AssemblerPredicate<(all_of FeatureWide)>;
def IsNarrow : Predicate<"">, AssemblerPredicate<(all_of (not FeatureWide))>;
def IsFast : Predicate<"Subtarget->isFast()">;
def : ProcessorModel<"big", NoSchedModel, [FeatureBundle]>;

let Namespace = "Tiny" in
foreach n = 0...15 in
def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Tiny", [i32], 32, (sequence "R%u", 0, 15)>;
def Base : RegisterClass<"Tiny", [i32], 32, (sequence "R%u", 1, 15)>;
def High : RegisterClass<"Tiny", [i32], 32, (sequence "R%u", 8, 15)>;
def Halved : RegisterOperand<GPR> { let EncoderMethod = "encodeHalved"; }
def address : Operand<i32> { let MIOperandInfo = (ops Base, i32imm); }
def simm4 : Operand<i32>, ImmLeaf<i32, [{ return isInt<4>(Imm); }]>;
def simm5 : Operand<i32>, ImmLeaf<i32, [{ return isInt<5>(Imm); }]>;
def even5 : Operand<i32>, ImmLeaf<i32, [{ return isInt<5>(Imm) && Imm % 2 == 0; }]>;

class Word<bits<8> opcode, dag inputs, string text> : Instruction {
  let Namespace = "Tiny";
  let OutOperandList = (outs);
  let InOperandList = inputs;
  let AsmString = text;
  let Size = 2;
  field bits<32> Inst;
  field bits<32> SoftFail = 0;
  let Inst{15-8} = opcode;
}

class Pair<bits<8> opcode, DAGOperand first = GPR, DAGOperand second = GPR>
    : Word<opcode, (ins first:$a, second:$b), "pair $a, $b"> {
  bits<4> a;
  bits<4> b;
  let Inst{7-4} = a;
  let Inst{3-0} = b;
}

def ADD : Pair<1>, Requires<[IsFast]>;
def ADD_ALIAS : Pair<1> { let isAsmParserOnly = !not(Fault); }
def ADD_SELECTED : Pair<1> { let isCodeGenOnly = true; let Inst{0} = ?; }
def NOP : Word<1, (ins), "nop"> { let Inst{7-0} = 0; }
def ADDI : Pair<2, Base, !if(Fault, simm5, simm4)>;
def WIDE : Pair<3>, Requires<[IsWide]>;
def NARROW : Pair<3>, Requires<[IsNarrow]>;
def VENDOR : Pair<1> { let DecoderNamespace = "Vendor"; }
def SOFT : Word<4, (ins), "soft"> { let Inst{7-0} = 0; let SoftFail{0} = 1; }
def SMALL : Pair<5, GPR, !if(Fault, GPR, High)> { let Inst{3} = 0; }
def BY_METHOD : Pair<6, GPR, Halved> { let Inst{3} = 0; }
def EVEN : Pair<13, GPR, even5>;
def UNSET : Pair<7> {
  let Inst{8} = !if(Fault, ?, 1);
  let Inst{15} = 1;
}
def FINISHED : Word<8, (ins GPR:$a), "finished $a"> { let PostEncoderMethod = "finish"; }

def LOAD : Word<9, (ins (address $base, $offset):$at), "load $at"> {
  bits<4> base;
  bits<4> offset;
  let Inst{7-0} = {base, offset};
}

def TIED : Pair<10> {
  let OutOperandList = (outs GPR:$result);
  let AsmString = "tied $result, $b";
  let Constraints = !if(Fault, "", "$a = $result");
}

def LONG : Word<11, (ins i32imm:$value), "long $value"> {
  bits<16> value;
  let Inst{31-16} = 0xfedc;
  let Inst{15-0} = value;
  let Size = !if(Fault, 2, 4);
}

def VARYING : Instruction {
  let Namespace = "Tiny";
  let OutOperandList = (outs);
  let InOperandList = (ins GPR:$a, i32imm:$n);
  dag Inst = (descend 0b00001100, (slice "$n", 7, 4), (operand "$a", 4));
}

def TinyInstrInfo : InstrInfo {
#ifdef FROM_THE_TOP
  let isLittleEndianEncoding = true;
#endif
}
def Tiny : Target { let InstructionSet = TinyInstrInfo; }
