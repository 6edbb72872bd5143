// Shifts, bit fields, extensions and counts.

// Shifts by a register

// The hardware takes the amount modulo the width, so a mask that does the same is dropped.
multiclass VariableShift<string mnemonic, SDNode op> {
  foreach w = Widths in {
    def w.Letter#r : Binary<mnemonic, op, w.Reg>;

    defvar shift = !cast<Instruction>(NAME#w.Letter#"r");
    def : Pat<(op w.Reg:$a, (and w.Reg:$b, !sub(w.Bits, 1))), (shift $a, $b)>;
    if !eq(w, Doubleword) then
    def : Pat<(op GPR64:$a, (zext GPR32:$b)), (shift $a, (loosely_widened $b))>;
  }
}

defm LSLV : VariableShift<"lsl", shl>;
defm LSRV : VariableShift<"lsr", srl>;
defm ASRV : VariableShift<"asr", sra>;
defm RORV : VariableShift<"ror", rotr>;

def : Pat<(rotl GPR32:$a, GPR32:$n), (RORVWr $a, (SUBWrr WZR, $n))>;
def : Pat<(rotl GPR64:$a, GPR64:$n), (RORVXr $a, (SUBXrr XZR, $n))>;

// Bit fields, and so shifts by a constant

// Takes bits 0 to $last, rotates them right by $rotate, and extends what is above them.
class BitfieldMove<string mnemonic, IntSize w>
    : I<(outs w.Reg:$dst), (ins w.Reg:$src, w.BitIndex:$rotate, w.BitIndex:$last), mnemonic,
        "$dst, $src, #$rotate, #$last">;

def SBFMWri : BitfieldMove<"sbfm", Word>;
def SBFMXri : BitfieldMove<"sbfm", Doubleword>;
def UBFMWri : BitfieldMove<"ubfm", Word>;
def UBFMXri : BitfieldMove<"ubfm", Doubleword>;

// The register pair $high:$low, shifted right.
class ExtractFromPair<IntSize w>
    : I<(outs w.Reg:$dst), (ins w.Reg:$high, w.Reg:$low, w.BitIndex:$amount), "extr",
        "$dst, $high, $low, #$amount",
        [(set w.Reg:$dst, (fshr w.Reg:$high, w.Reg:$low, w.BitIndex:$amount))]>;

def EXTRWrri : ExtractFromPair<Word>;
def EXTRXrri : ExtractFromPair<Doubleword>;

def is_low_mask : Predicate<(all_of (setgt $x, 0), (seteq (and $x, (add $x, 1)), 0))>;

multiclass ShiftsByConstant<IntSize w, Instruction SBFM, Instruction UBFM, Instruction EXTR> {
  defvar top = !sub(w.Bits, 1);
  defvar leftwards = (and (ineg $n), top);

  def : Pat<(shl w.Reg:$a, w.BitIndex:$n), (UBFM $a, leftwards, (sub top, $n))>;
  def : Pat<(srl w.Reg:$a, w.BitIndex:$n), (UBFM $a, $n, top)>;
  def : Pat<(sra w.Reg:$a, w.BitIndex:$n), (SBFM $a, $n, top)>;
  let Guard = (is_low_mask $mask) in
  def : Pat<(and (srl w.Reg:$a, w.BitIndex:$n), imm:$mask),
            (UBFM $a, $n, (umin (add $n, (ctpop $mask), -1), top))>;

  def : Pat<(rotr w.Reg:$a, w.BitIndex:$n), (EXTR $a, $a, $n)>;
  def : Pat<(rotl w.Reg:$a, w.BitIndex:$n), (EXTR $a, $a, leftwards)>;
  let Guard = (setne $n, 0) in
  def : Pat<(fshl w.Reg:$high, w.Reg:$low, w.BitIndex:$n), (EXTR $high, $low, leftwards)>;
}

defm : ShiftsByConstant<Word,       SBFMWri, UBFMWri, EXTRWrri>;
defm : ShiftsByConstant<Doubleword, SBFMXri, UBFMXri, EXTRXrri>;

// Extensions

foreach type = [i1, i8, i16] in {
  defvar last = !sub(type.Size, 1);
  def : Pat<(i32 (zext type:$a)), (UBFMWri $a, 0, last)>;
  def : Pat<(i64 (zext type:$a)), (widened (UBFMWri $a, 0, last))>;
  def : Pat<(i32 (sext type:$a)), (SBFMWri $a, 0, last)>;
}
foreach type = [i1, i8, i16, i32] in
def : Pat<(i64 (sext type:$a)), (SBFMXri (loosely_widened $a), 0, !sub(type.Size, 1))>;

def : Pat<(i64 (zext GPR32:$a)), (widened $a)>;

class ExtendAndShift<SDNode extend, Instruction move>
    : Pat<(shl (i64 (extend GPR32:$a)), uimm6:$n),
          (move (loosely_widened $a), (and (ineg $n), 63), (umin (sub 63, $n), 31))>;
def : ExtendAndShift<sext, SBFMXri>;
def : ExtendAndShift<zext, UBFMXri>;

// Counts and reversals

def CLZWr  : Unary<"clz",  ctlz,       GPR32>;
def CLZXr  : Unary<"clz",  ctlz,       GPR64>;
def RBITWr : Unary<"rbit", bitreverse, GPR32>;
def RBITXr : Unary<"rbit", bitreverse, GPR64>;
def REVWr  : Unary<"rev",  bswap,      GPR32>;
def REVXr  : Unary<"rev",  bswap,      GPR64>;

def : Pat<(cttz GPR32:$a), (CLZWr (RBITWr $a))>;
def : Pat<(cttz GPR64:$a), (CLZXr (RBITXr $a))>;
