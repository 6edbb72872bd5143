// The formats of the scalar unit. Its sources have 8 bits, and so name no vector register.

// One input.
class SOP1<Shape s>
    : GPUInstruction<[SALU], (outs s.Scalar:$sdst), (ins s.ScalarSource:$src0), "$sdst, $src0">,
      Literals<s.ScalarSource> {
  bits<7> sdst;
  bits<64> src0;
  field bits<32> Inst;
  let Inst{31-23} = 0b101111101;
  let Inst{22-16} = sdst;
  let Inst{15-8} = Opcode;
  let Inst{7-0} = src0{7-0};
}

// Two inputs.
class SOP2<Shape s, Shape second = s>
    : GPUInstruction<[SALU], (outs s.Scalar:$sdst),
                     (ins s.ScalarSource:$src0, second.ScalarSource:$src1), "$sdst, $src0, $src1">,
      Literals<s.ScalarSource, second.ScalarSource> {
  bits<7> sdst;
  bits<64> src0;
  bits<64> src1;
  field bits<32> Inst;
  let Inst{31-30} = 0b10;
  let Inst{29-23} = Opcode;
  let Inst{22-16} = sdst;
  let Inst{15-8} = src1{7-0};
  let Inst{7-0} = src0{7-0};
}

class ScalarBinary<SDPatternOperator op, Shape s> : SOP2<s> {
  let Pattern = [(set s.Scalar:$sdst, (op s.Scalar:$src0, s.Scalar:$src1))];
}

// A comparison.
class SOPC<Shape s>
    : GPUInstruction<[SALU], (outs), (ins s.ScalarSource:$src0, s.ScalarSource:$src1),
                     "$src0, $src1">,
      Literals<s.ScalarSource, s.ScalarSource> {
  let Defs = [SCC];
  bits<64> src0;
  bits<64> src1;
  field bits<32> Inst;
  let Inst{31-23} = 0b101111110;
  let Inst{22-16} = Opcode;
  let Inst{15-8} = src1{7-0};
  let Inst{7-0} = src0{7-0};
}

// Control of the program, with a number that is 0 if there is no operand.
class SOPP<dag inputs, string operands, list<dag> pattern = []>
    : GPUInstruction<[], (outs), inputs, operands, pattern> {
  let Size = 4;
  bits<16> number;
  let FieldOperands = !if(!empty(inputs), "", "number = $"#!getdagname(inputs, 0));
  field bits<32> Inst;
  let Inst{31-23} = 0b101111111;
  let Inst{22-16} = Opcode;
  let Inst{15-0} = !if(!empty(inputs), 0, number);
}
