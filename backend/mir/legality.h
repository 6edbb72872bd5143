// What the passes before the legalizer may ask of the target's rules.
#ifndef MIR_LEGALITY_H
#define MIR_LEGALITY_H

#include "mir/function.h"
#include "support/operation_key.h"

// Whether the operation is selected as it is, with the function's features and any operands.
bool is_selectable(const Function *function, TdbOpcode opcode, OperationTypes types);

#endif
