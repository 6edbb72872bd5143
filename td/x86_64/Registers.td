// Registers, classes and banks.

def sub_8bit : SubRegIndex<8>;
def sub_16bit : SubRegIndex<16>;
def sub_32bit : SubRegIndex<32>;
def sub_xmm : SubRegIndex<128>;

class Reg<string name, int number> : Register<!tolower(name)> {
  let HWEncoding = number;
}

class WiderReg<string name, int number, string part, SubRegIndex index> : Reg<name, number> {
  let SubRegs = [!cast<Register>(part)];
  let SubRegIndices = [index];
}

// General registers, by their 8-, 16-, 32- and 64-bit names. Writing 32 bits zeroes the rest.
defvar GeneralNames = [
  ["AL", "AX", "EAX", "RAX"], ["CL", "CX", "ECX", "RCX"], ["DL", "DX", "EDX", "RDX"],
  ["BL", "BX", "EBX", "RBX"], ["SPL", "SP", "ESP", "RSP"], ["BPL", "BP", "EBP", "RBP"],
  ["SIL", "SI", "ESI", "RSI"], ["DIL", "DI", "EDI", "RDI"]
] # !foreach(n, !range(8, 16), ["R"#n#"B", "R"#n#"W", "R"#n#"D", "R"#n]);
defvar DwarfOrder = [0, 2, 1, 3, 7, 6, 4, 5] # !range(8, 16);

foreach n = !range(GeneralNames) in {
  defvar names = GeneralNames[n];
  def names[0] : Reg<names[0], n>;
  // Inline assembly that overwrites AH overwrites AX.
  let AltNames = !if(!lt(n, 4), [!tolower(!subst("X", "H", names[1]))], []<string>) in
  def names[1] : WiderReg<names[1], n, names[0], sub_8bit>;
  def names[2] : WiderReg<names[2], n, names[1], sub_16bit>;
  def names[3] : WiderReg<names[3], n, names[2], sub_32bit>, DwarfRegNum<[DwarfOrder[n]]>;
}

// These are for HighBytes.td. They are reserved, and not described as parts of AX to BX, so the
// compiler has nothing to do with them.
class SecondByteOf<Register whole> { RegisterField StoredIn = RegisterField<whole, 8, 8>; }
def AH : Reg<"ah", 4>, SecondByteOf<RAX>;
def CH : Reg<"ch", 5>, SecondByteOf<RCX>;
def DH : Reg<"dh", 6>, SecondByteOf<RDX>;
def BH : Reg<"bh", 7>, SecondByteOf<RBX>;

// Only an address can hold RIP, and no instruction names its parts. They let every member of GR64
// have the same ones.
let isEncodable = false, ReadsAs = InstructionEnd in {
  def IPL : Reg<"ipl", 16>;
  def IP : WiderReg<"ip", 16, "IPL", sub_8bit>;
  def EIP : WiderReg<"eip", 16, "IP", sub_16bit>;
  def RIP : WiderReg<"rip", 16, "EIP", sub_32bit>, DwarfRegNum<[16]>;
}
def FS : Reg<"fs", 4>;
def GS : Reg<"gs", 5>;
def EFLAGS : Reg<"eflags", 0> { let AltNames = ["flags", "cc"]; }

defset list<Register> XMMRegisters = {
  foreach n = 0...15 in
  def XMM#n : Reg<"xmm"#n, n>, DwarfRegNum<[!add(17, n)]>;
}
defset list<Register> YMMRegisters = {
  foreach n = 0...15 in
  def YMM#n : WiderReg<"ymm"#n, n, "XMM"#n, sub_xmm>, DwarfRegNum<[!add(17, n)]> {
    let AltNames = ["zmm"#n];
  }
}

class Class<ValueType type, dag members> : RegisterClass<"X86", [type], type.Size, members>;

// Those that a call overwrites come first, and the stack pointer last.
defvar AllocationOrder = [0, 1, 2, 6, 7, 8, 9, 10, 11, 3, 14, 15, 12, 13, 5, 4];
class General<int column> {
  dag Members = !dag(add, !foreach(n, AllocationOrder, !cast<Register>(GeneralNames[n][column])),
                     ?);
}

def GR8 : Class<i8, (add General<0>.Members, IPL)>;
def GR16 : Class<i16, (add General<1>.Members, IP)>;
def GR32 : Class<i32, (add General<2>.Members, EIP)>;
def GR64 : Class<i64, (add General<3>.Members, RIP)>;

// The stack pointer cannot be an index.
def GR32_NOSP : Class<i32, (sub GR32, ESP, EIP)>;
def GR64_NOSP : Class<i64, (sub GR64, RSP, RIP)>;
// For a tail call's target: the registers that an epilogue leaves alone.
def GR64_TC : Class<i64, (trunc GR64, 9)>;

// For the operands that an instruction takes in one register only.
def GR8_A : Class<i8, (add AL)>;
def GR8_C : Class<i8, (add CL)>;
def GR16_A : Class<i16, (add AX)>;
def GR16_D : Class<i16, (add DX)>;
def GR32_A : Class<i32, (add EAX)>;
def GR32_C : Class<i32, (add ECX)>;
def GR32_D : Class<i32, (add EDX)>;
def GR64_A : Class<i64, (add RAX)>;
def GR64_D : Class<i64, (add RDX)>;
def GR64_RDI : Class<i64, (add RDI)>;

// An XMM register has one name, whatever it holds.
def FR32 : Class<f32, (sequence "XMM%u", 0, 15)>;
def FR64 : Class<f64, (add FR32)>;
def VR128 : RegisterClass<"X86", [f128, v16i8, v8i16, v4i32, v2i64, v4f32, v2f64], 128, (add FR32)>;
def VR256 : RegisterClass<"X86", [v32i8, v16i16, v8i32, v4i64, v8f32, v4f64], 256,
                          (sequence "YMM%u", 0, 15)>;
def VR128_0 : RegisterClass<"X86", VR128.RegTypes, 128, (add XMM0)>;

let isAllocatable = false in
def CCR : Class<i32, (add EFLAGS)>;

// Bytes and words live in 32-bit registers, since writing less of one waits for its old value.
def GPRBank : RegisterBank<"gpr", [GR32, GR64]>;
def VECRBank : RegisterBank<"vecr", [FR32, FR64, VR128, VR256]>;
