// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

// CHECK: [[@LINE+1]]:5: error: $src of A_Both is in GPR64all, which holds both XZR and SP, and both are encoded as 31 [operand-class]
def A_Both : I<(outs), (ins !if(Fault, GPR64all, GPR64sp):$src), "probe", "$src">;

// CHECK: [[@LINE+2]]:5: error: $to of the tail call B_Tail is in GPR64common, so it can be X19, which the epilogue restores
let isCall = true, isReturn = true, isTerminator = true, isBarrier = true in
def B_Tail : I<(outs), (ins !if(Fault, GPR64common, tcGPR64):$to), "br", "$to">;

// A pseudo has no encoding.
def C_Pseudo : Pseudo<(outs), (ins GPR64all:$src), []>;
def : Expansion<C_Pseudo, []>;
