// Copies and spills.

def MOVWr : I<(outs GPR32:$dst), (ins GPR32:$src), "mov", "$dst, $src">,
            Renames<(ORRWrs $dst, WZR, $src, 0)>;
def MOVXr : I<(outs GPR64:$dst), (ins GPR64:$src), "mov", "$dst, $src">,
            Renames<(ORRXrs $dst, XZR, $src, 0)>;

def : InstAlias<"mov $dst, $src", (ORRWrs $dst, WZR, $src, 0)>;
def : InstAlias<"mov $dst, $src", (ORRXrs $dst, XZR, $src, 0)>;
let Guard = (any_of (seteq $dst, WSP), (seteq $src, WSP)) in
def : InstAlias<"mov $dst, $src", (ADDWri $dst, $src, 0, 0)>;
let Guard = (any_of (seteq $dst, SP), (seteq $src, SP)) in
def : InstAlias<"mov $dst, $src", (ADDXri $dst, $src, 0, 0)>;

def : Copy<GPR32, GPR32, [(MOVWr $dst, $src)]>;
def : Copy<GPR32sp, GPR32sp, [(ADDWri $dst, $src, 0, 0)]>;
def : Copy<GPR64, GPR64, [(MOVXr $dst, $src)]>;
def : Copy<GPR64sp, GPR64sp, [(ADDXri $dst, $src, 0, 0)]>;

def MOVHlowest : I<(outs FPR16:$dst), (ins V128:$src), "mov", "$dst, ${src}.h[0]">,
                 Renames<(DUPi16 $dst, $src, 0)>;
def MOVv16i8 : I<(outs V128:$dst), (ins V128:$src), "mov", "${dst}.16b, ${src}.16b">,
               Renames<(ORRv16i8 $dst, $src, $src)>;

def : Copy<FPR16, FPR16, [(MOVHlowest $dst, (super FPR128, $src))]>;
def : Copy<FPR32, FPR32, [(FMOVSr $dst, $src)]>;
def : Copy<FPR64, FPR64, [(FMOVDr $dst, $src)]>;
def : Copy<FPR128, FPR128, [(MOVv16i8 $dst, $src)]>;

let Cost = 4 in {
  def : Copy<FPR16, GPR32, [(FMOVWSr (super FPR32, $dst), $src)]>;
  def : Copy<GPR32, FPR16, [(FMOVSWr $dst, (super FPR32, $src))]>;
  def : Copy<FPR32, GPR32, [(FMOVWSr $dst, $src)]>;
  def : Copy<GPR32, FPR32, [(FMOVSWr $dst, $src)]>;
  def : Copy<FPR64, GPR64, [(FMOVXDr $dst, $src)]>;
  def : Copy<GPR64, FPR64, [(FMOVDXr $dst, $src)]>;
}

// Writing a W, H, S or D register zeroes the rest of its X or Q register.
def : LowPartWrite<GPR32all, zext, [(ORRWrr $dst, WZR, $src)]>;
def : LowPartWrite<FPR16, zext, [(IMPLICIT_DEF FPR128:$any),
                                 (INSERT_SUBREG FPR128:$whole, $any, $src, hsub),
                                 (MOVHlowest $dst, $whole)]>;
def : LowPartWrite<FPR32, zext, [(FMOVSr $dst, $src)]>;
def : LowPartWrite<FPR64, zext, [(FMOVDr $dst, $src)]>;

class SpillAs<RegisterClass reg, string letter>
    : Spill<reg, (!cast<Instruction>("STR"#letter#"ui") $reg, $slot, 0),
                 (!cast<Instruction>("LDR"#letter#"ui") $reg, $slot, 0)>;

def : SpillAs<GPR32, "W">;
def : SpillAs<GPR64, "X">;
def : SpillAs<FPR16, "H">;
def : SpillAs<FPR32, "S">;
def : SpillAs<FPR64, "D">;
def : SpillAs<FPR128, "Q">;
