// How a condition gets into the flags.
//
// Most instructions overwrite the flags, so a comparison is not kept there for long. Each jump or
// select has the leaf `condition:$cond`, defined at the end of this file. The leaf takes the best
// of its forms. That form puts a compare right before the reader, and binds the condition to test:
//
//   source   (brcond (setcc $a, 7, SETULT), $target)
//   form     (CMP32ri $a, 7), and $cond is COND_B
//   reader   (JCC_1 $target, COND_B)

// Integers

def integer_cc : SDNodeXForm<(lookup $x,
    SETEQ,  COND_E,  SETNE,  COND_NE,
    SETGT,  COND_G,  SETGE,  COND_GE,  SETLT,  COND_L,  SETLE,  COND_LE,
    SETUGT, COND_A,  SETUGE, COND_AE,  SETULT, COND_B,  SETULE, COND_BE)>;
def equality : Conditions<[SETEQ, SETNE]>;

// For `source`, runs `compare` and tests the source's own condition, $cc.
class IntegerForm<dag source, dag compare> : Form<source, (ops (integer_cc $cc)), [compare]>;

class IntegerCompares<IntSize w> {
  defvar CMPrr  = [CMP8rr,  CMP16rr,  CMP32rr,  CMP64rr][w.Index];
  defvar CMPri  = [CMP8ri,  CMP16ri,  CMP32ri,  CMP64ri32][w.Index];
  defvar CMPrm  = [CMP8rm,  CMP16rm,  CMP32rm,  CMP64rm][w.Index];
  defvar CMPmr  = [CMP8mr,  CMP16mr,  CMP32mr,  CMP64mr][w.Index];
  defvar CMPmi  = [CMP8mi,  CMP16mi,  CMP32mi,  CMP64mi32][w.Index];
  defvar TESTrr = [TEST8rr, TEST16rr, TEST32rr, TEST64rr][w.Index];
  defvar TESTri = [TEST8ri, TEST16ri, TEST32ri, TEST64ri32][w.Index];
  defvar TESTmi = [TEST8mi, TEST16mi, TEST32mi, TEST64mi32][w.Index];

  defvar loaded = (w.Type (load addr:$address));
  // $a and $b as registers of this width.
  defvar a = (w.Part $a);
  defvar b = (w.Part $b);

  list<Form> Forms = [
    // TEST of a register with itself sets the flags as CMP with 0 would, and is shorter.
    IntegerForm<(setcc w.Type:$a, 0,         cond:$cc), (TESTrr a, a)>,
    IntegerForm<(setcc w.Type:$a, w.Imm:$n,  cond:$cc), (CMPri a, $n)>,
    IntegerForm<(setcc w.Type:$a, w.Type:$b, cond:$cc), (CMPrr a, b)>,
    IntegerForm<(setcc loaded,    w.Imm:$n,  cond:$cc), (CMPmi $address, $n)>,
    IntegerForm<(setcc loaded,    w.Type:$b, cond:$cc), (CMPmr $address, b)>,
    IntegerForm<(setcc w.Type:$a, loaded,    cond:$cc), (CMPrm a, $address)>,

    // Whether any bit of a mask is set.
    IntegerForm<(setcc (and w.Type:$a, w.Type:$b), 0, equality:$cc), (TESTrr a, b)>,
    IntegerForm<(setcc (and w.Type:$a, w.Imm:$n),  0, equality:$cc), (TESTri a, $n)>,
    IntegerForm<(setcc (and loaded,    w.Imm:$n),  0, equality:$cc), (TESTmi $address, $n)>
  ];
}

// Whether bit $n is set, as a & (1 << n) or as (a >> n) & 1. BT puts the bit in the carry flag, so
// "is 0" is COND_AE.
class BitTests<IntSize w> {
  defvar BT = !if(!eq(w, Quad), BT64rr, BT32rr);
  defvar carry = (ops (lookup $cc, SETEQ, COND_AE, SETNE, COND_B));

  list<Form> Forms = [
    Form<(setcc (and w.Type:$a, (shl 1, w.Type:$n)), 0, equality:$cc), carry, [(BT $a, $n)]>,
    Form<(setcc (and (srl w.Type:$a, w.Type:$n), 1), 0, equality:$cc), carry, [(BT $a, $n)]>
  ];
}

// Floats
//
// After (UCOMIS $a, $b), these conditions hold:
//
//                  A    AE   B    BE   E    NE   P    NP
//   $a > $b        x    x                   x         x
//   $a = $b             x         x    x              x
//   $a < $b                  x    x         x         x
//   unordered                x    x    x         x
//
// So eight of the fourteen comparisons are a column. Four more are one with $a and $b swapped:
// "ordered and less" is "above" the other way round.
def direct_float_test : Conditions<[SETOGT, SETOGE, SETULT, SETULE, SETUEQ, SETONE, SETO, SETUO]>;
def swapped_float_test : Conditions<[SETOLT, SETOLE, SETUGT, SETUGE]>;
// No column says "ordered and equal", or its opposite. CMPEQ gives a mask for it, and TEST looks at
// one bit of that. The bit is set for equal inputs, so "equal" is COND_NE.
def float_equality : Conditions<[SETOEQ, SETUNE]>;

def float_cc : SDNodeXForm<(lookup $x,
    SETOGT, COND_A,   SETOGE, COND_AE,  SETULT, COND_B,   SETULE, COND_BE, // direct
    SETOLT, COND_A,   SETOLE, COND_AE,  SETUGT, COND_B,   SETUGE, COND_BE, // swapped
    SETUEQ, COND_E,   SETONE, COND_NE,  SETO,   COND_NP,  SETUO,  COND_P,  // direct
    SETOEQ, COND_NE,  SETUNE, COND_E)>;                                    // by the mask

// `toInteger` moves the mask to a general register.
class FloatCompares<Precision p, Instruction toInteger> {
  defvar UCOMIS = [UCOMISSrr, UCOMISDrr][p.Index];
  defvar CMPEQ  = [CMPEQSSrr, CMPEQSDrr][p.Index];
  defvar TESTri = [TEST32ri,  TEST64ri32][p.Index];
  defvar tested = (ops (float_cc $cc));

  list<Form> Forms = [
    Form<(setcc p.Reg:$a, p.Reg:$b, direct_float_test:$cc),  tested, [(UCOMIS $a, $b)]>,
    Form<(setcc p.Reg:$a, p.Reg:$b, swapped_float_test:$cc), tested, [(UCOMIS $b, $a)]>,
    Form<(setcc p.Reg:$a, p.Reg:$b, float_equality:$cc),     tested,
         [(TESTri (toInteger (CMPEQ $a, $b)), 1)]>
  ];
}

// The leaves

// Takes a setcc, or a flag that arithmetic gives.
def comparison : ComplexPattern<i1, !listconcat(
    IntegerCompares<Byte>.Forms, IntegerCompares<Word>.Forms,
    IntegerCompares<Long>.Forms, IntegerCompares<Quad>.Forms,
    BitTests<Long>.Forms, BitTests<Quad>.Forms,
    FloatCompares<Single, MOVSS2DIrr>.Forms, FloatCompares<Double, MOVSDto64rr>.Forms,
    [Form<(i1 CF), (ops COND_B)>, Form<(i1 OF), (ops COND_O)>])>;

// Takes any i1. One that is already in a register is that register's lowest bit.
def condition : ComplexPattern<i1, comparison.Forms #
    [Form<(i1 i1:$bit), (ops COND_NE), [(TEST8ri (Byte.Part $bit), 1)]>]>;
