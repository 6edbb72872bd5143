// What a write of a register's lowest part leaves in the rest, and which instructions do so.
#ifndef TDGEN_MODEL_INSTRUCTIONS_LOW_PART_WRITES_H
#define TDGEN_MODEL_INSTRUCTIONS_LOW_PART_WRITES_H

#include "tdgen/model/recipes/recipes.h"

typedef enum UpperBits { UPPER_BITS_UNKNOWN, UPPER_BITS_ZERO } UpperBits;

enum { EXTENSION_RESULT, EXTENSION_INPUT }; // the bound operands of a LowPartWrite's steps

typedef struct LowPartWrite {
  const Record *record;
  const RegisterClass *part;
  UpperBits rest;
  TdbRecipeId recipe; // 0 where the rest is unknown
} LowPartWrite;

typedef struct LowPartModel {
  ARRAY(LowPartWrite) writes;
} LowPartModel;

// Also sets `zeroes_rest` in the instructions' results.
void read_low_part_writes(Model *model);

// The one for the bank's parts of that size, or null.
const LowPartWrite *find_low_part_write(const Model *model, const Bank *bank, uint32_t bits);
// The same for a class, if that write zeroes the rest.
const LowPartWrite *zeroing_write_of(const Model *model, const RegisterClass *reg_class);

// A register that steps write: a bound operand, with its slot, or a temporary or a fixed register.
typedef struct WrittenPart {
  TdbSource source;
  const OperandSlot *slot; // or null
  uint32_t bits;
  bool is_vouched_for; // by a SUBREG_TO_REG, which speaks for a tied result that says nothing
} WrittenPart;

// Whether every way through the first `step_count` steps leaves zeros above the part.
bool steps_zero_rest(const Model *model, const Recipe *recipe, uint32_t step_count,
                     WrittenPart part);
// What is to blame where they do not: a replacement of one of the steps, or else the steps' record.
const Record *spoiler_in(const Model *model, const Recipe *recipe);

#endif
