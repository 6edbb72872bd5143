// The formats of the 32-bit instructions. One of these, as a further parent, gives a def its bits:
//
//   def ADD : RegReg<"add", add>, RType<0b0000000, 0b000, OP>;
//
//      31      25 24   20 19   15 14    12 11     7 6      0
//   R [ funct7   |  rs2  |  rs1  | funct3 |   rd   | opcode ]
//   I [       imm        |  rs1  | funct3 |   rd   | opcode ]
//   S [   imm    |  rs2  |  rs1  | funct3 |  imm   | opcode ]   and B, which shuffles the imm
//   U [                 imm               |   rd   | opcode ]   and J, likewise

// The major opcodes. LUI, AUIPC, JAL, JALR and the fused multiplications each have their own.
defvar LOAD      = 0b0000011;
defvar LOAD_FP   = 0b0000111;
defvar MISC_MEM  = 0b0001111;
defvar OP_IMM    = 0b0010011;
defvar OP_IMM_32 = 0b0011011;
defvar STORE     = 0b0100011;
defvar STORE_FP  = 0b0100111;
defvar AMO       = 0b0101111;
defvar OP        = 0b0110011;
defvar OP_32     = 0b0111011;
defvar OP_FP     = 0b1010011;
defvar BRANCH    = 0b1100011;
defvar SYSTEM    = 0b1110011;
// No standard extension will take these.
defvar CUSTOM_0  = 0b0001011;
defvar CUSTOM_1  = 0b0101011;
defvar CUSTOM_2  = 0b1011011;
defvar CUSTOM_3  = 0b1111011;

// The default of a multiclass's argument for an opcode: its instructions then only print.
defvar NoBits = -1;

class MajorOpcode<bits<7> opcode> {
  field bits<32> Inst;
  let Inst{6-0} = opcode;
}

class RType<bits<7> funct7, bits<3> funct3, bits<7> opcode> : MajorOpcode<opcode> {
  bits<5> rd;
  bits<5> rs1;
  bits<5> rs2;
  let Inst{31-7} = {funct7, rs2, rs1, funct3, rd};
}

// With one input, the place of the second tells instructions apart.
class UnaryType<bits<7> funct7, bits<5> selector, bits<3> funct3, bits<7> opcode>
    : RType<funct7, funct3, opcode> {
  let rs2 = selector;
}

// `Binary` calls its second input $rs2, even if that is a number.
class IType<bits<3> funct3, bits<7> opcode> : MajorOpcode<opcode> {
  bits<5> rd;
  bits<5> rs1;
  bits<12> imm;
  let Inst{31-7} = {imm, rs1, funct3, rd};
  string FieldOperands = "imm = $rs2";
  list<Fixup> Fixups = [Fixup<"imm", R_RISCV_LO12_I, lo>,
                        Fixup<"imm", R_RISCV_PCREL_LO12_I, pcrel_lo>,
                        Fixup<"imm", R_RISCV_TPREL_LO12_I, tprel_lo>];
}

// A shift of a word by a number is an RType, since five bits hold the amount.
class ShiftType<bits<6> funct6, bits<3> funct3, bits<7> opcode> : MajorOpcode<opcode> {
  bits<5> rd;
  bits<5> rs1;
  bits<6> shamt;
  let Inst{31-7} = {funct6, shamt, rs1, funct3, rd};
  string FieldOperands = "shamt = $rs2";
}

class LoadType<bits<3> funct3, bits<7> opcode> : IType<funct3, opcode> {
  let FieldOperands = "rs1 = $base, imm = $offset";
}

class SType<bits<3> funct3, bits<7> opcode> : MajorOpcode<opcode> {
  bits<5> rs1;
  bits<5> rs2;
  bits<12> imm;
  let Inst{31-7} = {imm{11-5}, rs2, rs1, funct3, imm{4-0}};
  string FieldOperands = "rs1 = $base, rs2 = $rs, imm = $offset";
  list<Fixup> Fixups = [Fixup<"imm", R_RISCV_LO12_S, lo>,
                        Fixup<"imm", R_RISCV_PCREL_LO12_S, pcrel_lo>,
                        Fixup<"imm", R_RISCV_TPREL_LO12_S, tprel_lo>];
}

class UType<bits<7> opcode> : MajorOpcode<opcode> {
  bits<5> rd;
  bits<20> imm;
  let Inst{31-7} = {imm, rd};
}

// In these two, `target` counts halfwords.

class BType<bits<3> funct3, bits<7> opcode> : MajorOpcode<opcode> {
  bits<5> rs1;
  bits<5> rs2;
  bits<12> target;
  let Inst{24-12} = {rs2, rs1, funct3};
  let Inst{31, 7, 30-25, 11-8} = target;
  list<Fixup> Fixups = [Fixup<"target", R_RISCV_BRANCH>];
}

class JType<bits<7> opcode> : MajorOpcode<opcode> {
  bits<5> rd;
  bits<20> target;
  let Inst{11-7} = rd;
  let Inst{31, 19-12, 20, 30-21} = target;
  list<Fixup> Fixups = [Fixup<"target", R_RISCV_JAL>];
}

// An IType without operands.
class PlainType<bits<12> funct12, bits<3> funct3, bits<7> opcode> : MajorOpcode<opcode> {
  let Inst{31-7} = {funct12, 0b00000, funct3, 0b00000};
}

// In place of a format: the instructions that the assembler makes of the def.
class Macro<list<dag> steps> { list<dag> AssemblesTo = steps; }
