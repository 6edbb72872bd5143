// A `let` block at the top level is bound while it is read.
// RUN: not tdgen %s 2>&1 | FileCheck %s --implicit-check-not=error:

class C { int a = 0; int b = 0; }

let a = 1 in {
  defvar hidden = 2;
  let b = hidden in { def Both : C; }
  def Outer : C;
}
def Plain : C;
assert !eq(!interleave([Both.a, Both.b, Outer.a, Outer.b, Plain.a], ""), "12100"), "scopes";

// CHECK: :[[@LINE+1]]:12: error: unknown name 'hidden'
defvar x = hidden;

// A block whose head fails is passed over to its own end.
// CHECK: :[[@LINE+1]]:16: error: unknown name 'nothing'
let a = 3, b = nothing in {
  let a = 4 in { def : Unknown; }
  def : Unknown;
}
def After : C;
// CHECK: :[[@LINE+1]]:8: error: assertion failed: a is 0
assert After.a, "a is 0";

let a = 5 in {
  // CHECK: :[[@LINE+1]]:9: error: unknown class 'Missing'
  def : Missing;
  // CHECK: :[[@LINE+1]]:9: error: expected
  def : ;
}
