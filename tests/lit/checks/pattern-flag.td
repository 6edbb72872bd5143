// RUN: tdgen --check -I %td/x86_64 %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/x86_64 -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "X86.td"

def int_roll : Intrinsic<[i32, i1], [i32], [IntrNoMem]>;
def int_mix : Intrinsic<[i32], [i32, i1], [IntrNoMem]>;

let Defs = [EFLAGS] in {
  // CHECK: [[@LINE+2]]:7: error: a result goes to ZF, and no pattern copies that to a register [pattern-flag]
  // CHECK: note: add a Pat<(i1 ZF), ...>
  def ROLL : I<(outs GR32:$dst), (ins GR32:$a), "roll", "$a, $dst",
               [(set GR32:$dst, ZF, (int_roll GR32:$a))]>;
  let Uses = [EFLAGS] in
  // CHECK: [[@LINE+2]]:7: error: (int_mix GR32:$a, SF) takes an i1 in SF, and no pattern puts one there from a register
  // CHECK: note: add a Pat<(set SF, i1:$bit), ...>
  def MIX : I<(outs GR32:$dst), (ins GR32:$a), "mix", "$a, $dst",
              [(set GR32:$dst, (int_mix GR32:$a, SF))]>;
}

#ifdef FAULT
// CHECK: [[@LINE+1]]:1: error: a result goes to CF, and no instruction writes EFLAGS
def : Pat<(set $r, CF, (uaddo (bswap GR32:$a), 0)), (BSWAP32r $a)>;
// CHECK: [[@LINE+1]]:1: error: MOV32r0 overwrites EFLAGS before anything has read CF
def : Pat<(select CF, (bswap GR32:$a), 0), (CMOV32rr (MOV32r0), (BSWAP32r $a), COND_B)>;
// CHECK: [[@LINE+1]]:1: error: the value in CF is used as if it were in a register
def : Pat<(i32 (zext CF:$bit)), (AND32ri $bit, 1)>, Waive<"pattern-shadowed", "a test">;
// CHECK: [[@LINE+1]]:1: error: {{.*}} may take a value in OF, and another in a flag; one would spoil the other
def : Pat<(select CF, (i32 (zext OF)), GR32:$a), (CMOV32rr $a, (MOVZX32rr8 (SETCCr COND_O)), COND_B)>;
def : Waiver<"X86", "wrong-result", "this test is about form">;
#else
def : Pat<(i1 ZF), (MOVZX32rr8 (SETCCr COND_E))>;
def : Pat<(set SF, i1:$bit), (SHL32ri $bit, 31)>;
#endif
