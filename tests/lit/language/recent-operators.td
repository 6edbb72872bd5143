// The operators and forms that are newest in LLVM 22, on known values and through parameters.
// RUN: tdgen %s -o %t.ours
// RUN: llvm-tblgen %s -o %t.peer
// RUN: diff %t.ours %t.peer
// RUN: FileCheck %s < %t.ours

class Op;
def add : Op;
def sub : Op;
def r2 : Op;
def r10 : Op;

class Dags<dag d, string name> {
  string operator_name = !getdagopname(d);
  dag renamed = !setdagopname(d, name);
  dag joined = !con((add 0), d);
  dag mapped = !foreach(x, d, !subst(add, sub, x));
  dag replaced = !setdagop(d, sub);
}

// CHECK-LABEL: def dags {
// CHECK-NEXT: string operator_name = "root";
// CHECK-NEXT: dag renamed = (add:$top r2:$a);
// CHECK-NEXT: dag joined = (add:$root 0, r2:$a);
// CHECK-NEXT: dag mapped = (sub:$root r2:$a);
// CHECK-NEXT: dag replaced = (sub r2:$a);
def dags : Dags<(add:$root r2:$a), "top">;

class Lists<list<list<int>> nested, list<int> flat, int unset> {
  list<int> flattened = !listflatten(nested);
  list<int> unchanged = !listflatten(flat);
  list<bit> set = [!initialized(unset), !initialized(flat), !initialized([unset])];
}

// CHECK-LABEL: def lists {
// CHECK-NEXT: list<int> flattened = [1, 2, 3];
// CHECK-NEXT: list<int> unchanged = [4];
// CHECK-NEXT: list<bit> set = [0, 1, 1];
def lists : Lists<[[1], [], [2, 3]], [4], ?>;

// CHECK-LABEL: def searches {
// CHECK-NEXT: list<Op> all = [add, late, r2, r10, sub];
// CHECK-NEXT: list<Op> registers = [r2, r10];
// CHECK-NEXT: list<bit> matches = [1, 0, 1];
class Searches<string pattern> {
  list<Op> all = !instances<Op>();
  list<Op> registers = !instances<Op>(pattern);
  list<bit> matches = [!match("r10", pattern), !match("r", pattern), !match("xaby", "a|c")];
}
def late : Op;
def searches : Searches<"^r[0-9]+$">;
def too_late : Op;

class Shifts<int n> {
  list<int> results = [!shl(1, n), !sra(-8, n), !srl(-8, n)];
}

// CHECK-LABEL: def shifts {
// CHECK-NEXT: list<int> results = [-9223372036854775808, -1, 1];
def shifts : Shifts<63>;

class ShortCircuit<int zero, int ones, list<int> empty> {
  int conjunction = !and(zero, !head(empty));
  int disjunction = !or(ones, !div(1, zero));
}

// CHECK-LABEL: def short_circuit {
// CHECK-NEXT: int conjunction = 0;
// CHECK-NEXT: int disjunction = -1;
def short_circuit : ShortCircuit<0, -1, []>;
