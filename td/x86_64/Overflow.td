// Arithmetic whose second result is a flag: overflow, and the carry from one word to the next.
// Conditions.td has the forms by which a jump, a select or SETcc reads such a flag.

// Bytes and words live in 32-bit registers.
class WithFlag<IntSize w, dag operation, RegisterField flag, dag instruction>
    : Pat<(set $result, flag, operation), !cond(!eq(w, Byte) : (MOVZX32rr8 instruction),
                                                !eq(w, Word) : (MOVZX32rr16 instruction),
                                                true         : instruction)>;

// `family` starts the names of the instructions, as "ADD" does.
multiclass Overflows<string family, SDNode op, RegisterField flag> {
  foreach w = Widths in {
    defvar rr = !cast<Instruction>(family#w.Bits#"rr");
    defvar ri = !cast<Instruction>(family#w.Bits#"r"#w.I);
    defvar rm = !cast<Instruction>(family#w.Bits#"rm");
    def : WithFlag<w, (op w.Type:$a, w.Type:$b),      flag, (rr (w.Part $a), (w.Part $b))>;
    def : WithFlag<w, (op w.Type:$a, w.Imm:$b),       flag, (ri (w.Part $a), $b)>;
    def : WithFlag<w, (op w.Type:$a, (load addr:$b)), flag, (rm (w.Part $a), $b)>;
  }
}

defm : Overflows<"ADD", uaddo, CF>;
defm : Overflows<"ADD", saddo, OF>;
defm : Overflows<"SUB", usubo, CF>;
defm : Overflows<"SUB", ssubo, OF>;

def : WithFlag<Word, (smulo i16:$a, i16:$b), OF, (IMUL16rr (Word.Part $a), (Word.Part $b))>;
def : Pat<(set $r, OF, (smulo GR32:$a, GR32:$b)),  (IMUL32rr $a, $b)>;
def : Pat<(set $r, OF, (smulo GR64:$a, GR64:$b)),  (IMUL64rr $a, $b)>;
def : Pat<(set $r, OF, (smulo GR32:$a, imm32:$b)), (IMUL32rri $a, $b)>;
def : Pat<(set $r, OF, (smulo GR64:$a, imm64:$b)), (IMUL64rri32 $a, $b)>;
def : Pat<(set $r, OF, (umulo EAX, GR32:$b)),      (MUL32r $b)>;
def : Pat<(set $r, OF, (umulo GR64:$a, GR64:$b)),  (MUL64r $a, $b)>;

multiclass Links<SDNode op, Instruction rr, Instruction ri, Instruction rm> {
  def : Pat<(set $r, CF, (op GR64:$a, GR64:$b, CF)),        (rr $a, $b)>;
  def : Pat<(set $r, CF, (op GR64:$a, imm64:$b, CF)),       (ri $a, $b)>;
  def : Pat<(set $r, CF, (op GR64:$a, (load addr:$b), CF)), (rm $a, $b)>;
}

defm : Links<uaddo_carry, ADC64rr, ADC64ri32, ADC64rm>;
defm : Links<usubo_carry, SBB64rr, SBB64ri32, SBB64rm>;

def : Pat<(set CF, i1:$bit), (BT32ri8 $bit, 0)>;

// The same as intrinsics. The carry is a byte, and comes first among the arguments and the results.
multiclass CarryIntrinsic<SDNode op, Instruction rr, IntSize w> {
  defvar wide = !if(!eq(w, Quad), i128, i64);
  def NAME : Intrinsic<[i8, w.Type], [i8, w.Type, w.Type], [IntrNoMem]> {
    let Meaning = (ops (set $exact, (op (op (wide (zext $b)), (zext $c)), (zext (setne $a, 0)))),
                       (results (zext (bit_field $exact, w.Bits, 1)), (trunc $exact)));
  }
  def : Pattern<(set $carry, $r, (!cast<Intrinsic>(NAME) i8:$in, w.Reg:$a, w.Reg:$b)),
                [(ADD8ri (Byte.Part $in), -1), (set $value, (rr $a, $b)),
                 (results (MOVZX32rr8 (SETCCr COND_B)), $value)]>;
}
defm int_x86_addcarry_32  : CarryIntrinsic<add, ADC32rr, Long>;
defm int_x86_addcarry_64  : CarryIntrinsic<add, ADC64rr, Quad>;
defm int_x86_subborrow_32 : CarryIntrinsic<sub, SBB32rr, Long>;
defm int_x86_subborrow_64 : CarryIntrinsic<sub, SBB64rr, Quad>;
