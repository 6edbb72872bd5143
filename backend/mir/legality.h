// What the passes before the legalizer may ask of the target's rules.
#ifndef MIR_LEGALITY_H
#define MIR_LEGALITY_H

#include "mir/function.h"
#include "support/operation_key.h"

// Whether the operation is selected as it is, with the function's features and any operands.
bool is_selectable(const Function *function, TdbOpcode opcode, OperationTypes types);

// An instruction that the legalizer has replaced.
typedef struct LoweredOperation {
  TdbOpcode opcode;
  OperationTypes types;
  SourceOffset source;
} LoweredOperation;

// "G_ZEXT from s8 to s32"
void put_operation_at(Buffer *text, const Function *function, TdbOpcode opcode,
                      OperationTypes types);

#endif
