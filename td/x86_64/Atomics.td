// Atomic updates and fences. An update that is not here becomes a loop around CMPXCHG.

// Writes memory with $a, and gives what it held.
class Exchange<string mnemonic, IntSize w>
    : InPlace<mnemonic#w.Suffix, w.Reg, (ins mem:$address), "$dst, $address"> {
  let extendsResult = true;
}

// Writes $src only if memory holds $expected, and gives what it held.
class CompareExchange<IntSize w>
    : I<(outs w.Accumulator:$old), (ins mem:$address, w.Accumulator:$expected, w.Reg:$src),
        "lock cmpxchg"#w.Suffix, "$src, $address">;

let mayLoad = true, mayStore = true in {
  def XCHG8rm  : Exchange<"xchg", Byte>;
  def XCHG16rm : Exchange<"xchg", Word>;
  def XCHG32rm : Exchange<"xchg", Long>;
  def XCHG64rm : Exchange<"xchg", Quad>;

  let Defs = [EFLAGS] in {
    def LXADD8  : Exchange<"lock xadd", Byte>;
    def LXADD16 : Exchange<"lock xadd", Word>;
    def LXADD32 : Exchange<"lock xadd", Long>;
    def LXADD64 : Exchange<"lock xadd", Quad>;

    def LCMPXCHG8  : CompareExchange<Byte>;
    def LCMPXCHG16 : CompareExchange<Word>;
    def LCMPXCHG32 : CompareExchange<Long>;
    def LCMPXCHG64 : CompareExchange<Quad>;
  }
}

// `fill` takes a byte or a word to the 32-bit register in which it lives.
multiclass Atomics<IntSize w, Instruction fill> {
  defvar XCHG    = [XCHG8rm,   XCHG16rm,   XCHG32rm,   XCHG64rm][w.Index];
  defvar XADD    = [LXADD8,    LXADD16,    LXADD32,    LXADD64][w.Index];
  defvar CMPXCHG = [LCMPXCHG8, LCMPXCHG16, LCMPXCHG32, LCMPXCHG64][w.Index];

  def : Pat<(atomic_swap addr:$address, w.Type:$src), (fill (XCHG (w.Part $src), $address))>;
  def : Pat<(atomic_load_add addr:$address, w.Type:$src), (fill (XADD (w.Part $src), $address))>;
  def : Pat<(atomic_cmp_swap addr:$address, w.Type:$expected, w.Type:$src),
            (fill (CMPXCHG $address, (w.Part $expected), (w.Part $src)))>;

  let Guard = (seteq memory_ordering, SequentiallyConsistent) in
  def : Pat<(st w.Type:$src, addr:$address), (XCHG (w.Part $src), $address)>;
}

defm : Atomics<Byte, MOVZX32rr8>;
defm : Atomics<Word, MOVZX32rr16>;
defm : Atomics<Long, COPY>;
defm : Atomics<Quad, COPY>;

// A weaker fence only has to keep the compiler from moving accesses.
let hasSideEffects = true in {
  def MFENCE : I<(outs), (ins), "mfence", "">;
  def MEMBARRIER : I<(outs), (ins), "# barrier", "">;
}
def : Pattern<(atomic_fence timm:$ordering),
              [(when (seteq $ordering, SequentiallyConsistent), (MFENCE)), (MEMBARRIER)]>;

// Atomics of 16 bytes are libatomic's.
def : AtomicCalls<i128>;

// Its load may write, which a read-only object does not survive. Every processor with AVX reads 16
// aligned bytes at once, and that goes with libatomic's stores where those take no lock: with glibc.
def MayReadWide : Predicate<(all_of FeatureLinux, (none_of FeatureMusl, AvoidsXMM))>;
def : Pat<(f128 (atomic_load addr:$address)), (MOVAPSrm $address)>,
      Requires<[MayReadWide, Has<ExtensionAVX>]>;

// Other code asks libgcc whether the processor has AVX.
let Defs = [RAX, EFLAGS] in
def TEST_AVX : I<(outs), (ins), "movq", "__cpu_model@GOTPCREL(%rip), %rax\ntestb\t$$2, 13(%rax)">;

defvar AtomicLoadDefs = [RAX, RCX, RDX, RSI, RDI, R8, R9, R10, R11, EFLAGS] #
                        XMMRegisters[1...15];
let isCall = true, mayLoad = true in {
  let Defs = AtomicLoadDefs # [XMM0], Uses = [RSP, RDI, ESI] in
  def CALL_ATOMIC_LOAD : I<(outs), (ins), "callq", "*__atomic_load_16@GOTPCREL(%rip)">;
  let Defs = AtomicLoadDefs, Uses = [RSP] in
  def ATOMIC_LOAD128 : Pseudo<(outs AtomicLoadResult:$dst), (ins AtomicLoadAddress:$address), []>;
}

def : Expansion<ATOMIC_LOAD128, [(TEST_AVX),
                                 (JCC_1 $library, COND_E),
                                 (MOVAPSrm $dst, $address, 1, zero_reg, 0, zero_reg),
                                 (JMP_1 $done),
                                 (label $library),
                                 (MOV32ri ESI, 5), // __ATOMIC_SEQ_CST
                                 (CALL_ATOMIC_LOAD),
                                 (MOV64toPQIrr $dst, RAX),
                                 (MOV64toPQIrr XMM1, RDX),
                                 (PUNPCKLQDQrr $dst, $dst, XMM1),
                                 (label $done)]>;
def : Pat<(f128 (atomic_load i64:$address)), (ATOMIC_LOAD128 $address)>,
      Requires<[MayReadWide, Not<Has<ExtensionAVX>>, SmallCodeModel]>,
      Waive<"pattern-operand", "the routine that it calls does nothing but load">;
