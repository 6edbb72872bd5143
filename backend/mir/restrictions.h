// What a function's features take away from it: registers, and misaligned accesses.
#ifndef MIR_RESTRICTIONS_H
#define MIR_RESTRICTIONS_H

#include "mir/function.h"

typedef struct Restrictions {
  TdbFeatures features;
  const char *refusal;             // why no function may have these features, or null
  const BitWord *reserved_units;   // beyond the Target's own; null if there are none
  uint32_t lost_banks;             // a bit for each that has no register left
  uint32_t widest_register;        // in bytes, of the other banks; UINT32_MAX if none is lost
  bool needs_alignment;            // no access may be wider than its alignment
  bool favours_misaligned;         // such an access is allowed, and faster than its pieces
  struct VectorUnit **vector_unit; // see mir/vector_unit.h; it is null until it is asked for
} Restrictions;

// Sets `features` and `restrictions`.
void set_features(Function *function, TdbFeatures features);

// For when they are final.
void require_supported_features(const Function *function);

// Why the function must not touch the register; null if it may.
const char *reason_for_reserving(const Function *function, Register reg);
bool is_in_lost_bank(const Function *function, Register reg);

// Refuses a function with a value for which no register is left.
void require_registers_for_values(const Function *function);
// Refuses a finished function that touches a reserved register: for an argument, for its frame, or
// in a sequence of the description's.
void require_reserved_untouched(const Function *function);

// Whether it is a load or a store that must be made in pieces, though a pattern may take it whole.
static inline bool is_access_too_wide(const Function *function, const Instr *instr) {
  if ((instr->opcode != TDB_G_LOAD && instr->opcode != TDB_G_STORE) || instr->memory.ordering)
    return false;
  const Restrictions *restrictions = function->restrictions;
  MemoryAccess access = instr->memory;
  return access.size > restrictions->widest_register ||
         (restrictions->needs_alignment && access.size > UINT64_C(1) << access.alignment_log2);
}

#endif
