// RUN: not tdgen --check -I %td/aarch64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "AArch64.td"

def Probe : Pseudo<(outs GPR64:$dst), (ins GPR64:$src), []>;

// CHECK: [[@LINE+1]]:1: error: (ADDXrr $src, $src) has 2 operands with its results, but ADDXrr takes 3: $dst, $a, $b
def : Expansion<Probe, [(ADDXrr $src, $src)]>;
// CHECK: [[@LINE+1]]:1: error: an anonymous Expansion uses $other, which stands for nothing; the names here are $dst, $src
def : Expansion<Probe, [(ADDXrr $dst, $src, $other)]>;
// CHECK: [[@LINE+1]]:1: error: (ADDXrr $dst, $src, 1) gives 1 to $b, which takes a register
def : Expansion<Probe, [(ADDXrr $dst, $src, 1)]>;
// CHECK: [[@LINE+1]]:1: error: {{.*}} needs a new register for $t, and these steps run after allocation
def : Expansion<Probe, [(ADDXrr GPR64:$t, $src, $src)]>;
// CHECK: [[@LINE+1]]:1: error: {{.*}} is an instruction; make it an earlier step
def : Expansion<Probe, [(ADDXrr $dst, $src, (MOVZXi 1, 0))]>;
// CHECK: [[@LINE+1]]:1: error: the operand (subreg hsub, X0) names a part that the register does not have
def : Expansion<Probe, [(ADDXrr $dst, $src, (subreg hsub, X0))]>;
// CHECK: [[@LINE+1]]:1: error: the step (COPY ?:$dst, 7) has an operand that is no register
def : Expansion<Probe, [(COPY $dst, 7)]>;
// CHECK: [[@LINE+1]]:1: error: COPY is the engine's own
def : Expansion<COPY, []>;
// CHECK: [[@LINE+1]]:1: error: the NoCopy gives no reason
def : NoCopy<GPR64, CCR, "">;
