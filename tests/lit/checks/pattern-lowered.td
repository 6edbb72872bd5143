// The findings are warnings, so the tables are still written.
// RUN: sh %S/../port/Inputs/build.sh %s %t 2>&1 \
// RUN:   | FileCheck --implicit-check-not=warning: --implicit-check-not=error: %s

// The engine agrees, and says so.
// RUN: %t -why-not=OnEqual %S/Inputs/lowered.ll -o %t.s 2>&1 | FileCheck --check-prefix=CONDITION %s
// CONDITION: G_BRCOND
// CONDITION-NEXT: not OnEqual {{.*}}: the legalizer has lowered G_ICMP of s64 with SETEQ, since no pattern takes it alone
// CONDITION: in less:
// CONDITION-NEXT: G_BRCOND
// CONDITION-NEXT: not OnEqual {{.*}}: the condition is not SETEQ
// RUN: %t -why-not=ANY_FEATURES %S/Inputs/lowered.ll -o %t.s 2>&1 | FileCheck --check-prefix=INNER %s
// INNER: G_ADD
// INNER-NEXT: not ANY_FEATURES {{.*}}: the legalizer has lowered G_UMIN of s64, since no pattern takes it alone
// RUN: %t -why-not=MIN %S/Inputs/lowered.ll -o %t.s 2>&1 | FileCheck --check-prefix=WHOLE %s
// WHOLE: in least:
// WHOLE-NEXT: line 2 of the input
// WHOLE-NEXT: not MIN {{.*}}FeatureMin{{.*}} is false, and the legalizer has lowered G_UMIN of s64

// What the check lets pass does match.
// RUN: %t -mattr=+min -trace-isel %S/Inputs/lowered.ll -o %t.s 2>&1 | FileCheck --check-prefix=TAKEN %s
// TAKEN: , ANY_FEATURES (
// TAKEN: , BY_ANY (

include "Tiny.td"

class Op<dag source, dag inputs = (ins GPR:$a, GPR:$b)>
    : I<(outs GPR:$rd), inputs, "op $rd, $a, $b", [(set GPR:$rd, source)]> {
  let isCodeGenOnly = true;
}

// A form is read first.
// CHECK: [[@LINE+2]]:{{[0-9]+}}: warning: (smax GPR:$a, 0) can never match: the legalizer lowers smax of i64 first [pattern-lowered]
def positive : ComplexPattern<i64, [
  Form<(smax GPR:$a, 0), (ops (AND $a, (XOR (SRA $a, (LI 63)), (LI -1))))>,
  Form<(i64 GPR:$a), (ops $a)>]>;

// CHECK: [[@LINE+3]]:5: warning: (brcond (setcc GPR:$a, GPR:$b, SETEQ), bb:$target) can never match: the legalizer lowers setcc of i64 with SETEQ first [pattern-lowered]
// CHECK: LowerInteger.td:{{.*}}: note: this lowering takes it away
// CHECK: note: add a pattern that takes setcc of i64 with SETEQ alone, with any operands; or match what it becomes, which --explain=G_ICMP shows
def OnEqual : Pat<(brcond (seteq GPR:$a, GPR:$b), bb:$target), (BEQZ (XOR $a, $b), $target)>;

// CHECK: [[@LINE+2]]:{{[0-9]+}}: warning: {{.*}} the legalizer widens mul of i32 first
// CHECK: LowerWidening.td:{{.*}}: note: this widening takes it away
def DEEP : Op<(add GPR:$a, (sub GPR:$b, (anyext (mul i32:$a2, i32:$b2)))),
              (ins GPR:$a, GPR:$b, GPR:$a2, GPR:$b2)> { let AsmString = "op $rd, $a, $b, $a2, $b2"; }

// CHECK: [[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} the legalizer lowers umax of i64 first
def ROOT : Op<(umax (add GPR:$a, GPR:$b), GPR:$b)>;

// Features

def FeatureMin : SubtargetFeature<"min", "Minimum">;
def FeatureMore : SubtargetFeature<"more", "More", [FeatureMin]>;
def MIN : Op<(umin GPR:$a, GPR:$b)>, Requires<[Has<FeatureMin>]>;
def ANY_FEATURES : Op<(add (umin GPR:$a, GPR:$b), GPR:$b)>;
def IMPLIED : Op<(sub (umin GPR:$a, GPR:$b), GPR:$b)>, Requires<[Has<FeatureMore>]>;
// CHECK: [[@LINE+2]]:{{[0-9]+}}: warning: {{.*}} with the features that it needs, the legalizer lowers umin of i64 first
// CHECK: note: MIN takes it alone, but only if {{.*}}FeatureMin
def OPPOSITE : Op<(xor (umin GPR:$a, GPR:$b), GPR:$b)>, Requires<[Not<Has<FeatureMin>>]>;

// Constants

def ROTATE : Op<(rotr GPR:$a, uimm6:$b), (ins GPR:$a, uimm6:$b)>;
def BY_NUMBER : Op<(add (rotr GPR:$a, 8), GPR:$b)>;
def BY_ANY : Op<(xor (rotr GPR:$a, GPR:$b), GPR:$a)>;
// CHECK: [[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} the legalizer lowers rotr of i64 first
def BY_MASKED : Op<(rotr GPR:$a, (and GPR:$b, 63))>;

// One alternative, or one condition, that arrives is enough.
def either : PatFrags<(ops node:$a, node:$b), [(smin $a, $b), (select (setlt $a, $b), $a, $b)]>;
def SELECT : Op<(select (i1 i1:$c), GPR:$a, GPR:$b), (ins GPR:$a, GPR:$b, GPR:$c)> {
  let AsmString = "select $rd, $c, $a, $b";
}
def ALTERNATIVE : Op<(or (either GPR:$a, GPR:$b), GPR:$b)>;
def CONDITIONS : Op<(i64 (anyext (setcc GPR:$a, GPR:$b, Conditions<[SETEQ, SETLT]>)))>;

def WAIVED : Op<(smin (add GPR:$a, GPR:$b), GPR:$b)>, Waive<"pattern-lowered", "it is for MIR">;
