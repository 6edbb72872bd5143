// Integer constants, each by the shortest instruction that can make it.

let isMoveImm = true, isReMaterializable = true, isAsCheapAsAMove = true in {
  def MOV32ri : I<(outs GR32:$dst), (ins i32imm:$imm), "movl", "$$$imm, $dst",
                  [(set GR32:$dst, imm:$imm)]>;
  def MOV64ri : I<(outs GR64:$dst), (ins i64imm:$imm), "movabsq", "$$$imm, $dst",
                  [(set GR64:$dst, imm:$imm)]>;
  let AddedComplexity = 1 in
  def MOV64ri32 : I<(outs GR64:$dst), (ins imm64:$imm), "movq", "$$$imm, $dst",
                    [(set GR64:$dst, imm64:$imm)]>;

  defvar uimm32 = UImm<i64, 32>;
  let AddedComplexity = 2 in
  def MOV32ri64 : Pseudo<(outs GR64:$dst), (ins uimm32:$imm), [(set GR64:$dst, uimm32:$imm)]>,
                  PseudoInstExpansion<(MOV32ri (subreg sub_32bit, $dst), $imm)>;
}

let isReMaterializable = true, isAsCheapAsAMove = true, Defs = [EFLAGS], AddedComplexity = 3 in {
  def MOV32r0 : I<(outs GR32:$dst), (ins), "xorl", "$dst, $dst", [(set GR32:$dst, 0)]>;
  def MOV64r0 : Pseudo<(outs GR64:$dst), (ins), [(set GR64:$dst, 0)]>,
                PseudoInstExpansion<(MOV32r0 (subreg sub_32bit, $dst))>;
}

foreach type = [i1, i8, i16] in {
  def : Pat<(type imm:$imm), (MOV32ri (and $imm, !sub(!shl(1, type.Size), 1)))>;
  let AddedComplexity = 1 in
  def : Pat<(type 0), (MOV32r0)>;
}
