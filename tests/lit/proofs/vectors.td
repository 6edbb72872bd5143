// Rules on vectors are held against their lanes, and a fault names the lane.
// RUN: tdgen --prove --only=vectors.td --only=VectorUnit.td -I %td/riscv64 -I %S/Inputs %s \
// RUN:   | FileCheck --check-prefix=RIGHT %s
// RUN: not tdgen --check -I %td/riscv64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

// RIGHT: {{[1-9][0-9]*}} proved, 0 bounded, 0 assumed

include "Fault.td"
include "VectorUnit.td"

def evens : OutPatFrag<(ops node:$a), (VSHUFW $a, 0x08)>;
def odds  : OutPatFrag<(ops node:$a), (VSHUFW $a, !if(Fault, 0xA5, 0xF5))>;

// CHECK: [[@LINE+3]]:1: error: this pattern gives the wrong value
// CHECK: note: with $a = <{{.*}}, {{.*}}, {{.*}}, {{.*}}>, $b = <
// CHECK: note: lane 3 of the result should be
def : Pat<(mul v4i32:$a, v4i32:$b),
          (VZIPW (evens (VMULEVEN $a, $b)), (evens (VMULEVEN (odds $a), (odds $b))))>;

// It is right only because each lane of a mask is all ones or all zeros.
// CHECK: [[@LINE+1]]:1: error: this pattern gives the wrong value
def : Pat<(vselect v4i32:$m, v4i32:$a, v4i32:$b),
          (VXOR (VAND (VXOR $a, $b), $m), !if(Fault, (ops $a), (ops $b)))>;

// CHECK: [[@LINE+2]]:1: error: this pattern gives the wrong value
// CHECK: note: lane 0 of the result should be
def : Pat<(vselect (v4i32 (setolt v4f32:$a, v4f32:$b)), v4f32:$a, v4f32:$b),
          !if(Fault, (VMINS $b, $a), (VMINS $a, $b))>;

// A carry must not reach the next lane.
// CHECK: [[@LINE+2]]:1: error: this pattern gives the wrong value
// CHECK: note: lane 1 of the result should be
def : Pat<(add v16i8:$a, -1), !if(Fault, (VADDW $a, (VONES)), (VADDB $a, (VONES)))>;

// CHECK: [[@LINE+2]]:1: error: this pattern gives the wrong value
// CHECK: note: the result should be
def : Pat<(i32 (vecreduce_add v4i32:$a)), (VTO (VADDPAIRS !if(Fault, (ops $a), (VADDPAIRS $a))))>;

// CHECK: [[@LINE+1]]:1: error: this pattern gives the wrong value
def : Pat<(i32 (extractelt v4i32:$a, lane2:$n)),
          (VTO (VSHUFW !if(Fault, (VZIPW $a, $a), (ops $a)), $n))>;

// CHECK: [[@LINE+2]]:1: error: this pattern gives the wrong value
// CHECK: note: lane 3 of the result should be
def : Pat<(v4i32 (splat_vector i32:$x)), (VSHUFW (VFROM $x), !if(Fault, 0x40, 0))>;

// Any NaN will do in a lane, so the operands may change places.
// CHECK: [[@LINE+2]]:1: error: this pattern stores the wrong value
// CHECK: note: lane 0 of the value should be
def : Pat<(store (fadd v4f32:$a, v4f32:$b), i64:$p),
          (VSTORE !if(Fault, (VADDW $b, $a), (VADDS $b, $a)), $p, 0)>;
