// Loads and stores. Each comes in the four modes of AddressingModes.td, which is part of its name.

// What a load or a store moves: its size in bits, whether the register is a float's, and two bits:
//   00 stores    01 loads    10 loads and extends the sign to X    11 the same to W
// For 16 bytes, 10 stores and 11 loads.
class Transfer<int size, bit isFloat, int opcode> {
  int Log2 = !sub(!logtwo(size), 3);
  bits<2> SizeCode = !and(Log2, 3);
  bit IsFloat = isFloat;
  bits<2> Opcode = opcode;

  defvar type = !cast<ValueType>("i"#size);
  defvar extend = !if(!or(isFloat, !eq(opcode, 0b01)), zext, sext);
  dag Loading = (set $dst, (extend (type (ld $address))));
  dag Storing = (st type:$src, $address);
}

class ScaledOffsetBits<Transfer t> {
  bits<5> reg; bits<5> base; bits<12> offset;
  field bits<32> Inst = {t.SizeCode{1-0}, 0b111, t.IsFloat, 0b01, t.Opcode{1-0}, offset, base, reg};
  list<Fixup> Fixups = [
    Fixup<"offset", PageOffsetBySize[t.Log2], pageoff>,
    Fixup<"offset", ThreadOffsetBySize[t.Log2], tprel_lo12>
  ] # !if(!ne(t.Log2, 3), []<Fixup>, [
    Fixup<"offset", R_AARCH64_LD64_GOT_LO12_NC, got_pageoff>,
    Fixup<"offset", R_AARCH64_LD64_GOTPAGE_LO15, got_offset>,
    Fixup<"offset", R_AARCH64_TLSIE_LD64_GOTTPREL_LO12_NC, tprel_got_pageoff>,
    Fixup<"offset", R_AARCH64_TLSDESC_LD64_LO12, tlsdesc_pageoff>
  ]);
}

// `mode` is 00 for a plain offset, 01 for post, 10 without privilege and 11 for pre.
class ByteOffsetBits<Transfer t, bits<2> mode> {
  bits<5> reg; bits<5> base; bits<9> offset;
  field bits<32> Inst = {t.SizeCode{1-0}, 0b111, t.IsFloat, 0b00, t.Opcode{1-0}, 0,
                         offset, mode, base, reg};
}

class IndexBits<Transfer t, bit isX> {
  bits<5> reg; bits<5> base; bits<5> index; bits<1> signed; bits<1> scaled;
  field bits<32> Inst = {t.SizeCode{1-0}, 0b111, t.IsFloat, 0b00, t.Opcode{1-0}, 1, index,
                         signed, 1, isX, scaled, 0b10, base, reg};
}

// The register is in one of `loaded` and `stored`.
class Access<string mnemonic, dag loaded, dag stored, Operand address>
    : I<loaded, !con(stored, (ins address:$address)), mnemonic,
        !if(!empty(stored), "$dst", "$src")#", $address">;
class SteppingAccess<string mnemonic, dag loaded, dag stored, string address>
    : I<!con(loaded, (outs GPR64sp:$stepped)), !con(stored, (ins GPR64sp:$base, base_step:$offset)),
        mnemonic, !if(!empty(stored), "$dst", "$src")#", "#address> {
  // A store of its own base is unpredictable.
  let Constraints = "$base = $stepped"#!if(!empty(stored), "", ", @earlyclobber $stepped");
}

// The access is `steps`, at the base after its step (pre) or before it (post).
class Stepping<bit isPre, list<dag> steps> {
  defvar next = (add $base, $offset);
  list<dag> Semantics = [(set $address, !if(isPre, next, (i64 $base)))] # steps #
                        [(set $stepped, next)];
}

