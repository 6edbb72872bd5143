// Vectors in the general registers, with patterns for logic alone.

include "RISCV.td"

def : Pat<(and v8i8:$a, v8i8:$b), (AND $a, $b)>;
def : Pat<(or v8i8:$a, v8i8:$b), (OR $a, $b)>;
def : Pat<(xor v8i8:$a, v8i8:$b), (XOR $a, $b)>;
