// Inline assembly: where a constraint lets an operand be, and how a template prints it.
//
//   asm("add %w0, %w1, %2" : "=r"(sum) : "r"(a), "I"(5))    `r` and `I` are codes, `w` a modifier

// Constraints. A code is written as in LLVM IR, without the `^` or `@3` that gives its length. One
// that several defs list allows what any of them does.
class AsmConstraint<list<string> codes> { list<string> Codes = codes; }

// One of `registers`, which is a set such as (add GPR). Each stands for its narrower and wider
// names too, and the operand gets the narrowest that holds it.
class RegisterConstraint<list<string> codes, dag registers> : AsmConstraint<codes> {
  dag Registers = registers;
}

// An operand that is too wide for `low` has its upper half in `high`.
class RegisterPairConstraint<list<string> codes, Register low, Register high>
    : AsmConstraint<codes> {
  Register Low = low;
  Register High = high;
}

// A constant $x, read as signed or else as unsigned, that passes `test`. An error says that the
// code takes `wanted`.
class NumberConstraint<list<string> codes, dag test = (all_of), string wanted = "">
    : AsmConstraint<codes> {
  dag Test = test;
  string Wanted = wanted;
}

// A symbol with an offset.
class SymbolConstraint<list<string> codes> : AsmConstraint<codes>;

// Memory, at a register of `base` plus a signed offset of `offsetBits`, which may be 0.
class MemoryConstraint<list<string> codes, RegisterClass base, int offsetBits = 0>
    : AsmConstraint<codes> {
  RegisterClass Base = base;
  int OffsetBits = offsetBits;
  // Where this holds of the symbol $x, the offset may be that symbol, with no base.
  dag SymbolGuard = (any_of);
  // The operand is the address, and not what lies there.
  bit IsAddress = false;
}

// An output such as "=@cceq". `step` reads the flags, and sets $dst to 0 or 1.
class FlagConstraint<list<string> codes, dag step> : AsmConstraint<codes> { dag Step = step; }

// Modifiers. The letter "" is that of an operand which has none. Of the defs that fit an operand,
// the last prints it, so the general case stands first.
class AsmModifier<list<string> letters, string text, dag guard> {
  list<string> Letters = letters;
  string Text = text;
  dag Guard = guard;
}

// For a register that has a narrower or wider name among `registers`. That name is $x; $name is the
// same without the RegisterPrefix, and $number its HWEncoding.
class RegisterModifier<list<string> letters, dag registers, string text = "$x">
    : AsmModifier<letters, text, (all_of)> {
  dag Registers = registers;
}
// Likewise, with the name that the operand's size gives it.
class AnyRegisterModifier<list<string> letters, string text = "$x">
    : RegisterModifier<letters, (add), text>;

// In the guard and in Value, $x is the number. In the text, it is the Value.
class NumberModifier<list<string> letters, string text = "$x", dag guard = (all_of)>
    : AsmModifier<letters, text, guard> {
  dag Value = (add $x, 0);
}

class SymbolModifier<list<string> letters, string text = "$x", dag guard = (all_of)>
    : AsmModifier<letters, text, guard>;

// The text and the guard have $base and $offset.
class MemoryModifier<list<string> letters, string text, dag guard = (all_of)>
    : AsmModifier<letters, text, guard>;

// What holds on every machine

def : NumberConstraint<["i", "n", "g", "X"]>;
def : SymbolConstraint<["i", "s", "g", "X"]>;

def : AnyRegisterModifier<[""]>;
def : NumberModifier<["", "c", "a"]>;
def : NumberModifier<["n"]> { let Value = (ineg $x); }
def : SymbolModifier<["", "c", "a", "l"]>;
