// RUN: not tdgen --check -I %td/aarch64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "AArch64.td"

let mayLoad = true in
class Pair<list<dag> pattern>
    : I<(outs GPR64:$low, GPR64:$high), (ins GPR64sp:$p), "pair", "$low, $high, [$p]", pattern>;
defvar low = (set GPR64:$low, (load GPR64sp:$p));
defvar high = (set GPR64:$high, (load (add GPR64sp:$p, 8)));

// CHECK: [[@LINE+1]]:5: error: the entries of a Pattern are alternatives, each selected alone, and these give different results; if TwoSets does both, write [(together (set GPR64:$low, (load GPR64sp:$p)), (set GPR64:$high, (load (add GPR64sp:$p, 8))))]
def TwoSets : Pair<[low, high]>;
let mayStore = true in
// CHECK: [[@LINE+1]]:5: error: the entries of a Pattern are alternatives, {{.*}} write [(together (store
def StoreAndSet : I<(outs GPR64sp:$next), (ins GPR64:$v, GPR64sp:$p), "put", "$v, [$p], $next",
                    [(store GPR64:$v, GPR64sp:$p), (set GPR64sp:$next, (add GPR64sp:$p, 8))]>;
// CHECK: [[@LINE+1]]:5: warning: the entries of a Pattern are alternatives, {{.*}} write [(together (set
def BothWays : I<(outs GPR64:$low, GPR64:$high), (ins GPR64:$a, GPR64:$b), "order", "$low, $high, $a, $b",
                 [(set GPR64:$low, (umin GPR64:$a, GPR64:$b)), (set GPR64:$high, (umax GPR64:$a, GPR64:$b))]>;
def Alternatives : Pair<[low, (set GPR64:$low, (atomic_load GPR64sp:$p))]>;

// CHECK: [[@LINE+1]]:5: error: together takes from 2 to 3 roots, and here has 1
def OneRoot : Pair<[(together low)]>;
// CHECK: [[@LINE+1]]:5: error: in the pattern's result, Twice sets one result twice
def Twice : Pair<[(together low, (set GPR64:$low, (load (add GPR64sp:$p, 8))))]>;
// CHECK: [[@LINE+1]]:5: error: in the pattern's source, (load GPR64sp:$p) has 1 result, and its set has places for 2
def TwoPlaces : Pair<[(set GPR64:$low, GPR64:$high, (load GPR64sp:$p))]>;

// CHECK: [[@LINE+1]]:1: error: in the pattern's source, (uaddo GPR64:$a, GPR64:$b) has 2 results, and its set has places for 1
def : Pat<(set $sum, (uaddo GPR64:$a, GPR64:$b)), (ADDXrr $a, $b)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's source, (uaddo GPR64:$a, GPR64:$b) has several results, so it can only be a root
def : Pat<(bswap (uaddo GPR64:$a, GPR64:$b)), (ADDXrr $a, $b)>;
// CHECK: [[@LINE+1]]:1: error: Flags is no single bit, so it cannot hold an i1 [pattern-type]
def : Pat<(set $sum, Flags, (uaddo GPR64:$a, GPR64:$b)), (ADDSXrr $a, $b)>;
// CHECK: [[@LINE+1]]:1: error: in (set $p, (add $p, 8)), $p names both a result and an input; rename one
def : Pat<(together (i64 (load GPR64sp:$p)), (set $p, (add $p, 8))), (LDRXpost $p, 8)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's source, (brind $a) cannot be a root of together
def : Pat<(together (add GPR64:$a, 1), (brind $a)), (BR $a)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's source, FlagC is a flag, which together cannot set
def : Pat<(together (sub GPR64:$a, GPR64:$b), (set FlagC, (setuge $a, $b))), (SUBSXrr $a, $b)>;
// CHECK: [[@LINE+1]]:1: error: in the pattern's result, (COPY ?:$a) must give 2: write an instruction that has so many results, or (results ...) with a tree for each
def : Pat<(together (abs GPR64:$a), (ctlz $a)), (COPY $a)>;
// CHECK: [[@LINE+1]]:1: error: in (set $a, (add $b, 1)), $a is computed from itself, through another root; give the value that goes in a name of its own
def : Pat<(together (set $a, (add $b, 1)), (set $b, (sub GPR64:$c, $a))), (COPY $c)>;
// CHECK: [[@LINE+1]]:1: error: in (set $a, (add $b, 1)), $a is computed from itself
def : Pat<(together (set $a, (add $b, 1)), (set $b, (abs $c)), (set $c, (ctlz $a))), (COPY $c)>;
