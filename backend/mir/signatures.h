// Whether types suit an operation's signature.
#ifndef MIR_SIGNATURES_H
#define MIR_SIGNATURES_H

#include "mir/instr.h"

// By the operand's number in the signature: its type, and how many operands have that same type.
typedef struct BoundTypes {
  Type types[MAX_SIGNATURE_OPERANDS];
  uint32_t counts[MAX_SIGNATURE_OPERANDS];
} BoundTypes;

// False if an earlier operand that must have the same type has another.
bool bind_type(BoundTypes *bound, const OperandShape *operand, Type type);

// Once every value is bound: what the types fail to be, as in "a wider result". Null if they suit.
const char *unmet_type_rule(const OperationSignature *signature, const BoundTypes *bound);

#endif
