// A machine of 16-bit words, for tests that hold each fault in an encoding next to its mended twin.
// -DFAULT chooses the faults. -DNO_OBJECTS leaves out the ObjectFormat.

include "tdgen/Target.td"

#ifdef FAULT
defvar Fault = true;
#else
defvar Fault = false;
#endif

foreach n = 0...15 in
def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Bits", [i32], 32, (sequence "R%u", 0, 15)>;
def Low : RegisterClass<"Bits", [i32], 32, (sequence "R%u", 0, 7)>;
def High : RegisterClass<"Bits", [i32], 32, (sequence "R%u", 8, 15)>;
def Zero : RegisterClass<"Bits", [i32], 32, (add R0)>;
def Bank : RegisterBank<"Bank", [GPR]>;
def : NoCopy<GPR, GPR, "nothing is compiled">;

def FeatureWide : SubtargetFeature<"wide", "Wide registers">;
def IsWide : Has<FeatureWide>;
def IsNarrow : Not<IsWide>;

def uimm4 : UImm<i32, 4>;
def simm4 : SImm<i32, 4>;

class Text<dag inputs, string text> : Instruction {
  let InOperandList = inputs;
  let AsmString = text;
  let hasSideEffects = true;
}

class Word<bits<8> opcode, dag inputs, string text> : Text<inputs, text> {
  field bits<16> Inst;
  let Inst{15-8} = opcode;
}

class Pair<bits<8> opcode, DAGOperand first = GPR, DAGOperand second = GPR>
    : Word<opcode, (ins first:$a, second:$b), "pair $a, $b"> {
  bits<4> a;
  bits<4> b;
  let Inst{7-4} = a;
  let Inst{3-0} = b;
}

class Byte<bits<8> value, dag guard = (all_of)> : EncodingPiece<guard> { field bits<8> Inst = value; }

def JUMP : Word<0xff, (ins BranchTarget<8>:$to), "jump $to"> {
  bits<8> to;
  let Inst{7-0} = to;
  let isBranch = true;
  let isTerminator = true;
  let isBarrier = true;
}

#ifndef NO_OBJECTS
def : ObjectFormat { let Machine = 0x1234; }
#endif
def : AssemblySyntax;

def Bits : Target {
  let Architectures = ["bits"];
  let DataLayout = "e-p:32:32";
  let Jump = [(JUMP $target)];
}
