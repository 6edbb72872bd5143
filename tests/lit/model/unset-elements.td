// A `?` in the place of a def is refused at the record that holds it.
// RUN: not tdgen --check -I %S/../../../td/aarch64 -DPREDICATE %s 2>&1 | FileCheck %s --check-prefix=PREDICATE
// RUN: not tdgen --check -I %S/../../../td/aarch64 %s 2>&1 | FileCheck %s --check-prefix=CONSTRAINT

include "AArch64.td"

#ifdef PREDICATE
// PREDICATE: :[[@LINE+1]]:5: error: Predicates of odd is [?], but must be a list of defs
def odd : Symbol<globaladdr, [?]>;
def : Pat<(i64 odd:$a), (ADRP $a)>;
// PREDICATE: :[[@LINE+1]]:5: error: kindless leaves Kind unset; set it to a def
def kindless : Symbol<?, []>;
def : Pat<(i64 kindless:$a), (ADRP $a)>;
#else
// CONSTRAINT: :[[@LINE+1]]:5: error: Constraints of Holed is [?], but must be a list of defs
def Holed : SDTypeProfile<1, 1, [?]>;
def odd : SDNode<"G_CTPOP", Holed>;
def : Pat<(i64 (odd GPR64:$a)), (COPY $a)>;
#endif
