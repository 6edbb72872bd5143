// The shapes that instructions share.

class I<dag results, dag inputs, string mnemonic, string operands, list<dag> pattern = []>
    : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = mnemonic # !if(!empty(operands), "", "\t") # operands;
  let Pattern = pattern;
  let Size = 4;
}

// Each of these gives `value`, which is in terms of its inputs.

class Unary<string mnemonic, dag value, RegisterClass to = GPR, RegisterClass from = to>
    : I<(outs to:$rd), (ins from:$rs1), mnemonic, "$rd, $rs1", [(set to:$rd, value)]>;

class Binary<string mnemonic, dag value, DAGOperand second = GPR>
    : I<(outs GPR:$rd), (ins GPR:$rs1, second:$rs2), mnemonic, "$rd, $rs1, $rs2",
        [(set GPR:$rd, value)]>;

class RegReg<string mnemonic, SDPatternOperator op, ValueType type = i64>
    : Binary<mnemonic, (type (op type:$rs1, type:$rs2))>;

class RegImm<string mnemonic, SDPatternOperator op, Operand range>
    : Binary<mnemonic, (op range.Type:$rs1, range:$rs2), range>;
