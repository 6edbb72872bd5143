// Fences, and the A extension. Every update that the compiler makes both acquires and releases,
// which serves any ordering. The prelude's lowerings update bytes and halfwords within their word.

// In the psABI's mapping, a sequentially consistent load has a full fence before it and such a
// store has one after it, so that code of either older mapping may be linked with it.
def : MemoryModel {
  let LoadsWait = true;
  let StoresWait = true;
}

// A set of accesses: input from a device, output to one, reads and writes.
def access_set : UImm<i64, 4> {
  let Names = ["0", "w", "r", "rw", "o", "ow", "or", "orw",
               "i", "iw", "ir", "irw", "io", "iow", "ior", "iorw"];
}
def has_reads : PatFrag<(ops node:$set), (setne (i64 (and $set, 0b0010)), 0)>;
def has_writes : PatFrag<(ops node:$set), (setne (i64 (and $set, 0b0001)), 0)>;

class FenceType<bits<4> mode, bits<4> before, bits<4> after>
    : PlainType<0, 0b000, MISC_MEM> {
  bits<4> pred = before;
  bits<4> succ = after;
  let Inst{31-20} = {mode, pred, succ};
}

let hasSideEffects = true in {
  let Semantics = [(when (and (has_reads $pred), (has_reads $succ)), (keep_order LoadLoad)),
                   (when (and (has_reads $pred), (has_writes $succ)), (keep_order LoadStore)),
                   (when (and (has_writes $pred), (has_reads $succ)), (keep_order StoreLoad)),
                   (when (and (has_writes $pred), (has_writes $succ)), (keep_order StoreStore))] in
  def FENCE_SETS : I<(outs), (ins access_set:$pred, access_set:$succ), "fence", "$pred, $succ">,
                   FenceType<0b0000, ?, ?>;
  let Semantics = [(keep_order LoadLoad, LoadStore, StoreLoad, StoreStore)] in
  def FENCE : I<(outs), (ins), "fence", "rw, rw">, FenceType<0b0000, 0b0011, 0b0011>;
  let Semantics = [(keep_order LoadLoad, LoadStore, StoreStore)] in
  def FENCE_TSO : I<(outs), (ins), "fence.tso", "">, FenceType<0b1000, 0b0011, 0b0011>;
  // Zifencei: this hart's earlier stores are seen when it fetches instructions.
  let Semantics = [(external "fence.i")] in
  def FENCE_I : I<(outs), (ins), "fence.i", "">, PlainType<0, 0b001, MISC_MEM>;
}
def : InstAlias<"fence", (FENCE_SETS 0b1111, 0b1111)>;
def : InstAlias<"pause", (FENCE_SETS 0b0001, 0b0000), 0>,
      Untested<"other assemblers ask for an extension">;

def : Pat<(atomic_fence timm), (FENCE)>;

multiclass OrderedAccess<ValueType type, Instruction loadInstr, Instruction storeInstr> {
  def : Pattern<(type (atomic_load addr:$address)),
                [(FENCE), (set $value, (loadInstr $address)), (FENCE), (COPY $value)]>;
  def : Pattern<(atomic_store type:$value, addr:$address),
                [(FENCE), (storeInstr $value, $address), (FENCE)]>;
}
defm : OrderedAccess<i8, LB, SB>;
defm : OrderedAccess<i16, LH, SH>;
defm : OrderedAccess<i32, LW, SW>;
defm : OrderedAccess<i64, LD, SD>;

// A reserved load sign-extends its word.
let Repeats = false in
def word_comparand : ComplexPattern<i32, [Form<(i32 i32:$a), (ops (ADDIW $a, 0))>]>;

class AtomicSize<ValueType type, string letter, ComplexPattern expected> {
  ValueType Type = type;
  string Letter = letter;
  string Suffix = "."#!tolower(letter)#".aqrl";
  ComplexPattern Comparand = expected;
  bits<3> Width = !logtwo(!div(type.Size, 8));
}
defvar AtomicSizes = [AtomicSize<i32, "W", word_comparand>, AtomicSize<i64, "D", comparand>];

// Each instruction comes in four orderings. The name without an ending has the strongest.
class AtomicOrder<string ending, string suffix, bit acquires, bit releases> {
  string Ending = ending;
  string Suffix = suffix;
  bit Acquires = acquires;
  bit Releases = releases;
  Constant Ordering = !if(acquires, !if(releases, SequentiallyConsistent, Acquire),
                          !if(releases, Release, Monotonic));
}
def Strongest : AtomicOrder<"", ".aqrl", true, true>;
defvar AtomicOrders = [Strongest, AtomicOrder<"_AQ", ".aq", true, false>,
                       AtomicOrder<"_RL", ".rl", false, true>,
                       AtomicOrder<"_RELAXED", "", false, false>];

