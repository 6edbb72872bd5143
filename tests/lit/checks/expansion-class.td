// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

// CHECK: [[@LINE+3]]:5: error: $dst of A_Address is in GPR64, so it can be XZR, but $dst of ADDXri (GPR64sp) cannot take it [expansion-class]
// CHECK: [[@LINE+3]]:1: note: in the step (ADDXri $dst, $dst, $low, 0)
// CHECK: note: the largest class that fits every slot that $dst fills is GPR64common
def A_Address : Pseudo<(outs !if(Fault, GPR64, GPR64common):$dst), (ins i64imm:$hi, i64imm:$low), []>;
def : Expansion<A_Address, [(ADRP $dst, $hi), (ADDXri $dst, $dst, $low, 0)]>;

// CHECK: [[@LINE+1]]:5: error: $src of B_Part is in GPR64sp, so it can be SP, but then (subreg sub_32, $src) is WSP,
def B_Part : Pseudo<(outs GPR32:$dst), (ins !if(Fault, GPR64sp, GPR64):$src), []>;
def : Expansion<B_Part, [(ORRWrr $dst, WZR, (subreg sub_32, $src))]>;

// A member that a guard keeps from the step does not count.
// CHECK: [[@LINE+1]]:5: error: $dst of C_Guarded is in GPR64, so it can be XZR
def C_Guarded : Pseudo<(outs GPR64:$dst), (ins GPR64sp:$src), []>;
def : Expansion<C_Guarded, []> { let Guard = (seteq $dst, !if(Fault, X0, XZR)); }
def : Expansion<C_Guarded, [(ADDXri $dst, $src, 1, 0)]>;

// CHECK: [[@LINE+1]]:5: error: $n of D_Kind (i64imm) is no register, so it does not fit $b of ADDXrr
def D_Kind : Pseudo<(outs GPR64:$dst), (ins !if(Fault, !cast<DAGOperand>(i64imm), GPR64):$n), []>;
def : Expansion<D_Kind, [(ADDXrr $dst, XZR, $n)]>;

// CHECK: [[@LINE+1]]:5: error: MOVKXi needs one register for $dst and $src, but E_Tie gives it $dst and $old, which can differ
def E_Tie : Pseudo<(outs GPR64:$dst), (ins GPR64:$old), [], !if(Fault, "", "$old = $dst")>;
def : Expansion<E_Tie, [(MOVKXi $dst, $old, 1, 0)]>;

// CHECK: [[@LINE+1]]:5: error: $n of F_Copied (i64imm) is no register, so a COPY cannot take it
def F_Copied : Pseudo<(outs GPR64:$dst), (ins !if(Fault, !cast<DAGOperand>(i64imm), GPR64):$n), []>;
def : Expansion<F_Copied, [(COPY $dst, $n)]>;

// CHECK: [[@LINE+2]]:1: error: the step (ADDXri $dst, XZR, 1, 0) gives XZR to $src of ADDXri (GPR64sp), which cannot take it
def G_Fixed : Pseudo<(outs GPR64sp:$dst), (ins), []>;
def : Expansion<G_Fixed, [(ADDXri $dst, !if(Fault, XZR, SP), 1, 0)]>;

// Before allocation, the engine narrows the class itself.
def H_Early : Pseudo<(outs GPR64:$dst), (ins GPR64:$src), []>;
def : Expansion<H_Early, [(ADDXri $dst, $src, 1, 0)]> { let BeforeAllocation = true; }
