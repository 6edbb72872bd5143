// How a condition gets into the flags. A branch or a select has the leaf `condition:$cc`, which
// puts a compare right before it and binds the condition to test:
//
//   (setcc $a, 7, SETULT)   runs (CMPWri $a, 7, 0)   and binds CC_LO

// Integers

def integer_cc : SDNodeXForm<(lookup $x,
    SETEQ,  CC_EQ,  SETNE,  CC_NE,
    SETGT,  CC_GT,  SETGE,  CC_GE,  SETLT,  CC_LT,  SETLE,  CC_LE,
    SETUGT, CC_HI,  SETUGE, CC_HS,  SETULT, CC_LO,  SETULE, CC_LS)>;
def equality : Conditions<[SETEQ, SETNE]>;

class IntegerForm<dag source, dag compare, dag guard = (all_of)>
    : Form<source, (ops (integer_cc $cc)), [compare], guard>;

class IntegerCompares<IntSize w> {
  defvar CMPrr = [CMPWrr, CMPXrr][w.Index];
  defvar CMPri = [CMPWri, CMPXri][w.Index];
  defvar CMNri = [CMNWri, CMNXri][w.Index];
  defvar TSTrr = [TSTWrr, TSTXrr][w.Index];
  defvar TSTri = [TSTWri, TSTXri][w.Index];

  defvar withConstant = (setcc w.RegOrSP:$a, imm:$n, cond:$cc);
  list<Form> Forms = [
    IntegerForm<(setcc w.Reg:$a, w.Reg:$b, cond:$cc), (CMPrr $a, $b)>,
    IntegerForm<withConstant, (CMPri $a, $n, 0), (setult $n, 0x1000)>,
    IntegerForm<withConstant, (CMPri $a, (bit_field $n, 12, 12), 12),
                (seteq (and $n, (not 0xfff000)), 0)>,
    IntegerForm<withConstant, (CMNri $a, (ineg $n), 0), (all_of (setlt $n, 0), (setgt $n, -4096))>,
    IntegerForm<(setcc (and w.Reg:$a, w.Reg:$b), 0, equality:$cc), (TSTrr $a, $b)>,
    IntegerForm<(setcc (and w.Reg:$a, w.Bitmask:$mask), 0, equality:$cc), (TSTri $a, $mask)>
  ];
}

// Floats

def float_cc : SDNodeXForm<(lookup $x,
    SETOEQ, CC_EQ,  SETUNE, CC_NE,  SETO,   CC_VC,  SETUO,  CC_VS,
    SETOGT, CC_GT,  SETOGE, CC_GE,  SETOLT, CC_MI,  SETOLE, CC_LS,
    SETUGT, CC_HI,  SETUGE, CC_PL,  SETULT, CC_LT,  SETULE, CC_LE)>;
def one_float_test : Conditions<[SETOEQ, SETUNE, SETO, SETUO, SETOGT, SETOGE, SETOLT, SETOLE,
                                 SETUGT, SETUGE, SETULT, SETULE]>;
def two_float_tests : Conditions<[SETONE, SETUEQ]>;

class FloatCompares<string letter, RegisterClass reg> {
  defvar FCMPrr = !cast<Instruction>("FCMP"#letter#"rr");
  defvar FCMPri = !cast<Instruction>("FCMP"#letter#"ri");
  defvar FCCMP  = !cast<Instruction>("FCCMP"#letter#"rr");

  defvar ZeroFlag = 4;
  list<Form> Forms = [
    Form<(setcc reg:$a, reg:$b, one_float_test:$cc), (ops (float_cc $cc)), [(FCMPrr $a, $b)]>,
    Form<(setcc reg:$a, fpimm:$zero, one_float_test:$cc), (ops (float_cc $cc)), [(FCMPri $a)],
         (seteq $zero, 0)>,
    // No one condition says "equal or unordered", so the second compare makes unordered look equal.
    Form<(setcc reg:$a, reg:$b, two_float_tests:$cc),
         (ops (lookup $cc, SETUEQ, CC_EQ, SETONE, CC_NE)),
         [(FCMPrr $a, $b), (FCCMP $a, $b, ZeroFlag, CC_VC)]>
  ];
}

// The leaves. `comparison` takes a setcc or a flag that arithmetic gives, and `condition` any i1.

def comparison : ComplexPattern<i1,
    IntegerCompares<Word>.Forms # IntegerCompares<Doubleword>.Forms #
    FloatCompares<"S", FPR32>.Forms # FloatCompares<"D", FPR64>.Forms #
    [Form<(i1 FlagC), (ops CC_HS)>, Form<Borrow, (ops CC_LO)>, Form<(i1 FlagV), (ops CC_VS)>]>;
def condition : ComplexPattern<i1, comparison.Forms #
                                   [Form<(i1 i1:$bit), (ops CC_NE), [(TSTWri $bit, 1)]>]>;
