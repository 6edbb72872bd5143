// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

class Probe<Operand type = i64imm> : Pseudo<(outs GPR64:$dst), (ins type:$n), []>;

// CHECK: [[@LINE+1]]:5: error: the pseudo A_None has no expansion [expansion-missing]
def A_None : Probe;
if !not(Fault) then def : Expansion<A_None, []>;

// CHECK: [[@LINE+1]]:5: error: no expansion of B_Range applies when $n is 16
def B_Range : Probe<!if(Fault, uimm5, uimm4)>;
def : Expansion<B_Range, [(MOVZXi $dst, $n, 0)]> { let Guard = (setult $n, 16); }

// CHECK: [[@LINE+1]]:5: error: no expansion of C_Feature applies when FeatureTaggedGlobals is off
def C_Feature : Probe { let Predicates = !if(Fault, [], [HasTaggedGlobals]); }
def : Expansion<C_Feature, []>, Requires<[HasTaggedGlobals]>;

def C_Twice : Probe;
def : Expansion<C_Twice, []> { let Guard = !if(Fault, (all_of), (seteq $n, 0)); }
// CHECK: [[@LINE+1]]:1: error: this expansion of C_Twice is never taken
def : Expansion<C_Twice, [(MOVZXi $dst, 1, 0)]>;

def D_Ping : Probe;
def D_Pong : Probe;
// CHECK: [[@LINE+2]]:1: error: D_Ping expands for ever
// CHECK: note: D_Pong expands to D_Ping
def : Expansion<D_Ping, [(D_Pong $dst, $n)]>;
def : Expansion<D_Pong, !if(Fault, [(D_Ping $dst, $n)], [])>;

def E_Early : Probe;
def : Expansion<E_Early, []> { let BeforeAllocation = Fault; }
def E_Late : Probe;
// CHECK: [[@LINE+1]]:1: error: E_Late emits E_Early after allocation, and E_Early expands only before it
def : Expansion<E_Late, [(E_Early $dst, $n)]>;

// This one comes back with a smaller number each time.
def F_Halving : Probe;
def : Expansion<F_Halving, [(F_Halving $dst, (srl $n, 1))]> { let Guard = (setne $n, 0); }
def : Expansion<F_Halving, []>;
