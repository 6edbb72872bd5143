// RUN: not tdgen --check -I %td/aarch64 %s 2>&1 | FileCheck %s
// RUN: not tdgen --check -I %td/aarch64 -DTWICE %s 2>&1 | FileCheck --check-prefix=TWICE %s
// RUN: not tdgen --check -I %td/aarch64 -DSAVED %s 2>&1 | FileCheck --check-prefix=SAVED %s

include "AArch64.td"

#ifdef TWICE
// TWICE: [[@LINE+1]]:1: error: a second Convention has the name "fastcc"
def : Convention<["fastcc"], CC_AArch64_AAPCS, RetCC_AArch64_AAPCS>;
#else
#ifdef SAVED
// SAVED: error: X19 is callee-saved, but Results returns a result in W19
def Results : CallingConv<[CCIfType<[i32], CCAssignToReg<[W19]>>]>;
#else
// CHECK: [[@LINE+1]]:5: error: a CCAssignToRegWithShadow has 2 registers and 1 shadows
def Results : CallingConv<[CCAssignToRegWithShadow<[X0, X1], [D0]>]>;
#endif
def : Convention<["ghccc"], CC_AArch64_AAPCS, Results>;
#endif