def atomic_address : RegisterOperand<GPR> { let Spellings = [Spelling<"($x)">, AlsoRead<"0($x)">]; }

class Atomic<dag results, dag inputs, string stem, string operands, bits<5> funct5, AtomicSize s,
             AtomicOrder o>
    : I<results, !con((ins atomic_address:$address), inputs), stem#"."#!tolower(s.Letter)#o.Suffix,
        operands#", $address">,
      RType<{funct5, o.Acquires, o.Releases}, s.Width, AMO>;

multiclass Update<string mnemonic, SDNode op, int funct5 = NoBits> {
  foreach s = AtomicSizes in
  foreach o = AtomicOrders in
  def _#s.Letter#o.Ending
      : Atomic<(outs GPR:$rd), (ins GPR:$value), mnemonic, "$rd, $value", funct5, s, o>,
        SignExtends<s.Type> {
    let Pattern = !if(!eq(o, Strongest), [(set GPR:$rd, (op GPR:$address, s.Type:$value))], []);
    defvar old = (with_ordering o.Ordering, (op $address, s.Type:$value));
    let Semantics = !if(!eq(funct5, NoBits), ?, [(set $rd, (sext (s.Type old)))]);
    let mayLoad = true;
    let mayStore = true;
    let FieldOperands = "rs1 = $address, rs2 = $value";
    let hasEncoding = !ne(funct5, NoBits);
  }
}

defm AMOSWAP : Update<"amoswap", atomic_swap, 0b00001>;
defm AMOADD : Update<"amoadd", atomic_load_add, 0b00000>;
defm AMOAND : Update<"amoand", atomic_load_and, 0b01100>;
defm AMOOR : Update<"amoor", atomic_load_or, 0b01000>;
defm AMOXOR : Update<"amoxor", atomic_load_xor, 0b00100>;
defm AMOMIN : Update<"amomin", atomic_load_min, 0b10000>;
defm AMOMAX : Update<"amomax", atomic_load_max, 0b10100>;
defm AMOMINU : Update<"amominu", atomic_load_umin, 0b11000>;
defm AMOMAXU : Update<"amomaxu", atomic_load_umax, 0b11100>;

// A load that only releases, and a store that only acquires, promise no order. A store that
// releases stays before every later load that acquires, so the psABI ends its loops with sc.rl.
foreach s = AtomicSizes in {
  foreach o = AtomicOrders in {
    def LR_#s.Letter#o.Ending : Atomic<(outs GPR:$rd), (ins), "lr", "$rd", 0b00010, s, o> {
      defvar old = (with_ordering !if(o.Acquires, o.Ordering, Monotonic), (load_reserved $address));
      let Semantics = [(set $rd, (sext (s.Type old)))];
      let mayLoad = true;
      let rs2 = 0;
      let FieldOperands = "rs1 = $address";
    }
    def SC_#s.Letter#o.Ending
        : Atomic<(outs GPR:$failed), (ins GPR:$value), "sc", "$failed, $value", 0b00011, s, o> {
      defvar stored = (with_ordering !if(o.Releases, SequentiallyConsistent, Monotonic),
                                     (store_conditional s.Type:$value, $address));
      let Semantics = [(set $failed, (zext (not stored)))];
      let mayStore = true;
      let FieldOperands = "rd = $failed, rs1 = $address, rs2 = $value";
    }
  }

  // The loop is sure to end only if it is at most 16 instructions in a row, with no other access
  // and no backward jump between the load and the store. So it stays whole.
  def PseudoCmpXchg#s.Type.Size
      : Pseudo<(outs GPR:$old, GPR:$failed), (ins GPR:$address, GPR:$expected, GPR:$value), [],
               "@earlyclobber $old, @earlyclobber $failed">, SignExtends<s.Type>;
  defvar pseudo = !cast<Instruction>("PseudoCmpXchg"#s.Type.Size);
  let StaysWhole = true in
  def : Expansion<pseudo, [(label $again), (!cast<Instruction>("LR_"#s.Letter) $old, $address),
                           (BNE $old, $expected, $done),
                           (!cast<Instruction>("SC_"#s.Letter) $failed, $address, $value),
                           (BNE $failed, X0, $again), (label $done)]>;
  def : Pat<(atomic_cmp_swap GPR:$address, s.Comparand:$expected, s.Type:$value),
            (pseudo $address, $expected, $value)>;
}

def : AtomicCalls<i128>;
