// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

defvar root = !if(Fault, bswap, fsqrt);
defvar narrow_load = !if(Fault, load, loadi8);
defvar Operand64 = !if(Fault, GPR32, GPR64);

// CHECK: [[@LINE+2]]:1: error: GPR32:$b is i32, but must be i64 because of GPR64:$a [pattern-type]
// CHECK: note: i64 comes from here, through GPR64:$a
def : Pat<(xor (add GPR64:$a, Operand64:$b), GPR64:$c), (EORXrr (ADDXrr $a, $b), $c)>;

// The result's instruction has a say.
// CHECK: [[@LINE+2]]:1: error: GPR32:$c is i32, but must be i64 or f64 because of $b of ADDXrr [pattern-type]
// CHECK: note: i64 or f64 comes from here, through $b of ADDXrr
def : Pat<(add (ctlz GPR64:$a), (zext (abs GPR32:$c))),
          !if(Fault, (ADDXrr $a, $c), (ADDXrr $a, (SUBREG_TO_REG 0, $c, sub_32)))>;

// CHECK: [[@LINE+1]]:1: error: FPR32:$a is f32, but must be an integer because of bswap [pattern-type]
def : Pat<(fabs (root FPR32:$a)), (FABSSr (FSQRTSr $a))>;

// CHECK: [[@LINE+1]]:1: error: an inner result is i32, in GPR32, and $a of SUBXrr is i64, in GPR64 [pattern-type]
def : Pat<(sub (bswap (i64 (ctpop (zext GPR32:$a)))), GPR64:$b),
          (SUBXrr !if(Fault, (REVWr $a), (SUBREG_TO_REG 0, $a, sub_32)), $b)>,
      Waive<"pattern-lowered", "a test">;

// CHECK: [[@LINE+1]]:1: error: imm:$n stands in an instruction, and $b of UDIVXr takes a register [pattern-type]
def : Pat<(udiv (bswap GPR64:$a), imm:$n), (UDIVXr $a, !if(Fault, (ops $n), (MOVi64imm $n)))>;

// CHECK: [[@LINE+1]]:1: error: frameindex:$o stands in an instruction, and ${{[a-z]+}} of MOVKXi takes a register, since it is tied to a result
def : Pat<(or frameindex:$o, 7), (MOVKXi !if(Fault, (ops $o), (ADDXri $o, 0, 0)), 7, 0)>;

// CHECK: [[@LINE+1]]:1: error: 256 is matched as an i8, and does not fit one [pattern-type]
def : Pat<(i32 (zext (udiv i8:$a, !if(Fault, 256, 255)))), (COPY $a)>,
      Waive<"pattern-lowered", "a test">;

// CHECK: [[@LINE+1]]:1: error: {{.*}} may access i1, i8 or i16; state which, as in (i32 ...) [pattern-type]
def : Pat<(i32 (bswap (zext (narrow_load GPR64sp:$p)))), (REVWr (LDRBBui $p, 0))>;
