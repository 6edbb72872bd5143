// Atomic updates and fences. An update that is not here becomes a loop around CMPXCHG.

// Writes memory with $a, and gives what it held.
class Exchange<string mnemonic, IntSize w>
    : InPlace<mnemonic#w.Suffix, w.Reg, (ins mem:$address), "$dst, $address"> {
  let extendsResult = true;
}

// Writes $src only if memory holds $expected, and gives what it held.
class CompareExchange<IntSize w, string mnemonic = "lock cmpxchg">
    : I<(outs w.Accumulator:$old), (ins mem:$address, w.Accumulator:$expected, w.Reg:$src),
        mnemonic#w.Suffix, "$src, $address"> {
  let EncodedOperands = (ins mem:$address, w.Reg:$src);
}

def locked : PatFrag<(ops node:$update), (with_ordering SequentiallyConsistent, $update)>;

// `update` leaves what memory held in $x.
class ExchangesAndAdds<list<dag> update, list<dag> store = []>
    : Means<update # [(set $y, $a)] # Addition.Steps # store # [(set $dst, $x)]>;

// Only a failure writes the accumulator, so only then is the rest of RAX zeroed.
class ComparesAndExchanges<IntSize w, list<dag> update> : Means<update # [
    (comparison_flags $expected, $x),
    !if(!ne(w, Long), (set $old, $x),
        (set (super GR64, $old),
             (select (seteq $x, $expected), (super GR64, $expected), (zext $x))))]>;

let mayLoad = true, mayStore = true in
foreach w = Widths in {
  // This one is atomic without a prefix.
  def XCHG#w.Bits#rm : Exchange<"xchg", w>, EncRM<0x87, w>,
                       Means<[(set $dst, (locked (atomic_swap $address, $a)))]>;

  let Defs = [EFLAGS] in {
    defvar read = (set $x, (w.Type (ld $address)));
    def XADD#w.Bits#rm : Exchange<"xadd", w>, EncRM<0x0FC1, w>,
                         ExchangesAndAdds<[read], [(st $result, $address)]>;
    def CMPXCHG#w.Bits#rm : CompareExchange<w, "cmpxchg">, EncMR<0x0FB1, w>,
        ComparesAndExchanges<w, [read, (st (select (seteq $x, $expected), $src, $x), $address)]>;

    // The disassembler gives LOCK a line of its own where it comes first.
    let isAsmParserOnly = !ne(w, Word) in {
      def LXADD#w.Bits : Exchange<"lock xadd", w>, EncRM<0xF00FC1, w>,
                         ExchangesAndAdds<[(set $x, (locked (atomic_load_add $address, $a)))]>;
      def LCMPXCHG#w.Bits : CompareExchange<w>, EncMR<0xF00FB1, w>,
          ComparesAndExchanges<w, [(set $x, (locked (atomic_cmp_swap $address, $expected, $src)))]>;
    }
  }
}
foreach w = Widths in
def : AlsoWritten<"xchg"#w.Suffix#"\t$address, $dst", "XCHG"#w.Bits#"rm", (ops $dst, $address)>;

// Two registers. With the accumulator, the other is in the opcode. That gives NOP's byte for EAX
// with itself, which does not zero the upper half.
def is_not_eax : SDNodeXForm<(setne $x, EAX)>;
class Swap<IntSize w, RegisterClass other>
    : I<(outs w.Reg:$dst, other:$other), (ins w.Reg:$a, other:$b), "xchg"#w.Suffix,
        "$other, $dst"> {
  let Constraints = "$a = $dst, $b = $other";
  let Semantics = [(set $dst, $b), (set $other, $a)];
}

foreach w = Widths in
def XCHG#w.Bits#rr : Swap<w, w.Reg>, EncRM<0x87, w>;
def XCHG16ar : Swap<Word, GR16_A>, EncO<0x90, Word>;
def XCHG32ar : Swap<Long, GR32_A>, EncO<0x90, Long>,
               Means<[(when (is_not_eax $a), (set $dst, $b), (set $other, $a))]>;
def XCHG64ar : Swap<Quad, GR64_A>, EncO<0x90, Quad>;

let isCodeGenOnly = true in
def XCHG64aa : Bare<"nop">, EncZO<0x90>, Means<[]>;
def : ShorterForm<(XCHG64rr RAX, RAX, RAX, RAX), (XCHG64aa)>;

multiclass ShortSwaps<Instruction long, Instruction short, Register accumulator> {
  defvar form = (short $r, accumulator, $r, accumulator);
  let Guard = (setne $r, EAX) in {
    def : ShorterForm<(long $r, accumulator, $r, accumulator), form>;
    def : ShorterForm<(long accumulator, $r, accumulator, $r), form>;
  }
}
defm : ShortSwaps<XCHG16rr, XCHG16ar, AX>;
defm : ShortSwaps<XCHG32rr, XCHG32ar, EAX>;
defm : ShortSwaps<XCHG64rr, XCHG64ar, RAX>;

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

def int_x86_sse2_mfence : Intrinsic<[]>;
def int_x86_sse2_lfence : Intrinsic<[]>;
def int_x86_sse_sfence  : Intrinsic<[]>;

// A weaker fence only has to keep the compiler from moving accesses.
let hasSideEffects = true in {
  let Pattern = [(int_x86_sse2_mfence)] in
  def MFENCE : Bare<"mfence">, EncZO<0x0FAEF0>,
               Means<[(keep_order LoadLoad, LoadStore, StoreLoad, StoreStore)]>;
  let Pattern = [(int_x86_sse2_lfence)] in
  def LFENCE : Bare<"lfence">, EncZO<0x0FAEE8>, Means<[(keep_order LoadLoad, LoadStore)]>;
  let Pattern = [(int_x86_sse_sfence)] in
  def SFENCE : Bare<"sfence">, EncZO<0x0FAEF8>, Means<[(keep_order StoreStore)]>;
  let Pieces = [NoBytes], isCodeGenOnly = true in
  def MEMBARRIER : Bare<"# barrier">, Means<[]>;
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
def TEST_AVX : Pseudo<(outs), (ins), []>;
let StaysWhole = true in
def : Expansion<TEST_AVX, [(MOV64rm_GOT RAX, (gotpcrel (external "__cpu_model"))),
                           (TEST8mi RAX, 1, zero_reg, 13, zero_reg, 2)]>;

defvar AtomicLoadDefs = [RAX, RCX, RDX, RSI, RDI, R8, R9, R10, R11, EFLAGS] #
                        XMMRegisters[1...15];
let isCall = true, CallsByConvention = true, mayLoad = true in {
  let Defs = AtomicLoadDefs # [XMM0], Uses = [RSP, RDI, ESI] in
  def CALL_ATOMIC_LOAD : I<(outs), (ins), "callq", "*__atomic_load_16@GOTPCREL(%rip)">,
                         AssembledAs<(CALL64m_GOT (gotpcrel (external "__atomic_load_16")))>;
  let Defs = AtomicLoadDefs, Uses = [RSP] in
  def ATOMIC_LOAD128 : Pseudo<(outs VR128_0:$dst), (ins GR64_RDI:$address), []>;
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
