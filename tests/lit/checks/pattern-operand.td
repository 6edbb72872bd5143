// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

// CHECK: [[@LINE+1]]:1: error: the source matches $b, and the result drops it [pattern-operand]
def : Pat<(xor (bswap GPR64:$a), (ctlz GPR64:$b)), !if(Fault, (EORXrr $a, $a), (EORXrr $a, $b))>;

// A number that a guard pins down need not reach the result, nor an input without a name.
let Guard = !if(Fault, (all_of), (seteq $n, 1)) in
// CHECK: [[@LINE+1]]:1: error: the source matches $n, and the result drops it
def : Pat<(udiv (bswap GPR64:$a), imm:$n), (REVXr $a)>;
def : Pat<(and (bswap GPR64), 0), (COPY XZR)>;

let mayLoad = !not(Fault) in
def LDREV : I<(outs GPR64:$dst), (ins GPR64sp:$p), "ldrev", "$dst, [$p]">;
// CHECK: [[@LINE+2]]:1: error: (bswap {{.*}} needs an instruction with mayLoad, and the result has none [pattern-operand]
// CHECK: note: set mayLoad on LDREV, or choose another instruction
def : Pat<(i64 (bswap (load GPR64sp:$p))), (LDREV $p)>;

let mayStore = Fault in
// CHECK: [[@LINE+2]]:5: error: SWAP2 has mayStore, and nothing in (bswap (bswap GPR64:$a)) calls for that
// CHECK: note: clear mayStore on SWAP2
def SWAP2 : I<(outs GPR64:$dst), (ins GPR64:$a), "swap2", "$dst, $a",
              [(set GPR64:$dst, (bswap (bswap GPR64:$a)))]>;

let isTerminator = !not(Fault), isBranch = true in
// CHECK: [[@LINE+1]]:5: error: {{.*}} needs an instruction with isTerminator
def BODD : I<(outs), (ins GPR64:$a, b_target:$to), "bodd", "$a, $to",
             [(brcond (i1 (trunc (ctpop GPR64:$a))), bb:$to)]>,
           Waive<"pattern-lowered", "a test">;

// CHECK: [[@LINE+1]]:1: error: the result uses $loaded, whose memory access the pattern also takes over, so it would happen twice
def : Pat<(ctlz (i64 (load GPR64sp:$p)):$loaded),
          !if(Fault, (EORXrr (LDRXui $p, 0), $loaded), (CLZXr (LDRXui $p, 0)))>;
