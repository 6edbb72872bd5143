// RISC-V on Linux: RV64GC with the lp64d convention. The assembler picks the compressed encodings.

include "tdgen/Target.td"

include "Registers.td"
include "Operands.td"
include "Formats.td"
include "Integer.td"
include "Constants.td"
include "Conditions.td"
include "Memory.td"
include "Float.td"
include "Control.td"
include "Addresses.td"
include "Atomics.td"
include "Copies.td"
include "CallingConv.td"
include "Frame.td"
include "Zba.td"
include "Zbb.td"

def : AssemblySyntax {
  let Preamble = [".option pic", ".option arch, +zba, +zbb"];
  let FunctionAlignment = 2;
}

def RISCV : Target {
  let Architectures = ["riscv64"];
  let DataLayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128";
  let ABI = "lp64d";
  let Processors = [Processor<"generic-rv64">, Processor<"generic">];
  // zero, sp, gp, tp, and t6 as the scratch register for far frames and far jumps.
  let Reserved = [X0, X2, X3, X4, X31];
  let Jump = [(PseudoBR $target)];
  let LongJump = [(PseudoJump X31, $target)];
}
