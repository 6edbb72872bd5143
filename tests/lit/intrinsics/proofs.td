// RUN: tdgen --prove --only=proofs.td -I %td/riscv64 -I %S/../proofs/Inputs %s \
// RUN:   | FileCheck --check-prefix=RIGHT %s
// RUN: not tdgen --check -I %td/riscv64 -I %S/../proofs/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "RISCV.td"
include "Fault.td"

// Against a Meaning, at each overload.
def int_triple : Intrinsic<[llvm_anyint_ty], [LLVMMatchType<0>], [IntrNoMem]> {
  let Meaning = (ops (set $twice, (add $a, $a)), (add $twice, $a));
}
def : Pat<(int_triple i64:$a), (ADD (SLLI $a, 1), $a)>;
// CHECK: [[@LINE+1]]:1: error: this pattern gives the wrong value [wrong-result]
def : Pat<(int_triple i8:$a), (ADD (SLLI $a, !if(Fault, 2, 1)), $a)>;

def int_put : Intrinsic<[], [llvm_ptr_ty, i32], [IntrWriteMem]> { let Meaning = (st $b, $a); }
// CHECK: [[@LINE+1]]:1: error: this pattern stores at the wrong address
def : Pat<(int_put $p, $v), (SW $v, $p, !if(Fault, 4, 0))>;

def int_halve : Intrinsic<[i64], [i64], [IntrNoMem]> {
  let Meaning = (sdiv $a, 2);
  let UndefinedWhere = !if(Fault, (seteq $a, 0), (setlt $a, 0));
}
// CHECK: [[@LINE+1]]:1: error: this pattern gives the wrong value
def : Pat<(int_halve $a), (SRAI $a, 1)>;

// Against the instruction whose Pattern it is.
def int_blend : Intrinsic<[i64], [i64, i64, i32], [IntrNoMem, ImmArg<ArgIndex<2>>]>;
def BLEND : I<(outs GPR:$rd), (ins GPR:$a, GPR:$b, uimm5:$n), "blend", "$rd, $a, $b, $n",
              [(set GPR:$rd, (int_blend $a, $b, uimm5:$n))]>, Gives<(xor $a, (shl $b, $n))>;
let AddedComplexity = 1 in
// CHECK: [[@LINE+1]]:1: error: this pattern gives the wrong value
def : Pat<(int_blend $a, $b, !if(Fault, 1, 0)), (XOR $a, $b)>;

def int_fetch : Intrinsic<[i64], [llvm_ptr_ty], [IntrReadMem]>;
def somewhere : ComplexPattern<i64, [Form<(i64 GPR:$p), (ops $p, 0)>,
                                     Form<(add GPR:$p, simm12:$n), (ops $p, $n)>]>;
def FETCH : I<(outs GPR:$rd), (ins address:$address), "fetch", "$rd, $address",
              [(set GPR:$rd, (int_fetch somewhere:$address))]>, Gives<(i64 (ld $address))>;
// CHECK: [[@LINE+1]]:1: error: this pattern loads at the wrong address
def : Pat<(int_fetch (add (add $a, $b), 8)), (FETCH (ADD $a, $b), !if(Fault, 0, 8))>;

// That instruction must not read what lies above a narrow argument.
def int_count : Intrinsic<[i64], [i16], [IntrNoMem]>;
// CHECK: [[@LINE+1]]:5: error: this pattern gives the wrong value
def COUNT : Unary<"count", (int_count i16:$rs1)>,
            Gives<!if(Fault, (ctpop $rs1), (zext (ctpop i16:$rs1)))>;

def int_join : Intrinsic<[i64], [i64, i64], [IntrNoMem, Commutative]>;
def JOIN : Binary<"join", (int_join $rs1, $rs2)>,
           Gives<!if(Fault, (sub $rs1, $rs2), (add $rs1, $rs2))>;
// CHECK: [[@LINE+1]]:1: error: this pattern gives the wrong value
def : Pat<(int_join $a, 0), (COPY $a)>;

// RIGHT:      assumed: llvm.unsaid has no Meaning, and no instruction has it as its whole Pattern
// RIGHT-NEXT:   proofs.td:[[@LINE+2]]:
def int_unsaid : Intrinsic<[i64], [i64], [IntrNoMem]>;
def : Pat<(int_unsaid $a), (ADD $a, $a)>;

// RIGHT:      5 of the proved restate their own instruction
// RIGHT-NEXT: 12 proved, 0 bounded, 1 assumed
