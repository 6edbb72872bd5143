// The comments in the generated tables spell out each pattern's steps, and its place in the tree.
// RUN: tdgen --gen-c -I %td/x86_64 %s -o %t.c
// RUN: FileCheck %s < %t.c
// RUN: FileCheck --check-prefix=TREE %s < %t.c

include "X86.td"

let Defs = [EAX, EDX], Uses = [ECX] in
def MIX : I<(outs), (ins GR32:$a), "mix", "$a">;
def SPLIT : I<(outs GR32:$low, GR32:$high), (ins GR32:$a), "split", "$a, $low, $high">;
def ONE : I<(outs GR32:$dst), (ins GR32:$a), "one", "$a, $dst">;
def TWO : I<(outs GR32:$dst), (ins GR32:$a, GR32:$b), "two", "$a, $b, $dst">;

// A register in the source is an input of the instruction that uses it, and Defs count as results.
// CHECK: (COPY ECX, ${{[0-9]\)[[:space:]].*}}(MIX $a)
// CHECK-NEXT: (COPY $0, EDX)
def : Pat<(smin (bswap GR32:$a), ECX), (result 1, (MIX $a))>;

// CHECK: (SPLIT $temporary0, $0, $a)
def : Pat<(smax (bswap GR32:$a), 0), (result 1, (SPLIT $a))>;

// CHECK: (ONE $temporary0, $a)
// CHECK-NEXT: (COPY ECX, $temporary0)
// CHECK-NEXT: (MIX $temporary0)
// CHECK-NEXT: (COPY $0, EAX)
def : Pattern<(umin (bswap GR32:$a), 1), [(set $once, (ONE $a)), (set ECX, $once), (MIX $once)]>;

// CHECK: (TWO $0, $second, $first)
def halves : ComplexPattern<i32, [Form<(rotl GR32:$a, GR32:$b), (ops $a, $b)>]>;
def : Pat<(umax (halves $first, $second), 2), (TWO $second, $first)>;

// Each alternative is a pattern. So is the commuted form, unless it matches the same.
// TREE: // G_SADDSAT
// TREE-DAG: Either, {{.*}}: (saddsat (ctlz GR32:$a), GR32:$b)
// TREE-DAG: Either, {{.*}}: (saddsat GR32:$b, (ctlz GR32:$a))
// TREE-DAG: Either, {{.*}}: (saddsat (cttz GR32:$a), GR32:$b)
// TREE-DAG: Either, {{.*}}: (saddsat GR32:$b, (cttz GR32:$a))
// TREE: Plain, {{.*}}: (saddsat GR32:$a, GR32:$b)
// TREE-NOT: Plain, {{.*}}: (saddsat
def count : PatFrags<(ops node:$a), [(ctlz $a), (cttz $a)]>;
def Plain : Pat<(saddsat GR32:$a, GR32:$b), (TWO $a, $b)>;
def Either : Pat<(saddsat (count GR32:$a), GR32:$b), (TWO (ONE $a), $b)>;

// Size, then AddedComplexity, then instructions, then the special case.
// TREE: // G_SSUBSAT
// TREE: Larger, {{.*}}: (ssubsat
// TREE: Favoured, {{.*}}: (ssubsat
// TREE: Special, {{.*}}: (ssubsat
// TREE: General, {{.*}}: (ssubsat
// TREE: Longer, {{.*}}: (ssubsat
def Longer : Pat<(ssubsat (bswap GR32:$a), GR32:$b), (TWO (ONE (ONE $a)), $b)>;
def General : Pat<(ssubsat GR32:$a, imm:$n), (TWO $a, (MOV32ri $n))>;
def Special : Pat<(ssubsat GR32:$a, 5), (TWO $a, (MOV32ri 5))>;
let AddedComplexity = 1 in
def Favoured : Pat<(ssubsat (ctlz GR32:$a), GR32:$b), (TWO (ONE (ONE (ONE $a))), $b)>;
def Larger : Pat<(ssubsat (ctlz GR32:$a), (ctlz GR32:$b)), (TWO (ONE (ONE (ONE $a))), (ONE $b))>;
