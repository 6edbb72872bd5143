// Loads and stores. Each comes in the four modes of AddressingModes.td, which is part of its name.

// Loads

// `tail` ends the mnemonic.
multiclass Load<string name, string tail, RegisterClass reg, int size> {
  let mayLoad = true in
  foreach mode = Modes<size>.All in
  def NAME#mode.Infix#name#mode.Suffix : I<(outs reg:$dst), (ins mode.Address:$address),
                                           "ld"#!tolower(mode.Infix)#tail, "$dst, $address">;
}

defm LD : Load<"BB",  "b",  GPR32,  8>;   // LDRBBui  LDURBBi  LDRBBroX  LDRBBroW
defm LD : Load<"HH",  "h",  GPR32,  16>;  // LDRHHui  LDURHHi  LDRHHroX  LDRHHroW
defm LD : Load<"W",   "",   GPR32,  32>;  // LDRWui   LDURWi   LDRWroX   LDRWroW
defm LD : Load<"X",   "",   GPR64,  64>;  // LDRXui   LDURXi   LDRXroX   LDRXroW
defm LD : Load<"SBW", "sb", GPR32,  8>;   // LDRSBWui LDURSBWi LDRSBWroX LDRSBWroW
defm LD : Load<"SBX", "sb", GPR64,  8>;   // LDRSBXui LDURSBXi LDRSBXroX LDRSBXroW
defm LD : Load<"SHW", "sh", GPR32,  16>;  // LDRSHWui LDURSHWi LDRSHWroX LDRSHWroW
defm LD : Load<"SHX", "sh", GPR64,  16>;  // LDRSHXui LDURSHXi LDRSHXroX LDRSHXroW
defm LD : Load<"SW",  "sw", GPR64,  32>;  // LDRSWui  LDURSWi  LDRSWroX  LDRSWroW
defm LD : Load<"H",   "",   FPR16,  16>;  // LDRHui   LDURHi   LDRHroX   LDRHroW
defm LD : Load<"S",   "",   FPR32,  32>;  // LDRSui   LDURSi   LDRSroX   LDRSroW
defm LD : Load<"D",   "",   FPR64,  64>;  // LDRDui   LDURDi   LDRDroX   LDRDroW
defm LD : Load<"Q",   "",   FPR128, 128>; // LDRQui   LDURQi   LDRQroX   LDRQroW

// Selects the four loads of that name for `op`. With `widens`, the result is the whole X register.
multiclass Loads<string name, int size, ValueType type, PatFrag op, bit widens = false> {
  foreach mode = Modes<size>.All in {
    defvar instr = !cast<Instruction>("LD"#mode.Infix#name#mode.Suffix);
    def : Pat<(type (op mode.Match:$address)),
              !if(widens, (widened (instr $address)), (instr $address))>;
    // Any other address is a base with no offset.
    if !eq(mode.Suffix, "ui") then
    def : Pat<(type (op GPR64sp:$base)), !if(widens, (widened (instr $base, 0)), (instr $base, 0))>;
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
multiclass Stores<string name, int size, dag value, dag operand> {
  foreach mode = Modes<size>.All in {
    defvar instr = !cast<Instruction>("ST"#mode.Infix#name#mode.Suffix);
    defvar storing = !setdagop(operand, instr);
    def : Pat<(store value, mode.Match:$address), !con(storing, (instr $address))>;
    if !eq(mode.Suffix, "ui") then
    def : Pat<(store value, GPR64sp:$base), !con(storing, (instr $base, 0))>;
  }
}

multiclass Store<string name, string tail, RegisterClass reg, ValueType type> {
  let mayStore = true in
  foreach mode = Modes<type.Size>.All in
  def NAME#mode.Infix#name#mode.Suffix : I<(outs), (ins reg:$src, mode.Address:$address),
                                           "st"#!tolower(mode.Infix)#tail, "$src, $address">;

  defm : Stores<name, type.Size, (type type:$src), (ops $src)>;
  if type.isInteger then
  defm : Stores<name, type.Size, (type 0), (ops !if(!eq(type, i64), XZR, WZR))>;
}

defm ST : Store<"BB", "b", GPR32,  i8>;   // STRBBui STURBBi STRBBroX STRBBroW
defm ST : Store<"HH", "h", GPR32,  i16>;  // STRHHui STURHHi STRHHroX STRHHroW
defm ST : Store<"W",  "",  GPR32,  i32>;  // STRWui  STURWi  STRWroX  STRWroW
defm ST : Store<"X",  "",  GPR64,  i64>;  // STRXui  STURXi  STRXroX  STRXroW
defm ST : Store<"H",  "",  FPR16,  f16>;  // STRHui  STURHi  STRHroX  STRHroW
defm ST : Store<"S",  "",  FPR32,  f32>;  // STRSui  STURSi  STRSroX  STRSroW
defm ST : Store<"D",  "",  FPR64,  f64>;  // STRDui  STURDi  STRDroX  STRDroW
defm ST : Store<"Q",  "",  FPR128, f128>; // STRQui  STURQi  STRQroX  STRQroW
