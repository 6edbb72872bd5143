// Comparisons, which set the flags, and the integer instructions that read them.

let Defs = [NZCV] in {
  // SUBS, ADDS and ANDS with the result thrown away.
  foreach w = Widths in {
    def CMP#w.Letter#ri : I<(outs), (ins w.RegOrSP:$a, addsub_imm:$imm), "cmp", "$a, $imm">;
    def CMN#w.Letter#ri : I<(outs), (ins w.RegOrSP:$a, addsub_imm:$imm), "cmn", "$a, $imm">;
    def CMP#w.Letter#rr : I<(outs), (ins w.Reg:$a, w.Reg:$b), "cmp", "$a, $b">;
    def CMP#w.Letter#rx : I<(outs), (ins w.RegOrSP:$a, GPR32:$b, arith_extend:$extend), "cmp",
                            "$a, $b, $extend">;
    def TST#w.Letter#ri : I<(outs), (ins w.Reg:$a, w.Bitmask:$imm), "tst", "$a, #$imm">;
    def TST#w.Letter#rr : I<(outs), (ins w.Reg:$a, w.Reg:$b), "tst", "$a, $b">;
  }

  foreach letter = ["S", "D"] in {
    defvar reg = !if(!eq(letter, "S"), FPR32, FPR64);
    def FCMP#letter#rr : I<(outs), (ins reg:$a, reg:$b), "fcmp", "$a, $b">;
    def FCMP#letter#ri : I<(outs), (ins reg:$a), "fcmp", "$a, #0.0">;
    // Compares if the condition holds, and otherwise sets the flags to $nzcv.
    let Uses = [NZCV] in
    def FCCMP#letter#rr : I<(outs), (ins reg:$a, reg:$b, uimm4:$nzcv, ccode:$cond), "fccmp",
                            "$a, $b, #$nzcv, $cond">;
  }
}

def integer_cc : SDNodeXForm<(lookup $x, SETEQ, CC_EQ, SETNE, CC_NE,
    SETGT, CC_GT, SETGE, CC_GE, SETLT, CC_LT, SETLE, CC_LE,
    SETUGT, CC_HI, SETUGE, CC_HS, SETULT, CC_LO, SETULE, CC_LS)>;
def float_cc : SDNodeXForm<(lookup $x, SETOEQ, CC_EQ, SETUNE, CC_NE, SETO, CC_VC, SETUO, CC_VS,
    SETOGT, CC_GT, SETOGE, CC_GE, SETOLT, CC_MI, SETOLE, CC_LS,
    SETUGT, CC_HI, SETUGE, CC_PL, SETULT, CC_LT, SETULE, CC_LE)>;

def equality : Conditions<[SETEQ, SETNE]>;
def one_float_test : Conditions<[SETOEQ, SETUNE, SETO, SETUO, SETOGT, SETOGE, SETOLT, SETOLE,
                                 SETUGT, SETUGE, SETULT, SETULE]>;
def two_float_tests : Conditions<[SETONE, SETUEQ]>;

class IntegerForm<dag source, dag compare, dag guard = (all_of)>
    : Form<source, (ops (integer_cc $cc)), [compare], guard>;

