// RUN: tdgen --check -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %S/Inputs -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Bits.td"

// CHECK: [[@LINE+3]]:5: error: $b of A_Wide is of uimm, so it can be 16, but its field holds only bits 3-0, and that would come back as 0 [encoding-range]
// CHECK: [[@LINE+1]]:5: note: uimm is here
def uimm : UImm<i32, !if(Fault, 5, 4)>;
def A_Wide : Pair<1, GPR, uimm>;
def A_WideAgain : Pair<2, GPR, uimm>;

// CHECK: [[@LINE+1]]:5: error: $b of B_Signed {{.*}} can be 8, {{.*}} come back as -8
def B_Signed : Pair<3, GPR, SImm<i32, !if(Fault, 5, 4)>>;

// CHECK: [[@LINE+1]]:5: error: $r of C_Class is of GPR, whose R0 (0) and R8 (8) are stored alike, since its field holds only bits 2-0
def C_Class : Word<4, (ins !if(Fault, GPR, High):$r), "op $r"> {
  bits<3> r;
  let Inst{7-0} = {0, 0, 0, 0, 0, r};
}

def F0 : Register<"f0">;
def F1 : Register<"f1"> { let HWEncoding = !if(Fault, 0, 1); }
def FPR : RegisterClass<"Bits", [f32], 32, (add F0, F1)>;
// CHECK: [[@LINE+1]]:5: error: $b of D_Unnumbered is of FPR, in which both F0 and F1 have the HWEncoding 0
def D_Unnumbered : Pair<5, GPR, FPR>;

def source : RegisterOperand<Low> {
  let OrImmediate = UImm<i32, 3>;
#ifndef FAULT
  let Encode = (select (is_immediate $x), (add $x, 8), $x);
  let Decode = [(and $x, 7)];
  let DecodesToNumber = (setuge $x, 8);
#endif
}
// CHECK: [[@LINE+1]]:5: error: $b of E_Either is of source, which takes a register or a number
def E_Either : Pair<6, GPR, source>;

def count : UImm<i32, 5> {
  let Test = (setule $x, 16);
  let Encode = (sub $x, 1);
  let Decode = [(add $x, 1)];
  let Encodable = !if(Fault, (all_of), (setne $x, 0));
}
// CHECK: [[@LINE+1]]:5: error: $b of F_Overflow is of count, whose Encode gives 0xffffffffffffffff for 0, but its field holds only bits 3-0
def F_Overflow : Pair<7, GPR, count>;

// No number near a power of two passes this Test, so only decoding finds one.
def sparse : UImm<i32, 32> {
  let Test = (all_of (seteq (urem $x, 1000003), 500), (setult $x, 16000000));
  let Encode = (xor (udiv $x, 1000003), !if(Fault, 1, 0));
  let Decode = [(add (mul $x, 1000003), 500)];
}
// CHECK: [[@LINE+1]]:5: error: $b of G_Sparse is of sparse, whose Encode gives 0x1 for 500, from which its Decode gives 1000503
def G_Sparse : Pair<8, GPR, sparse>;

def indexed : Operand<i32> {
  let MIOperandInfo = (ops Low:$index, UImm<i32, 1>:$shift);
  let Encode = (or (shl $index, 1), $shift);
  let Decode = [(srl $x, 1), (and $x, !if(Fault, 0, 1))];
  let Spellings = [Spelling<"$index << $shift">];
}
// CHECK: [[@LINE+1]]:5: error: $b of H_Parts is of indexed, whose Encode gives 0x1 for (R0, 1), from which its Decode gives (R0, 0)
def H_Parts : Pair<9, GPR, indexed>;

def tested : Operand<i32> { let Test = (setule $x, !if(Fault, 16, 15)); }
// CHECK: [[@LINE+1]]:5: error: $b of I_Tested is of tested, so it can be 16,
def I_Tested : Pair<12, GPR, tested>;

// The assembler holds a number without a range to its field.
def I_Unbounded : Pair<10, GPR, i32imm>;
def even : Operand<i32> { let Test = (seteq (and $x, 1), 0); }
def J_Even : Pair<13, GPR, even>;
def J_Narrower : Pair<11, UImm<i32, 2>, SImm<i32, 2>>;
