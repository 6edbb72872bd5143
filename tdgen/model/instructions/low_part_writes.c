// A result has zeros above it only if that holds whatever its instruction later becomes:
//
//   def Move : Pseudo<(outs GPR32:$dst), (ins GPR32:$src), []>;
//   def : Expansion<Move, [(COPY $dst, $src)]>;
//
// A copy of a register to itself is dropped, so Move promises nothing, and nor does any instruction
// that has Move as its expansion or as one of its forms. Each result starts with what its own def
// says, and loses the promise when one of these cannot keep it.
#include "tdgen/model/instructions/low_part_writes.h"

#include "tdgen/model/instructions/allocation.h"
#include "tdgen/model/model.h"

const LowPartWrite *find_low_part_write(const Model *model, const Bank *bank, uint32_t bits) {
  FOR_EACH (const LowPartWrite, write, model->low_parts->writes)
    if (write->part->bank == bank && write->part->bits == bits) return write;
  return NULL;
}

const LowPartWrite *zeroing_write_of(const Model *model, const RegisterClass *reg_class) {
  const LowPartWrite *write = find_low_part_write(model, reg_class->bank, reg_class->bits);
  return write && write->rest == UPPER_BITS_ZERO ? write : NULL;
}

// Declarations

static bool is_a_lowest_part(const Model *model, TdbRegister reg) {
  FOR_EACH (const TdbRegister, whole, model->registers.items[reg].supers)
    FOR_EACH (const TdbSubRegister, sub, model->registers.items[*whole].subs)
      if (sub->reg == reg && sub->index && !model->sub_indices.items[sub->index].offset)
        return true;
  return false;
}

static bool check_part(const Model *model, const LowPartWrite *write) {
  const RegisterClass *part = write->part;
  FOR_EACH (const TdbRegister, member, part->members) {
    if (is_a_lowest_part(model, *member)) continue;
    error_at(model, write->record,
             "%s, of %s, is the lowest part of no register; give the class of the parts",
             model->registers.items[*member].name, part->name);
    return false;
  }
  const LowPartWrite *earlier = find_low_part_write(model, part->bank, part->bits);
  if (!earlier) return true;
  error_at(model, write->record,
           "the parts of %u bits in the bank of %s already have a LowPartWrite; remove one",
           part->bits, part->name);
  note_at(model, earlier->record, "the other is here");
  return false;
}

static void read_write(Model *model, const Record *def) {
  LowPartWrite write = {.record = def, .part = class_of(model, def_field(model, def, "Part"))};
  const Record *extension = def_field(model, def, "Extension");
  if (!write.part || !extension || !check_part(model, &write)) return;
  bool has_steps = dag_list_field(model, def, "Steps").count;
  if (def_is(extension, "zext") && has_steps) {
    write.rest = UPPER_BITS_ZERO;
    write.recipe = read_recipe_field(model, def, "Steps", (const char *[]){"dst", "src", NULL},
                                     ALLOW_TEMPORARIES);
  } else if (!def_is(extension, "anyext") || has_steps) {
    error_at(model, def,
             "a LowPartWrite is zext, with steps that write $src to $dst, or anyext, with none");
  }
  PUSH(model->arena, model->low_parts->writes, write);
}

// Steps

static bool names_part(const Model *model, TdbSource source, WrittenPart part) {
  TdbRegister fixed = part.source.kind == TDB_FROM_REGISTER ? part.source.index
                      : part.slot ? only_member(part.slot->type->reg_class)
                                  : 0;
  if (source.kind == TDB_FROM_REGISTER) return registers_overlap(model, source.index, fixed);
  return source.kind == part.source.kind &&
         (source.index == part.source.index || (part.slot && source.index == part.slot->tied_to));
}

typedef enum StepEffect { STEP_LEAVES_IT, STEP_ZEROES_REST, STEP_SPOILS_REST } StepEffect;

static bool is_only_in_doubt(const Instruction *instruction, const OperandSlot *result) {
  return result->tied_to != NOT_TIED && !only_member(result->type->reg_class) &&
         !(instruction->flags & TDB_PSEUDO) && !field_is_set(instruction->record, "extendsResult");
}

