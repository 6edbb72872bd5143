// RUN: not tdgen --check -I %td/aarch64 %s 2>&1 | FileCheck --implicit-check-not=error: %s
// RUN: not tdgen --check -I %td/aarch64 -DSIZES %s 2>&1 \
// RUN:   | FileCheck --check-prefix=SIZES --implicit-check-not=error: %s

include "AArch64.td"

#ifndef SIZES
// CHECK: [[@LINE+1]]:5: error: ParameterTypes of unset_parameter is [f32, ?], but must be a list
def unset_parameter : Routine<"f", f32, [f32, ?]>;
def : Lower<(frem f32:$a, f32:$b), (unset_parameter $a, 1)>;
// CHECK: [[@LINE+1]]:5: error: unset_result leaves ResultType unset
def unset_result : Routine<"f", ?, [f32]>;
// CHECK: [[@LINE+1]]:5: error: untyped has no size, so a Routine cannot take or give it
def unsized_parameter : Routine<"f", f32, [untyped]>;
// CHECK: [[@LINE+1]]:1: error: in this lowering, $c is named neither in the source nor by an earlier step
def : Lower<(smin $a, $b), (add $a, $c)>;
// CHECK: [[@LINE+1]]:1: error: in this lowering, (add ?:$a) must have 2 operands
def : Lower<(smin $a, $b), (add $a)>;
// CHECK: [[@LINE+1]]:1: error: in this lowering, 7 cannot stand in the source
def : Lower<(smin $a, 7), (add $a, $a)>;
// CHECK: [[@LINE+1]]:1: error: in this lowering, the source must be one operation
def : Lower<(trunc $a), (add $a, $a)>;
// CHECK: [[@LINE+1]]:1: error: in this lowering, zext has a size that nothing decides
def : Lower<(abs $a), (trunc (zext $a))>;
// CHECK: [[@LINE+1]]:1: error: in this lowering, (add ?:$a, ?:$a) is not the last step
def : Lowering<(abs $a), [(add $a, $a), (add $a, $a)]>;
// CHECK: [[@LINE+1]]:1: error: in this lowering, the last step must be (results value, flag)
def : Lower<(uaddo $a, $b), (add $a, $b)>;
// CHECK: [[@LINE+1]]:1: error: in this lowering, setcc needs a condition as its last operand
def : Lower<(abs $a), (zext (setcc $a, $a, 99))>;
// CHECK: [[@LINE+1]]:1: error: in this lowering, load has a guard or alternatives
def : Lower<(abs $a), (load $a)>;
// CHECK: [[@LINE+1]]:1: error: in this lowering, split_access is not built in for that operation
def : Lower<(abs $a), (add $a, $a)>, BuiltIn<"split_access">;
// CHECK: [[@LINE+1]]:1: warning: these steps never run, since the engine's code computes this lowering
def : Lower<(ld $p), (i8 (ld $p))>, InEngine<EngineSplitsAccess, [(i8 (ld $p))]>;
// CHECK: [[@LINE+2]]:1: error: in this lowering, (phi ?:$a, ?:$a) is an operation that only the engine can make
def phi : SDNode<"G_PHI", SDTIntBinOp>;
def : Lower<(abs $a), (phi $a, $a)>;
// CHECK: [[@LINE+2]]:1: error: in this lowering, bitconvert has a size that nothing decides
def bitconvert : SDNode<"G_BITCAST", SDTypeProfile<1, 1, []>>;
def : Lower<(abs $a), (bitconvert (bitconvert $a))>;
#else
// SIZES: [[@LINE+1]]:1: error: in this lowering, operand 2 of add has 32 bits where it must have 8
def : Lower<(abs $a), (add $a, (i32 (zext $a)))>;
// SIZES: [[@LINE+1]]:1: error: in this lowering, setcc has 8 bits where it must have 1
def : Lower<(smin $a, $b), (setlt $a, $b)>;
#endif
