// Integer arithmetic, logic, shifts and extensions.

def ADD : RegReg<"add", add>, RType<0b0000000, 0b000, OP>;
def SUB : RegReg<"sub", sub>, RType<0b0100000, 0b000, OP>;
def AND : RegReg<"and", and>, RType<0b0000000, 0b111, OP>, ZerosOfEitherInput;
def OR : RegReg<"or", or>, RType<0b0000000, 0b110, OP>, LikeBothInputs;
def XOR : RegReg<"xor", xor>, RType<0b0000000, 0b100, OP>, LikeBothInputs;
def SLL : RegReg<"sll", shl>, RType<0b0000000, 0b001, OP>, OnRegisters<masked_shl>;
def SRL : RegReg<"srl", srl>, RType<0b0000000, 0b101, OP>, OnRegisters<masked_srl>,
          ResultIs<[(zero_extended $rs1)]>;
def SRA : RegReg<"sra", sra>, RType<0b0100000, 0b101, OP>, OnRegisters<masked_sra>,
          ResultIs<[(sign_extended $rs1)]>;

def MUL : RegReg<"mul", mul>, RType<0b0000001, 0b000, OP>;
def MULH : RegReg<"mulh", mulhs>, RType<0b0000001, 0b001, OP>;
def MULHSU : I<(outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2), "mulhsu", "$rd, $rs1, $rs2">,
             RType<0b0000001, 0b010, OP>,
             Gives<(extract_bits (mul (i128 (sext $rs1)), (i128 (zext $rs2))), 64)>;
def MULHU : RegReg<"mulhu", mulhu>, RType<0b0000001, 0b011, OP>;
def DIV : RegReg<"div", sdiv>, RType<0b0000001, 0b100, OP>, OnRegisters<total_sdiv>;
def DIVU : RegReg<"divu", udiv>, RType<0b0000001, 0b101, OP>, OnRegisters<total_udiv>;
def REM : RegReg<"rem", srem>, RType<0b0000001, 0b110, OP>, OnRegisters<total_srem>;
def REMU : RegReg<"remu", urem>, RType<0b0000001, 0b111, OP>, OnRegisters<total_urem>;

def ADDI : RegImm<"addi", add, simm12>, IType<0b000, OP_IMM>;
def ANDI : RegImm<"andi", and, simm12>, IType<0b111, OP_IMM>, ZerosOfEitherInput;
def ORI : RegImm<"ori", or, simm12>, IType<0b110, OP_IMM>, LikeBothInputs;
def XORI : RegImm<"xori", xor, simm12>, IType<0b100, OP_IMM>, LikeBothInputs;
def SLLI : RegImm<"slli", shl, uimm6>, ShiftType<0b000000, 0b001, OP_IMM>,
           ResultIs<[(sign_extended (add $rs1, $rs2)), (zero_extended (add $rs1, $rs2))]>;
def SRLI : RegImm<"srli", srl, uimm6>, ShiftType<0b000000, 0b101, OP_IMM>,
           ResultIs<[(zero_extended (sub $rs1, $rs2))]>;
def SRAI : RegImm<"srai", sra, uimm6>, ShiftType<0b010000, 0b101, OP_IMM>,
           ResultIs<[(sign_extended (sub $rs1, $rs2))]>;

def : Pat<(ineg i64:$a), (SUB X0, $a)>;

// The W forms sign-extend their result, so an extension after one is free.

multiclass WordOp<string mnemonic, SDNode op, DAGOperand second, dag leaf> {
  defvar value = (i32 (op i32:$rs1, leaf));
  def NAME : Binary<mnemonic, value, second>;
  def : Pat<(i64 (sext value)), (!cast<Instruction>(NAME) $rs1, $rs2)>;
}
multiclass WordRegReg<string mnemonic, SDNode op> : WordOp<mnemonic, op, GPR, (i32 i32:$rs2)>;
multiclass WordRegImm<string mnemonic, SDNode op, Operand range>
    : WordOp<mnemonic, op, range, (i32 range:$rs2)>;

