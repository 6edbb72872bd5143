// RUN: tdgen --check -I %S/Inputs %s 2>&1 | not grep .
// RUN: not tdgen --check -I %S/Inputs -DFAULT %s 2>&1 | FileCheck --implicit-check-not=error: %s
//
// Without an ObjectFormat, a fault is a warning, and its instruction is not decoded.
// RUN: tdgen --gen-c=encodings -I %S/Inputs -DFAULT -DNO_OBJECTS %s -o %t.c 2>&1 \
// RUN:   | FileCheck --check-prefix=LENIENT --implicit-check-not=error: %s
// LENIENT: warning: A_Hole leaves
// LENIENT: note: A_Hole is left without bits
// RUN: FileCheck --check-prefix=TABLES --input-file=%t.c %s
// TABLES: decoder_candidates[]
// TABLES-NOT: A_Hole
// TABLES: C_Waived
// TABLES-NOT: A_Hole

include "Bits.td"

// CHECK: [[@LINE+2]]:5: error: A_Hole leaves bits 7-6, 2 of its Inst unset, {{.*}} [encoding-unset]
// CHECK: note: set each bit to 0, to 1 or to a plain bit of a field, as in `let Inst{2} = 0;`
def A_Hole : Word<1, (ins), "hole"> { let Inst{7-0} = !if(Fault, {?, ?, 0, 0, 0, ?, 0, 0}, 0); }

// CHECK: [[@LINE+2]]:5: error: B_Piece leaves bit 0 of a piece unset
// CHECK: note: the piece is here
def B_Piece : Text<(ins), "piece"> {
  let Pieces = [Byte<2>, Byte<2>, Byte<!if(Fault, {0, 0, 0, 0, 0, 0, 0, ?}, 0)>];
}

def C_Waived : Word<3, (ins), "waived">, Waive<"encoding-unset", "the machine ignores them">;
def D_NoBits : Text<(ins), "none"> { field bits<16> Inst; }
