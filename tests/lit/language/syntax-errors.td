// Reading starts again at the next statement, so one run shows each syntax error.
// RUN: not tdgen %s 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: :[[@LINE+1]]:1: error: expected a statement, but found 'clas'; did you mean 'class'?
clas C;

// CHECK: :[[@LINE+1]]:21: error: expected ';', but found '}'
class A { int x = 1 }

// CHECK: :[[@LINE+1]]:13: error: expected ',' or '>', but found a number
def b : A<1 2> { let x = 2; }

let x = 1 in {
  // CHECK: :[[@LINE+1]]:23: error: unknown operator '!ad'; did you mean '!add'?
  def c : A { int y = !ad(1, 2); }
  // CHECK: :[[@LINE+3]]:3: error: expected '{' or ';', but found 'def'
  // CHECK: :[[@LINE+1]]:12: note: a ';' may be missing here
  def d : A
  def e;
}

// CHECK: :[[@LINE+1]]:20: error: this string does not end on its line
def f { string s = "abc; }
}

// CHECK: :[[@LINE+1]]:22: error: unknown escape
def g { string s = "a\qb"; }

// CHECK: :[[@LINE+1]]:27: error: expected a value or ']', but found ';'
def h { list<int> l = [1, ; }

// CHECK: :[[@LINE+1]]:17: error: unexpected '−'; only strings and comments may go beyond ASCII
def i { int x = −1; }

// CHECK: :[[@LINE+1]]:17: error: this number does not fit in 64 bits
def j { int x = 0x10000000000000000; }

// CHECK: :[[@LINE+1]]:14: error: a range is written with three dots
foreach k = 0..3 in def k;

// CHECK: error: expected {{.*}} or '}', but found the end of the file
// CHECK: :[[@LINE+1]]:11: note: this '{' is not closed
def l : A {
