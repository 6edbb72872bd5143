// Scalar floating-point arithmetic. A half is only converted, and a quad only moved: the prelude's
// lowerings and library calls do the rest.

class FloatUnaryBits<Precision p, bits<6> opcode> {
  bits<5> dst; bits<5> src;
  field bits<32> Inst = {0b00011110, p.Code{1-0}, 1, opcode, 0b10000, src, dst};
}

multiclass FloatUnary<string mnemonic, SDNode op, int opcode = NoOpcode> {
  let hasEncoding = !ne(opcode, NoOpcode) in
  foreach p = Precisions in
  def p.Letter#r : Unary<mnemonic, op, p.Reg>, FloatUnaryBits<p, opcode>;
}

defm FABS   : FloatUnary<"fabs",   fabs,       0b000001>;
defm FNEG   : FloatUnary<"fneg",   fneg,       0b000010>;
defm FSQRT  : FloatUnary<"fsqrt",  fsqrt,      0b000011>;
defm FRINTN : FloatUnary<"frintn", froundeven, 0b001000>;
defm FRINTP : FloatUnary<"frintp", fceil,      0b001001>;
defm FRINTM : FloatUnary<"frintm", ffloor,     0b001010>;
defm FRINTZ : FloatUnary<"frintz", ftrunc,     0b001011>;
defm FRINTA : FloatUnary<"frinta", fround,     0b001100>;
defm FRINTX : FloatUnary<"frintx", frint,      0b001110>;
defm FRINTI : FloatUnary<"frinti", fnearbyint, 0b001111>;

class FloatBinaryBits<Precision p, bits<4> opcode> {
  bits<5> dst; bits<5> a; bits<5> b;
  field bits<32> Inst = {0b00011110, p.Code{1-0}, 1, b, opcode, 0b10, a, dst};
}

multiclass FloatBinary<string mnemonic, SDNode op, int opcode = NoOpcode> {
  let hasEncoding = !ne(opcode, NoOpcode) in
  foreach p = Precisions in
  def p.Letter#rr : Binary<mnemonic, op, p.Reg>, FloatBinaryBits<p, opcode>;
}

defm FMUL   : FloatBinary<"fmul",   fmul,     0b0000>;
defm FDIV   : FloatBinary<"fdiv",   fdiv,     0b0001>;
defm FADD   : FloatBinary<"fadd",   fadd,     0b0010>;
defm FSUB   : FloatBinary<"fsub",   fsub,     0b0011>;
defm FMAX   : FloatBinary<"fmax",   fmaximum, 0b0100>;
defm FMIN   : FloatBinary<"fmin",   fminimum, 0b0101>;
defm FMAXNM : FloatBinary<"fmaxnm", fmaxnum,  0b0110>;
defm FMINNM : FloatBinary<"fminnm", fminnum,  0b0111>;

// -(a * b)
def FNMULSrr : PlainBinary<"fnmul", FPR32>, FloatBinaryBits<Single, 0b1000>;
def FNMULDrr : PlainBinary<"fnmul", FPR64>, FloatBinaryBits<Double, 0b1000>;

// A product and a sum, rounded once.

class FloatTernaryBits<Precision p, bits<2> opcode> {
  bits<5> dst; bits<5> a; bits<5> b; bits<5> c;
  field bits<32> Inst = {0b00011111, p.Code{1-0}, opcode{1}, b, opcode{0}, c, a, dst};
}

def FMADDSrrr : Ternary<"fmadd", FPR32, (fma FPR32:$a, FPR32:$b, FPR32:$c)>,
                FloatTernaryBits<Single, 0b00>;
def FMADDDrrr : Ternary<"fmadd", FPR64, (fma FPR64:$a, FPR64:$b, FPR64:$c)>,
                FloatTernaryBits<Double, 0b00>;
def FMSUBSrrr : Ternary<"fmsub", FPR32, (fma (fneg FPR32:$a), FPR32:$b, FPR32:$c)>,
                FloatTernaryBits<Single, 0b01>;
def FMSUBDrrr : Ternary<"fmsub", FPR64, (fma (fneg FPR64:$a), FPR64:$b, FPR64:$c)>,
                FloatTernaryBits<Double, 0b01>;

// -a * b - c, and a * b - c.
def FNMADDSrrr : PlainTernary<"fnmadd", FPR32>, FloatTernaryBits<Single, 0b10>;
def FNMADDDrrr : PlainTernary<"fnmadd", FPR64>, FloatTernaryBits<Double, 0b10>;
def FNMSUBSrrr : PlainTernary<"fnmsub", FPR32>, FloatTernaryBits<Single, 0b11>;
def FNMSUBDrrr : PlainTernary<"fnmsub", FPR64>, FloatTernaryBits<Double, 0b11>;
