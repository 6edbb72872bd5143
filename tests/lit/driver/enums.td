// RUN: tdgen --print-enums --class=Reg %s > %t.ours
// RUN: FileCheck %s < %t.ours
// RUN: llvm-tblgen --print-enums --class=Reg %s | diff - %t.ours
// RUN: not tdgen --print-enums --class=Regs %s 2>&1 | FileCheck --check-prefix=UNKNOWN %s
// RUN: not tdgen --print-enums %s 2>&1 | FileCheck --check-prefix=NONE %s

class Reg;
def R10 : Reg;
def R2 : Reg;
def Other;
def A : Reg;

// CHECK: A, R2, R10,
// UNKNOWN: tdgen: error: the description has no class 'Regs'; did you mean 'Reg'?
// NONE: tdgen: error: --print-enums needs --class=NAME
