// What names stand for, and the order in which lets apply.
// RUN: tdgen %s -o %t.ours
// RUN: llvm-tblgen %s -o %t.peer
// RUN: diff %t.ours %t.peer
// RUN: FileCheck %s < %t.ours

class Ahead;
class Operator { Ahead link = ?; }
class Ahead : Operator;
def load : Operator;
deftype Byte = bits<8>;
defvar width = 4;

// A default sees the def that its parameter is about to hide.
// CHECK-LABEL: def a_default {
// CHECK-NEXT: Operator chosen = load;
class Default<Operator load = load> { Operator chosen = load; }
def a_default : Default;

// CHECK-LABEL: def b_encoding {
// CHECK-NEXT: bits<4> Rd = { ?, ?, ?, ? };
// CHECK-NEXT: bits<8> Inst = { Rd{0}, Rd{1}, Rd{2}, Rd{3}, 1, ?, 0, 1 };
class Encoding { bits<4> Rd; Byte Inst; let Inst{4-7} = Rd; let Inst{3} = Inst{0}; }
let Inst<1, 0> = 0b01 in def b_encoding : Encoding;

// A global variable is not substituted into a name, but a local one is.
// CHECK: def c_local4 {
// CHECK: def c_width {
def c_ # width;
if true then { defvar size = width; def c_local # size; }

// The let around a defm is applied last.
// CHECK-LABEL: def d_outer {
// CHECK-NEXT: int cost = 3;
// CHECK-NEXT: int twice = 6;
class Costed { int cost = 0; int twice = !mul(cost, 2); }
multiclass Layers { let cost = 1 in def _outer : Costed { let cost = 2; } }
let cost = 3 in defm d : Layers;

// What a multiclass passes to its parent is not converted, so the extra bit is dropped.
// CHECK-LABEL: def e_narrow {
// CHECK-NEXT: bits<2> opcode = { 0, 1 };
multiclass Narrow<bits<2> op> { def _narrow { bits<2> opcode = op; } }
multiclass Wide<bits<3> op> : Narrow<op>;
defm e : Wide<0b101>;

// CHECK-LABEL: def f_self { // Operator Ahead
// CHECK-NEXT: Ahead link = f_self;
def f_self : Ahead { let link = f_self; }

// CHECK-LABEL: def g_recursive {
// CHECK-NEXT: int result = 120;
class Factorial<int n> { int value = 1; let value = !if(n, !mul(n, Factorial<!sub(n, 1)>.value), 1); }
def g_recursive { int result = Factorial<5>.value; }
