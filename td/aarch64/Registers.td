// Registers, classes and banks.

def sub_32 : SubRegIndex<32>;
def hsub : SubRegIndex<16>;
def ssub : SubRegIndex<32>;
def dsub : SubRegIndex<64>;

class Reg<string name, int number> : Register<name> {
  let HWEncoding = number;
}

class WiderReg<string name, Register part, SubRegIndex index> : Register<name> {
  let HWEncoding = part.HWEncoding;
  let SubRegs = [part];
  let SubRegIndices = [index];
}

// General registers. Writing a W register zeroes the upper half of its X register.

foreach n = 0...30 in
def W#n : Reg<"w"#n, n>;
defset list<Register> XRegisters = {
  foreach n = 0...28 in
  def X#n : WiderReg<"x"#n, !cast<Register>("W"#n), sub_32>, DwarfRegNum<[n]>;
}
def FP : WiderReg<"x29", W29, sub_32>, DwarfRegNum<[29]> { let OtherAsmNames = ["fp"]; }
def LR : WiderReg<"x30", W30, sub_32>, DwarfRegNum<[30]> { let OtherAsmNames = ["lr"]; }

// Number 31 is the stack pointer in some operands and zero in the others.
def WSP : Reg<"wsp", 31>;
def SP : WiderReg<"sp", WSP, sub_32>, DwarfRegNum<[31]>;
let isConstant = true in {
  def WZR : Reg<"wzr", 31>;
  def XZR : WiderReg<"xzr", WZR, sub_32>;
}

class GPR32Class<dag members> : RegisterClass<"AArch64", [i32], 32, members>;
class GPR64Class<dag members> : RegisterClass<"AArch64", [i64], 64, members>;

// So each width has a class for either meaning of 31, one for neither, and one for both.
// The argument registers are allocated after the temporaries, which leaves them free for calls.
def GPR32common : GPR32Class<(add (sequence "W%u", 8, 18), (sequence "W%u", 0, 30))>;
def GPR32 : GPR32Class<(add GPR32common, WZR)>;
def GPR32sp : GPR32Class<(add GPR32common, WSP)>;
def GPR32all : GPR32Class<(add GPR32common, WZR, WSP)>;

def GPR64common : GPR64Class<(add (sequence "X%u", 8, 18), (sequence "X%u", 0, 28), FP, LR)>;
def GPR64 : GPR64Class<(add GPR64common, XZR)>;
def GPR64sp : GPR64Class<(add GPR64common, SP)>;
def GPR64all : GPR64Class<(add GPR64common, XZR, SP)>;

// For a tail call's target: the registers that an epilogue leaves alone.
def tcGPR64 : GPR64Class<(trunc GPR64common, 19)>;
def GPR64x0 : GPR64Class<(add X0)>;

// Floating-point registers. Each is the low part of the next.

foreach n = 0...31 in {
  let AltNames = ["b"#n, "v"#n, "z"#n] in
  def H#n : Reg<"h"#n, n>;
  def S#n : WiderReg<"s"#n, !cast<Register>("H"#n), hsub>;
  def D#n : WiderReg<"d"#n, !cast<Register>("S"#n), ssub>;
}
defset list<Register> QRegisters = {
  foreach n = 0...31 in
  def Q#n : WiderReg<"q"#n, !cast<Register>("D"#n), dsub>, DwarfRegNum<[!add(64, n)]>;
}

class FPRClass<ValueType type, string format, list<ValueType> vectors = []>
    : RegisterClass<"AArch64", [type] # vectors, type.Size,
    (add (sequence format, 0, 7), (sequence format, 16, 31), (sequence format, 8, 15))>;

def FPR16 : FPRClass<f16, "H%u">;
def FPR32 : FPRClass<f32, "S%u">;
def FPR64 : FPRClass<f64, "D%u", [v8i8, v4i16, v2i32, v2f32]>;
def FPR128 : FPRClass<f128, "Q%u", [v16i8, v8i16, v4i32, v2i64, v4f32, v2f64]>;

// The condition flags.

def NZCV : Reg<"nzcv", 0> { let AltNames = ["cc"]; }
let isAllocatable = false in
def CCR : RegisterClass<"AArch64", [i32], 32, (add NZCV)>;

def GPRBank : RegisterBank<"gpr", [GPR32, GPR64]>;
def FPRBank : RegisterBank<"fpr", [FPR16, FPR32, FPR64, FPR128]>;
