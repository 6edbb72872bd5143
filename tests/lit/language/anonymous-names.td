// Anonymous records get llvm-tblgen's numbers, which depend on the order of evaluation.
// RUN: tdgen %s -o %t.ours
// RUN: llvm-tblgen %s -o %t.peer
// RUN: diff %t.ours %t.peer
// RUN: FileCheck %s < %t.ours

class A<int n = 1> { int value = n; }

// Equal arguments, as written and after conversion, give one record.
// CHECK-LABEL: def a_shared {
// CHECK-NEXT: [anonymous_0, anonymous_1, anonymous_2, anonymous_0]
def a_shared { list<A> all = [A<1>, A<n = 1>, A<>, A<0b1>]; }

// A constant instance is made where it is read, and a `def :` takes a number even in an empty loop.
multiclass Unused { def x { A a = A<3>; } }
foreach i = []<int> in def : A<i>;

// CHECK-LABEL: def b_choices {
// CHECK-NEXT: A by_if = anonymous_5;
// CHECK-NEXT: A by_cond = anonymous_6;
// CHECK-NEXT: A after = anonymous_8;
class Choices<int k> {
  A by_if = !if(k, A<!add(k, 10)>, A<!add(k, 11)>);
  A by_cond = !cond(k : A<!add(k, 12)>, true : A<!add(k, 13)>);
  A after = A<!add(k, 14)>;
}
def b_choices : Choices<1>;

// The second def from one `def :` is numbered anew, and its NAME follows.
// CHECK-LABEL: def c_named {
// CHECK-NEXT: ["anonymous_9", "anonymous_10"]
class Named { string name = NAME; }
defset list<Named> made = { foreach i = 0...1 in def : Named; }
def c_named { list<string> names = !foreach(x, made, x.name); }

// An operand that cannot matter does not hold an instance back.
// CHECK-LABEL: def d_early {
// CHECK-NEXT: A a = anonymous_12;
class Early<int k> { A a = A<!and(0, k)>; }
def d_early { A a = A<20>; }
