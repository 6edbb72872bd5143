// A small target on LLVM's own Target.td. Each macro puts in one fault.

include "llvm/Target/Target.td"

let Namespace = "Tiny" in {
  def lo : SubRegIndex<32>;
  def hi : SubRegIndex<32, 32>;

  foreach n = 0...7 in
  def R#n : Register<"r"#n>, DwarfRegNum<[n]> { let HWEncoding = n; }
  def ZERO : Register<"zero"> { let HWEncoding = 15; let isConstant = true; }
  def FLAGS : Register<"flags">;
}

def Wide : HwMode<[]>;
def WordType : ValueTypeByHwMode<[DefaultMode, Wide], [i32, i64]>;

def GPR : RegisterClass<"Tiny", [WordType], 32, (sequence "R%u", 0, 7)> {
  let RegInfos = RegInfoByHwMode<[DefaultMode, Wide], [RegInfo<32, 32, 32>, RegInfo<64, 64, 64>]>;
}
def GPRz : RegisterClass<"Tiny", [i32], 32, (add GPR, ZERO)>;
def Pairs : RegisterTuples<[lo, hi], [(decimate GPR, 2), (decimate (shl GPR, 1), 2)]>;
def Pair : RegisterClass<"Tiny", [i64], 64, (rotl Pairs, 1)>;
def PairOperand : RegisterOperand<Pair>;

def address : Operand<i32> { let MIOperandInfo = (ops GPR:$base, i32imm:$offset); }

class Inst<dag results, dag inputs, string text> : Instruction {
  let Namespace = "Tiny";
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = text;
  let Size = 4;
  let hasSideEffects = false;
}

let Defs = [FLAGS], Constraints = "$a = $dst" in
def ADD : Inst<(outs GPR:$dst), (ins GPR:$a, GPRz:$b), "add $dst, $b">;
let mayLoad = true in
def LOAD : Inst<(outs PairOperand:$dst), (ins address:$from), "load $dst, $from">;
let isBranch = true, isTerminator = true, isBarrier = true in
def JUMP : Inst<(outs), (ins GPR:$to), "jump $to">;

#ifdef CLASS
def TAIL : Inst<(outs), (ins GPRz:$to), "">, PseudoInstExpansion<(JUMP GPR:$to)>;
#else
def TAIL : Inst<(outs), (ins GPR:$to), "">, PseudoInstExpansion<(JUMP GPR:$to)>;
#endif

#ifndef EFFECTS
let Defs = [FLAGS] in
#endif
def DOUBLE : Inst<(outs GPR:$dst), (ins GPR:$a), "">, PseudoInstExpansion<(ADD $dst, $a, $a)> {
  let Constraints = "$a = $dst";
}

// Idioms that are no faults: a register passed for a part that is spelt the same, a call that links
// to zero and reads what all calls read, a jump by a move, and state that side effects keep in order.
let Namespace = "Tiny" in {
  def R7_64 : Register<"r7"> { let HWEncoding = 7; let SubRegs = [R7]; let SubRegIndices = [lo]; }
  def MODE : Register<"mode">;
}
def Long : RegisterClass<"Tiny", [i64], 64, (add R7_64)>;
let isCall = true, Defs = [R7], Uses = [R6] in
def LINK : Inst<(outs GPRz:$link), (ins GPR:$to), "link $link, $to">;
def LEAVE : Inst<(outs), (ins Long:$to), "">, PseudoInstExpansion<(LINK ZERO, GPR:$to)>;
def MOVE : Inst<(outs GPR:$dst), (ins GPR:$src), "move $dst, $src">;
let isBranch = true, isTerminator = true, isBarrier = true in
def MOVE_PC : Inst<(outs), (ins GPR:$to), "">, PseudoInstExpansion<(MOVE R5, $to)>;
let hasSideEffects = true in {
  let Uses = [MODE] in
  def MODE_REAL : Inst<(outs GPR:$dst), (ins), "mode $dst">;
  def MODE_READ : Inst<(outs GPR:$dst), (ins), "">, PseudoInstExpansion<(MODE_REAL $dst)>;
}

def IsFast : Predicate<"Subtarget->isFast()">;
def IsLittle : Predicate<"Subtarget->isLittle()">;

multiclass Adds<SDNode node, list<Predicate> predicates> {
  let Predicates = predicates in
  def : Pat<(node GPR:$x, GPRz:$y), (ADD $x, $y)>;
}
defm : Adds<add, [IsFast, IsLittle]>;
defm : Adds<add, [IsFast]>;
#ifdef REPEAT
defm : Adds<add, [IsLittle, IsFast]>;
#endif

multiclass Ors {
  let Predicates = [IsLittle] in
  def : Pat<(or GPR:$x, GPRz:$y), (ADD $x, $y)>;
}
#ifdef LET
let Predicates = [IsFast] in
#endif
defm : Ors;

def CC_Tiny : CallingConv<[
  CCIfType<[i8, i16], CCPromoteToType<i32>>,
  CCIfType<[i32, f32], CCAssignToReg<[R0, R1, R2]>>,
#ifdef GAP
  CCIfType<[i32], CCAssignToStack<4, 4>>
#else
  CCIfType<[i32, f32], CCAssignToStack<4, 4>>
#endif
]>;
def RetCC_Tiny : CallingConv<[CCIfType<[i32, f32], CCAssignToReg<[R0, R1]>>]>;

def TinyInstrInfo : InstrInfo;
def Tiny : Target { let InstructionSet = TinyInstrInfo; }
