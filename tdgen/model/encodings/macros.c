// Reads AssemblesTo.
#include "tdgen/model/encodings/aliases.h"

static void read_macro(Model *model, const Instruction *instruction) {
  const Record *def = instruction->record;
  ValueList steps = dag_list_field(model, def, "AssemblesTo");
  if (!steps.count || !flag_field(def, "hasEncoding")) return;
  if (encoding_of(model, instruction)->pieces.count)
    error_at(model, def, "%s has both bits and AssemblesTo; keep one", instruction->name);
  Scope scope = scope_of_instruction(model, def, instruction);
  TdbRecipeId id = read_recipe(model, &scope, steps, NO_TEMPORARIES);
  if (!id) return;
  Recipe *recipe = &model->recipes.items[id];
  recipe->is_for_assembler = true;
  aliases_of(model, instruction)->macro = id;
  FOR_EACH (const Step, step, recipe->steps)
    if (step->opcode && !instruction_at(model, step->opcode))
      error_at(model, def, "the assembler cannot make %s; write an instruction of the target",
               step_to_string(model, recipe, step));
}

static void require_bits(const Model *model, const Instruction *instruction) {
  const Recipe *recipe = &model->recipes.items[aliases_of(model, instruction)->macro];
  FOR_EACH (const Step, step, recipe->steps) {
    const Instruction *part = instruction_at(model, step->opcode);
    if (part && !(part->flags & TDB_PSEUDO) && !is_assembled(model, part))
      error_at(model, instruction->record,
               "the step %s of %s has no bits; give %s an encoding, or use one that has",
               step_to_string(model, recipe, step), instruction->name, part->name);
  }
}

// Whether it leads back to `start`. `seen` is by row.
static bool leads_to(const Model *model, const Instruction *from, const Instruction *start,
                     TdbOpcode *seen_for) {
  FOR_EACH (const Step, step, model->recipes.items[aliases_of(model, from)->macro].steps) {
    const Instruction *next = instruction_at(model, step->opcode);
    if (next == start) return true;
    if (!next || seen_for[instruction_row(next)] == start->opcode) continue;
    seen_for[instruction_row(next)] = start->opcode;
    if (leads_to(model, next, start, seen_for)) return true;
  }
  return false;
}

static void infer_size(const Model *model, Instruction *instruction) {
  if (instruction->size || !aliases_of(model, instruction)->macro) return;
  uint32_t size = 0;
  FOR_EACH (const Step, step, model->recipes.items[aliases_of(model, instruction)->macro].steps) {
    const Instruction *part = instruction_at(model, step->opcode);
    if (!part) continue;
    infer_size(model, &model->instructions.items[instruction_row(part)]);
    if (!part->size && !encoding_of(model, part)->pieces.count) return;
    size += part->size;
  }
  if (size <= UINT16_MAX) instruction->size = (uint16_t)size;
}

void read_macros(Model *model) {
  model->aliases = NEW(model->arena, AliasModel);
  model->aliases->by_instruction =
      NEW_ARRAY(model->arena, InstructionAliases, model->instructions.count);
  FOR_EACH (const Instruction, instruction, model->instructions) read_macro(model, instruction);

  TdbOpcode *seen_for = NEW_ARRAY(model->arena, TdbOpcode, model->instructions.count);
  FOR_EACH (const Instruction, instruction, model->instructions)
    if (leads_to(model, instruction, instruction, seen_for))
      error_at(model, instruction->record,
               "the AssemblesTo of %s leads back to itself; end it in instructions that have bits",
               instruction->name);
  if (model->diagnostics->error_count) return;
  FOR_EACH (Instruction, instruction, model->instructions) {
    if (model->encodings->is_binding) require_bits(model, instruction);
    infer_size(model, instruction);
  }
}
