// Zbs: single bits.

def FeatureZbs : SubtargetFeature<"zbs", "Instructions on single bits">;
def HasZbs : Has<FeatureZbs>;

def with_bit    : PatFrag<(ops node:$a, node:$n), (or $a, (shl 1, $n))>;
def without_bit : PatFrag<(ops node:$a, node:$n), (and $a, (not (shl 1, $n)))>;
def flipped_bit : PatFrag<(ops node:$a, node:$n), (xor $a, (shl 1, $n))>;
def only_bit    : PatFrag<(ops node:$a, node:$n), (and (srl $a, $n), 1)>;

// The machine reads six bits of the number, so whatever changes only the higher ones is dropped.
def bit_number : PatFrags<(ops node:$n), [(i64 $n), (i64 (zext (i32 $n))), (i64 (and $n, 63))]>;

multiclass SingleBit<string mnemonic, PatFrag op, bits<6> funct6, bits<3> funct3> {
  def NAME : Binary<mnemonic, (op $rs1, (bit_number $rs2))>, RType<{funct6, 0}, funct3, OP>,
             Gives<(op $rs1, (and $rs2, 63))>;
  def I : I<(outs GPR:$rd), (ins GPR:$rs1, uimm6:$rs2), mnemonic#"i", "$rd, $rs1, $rs2">,
          ShiftType<funct6, funct3, OP_IMM>, OnRegisters<op>;
}

// Masks of one bit that are too large for ORI, XORI and ANDI.
def is_far_bit : Predicate<(all_of (seteq (ctpop $x), 1), (setuge $x, 0x800))>;
def far_bit : ImmLeaf<i64, (is_far_bit $x)>;
def all_but_far_bit : ImmLeaf<i64, (is_far_bit (not $x))>;

let Predicates = [HasZbs] in {
  defm BSET : SingleBit<"bset", with_bit,    0b001010, 0b001>;
  defm BCLR : SingleBit<"bclr", without_bit, 0b010010, 0b001>;
  defm BINV : SingleBit<"binv", flipped_bit, 0b011010, 0b001>;
  defm BEXT : SingleBit<"bext", only_bit,    0b010010, 0b101>;

  def : Pat<(shl 1, (bit_number $n)), (BSET X0, $n)>;
  def : Pat<(or i64:$a, far_bit:$mask), (BSETI $a, (cttz $mask))>;
  def : Pat<(xor i64:$a, far_bit:$mask), (BINVI $a, (cttz $mask))>;
  def : Pat<(and i64:$a, all_but_far_bit:$mask), (BCLRI $a, (cttz (not $mask)))>;
  def : Pat<(only_bit i64:$a, uimm6:$n), (BEXTI $a, $n)>;
}

foreach stem = ["bset", "bclr", "binv", "bext"] in
def : MnemonicAlias<stem, stem#"i">;
