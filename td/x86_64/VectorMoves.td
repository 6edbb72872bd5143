// Moves to and from the vector registers, which see only bits.

// A whole register

class AlignedTo<int bytes> {
  list<dag> Check = !if(bytes, [(when (setne (and $address, !sub(bytes, 1)), 0), (trap))], []<dag>);
}

// `defm MOVAPS` makes MOVAPSrr, MOVAPSrm, MOVAPSmr and MOVAPSrr_REV.
multiclass MovesOfLength<string mnemonic, int load, int store, bit isAligned, int vexLength> {
  defvar reg = !if(!eq(vexLength, 256), VR256, VR128);
  defvar type = !if(!eq(vexLength, 256), v4i64, i128);
  defvar check = AlignedTo<!if(isAligned, !div(type.Size, 8), 0)>.Check;

  let VEXLength = vexLength, Predicates = !if(vexLength, WithAVX, []<Predicate>) in {
    let Semantics = [Writing<(type $src), reg, vexLength>.Step] in {
      def rr     : Move<mnemonic, reg, reg>, EncRM<load>;
      def rr_REV : Move<mnemonic, reg, reg>, EncMR<store>;
    }
    let isReMaterializable = true in
    def rm : Load<mnemonic, reg>, EncRM<load>,
             Means<check # [Writing<(type (ld $address)), reg, vexLength>.Step]>;
    def mr : Store<mnemonic, reg>, EncMR<store>, Means<check # [(st $src, $address)]>;
  }
}

multiclass WholeMoves<string mnemonic, int load, int store, bit isAligned> {
  defm ""       : MovesOfLength<mnemonic,     load, store, isAligned, 0>;
  defm V#NAME   : MovesOfLength<"v"#mnemonic, load, store, isAligned, 128>;
  defm V#NAME#Y : MovesOfLength<"v"#mnemonic, load, store, isAligned, 256>;
}

defm MOVAPS : WholeMoves<"movaps", 0x0F28,   0x0F29,   isAligned = true>;
defm MOVAPD : WholeMoves<"movapd", 0x660F28, 0x660F29, isAligned = true>;
defm MOVUPS : WholeMoves<"movups", 0x0F10,   0x0F11,   isAligned = false>;
defm MOVUPD : WholeMoves<"movupd", 0x660F10, 0x660F11, isAligned = false>;
defm MOVDQA : WholeMoves<"movdqa", 0x660F6F, 0x660F7F, isAligned = true>;
defm MOVDQU : WholeMoves<"movdqu", 0xF30F6F, 0xF30F7F, isAligned = false>;
foreach name = ["MOVAPSrr", "MOVAPSrm", "MOVAPSmr", "MOVUPSrm", "MOVUPSmr"] in
def : GivesWayToVEX<name>;

def : Pat<(f128 (load addr:$address)), (MOVUPSrm $address)>;
def : Pat<(store f128:$src, addr:$address), (MOVUPSmr $address, $src)>;
def : Pat<(v4i32 (load addr:$address)), (MOVUPSrm $address)>;
def : Pat<(store v4i32:$src, addr:$address), (MOVUPSmr $address, $src)>;
let Predicates = WithAVX in {
  def : Pat<(v8i32 (load addr:$address)), (VMOVUPSYrm $address)>;
  def : Pat<(store v8i32:$src, addr:$address), (VMOVUPSYmr $address, $src)>;
}

// The lowest 32 or 64 bits

// A write through FR32 or FR64 keeps the rest of the register. These zero it.
class ZeroingRest<ValueType type>
    : Operation<(ins type:$x), [(set (super VR128, $dst), (zext $x))], (outs)>;
class ZeroingAllRest<ValueType type>
    : Operation<(ins type:$x), [(set (super VR256, $dst), (zext $x))], (outs)>;

multiclass LoadLow<string mnemonic, int opcode, ValueType type, RegisterClass to> {
  let isReMaterializable = true in {
    def NAME   : Load<mnemonic, to>,     EncRM<opcode>, Does<ZeroingRest<type>>;
    def V#NAME : Load<"v"#mnemonic, to>, EncRM<opcode>, Does<ZeroingAllRest<type>>, WithVEX;
  }
  def : GivesWayToVEX<NAME>;
}
multiclass StoreLow<string mnemonic, int opcode, ValueType type, RegisterClass from> {
  def NAME   : Store<mnemonic, from>,     EncMR<opcode>, Stores<type>;
  def V#NAME : Store<"v"#mnemonic, from>, EncMR<opcode>, Stores<type>, WithVEX;
  def : GivesWayToVEX<NAME>;
}
multiclass MoveIn<string mnemonic, int opcode, ValueType type, RegisterClass to, RegisterClass from,
                  IntSize w = Long> {
  def NAME   : Move<mnemonic, to, from>,     EncRM<opcode, w>, Does<ZeroingRest<type>>;
  def V#NAME : Move<"v"#mnemonic, to, from>, EncRM<opcode, w>, Does<ZeroingAllRest<type>>, WithVEX;
  def : GivesWayToVEX<NAME>;
}
multiclass MoveOut<string mnemonic, RegisterClass from, IntSize w> {
  def NAME   : Move<mnemonic, w.Reg, from>,     EncMR<0x660F7E, w>, Does<Copying>;
  def V#NAME : Move<"v"#mnemonic, w.Reg, from>, EncMR<0x660F7E, w>, Does<Copying>, WithVEX;
  def : GivesWayToVEX<NAME>;
}

