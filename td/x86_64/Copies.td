// Copies and spills.

def : Copy<GR32, GR32, [(MOV32rr $dst, $src)]>;
def : Copy<GR64, GR64, [(MOV64rr $dst, $src)]>;
foreach reg = [GR8, GR16] in
def : Copy<reg, reg, [(MOV32rr (super GR32, $dst), (super GR32, $src))]>;

// This serves FR32 and FR64 too, whose registers are the same.
def : Copy<VR128, VR128, [(MOVAPSrr $dst, $src)]>;
def : Copy<VR256, VR256, [(VMOVAPSYrr $dst, $src)]>, Requires<WithAVX>;

// A half travels this way too: loaded into a general register, and passed in an XMM register.
let Cost = 4 in {
  def : Copy<FR32, GR32, [(MOVDI2SSrr $dst, $src)]>;
  def : Copy<GR32, FR32, [(MOVSS2DIrr $dst, $src)]>;
  def : Copy<FR64, GR64, [(MOV64toSDrr $dst, $src)]>;
  def : Copy<GR64, FR64, [(MOVSDto64rr $dst, $src)]>;
}

class SpillAs<RegisterClass reg, string move>
    : Spill<reg, (!cast<Instruction>(move#"mr") $slot, 1, zero_reg, 0, zero_reg, $reg),
                 (!cast<Instruction>(move#"rm") $reg, $slot, 1, zero_reg, 0, zero_reg)>;

def : SpillAs<GR8,   "MOV8">;
def : SpillAs<GR16,  "MOV16">;
def : SpillAs<GR32,  "MOV32">;
def : SpillAs<GR64,  "MOV64">;
def : SpillAs<FR32,  "MOVSS">;
def : SpillAs<FR64,  "MOVSD">;
def : SpillAs<VR128, "MOVAPS">;
// A slot is no more aligned than the stack.
def : SpillAs<VR256, "VMOVUPSY">;
