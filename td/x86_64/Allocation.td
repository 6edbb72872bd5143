// Forms that the register allocator may give an instruction.

// LEA adds into a third register, and neither it nor MOV changes the flags.

def : NonDestructiveForm<MOV32r0, (MOV32ri $dst, 0)>;
def : NonDestructiveForm<MOV64r0, (MOV32ri64 $dst, 0)>;

multiclass ByLEA<Instruction LEA, Instruction ADDri, Instruction SHLri, Instruction ADDrr> {
  defvar a = (super GR64, $a);
  def : NonDestructiveForm<ADDri, (LEA $dst, a, 1, zero_reg, $b, zero_reg)>;
  let Guard = (one_of $n, 1, 2, 3) in
  def : NonDestructiveForm<SHLri, (LEA $dst, zero_reg, (scale_log2 $n), a, 0, zero_reg)>;
  def : NonDestructiveForm<ADDrr, (LEA $dst, a, 1, (super GR64, $b), 0, zero_reg)>;
}

defm : ByLEA<LEA64_32r, ADD32ri,   SHL32ri, ADD32rr>;
defm : ByLEA<LEA64r,    ADD64ri32, SHL64ri, ADD64rr>;

// Most instructions can take one operand from a stack slot.

// With that operand of `original` in a slot, it becomes (form before..., the slot, after...).
class InSlot<string original, string operand, string form, dag before, dag after = (ops)>
    : MemoryForm<!cast<Instruction>(original), operand,
                 !setdagop(!con(before, (ops $slot, 1, zero_reg, 0, zero_reg), after),
                           !cast<Instruction>(form))>;

foreach w = FullWidths in
foreach family = ["ADD", "SUB", "AND", "OR", "XOR"] in {
  defvar name = family#w.Bits;
  def : InSlot<name#"rr",    "b",   name#"rm",    (ops $dst, $a)>;
  def : InSlot<name#"rr",    "dst", name#"mr",    (ops), (ops $b)>;
  def : InSlot<name#"r"#w.I, "dst", name#"m"#w.I, (ops), (ops $b)>;
}

foreach w = Widths in {
  foreach name = ["CMP"#w.Bits, "TEST"#w.Bits] in {
    def : InSlot<name#"rr",    "a", name#"mr",    (ops), (ops $b)>;
    def : InSlot<name#"r"#w.I, "a", name#"m"#w.I, (ops), (ops $b)>;
  }
  def : InSlot<"CMP"#w.Bits#"rr", "b", "CMP"#w.Bits#"rm", (ops $a)>;
}

def : InSlot<"CMOV32rr", "b", "CMOV32rm", (ops $dst, $a), (ops $cond)>;
def : InSlot<"CMOV64rr", "b", "CMOV64rm", (ops $dst, $a), (ops $cond)>;
def : InSlot<"IMUL32rr", "b", "IMUL32rm", (ops $dst, $a)>;
def : InSlot<"IMUL64rr", "b", "IMUL64rm", (ops $dst, $a)>;

def : InSlot<"MOV32rr",     "src", "MOV32rm",     (ops $dst)>;
def : InSlot<"MOVZX32rr8",  "src", "MOVZX32rm8",  (ops $dst)>;
def : InSlot<"MOVZX32rr16", "src", "MOVZX32rm16", (ops $dst)>;
def : InSlot<"MOVSX32rr8",  "src", "MOVSX32rm8",  (ops $dst)>;
def : InSlot<"MOVSX32rr16", "src", "MOVSX32rm16", (ops $dst)>;
def : InSlot<"MOVSX64rr8",  "src", "MOVSX64rm8",  (ops $dst)>;
def : InSlot<"MOVSX64rr16", "src", "MOVSX64rm16", (ops $dst)>;
def : InSlot<"MOVSX64rr32", "src", "MOVSX64rm32", (ops $dst)>;

foreach name = ["ADDSS", "ADDSD", "SUBSS", "SUBSD", "MULSS", "MULSD", "DIVSS", "DIVSD"] in
foreach encoding = ["", "_VEX"] in
def : InSlot<name#"rr"#encoding, "b", name#"rm"#encoding, (ops $dst, $a)>;
