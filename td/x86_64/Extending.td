// Zero and sign extensions of integers, from a register or from memory.

multiclass Extension<string mnemonic, SDNode op, IntSize to, IntSize from> {
  defvar name = mnemonic#from.Suffix#to.Suffix;
  def rr#from.Bits : Move<name, to.Reg, from.Reg>;
  def rm#from.Bits : Load<name, to.Reg>;

  // A result narrower than the register is as good.
  foreach type = [to.Type] # !if(!and(!eq(to, Long), !eq(from, Byte)), [i16], []<ValueType>) in {
    def : Pat<(type (op from.Type:$src)),
              (!cast<Instruction>(NAME#"rr"#from.Bits) (from.Part $src))>;
    def : Pat<(type (op (from.Type (load addr:$address)))),
              (!cast<Instruction>(NAME#"rm"#from.Bits) $address)>;
  }
}

defm MOVZX32 : Extension<"movz", zext, Long, Byte>; // MOVZX32rr8  MOVZX32rm8
defm MOVSX32 : Extension<"movs", sext, Long, Byte>; // MOVSX32rr8  MOVSX32rm8
defm MOVSX64 : Extension<"movs", sext, Quad, Byte>; // MOVSX64rr8  MOVSX64rm8
defm MOVZX32 : Extension<"movz", zext, Long, Word>; // MOVZX32rr16 MOVZX32rm16
defm MOVSX32 : Extension<"movs", sext, Long, Word>; // MOVSX32rr16 MOVSX32rm16
defm MOVSX64 : Extension<"movs", sext, Quad, Word>; // MOVSX64rr16 MOVSX64rm16
defm MOVSX64 : Extension<"movs", sext, Quad, Long>; // MOVSX64rr32 MOVSX64rm32

// Writing 32 bits zeroes the rest, so there is no need for a MOVZX64. Writing 8 or 16 keeps it.
def : LowPartWrite<GR32, zext, [(MOV32rr $dst, $src)]>;

def : Pat<(i64 (zext i8:$src)),   (widened (MOVZX32rr8 (Byte.Part $src)))>;
def : Pat<(i64 (zext i16:$src)),  (widened (MOVZX32rr16 (Word.Part $src)))>;
def : Pat<(i64 (zext GR32:$src)), (widened $src)>;

def : Pat<(i8 (ld addr:$address)),  (MOVZX32rm8 $address)>;
def : Pat<(i16 (ld addr:$address)), (MOVZX32rm16 $address)>;
def : Pat<(i64 (zext (i8 (load addr:$address)))),  (widened (MOVZX32rm8 $address))>;
def : Pat<(i64 (zext (i16 (load addr:$address)))), (widened (MOVZX32rm16 $address))>;

// Masks that are extensions, which need no copy of their input.
let AddedComplexity = 1 in {
  def : Pat<(and GR32:$src, 0xff),       (MOVZX32rr8 (Byte.Part $src))>;
  def : Pat<(and GR32:$src, 0xffff),     (MOVZX32rr16 (Word.Part $src))>;
  def : Pat<(and GR64:$src, 0xff),       (widened (MOVZX32rr8 (Byte.Part $src)))>;
  def : Pat<(and GR64:$src, 0xffff),     (widened (MOVZX32rr16 (Word.Part $src)))>;
  def : Pat<(and GR64:$src, 0xffffffff), (widened (MOV32rr (subreg sub_32bit, $src)))>;
}
