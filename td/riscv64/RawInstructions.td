// `.insn`, with which inline assembly writes an instruction that its assembler may not know.

// The lowest two bits of any instruction of 32 bits are ones.
def major_opcode : UImm<i32, 7> { let Test = (seteq (and $x, 3), 3); }
def long_instruction : UImm<i64, 32> { let Test = (seteq (and $x, 3), 3); }

let isAsmParserOnly = true, hasSideEffects = true in {
  def INSN : I<(outs), (ins long_instruction:$word), ".insn", "$word"> {
    bits<32> word;
    field bits<32> Inst = word;
    let Semantics = [(external "insn")];
  }

  let Semantics = [(external "insn"), (set $rd, ?)] in {
    def INSN_R : I<(outs GPR:$rd), (ins major_opcode:$opcode, UImm<i32, 3>:$funct3,
                                        UImm<i32, 7>:$funct7, GPR:$rs1, GPR:$rs2),
                   ".insn", "r $opcode, $funct3, $funct7, $rd, $rs1, $rs2"> {
      bits<7> funct7; bits<5> rs2; bits<5> rs1; bits<3> funct3; bits<5> rd; bits<7> opcode;
      field bits<32> Inst = {funct7, rs2, rs1, funct3, rd, opcode};
    }
    def INSN_I : I<(outs GPR:$rd), (ins major_opcode:$opcode, UImm<i32, 3>:$funct3, GPR:$rs1,
                                        SImm<i64, 12>:$imm),
                   ".insn", "i $opcode, $funct3, $rd, $rs1, $imm"> {
      bits<12> imm; bits<5> rs1; bits<3> funct3; bits<5> rd; bits<7> opcode;
      field bits<32> Inst = {imm, rs1, funct3, rd, opcode};
    }
  }
}
def : InstAlias<".insn\t4, $word", (INSN $word), 0>;
