// Shifts, rotations and counts.

class CountOf<IntSize w> { Operand Imm = !if(!eq(w, Quad), count64, count32); }

// A register or memory, by a number, by CL or by one: SHL32ri, SHL32rCL, SHL32r1, SHL32mi and so
// on. The first selects what is in `selected`.
multiclass ShiftForms<string mnemonic, int digit, IntSize w, list<SDNode> selected = []> {
  defvar name = mnemonic#w.Suffix;
  defvar count = CountOf<w>.Imm;

  let Defs = [EFLAGS], hasEncoding = !ge(digit, 0) in {
    let extendsResult = !ge(w.Bits, 32) in {
      def ri  : InPlace<name, w.Reg, (ins count:$n), "$$$n, $dst",
                        !foreach(op, selected, (set w.Reg:$dst, (op w.Reg:$a, count:$n)))>,
                EncMI<0xC1, digit, w>;
      def rCL : InPlace<name, w.Reg, (ins GR8_C:$n), "$n, $dst">, EncM<0xD3, digit, w>;
      def r1  : InPlace<name, w.Reg, (ins), "$dst">, EncM<0xD1, digit, w>;
    }
    def mi  : Update<name, (ins count:$n), "$$$n, ">, EncMI<0xC1, digit, w>;
    def mCL : Update<name, (ins GR8_C:$n), "$n, ">, EncM<0xD3, digit, w>;
    def m1  : Update<name>, EncM<0xD1, digit, w>;
  }
}

multiclass ShortShifts {
  def : Shortens<NAME#"ri", (ops $dst, $a, 1), NAME#"r1", (ops $dst, $a)>;
  def : Shortens<NAME#"mi", (ops $address, 1), NAME#"m1", (ops $address)>;
}