class IntegerCompares<IntSize w> {
  defvar CMPri = !cast<Instruction>("CMP"#w.Letter#"ri");
  defvar withConstant = (setcc w.RegOrSP:$a, imm:$n, cond:$cc);
  list<Form> Forms = [
    IntegerForm<(setcc w.Reg:$a, w.Reg:$b, cond:$cc),
                (!cast<Instruction>("CMP"#w.Letter#"rr") $a, $b)>,
    IntegerForm<withConstant, (CMPri $a, $n, 0), (setult $n, 0x1000)>,
    IntegerForm<withConstant, (CMPri $a, (bit_field $n, 12, 12), 12),
                (seteq (and $n, (not 0xfff000)), 0)>,
    IntegerForm<withConstant, (!cast<Instruction>("CMN"#w.Letter#"ri") $a, (ineg $n), 0),
                (all_of (setlt $n, 0), (setgt $n, -4096))>,
    IntegerForm<(setcc (and w.Reg:$a, w.Reg:$b), 0, equality:$cc),
                (!cast<Instruction>("TST"#w.Letter#"rr") $a, $b)>,
    IntegerForm<(setcc (and w.Reg:$a, w.Bitmask:$mask), 0, equality:$cc),
                (!cast<Instruction>("TST"#w.Letter#"ri") $a, $mask)>
  ];
}

class FloatCompares<string letter, RegisterClass reg> {
  defvar FCMP = !cast<Instruction>("FCMP"#letter#"rr");
  defvar ZeroFlag = 4;
  list<Form> Forms = [
    Form<(setcc reg:$a, reg:$b, one_float_test:$cc), (ops (float_cc $cc)), [(FCMP $a, $b)]>,
    Form<(setcc reg:$a, fpimm:$zero, one_float_test:$cc), (ops (float_cc $cc)),
         [(!cast<Instruction>("FCMP"#letter#"ri") $a)], (seteq $zero, 0)>,
    // No one condition says "equal or unordered", so the second compare makes unordered look equal.
    Form<(setcc reg:$a, reg:$b, two_float_tests:$cc),
         (ops (lookup $cc, SETUEQ, CC_EQ, SETONE, CC_NE)),
         [(FCMP $a, $b), (!cast<Instruction>("FCCMP"#letter#"rr") $a, $b, ZeroFlag, CC_VC)]>
  ];
}

// Each sets the flags and binds the condition to test. `condition` takes any i1.
def comparison : ComplexPattern<i1,
    IntegerCompares<Word>.Forms # IntegerCompares<Doubleword>.Forms #
    FloatCompares<"S", FPR32>.Forms # FloatCompares<"D", FPR64>.Forms>;
def condition : ComplexPattern<i1, comparison.Forms #
                                   [Form<(i1 i1:$bit), (ops CC_NE), [(TSTWri $bit, 1)]>]>;

// Gives $a if the condition holds, and otherwise `other`, which is in terms of $b.
class Choice<string mnemonic, RegisterClass reg, dag other>
    : I<(outs reg:$dst), (ins reg:$a, reg:$b, ccode:$cond), mnemonic, "$dst, $a, $b, $cond",
        [(set reg:$dst, (select condition:$cond, reg:$a, other))]> {
  let Uses = [NZCV];
}

foreach w = Widths in {
  def CSEL#w.Letter#r : Choice<"csel", w.Reg, (w.Type w.Reg:$b)>;
  def CSINC#w.Letter#r : Choice<"csinc", w.Reg, (add w.Reg:$b, 1)>;
  def CSINV#w.Letter#r : Choice<"csinv", w.Reg, (not w.Reg:$b)>;
  def CSNEG#w.Letter#r : Choice<"csneg", w.Reg, (ineg w.Reg:$b)>;
}

foreach w = Widths in {
  defvar CSEL = !cast<Instruction>("CSEL"#w.Letter#"r");
  defvar CSINC = !cast<Instruction>("CSINC"#w.Letter#"r");
  def : Pat<(select condition:$cc, w.Reg:$a, 0), (CSEL $a, w.Zero, $cc)>;
  def : Pat<(select condition:$cc, 0, w.Reg:$b), (CSEL w.Zero, $b, $cc)>;

  def : Pattern<(abs w.Reg:$a), [(!cast<Instruction>("CMP"#w.Letter#"ri") $a, 0, 0),
                                 (!cast<Instruction>("CSNEG"#w.Letter#"r") $a, $a, CC_PL)]>;

  def : Pat<(w.Type (zext comparison:$cc)), (CSINC w.Zero, w.Zero, (inverted $cc))>;
  def : Pat<(w.Type (sext comparison:$cc)),
            (!cast<Instruction>("CSINV"#w.Letter#"r") w.Zero, w.Zero, (inverted $cc))>;
  let AddedComplexity = 1 in
  def : Pat<(add w.Reg:$a, (zext comparison:$cc)), (CSINC $a, $a, (inverted $cc))>;
}

def : Pat<(i1 comparison:$cc), (CSINCWr WZR, WZR, (inverted $cc))>;
