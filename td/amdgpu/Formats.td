// Instruction formats. An instruction's mnemonic is its name in lower case.

def SALU : InstructionKind;
def VALU : InstructionKind;
def VMEM : InstructionKind;

class GPUInstruction<list<InstructionKind> kinds, dag results, dag inputs, string operands,
                     list<dag> pattern = [], string mnemonic = !tolower(NAME)>
    : Instruction, OfKind<kinds> {
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = !if(!empty(operands), mnemonic, mnemonic#" "#operands);
  let Pattern = pattern;
  let Size = 8;
}

// A type as the two units see it: where it lives, and the operand that reads it.
class Shape<ValueType type, RegisterClass scalar, RegisterOperand scalarSource,
            RegisterClass vector, RegisterOperand vectorSource> {
  ValueType Type = type;
  RegisterClass Scalar = scalar;
  RegisterOperand ScalarSource = scalarSource;
  RegisterClass Vector = vector;
  RegisterOperand VectorSource = vectorSource;
}

def I32 : Shape<i32, SReg_32, SSrc_b32, VGPR_32, VCSrc_b32>;
def I64 : Shape<i64, SReg_64, SSrc_b64, VReg_64, VCSrc_b64>;
def F16 : Shape<f16, SReg_32, SSrc_b32, VGPR_32, VCSrc_b16>;
def F32 : Shape<f32, SReg_32, SSrc_b32, VGPR_32, VCSrc_b32>;
def F64 : Shape<f64, SReg_64, SSrc_b64, VReg_64, VCSrc_b64>;

//===- The scalar unit -===//

class SOP1<Shape s>
    : GPUInstruction<[SALU], (outs s.Scalar:$sdst), (ins s.ScalarSource:$src0), "$sdst, $src0">;

class SOP2<Shape s, Shape second = s>
    : GPUInstruction<[SALU], (outs s.Scalar:$sdst),
                     (ins s.ScalarSource:$src0, second.ScalarSource:$src1), "$sdst, $src0, $src1">;

class ScalarBinary<SDPatternOperator op, Shape s> : SOP2<s> {
  let Pattern = [(set s.Scalar:$sdst, (op s.Scalar:$src0, s.Scalar:$src1))];
}

class SOPC<Shape s>
    : GPUInstruction<[SALU], (outs), (ins s.ScalarSource:$src0, s.ScalarSource:$src1),
                     "$src0, $src1"> {
  let Defs = [SCC];
}

class SOPP<dag inputs, string operands, list<dag> pattern = []>
    : GPUInstruction<[], (outs), inputs, operands, pattern> {
  let Size = 4;
}

//===- The vector unit -===//

// Patterns ask for vector registers only. fold-operands brings in the scalar registers and the
// numbers that the limit in Hazards.td allows.
class VOP<dag results, dag inputs, string operands, list<dag> pattern = []>
    : GPUInstruction<[VALU], results, inputs, operands, pattern,
                     !subst("_e64", "", !tolower(NAME))> {
  let Uses = [EXEC];
}

class VOP1<SDPatternOperator op, Shape to, Shape from = to>
    : VOP<(outs to.Vector:$vdst), (ins from.VectorSource:$src0), "$vdst, $src0",
          [(set to.Vector:$vdst, (to.Type (op (from.Type from.Vector:$src0))))]>;

class VOP2<Shape s, Shape first = s>
    : VOP<(outs s.Vector:$vdst), (ins first.VectorSource:$src0, s.VectorSource:$src1),
          "$vdst, $src0, $src1">;

class VectorBinary<SDPatternOperator op, Shape s> : VOP2<s> {
  let Pattern = [(set s.Vector:$vdst, (s.Type (op s.Vector:$src0, s.Vector:$src1)))];
}

class VOP3<Shape s>
    : VOP<(outs s.Vector:$vdst),
          (ins s.VectorSource:$src0, s.VectorSource:$src1, s.VectorSource:$src2),
          "$vdst, $src0, $src1, $src2">;

class VOPC<CondCode condition, Shape s>
    : VOP<(outs SReg_1:$sdst), (ins s.VectorSource:$src0, s.VectorSource:$src1),
          "$sdst, $src0, $src1",
          [(set SReg_1:$sdst, (setcc (s.Type s.Vector:$src0), s.Vector:$src1, condition))]>;
