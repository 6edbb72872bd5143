// RUN: tdgen --explain=G_MUL -I %td/x86_64 %s | FileCheck --check-prefix=MUL %s
// RUN: tdgen --explain=G_CTPOP -I %td/x86_64 %s | FileCheck --check-prefix=CTPOP %s
// RUN: tdgen --explain=G_FREM -I %td/x86_64 %s | FileCheck --check-prefix=FREM %s

include "X86.td"

// MUL:      G_MUL on X86
// MUL:      mul of i2..i7
// MUL-NEXT:   widened to mul of i32 ({{.*}}LowerWidening.td:{{[0-9]+}})
// MUL:      {{^}}  mul of i64
// MUL-NEXT:   selected by IMUL64rr
// MUL:      {{^}}  mul of i128
// MUL-NEXT:   lowered to mul of i64, add of i64, mulhu of i64

// CTPOP:      {{^}}  ctpop of i16
// CTPOP-NEXT:   {{^ *}}widened to zext from i16 to i32, ctpop of i32
// CTPOP:      {{^}}  ctpop of i32
// CTPOP-NEXT:   if FeaturePOPCNT: selected by POPCNT32rr
// CTPOP-NEXT:   {{^ *}}lowered to srl of i32

// Of two lowerings that cost the same, the target's own is taken.
// FREM:      {{^}}  frem of f32
// FREM-NEXT:   lowered to a call of fmodf
// FREM:      {{^}}  frem of f64
// FREM-NEXT:   lowered to a call of own_fmod ({{.*}}explain.td:[[@LINE+1]])
def : LibraryCall<frem, "own_fmod", f64, [f64, f64]>;
