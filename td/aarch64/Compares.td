// The instructions that only set the flags. Conditions.td says when each is selected.

let Defs = [NZCV] in
class SetsFlags<string mnemonic, dag inputs, string operands>
    : I<(outs), inputs, mnemonic, operands>;

// SUBS, ADDS and ANDS with the result thrown away.

def CMPWri : SetsFlags<"cmp", (ins GPR32sp:$a, addsub_imm:$imm), "$a, $imm">;
def CMPXri : SetsFlags<"cmp", (ins GPR64sp:$a, addsub_imm:$imm), "$a, $imm">;
def CMPWrr : SetsFlags<"cmp", (ins GPR32:$a, GPR32:$b), "$a, $b">;
def CMPXrr : SetsFlags<"cmp", (ins GPR64:$a, GPR64:$b), "$a, $b">;
def CMPWrx : SetsFlags<"cmp", (ins GPR32sp:$a, GPR32:$b, arith_extend:$extend), "$a, $b, $extend">;
def CMPXrx : SetsFlags<"cmp", (ins GPR64sp:$a, GPR32:$b, arith_extend:$extend), "$a, $b, $extend">;

def CMNWri : SetsFlags<"cmn", (ins GPR32sp:$a, addsub_imm:$imm), "$a, $imm">;
def CMNXri : SetsFlags<"cmn", (ins GPR64sp:$a, addsub_imm:$imm), "$a, $imm">;

def TSTWri : SetsFlags<"tst", (ins GPR32:$a, logical_imm32:$imm), "$a, #$imm">;
def TSTXri : SetsFlags<"tst", (ins GPR64:$a, logical_imm64:$imm), "$a, #$imm">;
def TSTWrr : SetsFlags<"tst", (ins GPR32:$a, GPR32:$b), "$a, $b">;
def TSTXrr : SetsFlags<"tst", (ins GPR64:$a, GPR64:$b), "$a, $b">;

// Floats

def FCMPSrr : SetsFlags<"fcmp", (ins FPR32:$a, FPR32:$b), "$a, $b">;
def FCMPDrr : SetsFlags<"fcmp", (ins FPR64:$a, FPR64:$b), "$a, $b">;
def FCMPSri : SetsFlags<"fcmp", (ins FPR32:$a), "$a, #0.0">;
def FCMPDri : SetsFlags<"fcmp", (ins FPR64:$a), "$a, #0.0">;

// Compares if the condition holds, and otherwise sets the flags to $nzcv.
let Uses = [NZCV] in
class CompareFloatsIf<RegisterClass reg>
    : SetsFlags<"fccmp", (ins reg:$a, reg:$b, uimm4:$nzcv, ccode:$cond), "$a, $b, #$nzcv, $cond">;

def FCCMPSrr : CompareFloatsIf<FPR32>;
def FCCMPDrr : CompareFloatsIf<FPR64>;
