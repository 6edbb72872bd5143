// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

class Probe<Operand type> : Pseudo<(outs GPR64common:$dst), (ins type:$n), []>;

// CHECK: [[@LINE+1]]:5: error: byte has a range of 9 bits, and its type, i8, has only 8
def byte : SImm<i8, !if(Fault, 9, 8)>;

def A_Constant : Probe<i64imm>;
// CHECK: [[@LINE+2]]:1: error: the step (ADDXri $dst, SP, 4096, 0) gives 4096 to $imm.value, and that is outside addsub_value [immediate-range]
// CHECK: note: addsub_value takes numbers from 0 to 4095
def : Expansion<A_Constant, [(ADDXri $dst, SP, !if(Fault, 4096, 4095), 0)]>;

def B_Test : Probe<i64imm>;
// CHECK: [[@LINE+1]]:1: error: {{.*}} gives 8 to $imm.shift
def : Expansion<B_Test, [(MOVZXi $dst, 1, !if(Fault, 8, 16))]>;

def C_Passed : Probe<UImm<i32, !if(Fault, 17, 16)>>;
// CHECK: [[@LINE+1]]:1: error: {{.*}} gives 65536 to $imm.value when $n is 65536
def : Expansion<C_Passed, [(MOVZXi $dst, $n, 0)]>;

def D_Computed : Probe<uimm16>;
// CHECK: [[@LINE+1]]:1: error: {{.*}} gives 65536 to $imm.value when $n is 65535
def : Expansion<D_Computed, [(MOVZXi $dst, (add $n, 1), 0)]> {
  let Guard = (setult $n, !if(Fault, 0x10000, 0xffff));
}
def : Expansion<D_Computed, []>;
