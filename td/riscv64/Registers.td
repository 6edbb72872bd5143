// Registers, classes and banks. Assembly uses the ABI's names.

class Numbered<string prefix, int first, int last> {
  list<string> Names = !foreach(n, !range(first, !add(last, 1)), prefix#n);
}

defvar GeneralNames = ["zero", "ra", "sp", "gp", "tp"] # Numbered<"t", 0, 2>.Names # ["s0", "s1"] #
                      Numbered<"a", 0, 7>.Names # Numbered<"s", 2, 11>.Names #
                      Numbered<"t", 3, 6>.Names;
defvar FloatNames = Numbered<"ft", 0, 7>.Names # ["fs0", "fs1"] # Numbered<"fa", 0, 7>.Names #
                    Numbered<"fs", 2, 11>.Names # Numbered<"ft", 8, 11>.Names;

def sub_32 : SubRegIndex<32>;

foreach n = 0...31 in
let HWEncoding = n in {
  let isConstant = !eq(n, 0), AltNames = !if(!eq(n, 8), ["fp"], []<string>),
      OtherAsmNames = ["x"#n] # !if(!eq(n, 8), ["fp"], []<string>) in
  def X#n : Register<GeneralNames[n]>, DwarfRegNum<[n]>;

  let AltNames = ["f"#n], OtherAsmNames = ["f"#n] in
  def F#n#_F : Register<FloatNames[n]>;
  let SubRegs = [!cast<Register>("F"#n#"_F")], SubRegIndices = [sub_32],
      OtherAsmNames = ["f"#n] in
  def F#n#_D : Register<FloatNames[n]>, DwarfRegNum<[!add(32, n)]>;
}

// Arguments and temporaries are allocated first, then the saved registers.
def GPR : RegisterClass<"RISCV", [i64], 64, (add (sequence "X%u", 10, 17), (sequence "X%u", 5, 7),
    (sequence "X%u", 28, 31), X9, X8, (sequence "X%u", 18, 27), (sequence "X%u", 0, 4))>;
// For a tail call's target: the registers that an epilogue leaves alone.
def GPRTC : RegisterClass<"RISCV", [i64], 64, (trunc GPR, 14)>;
def GPRX10 : RegisterClass<"RISCV", [i64], 64, (add X10)>;

class FPRClass<ValueType type, string format> : RegisterClass<"RISCV", [type], type.Size,
    (add (sequence format, 10, 17), (sequence format, 0, 7), (sequence format, 28, 31),
         (sequence format, 8, 27))>;
def FPR32 : FPRClass<f32, "F%u_F">;
def FPR64 : FPRClass<f64, "F%u_D">;

def GPRBank : RegisterBank<"gprb", [GPR]>;
// A single counts as a NaN unless the 32 bits above it are ones.
let BoxesValues = true in
def FPRBank : RegisterBank<"fprb", [FPR32, FPR64]>;