// Every mode of one access. `start` and `tail` are the ends of the mnemonic.
multiclass Accesses<string name, string start, string tail, dag loaded, dag stored, Transfer t,
                    bit encoded> {
  defvar modes = Modes<!shl(8, t.Log2)>.All;
  defvar mnemonic = start#"r"#tail;
  defvar steps = [!if(!empty(stored), t.Loading, t.Storing)];
  let mayLoad = !empty(stored), mayStore = !empty(loaded), hasEncoding = encoded,
      FieldOperands = !if(!empty(stored), "reg = $dst", "reg = $src") in {
    let Semantics = !if(encoded, steps, ?) in {
      def R#name#ui  : Access<mnemonic, loaded, stored, modes[0].Address>, ScaledOffsetBits<t>;
      def UR#name#i  : Access<start#"ur"#tail, loaded, stored, address_simm9>,
                       ByteOffsetBits<t, 0b00>;
      def R#name#roX : Access<mnemonic, loaded, stored, modes[2].Address>, IndexBits<t, true>;
      def R#name#roW : Access<mnemonic, loaded, stored, modes[3].Address>, IndexBits<t, false>;
    }

    if encoded then {
      def R#name#pre  : SteppingAccess<mnemonic, loaded, stored, "[$base, #$offset]!">,
                        ByteOffsetBits<t, 0b11>, Stepping<true, steps>;
      def R#name#post : SteppingAccess<mnemonic, loaded, stored, "[$base], #$offset">,
                        ByteOffsetBits<t, 0b01>, Stepping<false, steps>;
      if !not(t.IsFloat) then
      let Semantics = steps in
      def TR#name#i : Access<start#"tr"#tail, loaded, stored, address_simm9>,
                      ByteOffsetBits<t, 0b10>;
    }
  }
}

// An offset that is negative or misaligned makes an LDR an LDUR.
foreach tail = ["", "b", "h", "sb", "sh", "sw"] in
def : MnemonicAlias<"ldr"#tail, "ldur"#tail>;
foreach tail = ["", "b", "h"] in
def : MnemonicAlias<"str"#tail, "stur"#tail>;

// Loads

// `tail` ends the mnemonic.
multiclass Load<string name, string tail, RegisterClass reg, int size, int opcode = NoOpcode>
    : Accesses<name, "ld", tail, (outs reg:$dst), (ins),
               Transfer<size, !not(reg.RegTypes[0].isInteger), opcode>, !ne(opcode, NoOpcode)>;

defm LD : Load<"BB",  "b",  GPR32,  8,   0b01>; // LDRBBui  LDURBBi  LDRBBroX  LDRBBroW
defm LD : Load<"HH",  "h",  GPR32,  16,  0b01>; // LDRHHui  LDURHHi  LDRHHroX  LDRHHroW
defm LD : Load<"W",   "",   GPR32,  32,  0b01>; // LDRWui   LDURWi   LDRWroX   LDRWroW
defm LD : Load<"X",   "",   GPR64,  64,  0b01>; // LDRXui   LDURXi   LDRXroX   LDRXroW
defm LD : Load<"SBW", "sb", GPR32,  8,   0b11>; // LDRSBWui LDURSBWi LDRSBWroX LDRSBWroW
defm LD : Load<"SBX", "sb", GPR64,  8,   0b10>; // LDRSBXui LDURSBXi LDRSBXroX LDRSBXroW
defm LD : Load<"SHW", "sh", GPR32,  16,  0b11>; // LDRSHWui LDURSHWi LDRSHWroX LDRSHWroW
defm LD : Load<"SHX", "sh", GPR64,  16,  0b10>; // LDRSHXui LDURSHXi LDRSHXroX LDRSHXroW
defm LD : Load<"SW",  "sw", GPR64,  32,  0b10>; // LDRSWui  LDURSWi  LDRSWroX  LDRSWroW
defm LD : Load<"H",   "",   FPR16,  16,  0b01>; // LDRHui   LDURHi   LDRHroX   LDRHroW
defm LD : Load<"S",   "",   FPR32,  32,  0b01>; // LDRSui   LDURSi   LDRSroX   LDRSroW
defm LD : Load<"D",   "",   FPR64,  64,  0b01>; // LDRDui   LDURDi   LDRDroX   LDRDroW
defm LD : Load<"Q",   "",   FPR128, 128, 0b11>; // LDRQui   LDURQi   LDRQroX   LDRQroW
defm LD : Accesses<"B", "ld", "", (outs LowestByte:$dst), (ins), Transfer<8, true, 0b01>, true>;

