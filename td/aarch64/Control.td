// Branches, calls and returns.

let isTerminator = true, isBranch = true in {
  let isBarrier = true in {
    def B : I<(outs), (ins b_target:$target), "b", "$target", [(br bb:$target)]>;
    let isIndirectBranch = true in
    def BR : I<(outs), (ins GPR64:$target), "br", "$target", [(brind GPR64:$target)]>;
  }

  let Uses = [NZCV] in
  def Bcc : I<(outs), (ins ccode:$cond, bcond_target:$target), "b.$cond", "$target",
              [(brcond comparison:$cond, bb:$target)]>;
}
def : Inverse<Bcc, (Bcc (inverted $cond), $target)>;

// Branches on a whole register, and on one bit of it, being zero or not.
multiclass TestAndBranch<string test, PatFrag holds> {
  foreach w = Widths in {
    let isTerminator = true, isBranch = true in {
      def CB#NAME#w.Letter : I<(outs), (ins w.Reg:$src, bcond_target:$target), "cb"#test,
                               "$src, $target", [(brcond (holds w.Reg:$src, 0), bb:$target)]>;
      def TB#NAME#w.Letter : I<(outs), (ins w.Reg:$src, w.BitIndex:$bit, tb_target:$target),
                               "tb"#test, "$src, #$bit, $target">;
    }
    let Guard = (seteq (ctpop $mask), 1) in
    def : Pat<(brcond (holds (and w.Reg:$src, imm:$mask), 0), bb:$target),
              (!cast<Instruction>("TB"#NAME#w.Letter) $src, (and (cttz $mask), !sub(w.Bits, 1)),
                                                      $target)>;
  }
}

defm Z  : TestAndBranch<"z",  seteq>; // CBZW  CBZX  TBZW  TBZX
defm NZ : TestAndBranch<"nz", setne>; // CBNZW CBNZX TBNZW TBNZX

def : Inverse<CBZW,  (CBNZW $src, $target)>;
def : Inverse<CBZX,  (CBNZX $src, $target)>;
def : Inverse<CBNZW, (CBZW $src, $target)>;
def : Inverse<CBNZX, (CBZX $src, $target)>;
def : Inverse<TBZW,  (TBNZW $src, $bit, $target)>;
def : Inverse<TBZX,  (TBNZX $src, $bit, $target)>;
def : Inverse<TBNZW, (TBZW $src, $bit, $target)>;
def : Inverse<TBNZX, (TBZX $src, $bit, $target)>;

// The sign is one bit.
def : Pat<(brcond (setlt GPR32:$src, 0), bb:$target),  (TBNZW $src, 31, $target)>;
def : Pat<(brcond (setgt GPR32:$src, -1), bb:$target), (TBZW $src, 31, $target)>;
def : Pat<(brcond (setlt GPR64:$src, 0), bb:$target),  (TBNZX $src, 63, $target)>;
def : Pat<(brcond (setgt GPR64:$src, -1), bb:$target), (TBZX $src, 63, $target)>;

foreach type = [i1, i32] in
def : Pat<(brcond type:$src, bb:$target), (TBNZW $src, 0, $target)>;

// Calls. The linker sends one that is out of reach, or to another module, through a stub.

let isCall = true, Defs = [LR], Uses = [SP] in {
  def BL : I<(outs), (ins i64imm:$callee), "bl", "$callee">;
  def BLR : I<(outs), (ins GPR64:$callee), "blr", "$callee", [(call GPR64:$callee)]>;
}

let isTerminator = true, isBarrier = true, isReturn = true in {
  def RET_ReallyLR : I<(outs), (ins), "ret", "", [(ret)]>;

  let isCall = true, Uses = [SP] in {
    def TCRETURNdi : I<(outs), (ins i64imm:$callee), "b", "$callee">;
    def TCRETURNri : I<(outs), (ins tcGPR64:$callee), "br", "$callee",
                       [(tailcall tcGPR64:$callee)]>;
  }
}

let Guard = (none_of (binds_eagerly $callee)) in
foreach kind = [globaladdr, externalsym] in {
  def : Pat<(call kind:$callee), (BL $callee)>;
  def : Pat<(tailcall kind:$callee), (TCRETURNdi $callee)>;
}

let hasSideEffects = true in
def BRK : I<(outs), (ins uimm16:$code), "brk", "#$code">;
def : Pat<(trap), (BRK 1)>;
def : Pat<(debugtrap), (BRK 0xf000)>;
