// What assembly can say of a symbol, and the psABI's relocation for each.

def plt      : Relocation<"$x@PLT",      "x86-plt">;
def gotpcrel : Relocation<"$x@GOTPCREL", "x86-gotpcrel">;
def tpoff    : Relocation<"$x@TPOFF",    "x86-tpoff">;
def gottpoff : Relocation<"$x@GOTTPOFF", "x86-gottpoff">;
def tlsgd    : Relocation<"$x@TLSGD",    "x86-tlsgd">;
// No pattern uses these.
def tlsld    : Relocation<"$x@TLSLD",    "x86-tlsld">;
def dtpoff   : Relocation<"$x@DTPOFF",   "x86-dtpoff">;
def got      : Relocation<"$x@GOT",      "x86-got">;
def gotoff   : Relocation<"$x@GOTOFF",   "x86-gotoff">;
def pltoff   : Relocation<"$x@PLTOFF",   "x86-pltoff">;

class FitsSigned<int size>   { dag Test = (seteq $x, (sext_inreg $x, size)); }
class FitsUnsigned<int size> { dag Test = (seteq (srl $x, size), 0); }
class FitsEither<int size>   { dag Test = (any_of FitsSigned<size>.Test, FitsUnsigned<size>.Test); }

// Every one fills whole bytes.
class Word8<int type, dag formula> : ELFRelocation<type, formula> {
  bits<64> value;
  field bits<8> Inst = value{7-0};
}
class Word16<int type, dag formula> : ELFRelocation<type, formula> {
  bits<64> value;
  field bits<16> Inst = value{15-0};
}
class Word32<int type, dag formula> : ELFRelocation<type, formula>, FitsSigned<32> {
  bits<64> value;
  field bits<32> Inst = value{31-0};
}
class Word64<int type, dag formula> : ELFRelocation<type, formula> {
  bits<64> value;
  field bits<64> Inst = value;
}

def R_X86_64_NONE : ELFRelocation<0>;

defvar SymbolAddress = (add $S, $A);
def R_X86_64_64  : Word64<1,  SymbolAddress>;
def R_X86_64_32  : Word32<10, SymbolAddress>, FitsUnsigned<32>;
def R_X86_64_32S : Word32<11, SymbolAddress>;
def R_X86_64_16  : Word16<12, SymbolAddress>, FitsEither<16>;
def R_X86_64_8   : Word8<14,  SymbolAddress>, FitsEither<8>;

defvar SymbolDistance = (sub SymbolAddress, $P);
let ResolvedLocally = true in {
  def R_X86_64_PC64 : Word64<24, SymbolDistance>;
  def R_X86_64_PC32 : Word32<2,  SymbolDistance>;
  def R_X86_64_PC16 : Word16<13, SymbolDistance>, FitsSigned<16>;
  def R_X86_64_PC8  : Word8<15,  SymbolDistance>, FitsSigned<8>;
  let MayUseStub = true in
  def R_X86_64_PLT32 : Word32<4, SymbolDistance>;
}

// With the two that end in X, the linker may change the instruction to use the symbol itself.
defvar EntryDistance = (sub (add $G, $A), $P);
def R_X86_64_GOTPCREL      : Word32<9,  EntryDistance>;
def R_X86_64_GOTPCREL64    : Word64<28, EntryDistance>;
def R_X86_64_GOTPCRELX     : Word32<41, EntryDistance>;
def R_X86_64_REX_GOTPCRELX : Word32<42, EntryDistance>;

def R_X86_64_TPOFF64  : Word64<18, (add $T, $A)>;
def R_X86_64_TPOFF32  : Word32<23, (add $T, $A)>;
def R_X86_64_GOTTPOFF : Word32<22, EntryDistance> { let Entry = ThreadOffsetEntry; }
def R_X86_64_TLSGD    : Word32<19, EntryDistance> { let Entry = ModuleAndOffsetEntry; }

// These count from the start of the GOT or of a module's thread-locals, which only a linker knows.
// No value passes their Test, so the loader refuses them.
let Test = (any_of) in {
  def R_X86_64_GOT32    : Word32<3,  (add $G, $A)>;
  def R_X86_64_GOT64    : Word64<27, (add $G, $A)>;
  def R_X86_64_GOTOFF64 : Word64<25, SymbolAddress>;
  def R_X86_64_PLTOFF64 : Word64<31, SymbolAddress>;
  def R_X86_64_TLSLD    : Word32<20, SymbolAddress>;
  def R_X86_64_DTPOFF32 : Word32<21, SymbolAddress>;
  def R_X86_64_DTPOFF64 : Word64<17, SymbolAddress>;
}
