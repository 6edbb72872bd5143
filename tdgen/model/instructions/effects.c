// Infers the flags and sizes that instructions leave unstated.
#include "tdgen/model/intrinsics.h"
#include "tdgen/model/model.h"

typedef ARRAY(const Value *) ValueStack;

static void push_values(const Model *model, ValueStack *pending, ValueList values) {
  FOR_EACH (const Value *const, value, values) PUSH(model->arena, *pending, *value);
}

// Of every operation that the instruction's Pattern can match. `seen_for` is by record.
static TdbInstrFlags flags_of_pattern(const Model *model, const Instruction *instruction,
                                      ValueStack *pending, TdbOpcode *seen_for) {
  static const char *const INNER_FIELDS[] = {"Fragments", "Forms", "PatternToMatch"};
  TdbInstrFlags flags = 0;
  push_values(model, pending, value_list(record_field(instruction->record, "Pattern")));
  while (pending->count) {
    const Value *value = POP(*pending);
    push_values(model, pending, value_list(value));
    push_values(model, pending, dag_arguments(value));
    const Record *def = value_def(value) ? value_def(value) : dag_head(value);
    if (!def || seen_for[record_index(def)] == instruction->opcode) continue;
    seen_for[record_index(def)] = instruction->opcode;
    // What a Form with setup steps matches, those steps perform.
    if (value_list(record_field(def, "Setup")).count) continue;

    const char *opcode = value_string(record_field(def, "Opcode"));
    if (opcode && record_is_a(def, "SDNode"))
      flags |= opcode_flags(model, shared_opcode_named(opcode));
    if (intrinsic_of(model, def)) flags |= intrinsic_of(model, def)->flags;
    for (size_t i = 0; i < COUNT_OF(INNER_FIELDS); i++)
      if (field_is_set(def, INNER_FIELDS[i]))
        PUSH(model->arena, *pending, record_field(def, INNER_FIELDS[i]));
  }
  return flags;
}

// In bytes, at most; 0 if a step has no known size.
static uint32_t recipe_size(const Model *model, TdbRecipeId id) {
  uint32_t size = 0;
  FOR_EACH (const Step, step, model->recipes.items[id].steps) {
    const Instruction *instruction = instruction_at(model, step->opcode);
    if (!step->opcode || step->opcode == TDB_IMPLICIT_DEF) continue;
    if (!instruction || !instruction->size) return 0;
    size += instruction->size;
  }
  return size;
}

// Whether it learnt anything.
static bool infer_from_expansions(const Model *model, Instruction *pseudo) {
  TdbInstrFlags flags = pseudo->flags;
  uint32_t largest = 0;
  bool is_size_known = !pseudo->size && pseudo->flags & TDB_PSEUDO;
  FOR_EACH (const Expansion, expansion, rewrites_of(model, pseudo)->expansions) {
    const Recipe *recipe = &model->recipes.items[expansion->recipe];
    FOR_EACH (const Step, step, recipe->steps)
      flags |= opcode_flags(model, step->opcode) & pseudo->unstated;
    uint32_t size = recipe_size(model, expansion->recipe);
    if (recipe->steps.count && (!size || size > UINT16_MAX)) is_size_known = false;
    if (size > largest) largest = size;
  }
  bool has_learnt = flags != pseudo->flags || (is_size_known && largest);
  pseudo->flags = flags;
  if (is_size_known) pseudo->size = (uint16_t)largest;
  return has_learnt;
}

void infer_effects(Model *model) {
  ValueStack pending = {0};
  TdbOpcode *seen_for = NEW_ARRAY(model->arena, TdbOpcode, all_defs(model->records).count);
  FOR_EACH (Instruction, instruction, model->instructions)
    instruction->flags |=
        flags_of_pattern(model, instruction, &pending, seen_for) & instruction->unstated;

  // Pseudos may expand to pseudos.
  for (bool has_learnt = true; has_learnt;) {
    has_learnt = false;
    FOR_EACH (Instruction, instruction, model->instructions)
      has_learnt |= infer_from_expansions(model, instruction);
  }
}
