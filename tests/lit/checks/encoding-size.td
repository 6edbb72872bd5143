// RUN: tdgen --check -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %S/Inputs -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Bits.td"

// CHECK: error: the Size of Whole is 4, but its expansion takes 6 bytes [expansion-effects]

def NOP : Word<0, (ins), "nop"> { let Inst{7-0} = 0; }
def SHORT_NOP : Text<(ins), "short.nop"> { let Pieces = [Byte<0x77>]; let isAsmParserOnly = true; }
def : ShorterForm<(NOP), (SHORT_NOP)>;
def LONG : Text<(ins), "long"> { let Pieces = [Byte<1>, Byte<1>, Byte<1>, Byte<1>]; }

// CHECK: [[@LINE+1]]:5: error: the Size of A_Macro is 2, but its AssemblesTo takes 6 bytes when $n is 3 [encoding-size]
def A_Macro : Text<(ins uimm4:$n), "macro $n"> {
  let AssemblesTo = [(NOP), (when (seteq $n, 3), (LONG)), (when (seteq $n, 4), (LONG))];
  let Size = !if(Fault, 2, 6);
}

// CHECK: [[@LINE+1]]:5: error: the Size of B_Known is 5, but the 2 instructions in its AsmString take at least 6 bytes
def B_Known : Text<(ins), "again: LONG\n\t.word 0\n# a comment\n1:\n\tnop"> {
  let Size = !if(Fault, 5, 6);
}

// CHECK: [[@LINE+1]]:5: error: the Size of C_Unknown is 2, but the 2 instructions in its AsmString take at least 4 bytes
def C_Unknown : Text<(ins), "this\nthat"> { let Size = !if(Fault, 2, 4); }

// CHECK: [[@LINE+2]]:5: error: the Size of D_Other is 4, but its bits take 2 bytes
// CHECK: note: set Size to 2
def D_Other : Pair<2> { let Size = !if(Fault, 4, 2); }

// CHECK: [[@LINE+1]]:5: error: the Size of E_Varying is 2, but its bits take up to 3 bytes
def E_Varying : Pair<3> {
  let Pieces = [Byte<0, (seteq $a, 15)>];
  let Size = !if(Fault, 2, 3);
}

// CHECK: [[@LINE+1]]:5: error: F_Lines has the bits of one instruction, and 2 instructions in its AsmString
def F_Lines : Pair<4> { let AsmString = !if(Fault, "op $a\nop $b", "op $a, $b\n"); }

def Whole : Pseudo<(outs), (ins), []> { let Size = !if(Fault, 4, 6); }
def : Expansion<Whole, [(NOP), (LONG)]> { let StaysWhole = true; }
