// Atomic updates and fences. An update that is not here becomes a loop around CMPXCHG.

// Writes memory with $a, and gives what it held.
class Exchange<string mnemonic, IntSize w>
    : InPlace<mnemonic#w.Suffix, w.Reg, (ins mem:$address), "$dst, $address">;

let mayLoad = true, mayStore = true in
foreach w = Widths in {
  def XCHG#w.Bits#rm : Exchange<"xchg", w>;
  let Defs = [EFLAGS] in {
    def LXADD#w.Bits : Exchange<"lock xadd", w>;
    def LCMPXCHG#w.Bits : I<(outs w.Accumulator:$old),
                            (ins mem:$address, w.Accumulator:$expected, w.Reg:$src),
                            "lock cmpxchg"#w.Suffix, "$src, $address">;
  }
}

// `fill` defines the whole of a 32-bit register, which CMPXCHG does only when it fails.
multiclass Atomics<IntSize w, Instruction fill> {
  defvar XCHG = !cast<Instruction>("XCHG"#w.Bits#"rm");
  def : Pat<(atomic_swap addr:$address, w.Type:$src), (fill (XCHG (w.Part $src), $address))>;
  def : Pat<(atomic_load_add addr:$address, w.Type:$src),
            (fill (!cast<Instruction>("LXADD"#w.Bits) (w.Part $src), $address))>;
  def : Pat<(atomic_cmp_swap addr:$address, w.Type:$expected, w.Type:$src),
            (fill (!cast<Instruction>("LCMPXCHG"#w.Bits) $address, (w.Part $expected),
                                                         (w.Part $src)))>;

  let Guard = (seteq memory_ordering, SequentiallyConsistent) in
  def : Pat<(st w.Type:$src, addr:$address), (XCHG (w.Part $src), $address)>;
}

defm : Atomics<Byte, MOVZX32rr8>;
defm : Atomics<Word, MOVZX32rr16>;
defm : Atomics<Long, MOV32rr>;
defm : Atomics<Quad, COPY>;

// A weaker fence only has to keep the compiler from moving accesses.
let hasSideEffects = true in {
  def MFENCE : I<(outs), (ins), "mfence", "">;
  def MEMBARRIER : I<(outs), (ins), "# barrier", "">;
}
def : Pattern<(atomic_fence timm:$ordering),
              [(when (seteq $ordering, SequentiallyConsistent), (MFENCE)), (MEMBARRIER)]>;

def : AtomicCalls<i128>;
