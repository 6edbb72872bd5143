// A machine with 32-bit addresses, which has only what an assembler needs. It borrows
// PowerPC's ELF numbers, so that readelf names them. The includer adds the ObjectFormat.

include "tdgen/Target.td"

foreach n = 0...3 in
def R#n : Register<"r"#n> { let HWEncoding = n; }
def GPR : RegisterClass<"Toy", [i32], 32, (sequence "R%u", 0, 3)>;
def GPRBank : RegisterBank<"gpr", [GPR]>;
def : NoCopy<GPR, GPR, "nothing is compiled">;
def FeatureShort : SubtargetFeature<"short", "A nop of two bytes">;

class Data<int type, dag formula> : ELFRelocation<type, formula> { bits<64> value; }
class Data32<int type, dag formula> : Data<type, formula> { field bits<32> Inst = value{31-0}; }
def R_TOY_32 : Data32<1, (add $S, $A)>;
def R_TOY_REL32 : Data32<26, (sub (add $S, $A), $P)>;
def R_TOY_16 : Data<3, (add $S, $A)> { field bits<16> Inst = value{15-0}; }
def R_TOY_JUMP : Data<10, (sub (add $S, $A), $P)> {
  field bits<32> Inst;
  let Inst{31-16} = value{16-1};
}
class Distance<int bytes, ELFRelocation relocation> : DataFixup<bytes, relocation> {
  let IsDistance = true;
}

class I<string text, dag inputs = (ins)> : Instruction {
  let OutOperandList = (outs);
  let InOperandList = inputs;
  let AsmString = text;
  let hasSideEffects = true;
}
def NOP : I<"nop"> { field bits<32> Inst = 0x04030201; }
def SHORT_NOP : I<"nop.s"> {
  field bits<16> Inst = 0x0605;
  let Predicates = [Has<FeatureShort>];
}
def UNENCODED : I<"unencoded">;

def far : BranchTarget<16, 2>;
def near : BranchTarget<8, 2>;
let isBranch = true, isTerminator = true, isBarrier = true in {
  def JUMP : I<"jump $target", (ins far:$target)> {
    bits<16> target;
    field bits<32> Inst = {target, 0b0000000001000000};
    let Fixups = [Fixup<"target", R_TOY_JUMP>];
  }
  def SHORT_JUMP : I<"jump.s $target", (ins near:$target)> {
    bits<8> target;
    field bits<16> Inst = {target, 0b11000000};
  }
}
def : ShorterForm<(JUMP $target), (SHORT_JUMP $target)>;

def Toy : Target {
  let Architectures = ["toy"];
  let DataLayout = "e-m:e-p:32:32-n32";
  let Jump = [(JUMP $target)];
}
