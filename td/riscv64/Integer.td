// Integer arithmetic, logic, shifts and extensions.

def ADD : RegReg<"add", add>;
def SUB : RegReg<"sub", sub>;
def AND : RegReg<"and", and>;
def OR : RegReg<"or", or>;
def XOR : RegReg<"xor", xor>;
def SLL : RegReg<"sll", shl>;
def SRL : RegReg<"srl", srl>;
def SRA : RegReg<"sra", sra>;
def MUL : RegReg<"mul", mul>;
def MULH : RegReg<"mulh", mulhs>;
def MULHU : RegReg<"mulhu", mulhu>;
def DIV : RegReg<"div", sdiv>;
def DIVU : RegReg<"divu", udiv>;
def REM : RegReg<"rem", srem>;
def REMU : RegReg<"remu", urem>;

def ADDI : RegImm<"addi", add, simm12>;
def ANDI : RegImm<"andi", and, simm12>;
def ORI : RegImm<"ori", or, simm12>;
def XORI : RegImm<"xori", xor, simm12>;
def SLLI : RegImm<"slli", shl, uimm6>;
def SRLI : RegImm<"srli", srl, uimm6>;
def SRAI : RegImm<"srai", sra, uimm6>;

def : Pat<(ineg i64:$a), (SUB X0, $a)>;

// The W forms read the low 32 bits and sign-extend their result, so an extension after one is free.

multiclass WordOp<string mnemonic, SDNode op, DAGOperand second, dag leaf> {
  defvar value = (i32 (op i32:$rs1, leaf));
  def NAME : Binary<mnemonic, value, second>;
  def : Pat<(i64 (sext value)), (!cast<Instruction>(NAME) $rs1, $rs2)>;
}
multiclass WordRegReg<string mnemonic, SDNode op> : WordOp<mnemonic, op, GPR, (i32 i32:$rs2)>;
multiclass WordRegImm<string mnemonic, SDNode op, Operand range>
    : WordOp<mnemonic, op, range, (i32 range:$rs2)>;

defm ADDW : WordRegReg<"addw", add>;
defm SUBW : WordRegReg<"subw", sub>;
defm SLLW : WordRegReg<"sllw", shl>;
defm SRLW : WordRegReg<"srlw", srl>;
defm SRAW : WordRegReg<"sraw", sra>;
defm MULW : WordRegReg<"mulw", mul>;
defm DIVW : WordRegReg<"divw", sdiv>;
defm DIVUW : WordRegReg<"divuw", udiv>;
defm REMW : WordRegReg<"remw", srem>;
defm REMUW : WordRegReg<"remuw", urem>;

defm ADDIW : WordRegImm<"addiw", add, simm12_word>;
defm SLLIW : WordRegImm<"slliw", shl, uimm5>;
defm SRLIW : WordRegImm<"srliw", srl, uimm5>;
defm SRAIW : WordRegImm<"sraiw", sra, uimm5>;

// Extensions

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
