// The bits of instructions, and the other ways to write them.
//
// An instruction states its bits as `field bits<32> Inst`. A variable in them is a *field*, and
// stands for the operand or the sub-operand of its name:
//
//   field bits<32> Inst;
//   bits<5> rd;
//   let Inst{11-7} = rd;
//
// A field holds a register's HWEncoding or an operand's number, which is already divided by its
// Scale. An operand type that is stored in another way has an Encode and a Decode.

// Whole bytes of an instruction of variable length. A subclass declares `field bits<n> Inst` and
// its fields, as an instruction does. The bytes are in the target's order.
//
// The piece is there exactly where `guard` holds, in which $name is the value of a field. The
// decoder evaluates a guard whose bits it has read already. Otherwise it tries the piece both ways,
// and the fields' bits in an absent one are 0. A guard that is one bit of a field, which no piece
// stores, is written (bit_field $name, n, 1): that bit is then whether the piece is there.
class EncodingPiece<dag guard = (all_of)> {
  dag Guard = guard;
  // A mask of the bits of fields that are stored inverted.
  int Inverted = 0;
  list<Fixup> Fixups = [];
  // Where that piece, of the same size, is there too and stands right before this one, the two are
  // the same bytes. Operands that would make them differ are refused.
  EncodingPiece SharedWith = ?;
}

// For an instruction that takes no room.
def NoBytes : EncodingPiece;

// The instruction `long` is assembled as `short` wherever it fits: the two have the names'
// operands in common, and each takes only its own classes, ranges, ties and features. Both are
// written with all their operands, which are names, registers and numbers:
//
//   def : ShorterForm<(ADDI $rd, X0, $imm), (C_LI $rd, $imm)>;
//
// The first that fits is taken. A branch gets the form that reaches. The disassembler prints
// `short` as the `long` of its first ShorterForm, but never as one that isAsmParserOnly.
class ShorterForm<dag long, dag short> {
  dag Long = long;
  dag Short = short;
  list<Predicate> Predicates = [];
  dag Guard = ?;
}

// Another text for an instruction, or for a pseudo, which the assembler then expands. `result` has
// all of its operands, though tied inputs may be left out. Each is a register, a number, an
// expression or a name from `text`. A name has its slot's type, unless it is written with another:
//
//   def : InstAlias<"mv $rd, $rs", (ADDI GPR:$rd, GPR:$rs, 0)>;
//
// The assembler tries instructions first, and then aliases in the order of definition. The
// disassembler prints the alias of the highest `priority` that fits, and none of priority 0.
class InstAlias<string text, dag result, int priority = 1> {
  string AsmString = text;
  dag ResultInst = result;
  int EmitPriority = priority;
  list<Predicate> Predicates = [];
  dag Guard = ?;
  // For printing, the names that stand only within expressions, in terms of the instruction's own
  // operands: (ops (sub 63, $last):$n).
  dag Recovered = (ops);
}

// The assembler also tries `from` as `to`, which is a whole mnemonic. A line that fits the `to` of
// two such defs is refused as ambiguous.
class MnemonicAlias<string from, string to> {
  string FromMnemonic = from;
  string ToMnemonic = to;
}
