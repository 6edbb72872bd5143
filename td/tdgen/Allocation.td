// Other forms of an instruction, which the register allocator may put in its place. Each is written
// in terms of the instruction's operands, which are physical registers by then.

// Gives the same results, but overwrites neither a tied input nor the registers in Defs. It saves a
// copy where the input lives on, and lets a value be recomputed where the flags are live.
class NonDestructiveForm<Instruction instruction, dag form> {
  Instruction Original = instruction;
  dag Result = form;
  dag Guard = ?;
}

// Does the same with the named operand, and the one tied to it, in the frame object $slot. It saves
// a reload or a spill, and must touch no more bytes than the operand's class has.
class MemoryForm<Instruction instruction, string operand, dag form> {
  Instruction Original = instruction;
  string Operand = operand;
  dag Result = form;
}
