// RUN: not tdgen --check -I %td/riscv64 %s 2>&1 | FileCheck --implicit-check-not=error: %s

include "RISCV.td"

// CHECK: [[@LINE+1]]:5: error: HALF and ADDI decode alike: both take the bytes 0x13 0x00 {{.*}}, and the shorter fixes more bits, so it would cut the longer in two
def HALF : I<(outs), (ins), "half", ""> {
  field bits<16> Inst = 0x0013;
  let Size = 2;
}
