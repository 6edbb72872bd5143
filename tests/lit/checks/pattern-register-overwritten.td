// RUN: tdgen --check -I %td/x86_64 %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/x86_64 -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "X86.td"

#ifdef FAULT
defvar zero = (MOV32r0);
defvar sum = (ADD32rr $x, $y);
#else
defvar zero = (MOV32ri 0);
defvar sum = (LEA64_32r (widened $x), 1, (widened $y), 0, zero_reg);
#endif

def less : ComplexPattern<i1, [Form<(setlt i32:$a, i32:$b), (ops COND_L), [(CMP32rr $a, $b)]>]>;

// CHECK: [[@LINE+2]]:1: error: CMP32rr sets EFLAGS for CMOV32rr, and MOV32r0 overwrites it in between [pattern-register]
// CHECK: note: use an instruction that leaves EFLAGS alone
def : Pat<(select less:$cc, (bswap i32:$a), 0), (CMOV32rr zero, (BSWAP32r $a), $cc)>;

// CHECK: [[@LINE+1]]:1: error: CMP32rr sets EFLAGS for CMOV32rr, and MOV32r0 overwrites it in between
def : Pattern<(smax (bswap i32:$a), i32:$b), [(CMP32rr $a, $b), (CMOV32rr zero, $a, COND_L)]>,
      Waive<"pattern-lowered", "a test">;
// The zero is made first.
def : Pattern<(smin (bswap i32:$a), i32:$b),
              [(set $zero, (MOV32r0)), (CMP32rr $a, $b), (CMOV32rr $zero, $a, COND_L)]>,
      Waive<"pattern-lowered", "a test">;

// The steps of the leaves run from left to right.
def added : ComplexPattern<i32, [Form<(add i32:$x, i32:$y), (ops sum)>]>;
// CHECK: [[@LINE+2]]:1: error: CMP32rr sets EFLAGS for CMOV32rr, and ADD32rr overwrites it in between
// CHECK: [[@LINE-2]]:{{.*}} note: ADD32rr comes from this Form
def : Pat<(select less:$cc, added:$sum, i32:$b), (CMOV32rr $b, $sum, $cc)>;

def : Waiver<"X86", "wrong-result", "this test is about form">;
