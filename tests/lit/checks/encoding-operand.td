// RUN: tdgen --check -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %S/Inputs -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Bits.td"

// CHECK: [[@LINE+2]]:5: error: the bits of A_Misspelt hold the field 'count', which is not one of its operands; did you mean 'cuont'? [encoding-operand]
// CHECK: note: no field holds $cuont; give the two one name, or write FieldOperands = "count = $cuont"
def A_Misspelt : Word<1, (ins UImm<i32, 8>:$cuont), "op $cuont"> {
  bits<8> count;
  let Inst{7-0} = count;
  let FieldOperands = !if(Fault, "", "count = $cuont");
}

// CHECK: [[@LINE+2]]:5: error: the bits of B_Spare hold the field 'b', which is not one of its operands
// CHECK: note: declare the operand, or give the field a value
def B_Spare : Pair<2> {
  let InOperandList = !if(Fault, (ins GPR:$a), (ins GPR:$a, GPR:$b));
  let AsmString = !if(Fault, "op $a", "op $a, $b");
}

// CHECK: [[@LINE+1]]:5: error: the bits of C_Untied leave out $result, so the machine would never see its value
def C_Untied : Pair<3> {
  let OutOperandList = (outs GPR:$result);
  let AsmString = "op $result, $a, $b";
  let Constraints = !if(Fault, "", "$a = $result");
}

// CHECK: [[@LINE+1]]:5: error: the bits of D_Implied leave out $c,
def D_Implied : Pair<4> {
  let InOperandList = (ins GPR:$a, GPR:$b, !if(Fault, Low, Zero):$c);
  let AsmString = "op $a, $b, $c";
}

// CHECK: [[@LINE+2]]:5: error: the bits of E_TopBit leave out bit 3 of $b, so R0 and R8 are stored alike
// CHECK: note: put b{3} in Inst too, or narrow GPR
def E_TopBit : Pair<5, GPR, !if(Fault, GPR, High)> { let Inst{3} = 0; }

// CHECK: [[@LINE+1]]:5: error: the bits of F_Middle leave out bit 2 of $b, so 4 would come back as 0
def F_Middle : Pair<6, GPR, uimm4> { let Inst{2} = !if(Fault, b{1}, b{2}); }

def even : UImm<i32, 4> { let Test = (seteq (and $x, 1), 0); }
// CHECK: [[@LINE+1]]:5: error: the bits of G_Odd leave out bit 0 of $b, so 1 would come back as 0
def G_Odd : Pair<7, GPR, !if(Fault, uimm4, even)> { let Inst{0} = 0; }

def address : Operand<i32> { let MIOperandInfo = (ops GPR:$base, simm4:$offset); }
// CHECK: [[@LINE+2]]:5: error: the bits of H_Part leave out $at.offset,
// CHECK: note: put a field named at_offset in Inst
def H_Part : Word<8, (ins address:$at), "op ${at.base}, ${at.offset}"> {
  bits<4> base;
  bits<4> at_offset;
  let Inst{7-4} = base;
  let Inst{3-0} = !if(Fault, 0, at_offset);
}
