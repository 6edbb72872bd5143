// The instructions that choose a value by the flags.

// Gives $a if the condition holds, and otherwise `other`, which is in terms of $b.
class Choice<string mnemonic, RegisterClass reg, dag other>
    : I<(outs reg:$dst), (ins reg:$a, reg:$b, any_ccode:$cond), mnemonic, "$dst, $a, $b, $cond",
        [(set reg:$dst, (select condition:$cond, reg:$a, other))]> {
  let Uses = [NZCV];
}
class ChoiceBits<IntSize w, bit inverts, bit increments> {
  bits<5> dst; bits<5> a; bits<5> b; bits<4> cond;
  field bits<32> Inst = {w.Is64, inverts, 0b011010100, b, cond, 0, increments, a, dst};
}
class FloatChoiceBits<Precision p> {
  bits<5> dst; bits<5> a; bits<5> b; bits<4> cond;
  field bits<32> Inst = {0b00011110, p.Code{1-0}, 1, b, cond, 0b11, a, dst};
}

def CSELWr    : Choice<"csel",  GPR32, (i32 GPR32:$b)>,    ChoiceBits<Word,       false, false>;
def CSELXr    : Choice<"csel",  GPR64, (i64 GPR64:$b)>,    ChoiceBits<Doubleword, false, false>;
def CSINCWr   : Choice<"csinc", GPR32, (add GPR32:$b, 1)>, ChoiceBits<Word,       false, true>;
def CSINCXr   : Choice<"csinc", GPR64, (add GPR64:$b, 1)>, ChoiceBits<Doubleword, false, true>;
def CSINVWr   : Choice<"csinv", GPR32, (not GPR32:$b)>,    ChoiceBits<Word,       true,  false>;
def CSINVXr   : Choice<"csinv", GPR64, (not GPR64:$b)>,    ChoiceBits<Doubleword, true,  false>;
def CSNEGWr   : Choice<"csneg", GPR32, (ineg GPR32:$b)>,   ChoiceBits<Word,       true,  true>;
def CSNEGXr   : Choice<"csneg", GPR64, (ineg GPR64:$b)>,   ChoiceBits<Doubleword, true,  true>;
def FCSELSrrr : Choice<"fcsel", FPR32, (f32 FPR32:$b)>,    FloatChoiceBits<Single>;
def FCSELDrrr : Choice<"fcsel", FPR64, (f64 FPR64:$b)>,    FloatChoiceBits<Double>;

// These change their input where the condition that is written holds.
multiclass ChoiceAliases<Register zero, Instruction CSINC, Instruction CSINV, Instruction CSNEG> {
  def : InstAlias<"cset $dst, $cond",     (CSINC $dst, zero, zero, inverse_ccode:$cond), 2>;
  def : InstAlias<"csetm $dst, $cond",    (CSINV $dst, zero, zero, inverse_ccode:$cond), 2>;
  def : InstAlias<"cinc $dst, $a, $cond", (CSINC $dst, $a, $a, inverse_ccode:$cond)>;
  def : InstAlias<"cinv $dst, $a, $cond", (CSINV $dst, $a, $a, inverse_ccode:$cond)>;
  def : InstAlias<"cneg $dst, $a, $cond", (CSNEG $dst, $a, $a, inverse_ccode:$cond)>;
}

defm : ChoiceAliases<WZR, CSINCWr, CSINVWr, CSNEGWr>;
defm : ChoiceAliases<XZR, CSINCXr, CSINVXr, CSNEGXr>;

def : Pat<(select condition:$cc, GPR32:$a, 0), (CSELWr $a, WZR, $cc)>;
def : Pat<(select condition:$cc, GPR64:$a, 0), (CSELXr $a, XZR, $cc)>;
def : Pat<(select condition:$cc, 0, GPR32:$b), (CSELWr WZR, $b, $cc)>;
def : Pat<(select condition:$cc, 0, GPR64:$b), (CSELXr XZR, $b, $cc)>;

def : Pattern<(abs GPR32:$a), [(CMPWri $a, 0, 0), (CSNEGWr $a, $a, CC_PL)]>;
def : Pattern<(abs GPR64:$a), [(CMPXri $a, 0, 0), (CSNEGXr $a, $a, CC_PL)]>;

// A comparison as a number. CSINC and CSINV change their input where the condition fails.

def : Pat<(i32 (zext comparison:$cc)), (CSINCWr WZR, WZR, (inverted $cc))>;
def : Pat<(i64 (zext comparison:$cc)), (CSINCXr XZR, XZR, (inverted $cc))>;
def : Pat<(i32 (sext comparison:$cc)), (CSINVWr WZR, WZR, (inverted $cc))>;
def : Pat<(i64 (sext comparison:$cc)), (CSINVXr XZR, XZR, (inverted $cc))>;
def : Pat<(i1 comparison:$cc),         (CSINCWr WZR, WZR, (inverted $cc))>;

let AddedComplexity = 1 in {
  def : Pat<(add GPR32:$a, (zext comparison:$cc)), (CSINCWr $a, $a, (inverted $cc))>;
  def : Pat<(add GPR64:$a, (zext comparison:$cc)), (CSINCXr $a, $a, (inverted $cc))>;
}
