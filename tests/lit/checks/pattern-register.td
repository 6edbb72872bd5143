// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

def Test : I<(outs), (ins GPR64:$a), "test", "$a"> { let Defs = !if(Fault, [], [NZCV]); }
def is_odd : ComplexPattern<i1, [
  Form<(i1 (trunc GPR32:$a)), (ops CC_NE), [(TSTWri $a, 1)]>,
  Form<(i1 (trunc GPR64:$a)), (ops CC_NE), [(Test $a)]>
]>;
// CHECK: [[@LINE+2]]:1: error: CSINVXr reads NZCV, and nothing before it in this pattern writes that [pattern-register]
// CHECK: [[@LINE-3]]:3: note: other Forms do, but not this one
def : Pat<(select is_odd:$cc, (ctlz GPR64:$a), (i64 -1)), (CSINVXr (CLZXr $a), XZR, $cc)>;

def Keep : I<(outs GPR64:$dst), (ins GPR64:$a, ccode:$cc), "keep", "$dst, $a, $cc"> {
  let Uses = !if(Fault, [], [NZCV]);
}
// CHECK: [[@LINE+1]]:1: error: comparison sets NZCV with {{.*}}, and nothing in the result reads it
def : Pat<(select comparison:$cc, (ctlz GPR64:$a), (i64 7)), (Keep $a, $cc)>;
