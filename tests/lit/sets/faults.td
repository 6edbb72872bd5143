// RUN: not tdgen --print-sets %s 2>&1 | FileCheck %s

class Set<dag elements> { dag Elements = elements; }
def add; def sub; def shl; def sequence; def decimate; def other;
def R0;

// CHECK: [[@LINE+1]]:5: error: in the set (sub R0): sub takes two sets or more
def A : Set<(sub R0)>;
// CHECK: [[@LINE+1]]:5: error: {{.*}}the number must be 1 or more
def B : Set<(decimate R0, 0)>;
// CHECK: [[@LINE+1]]:5: error: {{.*}}this operator takes a set and a number
def C : Set<(shl R0, R0)>;
// CHECK: [[@LINE+1]]:5: error: {{.*}}no def is named 'R1'
def D : Set<(sequence "R%u", 0, 1000000000)>;
// CHECK: [[@LINE+1]]:5: error: {{.*}}the format takes one number
def E : Set<(sequence "R%s%n", 0, 1)>;
// CHECK: [[@LINE+1]]:5: error: in the set (other R0): a set is a def, a list, or a dag of add,
def F : Set<(other R0)>;
// CHECK: [[@LINE+1]]:5: error: the set G0 contains itself
def G0 : Set<(sequence "G%u", 0, 0)>;
