// The constraints and modifiers of inline assembly, as gcc's manual has them.

def : RegisterConstraint<["r", "g", "X"], (add GPR64)>;
def : RegisterConstraint<["Uci"], (sequence "X%u", 8, 11)>;
def : RegisterConstraint<["Ucj"], (sequence "X%u", 12, 15)>;
def : RegisterConstraint<["w", "X"], (add FPR128)>;
def : RegisterConstraint<["x"], (sequence "Q%u", 0, 15)>;
def : RegisterConstraint<["y"], (sequence "Q%u", 0, 7)>;

def fits_add : SDNodeXForm<(any_of (none_of (and $x, (not 0xfff))),
                                   (none_of (and $x, (not 0xfff000))))>;
def fits_word : SDNodeXForm<(any_of (seteq $x, (sext_inreg $x, 32)), (seteq $x, (low_word $x)))>;
// At most one of its four groups of 16 bits is not zero.
def fits_movz : SDNodeXForm<(setule (srl $x, (and (cttz $x), 48)), 0xffff)>;

def : NumberConstraint<["I"], (fits_add $x), "0 to 4095, or that times 4096">;
def : NumberConstraint<["J"], (fits_add (ineg $x)), "0 to -4095, or that times 4096">;
def : NumberConstraint<["K"], (all_of (fits_word $x), (is_bitmask (twice $x))),
                       "a mask for a logical instruction of 32 bits">;
def : NumberConstraint<["L"], (is_bitmask $x), "a mask for a logical instruction of 64 bits">;
def : NumberConstraint<["M"],
    (all_of (fits_word $x), (any_of (fits_movz (low_word $x)), (fits_movz (low_word (not $x))),
                                    (is_bitmask (twice $x)))),
    "a number that one MOV of 32 bits makes">;
def : NumberConstraint<["N"], (any_of (fits_movz $x), (fits_movz (not $x)), (is_bitmask $x)),
                       "a number that one MOV of 64 bits makes">;
def : NumberConstraint<["Z", "z"], (seteq $x, 0), "0">;
def : SymbolConstraint<["S"]>;

// Only a base suits every load and store.
def : MemoryConstraint<["m", "o", "V", "Q", "g", "X"], GPR64common>;
def : MemoryConstraint<["p"], GPR64common> { let IsAddress = true; }

class OnFlags<list<string> names, Constant condition>
    : FlagConstraint<!foreach(name, names, "@cc"#name),
                     (CSINCWr $dst, WZR, WZR, (inverted condition))>;
def : OnFlags<["eq"],       CC_EQ>;  def : OnFlags<["ne"],       CC_NE>;
def : OnFlags<["hs", "cs"], CC_HS>;  def : OnFlags<["lo", "cc"], CC_LO>;
def : OnFlags<["mi"],       CC_MI>;  def : OnFlags<["pl"],       CC_PL>;
def : OnFlags<["vs"],       CC_VS>;  def : OnFlags<["vc"],       CC_VC>;
def : OnFlags<["hi"],       CC_HI>;  def : OnFlags<["ls"],       CC_LS>;
def : OnFlags<["ge"],       CC_GE>;  def : OnFlags<["lt"],       CC_LT>;
def : OnFlags<["gt"],       CC_GT>;  def : OnFlags<["le"],       CC_LE>;

// Modifiers. Without one, a register has its whole name, whatever the operand's size.

def : RegisterModifier<["", "x"], (add GPR64)>;
def : RegisterModifier<["w"], (add GPR32)>;
def : RegisterModifier<["a"], (add GPR64), "[$x]">;
def : RegisterModifier<[""], (add FPR128), "v$number">;
foreach letter = ["b", "h", "s", "d", "q", "z"] in
def : RegisterModifier<[letter], (add FPR128), letter#"$number">;

def : NumberModifier<["w", "x"]>;
def : NumberModifier<["w"], "wzr", (seteq $x, 0)>;
def : NumberModifier<["x"], "xzr", (seteq $x, 0)>;

def : MemoryModifier<["", "a"], "[$base]">;
