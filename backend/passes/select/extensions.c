// drop-extensions: an extension of a register that is extended already becomes a copy.
//
//   %1 = ADD_WORDS %a, %b               %1 = ADD_WORDS %a, %b
//   %2 = SHIFT_LEFT %1, 32              %2 = SHIFT_LEFT %1, 32       <- left dead
//   %3 = SHIFT_RIGHT_SIGNED %2, 32      %3 = COPY %1
//
// It runs after selection, since only then is it known which instruction gives a value.
#include "mir/recipe.h"
#include "mir/registers.h"
#include "passes/passes.h"
#include "passes/select/upper_bits.h"

typedef struct Candidate {
  Instr *last;
  const TdbExtension *extension;
} Candidate;

// The one operand that is no constant, if the instruction is that step; or null.
static const Operand *input_of_step(const Function *function, const Instr *instr,
                                    const TdbStep *step) {
  if (instr->opcode != step->opcode) return NULL;
  const Operand *input = NULL;
  for (unsigned i = 1; i < step->source_count; i++) {
    const TdbSource *source = &function->target->recipes->sources[step->first_source + i];
    const Operand *operand = &instr->operands[i];
    if (source->kind == TDB_FROM_EXPRESSION) {
      if (operand->kind != OPERAND_IMMEDIATE ||
          operand->value != evaluate(function, source->expression, &(Bindings){0}))
        return NULL;
    } else if (source->kind == TDB_FROM_REGISTER) {
      if (!is_physical_operand(operand) || operand->reg != source->index) return NULL;
    } else {
      input = operand;
    }
  }
  return input;
}

// What is extended, if `last` ends the extension's steps; or NO_REGISTER.
static Register extended_value(const Function *function, const Instr *last,
                               const TdbExtension *extension) {
  const TdbRecipeTables *tables = function->target->recipes;
  const TdbRecipe *recipe = &tables->recipes[extension->recipe];
  const Instr *instr = last;
  for (unsigned step = recipe->step_count; step--;) {
    const Operand *input =
        input_of_step(function, instr, &tables->steps[recipe->first_step + step]);
    instr = input ? whole_definition(function, input) : NULL;
    if (!instr) return NO_REGISTER;
  }
  return instr->operands[0].reg;
}

static void replace_with_copy(Function *function, Instr *instr, Register value) {
  Builder builder = {function, instr->block, instr->next, instr->source};
  remove_instr(function, instr);
  build_copy(&builder, instr->operands[0].reg, value);
  function->is_all_read = false;
}

void drop_extensions(Function *function) {
  if (!function->target->extensions->instrs || function->progress >= PROGRESS_OUT_OF_SSA) return;
  ARRAY(Candidate) candidates = {0};
  RegisterArray values = {0}; // what each of them extends
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTR (instr, block) {
      if (instr->opcode < TDB_FIRST_TARGET_OPCODE) continue;
      const TdbInstrExtensions *known = extensions_of(function, instr);
      for (unsigned i = 0; i < known->extension_count; i++) {
        Register value = extended_value(function, instr, &known->extensions[i]);
        if (!value || !whole_definition(function, instr->operands) ||
            !is_removable(function, instr))
          continue;
        PUSH(function->arena, candidates, (Candidate){instr, &known->extensions[i]});
        PUSH(function->arena, values, value);
      }
    }
  if (!values.count) return;

  const ExtendedFrom *counts = find_upper_bits(function, values);
  for (uint32_t i = 0; i < values.count; i++) {
    Candidate candidate = candidates.items[i];
    if (candidate.last->block &&
        counts[virtual_index(values.items[i])].bits[candidate.extension->kind] <=
            candidate.extension->from_bits)
      replace_with_copy(function, candidate.last, values.items[i]);
  }
}
