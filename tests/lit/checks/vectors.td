// RUN: tdgen --check -I %td/riscv64 -I %S/../proofs/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/riscv64 -I %S/../proofs/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: --implicit-check-not=warning: %s
// RUN: not tdgen --check -I %td/riscv64 -I %S/../proofs/Inputs -DSELECT %s 2>&1 \
// RUN:   | FileCheck --check-prefix=SELECT %s

include "Fault.td"
include "VectorUnit.td"

def broadcast : LaneOrder<1, (add $x, 0)>;
def VDUPB : I<(outs VR:$d), (ins VR:$a, lane2:$n), "vdupb", "$d, $a, $n">;
def VDUPW : I<(outs VR:$d), (ins VR:$a, lane2:$n), "vdupw", "$d, $a, $n">;
def VOTHER : VBinary<"vother">;

// CHECK: [[@LINE+2]]:1: warning: {{.*}} can never match: the legalizer takes mul of v8i16 away first [pattern-lowered]
// CHECK: note: add a pattern that takes that operation alone; --explain=G_MUL lists
def : Pat<(xor (mul v8i16:$a, $b), $b), (VXOR (VOTHER $a, $b), $b)>;
if !not(Fault) then
def : Pat<(mul v8i16:$a, $b), (VOTHER $a, $b)>;

// CHECK: [[@LINE+1]]:1: error: the source matches $n, and the result drops it [pattern-operand]
def : Pat<(v8i16 (broadcast $a, byte:$n)), !if(Fault, (VOTHER $a, $a), (VOTHER $a, (VSHUFW $a, $n)))>;

// No lane of four has a number above 3, but one of sixteen may.
def : Pat<(v4i32 (broadcast $a, byte:$n)), (VDUPW $a, $n)>;
// CHECK: [[@LINE+2]]:1: error: the step (VDUPB {{.*}}) gives {{4|14|15}} to $n {{.*}} [immediate-range]
if Fault then
def : Pat<(v16i8 (broadcast $a, byte:$n)), (VDUPB $a, $n)>;

// The conversion reads only the lower half, and a scalar may lie in the first lane.
def VABSB : VUnary<"vabsb", [(set VR:$d, (v8i16 (zext v16i8:$a)))]>;
def : Pat<(i64 (zext i8:$a)), (ANDI (VTO (VABSB (VFROM $a))), 255)>, Waive<"pattern-shadowed", "a test">;

#ifdef FAULT
def v128i1 : VectorType<i1, 128>;
// CHECK: [[@LINE+3]]:1: error: this pattern can never match: v128i1 has lanes of 1 bit, and only those of 8, 16, 32 or 64 reach the selector [vector-type]
// CHECK: [[@LINE-2]]:5: note: v128i1 is defined here
// CHECK: note: a comparison gives a mask
def : Pat<(add v128i1:$a, $b), (VXOR $a, $b)>;

def v1i128 : VectorType<i128, 1>;
// CHECK: [[@LINE+1]]:1: error: this pattern can never match: v1i128 has one lane
def : Pat<(add v1i128:$a, $b), (VOTHER $a, $b)>;
#endif

// CHECK: [[@LINE+3]]:5: error: next names a lane that does not exist, whatever $n is [lane-order]
// CHECK: note: where $n is 4, lane 3 would be lane 4 of the 4 that there are
// CHECK: note: keep its formula from 0 to $n - 1
def next : LaneOrder<!if(Fault, 1, 2), (add $i, 1)>;

// CHECK: [[@LINE+2]]:1: error: this pattern can never match: here broadcast always names a lane that v2i64 lacks
// CHECK: note: where $n is 2 and $x is 2, lane 0 would be lane 2 of the 2 that there are
def : Pat<(v2i64 (broadcast $a, !if(Fault, 2, 1))), (VSHUFW $a, 0xEE)>;

#ifdef SELECT
// SELECT: [[@LINE+2]]:1: error: {{.*}} must be a scalar because of select [pattern-type]
// SELECT: note: a choice of vectors reaches the selector as (vselect $mask, $a, $b); match that
def : Pat<(v4i32 (select $c, $a, $b)), (VOTHER $a, $b)>;
#endif
