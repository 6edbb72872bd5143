// A seed for the fuzzer `tables`, whose mutator takes its words from the input: each word of a
// meaning, and a right rule of each kind that needs no Frame.

include "tdgen/Target.td"

def low : SubRegIndex<16>;
foreach n = 0...3 in {
  def H#n : Register<"h"#n>;
  def R#n : Register<"r"#n> { let SubRegs = [!cast<Register>("H"#n)]; let SubRegIndices = [low]; }
}
def FLAGS : Register<"flags">;
def Zero : RegisterField<FLAGS, 0>;
def MODE : Register<"mode"> { let StoredIn = RegisterField<FLAGS, 4, 3>; }
def ONES : Register<"ones"> { let isConstant = true; let ConstantValue = -1; }
def PC : Register<"pc"> { let ReadsAs = InstructionEnd; }
def GPR : RegisterClass<"Seed", [i32], 32, (sequence "R%u", 0, 3)>;
def Half : RegisterClass<"Seed", [i16], 16, (sequence "H%u", 0, 3)>;
def Bank : RegisterBank<"Bank", [GPR, Half]>;
def : MemoryModel { let Kept = [LoadLoad]; let LoadsWait = false; }

def simm8 : SImm<i32, 8>;
def memory : Operand<i32> {
  let MIOperandInfo = (ops GPR:$base, simm8:$offset);
  let Meaning = (add $base, $offset);
}
def address : ComplexPattern<i32, [Form<(i32 GPR:$p), (ops $p, 0)>,
                                   Form<(add GPR:$p, simm8:$n), (ops $p, $n)>]>;
def is_odd : Predicate<(seteq (and $x, 1), 1)>;
def masked : PatFrag<(ops node:$n), (and $n, (sub (size_in_bits $n), 1))>;
def sets_zero : PatFrag<(ops node:$v), (ops (set Zero, (seteq $v, 0)))>;

