// RUN: not tdgen --check -I %td/aarch64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "AArch64.td"

def Nested0 : Register<"n">;
foreach n = 1...5000 in
// CHECK: [[@LINE+1]]:5: error: there are 2001 parts in this register, and the tables can hold 2000
def Nested#n : Register<"n"> {
  let SubRegs = [!cast<Register>("Nested"#!sub(n, 1))];
  let SubRegIndices = [sub_32];
}
