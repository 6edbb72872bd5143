// A whole target in one file: a small subset of RV64, with no floating-point registers.

include "tdgen/Target.td"

// 1. Registers. X0 reads as zero, X1 takes the return address, and X2 is the stack pointer.

foreach n = 0...31 in
let isConstant = !eq(n, 0) in
def X#n : Register<"x"#n>, DwarfRegNum<[n]>;

def GPR : RegisterClass<"Tiny", [i64], 64, (add (sequence "X%u", 10, 31), (sequence "X%u", 0, 9))>;
def GPRBank : RegisterBank<"gpr", [GPR]>;

// 2. Arithmetic, on i64 only. The prelude widens narrower values and splits wider ones.

class I<dag results, dag inputs, string assembly, list<dag> pattern = []> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = assembly;
  let Pattern = pattern;
}

let IsDisplacement = true in
def simm12 : SImm<i64, 12>;

class Binary<string mnemonic, dag value, DAGOperand second = GPR>
    : I<(outs GPR:$rd), (ins GPR:$a, second:$b), mnemonic#" $rd, $a, $b", [(set GPR:$rd, value)]>;

def ADD : Binary<"add", (add GPR:$a, GPR:$b)>;
def ADDI : Binary<"addi", (add GPR:$a, simm12:$b), simm12>;
def SUB : Binary<"sub", (sub GPR:$a, GPR:$b)>;
def MUL : Binary<"mul", (mul GPR:$a, GPR:$b)>;
def AND : Binary<"and", (and GPR:$a, GPR:$b)>;
def OR : Binary<"or", (or GPR:$a, GPR:$b)>;
def XOR : Binary<"xor", (xor GPR:$a, GPR:$b)>;
def SLL : Binary<"sll", (shl GPR:$a, GPR:$b)>;
def SRL : Binary<"srl", (srl GPR:$a, GPR:$b)>;
def SRA : Binary<"sra", (sra GPR:$a, GPR:$b)>;
def SLT : Binary<"slt", (setlt GPR:$a, GPR:$b)>;
def SLTU : Binary<"sltu", (setult GPR:$a, GPR:$b)>;

let isMoveImm = true, isReMaterializable = true, isAsCheapAsAMove = true in
def LI : I<(outs GPR:$rd), (ins i64imm:$n), "li $rd, $n", [(set GPR:$rd, imm:$n)]>;

// The rest is left to libgcc. Only one that is built for soft floats has the floats' routines.
defm : DivisionCalls<i64, "di">;
defm : SoftFloatCalls<f32, "sf">;
defm : SoftFloatCalls<f64, "df">;
defm : PrecisionCalls<f32, "sf", f64, "df">;

// 3. Memory and addresses.

def addr : ComplexPattern<i64, [Form<(i64 GPR:$base), (ops $base, 0)>,
                                Form<(frameindex:$base), (ops $base, 0)>,
                                Form<(add GPR:$base, simm12:$offset), (ops $base, $offset)>]>;
def address : Operand<i64> {
  let MIOperandInfo = (ops GPR:$base, simm12:$offset);
  let Spellings = [Spelling<"$offset($base)">];
}

multiclass Access<string letter, ValueType type> {
  def L#NAME : I<(outs GPR:$rd), (ins address:$at), "l"#letter#" $rd, $at",
                 [(set GPR:$rd, (type (load addr:$at)))]>;
  def S#NAME : I<(outs), (ins GPR:$rs, address:$at), "s"#letter#" $rs, $at",
                 [(store type:$rs, addr:$at)]>;
}
defm B : Access<"b", i8>;
defm H : Access<"h", i16>;
defm W : Access<"w", i32>;
defm D : Access<"d", i64>;

def LA : I<(outs GPR:$rd), (ins i64imm:$symbol), "la $rd, $symbol">;
foreach kind = [globaladdr, externalsym, jumptable, constpool, blockaddress] in
def : Pat<(kind:$symbol), (LA $symbol)>;
def : Pat<(frameindex:$object), (ADDI $object, 0)>;

def : Copy<GPR, GPR, [(ADDI $dst, $src, 0)]>;
def : Spill<GPR, (SD $reg, $slot, 0), (LD $reg, $slot, 0)>;

// 4. Control. The assembler lengthens a branch that cannot reach.

def block : BranchTarget;

let isTerminator = true in {
  let isBranch = true in
  def BNEZ : I<(outs), (ins GPR:$a, block:$target), "bnez $a, $target">;

  let isBarrier = true in {
    let isBranch = true in
    def J : I<(outs), (ins block:$target), "j $target", [(br bb:$target)]>;
    let isBranch = true, isIndirectBranch = true in
    def JR : I<(outs), (ins GPR:$target), "jr $target", [(brind GPR:$target)]>;
    let isReturn = true in
    def RET : I<(outs), (ins), "ret", [(ret)]>;
  }
}
def : Pat<(brcond i1:$bit, bb:$target), (BNEZ (AND $bit, (LI 1)), $target)>;

let isCall = true, Defs = [X1] in
def JALR : I<(outs), (ins GPR:$callee), "jalr $callee", [(call GPR:$callee)]>;

def UNIMP : I<(outs), (ins), "unimp", [(trap)]>;

def : Unsupported<[globaltlsaddr, atomic_cmp_swap, atomic_fence], "Tiny has no threads">;

// 5. Calls and frames.

class InRegisters<list<Register> registers> : CallingConv<[
  CCIfVector<0, CCSplitToLanes>,
  CCIfType<[i128, f128], CCSplitToType<i64>>,
  CCIfType<[f16, f32, f64], CCBitConvertToType<i64>>,
  CCIfType<[i1, i8, i16, i32, i64], CCPromoteToType<i64>>,
  CCAssignToReg<registers>
]>;
defvar Arguments = [X10, X11, X12, X13, X14, X15, X16, X17];

def : Convention<["ccc", "fastcc"],
                 CallingConv<[CCDelegateTo<InRegisters<Arguments>>, CCAssignToStack<8, 8>]>,
                 InRegisters<[X10, X11]>>;
def : CalleeSavedRegs<(add X8, X9, (sequence "X%u", 18, 27))>;

def : Frame {
  let StackPointer = X2;
  let FramePointer = X8;
  let BasePointer = X9;
  let ReturnAddress = X1;
  let Scratch = X31;
  let Alignment = 16;
  let AddOffset = [(LI X31, $offset), (ADD $dst, $src, X31)];
  let Realign = [(LI X31, (ineg $alignment)), (AND X2, X2, X31)];
}

def : AssemblySyntax {
  let Preamble = [".option pic"];
}

def Tiny : Target {
  let Architectures = ["tiny"];
  let DataLayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128";
  let Reserved = [X0, X2, X3, X4, X31];
  let Jump = [(J $target)];
}
