// Shifts, rotations and counts.

class CountOf<IntSize w> { Operand Imm = !if(!eq(w, Long), count32, count64); }

// A variable count is in CL. The hardware takes it modulo the width, so whatever changes only its
// higher bits is dropped.
multiclass Shift<string mnemonic, SDNode op> {
  foreach w = FullWidths in {
    defvar count = CountOf<w>.Imm;
    let Defs = [EFLAGS], extendsResult = true in {
      def NAME#w.Bits#ri : InPlace<mnemonic#w.Suffix, w.Reg, (ins count:$n), "$$$n, $dst",
                                   [(set w.Reg:$dst, (op w.Reg:$a, count:$n))]>;
      def NAME#w.Bits#rCL : InPlace<mnemonic#w.Suffix, w.Reg, (ins GR8_C:$n), "$n, $dst">;
    }

    defvar mask = !sub(w.Bits, 1);
    foreach amount = [(w.Type w.Type:$n), (and w.Type:$n, mask), (zext i8:$n)] #
                     !if(!eq(w, Quad), [(zext i32:$n), (zext (and i32:$n, mask))], []<dag>) in
    def : Pat<(op w.Reg:$a, amount), (!cast<Instruction>(NAME#w.Bits#"rCL") $a, (Byte.Part $n))>;
  }
}

defm SHL : Shift<"shl", shl>;
defm SHR : Shift<"shr", srl>;
defm SAR : Shift<"sar", sra>;
defm ROL : Shift<"rol", rotl>;
defm ROR : Shift<"ror", rotr>;

// A shift that fills with the bits of $b.
let Defs = [EFLAGS], extendsResult = true in
class DoubleShift<string mnemonic, RegisterClass reg, Operand count, dag value>
    : InPlace<mnemonic, reg, (ins reg:$b, count:$n), "$$$n, $b, $dst", [(set reg:$dst, value)]>;

def SHLD32rri8 : DoubleShift<"shldl", GR32, count32, (fshl GR32:$a, GR32:$b, count32:$n)>;
def SHLD64rri8 : DoubleShift<"shldq", GR64, count64, (fshl GR64:$a, GR64:$b, count64:$n)>;
def SHRD32rri8 : DoubleShift<"shrdl", GR32, count32, (fshr GR32:$b, GR32:$a, count32:$n)>;
def SHRD64rri8 : DoubleShift<"shrdq", GR64, count64, (fshr GR64:$b, GR64:$a, count64:$n)>;

// The positions of the lowest and the highest set bit. With the prefix, BSF is the faster TZCNT on
// a processor that has it. Given 0, they may write nothing.
let Defs = [EFLAGS], extendsResult = false in {
  def BSF32rr : Unary<"rep bsfl", cttz_zero_undef, GR32>;
  def BSF64rr : Unary<"rep bsfq", cttz_zero_undef, GR64>;
  def BSR32rr : I<(outs GR32:$dst), (ins GR32:$src), "bsrl", "$src, $dst">;
  def BSR64rr : I<(outs GR64:$dst), (ins GR64:$src), "bsrq", "$src, $dst">;
}
def : Pat<(ctlz_zero_undef GR32:$src), (XOR32ri (BSR32rr $src), 31)>;
def : Pat<(ctlz_zero_undef GR64:$src), (XOR64ri32 (BSR64rr $src), 63)>;

let Defs = [EFLAGS] in {
  def POPCNT32rr : Unary<"popcntl", ctpop, GR32>, Requires<[HasPOPCNT]>;
  def POPCNT64rr : Unary<"popcntq", ctpop, GR64>, Requires<[HasPOPCNT]>;
  def LZCNT32rr  : Unary<"lzcntl",  ctlz,  GR32>, Requires<[HasLZCNT]>;
  def LZCNT64rr  : Unary<"lzcntq",  ctlz,  GR64>, Requires<[HasLZCNT]>;
  def TZCNT32rr  : Unary<"tzcntl",  cttz,  GR32>, Requires<[HasBMI]>;
  def TZCNT64rr  : Unary<"tzcntq",  cttz,  GR64>, Requires<[HasBMI]>;
}

let extendsResult = true in {
  def BSWAP32r : UnaryR<"bswapl", bswap, GR32>;
  def BSWAP64r : UnaryR<"bswapq", bswap, GR64>;
}
