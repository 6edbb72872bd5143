// RUN: tdgen --print-sets %s > %t.ours
// RUN: FileCheck --match-full-lines %s < %t.ours
// RUN: llvm-tblgen --print-sets %s | diff - %t.ours

class Set<dag elements> { dag Elements = elements; }
def add; def sub; def and; def shl; def trunc; def rotl; def rotr;
def sequence; def decimate; def interleave;
foreach n = 0...11 in def R#n;

def S1 : Set<(sequence "R%u", 0, 4)>;
def S2 : Set<(add R10, [R1, R10], S1)>;
def S3 : Set<(sub S2, R1, (add R4, R9))>;
def S4 : Set<(and S2, (sequence "R%u", 3, 11))>;
def S5 : Set<(add (shl S1, 3), (shl S1, 9))>;
def S6 : Set<(add (trunc S1, 2), (trunc (add R7), 9))>;
def S7 : Set<(rotl S1, 7)>;
def S8 : Set<(rotr S1, 1)>;
def S9 : Set<(rotl S1, -1)>;
def S10 : Set<(decimate S1, 2)>;
def S11 : Set<(interleave S1, (sequence "R%u", 11, 7, 2), R0)>;
def S12 : Set<(rotl (add), 1)>;

// CHECK:      S1 = [ R0 R1 R2 R3 R4 ]
// CHECK-NEXT: S2 = [ R10 R1 R0 R2 R3 R4 ]
// CHECK-NEXT: S3 = [ R10 R0 R2 R3 ]
// CHECK-NEXT: S4 = [ R10 R3 R4 ]
// CHECK-NEXT: S5 = [ R3 R4 ]
// CHECK-NEXT: S6 = [ R0 R1 R7 ]
// CHECK-NEXT: S7 = [ R2 R3 R4 R0 R1 ]
// CHECK-NEXT: S8 = [ R4 R0 R1 R2 R3 ]
// CHECK-NEXT: S9 = [ R4 R0 R1 R2 R3 ]
// CHECK-NEXT: S10 = [ R0 R2 R4 ]
// CHECK-NEXT: S11 = [ R0 R11 R1 R9 R2 R7 R3 R4 ]
// CHECK-NEXT: S12 = [ ]
