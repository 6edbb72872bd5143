// Jumps, calls and returns.

let isTerminator = true, isBranch = true in {
  let isBarrier = true in {
    def JMP_1 : I<(outs), (ins brtarget:$target), "jmp", "$target", [(br bb:$target)]>;
    let isIndirectBranch = true in
    def JMP64r : I<(outs), (ins GR64:$target), "jmpq", "*$target", [(brind GR64:$target)]>;
    let isIndirectBranch = true in
    def JMP64m : I<(outs), (ins mem:$address), "jmpq", "*$address",
                   [(brind (i64 (load addr:$address)))]>;
  }

  let Uses = [EFLAGS] in
  def JCC_1 : I<(outs), (ins brtarget:$target, ccode:$cond), "j$cond", "$target",
                [(brcond condition:$cond, bb:$target)]>;
}
def : Inverse<JCC_1, (JCC_1 $target, (inverted $cond))>;
def : Pattern<(brcond i32:$bit, bb:$target),
              [(TEST8ri (Byte.Part $bit), 1), (JCC_1 $target, COND_NE)]>;

let isCall = true, Uses = [RSP] in {
  def CALL64pcrel32 : I<(outs), (ins i64imm:$callee), "callq", "$callee">;
  def CALL64m_GOT : I<(outs), (ins i64imm:$entry), "callq", "*$entry(%rip)">;
  def CALL64r : I<(outs), (ins GR64:$callee), "callq", "*$callee", [(call GR64:$callee)]>;
}

let isTerminator = true, isBarrier = true, isReturn = true in {
  def RET64 : I<(outs), (ins), "retq", "", [(ret)]>;

  let isCall = true, Uses = [RSP] in {
    def TAILJMPd64 : I<(outs), (ins i64imm:$callee), "jmp", "$callee">;
    def TAILJMPm64_GOT : I<(outs), (ins i64imm:$entry), "jmpq", "*$entry(%rip)">;
    def TAILJMPr64 : I<(outs), (ins GR64_TC:$callee), "jmpq", "*$callee",
                       [(tailcall GR64_TC:$callee)]>;
  }
}

multiclass DirectCalls<SDNode op, Instruction instruction> {
  def : Pat<(op near_global:$callee), (instruction $callee)>;
  foreach symbol = [got_global, got_routine] in
  def : Pat<(op symbol:$callee), (instruction (plt $callee))>;
}
defm : DirectCalls<call, CALL64pcrel32>;
defm : DirectCalls<tailcall, TAILJMPd64>;

let Guard = (binds_eagerly $callee) in
foreach symbol = [got_global, got_routine] in {
  def : Pat<(call symbol:$callee), (CALL64m_GOT (gotpcrel $callee))>;
  def : Pat<(tailcall symbol:$callee), (TAILJMPm64_GOT (gotpcrel $callee))>;
}

def TRAP : I<(outs), (ins), "ud2", "", [(trap)]>;
def DEBUGTRAP : I<(outs), (ins), "int3", "", [(debugtrap)]>;
