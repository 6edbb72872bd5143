// The intrinsics that a target's description declares.
#ifndef MIR_INTRINSICS_H
#define MIR_INTRINSICS_H

#include "mir/builder.h"
#include "tdbackend/tables/intrinsics.h"

static inline const TdbIntrinsic *intrinsic_info(const TdbTarget *target, TdbIntrinsicId id) {
  return &target->selector->intrinsics[id];
}

// For messages: that of its intrinsic, or else of its opcode.
static inline const char *operation_name(const Function *function, const Instr *instr) {
  return instr->intrinsic ? intrinsic_info(function->target, instr->intrinsic)->name
                          : info_of(function, instr)->name;
}

// What its register holds in machine IR.
static inline Type held_type(const TdbIntrinsicOperand *operand) {
  return with_lanes(scalar(operand->type.bits), operand->type.lanes);
}

// By the whole name, with its types. 0 if there is none.
TdbIntrinsicId intrinsic_named(const TdbTarget *target, Text name);
// The message for a name that has none.
const char *unknown_intrinsic_text(Arena *arena, const TdbTarget *target, Text name);

void require_argument_count(const Builder *builder, const TdbIntrinsic *intrinsic, size_t count);
// It has an operand for each of the intrinsic's. Fails if the function lacks a feature for it.
Instr *build_intrinsic(Builder *builder, TdbIntrinsicId id, const Operand *operands);

#endif
