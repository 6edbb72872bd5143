// The ways to say lanes in a meaning. Each right one is held against a pattern, or against another way.
// RUN: tdgen --prove --only=vector-meanings.td -I %td/riscv64 -I %S/Inputs %s \
// RUN:   | FileCheck --check-prefix=RIGHT %s
// RUN: not tdgen --check -I %td/riscv64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

// RIGHT: {{[1-9][0-9]*}} proved, 0 bounded, 0 assumed

include "VectorUnit.td"

class Means<dag tree, dag source = (ops)> : VBinary<NAME, !if(!empty(source), [], [(set VR:$d, source)])> {
  let Semantics = [(set $d, tree)];
}

def interleave_high : LaneOrder<2, (add (srl (add $i, $n), 1), (mul (and $i, 1), $n))>;
def next_lanes : LaneOrder<2, (add $i, 1)>;
def shift_up : LaneOrder<1, (select (setlt $i, $x), -1, (sub $i, $x))>;

#ifndef FAULT
def OfUse : Means<(v8i16 (add $a, (shl $b, 2))), (add v8i16:$a, (shl v8i16:$b, 2))>;
def Whole : Means<(v16i8 (i128 (shl (xor $a, $b), 24))), (v16i8 (shift_up (xor v16i8:$a, v16i8:$b), 3))>;
def Zipped : Means<(each_lane $i, (select (i1 $i), (extractelt v2i64:$b, 1), (extractelt v2i64:$a, 1))),
                   (v2i64 (interleave_high v2i64:$a, v2i64:$b))>;
def Masked : Means<(v8i16 (each_lane (sext (setult v8i16:$a, v8i16:$b)))), (setult v8i16:$a, v8i16:$b)>;
def Halves : Means<(concat_vectors (high_lanes v4i32:$a), v2i32:$b), (next_lanes v2i64:$a, v2i64:$b)>;
def Inserted : Means<(ops),
                     (insertelt v4i32:$a, (i32 (extractelt v4i32:$b, 0)), 1)> {
  let Semantics = [(set v4i32:$other, $b),
                   (set $d, (insertelt v4i32:$a, (bit_field $other, 0, 32), (bit_field 1, 0, 1)))];
}
def VINSERT : I<(outs VR:$d), (ins VR:$a, GPR:$x), "vinsert", "$d, $a, $x",
                [(set VR:$d, (insertelt v4i32:$a, i32:$x, 1))]>;
def LOWEST : I<(outs GPR:$d), (ins VR:$a), "lowest", "$d, $a", [(set GPR:$d, (i32 (extractelt v4i32:$a, 0)))]> {
  let Semantics = [(set $d, (zext i32:$a))];
}
def SIGNS : I<(outs GPR:$d), (ins VR:$a), "signs", "$d, $a", [(set GPR:$d, (lane_signs v2i64:$a))]> {
  let Semantics = [(set $d, (zext (build_pair (bit_field $a, 63, 1), (bit_field $a, 127, 1))))];
}
def LEAST : I<(outs GPR:$d), (ins VR:$a), "least", "$d, $a", [(set GPR:$d, (vecreduce_umin v2i64:$a))]> {
  let Semantics = [(set $d, (umin (bit_field $a, 64, 64), i64:$a))];
}

// A load that serves every lane happens once.
def each_doubled : PatFrag<(ops node:$x), (each_lane (add v4i32:$x, v4i32:$x))>;
def LOAD_DOUBLED : I<(outs VR:$d), (ins GPR:$p), "lddoubled", "$d, $p"> {
  let Semantics = [(set $d, (each_doubled (ld $p)))];
}
def VSHLW : VUnary<"vshlw", [(set VR:$d, (shl v4i32:$a, 1))]>;
def : Pat<(shl (v4i32 (load i64:$p)), 1), (LOAD_DOUBLED $p)>;
def VSHLH : VUnary<"vshlh", [(set VR:$d, (shl v8i16:$a, 2))]>;
def VADDH : VEach<"vaddh", add, v8i16>;
def VSHIFTB : VUnary<"vshiftb", [(set VR:$d, (v16i8 (shift_up v16i8:$a, 3)))]>;
#else
// CHECK: [[@LINE+1]]:5: error: in the meaning of A, (add v4i32:$a, v8i16:$b) has lanes of 32 bits and of 16; state one type for both
def A : Means<(add v4i32:$a, v8i16:$b)>;
// CHECK: [[@LINE+1]]:5: error: in the meaning of B, (zext v16i8:$a) has lanes that nothing decides; state them, as in (v4i32 ...)
def B : Means<(zext v16i8:$a)>;
// CHECK: [[@LINE+1]]:5: error: in the meaning of C, $a has lanes that nothing decides; state them, as in v4i32:$a
def C : Means<(zext (extractelt $a, 0))>;
// CHECK: [[@LINE+1]]:5: error: in the meaning of D, (sint_to_fp $a) does not exist with those lanes; state the type of each vector
def D : Means<(v4f32 (sint_to_fp $a))>;
// CHECK: [[@LINE+1]]:5: error: in the meaning of E, {{.*}} must be (each_lane tree) or (each_lane $number, tree)
def E : Means<(each_lane 4, $a)>;
// CHECK: [[@LINE+1]]:5: error: in the meaning of F, {{.*}} has lanes of 24 bits, which do not fill the 128 of its use
def F : Means<(each_lane $i, (bit_field $a, $i, 24))>;
// CHECK: [[@LINE+1]]:5: error: in the meaning of G, (shift_up v4i32:$a) must have 2 operands
def G : Means<(shift_up v4i32:$a)>;
// CHECK: [[@LINE+1]]:5: error: in the meaning of H, {{.*}} names no order of lanes; use a LaneOrder as the operator
def H : Means<(permute_lanes v4i32:$a, 0)>;

def two_ways : PatFrag<(ops node:$x), (xor (v8i16 $x), (bitconvert (v4i32 $x)))>;
// CHECK: [[@LINE+1]]:5: error: in the meaning of J, (add $a, $b) is used with two kinds of lanes; state its type
def J : Means<(two_ways (add $a, $b))>;

class Sum<string name, dag tree> { dag Tree = (vecreduce_add (v32i8 !dag(each_lane, [?, tree], [name, ?]))); }
// CHECK: [[@LINE+1]]:5: error: in the meaning of K, {{.*}} takes it past 100000 operations and operands in all lanes
def K : Means<(zext Sum<"i", Sum<"j", Sum<"k", (add $i, (mul $j, (xor $k, i8:$a)))>.Tree>.Tree>.Tree)>;
#endif
