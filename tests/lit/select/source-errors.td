// RUN: not tdgen --check -I %td/aarch64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "AArch64.td"

// CHECK: [[@LINE+1]]:1: error: in the pattern's source, (add GPR64:$a) has 1 operand, and takes 2
def : Pat<(add GPR64:$a), (COPY $a)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's source, (ADDXrr GPR64:$a, GPR64:$b) does not start with an operation
def : Pat<(ADDXrr GPR64:$a, GPR64:$b), (COPY $a)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's source, (i64 GPR64:$a) must be an operation, a constant or a symbol
def : Pat<(i64 GPR64:$a), (COPY $a)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's result, ADDXrr does not have so many results
def : Pat<(uaddo GPR64:$a, GPR64:$b), (ADDXrr $a, $b)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's source, GPR64:$c must be cond, a CondCode or a Conditions
def : Pat<(setcc GPR64:$a, GPR64:$b, GPR64:$c), (COPY $a)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's source, {{.*}} is an operand, but has no result
def : Pat<(bswap (store GPR64:$a, GPR64:$b)), (COPY $a)>;

// CHECK: [[@LINE+1]]:1: error: an anonymous Pat uses $c, which stands for nothing; the names here are $a, $b
def : Pat<(mulhs GPR32:$a, GPR32:$b), (ADDWrr $a, $c)>;
// CHECK: [[@LINE+1]]:1: error: {{.*}} has 2 operands with its results, but ADDWrr takes 3
def : Pat<(mulhs GPR32:$a, GPR32), (ADDWrr $a)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's result, BRK must give a value, and has none
def : Pat<(bswap GPR64), (BRK 0)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's result, REVXr does not have so many results
def : Pat<(bswap GPR64:$a), (result 1, (REVXr $a))>;
// CHECK: [[@LINE+1]]:5: error: in the pattern's result, Unnamed takes $b, which its Pattern does not name
def Unnamed : I<(outs GPR64:$dst), (ins GPR64:$a, GPR64:$b), "x", "$dst, $a, $b",
                [(set GPR64:$dst, (bswap GPR64:$a))]>;
