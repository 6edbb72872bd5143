// How an instruction states its bits. It takes a further parent that says what Intel's manual says:
//
//   Opcode             Instruction       Op/En     here
//   89 /r              MOV r/m32, r32    MR        EncMR<0x89, Long>
//   REX.W F7 /3        NEG r/m64         M         EncM<0xF7, 3, Quad>
//   F3 0F 58 /r        ADDSS xmm, m32    RM        EncRM<0xF30F58>
//
// The letters say where each operand goes, destination first: R in ModRM's middle, M in the rest of
// it, O in the opcode, V in VEX, and I in an immediate. The operands' types tell a register from
// memory, and give the immediate's size.
//
// The width changes the opcode as it does throughout the machine: Byte clears its lowest bit, Word
// adds the prefix 66, and Quad sets REX.W.

// `fields` has one of Pieces.td's for each operand. "rm" stands for "address" too.
class OperandEncoding<int opcode, IntSize w, list<string> fields, int digit = -1> {
  int Opcode = !if(!eq(w, Byte), !and(opcode, -2), opcode);
  IntSize Width = w;
  list<string> Fields = fields;
  int Digit = digit;
  bit HasRegisterInOpcode = false;
}
def NoEncoding : OperandEncoding<-1, Long, []>;
let HasRegisterInOpcode = true in
class RegisterInOpcode<int opcode, IntSize w, list<string> fields>
    : OperandEncoding<opcode, w, fields>;

class Enc<OperandEncoding encoding> { OperandEncoding Encoding = encoding; }
class EncZO<int opcode, IntSize w = Long>  : Enc<OperandEncoding<opcode, w, []>>;
class EncI<int opcode, IntSize w = Long>   : Enc<OperandEncoding<opcode, w, ["imm"]>>;
class EncO<int opcode, IntSize w = Long>   : Enc<RegisterInOpcode<opcode, w, ["rm"]>>;
class EncOI<int opcode, IntSize w = Long>  : Enc<RegisterInOpcode<opcode, w, ["rm", "imm"]>>;
class EncRM<int opcode, IntSize w = Long>  : Enc<OperandEncoding<opcode, w, ["reg", "rm"]>>;
class EncMR<int opcode, IntSize w = Long>  : Enc<OperandEncoding<opcode, w, ["rm", "reg"]>>;
class EncRMI<int opcode, IntSize w = Long> : Enc<OperandEncoding<opcode, w, ["reg", "rm", "imm"]>>;
class EncMRI<int opcode, IntSize w = Long> : Enc<OperandEncoding<opcode, w, ["rm", "reg", "imm"]>>;
class EncRVM<int opcode, IntSize w = Long> : Enc<OperandEncoding<opcode, w, ["reg", "vvvv", "rm"]>>;
class EncRMV<int opcode, IntSize w = Long> : Enc<OperandEncoding<opcode, w, ["reg", "rm", "vvvv"]>>;
class EncMVR<int opcode, IntSize w = Long> : Enc<OperandEncoding<opcode, w, ["rm", "vvvv", "reg"]>>;
class EncRVMI<int opcode, IntSize w = Long>
    : Enc<OperandEncoding<opcode, w, ["reg", "vvvv", "rm", "imm"]>>;
class EncRVMR<int opcode, IntSize w = Long>
    : Enc<OperandEncoding<opcode, w, ["reg", "vvvv", "rm", "is4"]>>;
class EncVM<int opcode, int digit, IntSize w = Long>
    : Enc<OperandEncoding<opcode, w, ["vvvv", "rm"], digit>>;
class EncVMI<int opcode, int digit, IntSize w = Long>
    : Enc<OperandEncoding<opcode, w, ["vvvv", "rm", "imm"], digit>>;
class EncM<int opcode, int digit, IntSize w = Long>
    : Enc<OperandEncoding<opcode, w, ["rm"], digit>>;
class EncMI<int opcode, int digit, IntSize w = Long>
    : Enc<OperandEncoding<opcode, w, ["rm", "imm"], digit>>;

// The psABI lets a linker change a few instructions that read the GOT: MOV, TEST and arithmetic
// into a register of 32 or 64 bits, CALL and JMP.
class LinkerMayRelax<bit may = true> { bit IsRelaxable = may; }

// In place of bits: the instruction is another one, under a name that suits the compiler.
class AssembledAs<dag instruction> {
  list<dag> AssemblesTo = [instruction];
  bit isCodeGenOnly = true;
}

// From those to pieces

// 0xF30F58 has the prefix F3, the escape 0F, and 58 last.
class OpcodeBytes<int opcode> {
  defvar leading = !filter(byte, !foreach(n, [24, 16, 8], !and(!srl(opcode, n), 0xFF)), byte);
  list<int> Prefixes = !filter(byte, leading, !or(!eq(byte, 0x66), !ge(byte, 0xF0)));
  list<int> Escapes = !listremove(leading, Prefixes);
  int Last = !and(opcode, 0xFF);
}

def NoOperand : DAGOperand;

