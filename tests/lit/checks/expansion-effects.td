// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

// CHECK: [[@LINE+2]]:5: error: A_Flags expands to SUBSXri, which writes NZCV, but its Defs do not list NZCV [expansion-effects]
// CHECK: note: add NZCV to the Defs of A_Flags
def A_Flags : Pseudo<(outs GPR64:$dst), (ins GPR64sp:$src), []> { let Defs = !if(Fault, [], [NZCV]); }
def : Expansion<A_Flags, [(SUBSXri $dst, $src, 1, 0)]>;

// CHECK: [[@LINE+1]]:5: error: B_Reads expands to CSELXr, which reads NZCV, but its Uses do not list NZCV
def B_Reads : Pseudo<(outs GPR64:$dst), (ins GPR64:$a), []> { let Uses = !if(Fault, [], [NZCV]); }
def : Expansion<B_Reads, [(CSELXr $dst, $a, XZR, CC_EQ)]>;

// CHECK: [[@LINE+1]]:5: error: mayLoad of C_Load is false, but it expands to LDRXui
def C_Load : Pseudo<(outs GPR64:$dst), (ins GPR64sp:$at), []> { let mayLoad = !not(Fault); }
def : Expansion<C_Load, [(LDRXui $dst, $at, 0)]>;

// CHECK: [[@LINE+1]]:5: error: the Size of D_Size is 4, but its expansion takes 8 bytes when $n is 1
def D_Size : Pseudo<(outs GPR64:$dst), (ins uimm4:$n), []> { let Size = !if(Fault, 4, 8); }
def : Expansion<D_Size, [(MOVZXi $dst, 0, 0), (when $n, (MOVKXi $dst, $dst, $n, 16))]>;

// CHECK: [[@LINE+1]]:5: error: E_Scratch expands to MOVZXi, which writes X9
def E_Scratch : Pseudo<(outs), (ins), []>;
def : Expansion<E_Scratch, [(MOVZXi !if(Fault, X9, X16), 0, 0)]>;

// Flags that an earlier step has set are no input, and what is unset is inferred.
def F_Inferred : Pseudo<(outs GPR64:$dst), (ins GPR64common:$at), []> { let Defs = [NZCV]; }
def : Expansion<F_Inferred, [(LDRXui $dst, $at, 0), (SUBSXrr XZR, $dst, XZR),
                             (CSELXr $dst, $dst, XZR, CC_GT)]>;
