// The stack frame.

let Defs = [RSP], Uses = [RSP] in {
  let mayStore = true in {
    def PUSH64r   : I<(outs), (ins GR64:$src), "pushq", "$src">, EncO<0x50>;
    def PUSH64i32 : I<(outs), (ins imm64:$src), "pushq", "$$$src">, EncI<0x68>;
    def PUSH64i8  : I<(outs), (ins Quad.ShortImm:$src), "pushq", "$$$src">, EncI<0x6A>;
    let Uses = [RSP, EFLAGS] in
    def PUSHF64 : Bare<"pushfq">, EncZO<0x9C>;
  }
  let mayLoad = true in {
    def POP64r : I<(outs GR64:$dst), (ins), "popq", "$dst">, EncO<0x58>;
    let Defs = [RSP, EFLAGS] in
    def POPF64 : Bare<"popfq">, EncZO<0x9D>;
  }
  let mayLoad = true, mayStore = true in {
    def PUSH64m : I<(outs), (ins mem:$address), "pushq", "$address">, EncM<0xFF, 6>;
    def POP64m  : I<(outs), (ins mem:$address), "popq", "$address">, EncM<0x8F, 0>;
  }
}
def : ShorterForm<(PUSH64i32 $src), (PUSH64i8 $src)>;

// Copies RBP to RSP, and pops RBP.
let Defs = [RSP, RBP], Uses = [RBP], mayLoad = true in
def LEAVE64 : Bare<"leave">, EncZO<0xC9>;

def : Push<GR64, (PUSH64r $reg), (POP64r $reg)>;

def : Frame {
  let StackPointer = RSP;
  let FramePointer = RBP;
  let BasePointer = RBX;
  let Alignment = 16;
  let RedZone = 128;
  let ThreadGuardOffset = 40;
  let ThreadGuardWhere = (all_of FeatureLinux);
  let AddOffset = [(LEA64r $dst, $src, 1, zero_reg, $offset, zero_reg)];
  let AdjustStack = [(when (setlt $offset, 0), (SUB64ri32 RSP, RSP, (ineg $offset))),
                     (when (setge $offset, 0), (ADD64ri32 RSP, RSP, $offset))];
  let Realign = [(AND64ri32 RSP, RSP, (ineg $alignment))];
}
