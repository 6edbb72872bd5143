// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

defvar join = !if(Fault, xor, or);

// The same pattern, with its operands the other way round.
def First : Pat<(xor (bswap GPR64:$a), (ctlz GPR64:$b)), (EORXrr (REVXr $a), (CLZXr $b))>;
// CHECK: [[@LINE+3]]:5: error: (xor (ctlz GPR64:$b), (bswap GPR64:$a)) can never be chosen: another pattern matches exactly the same [pattern-shadowed]
// CHECK: note: that is First, with
// CHECK: note: remove one of them
def Second : Pat<(join (ctlz GPR64:$b), (bswap GPR64:$a)), (EORXrr (REVXr $a), (CLZXr $b))>;

// A range within another, which comes first because its result is shorter.
def Outer : Pat<(add (bswap GPR64:$a), UImm<i64, 12>:$n), (ADDXri (REVXr $a), $n, 0)>;
let AddedComplexity = !if(Fault, 0, 1) in
// CHECK: [[@LINE+3]]:5: error: (add (bswap GPR64:$a), UImm<i64, 4>:$n) can never be chosen: another pattern matches all that it does, and comes first
// CHECK: note: that is Outer
// CHECK: note: remove it, or raise its AddedComplexity
def Inner : Pat<(add (bswap GPR64:$a), UImm<i64, 4>:$n), (ADDXri (REVXr (REVXr (REVXr $a))), $n, 0)>;

// Among equals, a special case goes first wherever it is written.
def : Pat<(udiv (bswap GPR64:$a), imm:$n), (UDIVXr (REVXr $a), (MOVi64imm $n))>;
def : Pat<(udiv (bswap GPR64:$a), 3), (UDIVXr (REVXr $a), (MOVi64imm 3))>;

// Another bank, and ranges that only overlap.
def : Pat<(i64 (bswap (ctlz (i64 FPR64:$a)))), (REVXr (CLZXr $a))>;
def : Pat<(i64 (bswap (ctlz GPR64:$a))), (REVXr (CLZXr $a))>;
def : Pat<(mul (bswap GPR64:$a), UImm<i64, 4>:$n), (UDIVXr $a, (MOVi64imm $n))>;
def : Pat<(mul (bswap GPR64:$a), SImm<i64, 4>:$n), (UDIVXr $a, (MOVi64imm $n))>;
