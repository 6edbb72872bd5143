// What the engine's code emits may stand in Emits, or in the steps beside BuiltIn. Neither is taken
// for a computation, which would divide by subtracting once.
// RUN: tdgen --explain=G_UDIV -I %td/aarch64 %s | FileCheck %s
// RUN: tdgen --explain=G_UDIV -I %td/aarch64 -DSTEPS %s | FileCheck %s

include "AArch64.td"

// CHECK:      {{^}}  udiv of i256 and its doubles
// CHECK-NEXT: a loop of {{(xor of i256 and its doubles, )?}}sub of i256 and its doubles, by the engine's code ({{.*}}lowering-in-engine.td:
#ifdef STEPS
def : Lower<(udiv $a, $b), (sub $a, $b)>, BuiltIn<"divide_in_loop">;
#else
def : Lowering<(udiv $a, $b)>, InEngine<EngineDividesInLoop, [(xor $a, $b), (sub $a, $b)]>;
#endif
