// RUN: tdgen --check -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %S/Inputs -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Bits.td"

def ADD : Pair<1, Low, uimm4>;
def INC : Text<(ins Low:$r), "inc $r"> {
  let isAsmParserOnly = true;
  bits<3> r;
  field bits<8> Inst = {0b11100, r};
}
defvar Class = !if(Fault, High, GPR);

// CHECK: [[@LINE+1]]:1: error: (INC $n) can never fit: $n is of uimm4, and $r of INC takes only Low
def : ShorterForm<(ADD $r, $n), !if(Fault, (INC $n), (INC $r))> { let Guard = (seteq $n, 1); }
// CHECK: [[@LINE+1]]:1: error: the shorter form (INC $r) leaves out $n of ADD, so it would be taken whatever that is
def : ShorterForm<!if(Fault, (ADD $r, $n), (ADD $r, 1)), (INC $r)>;
// CHECK: [[@LINE+1]]:1: error: (ADD $r, 2) can never fit: $r is of High, and $a of ADD takes only Low [alias-operand]
def : InstAlias<"two $r", (ADD Class:$r, 2)>;
// CHECK: [[@LINE+1]]:5: error: the AssemblesTo of MACRO leaves out $n,
def MACRO : Text<(ins Low:$r, uimm4:$n), "macro $r, $n"> {
  let AssemblesTo = [!if(Fault, (ADD $r, 1), (ADD $r, (xor $n, 1)))];
}
