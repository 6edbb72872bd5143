// The interpreter of the tables' expressions and recipes.
#ifndef MIR_RECIPE_H
#define MIR_RECIPE_H

#include "mir/builder.h"

typedef struct Bindings {
  const Operand *operands; // their def, dead and implicit marks are ignored
  MemoryAccess memory;     // for the memory facts, and for the steps that load or store
  // The instruction being replaced, if any. Its implicit operands that its own row does not list
  // go to the last step that calls or returns, or else to the last step.
  const Instr *replaced;
} Bindings;

// For one of the target's instructions.
static inline const TdbRewrites *rewrites_of(const Function *function, const Instr *instr) {
  return &function->target->recipes->rewrites[instr->opcode - TDB_FIRST_TARGET_OPCODE];
}

int64_t evaluate(const Function *function, TdbExprId expression, const Bindings *bindings);

// The facts that outlast a function's virtual registers: those about the compilation and the memory
// access, and those about an operand's symbol, which is 0 if it has none.
int64_t context_fact(const Module *module, TdbFact fact, const MemoryAccess *memory);
int64_t symbol_fact(const Module *module, TdbFact fact, SymbolId id);

// Whether the slot takes the immediate, which is already divided by the slot's scale.
bool immediate_fits(const Function *function, const TdbOperandInfo *slot, int64_t value);

// The inputs that the sources stand for. None is a temporary or a label.
void resolve_sources(Builder *builder, const TdbSource *sources, unsigned count,
                     const Bindings *bindings, Operand *operands);

// Inserts the steps, each with its implicit operands, and returns the last (null if none ran).
//
// A virtual register is constrained to its slot's class, through a copy where it cannot be; for a
// class of one register, the copy is to or from that register. Implicit definitions come out live.
// A label or an inner branch splits the block, and the builder ends up in the last piece.
Instr *emit_recipe(Builder *builder, TdbRecipeId recipe, const Bindings *bindings);

#endif
