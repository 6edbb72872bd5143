// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

// What a Form binds is held against each operand that receives it.
// CHECK: [[@LINE+1]]:5: error: with ADDXri, this Form gives 4096 to $imm.value when $n is 4096
def Sum : Form<(xor GPR64sp:$a, UImm<i64, !if(Fault, 13, 12)>:$n), (ops $a, $n, 0)>;
def sum : ComplexPattern<i64, [Sum]>;
def : Pat<(bswap sum:$sum), (ADDXri $sum)>;

// CHECK: [[@LINE+1]]:1: error: the step {{.*}} gives 4096 to $imm.value when $n is 4096, and that is outside addsub_value [immediate-range]
def : Pat<(add (bswap GPR64:$a), UImm<i64, !if(Fault, 13, 12)>:$n), (ADDXri (REVXr $a), $n, 0)>;

// A guard narrows what is possible, and a transform moves it.
let Guard = (all_of (setlt $n, 0), (setge $n, !if(Fault, -4096, -4095))) in
// CHECK: [[@LINE+1]]:1: error: {{.*}} gives 4096 to $imm.value when $n is -4096
def : Pat<(add (ctlz GPR64:$a), imm:$n), (SUBXri (CLZXr $a), (ineg $n), 0)>;

// So does the constant's type.
// CHECK: [[@LINE+1]]:1: error: {{.*}} to $imm.value when $n is
def : Pat<(i32 (zext (udiv i8:$a, imm:$n))), (ADDWri $a, (add $n, !if(Fault, 127, 128)), 0)>,
      Waive<"pattern-lowered", "a test">;
