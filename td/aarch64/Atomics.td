// Atomic accesses, with exclusive loads and stores. Every update both acquires and releases, which
// serves any ordering.

def barrier_scope : Operand<i32> {
  let Test = (one_of $x, 9, 11);
  let Spellings = [Spelling<"ishld", (seteq $x, 9)>, Spelling<"ish">];
}
let hasSideEffects = true in
def DMB : I<(outs), (ins barrier_scope:$scope), "dmb", "$scope">;
def : Pat<(atomic_fence timm:$ordering), (DMB (select (seteq $ordering, Acquire), 9, 11))>;

class AtomicSize<string letter, ValueType type, string tail> {
  string Letter = letter;
  ValueType Type = type;
  string Tail = tail;
  // As in IntSize: [LDARB, LDARH, LDARW, LDARX][s.Index].
  int Index = !sub(!logtwo(type.Size), 3);
  IntSize Held = !if(!eq(type, i64), Doubleword, Word);
  RegisterClass Reg = !if(!eq(type, i64), GPR64common, GPR32common);
}
def Atomic8  : AtomicSize<"B", i8,  "b">;
def Atomic16 : AtomicSize<"H", i16, "h">;
def Atomic32 : AtomicSize<"W", i32, "">;
def Atomic64 : AtomicSize<"X", i64, "">;
defvar AtomicSizes = [Atomic8, Atomic16, Atomic32, Atomic64];

// Loads that acquire, and stores that release

let mayLoad = true in
class AcquiringLoad<AtomicSize s>
    : I<(outs s.Held.Reg:$dst), (ins GPR64sp:$address), "ldar"#s.Tail, "$dst, [$address]",
        [(set s.Held.Reg:$dst, (s.Type (atomic_load GPR64sp:$address)))]>;

def LDARB : AcquiringLoad<Atomic8>;
def LDARH : AcquiringLoad<Atomic16>;
def LDARW : AcquiringLoad<Atomic32>;
def LDARX : AcquiringLoad<Atomic64>;

let mayStore = true in
class ReleasingStore<AtomicSize s>
    : I<(outs), (ins s.Held.Reg:$src, GPR64sp:$address), "stlr"#s.Tail, "$src, [$address]",
        [(atomic_store s.Type:$src, GPR64sp:$address)]>;

def STLRB : ReleasingStore<Atomic8>;
def STLRH : ReleasingStore<Atomic16>;
def STLRW : ReleasingStore<Atomic32>;
def STLRX : ReleasingStore<Atomic64>;

// The exclusive ones

let mayLoad = true in
class ExclusiveLoad<AtomicSize s>
    : I<(outs s.Held.Reg:$dst), (ins GPR64sp:$address), "ldaxr"#s.Tail, "$dst, [$address]">;

def LDAXRB : ExclusiveLoad<Atomic8>;
def LDAXRH : ExclusiveLoad<Atomic16>;
def LDAXRW : ExclusiveLoad<Atomic32>;
def LDAXRX : ExclusiveLoad<Atomic64>;

// $failed is 0 if nothing else has written there since the exclusive load.
let mayStore = true, Constraints = "@earlyclobber $failed" in
class ExclusiveStore<AtomicSize s>
    : I<(outs GPR32:$failed), (ins s.Held.Reg:$src, GPR64sp:$address), "stlxr"#s.Tail,
        "$failed, $src, [$address]">;

def STLXRB : ExclusiveStore<Atomic8>;
def STLXRH : ExclusiveStore<Atomic16>;
def STLXRW : ExclusiveStore<Atomic32>;
def STLXRX : ExclusiveStore<Atomic64>;

// Updates

// The store may fail for ever if another access comes between it and the load, or if the loop is
// spread over more than 128 bytes. So each loop stays whole.
class Loop<AtomicSize s, dag scratch, dag inputs, string clobbers = "">
    : Pseudo<!con((outs s.Reg:$old, GPR32common:$failed), scratch),
             !con((ins GPR64sp:$address), inputs), [],
             "@earlyclobber $old, @earlyclobber $failed"#clobbers>;

// Loads $old, runs `body` and stores `stored`, until the store succeeds.
class Retry<AtomicSize s, Instruction pseudo, list<dag> body, dag stored> : Expansion<pseudo, []> {
  defvar LDAXR = [LDAXRB, LDAXRH, LDAXRW, LDAXRX][s.Index];
  defvar STLXR = [STLXRB, STLXRH, STLXRW, STLXRX][s.Index];
  let Steps = [(label $again), (LDAXR $old, $address)] # body #
              [(STLXR $failed, stored, $address), (CBNZW $failed, $again), (label $done)];
  let StaysWhole = true;
}

