// The string instructions. They read at RSI and write or compare at RDI, and then step those on.

class StringStep<string mnemonic, list<Register> defs, list<Register> uses> : Bare<mnemonic> {
  let Defs = defs;
  let Uses = uses # [EFLAGS];
}

// With a prefix, it runs RCX times, or until a comparison has the other outcome.
class Repeated<string mnemonic, list<Register> defs, list<Register> uses>
    : StringStep<mnemonic, defs # [RCX], uses # [RCX]>;

// The prefix comes before that of a Word.
class EncRepeated<int prefix, int opcode, IntSize w>
    : EncZO<!if(!eq(w, Word), !or(!shl(prefix, 16), 0x6600, opcode), !or(!shl(prefix, 8), opcode)),
            !if(!eq(w, Word), Long, w)>;

foreach w = Widths in {
  defvar size = !toupper(w.Suffix);
  defvar accumulator = [AL, AX, EAX, RAX][w.Index];

  let mayLoad = true, mayStore = true in {
    def MOVS#size : StringStep<"movs"#w.Suffix, [RDI, RSI], [RDI, RSI]>, EncZO<0xA5, w>;
    def REP_MOVS#size : Repeated<"rep movs"#w.Suffix, [RDI, RSI], [RDI, RSI]>,
                        EncRepeated<0xF3, 0xA5, w>;
  }
  let mayStore = true in {
    def STOS#size : StringStep<"stos"#w.Suffix, [RDI], [RDI, accumulator]>, EncZO<0xAB, w>;
    def REP_STOS#size : Repeated<"rep stos"#w.Suffix, [RDI], [RDI, accumulator]>,
                        EncRepeated<0xF3, 0xAB, w>;
  }
  let mayLoad = true in {
    def LODS#size : StringStep<"lods"#w.Suffix, [RSI, accumulator], [RSI]>, EncZO<0xAD, w>;
    def CMPS#size : StringStep<"cmps"#w.Suffix, [RDI, RSI, EFLAGS], [RDI, RSI]>, EncZO<0xA7, w>;
    def SCAS#size : StringStep<"scas"#w.Suffix, [RDI, EFLAGS], [RDI, accumulator]>, EncZO<0xAF, w>;
    def REPE_CMPS#size : Repeated<"repe cmps"#w.Suffix, [RDI, RSI, EFLAGS], [RDI, RSI]>,
                         EncRepeated<0xF3, 0xA7, w>;
    def REPNE_SCAS#size : Repeated<"repne scas"#w.Suffix, [RDI, EFLAGS], [RDI, accumulator]>,
                          EncRepeated<0xF2, 0xAF, w>;
  }
}

// They may be written with their operands, as clang does.
foreach w = Widths in {
  defvar size = !toupper(w.Suffix);
  defvar accumulator = ["%al", "%ax", "%eax", "%rax"][w.Index];
  def : AlsoWritten<"lods"#w.Suffix#"\t(%rsi), "#accumulator, "LODS"#size, (ops)>;
  foreach target = ["%es:(%rdi)", "(%rdi)"] in {
    def : AlsoWritten<"movs"#w.Suffix#"\t(%rsi), "#target, "MOVS"#size, (ops)>;
    def : AlsoWritten<"stos"#w.Suffix#"\t"#accumulator#", "#target, "STOS"#size, (ops)>;
    def : AlsoWritten<"cmps"#w.Suffix#"\t"#target#", (%rsi)", "CMPS"#size, (ops)>;
    def : AlsoWritten<"scas"#w.Suffix#"\t"#target#", "#accumulator, "SCAS"#size, (ops)>;
  }
}

// Whether they step up or down.
let Defs = [EFLAGS] in {
  def CLD : Bare<"cld">, EncZO<0xFC>;
  def STD : Bare<"std">, EncZO<0xFD>;
}
