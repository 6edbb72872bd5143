// The shapes that instructions share. A name ends in its operands' kinds, destination first:
// r is a register, m memory and i an immediate. `defm ADD` makes ADD32rr, ADD8mi and the rest
// of that family.

class I<dag results, dag inputs, string mnemonic, string operands, list<dag> pattern = []>
    : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let AsmString = mnemonic # !if(!empty(operands), "", "\t") # operands;
  let Pattern = pattern;

  // A further parent from Encodings.td sets the first two. Without one, it has no bits.
  OperandEncoding Encoding = NoEncoding;
  bit IsRelaxable = false;
  // And one from VEX.td sets this.
  int VEXLength = 0;
  // The operands that the encoding's letters stand for.
  dag EncodedOperands = !con(!setdagop(results, ins), inputs);

  defvar layout = Layout<Encoding, EncodedOperands, IsRelaxable, VEXLength>;
  let Pieces = !if(!lt(Encoding.Opcode, 0), []<EncodingPiece>, layout.Pieces);
  let FieldOperands = !if(!lt(Encoding.Opcode, 0), "", layout.FieldOperands);

  // A further parent from Operations.td sets this. Without one, its Pattern is its meaning.
  Operation Performs = NoOperation;
  let Semantics = !if(!eq(Performs, NoOperation), ?,
                      Applied<Performs, Encoding.Width.Type, results, inputs>.Steps);
}

class Bare<string mnemonic> : I<(outs), (ins), mnemonic, "">;

class Unary<string mnemonic, SDPatternOperator op, RegisterClass to, RegisterClass from = to>
    : I<(outs to:$dst), (ins from:$src), mnemonic, "$src, $dst", [(set to:$dst, (op from:$src))]>;

// The result overwrites the first input, $a. `more` are the other inputs.
class InPlace<string mnemonic, RegisterClass reg, dag more, string operands, list<dag> pattern = []>
    : I<(outs reg:$dst), !con((ins reg:$a), more), mnemonic, operands, pattern> {
  let Constraints = "$a = $dst";
  let EncodedOperands = !con((ins reg:$dst), more);
}

class InPlaceRR<string mnemonic, RegisterClass reg, list<dag> pattern = []>
    : InPlace<mnemonic, reg, (ins reg:$b), "$b, $dst", pattern>;

class InPlaceRM<string mnemonic, RegisterClass reg, list<dag> pattern = []>
    : InPlace<mnemonic, reg, (ins mem:$b), "$b, $dst", pattern> {
  let mayLoad = true;
}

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

// Reads memory, and writes it back changed.
let mayLoad = true, mayStore = true in
class Update<string mnemonic, dag more = (ins), string operands = "">
    : I<(outs), !con((ins mem:$address), more), mnemonic, operands#"$address">;

// Most instructions take their last input from a register or from memory: NAME#rr and NAME#rm.

multiclass InPlaceForms<string mnemonic, int opcode, Operation does, RegisterClass reg,
                        IntSize w = Long> {
  def rr : InPlaceRR<mnemonic, reg>, EncRM<opcode, w>, Does<does>;
  def rm : InPlaceRM<mnemonic, reg>, EncRM<opcode, w>, Does<does>;
}

multiclass MoveForms<string mnemonic, int opcode, Operation does, RegisterClass to,
                     RegisterClass from, IntSize w = Long> {
  def rr : Move<mnemonic, to, from>, EncRM<opcode, w>, Does<does>;
  def rm : Load<mnemonic, to>, EncRM<opcode, w>, Does<does>;
}

// For multiclasses, which know their instructions by name.

class Shortens<string long, dag operands, string short, dag shortOperands = operands>
    : ShorterForm<!setdagop(operands, !cast<Instruction>(long)),
                  !setdagop(shortOperands, !cast<Instruction>(short))>;

class AlsoWritten<string text, string name, dag operands>
    : InstAlias<text, !setdagop(operands, !cast<Instruction>(name)), 0>;

// The 64-bit register that has zeros above this half.
def widened : OutPatFrag<(ops node:$long), (SUBREG_TO_REG 0, $long, sub_32bit)>;
