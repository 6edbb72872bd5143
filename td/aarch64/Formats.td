// The shapes that instructions share. Most names are the mnemonic, the width (W or X) or precision
// (S or D), and the inputs' kinds: r is a register, i an immediate, s a shifted register and x an
// extended one. `defm ADD` makes ADDWri, ADDXrs and the rest of that family.

class I<dag results, dag inputs, string mnemonic, string operands, list<dag> pattern = []>
    : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = mnemonic # !if(!empty(operands), "", "\t") # operands;
  let Pattern = pattern;
  let Size = 4;
}

class Unary<string mnemonic, SDPatternOperator op, RegisterClass to, RegisterClass from = to>
    : I<(outs to:$dst), (ins from:$src), mnemonic, "$dst, $src", [(set to:$dst, (op from:$src))]>;

class Binary<string mnemonic, SDPatternOperator op, RegisterClass reg>
    : I<(outs reg:$dst), (ins reg:$a, reg:$b), mnemonic, "$dst, $a, $b",
        [(set reg:$dst, (op reg:$a, reg:$b))]>;

// `value` is in terms of $a, $b and $c.
class Ternary<string mnemonic, RegisterClass reg, dag value, RegisterClass factor = reg>
    : I<(outs reg:$dst), (ins factor:$a, factor:$b, reg:$c), mnemonic, "$dst, $a, $b, $c",
        [(set reg:$dst, value)]>;

// The X register that has zeros above this word.
def widened : OutPatFrag<(ops node:$word), (SUBREG_TO_REG 0, $word, sub_32)>;
// An X register of which only the lower half matters.
def loosely_widened : OutPatFrag<(ops node:$word),
                                 (INSERT_SUBREG (i64 (IMPLICIT_DEF)), $word, sub_32)>;