defm ADDW : WordRegReg<"addw", add>, RType<0b0000000, 0b000, OP_32>, OnWords<add>;
defm SUBW : WordRegReg<"subw", sub>, RType<0b0100000, 0b000, OP_32>, OnWords<sub>;
defm SLLW : WordRegReg<"sllw", shl>, RType<0b0000000, 0b001, OP_32>, OnWords<masked_shl>;
defm SRLW : WordRegReg<"srlw", srl>, RType<0b0000000, 0b101, OP_32>, OnWords<masked_srl>;
defm SRAW : WordRegReg<"sraw", sra>, RType<0b0100000, 0b101, OP_32>, OnWords<masked_sra>;
defm MULW : WordRegReg<"mulw", mul>, RType<0b0000001, 0b000, OP_32>, OnWords<mul>;
defm DIVW : WordRegReg<"divw", sdiv>, RType<0b0000001, 0b100, OP_32>, OnWords<total_sdiv>;
defm DIVUW : WordRegReg<"divuw", udiv>, RType<0b0000001, 0b101, OP_32>, OnWords<total_udiv>;
defm REMW : WordRegReg<"remw", srem>, RType<0b0000001, 0b110, OP_32>, OnWords<total_srem>;
defm REMUW : WordRegReg<"remuw", urem>, RType<0b0000001, 0b111, OP_32>, OnWords<total_urem>;

defm ADDIW : WordRegImm<"addiw", add, simm12_word>, IType<0b000, OP_IMM_32>, OnWords<add>;
let ResultStatements = [(sign_extended 32), (zero_extended (below_sign (add $rs1, $rs2)))] in
defm SLLIW : WordRegImm<"slliw", shl, uimm5>, RType<0b0000000, 0b001, OP_IMM_32>, OnWords<shl>;
let ResultStatements = [(sign_extended 32), (zero_extended (below_sign (sub 32, $rs2)))] in
defm SRLIW : WordRegImm<"srliw", srl, uimm5>, RType<0b0000000, 0b101, OP_IMM_32>, OnWords<srl>;
let ResultStatements = [(sign_extended (sub 32, $rs2))] in
defm SRAIW : WordRegImm<"sraiw", sra, uimm5>, RType<0b0100000, 0b101, OP_IMM_32>, OnWords<sra>;

// Other ways to write them

def : InstAlias<"nop", (ADDI X0, X0, 0), 3>;
def : InstAlias<"mv\t$rd, $rs", (ADDI $rd, $rs, 0)>;
def : InstAlias<"not\t$rd, $rs", (XORI $rd, $rs, -1)>;
def : InstAlias<"neg\t$rd, $rs", (SUB $rd, X0, $rs)>;
def : InstAlias<"negw\t$rd, $rs", (SUBW $rd, X0, $rs)>;
def : InstAlias<"zext.b\t$rd, $rs", (ANDI $rd, $rs, 255)>;
def : InstAlias<"sext.w\t$rd, $rs", (ADDIW $rd, $rs, 0)>;
def : MnemonicAlias<"move", "mv">;

// Before a number, the i may be left out.
foreach stem = ["add", "and", "or", "xor", "sll", "srl", "sra"] in
def : MnemonicAlias<stem, stem#"i">;
foreach stem = ["add", "sll", "srl", "sra"] in
def : MnemonicAlias<stem#"w", stem#"iw">;

// Extensions

// What the assembler makes of one whose instruction the processor lacks.
class ExtendByShifts<string mnemonic, Instruction right, int spare, Predicate instead>
    : I<(outs GPR:$rd), (ins GPR:$rs1), mnemonic, "$rd, $rs1">,
      Macro<[(SLLI $rd, $rs1, spare), (right $rd, $rd, spare)]>, Requires<[Not<instead>]> {
  let Size = 8;
}

foreach to = Integers in {
  def : Pat<(to (zext i1:$a)), (ANDI $a, 1)>;
  def : Pat<(to (zext i8:$a)), (ANDI $a, 255)>;
  def : Pat<(to (zext i16:$a)), (SRLI (SLLI $a, 48), 48)>;
  foreach from = [i1, i8, i16] in {
    defvar spare = !sub(64, from.Size);
    def : Pat<(to (sext from:$a)), (SRAI (SLLI $a, spare), spare)>;
  }
}
def : Pat<(i64 (sext i32:$a)), (ADDIW $a, 0)>;
def : Pat<(i64 (zext i32:$a)), (SRLI (SLLI $a, 32), 32)>;
def : Pat<(and i64:$a, 0xffffffff), (SRLI (SLLI $a, 32), 32)>;