defm MOVSSrm      : LoadLow<"movss",  0xF30F10, f32, FR32>;
defm MOVSDrm      : LoadLow<"movsd",  0xF20F10, f64, FR64>;
defm MOVDI2SSrm   : LoadLow<"movd",   0x660F6E, i32, FR32>;
defm MOVQI2PQIrm  : LoadLow<"movq",   0xF30F7E, i64, VR128>;
defm MOVSSmr      : StoreLow<"movss", 0xF30F11, f32, FR32>;
defm MOVSDmr      : StoreLow<"movsd", 0xF20F11, f64, FR64>;
defm MOVSS2DImr   : StoreLow<"movd",  0x660F7E, i32, FR32>;
defm MOVPQI2QImr  : StoreLow<"movq",  0x660FD6, i64, VR128>;
defm MOVDI2SSrr   : MoveIn<"movd",    0x660F6E, i32, FR32,  GR32>;
defm MOV64toPQIrr : MoveIn<"movq",    0x660F6E, i64, VR128, GR64, Quad>;
defm MOVQI2PQIrr  : MoveIn<"movq",    0xF30F7E, i64, VR128, VR128>;
defm MOVSS2DIrr   : MoveOut<"movd", FR32,  Long>;
defm MOVPQIto64rr : MoveOut<"movq", VR128, Quad>;
def : InstAlias<"movd\t$src, $dst", (MOV64toPQIrr $dst, $src), 0>;
def : InstAlias<"movd\t$src, $dst", (MOVPQIto64rr $dst, $src), 0>;

def : Pat<(f32 (load addr:$address)), (MOVSSrm $address)>;
def : Pat<(f64 (load addr:$address)), (MOVSDrm $address)>;
def : Pat<(store FR32:$src, addr:$address), (MOVSSmr $address, $src)>;
def : Pat<(store FR64:$src, addr:$address), (MOVSDmr $address, $src)>;

// The same instructions, where the compiler sees another size in the register.
multiclass SameMove<string mnemonic, RegisterClass to, RegisterClass from, Instruction sse,
                    Instruction vex> {
  def NAME   : Move<mnemonic, to, from>,     AssembledAs<(sse $dst, $src)>;
  def V#NAME : Move<"v"#mnemonic, to, from>, AssembledAs<(vex $dst, $src)>, Requires<WithAVX>;
  def : GivesWayToVEX<NAME>;
}
defm MOVDI2PDIrr : SameMove<"movd", VR128, GR32,  MOVDI2SSrr,   VMOVDI2SSrr>;
defm MOVPDI2DIrr : SameMove<"movd", GR32,  VR128, MOVSS2DIrr,   VMOVSS2DIrr>;
defm MOV64toSDrr : SameMove<"movq", FR64,  GR64,  MOV64toPQIrr, VMOV64toPQIrr>;
defm MOVSDto64rr : SameMove<"movq", GR64,  FR64,  MOVPQIto64rr, VMOVPQIto64rr>;

// A float as the first lane of a vector, and back.
def as_vector : OutPatFrag<(ops node:$value), (COPY_TO_REGCLASS $value, VR128)>;
def first_single : OutPatFrag<(ops node:$value), (COPY_TO_REGCLASS $value, FR32)>;
def first_double : OutPatFrag<(ops node:$value), (COPY_TO_REGCLASS $value, FR64)>;

// The lower or the upper 64 bits, beside others that stay

def low_quad  : PatFrag<(ops node:$value), (bit_field $value, 0, 64)>;
def high_quad : PatFrag<(ops node:$value), (bit_field $value, 64, 64)>;
def IntoLowQuad  : Gives<(ins i128:$x, i64:$y), (build_pair $y, (high_quad $x))>;
def IntoHighQuad : Gives<(ins i128:$x, i64:$y), (build_pair (low_quad $x), $y)>;
class StoresHighQuad : Means<[(st (high_quad $src), $address)]>;

def MOVLPSrm : InPlaceRM<"movlps", VR128>, EncRM<0x0F12>,   Does<IntoLowQuad>;
def MOVLPDrm : InPlaceRM<"movlpd", VR128>, EncRM<0x660F12>, Does<IntoLowQuad>;
def MOVHPSrm : InPlaceRM<"movhps", VR128>, EncRM<0x0F16>,   Does<IntoHighQuad>;
def MOVHPDrm : InPlaceRM<"movhpd", VR128>, EncRM<0x660F16>, Does<IntoHighQuad>;
def MOVLPSmr : Store<"movlps", VR128>,     EncMR<0x0F13>,   Stores<i64>;
def MOVLPDmr : Store<"movlpd", VR128>,     EncMR<0x660F13>, Stores<i64>;
def MOVHPSmr : Store<"movhps", VR128>,     EncMR<0x0F17>,   StoresHighQuad;
def MOVHPDmr : Store<"movhpd", VR128>,     EncMR<0x660F17>, StoresHighQuad;

// The upper halves of the YMM registers

// While those are in use, SSE's instructions wait for them, or on some processors save them first.
let Defs = YMMRegisters, hasSideEffects = true, Predicates = WithAVX, VEXLength = 128 in {
  let Pattern = [(Intrinsic<[], name = "llvm.x86.avx.vzeroupper">)] in
  def VZEROUPPER : Bare<"vzeroupper">, EncZO<0x0F77>,
                   Means<!foreach(reg, YMMRegisters, (set (bit_field reg, 128, 128), 0))>;
  let Pattern = [(Intrinsic<[], name = "llvm.x86.avx.vzeroall">)], VEXLength = 256 in
  def VZEROALL : Bare<"vzeroall">, EncZO<0x0F77>, Means<!foreach(reg, YMMRegisters, (set reg, 0))>;
}
def : Cleanup<VR256, [(VZEROUPPER)]>, Requires<WithAVX>;
