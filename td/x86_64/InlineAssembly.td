// The constraints and modifiers of inline assembly, as gcc's manual has them.

def : RegisterConstraint<["r", "q", "l", "jr", "jR", "g", "X"], (add GR64)>;
def : RegisterConstraint<["Q"], (add RAX, RCX, RDX, RBX)>;
def : RegisterConstraint<["R"], (add RAX, RCX, RDX, RSI, RDI, RBX)>;
// clang writes these as {ax} and so on.
def : RegisterConstraint<["a"], (add RAX)>;
def : RegisterConstraint<["b"], (add RBX)>;
def : RegisterConstraint<["c"], (add RCX)>;
def : RegisterConstraint<["d"], (add RDX)>;
def : RegisterConstraint<["S"], (add RSI)>;
def : RegisterConstraint<["D"], (add RDI)>;
def : RegisterPairConstraint<["A"], RAX, RDX>;
def : RegisterConstraint<["x", "v", "Y2", "Yi", "Yt", "X"], (add VR128)>;
def : RegisterConstraint<["Yz"], (add XMM0)>;

def : NumberConstraint<["I"], (setule $x, 31), "0 to 31">;
def : NumberConstraint<["J"], (setule $x, 63), "0 to 63">;
def : NumberConstraint<["K"], (seteq $x, (sext_inreg $x, 8)), "-128 to 127">;
def : NumberConstraint<["L"], (one_of $x, 0xff, 0xffff, 0xffffffff), "0xff, 0xffff or 0xffffffff">;
def : NumberConstraint<["M"], (setule $x, 3), "0 to 3">;
def : NumberConstraint<["N"], (setule $x, 255), "0 to 255">;
def : NumberConstraint<["O"], (setule $x, 127), "0 to 127">;
def : NumberConstraint<["e"], (seteq $x, (sext_inreg $x, 32)), "a signed number of 32 bits">;
def : NumberConstraint<["Z"], (setule $x, 0xffffffff), "an unsigned number of 32 bits">;
def : SymbolConstraint<["Ws"]>;

let SymbolGuard = (all_of SmallCodeModel, IsDirect) in {
  def : MemoryConstraint<["m", "o", "V", "g", "X"], GR64, 32>;
  def : MemoryConstraint<["p"], GR64, 32> { let IsAddress = true; }
}

class OnFlags<list<string> names, Constant condition>
    : FlagConstraint<!foreach(name, names, "@cc"#name), (SETCCr $dst, condition)>;
def : OnFlags<["o"],             COND_O>;   def : OnFlags<["no"],             COND_NO>;
def : OnFlags<["b", "c", "nae"], COND_B>;   def : OnFlags<["nb", "nc", "ae"], COND_AE>;
def : OnFlags<["e", "z"],        COND_E>;   def : OnFlags<["ne", "nz"],       COND_NE>;
def : OnFlags<["be", "na"],      COND_BE>;  def : OnFlags<["nbe", "a"],       COND_A>;
def : OnFlags<["s"],             COND_S>;   def : OnFlags<["ns"],             COND_NS>;
def : OnFlags<["p"],             COND_P>;   def : OnFlags<["np"],             COND_NP>;
def : OnFlags<["l", "nge"],      COND_L>;   def : OnFlags<["nl", "ge"],       COND_GE>;
def : OnFlags<["le", "ng"],      COND_LE>;  def : OnFlags<["nle", "g"],       COND_G>;

// Modifiers. Those that choose a register's size leave other operands as they are.

defvar PlainLetters = ["", "b", "h", "w", "k", "q", "x", "t", "g"];

def : RegisterModifier<["b"], (add GR8)>;
def : RegisterModifier<["w"], (add GR16)>;
def : RegisterModifier<["k"], (add GR32)>;
def : RegisterModifier<["q"], (add GR64)>;
def : RegisterModifier<["h"], (add RAX), "%ah">;
def : RegisterModifier<["h"], (add RBX), "%bh">;
def : RegisterModifier<["h"], (add RCX), "%ch">;
def : RegisterModifier<["h"], (add RDX), "%dh">;
def : RegisterModifier<["x"], (add VR128)>;
def : RegisterModifier<["t"], (add VR256)>;
def : RegisterModifier<["g"], (add VR128), "%zmm$number">;
def : AnyRegisterModifier<["P"]>;
def : RegisterModifier<["V"], (add GR64), "$name">;
def : AnyRegisterModifier<["a"], "($x)">;
def : AnyRegisterModifier<["A"], "*$x">;

def : NumberModifier<PlainLetters, "$$$x">;
def : NumberModifier<["P", "p"]>;
def : SymbolModifier<PlainLetters, "$$$x">;
def : SymbolModifier<["P", "p"]>;
def : SymbolModifier<["a"], "$x(%rip)">;

def : MemoryModifier<PlainLetters # ["a", "P"], "$offset($base)">;
def : MemoryModifier<PlainLetters # ["a", "P"], "($base)", (seteq $offset, 0)>;
def : MemoryModifier<PlainLetters # ["a"], "$offset(%rip)", (is_symbol $offset)>;
def : MemoryModifier<["P"], "$offset", (is_symbol $offset)>;
// The upper half of 16 bytes.
def : MemoryModifier<["H"], "$offset+8($base)">;
def : MemoryModifier<["H"], "$offset+8(%rip)", (is_symbol $offset)>;
