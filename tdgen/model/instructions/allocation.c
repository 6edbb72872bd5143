#include "tdgen/model/instructions/allocation.h"

#include "tdgen/model/model.h"

static InstructionForms *forms_of(const Model *model, const Instruction *instruction) {
  return &model->allocation->forms[instruction_row(instruction)];
}

// Null if the recipe has a fault, or is one of the engine's own instructions.
static const Instruction *instruction_of_form(const Model *model, TdbRecipeId id) {
  return id ? instruction_at(model, model->recipes.items[id].steps.items[0].opcode) : NULL;
}

static bool writes_implicitly(const Model *model, const Instruction *instruction, TdbRegister reg) {
  FOR_EACH (const TdbRegister, written, instruction->implicit_defs)
    if (register_contains(model, *written, reg)) return true;
  return false;
}

static void read_non_destructive_form(Model *model, const Record *def) {
  const Instruction *original = instruction_field(model, def, "Original");
  if (!original) return;
  InstructionForms *forms = forms_of(model, original);
  if (forms->non_destructive) {
    error_at(model, def, "%s already has a NonDestructiveForm; remove one", original->name);
    note_at(model, model->recipes.items[forms->non_destructive].origin, "the other is here");
  }
  Scope scope = scope_of_instruction(model, def, original);
  forms->non_destructive_guard = compile_guard(model, &scope, record_field(def, "Guard"));
  forms->non_destructive = read_step_field(model, &scope, "Result");

  const Instruction *form = instruction_of_form(model, forms->non_destructive);
  if (!form) return;
  if (form->implicit_defs.count)
    error_at(model, def, "%s overwrites %s, so it cannot be a NonDestructiveForm", form->name,
             model->registers.items[form->implicit_defs.items[0]].name);
  if (form->result_count && form->slots.items[0].tied_to != NOT_TIED)
    error_at(model, def, "%s overwrites its input $%s, so it cannot be a NonDestructiveForm",
             form->name, form->slots.items[form->slots.items[0].tied_to].name);
}

static void read_memory_form(Model *model, const Record *def) {
  const Instruction *original = instruction_field(model, def, "Original");
  if (!original) return;
  const char *name = string_field(model, def, "Operand");
  int slot = find_slot(original, text_of(name));
  if (slot < 0 || !original->slots.items[slot].type->reg_class) {
    error_at(model, def, "%s has no register operand named '%s'", original->name, name);
    return;
  }
  int tied_to = original->slots.items[slot].tied_to;
  if (tied_to != NOT_TIED && tied_to < slot) slot = tied_to;

  Scope scope = scope_of_instruction(model, def, original);
  bind_operand(model, &scope, "slot", original->slots.count);
  TdbMemoryForm form = {.operand = (uint16_t)slot,
                        .recipe = read_step_field(model, &scope, "Result")};
  PUSH(model->arena, forms_of(model, original)->in_memory, form);

  const Instruction *replacement = instruction_of_form(model, form.recipe);
  if (!replacement) return;
  FOR_EACH (const TdbRegister, reg, replacement->implicit_defs)
    if (!writes_implicitly(model, original, *reg))
      error_at(model, def, "%s overwrites %s and %s does not, so it cannot be its MemoryForm",
               replacement->name, model->registers.items[*reg].name, original->name);
}

void read_allocation_forms(Model *model) {
  model->allocation = NEW(model->arena, AllocationModel);
  model->allocation->forms = NEW_ARRAY(model->arena, InstructionForms, model->instructions.count);
  read_each(model, "NonDestructiveForm", read_non_destructive_form);
  read_each(model, "MemoryForm", read_memory_form);
}
