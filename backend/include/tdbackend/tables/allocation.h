// The forms that the register allocator may give an instruction: td/tdgen/Allocation.td.
#ifndef TDBACKEND_TABLES_ALLOCATION_H
#define TDBACKEND_TABLES_ALLOCATION_H

#include "tdbackend/tables/recipes.h"

// Bound to the instruction's explicit operands, and then the frame object.
typedef struct TdbMemoryForm {
  uint16_t operand; // of two tied ones, the result
  TdbRecipeId recipe;
} TdbMemoryForm;

typedef struct TdbInstrForms {
  // Both are bound to the instruction's explicit operands.
  TdbRecipeId non_destructive;
  TdbExprId non_destructive_guard;
  uint16_t first_memory_form, memory_form_count;
} TdbInstrForms;

typedef struct TdbAllocationTables {
  const TdbInstrForms *forms; // row 0 is TDB_FIRST_TARGET_OPCODE
  const TdbMemoryForm *memory_forms;
} TdbAllocationTables;

#endif
