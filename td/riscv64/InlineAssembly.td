// The constraints and modifiers of inline assembly, as the RISC-V C API has them.

def : RegisterConstraint<["r", "g", "X"], (add GPR)>;
def : RegisterConstraint<["f"], (add FPR64)>;
// Those that a compressed instruction can name.
def : RegisterConstraint<["cr"], (and GPR, GPRC)>;
def : RegisterConstraint<["cf"], (and FPR64, FPR64C)>;

def : NumberConstraint<["I"], (simm12 $x), "-2048 to 2047">;
def : NumberConstraint<["J"], (seteq $x, 0), "0">;
def : NumberConstraint<["K"], (setule $x, 31), "0 to 31">;
def : SymbolConstraint<["S"]>;

def : MemoryConstraint<["m", "o", "V", "g", "X"], GPR, 12>;
// An atomic instruction takes no offset.
def : MemoryConstraint<["A"], GPR>;
def : MemoryConstraint<["p"], GPR, 12> { let IsAddress = true; }

// `z` makes 0 a register, and `add%i2` is `addi` where operand 2 is no register.
def : AnyRegisterModifier<["z"]>;
def : NumberModifier<["z"]>;
def : NumberModifier<["z"], "zero", (seteq $x, 0)>;
def : AnyRegisterModifier<["i"], "">;
def : NumberModifier<["i"], "i">;
def : SymbolModifier<["i"], "i">;
def : AnyRegisterModifier<["N"], "$number">;
def : AnyRegisterModifier<["a"], "0($x)">;

def : MemoryModifier<["", "a"], "$offset($base)">;