// A variable count is in CL. The hardware takes it modulo the width, so whatever changes only its
// higher bits is dropped.
multiclass Shift<string mnemonic, SDNode op, int digit = -1> {
  if !ge(digit, 0) then
  foreach w = NarrowWidths in
  defm NAME#w.Bits : ShiftForms<mnemonic, digit, w>, ShortShifts;

  foreach w = FullWidths in {
    defm NAME#w.Bits : ShiftForms<mnemonic, digit, w, [op]>;
    if !ge(digit, 0) then
    defm NAME#w.Bits : ShortShifts;

    defvar mask = !sub(w.Bits, 1);
    foreach amount = [(w.Type w.Type:$n), (and w.Type:$n, mask), (zext i8:$n)] #
                     !if(!eq(w, Quad), [(zext i32:$n), (zext (and i32:$n, mask))], []<dag>) in
    def : Pat<(op w.Reg:$a, amount), (!cast<Instruction>(NAME#w.Bits#"rCL") $a, (Byte.Part $n))>;
  }
}

defm SHL : Shift<"shl", shl,  digit = 4>;
defm SHR : Shift<"shr", srl,  digit = 5>;
defm SAR : Shift<"sar", sra,  digit = 7>;
defm ROL : Shift<"rol", rotl, digit = 0>;
defm ROR : Shift<"ror", rotr, digit = 1>;

// Rotations through the carry flag.
foreach w = Widths in {
  let Uses = [EFLAGS] in {
    defm RCL#w.Bits : ShiftForms<"rcl", 2, w>;
    defm RCR#w.Bits : ShiftForms<"rcr", 3, w>;
  }
  defm RCL#w.Bits : ShortShifts;
  defm RCR#w.Bits : ShortShifts;
}

// A shift that fills with the bits of $b.
let Defs = [EFLAGS], extendsResult = true in
class DoubleShift<string mnemonic, RegisterClass reg, Operand count, dag value>
    : InPlace<mnemonic, reg, (ins reg:$b, count:$n), "$$$n, $b, $dst", [(set reg:$dst, value)]>;

def SHLD32rri8 : DoubleShift<"shldl", GR32, count32, (fshl GR32:$a, GR32:$b, count32:$n)>,
                 EncMRI<0x0FA4, Long>;
def SHLD64rri8 : DoubleShift<"shldq", GR64, count64, (fshl GR64:$a, GR64:$b, count64:$n)>,
                 EncMRI<0x0FA4, Quad>;
def SHRD32rri8 : DoubleShift<"shrdl", GR32, count32, (fshr GR32:$b, GR32:$a, count32:$n)>,
                 EncMRI<0x0FAC, Long>;
def SHRD64rri8 : DoubleShift<"shrdq", GR64, count64, (fshr GR64:$b, GR64:$a, count64:$n)>,
                 EncMRI<0x0FAC, Quad>;

multiclass OtherDoubleShifts<string mnemonic, int opcode> {
  foreach w = FullWidths in {
    defvar name = mnemonic#w.Suffix;
    let Defs = [EFLAGS] in {
      def NAME#w.Bits#mri8 : Update<name, (ins w.Reg:$b, CountOf<w>.Imm:$n), "$$$n, $b, ">,
                             EncMRI<opcode, w>;
      def NAME#w.Bits#rrCL : InPlace<name, w.Reg, (ins w.Reg:$b, GR8_C:$n), "$n, $b, $dst">,
                             EncMR<!add(opcode, 1), w>;
      def NAME#w.Bits#mrCL : Update<name, (ins w.Reg:$b, GR8_C:$n), "$n, $b, ">,
                             EncMR<!add(opcode, 1), w>;
    }
    def : AlsoWritten<name#"\t$b, $dst", NAME#w.Bits#"rrCL", (ops $dst, $b, CL)>;
  }
}
defm SHLD : OtherDoubleShifts<"shld", 0x0FA4>;
defm SHRD : OtherDoubleShifts<"shrd", 0x0FAC>;

// These copy bit $n to the carry flag, and then set, reset or complement it.
multiclass BitChange<string mnemonic, int opcode, int digit> {
  let Defs = [EFLAGS] in
  foreach w = FullWidths in {
    defvar name = mnemonic#w.Suffix;
    def NAME#w.Bits#rr  : InPlace<name, w.Reg, (ins w.Reg:$n), "$n, $dst">, EncMR<opcode, w>;
    def NAME#w.Bits#mr  : Update<name, (ins w.Reg:$n), "$n, ">, EncMR<opcode, w>;
    def NAME#w.Bits#ri8 : InPlace<name, w.Reg, (ins uimm8:$n), "$$$n, $dst">,
                          EncMI<0x0FBA, digit, w>;
    def NAME#w.Bits#mi8 : Update<name, (ins uimm8:$n), "$$$n, ">, EncMI<0x0FBA, digit, w>;
  }
}
defm BTS : BitChange<"bts", 0x0FAB, 5>;
defm BTR : BitChange<"btr", 0x0FB3, 6>;
defm BTC : BitChange<"btc", 0x0FBB, 7>;

// The positions of the lowest and the highest set bit. Given 0, they may write nothing.
let Defs = [EFLAGS], extendsResult = false in {
  // With the prefix, BSF has the bytes of the faster TZCNT, and is that on a processor that has it.
  let isAsmParserOnly = true in {
    def BSF32rr : Unary<"rep bsfl", cttz_zero_undef, GR32>, EncRM<0xF30FBC, Long>;
    def BSF64rr : Unary<"rep bsfq", cttz_zero_undef, GR64>, EncRM<0xF30FBC, Quad>;
  }
  defm PLAIN_BSF32 : MoveForms<"bsfl", 0x0FBC, GR32, GR32, Long>;
  defm PLAIN_BSF64 : MoveForms<"bsfq", 0x0FBC, GR64, GR64, Quad>;
  defm BSR32       : MoveForms<"bsrl", 0x0FBD, GR32, GR32, Long>;
  defm BSR64       : MoveForms<"bsrq", 0x0FBD, GR64, GR64, Quad>;
}
def : Pat<(ctlz_zero_undef GR32:$src), (XOR32ri (BSR32rr $src), 31)>;
def : Pat<(ctlz_zero_undef GR64:$src), (XOR64ri32 (BSR64rr $src), 63)>;

multiclass BitCount<string mnemonic, SDNode op, int opcode, Predicate feature> {
  let Defs = [EFLAGS], Predicates = [feature] in
  foreach w = FullWidths in {
    def NAME#w.Bits#rr : Unary<mnemonic#w.Suffix, op, w.Reg>, EncRM<opcode, w>;
    def NAME#w.Bits#rm : Load<mnemonic#w.Suffix, w.Reg>, EncRM<opcode, w>;
  }
}
defm POPCNT : BitCount<"popcnt", ctpop, 0xF30FB8, HasPOPCNT>;
defm LZCNT  : BitCount<"lzcnt",  ctlz,  0xF30FBD, HasLZCNT>;
defm TZCNT  : BitCount<"tzcnt",  cttz,  0xF30FBC, HasBMI>;

let extendsResult = true in {
  def BSWAP32r : UnaryR<"bswapl", bswap, GR32>, EncO<0x0FC8, Long>;
  def BSWAP64r : UnaryR<"bswapq", bswap, GR64>, EncO<0x0FC8, Quad>;
}
