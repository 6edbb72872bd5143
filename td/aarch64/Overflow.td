// Arithmetic whose second result is a flag: overflow, and the carry from one word to the next.
// Conditions.td has the forms by which a branch or a select reads such a flag.

// `family` starts the names of the instructions, as "ADDS" does.
multiclass Overflows<string family, SDNode op, dag flag> {
  foreach w = Widths in {
    defvar constant = !cast<ComplexPattern>("positive"#w.Letter);
    def : Pat<(set $r, flag, (op w.Reg:$a, w.Reg:$b)),
              (!cast<Instruction>(family#w.Letter#"rr") $a, $b)>;
    def : Pat<(set $r, flag, (op w.RegOrSP:$a, constant:$b)),
              (!cast<Instruction>(family#w.Letter#"ri") $a, $b)>;
  }
}

defm : Overflows<"ADDS", uaddo, (i1 FlagC)>;
defm : Overflows<"ADDS", saddo, (i1 FlagV)>;
defm : Overflows<"SUBS", usubo, Borrow>;
defm : Overflows<"SUBS", ssubo, (i1 FlagV)>;

def : Pat<(set $r, FlagC, (uaddo_carry GPR64:$a, GPR64:$b, FlagC)),   (ADCSXr $a, $b)>;
def : Pat<(set $r, FlagC, (uaddo_carry GPR64:$a, 0, FlagC)),          (ADCSXr $a, XZR)>;
def : Pat<(set $r, Borrow, (usubo_carry GPR64:$a, GPR64:$b, Borrow)), (SBCSXr $a, $b)>;
def : Pat<(set $r, Borrow, (usubo_carry GPR64:$a, 0, Borrow)),        (SBCSXr $a, XZR)>;
def : Pat<(set $r, Borrow, (usubo_carry 0, GPR64:$b, Borrow)),        (SBCSXr XZR, $b)>;
def : Pat<(set $r, Borrow, (usubo 0, GPR64:$b)),                      (SUBSXrr XZR, $b)>;

def : Pat<(set FlagC, i1:$bit),  (CMPWri (ANDWri $bit, 1), 1, 0)>;
def : Pat<(set Borrow, i1:$bit), (CMPWrr WZR, (ANDWri $bit, 1))>;
