// A Cleanup runs after the arguments are in their registers.
// RUN: not tdgen --check -I %root/td/x86_64 %s 2>&1 | FileCheck %s

include "X86.td"

// CHECK: [[@LINE+1]]:1: error: this Cleanup leaves the wrong value in XMM0 [wrong-result]
def : Cleanup<VR256, [(VZEROALL)]>, Requires<WithAVX>;
// CHECK: [[@LINE+1]]:1: error: this Cleanup {{.*}}RDI{{.*}} [wrong-result]
def : Cleanup<VR256, [(MOV64rr RDI, RSI)]>;
