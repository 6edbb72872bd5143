// A macro's steps are held to its operands, as an expansion's are.
//
// RUN: tdgen --check -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %S/Inputs -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Bits.td"

def ADD : Pair<1, Low, uimm4>;
class Macro<DAGOperand reg, DAGOperand number> : Text<(ins reg:$r, number:$n), "macro $r, $n"> {
  let AssemblesTo = [(ADD $r, $n)];
}
// CHECK: [[@LINE+1]]:5: error: $r of A is in GPR, so it can be R8, {{.*}} [expansion-class]
def A : Macro<!if(Fault, GPR, Low), uimm4>;
// CHECK: [[@LINE+1]]:5: error: the step (ADD $r, $n) gives -{{.}} to $b {{.*}} [immediate-range]
def B : Macro<Low, !if(Fault, simm4, uimm4)>;
