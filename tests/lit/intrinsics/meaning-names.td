// RUN: not tdgen --check -I %td/riscv64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "RISCV.td"

// CHECK: [[@LINE+1]]:5: error: in the meaning of int_invert, $rs1 is no argument, and no earlier step sets it; the arguments are $a, $b and so on
def int_invert : Intrinsic<[i64], [i64], [IntrNoMem]> { let Meaning = (not $rs1); }
def : Pat<(int_invert i64:$rs1), (XORI $rs1, -1)>;