// REX is there for 64 bits, or for a register from R8 up. Byte registers need it from the fourth
// up, since without it those are AH, CH, DH and BH.
class REXFor<bit w, DAGOperand reg, DAGOperand rm> {
  defvar hasReg = !ne(reg, NoOperand);
  defvar hasAddress = !isa<Address>(rm);
  defvar hasRM = !and(!ne(rm, NoOperand), !not(hasAddress));
  defvar none = (any_of);
  defvar needed = !con(
      !if(hasReg, (any_of (setge $reg, !if(!eq(reg, GR8), 4, 8))), none),
      !if(hasRM, (any_of (setge $rm, !if(!eq(rm, GR8), 4, 8))), none),
      !if(hasAddress, (any_of (bit_field $address, 16, 2)), none));

  list<EncodingPiece> Pieces = !cond(
      w              : [REX<(all_of), true, hasReg, hasRM, hasAddress>],
      !empty(needed) : []<EncodingPiece>,
      true           : [REX<needed, false, hasReg, hasRM, hasAddress>]);
}

// A linker that relaxes has to know whether the instruction has REX.
class RIPRelativeFor<bit isRelaxable, IntSize w, DAGOperand reg> {
  defvar relative = (is_rip_relative $address);
  list<EncodingPiece> Pieces = !cond(
      !not(isRelaxable)   : [RelativeDisp32<R_X86_64_GOTPCREL>],
      !eq(w, Quad)        : [RelativeDisp32<R_X86_64_REX_GOTPCRELX>],
      !eq(reg, NoOperand) : [RelativeDisp32<R_X86_64_GOTPCRELX>],
      true : [RelativeDisp32<R_X86_64_GOTPCRELX, (all_of relative, (setlt $reg, 8))>,
              RelativeDisp32<R_X86_64_REX_GOTPCRELX, (all_of relative, (setge $reg, 8))>]);
}

// The type of the operand in that field.
class OperandIn<string name, list<string> fields, dag operands> {
  DAGOperand Type = !foldl(NoOperand, !range(fields), found, n,
                           !if(!eq(fields[n], name), !getdagarg<DAGOperand>(operands, n), found));
}

// `operands` are in the order of the encoding's Fields. A condition may come after them.
class Layout<OperandEncoding e, dag operands, bit isRelaxable, int vexLength> {
  DAGOperand R = OperandIn<"reg", e.Fields, operands>.Type;
  DAGOperand M = OperandIn<"rm", e.Fields, operands>.Type;
  DAGOperand V = OperandIn<"vvvv", e.Fields, operands>.Type;
  DAGOperand Imm = OperandIn<"imm", e.Fields, operands>.Type;
  bit HasAddress = !isa<Address>(M);
  bit HasCondition = !if(!empty(operands), false,
                         !eq(!getdagarg<DAGOperand>(operands, !sub(!size(operands), 1)), ccode));
  OpcodeBytes Bytes = OpcodeBytes<e.Opcode>;

  defvar none = []<EncodingPiece>;
  defvar isQuad = !eq(e.Width, Quad);
  defvar addressPrefixes = !if(HasAddress, [SegmentPrefix], none) #
                           !if(!eq(M, mem32), [FixedByte<0x67>], none);
  defvar prefixes = !if(!or(!ne(vexLength, 0), !ne(V, NoOperand)),
      VEXFor<Bytes.Prefixes, Bytes.Escapes, isQuad, vexLength,
             VEXFields<!ne(R, NoOperand), !ne(V, NoOperand),
                       !and(!ne(M, NoOperand), !not(HasAddress)), HasAddress>>.Pieces,
      !if(!eq(e.Width, Word), [FixedByte<0x66>], none) #
      !foreach(byte, Bytes.Prefixes, FixedByte<byte>) #
      REXFor<isQuad, R, M>.Pieces #
      !foreach(byte, Bytes.Escapes, FixedByte<byte>));
  defvar opcode = !cond(e.HasRegisterInOpcode : OpcodePlusRegister<Bytes.Last>,
                        HasCondition          : OpcodePlusCondition<Bytes.Last>,
                        true                  : FixedByte<Bytes.Last>);
  defvar modRM = !cond(
      !or(!eq(M, NoOperand), e.HasRegisterInOpcode) : none,
      HasAddress : [MemoryModRM<e.Digit>, SIB, Disp8, AbsoluteDisp32] #
                   RIPRelativeFor<isRelaxable, e.Width, R>.Pieces,
      true       : [RegisterModRM<e.Digit>]);
  defvar immediate = !cond(!ne(Imm, NoOperand) : [ImmediateOf<!cast<Operand>(Imm)>.Piece],
                           !eq(!size(e.Fields), 4) : [RegisterInImmediate],
                           true : none);

  list<EncodingPiece> Pieces = addressPrefixes # prefixes # [opcode] # modRM # immediate;
  string FieldOperands = !interleave(!foreach(n, !range(e.Fields),
      !if(!and(HasAddress, !eq(e.Fields[n], "rm")), "address", e.Fields[n]) #
      " = $" # !getdagname(operands, n)), ", ");
}
