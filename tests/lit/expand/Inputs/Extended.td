// AArch64, with the kinds of pseudo and branch that it has no need of itself.

include "AArch64.td"

// $dst = $step * $count, by a loop in new registers, around another pseudo of the same stage.
let Defs = [NZCV] in
def REPEAT : Pseudo<(outs GPR32:$dst), (ins GPR32:$step, GPR32:$count), []>;
def ADD_VIA_COPY : Pseudo<(outs GPR32:$dst), (ins GPR32:$a, GPR32:$b), []>;

let BeforeAllocation = true in {
  def : Expansion<ADD_VIA_COPY, [(MOVWr GPR32:$copy, $b), (ADDWrr $dst, $a, $copy)]>;
  def : Expansion<REPEAT, [(MOVZWi GPR32:$sum, 0, 0), (MOVWr GPR32common:$left, $count),
                           (CBZW $left, $done),
                           (label $again),
                           (ADD_VIA_COPY $sum, $sum, $step), (SUBWri $left, $left, 1, 0),
                           (CBNZW $left, $again),
                           (label $done),
                           (MOVWr $dst, $sum)]>;
}

// A branch that has no Inverse and reaches three instructions, and a mnemonic of several pieces.
let isTerminator = true, isBranch = true in
def SHORT_CBZ : I<(outs), (ins GPR32:$src, BranchTarget<3, 4>:$target),
                  "/* a comment that is longer than one piece of text */ cbz", "$src, $target">;
