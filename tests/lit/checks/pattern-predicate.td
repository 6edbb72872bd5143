// RUN: tdgen --check -I %td/aarch64 -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %td/aarch64 -I %S/Inputs -DFAULT %s 2>&1 \
// RUN:   | FileCheck --implicit-check-not=error: %s

include "Twins.td"

def FeatureOld : SubtargetFeature<"old", "The first extension">;
def FeatureNew : SubtargetFeature<"new", "The second", [FeatureOld]>;
def HasOld : Has<FeatureOld>;
def HasNew : Has<FeatureNew>;

let Predicates = [HasOld] in
def OLD : I<(outs GPR64:$dst), (ins GPR64:$a), "old", "$dst, $a">;
let Predicates = [HasNew] in
def NEW : I<(outs GPR64:$dst), (ins GPR64:$a), "new", "$dst, $a">;

// CHECK: [[@LINE+3]]:5: error: Unguarded emits OLD when FeatureOld is off, which is not available then [pattern-predicate]
// CHECK: note: OLD requires HasOld
// CHECK: note: add HasOld to the Predicates here
def Unguarded : Pat<(bswap (ctlz GPR64:$a)), (OLD $a)>, Requires<!if(Fault, [], [HasNew])>;

// The new feature implies the old, and not the reverse.
// CHECK: [[@LINE+1]]:5: error: Weaker emits NEW when {{.*}}FeatureNew is off
def Weaker : Pat<(ctlz (bswap GPR64:$a)), (NEW $a)>, Requires<[!if(Fault, HasOld, HasNew)]>;

// A Form may rely on the patterns that use it.
// CHECK: [[@LINE+1]]:5: error: Swapped emits OLD
def Swapped : Form<(bswap GPR64:$a), (ops (OLD $a))>;
def swapped : ComplexPattern<i64, [Swapped]>;
def : Pat<(bitreverse swapped:$a), (COPY $a)>, Requires<!if(Fault, [], [HasOld])>;

def Probe : Pseudo<(outs GPR64:$dst), (ins GPR64:$a), []>, Requires<!if(Fault, [], [HasOld])>;
// CHECK: [[@LINE+1]]:1: error: an anonymous Expansion emits OLD
def : Expansion<Probe, [(OLD $dst, $a)]>;