class LiteralBits<bits<2> opcode, bit isFloat> {
  bits<5> reg; bits<19> target;
  field bits<32> Inst = {opcode, 0b011, isFloat, 0b00, target, reg};
  list<Fixup> Fixups = [Fixup<"target", R_AARCH64_LD_PREL_LO19>,
                        Fixup<"target", R_AARCH64_GOT_LD_PREL19, got_page>,
                        Fixup<"target", R_AARCH64_TLSIE_LD_GOTTPREL_PREL19, tprel_got_page>];
}
let mayLoad = true, FieldOperands = "reg = $dst" in
class LiteralLoad<string mnemonic, RegisterClass result, bits<2> opcode, bit isFloat,
                  dag value = (ld $target)>
    : I<(outs result:$dst), (ins literal_target:$target), mnemonic, "$dst, $target">,
      LiteralBits<opcode, isFloat>, Computes<value>;

def LDRWl  : LiteralLoad<"ldr",   GPR32,  0b00, false>;
def LDRXl  : LiteralLoad<"ldr",   GPR64,  0b01, false>;
def LDRSWl : LiteralLoad<"ldrsw", GPR64,  0b10, false, (sext (i32 (ld $target)))>;
def LDRSl  : LiteralLoad<"ldr",   FPR32,  0b00, true>;
def LDRDl  : LiteralLoad<"ldr",   FPR64,  0b01, true>;
def LDRQl  : LiteralLoad<"ldr",   FPR128, 0b10, true>;

