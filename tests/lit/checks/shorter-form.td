// RUN: tdgen --check -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %S/Inputs -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "Bits.td"

def LONG : Word<0, (ins), "long"> { let Inst{7-0} = 0; }
def SHORT : Text<(ins), "short"> { let Pieces = [Byte<0x77>]; let isAsmParserOnly = true; }

// CHECK: [[@LINE+1]]:1: error: LONG is to be the shorter form of SHORT, but it takes 2 bytes, and SHORT takes 1 [shorter-form]
def : ShorterForm<!if(Fault, (SHORT), (LONG)), !if(Fault, (LONG), (SHORT))>;
