// RUN: tdgen --explain=Pair_b %s | FileCheck %s
// RUN: tdgen --explain Base %s | FileCheck --check-prefix=CLASS %s
// RUN: not tdgen --explain=Pair_c %s 2>&1 | FileCheck --check-prefix=UNKNOWN %s

class Base<int n = 1> {
  int Declared = n;
  int InClass = 0;
  int InMulticlass = 0;
  int Outside = 0;
}
class Middle : Base<7> { let InClass = 2; }
multiclass Two {
  def _a : Middle;
  let InMulticlass = 3, Outside = 4 in
  def _b : Middle;
}
let Outside = 5 in
defm Pair : Two;

// CHECK:      def Pair_b, {{.*}}fields.td:15
// CHECK-NEXT:   made by the defm at {{.*}}fields.td:18
// CHECK:      Classes
// CHECK-NEXT:   Base, {{.*}}fields.td:5
// CHECK-NEXT:   Middle, {{.*}}fields.td:11
// CHECK:      Fields
// CHECK-NEXT:   int Declared = 7; // declared in Base, {{.*}}fields.td:6
// CHECK-NEXT:   int InClass = 2; // let in Middle, {{.*}}fields.td:11
// CHECK-NEXT:   int InMulticlass = 3; // let, {{.*}}fields.td:14
// CHECK-NEXT:   int Outside = 5; // let, {{.*}}fields.td:17

// CLASS:      class Base,
// CLASS:      Parameters
// CLASS-NEXT:   int Base:n = 1;

// UNKNOWN: error: no def or class is named 'Pair_c'; did you mean 'Pair_a'?
