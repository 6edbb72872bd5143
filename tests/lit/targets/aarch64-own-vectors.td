// FPR64 and FPR128 hold a float and vectors. A pattern that states no vector means the scalar.
// RUN: tdgen --explain=G_FREM -I %td/aarch64 %s | FileCheck %s --implicit-check-not=v2f32
// RUN: tdgen --explain=G_SDIV -I %td/aarch64 %s | FileCheck %s --check-prefix=VECTOR

include "AArch64.td"

// CHECK: selected by REMAINDER
def REMAINDER : Binary<"remainder", frem, FPR64>;

// VECTOR: v4i32: selected by QUOTIENTS
def QUOTIENTS : I<(outs FPR128:$dst), (ins FPR128:$a, FPR128:$b), "quotients", "$dst, $a, $b",
                  [(set FPR128:$dst, (sdiv (v4i32 FPR128:$a), FPR128:$b))]>;
