// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

class Spelt<string text> : Instruction {
  let OutOperandList = (outs GPR64:$dst);
  let InOperandList = (ins GPR64:$left, GPR64:$right);
  let AsmString = text;
  let hasSideEffects = false;
}

// CHECK: [[@LINE+1]]:5: error: the AsmString of A_Misspelt names $rigth, which is not one of its operands; did you mean 'right'? [asm-operand]
def A_Misspelt : Spelt<"op $dst, $left, "#!if(Fault, "$rigth", "$right")>;

// CHECK: [[@LINE+1]]:5: error: the AsmString of B_RunsOn names $rightx,
def B_RunsOn : Spelt<"op $$1, $dst, $left, "#!if(Fault, "$rightx", "${right}x")>;

// CHECK: [[@LINE+1]]:5: error: the AsmString of C_Untied leaves out $left,
def C_Untied : Spelt<"op $dst, $right"> { let Constraints = !if(Fault, "", "$left = $dst"); }

// CHECK: [[@LINE+1]]:5: error: the AsmString of D_Part leaves out $imm.shift,
def D_Part : Spelt<"op $dst, $imm_value"#!if(Fault, "", ", ${imm.shift}")> {
  let InOperandList = (ins !getdagarg<DAGOperand>(ADDXri.InOperandList, 1):$imm);
}

// CHECK: [[@LINE+1]]:5: error: E_Silent has no AsmString
def E_Silent : Spelt<!if(Fault, "", "op $dst, $left, $right")>;
