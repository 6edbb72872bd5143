// RUN: not tdgen --check -I %td/aarch64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "AArch64.td"

class Probe<dag results, dag inputs, string constraints = ""> : Pseudo<results, inputs, [], constraints>;

// CHECK: [[@LINE+1]]:5: error: A_Names has two operands named $a
def A_Names : Probe<(outs GPR64:$a), (ins GPR64:$a)>;
// CHECK: [[@LINE+1]]:5: error: $a of B_Type has the type X0
def B_Type : Probe<(outs), (ins X0:$a)>;
// CHECK: [[@LINE+1]]:5: error: the OutOperandList of C_Head must be written (outs ...)
def C_Head : Probe<(ins), (ins)>;
// CHECK: [[@LINE+1]]:5: error: the Constraints of D_Typo name '$sourse', which is not one of its operands; did you mean '$source'?
def D_Typo : Probe<(outs GPR64:$dst), (ins GPR64:$source), "$sourse = $dst">;
// CHECK: [[@LINE+1]]:5: error: E_Tie ties $a to $b, but a tie joins a result and an input
def E_Tie : Probe<(outs), (ins GPR64:$a, GPR64:$b), "$a = $b">;
// CHECK: [[@LINE+1]]:5: error: $a of F_Early is an input; only a result is an early clobber
def F_Early : Probe<(outs), (ins GPR64:$a), "@earlyclobber $a">;
// CHECK: [[@LINE+1]]:5: error: the result $n of G_Number is not a register
def G_Number : Probe<(outs i64imm:$n), (ins)>;
