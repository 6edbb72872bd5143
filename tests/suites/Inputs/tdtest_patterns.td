// Added to AArch64 by test_tdtest.py. The wrong patterns pass the checks, since their
// instructions claim to mean something else.

def SUB_CLAIMED_SWAPPED : I<(outs GPR64:$dst), (ins GPR64:$a, GPR64:$b), "sub", "$dst, $a, $b">,
                          Waive<"text-shadowed", "a test"> {
  let Semantics = [(set $dst, (sub $b, $a))];
}
def SMAX_CLAIMED_UNSIGNED
    : I<(outs GPR32:$dst), (ins GPR32:$a, GPR32:$b), "cmp", "$a, $b\ncsel\t$dst, $a, $b, gt"> {
  let Size = 8;
  let Semantics = [(set $dst, (umax $a, $b)), (set Flags, ?)];
}

let AddedComplexity = 1 in {
  def Swapped : Pat<(sub GPR64:$a, GPR64:$b), (SUB_CLAIMED_SWAPPED $b, $a)>,
                Waive<"pattern-shadowed", "a test">;
  def WrongSign : Pat<(umax GPR32:$a, GPR32:$b), (SMAX_CLAIMED_UNSIGNED $a, $b)>;
}

def NeverReached : Pat<(i32 (trunc (i64 (zext GPR32:$a)))), (MOVWr $a)>;
def Excused : Pat<(i32 (trunc (i64 (sext GPR32:$a)))), (MOVWr $a)>,
              Untested<"the simplifier leaves none">;

def ADD_CLAIMED_NARROW
    : I<(outs V128:$dst), (ins V128:$a, V128:$b), "add", "${dst}.4s, ${a}.4s, ${b}.4s">,
      Waive<"text-shadowed", "a test"> {
  let Semantics = [(set $dst, (add v8i16:$a, $b))];
}
let AddedComplexity = 1 in
def WrongLanes : Pat<(add v8i16:$a, v8i16:$b), (ADD_CLAIMED_NARROW $a, $b)>,
                 Waive<"pattern-shadowed", "a test">;
def LanesNeverReached : Pat<(v8i16 (bitconvert (v4i32 (bitconvert (sub v8i16:$a, v8i16:$b))))),
                            (SUBv8i16 $a, $b)>, Requires<[NeedsNEON]>;

// An anonymous one.
def : Pat<(xor (or GPR64:$a, GPR64:$b), GPR64:$c), (EORXrr (ORRXrr $a, $b), $c)>;