// Selects the six loads of that name for `op`. With `widens`, the result is the whole X register.
multiclass Loads<string name, int size, ValueType type, PatFrag op, bit widens = false> {
  foreach mode = Modes<size>.All in {
    defvar instr = !cast<Instruction>("LD"#mode.Infix#name#mode.Suffix);
    def : Pat<(type (op mode.Match:$address)),
              !if(widens, (widened (instr $address)), (instr $address))>;
    // Any other address is a base with no offset.
    if !eq(mode.Suffix, "ui") then
    def : Pat<(type (op GPR64sp:$base)), !if(widens, (widened (instr $base, 0)), (instr $base, 0))>;
  }

  // A family without an opcode has no forms that step the base.
  if !exists<Instruction>("LDR"#name#"post") then {
    defvar outcome = (results !if(widens, (widened $value), (ops $value)), $stepped);
    def : Pattern<(together (type (op GPR64sp:$base)), (add $base, base_step:$offset)),
                  [(set $value, $stepped, (!cast<Instruction>("LDR"#name#"post") $base, $offset)),
                   outcome]>;
    def : Pattern<(together (type (op $next)), (set $next, (add GPR64sp:$base, base_step:$offset))),
                  [(set $value, $stepped, (!cast<Instruction>("LDR"#name#"pre") $base, $offset)),
                   outcome]>;
  }
}

defm : Loads<"BB",  8,   i8,   load>;
defm : Loads<"HH",  16,  i16,  load>;
defm : Loads<"W",   32,  i32,  load>;
defm : Loads<"X",   64,  i64,  load>;
defm : Loads<"H",   16,  f16,  load>;
defm : Loads<"S",   32,  f32,  load>;
defm : Loads<"D",   64,  f64,  load>;
defm : Loads<"Q",   128, f128, load>;

defm : Loads<"BB",  8,   i32,  zextloadi8>;
defm : Loads<"HH",  16,  i32,  zextloadi16>;
defm : Loads<"BB",  8,   i64,  zextloadi8,  widens = true>;
defm : Loads<"HH",  16,  i64,  zextloadi16, widens = true>;
defm : Loads<"SBW", 8,   i32,  sextloadi8>;
defm : Loads<"SBX", 8,   i64,  sextloadi8>;
defm : Loads<"SHW", 16,  i32,  sextloadi16>;
defm : Loads<"SHX", 16,  i64,  sextloadi16>;
defm : Loads<"SW",  32,  i64,  sextloadi32>;

// Stores

// `value` is matched as the stored value, and `operand` is what the instruction is given for it.
multiclass Stores<string name, int size, dag value, dag operand,
                  bit canStep = !exists<Instruction>("STR"#name#"post")> {
  foreach mode = Modes<size>.All in {
    defvar instr = !cast<Instruction>("ST"#mode.Infix#name#mode.Suffix);
    defvar storing = !setdagop(operand, instr);
    def : Pat<(store value, mode.Match:$address), !con(storing, (instr $address))>;
    if !eq(mode.Suffix, "ui") then
    def : Pat<(store value, GPR64sp:$base), !con(storing, (instr $base, 0))>;
  }

  if canStep then {
    defvar stepping = !con(operand, (ops $base, $offset));
    def : Pat<(together (store value, GPR64sp:$base), (add $base, base_step:$offset)),
              !setdagop(stepping, !cast<Instruction>("STR"#name#"post"))>;
    def : Pat<(together (store value, $next), (set $next, (add GPR64sp:$base, base_step:$offset))),
              !setdagop(stepping, !cast<Instruction>("STR"#name#"pre"))>;
  }
}

multiclass Store<string name, string tail, RegisterClass reg, ValueType type, int opcode = NoOpcode>
    : Accesses<name, "st", tail, (outs), (ins reg:$src),
               Transfer<type.Size, !not(type.isInteger), opcode>, !ne(opcode, NoOpcode)> {
  defm : Stores<name, type.Size, (type type:$src), (ops $src), !ne(opcode, NoOpcode)>;
  if type.isInteger then
  defm : Stores<name, type.Size, (type 0), (ops !if(!eq(type, i64), XZR, WZR)),
                !ne(opcode, NoOpcode)>;
}

defm ST : Store<"BB", "b", GPR32,  i8,   0b00>; // STRBBui STURBBi STRBBroX STRBBroW
defm ST : Store<"HH", "h", GPR32,  i16,  0b00>; // STRHHui STURHHi STRHHroX STRHHroW
defm ST : Store<"W",  "",  GPR32,  i32,  0b00>; // STRWui  STURWi  STRWroX  STRWroW
defm ST : Store<"X",  "",  GPR64,  i64,  0b00>; // STRXui  STURXi  STRXroX  STRXroW
defm ST : Store<"H",  "",  FPR16,  f16,  0b00>; // STRHui  STURHi  STRHroX  STRHroW
defm ST : Store<"S",  "",  FPR32,  f32,  0b00>; // STRSui  STURSi  STRSroX  STRSroW
defm ST : Store<"D",  "",  FPR64,  f64,  0b00>; // STRDui  STURDi  STRDroX  STRDroW
defm ST : Store<"Q",  "",  FPR128, f128, 0b10>; // STRQui  STURQi  STRQroX  STRQroW
defm ST : Accesses<"B", "st", "", (outs), (ins LowestByte:$src), Transfer<8, true, 0b00>, true>;

// Prefetches. In the register's place they say what for, into which cache, and for how long.

def prefetch_kind : UImm<i32, 5> {
  let Names = ["pldl1keep", "pldl1strm", "pldl2keep", "pldl2strm", "pldl3keep", "pldl3strm",
               "#6", "#7",
               "plil1keep", "plil1strm", "plil2keep", "plil2strm", "plil3keep", "plil3strm",
               "#14", "#15",
               "pstl1keep", "pstl1strm", "pstl2keep", "pstl2strm", "pstl3keep", "pstl3strm"];
  let Spellings = [Spelling<"#$0", (setuge $x, 22), [(add $x, 0)]>];
}
let hasSideEffects = true, Semantics = []<dag>, FieldOperands = "reg = $src" in
class Prefetch<string mnemonic, Operand address>
    : Access<mnemonic, (outs), (ins prefetch_kind:$src), address>;
def Prefetched : Transfer<64, false, 0b10>;

def PRFMui  : Prefetch<"prfm",  access64_ui>,   ScaledOffsetBits<Prefetched>;
def PRFUMi  : Prefetch<"prfum", address_simm9>, ByteOffsetBits<Prefetched, 0b00>;
def PRFMroX : Prefetch<"prfm",  access64_roX>,  IndexBits<Prefetched, true>;
def PRFMroW : Prefetch<"prfm",  access64_roW>,  IndexBits<Prefetched, false>;
let hasSideEffects = true, Semantics = []<dag> in
def PRFMl : I<(outs), (ins prefetch_kind:$reg, literal_target:$target), "prfm", "$reg, $target">,
            LiteralBits<0b11, false>;
def : MnemonicAlias<"prfm", "prfum">;
