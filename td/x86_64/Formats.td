// The shapes that instructions share. A name ends in its operands' kinds, destination first:
// r is a register, m memory and i an immediate. `defm ADD` makes ADD32rr, ADD8mi and the rest
// of that family.

class I<dag results, dag inputs, string mnemonic, string operands, list<dag> pattern = []>
    : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = mnemonic # !if(!empty(operands), "", "\t") # operands;
  let Pattern = pattern;
}

class Unary<string mnemonic, SDPatternOperator op, RegisterClass to, RegisterClass from = to>
    : I<(outs to:$dst), (ins from:$src), mnemonic, "$src, $dst", [(set to:$dst, (op from:$src))]>;

// The result overwrites the first input, $a. `more` are the other inputs.
class InPlace<string mnemonic, RegisterClass reg, dag more, string operands, list<dag> pattern = []>
    : I<(outs reg:$dst), !con((ins reg:$a), more), mnemonic, operands, pattern> {
  let Constraints = "$a = $dst";
}

class InPlaceRR<string mnemonic, RegisterClass reg, list<dag> pattern = []>
    : InPlace<mnemonic, reg, (ins reg:$b), "$b, $dst", pattern>;

class Move<string mnemonic, RegisterClass to, RegisterClass from>
    : I<(outs to:$dst), (ins from:$src), mnemonic, "$src, $dst">;

class Load<string mnemonic, RegisterClass reg>
    : I<(outs reg:$dst), (ins mem:$address), mnemonic, "$address, $dst"> {
  let mayLoad = true;
}

class Store<string mnemonic, DAGOperand source, string operand = "$src">
    : I<(outs), (ins mem:$address, source:$src), mnemonic, operand#", $address"> {
  let mayStore = true;
}

// The 64-bit register that has zeros above this half.
def widened : OutPatFrag<(ops node:$long), (SUBREG_TO_REG 0, $long, sub_32bit)>;
