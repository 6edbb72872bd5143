// RUN: tdgen --check -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %S/Inputs -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Bits.td"

class Patch<int type, dag formula = (add $S, $A)> : ELFRelocation<type, formula> {
  bits<64> value;
  field bits<16> Inst;
}
def R_LOW : Patch<1> { let Inst{3-0} = value{3-0}; }
def R_HIGH : Patch<2> { let Inst{7-4} = value{3-0}; }
def R_MIRRORED : Patch<3> { let Inst{0-3} = value{3-0}; }
def R_WHOLE : Patch<4> { let Inst = value{15-0}; }
def R_BYTE : Patch<5> { let Inst{7-0} = value{7-0}; }
def R_NEAR : Patch<6, (sub (add $S, $A), $P)> { let Inst{7-0} = value{7-0}; }
def R_HALVED : Patch<7, (sub (add $S, $A), $P)> { let Inst{7-0} = value{8-1}; }
def R_SIGNED : Patch<8> {
  let Stored = (or (and $x, 255), (shl (setlt $x, 0), 8));
  let Inst{8-0} = value{8-0};
}
def low : Relocation<"%low($x)", "low">;

class Add<bits<8> opcode, list<Fixup> fixups> : Pair<opcode, GPR, i32imm> { let Fixups = fixups; }
// CHECK: [[@LINE+2]]:5: error: A has a Fixup of R_HIGH for 'b', which lies in bits 3-0, but the relocation writes bits 7-4 [fixup-field]
// CHECK: note: R_HIGH is here
def A : Add<1, [Fixup<"b", !if(Fault, R_HIGH, R_LOW)>]>;
// CHECK: [[@LINE+1]]:5: error: B has a Fixup of R_MIRRORED for 'b', and the two put the number's bits in different orders, at bits 3-1
def B : Add<2, [Fixup<"b", !if(Fault, R_MIRRORED, R_LOW)>]>;
// CHECK: [[@LINE+1]]:5: error: C has a Fixup of R_LOW for 'a', which is a register
def C : Add<3, [Fixup<!if(Fault, "a", "b"), R_LOW>]>;
// CHECK: [[@LINE+1]]:5: error: D has a Fixup of R_LOW for 'b', after another with the same Modifier
def D : Add<4, [Fixup<"b", R_LOW>, Fixup<"b", R_LOW, !if(Fault, NoModifier, low)>]>;

class One<bits<8> opcode, Operand type, Fixup fixup> : Word<opcode, (ins type:$n), "one $n"> {
  bits<8> n;
  let Inst{7-0} = n;
  let Fixups = [fixup];
}
// CHECK: [[@LINE+1]]:5: error: E has a Fixup of R_WHOLE for 'n', which lies in bits 7-0, but the relocation writes bits 15-0
def E : One<6, i32imm, Fixup<"n", !if(Fault, R_WHOLE, R_SIGNED)>>;
// CHECK: [[@LINE+1]]:5: error: F has a Fixup of R_BYTE for 'n', which holds a distance, but the formula does not count from $P
def F : One<8, BranchTarget<8>, Fixup<"n", !if(Fault, R_BYTE, R_NEAR)>>;
// CHECK: [[@LINE+1]]:5: error: G has a Fixup of R_NEAR for 'n', and the two would store different distances
def G : One<9, BranchTarget<8, 2>, Fixup<"n", !if(Fault, R_NEAR, R_HALVED)>>;
def after : BranchTarget<8> { let RelativeTo = InstructionEnd; }
def FromEnd : Fixup<"n", R_NEAR> { let CountsFromEnd = !not(Fault); }
// CHECK: [[@LINE+1]]:5: error: H has a Fixup of R_NEAR for 'n', and the two would store different distances
def H : One<10, after, FromEnd>;
// CHECK: [[@LINE+1]]:5: error: I has a Fixup of R_BYTE for 'n', and the bytes where the relocation starts do not hold that field
def I : One<11, i32imm, Fixup<"n", R_BYTE>> { let n = !if(Fault, 0, ?); }
