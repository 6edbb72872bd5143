// RUN: tdgen --check -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %S/Inputs -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Bits.td"

def low : Relocation<"%low($x)", "low">;
def high : Relocation<"%high($x)", "high">;
def R_LOW : ELFRelocation<1, (add $S, $A)>;
def R_HIGH : ELFRelocation<2, (add $S, $A)>;

def LOAD : Pair<1, GPR, i32imm> {
  let Fixups = !listconcat([Fixup<"b", R_LOW, low>], !if(Fault, [], [Fixup<"b", R_HIGH, high>]));
}
def MACRO : Text<(ins GPR:$r, i32imm:$value), "macro $r, $value"> { let AssemblesTo = [(LOAD $r, $value)]; }
def Direct : Pseudo<(outs), (ins GPR:$r, i32imm:$symbol), []>;
def Indirect : Pseudo<(outs), (ins GPR:$r, i32imm:$symbol), []>;

// CHECK: [[@LINE+2]]:1: error: the step (LOAD $r, (high $symbol)) puts high on $b of LOAD, which has no Fixup for it [fixup-missing]
// CHECK: note: LOAD is here
def : Expansion<Direct, [(LOAD $r, (low $symbol)), (LOAD $r, (high $symbol))]>;
// CHECK: [[@LINE+1]]:1: error: the step (MACRO $r, (high $symbol)) puts high on $b of LOAD,
def : Expansion<Indirect, [(MACRO $r, (high $symbol))]>;
