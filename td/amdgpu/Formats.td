// What all instructions share. An instruction's mnemonic is its name in lower case.

def SALU : InstructionKind;
def VALU : InstructionKind;
def VMEM : InstructionKind;

class GPUInstruction<list<InstructionKind> kinds, dag results, dag inputs, string operands,
                     list<dag> pattern = [], string mnemonic = !tolower(NAME)>
    : Instruction, OfKind<kinds> {
  string Mnemonic = mnemonic;
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = !if(!empty(operands), Mnemonic, Mnemonic#" "#operands);
  let Pattern = pattern;

  int Opcode = 0;
  let hasEncoding = false;
  let Size = !if(hasEncoding, 0, 8);
}

// Each format has its bits but for the opcode, which this gives: `def S_X : SOP2<I32>, OP<0x07>`.
defvar NoOpcode = -1;
class OP<int number> {
  int Opcode = number;
  bit hasEncoding = !ne(number, NoOpcode);
}

// A type as the two units see it: where it lives, and the operand that reads it.
class Shape<ValueType type, RegisterClass scalar, RegisterOperand scalarSource,
            RegisterClass vector, RegisterOperand vectorSource,
            RegisterOperand shortSource = vectorSource> {
  ValueType Type = type;
  RegisterClass Scalar = scalar;
  RegisterOperand ScalarSource = scalarSource;
  RegisterClass Vector = vector;
  RegisterOperand VectorSource = vectorSource;
  // For the first input of a vector instruction of 32 bits.
  RegisterOperand ShortSource = shortSource;
}

def I32 : Shape<i32, SReg_32, SSrc_b32, VGPR_32, VCSrc_b32, VSrc_b32>;
def I64 : Shape<i64, SReg_64, SSrc_b64, VReg_64, VCSrc_b64>;
def F16 : Shape<f16, SReg_32, SSrc_b32, VGPR_32, VCSrc_f16>;
def F32 : Shape<f32, SReg_32, SSrc_b32, VGPR_32, VCSrc_b32, VSrc_b32>;
def F64 : Shape<f64, SReg_64, SSrc_b64, VReg_64, VCSrc_b64>;

// The word that follows an instruction whose source has the literal's code.
def FirstLiteral : EncodingPiece<(is_literal_code $src0)> {
  bits<64> src0;
  field bits<32> Inst = src0{63-32};
}

// There is only one, so two sources that take it are the same number.
def SecondLiteral : EncodingPiece<(is_literal_code $src1)> {
  bits<64> src1;
  field bits<32> Inst = src1{63-32};
  let SharedWith = FirstLiteral;
}

// The pieces that the sources need.
class Literals<RegisterOperand first, RegisterOperand second = SSrc_b64> {
  list<EncodingPiece> Pieces =
      !listconcat(!if(!isa<LiteralSource>(first), [FirstLiteral], []<EncodingPiece>),
                  !if(!isa<LiteralSource>(second), [SecondLiteral], []<EncodingPiece>));
}
