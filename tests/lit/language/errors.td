// One run reports each independent error, and none that merely follows from another.
// RUN: not tdgen %s 2>&1 | FileCheck %s --implicit-check-not=error:

class Register<string name, int number = 0> { string Name = name; bits<5> Number = number; }
def Stack : Register<"sp">;

// CHECK: :[[@LINE+3]]:10: error: unknown class 'Registr'; did you mean 'Register'?
// CHECK-NEXT: def R0 :
// CHECK-NEXT: {{^         \^$}}
def R0 : Registr<"r0">;

// CHECK: :[[@LINE+1]]:31: error: 'R1' has no field 'Nmber'; did you mean 'Number'?
def R1 : Register<"r1"> { let Nmber = 1; }

def Pair { list<Register> Parts = [R0, R1]; }

// CHECK: :[[@LINE+2]]:5: error: field 'Number' of 'R2' stays unresolved: 40 does not fit in bits<5>
// CHECK: :4:75: note: it is set here
def R2 : Register<"r2", 40>;

// CHECK: :[[@LINE+2]]:19: error: expected string for 'Register:name', but found 3 of type int
// CHECK: :4:23: note: the parameter is declared here
def R3 : Register<3>;

// CHECK: :[[@LINE+1]]:24: error: unknown name 'Stak'; did you mean 'Stack'?
def Use { Register r = Stak; }

// CHECK: :[[@LINE+5]]:27: error: division by zero
// CHECK: :[[@LINE+5]]:44: note: in field 'value' of this instance of 'Scale'
// CHECK: :[[@LINE+4]]:31: note: in field 'v' of def 'Load_i_x'
// CHECK: :[[@LINE+4]]:37: note: instantiated by this defm
// CHECK: :[[@LINE+4]]:13: note: instantiated by this defm
class Scale<int by> { int value = !div(64, by); }
multiclass Inner<int n> { def _x { int v = Scale<n>.value; } }
multiclass Outer<int n> { defm _i : Inner<!sub(n, 1)>; }
defm Load : Outer<1>;

def Later { int v = Load_i_x.v; }

// CHECK: :[[@LINE+2]]:27: error: !add needs int here, but found "s" of type string
// CHECK: :[[@LINE+1]]:50: error: Stack of type Register has no field 'Nam'; did you mean 'Name'?
def Two { int x = !add(1, "s"); string y = Stack.Nam; }

// CHECK: :[[@LINE+2]]:5: error: def 'Stack' is already defined
// CHECK: :5:5: note: the first is here
def Stack;

// CHECK: :[[@LINE+1]]:10: error: unknown multiclass 'Register'; it is a class, which needs def
defm X : Register<"a">;

// CHECK: :[[@LINE+2]]:31: error: assertion failed: too large: 9
// CHECK: :[[@LINE+2]]:5: note: in def 'Big'
class Checked<int n> { assert !lt(n, 4), "too large: " # n; }
def Big : Checked<9>;

// CHECK: :[[@LINE+2]]:5: error: 'Plain' has no field 'Missing'
// CHECK: :[[@LINE+2]]:5: note: as applied to 'Plain'
let Missing = 1 in
def Plain;

// CHECK: :[[@LINE+1]]:21: error: there is no def named 'Stck'; did you mean 'Stack'?
def Cast { Register r = !cast<Register>("Stck"); }

// CHECK: :[[@LINE+1]]:25: error: 'Register' has no parameter 'numbr'; did you mean 'number'?
def R4 : Register<"r4", numbr = 4>;

// CHECK: :[[@LINE+1]]:16: error: unknown class 'Nothing'
class Broken : Nothing { int x = 1; }
def FromBroken : Broken { let x = 2; }

// CHECK: :[[@LINE+1]]:26: warning: unused template argument: Idle:unused
class Idle<int used, int unused> { int x = used; }