class I<list<dag> steps, list<dag> pattern = [], dag inputs = (ins GPR:$a, GPR:$b),
        dag results = (outs GPR:$d)> : Instruction {
  let OutOperandList = results;
  let InOperandList = inputs;
  let Semantics = steps;
  let Pattern = pattern;
  defvar all = !con(!setdagop(results, ins), inputs);
  let AsmString = !foldl("i", !range(!size(all)), text, n, text#" $"#!getdagname(all, n));
}
class Jumps<list<dag> steps, dag inputs> : I<steps, [], inputs, (outs)> {
  let isBranch = true;
  let isTerminator = true;
}

def MOV : I<[(set $d, $a)], [], (ins GPR:$a)>;
let isMoveImm = true in
def LI : I<[(set $d, $n)], [(set GPR:$d, simm8:$n)], (ins simm8:$n)>;
let isCommutable = true in
def ADD : I<[(set $sum, (add $a, $b)), (set $d, $sum), (sets_zero $sum)],
            [(set GPR:$d, (add GPR:$a, GPR:$b))]>;
def SHL : I<[(set $d, (shl $a, (masked $b)))], [(set GPR:$d, (shl GPR:$a, GPR:$b))]>;
def DIV : I<[(when (seteq $b, 0), (trap)), (set $d, (udiv $a, $b))],
            [(set GPR:$d, (udiv GPR:$a, GPR:$b))]>;
def SWAP : I<[(set $d, (build_pair (bit_field $a, 16, 16), (subreg low, $a)))],
             [(set GPR:$d, (rotl GPR:$a, 16))], (ins GPR:$a)>;
def WIDEN : I<[(set (super GPR, $d), (sext i8:$a))], [], (ins Half:$a), (outs Half:$d)>;
def PICK : I<[(set $d, (select (any_of (is_odd $n), (one_of $n, 2, 4)), (lookup $n, 1, $a, 3, ?),
                               (trunc (xor PC, ONES, InstructionStart))))],
             [], (ins GPR:$a, simm8:$n)>;
def FADD : I<[(set $d, (select (fcmp $a, $b, SETUO), -1, (with_rounding MODE, (fadd $a, $b))))]>;
def CVT : I<[(set $d, (with_rounding RoundTowardZero, (sint_to_fp $a)))]>;
def SYS : I<[(external "system", $a), (set $d, ?)]>;

def v4i8 : VectorType<i8, 4>;
def v2i16 : VectorType<i16, 2>;
def turn : LaneOrder<1, (urem (add $i, $x), $n)>;
def LANES : I<[(set $d, (vselect (setgt v4i8:$a, $b), (turn $a, 1), (look_up_lanes $a, (and $b, 3))))]>;
def PAIRS : I<[(set $d, (each_lane $i, (add (extractelt v2i16:$a, $i), (vecreduce_umax v2i16:$b))))]>;
def HALVE : I<[(set $d, (v2i16 (each_lane (trunc (srl (i32 (zext v2i16:$a)), 1)))))]>;
def MIX : I<[(set $d, (insertelt (v2i16 (sext (concat_vectors (high_lanes v4i8:$a), (splat_vector i8:$b)))),
                                 (low_bits (lane_signs (v4i8 (bitconvert $b)))), 0))]>;

def LD : I<[(set $d, (ld $p))], [], (ins memory:$p)>;
def LDB : I<[(set $d, (zext (i8 (ld $p))))], [], (ins memory:$p)>;
def ST : I<[(st $a, $p)], [], (ins GPR:$a, memory:$p), (outs)>;
def FENCE : I<[(keep_order LoadLoad, LoadStore, StoreLoad, StoreStore)], [], (ins), (outs)>;
def XADD : I<[(set $d, (with_ordering SequentiallyConsistent, (atomic_load_add $a, $b)))],
             [(set GPR:$d, (atomic_load_add GPR:$a, GPR:$b))]>;
def LR : I<[(set $d, (with_ordering Acquire, (load_reserved $a)))], [], (ins GPR:$a)>;
def SC : I<[(set $d, (zext (with_ordering SequentiallyConsistent, (store_conditional $b, $a))))]>;

def BZ : Jumps<[(brcond (seteq $a, 0), $to)], (ins GPR:$a, BranchTarget<8>:$to)>;
let isBarrier = true in
def JUMP : Jumps<[(br $to)], (ins BranchTarget<8>:$to)>;

def : Pat<(i32 (load address:$p)), (LD $p)>;
def : Pat<(store GPR:$a, address:$p), (ST $a, $p)>;
def : Pattern<(atomic_store GPR:$a, address:$p), [(FENCE), (ST $a, $p), (FENCE)]>;
let Guard = (all_of (none_of memory_is_volatile), (seteq memory_ordering, NotAtomic)) in
def : Pat<(and (i32 (load GPR:$p)), 255), (LDB $p, 0)>;
def : Pat<(mul GPR:$a, 3), (ADD (SHL $a, (LI 1)), $a)>;
def : Pat<(brcond (seteq GPR:$a, 0), bb:$to), (BZ $a, $to)>;
def : Lower<(abs $a), (smax $a, (ineg $a))>;
def : Copy<GPR, GPR, [(MOV $dst, $src)]>;

let isPseudo = true, AsmString = "", Constraints = "@earlyclobber $d, @earlyclobber $t" in
def EXCHANGE : I<[(set $d, (with_ordering Acquire, (atomic_swap $a, $b))), (set $t, ?)], [],
                 (ins GPR:$a, GPR:$b), (outs GPR:$d, GPR:$t)>;
let StaysWhole = true in
def : Expansion<EXCHANGE, [(label $again), (LR $d, $a), (SC $t, $a, $b), (BZ $t, $again)]>;

def : AssemblySyntax;
def Seed : Target {
  let Architectures = ["seed"];
  let DataLayout = "e-p:32:32";
  let Reserved = [MODE];
  let Jump = [(JUMP $target)];
}
def : NoCopy<Half, Half, "nothing is compiled">;
def : Waiver<"Seed", "unselectable", "nothing is compiled">;
