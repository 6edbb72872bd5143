// AT&T syntax: its directives, and the other mnemonics that hand-written assembly uses.

def : AssemblySyntax {
  let RegisterPrefix = "%";
  let BranchesToAddresses = true;
  let FunctionAlignment = 16;
  let LoopAlignment = 16;
}

def : DataDirective<".word", 2>;
def : DataDirective<".value", 2>;
def : Directive<".code64", ChangesNoCode>;
// `noprefix` would change what lines mean.
let Matching = "^(prefix)?$" in
def : Directive<".att_syntax", SwitchesFeatures>;

// The letter for the width may be left out where the operands tell it.
multiclass Unsuffixed<list<string> mnemonics, list<IntSize> widths> {
  foreach mnemonic = mnemonics in
  foreach w = widths in
  def : MnemonicAlias<mnemonic, mnemonic#w.Suffix>;
}

defm : Unsuffixed<["mov", "add", "adc", "sub", "sbb", "and", "or", "xor", "cmp", "test", "inc",
                   "dec", "neg", "not", "mul", "imul", "div", "idiv", "shl", "shr", "sar", "rol",
                   "ror", "rcl", "rcr", "xchg", "xadd", "cmpxchg", "crc32"], Widths>;
defm : Unsuffixed<["lea"], [Word, Long, Quad]>;
defm : Unsuffixed<["bt", "bts", "btr", "btc", "bsf", "bsr", "bswap", "shld", "shrd", "popcnt",
                   "lzcnt", "tzcnt", "andn", "bextr", "blsi", "blsmsk", "blsr", "bzhi", "mulx",
                   "pdep", "pext", "rorx", "sarx", "shlx", "shrx"], FullWidths>;
defm : Unsuffixed<["push", "pop", "pushf", "popf", "call", "jmp", "ret", "movabs"], [Quad]>;
defm : Unsuffixed<["rdrand", "rdseed"], FullWidths>;
// Memory is taken for 32 bits.
defm : Unsuffixed<["nop", "cvtsi2ss", "cvtsi2sd"], [Long]>;

foreach w = Widths in {
  def : MnemonicAlias<"sal", "shl"#w.Suffix>;
  def : MnemonicAlias<"sal"#w.Suffix, "shl"#w.Suffix>;
}

// Intel's names.
foreach widths = ["bw", "bl", "bq", "wl", "wq"] in {
  def : MnemonicAlias<"movzx", "movz"#widths>;
  def : MnemonicAlias<"movsx", "movs"#widths>;
}
def : MnemonicAlias<"movsx",  "movslq">;
def : MnemonicAlias<"movsxd", "movslq">;
def : MnemonicAlias<"cbw",    "cbtw">;
def : MnemonicAlias<"cwde",   "cwtl">;
def : MnemonicAlias<"cdqe",   "cltq">;
def : MnemonicAlias<"cwd",    "cwtd">;
def : MnemonicAlias<"cdq",    "cltd">;
def : MnemonicAlias<"cqo",    "cqto">;

def : MnemonicAlias<"leaveq", "leave">;
def : MnemonicAlias<"repe",   "rep">;
def : MnemonicAlias<"repz",   "rep">;
def : MnemonicAlias<"repnz",  "repne">;
