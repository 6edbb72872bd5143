// Integer operations at a wider size. An operand is extended only as far as its high bits matter.

def : Widening<(imm)>, InEngine<EngineResizesConstant>;

foreach op = [add, sub, mul, and, or, xor] in
def : Widen<(op $a, $b), (trunc (op (wide_any $a), (wide_any $b)))>;

foreach op = [srl, udiv, urem, umin, umax] in
def : Widen<(op $a, $b), (trunc (op (wide_zext $a), (wide_zext $b)))>;

foreach op = [sdiv, srem, smin, smax] in
def : Widen<(op $a, $b), (trunc (op (wide_sext $a), (wide_sext $b)))>;

def : Widen<(shl $a, $b), (trunc (shl (wide_any $a), (wide_zext $b)))>;
def : Widen<(sra $a, $b), (trunc (sra (wide_sext $a), (wide_zext $b)))>;
def : Widen<(abs $a), (trunc (abs (wide_sext $a)))>;
def : Widen<(select $c, $a, $b), (trunc (select $c, (wide_any $a), (wide_any $b)))>;

// The value in the highest bits of the wider size.
def raised : PatFrag<(ops node:$a), (shl (wide_any $a), (sub Wide, Result))>;

// Narrower ones do better with a whole product.
let MinWidth = 33 in {
  def : Widen<(mulhu $a, $b), (trunc (mulhu (wide_zext $a), (raised $b)))>;
  def : Widen<(mulhs $a, $b), (trunc (mulhs (wide_sext $a), (raised $b)))>;
}

def : Widen<(ctpop $a), (trunc (ctpop (wide_zext $a)))>;
def : Widen<(ctlz $a), (trunc (sub (ctlz (wide_zext $a)), (sub Wide, Result)))>;
def : Widen<(cttz $a), (trunc (cttz_zero_undef (or (wide_any $a), (shl 1, Result))))>;
def : Widen<(ctlz_zero_undef $a), (trunc (ctlz_zero_undef (raised $a)))>;
def : Widen<(cttz_zero_undef $a), (trunc (cttz_zero_undef (wide_any $a)))>;

foreach op = [bswap, bitreverse] in
def : Widen<(op $a), (trunc (srl (op (wide_any $a)), (sub Wide, Result)))>;

foreach op = [zext, sext] in
def : Widen<(op $a), (trunc (Wide (op $a)))>;

// Sign extension keeps both orders, and zero extension only the unsigned one.
def unsigned_conditions : Conditions<[SETEQ, SETNE, SETUGT, SETUGE, SETULT, SETULE]>;
def : WidenInput<(setcc $a, $b, $cc), (setcc (wide_sext $a), (wide_sext $b), $cc)>;
let MaxWidth = 31 in
def : WidenInput<(setcc $a, $b, unsigned_conditions:$cc),
                 (setcc (wide_zext $a), (wide_zext $b), $cc)>;

def : WidenInput<(brcond $c, $target), (brcond (wide_any $c), $target)>;
def : Lower<(brcond $c, $target), (brcond (i1 (trunc $c)), $target)>, EveryWidth;
