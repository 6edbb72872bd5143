// What the hardware does not see to by itself: waits, and limits on an instruction's operands.

// A kind of instruction, such as a load from memory. An instruction joins kinds with OfKind.
class InstructionKind;
class OfKind<list<InstructionKind> kinds> { list<InstructionKind> Kinds = kinds; }

// After an instruction of the kind, the steps must run before one of its results is read or
// overwritten. They also run before control leaves the block, so none is ever left pending.
class Hazard<InstructionKind after, list<dag> steps> {
  InstructionKind After = after;
  list<dag> Steps = steps;
  // A caller may leave it pending, so a function starts with the steps.
  bit AtEntry = false;
}

// An instruction of the kind has at most `count` different inputs of these sorts: a register of one
// of the banks, or, in a register's place, a number $x that passes `numbers`.
class OperandLimit<InstructionKind kind, int count, list<RegisterBank> banks, dag numbers = ?> {
  InstructionKind Kind = kind;
  int Count = count;
  list<RegisterBank> Banks = banks;
  dag Numbers = numbers;
}
