// Expansions, copies and waivers. This file needs only class names that LLVM has too, so that it
// can be added to one of LLVM's own descriptions.
//
// In a list of steps, each instruction is written with all its operands, results first. An operand
// is a name, a register, a number, an expression, a Relocation applied to a symbol, or one of the
// forms below.

// (subreg sub_32, $x): a part of a register.
def subreg;
// (super FPR32, $x): the register in that class whose lowest part is $x.
def super;
// (displaced $symbol, 8): a symbol or a frame object, with more offset.
def displaced;
// (pooled 8, $bits): a symbol for that many read-only bytes, which hold the number, then zeros.
def pooled;
// (external "memcpy"): the symbol of that name.
def external;
// As a step, (label $again) marks a place that other steps can name.
def label;
// As a step, (when guard, step) is the step where the guard holds and nothing elsewhere.
def when;

// What replaces a pseudo. The first whose Predicates and Guard hold is taken, and may use other
// pseudos. Relocations, the memory access and implicit operands carry over.
class Expansion<Instruction pseudo, list<dag> steps> {
  Instruction Pseudo = pseudo;
  list<dag> Steps = steps;
  list<Predicate> Predicates = [];
  dag Guard = ?;
  // Before allocation, a step may define a new register, written GPR64:$temporary.
  bit BeforeAllocation = false;
  // The steps come out exactly as written: in this order, side by side, with nothing between them.
  // The pseudo stands for them in every pass, so they can only be machine instructions and labels.
  bit StaysWhole = false;
}

// How $src, in `from`, is copied to $dst, in `to`. The first rule that holds both is taken. Where
// their sizes differ, the low bits are copied.
class Copy<RegisterClass to, RegisterClass from, list<dag> steps> {
  RegisterClass To = to;
  RegisterClass From = from;
  list<dag> Steps = steps;
  list<Predicate> Predicates = [];
  // Against other copies, when banks are chosen.
  int Cost = 1;
}

// No value ever has to go from `from` to `to`, so copy-missing asks for no rule.
class NoCopy<RegisterClass to, RegisterClass from, string reason> {
  RegisterClass To = to;
  RegisterClass From = from;
  string Reason = reason;
}

// As a further parent of a record, turns one check off for it.
class Waive<string check, string reason> {
  string WaivedCheck = check;
  string WaiverReason = reason;
}

// The same for a record that is defined elsewhere.
class Waiver<string record, string check, string reason> : Waive<check, reason> {
  string WaivedRecord = record;
}