// Makes NAME_8 to NAME_64. `step` is the family that computes the new value.
multiclass Update<SDNode op, string step> {
  foreach s = AtomicSizes in {
    def _#s.Type.Size : Loop<s, (outs s.Reg:$new), (ins s.Held.Reg:$value), ", @earlyclobber $new">;
    defvar pseudo = !cast<Instruction>(NAME#"_"#s.Type.Size);
    def : Retry<s, pseudo, [(!cast<Instruction>(step#s.Held.Letter#"rr") $new, $old, $value)],
                (ops $new)>;
    def : Pat<(op GPR64sp:$address, s.Type:$value), (pseudo $address, $value)>;
  }
}

defm ATOMIC_ADD : Update<atomic_load_add, "ADD">;
defm ATOMIC_SUB : Update<atomic_load_sub, "SUB">;
defm ATOMIC_AND : Update<atomic_load_and, "AND">;
defm ATOMIC_OR  : Update<atomic_load_or,  "ORR">;
defm ATOMIC_XOR : Update<atomic_load_xor, "EOR">;

// Swaps

class SwapLoop<AtomicSize s> : Loop<s, (outs), (ins s.Held.Reg:$value)>;

def ATOMIC_SWAP_8  : SwapLoop<Atomic8>;
def ATOMIC_SWAP_16 : SwapLoop<Atomic16>;
def ATOMIC_SWAP_32 : SwapLoop<Atomic32>;
def ATOMIC_SWAP_64 : SwapLoop<Atomic64>;

let Defs = [NZCV] in
class CompareSwapLoop<AtomicSize s>
    : Loop<s, (outs), (ins s.Held.Reg:$expected, s.Held.Reg:$value)>;

def CMP_SWAP_8  : CompareSwapLoop<Atomic8>;
def CMP_SWAP_16 : CompareSwapLoop<Atomic16>;
def CMP_SWAP_32 : CompareSwapLoop<Atomic32>;
def CMP_SWAP_64 : CompareSwapLoop<Atomic64>;

multiclass AtomicSwaps<AtomicSize s, Instruction swap, Instruction compareSwap, dag compare> {
  def : Pat<(atomic_swap GPR64sp:$address, s.Type:$value), (swap $address, $value)>;
  def : Retry<s, swap, [], (ops $value)>;

  def : Pat<(atomic_cmp_swap GPR64sp:$address, s.Type:$expected, s.Type:$value),
            (compareSwap $address, $expected, $value)>;
  def : Retry<s, compareSwap, [compare, (Bcc CC_NE, $done)], (ops $value)>;
}

defm : AtomicSwaps<Atomic8,  ATOMIC_SWAP_8,  CMP_SWAP_8,  (CMPWrx $old, $expected, UXTB)>;
defm : AtomicSwaps<Atomic16, ATOMIC_SWAP_16, CMP_SWAP_16, (CMPWrx $old, $expected, UXTH)>;
defm : AtomicSwaps<Atomic32, ATOMIC_SWAP_32, CMP_SWAP_32, (CMPWrr $old, $expected)>;
defm : AtomicSwaps<Atomic64, ATOMIC_SWAP_64, CMP_SWAP_64, (CMPXrr $old, $expected)>;

// 16 bytes

// libgcc has this one, so the program needs no libatomic.
def : Lower<(atomic_cmp_swap $p, i128:$a, $b),
            (Routine<"__aarch64_cas16_acq_rel", i128, [i128, i128, i64]> $a, $b, (zext $p))>;

// Without LSE2, a load of 16 bytes is such a swap too, and faults on read-only memory.
def HasWideAtomicLoad : Predicate<(all_of ExtensionLSE2, ExtensionNEON)>;
def ATOMIC_LOAD_128 : Pseudo<(outs FPR128:$whole, GPR64common:$low, GPR64common:$high),
                             (ins GPR64sp:$address), []>;
def : Expansion<ATOMIC_LOAD_128, [(DMB 11), (LDPXi $low, $high, $address, 0), (DMB 11),
                                  (FMOVXDr (subreg dsub, $whole), $low),
                                  (FMOVXDHighr $whole, $whole, $high)]>;
def : Pat<(f128 (atomic_load GPR64sp:$address)), (ATOMIC_LOAD_128 $address)>,
      Requires<[HasWideAtomicLoad]>;
