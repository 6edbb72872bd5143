// The instructions that choose a value by the flags.

// Gives $a if the condition holds, and otherwise `other`, which is in terms of $b.
class Choice<string mnemonic, RegisterClass reg, dag other>
    : I<(outs reg:$dst), (ins reg:$a, reg:$b, ccode:$cond), mnemonic, "$dst, $a, $b, $cond",
        [(set reg:$dst, (select condition:$cond, reg:$a, other))]> {
  let Uses = [NZCV];
}

def CSELWr    : Choice<"csel",  GPR32, (i32 GPR32:$b)>;
def CSELXr    : Choice<"csel",  GPR64, (i64 GPR64:$b)>;
def CSINCWr   : Choice<"csinc", GPR32, (add GPR32:$b, 1)>;
def CSINCXr   : Choice<"csinc", GPR64, (add GPR64:$b, 1)>;
def CSINVWr   : Choice<"csinv", GPR32, (not GPR32:$b)>;
def CSINVXr   : Choice<"csinv", GPR64, (not GPR64:$b)>;
def CSNEGWr   : Choice<"csneg", GPR32, (ineg GPR32:$b)>;
def CSNEGXr   : Choice<"csneg", GPR64, (ineg GPR64:$b)>;
def FCSELSrrr : Choice<"fcsel", FPR32, (f32 FPR32:$b)>;
def FCSELDrrr : Choice<"fcsel", FPR64, (f64 FPR64:$b)>;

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
