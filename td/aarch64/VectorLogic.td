// NEON's operations on bits. Those that treat all bits alike are written with lanes of bytes, and
// take the bits of the size for their opcode.

class LogicBits<Arrangement v, bits<3> opcode> : TwoVectorBits<v, opcode{2}, 0b00011, opcode{1-0}>;

// The bits of $a where $mask has ones, and else those of $b.
def chosen_bits : PatFrag<(ops node:$mask, node:$a, node:$b),
                          (or (and $a, $mask), (and $b, (not $mask)))>;

foreach v = LanesB in {
  defvar t = v.Type;
  def AND#t : VectorBinary<"and", v, (and t:$a, t:$b)>,       LogicBits<v, 0b000>;
  def BIC#t : VectorBinary<"bic", v, (and t:$a, (not t:$b))>, LogicBits<v, 0b001>;
  def ORR#t : VectorBinary<"orr", v, (or t:$a, t:$b)>,        LogicBits<v, 0b010>;
  def ORN#t : VectorBinary<"orn", v, (or t:$a, (not t:$b))>,  LogicBits<v, 0b011>;
  def EOR#t : VectorBinary<"eor", v, (xor t:$a, t:$b)>,       LogicBits<v, 0b100>;
  def NOT#t : VectorUnary<"mvn", v, (not t:$a)>, OneVectorBits<v, 1, 0b00101>;

  // These three differ in which input they overwrite.
  let Pattern = []<dag> in {
    def BSL#t : VectorTernary<"bsl", v, ?>, LogicBits<v, 0b101>, Computes<(chosen_bits $c, $a, $b)>;
    def BIT#t : VectorTernary<"bit", v, ?>, LogicBits<v, 0b110>, Computes<(chosen_bits $b, $a, $c)>;
    def BIF#t : VectorTernary<"bif", v, ?>, LogicBits<v, 0b111>, Computes<(chosen_bits $b, $c, $a)>;
  }
}

def : InstAlias<"mov ${dst}.8b, ${a}.8b", (ORRv8i8 $dst, $a, $a)>;
def : InstAlias<"mov ${dst}.16b, ${a}.16b", (ORRv16i8 $dst, $a, $a)>;
def : ReadAlias<"not ${dst}.8b, ${a}.8b", (NOTv8i8 $dst, $a)>;
def : ReadAlias<"not ${dst}.16b, ${a}.16b", (NOTv16i8 $dst, $a)>;

// So a choice overwrites none until after allocation, and then takes the one that fits.
multiclass BitChoice<Arrangement v, Instruction select, Instruction ifTrue, Instruction ifFalse> {
  defvar t = v.Type;
  def "" : Pseudo<(outs v.Reg:$dst), (ins v.Reg:$mask, v.Reg:$a, v.Reg:$b),
                  [(set v.Reg:$dst, (chosen_bits t:$mask, t:$a, t:$b))]>, Requires<[NeedsNEON]>;

  defvar choice = !cast<Instruction>(NAME);
  let Guard = (seteq $dst, $b) in
  def : Expansion<choice, [(ifTrue $dst, $dst, $a, $mask)]>;
  let Guard = (seteq $dst, $a) in
  def : Expansion<choice, [(ifFalse $dst, $dst, $b, $mask)]>;
  def : Expansion<choice, [(when (setne $dst, $mask), (COPY $dst, $mask)),
                           (select $dst, $dst, $a, $b)]>;

  foreach w = LanesBHSD in
  if !eq(w.Q, v.Q) then
  def : VectorPat<(w.Type (vselect $mask, $a, $b)), (choice $mask, $a, $b)>;
}

defm BSPv8i8  : BitChoice<Lanes8B,  BSLv8i8,  BITv8i8,  BIFv8i8>;
defm BSPv16i8 : BitChoice<Lanes16B, BSLv16i8, BITv16i8, BIFv16i8>;

// Counting and reversing

defm CLZ : OneVector<"clz", LanesBHS, 1, 0b00100, ctlz>;
defm CNT : OneVector<"cnt", LanesB,   0, 0b00101, ctpop>;

foreach v = LanesB in
def RBIT#v.Name : VectorUnary<"rbit", v, (bitreverse v.Type:$a)>,
                  OneVectorBits<v, 1, 0b00101, 0b01>;
