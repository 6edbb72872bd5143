// What instructions leave in the upper bits of a register. The engine drops an extension of a value
// that is known to have those bits already.

// A register is sign_extended from N bits if all its bits above those are copies of the highest of
// them, and zero_extended if they are zeros. Each operand is an expression that gives an N, and the
// largest counts. In it, a register input stands for an N from which it is extended in the same
// way. So does a number whose name stands alone.
//
//   (sign_extended 32)              from 32 bits, whatever the inputs
//   (sign_extended $a, $b)          from as few bits as both of these are
//   (zero_extended (sub $a, $n))    from $n fewer than the register $a is
def sign_extended;
def zero_extended;

// A further parent of an Instruction. Each of the statements holds of its first result.
class ResultIs<list<dag> statements> { list<dag> ResultStatements = statements; }
