// Two lines do not fit four bytes, though this machine has instructions of two.
//
// RUN: not tdgen --check -I %td/riscv64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "RISCV.td"

class Lines<string text> : Instruction {
  let OutOperandList = (outs GPR:$rd);
  let AsmString = text;
  let Size = 4;
  let hasSideEffects = false;
}

// CHECK: [[@LINE+1]]:5: error: the Size of Known is 4, but the 2 instructions in its AsmString take at least 8 bytes
def Known : Lines<"addi $rd, zero, 1\n\tslli $rd, $rd, 40">;
// CHECK: [[@LINE+1]]:5: error: the Size of Renamed is 4, {{.*}} at least 8 bytes
def Renamed : Lines<"li $rd, 1\n\tneg $rd, $rd">;
// CHECK: [[@LINE+1]]:5: error: the Size of Unknown is 4, {{.*}} at least 8 bytes
def Unknown : Lines<"x.one $rd\n\tx.two $rd">;
def Short : Lines<"c.li $rd, 1\n\tc.slli $rd, 40">;
def Marked : Lines<".option push\n\taddi $rd, zero, 1\n\t.option pop">;
// CHECK: [[@LINE+1]]:5: error: the Size of WithSemicolon is 4, {{.*}} at least 8 bytes
def WithSemicolon : Lines<"addi $rd, zero, 1; slli $rd, $rd, 40">;
def Comment : Lines<"addi $rd, zero, 1 # one; nop">;
// CHECK: [[@LINE+1]]:5: error: the Size of WithWords is 4, {{.*}} at least 12 bytes
def WithWords : Lines<"addi $rd, zero, 1\n\t.word 11\n\t.4byte 11">;
// CHECK: [[@LINE+1]]:5: error: the Size of Wrapped is 4, but the assembler makes at least 8 bytes
def Wrapped : Lines<"lla $rd, table">;
let Size = 2 in
def Compressible : Lines<"addi $rd, $rd, 1">;

let isPrefix = true in
def PREFIX : I<(outs), (ins), "prefix", ""> { field bits<32> Inst = 0x0b; }
def Prefixed : I<(outs), (ins), "prefix; nop", ""> {
  field bits<64> Inst = 0x130000000b;
  let Size = 8;
}