static StepEffect effect_on(const Model *model, const Step *step, WrittenPart part) {
  const Instruction *instruction = instruction_at(model, step->opcode);
  for (uint32_t i = 0; instruction && i < instruction->implicit_defs.count; i++) {
    TdbSource written = {.kind = TDB_FROM_REGISTER, .index = instruction->implicit_defs.items[i]};
    if (names_part(model, written, part)) return STEP_SPOILS_REST;
  }
  StepEffect effect = STEP_LEAVES_IT;
  for (unsigned i = 0; i < opcode_result_count(model, step->opcode); i++) {
    TdbSource written = step->sources.items[i];
    if (!names_part(model, written, part)) continue;
    const OperandSlot *slot = instruction ? &instruction->slots.items[i] : NULL;
    bool zeroes =
        slot && (slot->zeroes_rest || (part.is_vouched_for && is_only_in_doubt(instruction, slot)));
    if (!zeroes || slot->type->reg_class->bits != part.bits) return STEP_SPOILS_REST;
    effect = STEP_ZEROES_REST;
  }
  return effect;
}

// After a branch, a step may not run. So from there on it can spoil the zeros, and cannot bring
// them back.
bool steps_zero_rest(const Model *model, const Recipe *recipe, uint32_t step_count,
                     WrittenPart part) {
  bool is_zero = false, may_be_skipped = false;
  for (const Step *step = recipe->steps.items; step < recipe->steps.items + step_count; step++) {
    StepEffect effect = effect_on(model, step, part);
    if (effect == STEP_SPOILS_REST) is_zero = false;
    if (effect == STEP_ZEROES_REST && step->guard == EXPR_TRUE && !may_be_skipped) is_zero = true;
    may_be_skipped |= (opcode_flags(model, step->opcode) & TDB_BRANCH) != 0;
  }
  return is_zero;
}

// Instructions

// An instruction may leave a tied result as it was. Where its text does not print the result by its
// own name, it may well write another size.
static bool def_promises_zeros(const Model *model, const Instruction *instruction,
                               const OperandSlot *result) {
  const RegisterClass *reg_class = result->type->reg_class;
  const LowPartWrite *write = zeroing_write_of(model, reg_class);
  if (!write || !is_subclass(reg_class, write->part)) return false;
  if (field_is_set(instruction->record, "extendsResult"))
    return flag_field(instruction->record, "extendsResult");
  return instruction->flags & TDB_PSEUDO ||
         (result->tied_to == NOT_TIED && !only_member(reg_class) &&
          !value_list(record_field(result->type->record, "Spellings")).count);
}

const Record *spoiler_in(const Model *model, const Recipe *recipe) {
  FOR_EACH (const Step, step, recipe->steps) {
    const Instruction *instruction = instruction_at(model, step->opcode);
    for (unsigned i = 0; instruction && i < instruction->result_count; i++)
      if (instruction->slots.items[i].spoiler) return instruction->slots.items[i].spoiler;
  }
  return recipe->origin;
}

// Whether it did.
static bool withdraw_for(const Model *model, const Instruction *instruction, uint16_t result,
                         TdbRecipeId replacement) {
  const Recipe *recipe = &model->recipes.items[replacement];
  OperandSlot *slot = &instruction->slots.items[result];
  WrittenPart part = {
      {.kind = TDB_FROM_BOUND, .index = result}, slot, .bits = slot->type->reg_class->bits};
  if (!replacement || !slot->zeroes_rest ||
      steps_zero_rest(model, recipe, recipe->steps.count, part))
    return false;
  slot->zeroes_rest = false;
  slot->spoiler = spoiler_in(model, recipe);
  return true;
}

static bool withdraw_broken_promises(const Model *model, const Instruction *instruction) {
  const InstructionForms *forms = &model->allocation->forms[instruction_row(instruction)];
  bool has_withdrawn = false;
  for (uint16_t result = 0; result < instruction->result_count; result++) {
    FOR_EACH (const Expansion, expansion, rewrites_of(model, instruction)->expansions)
      has_withdrawn |= withdraw_for(model, instruction, result, expansion->recipe);
    // The allocator leaves a result in memory only if it fills its slot there.
    FOR_EACH (const TdbMemoryForm, form, forms->in_memory)
      if (form->operand != result)
        has_withdrawn |= withdraw_for(model, instruction, result, form->recipe);
    has_withdrawn |= withdraw_for(model, instruction, result, forms->non_destructive);
  }
  return has_withdrawn;
}

void read_low_part_writes(Model *model) {
  model->low_parts = NEW(model->arena, LowPartModel);
  read_each(model, "LowPartWrite", read_write);
  FOR_EACH (const Instruction, instruction, model->instructions)
    for (uint16_t i = 0; i < instruction->result_count; i++)
      instruction->slots.items[i].zeroes_rest =
          def_promises_zeros(model, instruction, &instruction->slots.items[i]);
  for (bool has_withdrawn = true; has_withdrawn;) {
    has_withdrawn = false;
    FOR_EACH (const Instruction, instruction, model->instructions)
      has_withdrawn |= withdraw_broken_promises(model, instruction);
  }
}
