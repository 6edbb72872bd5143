// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

class Twice : Pseudo<(outs GPR64common:$dst), (ins GPR64common:$src), [],
                     !if(Fault, "", "@earlyclobber $dst")>;

// CHECK: [[@LINE+2]]:5: error: A_Later writes $dst before its last read of $src, and both can be in X{{[0-9]+}} [expansion-clobber]
// CHECK: note: add "@earlyclobber $dst" to its Constraints
def A_Later : Twice;
def : Expansion<A_Later, [(ADDXri $dst, $src, 1, 0), (ADDXrr $dst, $dst, $src)]>;

// CHECK: [[@LINE+1]]:5: error: B_Loop writes $dst before its last read of $src
def B_Loop : Twice;
def : Expansion<B_Loop, [(label $again), (LDRXui $dst, $src, 0), (CBZX $dst, $again)]>;

// CHECK: [[@LINE+3]]:5: error: C_Fixed writes X0 before its last read of $src, and both can be in X0
// CHECK: note: give $src a class without X0
def OnlyX1 : RegisterClass<"AArch64", [i64], 64, (add X1)>;
def C_Fixed : Pseudo<(outs), (ins !if(Fault, GPR64, OnlyX1):$src), []> { let Defs = [X0]; }
def : Expansion<C_Fixed, [(MOVZXi X0, 1, 0), (ADDXrr X0, X0, $src)]>;

// The input is read for the last time by the step that first writes the result.
def D_Safe : Pseudo<(outs GPR64common:$dst), (ins GPR64common:$src), []>;
def : Expansion<D_Safe, [(ADDXri $dst, $src, 1, 0), (ADDXrr $dst, $dst, $dst)]>;

// CHECK: [[@LINE+1]]:5: error: E_Skips can branch past every step that writes $dst
def E_Skips : Pseudo<(outs GPR64:$dst), (ins GPR64:$old, GPR64:$test), [], !if(Fault, "", "$old = $dst")>;
def : Expansion<E_Skips, [(CBZX $test, $done), (MOVZXi $dst, 1, 0), (label $done)]>;
