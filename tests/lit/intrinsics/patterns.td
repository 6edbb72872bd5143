// RUN: not tdgen --check -I %td/riscv64 -DREADING %s 2>&1 \
// RUN:   | FileCheck --check-prefix=READING --implicit-check-not=error: %s
// RUN: not tdgen --check -I %td/riscv64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "RISCV.td"

class OfOne<list<IntrinsicProperty> properties = [IntrNoMem]> : Intrinsic<[i64], [i64], properties>;
def int_shift : Intrinsic<[i64], [i64, i8], [IntrNoMem, ImmArg<ArgIndex<1>>]>;

#ifdef READING
// READING: [[@LINE+1]]:1: error: i32:$a is i32, but must be i64 because of int_shift [pattern-type]
def : Pat<(int_shift i32:$a, uimm6:$n), (SLLI $a, $n)>;
// READING: [[@LINE+1]]:1: error: in the pattern's source, i8:$n must be timm or a number
def : Pat<(int_shift $a, i8:$n), (SLL $a, $n)>;
// READING: [[@LINE+1]]:1: error: 300 is matched as an i8, and does not fit one
def : Pat<(int_shift $a, 300), (SLLI $a, 1)>;
def int_float : DefaultAttrsIntrinsic<[llvm_anyfloat_ty], [LLVMMatchType<0>], [IntrNoMem, IntrSpeculatable]>;
// READING: [[@LINE+1]]:1: error: {{.*}} because of int_float{{.*}} [pattern-type]
def : Pat<(int_float i64:$a), (ADD $a, $a)>;
#else

def int_pure : OfOne;
def int_reads : OfOne<[IntrReadMem]>;
def int_acts : OfOne<[]>;
def int_quiet : OfOne;
let hasSideEffects = true in
def NOISY : I<(outs GPR:$rd), (ins GPR:$rs1), "noisy", "$rd, $rs1">;
// CHECK-DAG: [[@LINE+1]]:1: error: LD has mayLoad, and nothing in (int_pure $a) calls for that [pattern-operand]
def : Pat<(int_pure $a), (LD $a, 0)>;
// CHECK-DAG: [[@LINE+1]]:1: error: (int_reads $a) needs an instruction with mayLoad
def : Pat<(int_reads $a), (ADD $a, $a)>;
// CHECK-DAG: [[@LINE+1]]:1: error: (int_acts $a) needs an instruction with hasSideEffects
def : Pat<(int_acts $a), (ADD $a, $a)>;
// CHECK-DAG: [[@LINE+1]]:1: error: NOISY has hasSideEffects, and nothing in (int_quiet $a) calls for that
def : Pat<(int_quiet $a), (NOISY $a)>;

// CHECK-DAG: [[@LINE+1]]:1: error: the step (SLLI {{.*}} [immediate-range]
def : Pat<(int_shift $a, timm:$n), (SLLI $a, $n)>;

// CHECK-DAG: [[@LINE+1]]:5: error: no pattern selects llvm.unused, so no program can call it [intrinsic-pattern]
def int_unused : OfOne;
// CHECK-DAG: [[@LINE+1]]:5: error: patterns have llvm.inner only within other operations
def int_inner : OfOne;
def : Pat<(add (int_inner $a), $b), (ADD $a, $b)>;
#endif
