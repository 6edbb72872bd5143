// RUN: not tdgen --check -I %td/aarch64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "AArch64.td"

// CHECK: [[@LINE+1]]:5: error: RegA has 2 SubRegs and 1 SubRegIndices
def RegA : Register<"a"> { let SubRegs = [W0, W1]; let SubRegIndices = [sub_32]; }
// CHECK: [[@LINE+1]]:5: error: RegB has two parts under sub_32
def RegB : Register<"b"> { let SubRegs = [W0, W1]; let SubRegIndices = [sub_32, sub_32]; }
// CHECK: [[@LINE+1]]:5: error: RegC leaves AsmName unset; set it to a string
def RegC : Register<?>;
// CHECK: [[@LINE+1]]:5: error: SubRegs of RegD is [?], but must be a list of defs
def RegD : Register<"d"> { let SubRegs = [?]; }
// CHECK: [[@LINE+1]]:5: error: Lone has 1 indices and 1 lists of registers
def Lone : RegisterTuples<[sub_32], [(add W0)]>;
// CHECK: [[@LINE+1]]:5: error: Mixed lists i32, which is not a register
def Mixed : RegisterTuples<[hsub, ssub], [(add H0, i32), (add H1)]>;
// CHECK: [[@LINE+1]]:5: error: Again makes the register H0_H1, and that name is taken
def Again : RegisterTuples<[hsub, ssub], [(add H0), (add H1)]>;
