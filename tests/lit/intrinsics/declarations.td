// RUN: not tdgen --check -I %td/riscv64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "RISCV.td"

// CHECK: [[@LINE+1]]:5: error: Mix has no name in LLVM IR; call the def int_NAME
def Mix : Intrinsic<[i64]>;
// CHECK: [[@LINE+1]]:5: error: the name of int_quoted must be "llvm." and then letters
def int_quoted : Intrinsic<[i64], [], [], "llvm.a\"b">;
// CHECK: [[@LINE+1]]:5: error: int_again is called llvm.riscv.clmul, and so is int_riscv_clmul
def int_again : Intrinsic<[i64], [], [], "llvm.riscv.clmul">;
// CHECK: [[@LINE+1]]:5: error: there are 9 arguments of an intrinsic, and the tables can hold 8
def int_many : Intrinsic<[i64], !listsplat(i64, 9)>;
// CHECK: [[@LINE+1]]:5: error: int_other has the type untyped, which no value in LLVM IR has
def int_other : Intrinsic<[untyped]>;
// CHECK: [[@LINE+1]]:5: error: int_match follows its overloaded type 1, and has 1 such
def int_match : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<1>]>;
// CHECK: [[@LINE+1]]:5: error: int_far has ImmArg<ArgIndex<1>>, and only 1 argument;
def int_far : Intrinsic<[], [i32], [ImmArg<ArgIndex<1>>]>;
// CHECK: [[@LINE+1]]:5: error: int_float has ImmArg<ArgIndex<0>> of the type f32;
def int_float : Intrinsic<[], [f32], [ImmArg<ArgIndex<0>>]>;
// CHECK: [[@LINE+1]]:5: error: int_both has IntrNoMem, and also reads or writes memory
def int_both : Intrinsic<[i64], [], [IntrNoMem, IntrReadMem]>;
// CHECK: [[@LINE+1]]:5: error: int_idle has neither a result nor an effect
def int_idle : Intrinsic<[], [], [IntrNoMem]>;
// CHECK: [[@LINE+1]]:5: error: int_uneven is Commutative, so its first two arguments
def int_uneven : Intrinsic<[i64], [i64, i32], [IntrNoMem, Commutative]>;
def IntrSpeedy : IntrinsicProperty;
// CHECK: [[@LINE+1]]:5: error: int_speedy has the property IntrSpeedy, which means nothing
def int_speedy : Intrinsic<[i64], [], [IntrSpeedy]>;
