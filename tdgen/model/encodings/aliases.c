// An alias's operands are the names in its dag. In (ADD GPR:$d, $s, (ineg simm12:$n)), $d and $n
// have the types that they are written with, and $s has that of the slot which it fills.
#include "tdgen/model/encodings/aliases.h"

#include "tdgen/model/instructions/assembly.h"

// An argument of a dag.
typedef struct Leaf {
  const Value *value;
  const char *name;
} Leaf;

typedef ARRAY(Leaf) Leaves;

// What a dag may leave unsaid.
typedef struct Shorthand {
  bool names_whole_operands; // a bare name stands for all of an operand's sub-operands
  bool omits_tied_inputs;
} Shorthand;

static void collect_leaves(const Model *model, const Value *dag, Leaves *leaves) {
  ValueList arguments = dag_arguments(dag);
  for (uint32_t i = 0; i < arguments.count; i++) {
    if (def_is(dag_head(arguments.items[i]), "ops"))
      collect_leaves(model, arguments.items[i], leaves);
    else
      PUSH(model->arena, *leaves, (Leaf){arguments.items[i], dag_argument_name(dag, i)});
  }
}

static void declare_typed_names(const Model *model, Instruction *shape, const Value *dag) {
  ValueList arguments = dag_arguments(dag);
  for (uint32_t i = 0; i < arguments.count; i++) {
    const char *name = dag_argument_name(dag, i);
    if (name && operand_type_of(model, value_def(arguments.items[i])) &&
        !find_declared_operand(shape, text_of(name)))
      add_declared_operand(model, shape, arguments.items[i], name);
    declare_typed_names(model, shape, arguments.items[i]);
  }
}

static bool is_tied_input(const Instruction *instruction, uint32_t slot) {
  return slot >= instruction->result_count && instruction->slots.items[slot].tied_to != NOT_TIED;
}

static const DeclaredOperand *operand_starting_at(const Instruction *instruction, uint32_t slot) {
  FOR_EACH (const DeclaredOperand, operand, instruction->operands)
    if (operand->first_slot == slot) return operand;
  return NULL;
}

// Whether the leaves fill the slots exactly. If so, `types` has the type of each that is a new
// name.
static bool place_leaves(const Instruction *shape, const Instruction *instruction, Leaves leaves,
                         Shorthand shorthand, const Record **types) {
  uint32_t slot = 0, end = instruction->slots.count;
  for (uint32_t i = 0;; i++) {
    while (shorthand.omits_tied_inputs && slot < end && is_tied_input(instruction, slot)) slot++;
    if (i == leaves.count || slot >= end) return i == leaves.count && slot == end;
    const Leaf *leaf = &leaves.items[i];
    bool is_name = leaf->name && value_kind(leaf->value) != VALUE_DAG;
    const DeclaredOperand *known =
        is_name ? find_declared_operand(shape, text_of(leaf->name)) : NULL;
    const DeclaredOperand *whole = is_name && !known && shorthand.names_whole_operands
                                       ? operand_starting_at(instruction, slot)
                                       : NULL;
    types[i] = whole               ? whole->record
               : is_name && !known ? instruction->slots.items[slot].type->record
                                   : NULL;
    slot += known ? known->slot_count : whole ? whole->slot_count : 1;
  }
}

static const Instruction *head_of(const Model *model, const Record *def, const Value *dag) {
  const Instruction *instruction = instruction_of(model, dag_head(dag));
  if (dag && !instruction)
    error_at(model, def, "%s does not start with an instruction of the target",
             value_to_string(model->arena, dag));
  return instruction;
}

static bool declare_names(const Model *model, Instruction *shape, const Value *dag) {
  static const Shorthand SHORTHANDS[] = {
      {false, false}, {false, true}, {true, false}, {true, true}};
  const Instruction *instruction = head_of(model, shape->record, dag);
  if (!instruction) return false;
  Leaves leaves = {0};
  collect_leaves(model, dag, &leaves);
  declare_typed_names(model, shape, dag);
  const Record **types = NEW_ARRAY(model->arena, const Record *, leaves.count);
  for (size_t s = 0; s < COUNT_OF(SHORTHANDS); s++) {
    if (!place_leaves(shape, instruction, leaves, SHORTHANDS[s], types)) continue;
    for (uint32_t i = 0; i < leaves.count; i++)
      if (types[i] && !find_declared_operand(shape, text_of(leaves.items[i].name)))
        add_declared_operand(model, shape, record_value(types[i]), leaves.items[i].name);
    return fits_table(model, shape->slots.count, TDB_MAX_ALIAS_OPERANDS, "operands in this alias",
                      shape->record);
  }
  Buffer names = {.arena = model->arena};
  FOR_EACH (const OperandSlot, slot, instruction->slots)
    put_format(&names, "%s$%s", names.size ? ", " : "", slot->name);
  error_at(model, shape->record, "%s has the wrong number of operands; %s takes %s",
           value_to_string(model->arena, dag), instruction->name,
           names.size ? buffer_string(&names) : "none");
  return false;
}

static SourceArray with_tied_inputs(const Model *model, const Instruction *instruction,
                                    SourceArray written) {
  uint32_t tied_count = 0, next = 0;
  for (uint32_t i = 0; i < instruction->slots.count; i++)
    tied_count += is_tied_input(instruction, i);
  if (written.count + tied_count != instruction->slots.count) return written;
  SourceArray all = {0};
  for (uint32_t i = 0; i < instruction->slots.count; i++) {
    TdbSource source = is_tied_input(instruction, i)
                           ? all.items[instruction->slots.items[i].tied_to]
                           : written.items[next++];
    PUSH(model->arena, all, source);
  }
  return all;
}

static bool add_alias_step(Model *model, Recipe *recipe, const Value *dag) {
  const Instruction *instruction = head_of(model, recipe->origin, dag);
  if (!instruction) return false;
  SourceArray sources = {0};
  ValueList arguments = dag_arguments(dag);
  for (uint32_t i = 0; i < arguments.count; i++)
    if (!read_sources(model, &recipe->scope, arguments.items[i], dag_argument_name(dag, i),
                      &sources))
      return false;
  return add_step(model, recipe, instruction->opcode, EXPR_TRUE,
                  with_tied_inputs(model, instruction, sources));
}

// The first of `fields`, which end with null, declares the operands. Gives the alias's row, or 0.
static uint32_t add_alias(Model *model, const Record *def, const char *const *fields) {
  Alias alias = {.shape = {.record = def, .name = describe_record(model, def)}};
  if (!fits_table(model, model->aliases->aliases.count, UINT16_MAX - 1, "aliases", def) ||
      !declare_names(model, &alias.shape, dag_field(model, def, fields[0])))
    return 0;
  Recipe recipe = {.origin = def,
                   .scope = scope_of_instruction(model, def, &alias.shape),
                   .is_for_assembler = true};
  for (; *fields; fields++)
    if (!add_alias_step(model, &recipe, dag_field(model, def, *fields))) return 0;
  TdbExprId predicates = compile_predicates(model, &recipe.scope, def);
  alias.guard =
      both_expr(model, predicates, compile_guard(model, &recipe.scope, record_field(def, "Guard")));
  alias.recipe = add_recipe(model, &recipe);
  if (!alias.recipe) return 0;
  PUSH(model->arena, model->aliases->aliases, alias);
  return model->aliases->aliases.count - 1;
}

// A bit for each of the alias's operands that the step has as it is.
static uint64_t plain_operands(const Model *model, const Alias *alias, unsigned step) {
  uint64_t plain = 0;
  FOR_EACH (const TdbSource, source, model->recipes.items[alias->recipe].steps.items[step].sources)
    if (is_plain_operand(source)) plain |= (uint64_t)1 << source->index;
  return plain;
}

static bool has_all_operands(const Alias *alias, uint64_t operands) {
  return operands == ((uint64_t)1 << alias->shape.slots.count) - 1;
}

// Shorter forms

static void read_shorter_form(Model *model, const Record *def) {
  uint32_t row = add_alias(model, def, (const char *[]){"Long", "Short", NULL});
  if (!row) return;
  const Alias *form = &model->aliases->aliases.items[row];
  const Instruction *longer = instruction_in_alias(model, form, 0);
  const Instruction *shorter = instruction_in_alias(model, form, 1);
  if (!has_all_operands(form, plain_operands(model, form, 0)))
    error_at(model, def,
             "the long side of a ShorterForm of %s has a name only within an expression; write "
             "the name there, and the expression on the short side",
             longer->name);
  if (aliases_of(model, longer)->macro || longer->flags & TDB_PSEUDO)
    error_at(model, def,
             "%s is replaced by other instructions, so its ShorterForm would never be tried; give "
             "the form to those",
             longer->name);
  if (!encoding_of(model, shorter)->pieces.count && model->encodings->is_binding)
    error_at(model, def, "%s is a ShorterForm of %s, and has no bits; give it an encoding",
             shorter->name, longer->name);
  PUSH(model->arena, aliases_of(model, longer)->shorter_forms, row);
  aliases_of(model, shorter)->is_shorter_form = true;
  if (!aliases_of(model, shorter)->longer_form && !flag_field(longer->record, "isAsmParserOnly") &&
      has_all_operands(form, plain_operands(model, form, 1)))
    aliases_of(model, shorter)->longer_form = row;
}

// Aliases

static void read_alias_text(Model *model, Alias *alias) {
  const Record *def = alias->shape.record;
  char *text = text_to_string(model->arena, text_of(string_field(model, def, "AsmString")));
  const Record *instruction = instruction_in_alias(model, alias, 0)->record;
  if (!text[strspn(text, " \t")] || strchr(text, '\n'))
    error_at(model, def, "this alias's text is not one line; write a mnemonic and its operands");
  // It is printed among instructions, and should line up with them.
  char *gap = text + strcspn(text, " \t");
  if (*gap && strchr(string_field(model, instruction, "AsmString"), '\t')) *gap = '\t';

  Template parts = parse_template(model, def, text);
  uint64_t written = 0;
  FOR_EACH (const TemplatePart, part, parts) {
    if (!part->name.size) continue;
    NamedSlots slots = slots_named(model, &alias->shape, part->name);
    if (!slots.type)
      error_at(model, def, "the alias '%s' has $%.*s, which its instruction does not; add it there",
               string_field(model, def, "AsmString"), TEXT_ARGS(part->name));
    written |= (((uint64_t)1 << slots.count) - 1) << slots.first;
  }
  for (uint32_t i = 0; i < alias->shape.slots.count; i++) {
    const OperandSlot *slot = &alias->shape.slots.items[i];
    if (!(written >> i & 1) && !only_member(slot->type->reg_class))
      error_at(model, def,
               "the alias '%s' leaves out $%s; add it to the text, or put a register or a number "
               "in its place",
               string_field(model, def, "AsmString"), slot->name);
  }
  alias->text = add_instruction_text(model, &alias->shape, parts);
}

// A bit for each operand that it gives.
static uint64_t read_recovered(Model *model, Alias *alias) {
  const Record *def = alias->shape.record;
  const Value *list = dag_field(model, def, "Recovered");
  uint64_t given = 0;
  for (uint32_t i = 0; i < dag_arguments(list).count; i++) {
    const char *name = dag_argument_name(list, i);
    int slot = name ? find_slot(&alias->shape, text_of(name)) : -1;
    if (slot < 0) {
      error_at(model, def,
               "each of Recovered must be written (expression):$name, with a name of "
               "the alias");
      continue;
    }
    while (alias->recovered.count < alias->shape.slots.count)
      PUSH(model->arena, alias->recovered, 0);
    Scope scope = scope_of_instruction(model, def, instruction_in_alias(model, alias, 0));
    alias->recovered.items[slot] =
        present_expr(model, compile_expression(model, &scope, dag_arguments(list).items[i]));
    given |= (uint64_t)1 << slot;
  }
  return given;
}

static void add_printed_alias(const Model *model, uint32_t row) {
  const Alias *aliases = model->aliases->aliases.items;
  IndexArray *printed = &aliases_of(model, instruction_in_alias(model, &aliases[row], 0))->printed;
  PUSH(model->arena, *printed, row);
  for (uint32_t *at = &LAST(*printed);
       at > printed->items && aliases[at[-1]].priority < aliases[row].priority; at--) {
    at[0] = at[-1];
    at[-1] = row;
  }
}

static void read_inst_alias(Model *model, const Record *def) {
  uint32_t row = add_alias(model, def, (const char *[]){"ResultInst", NULL});
  if (!row) return;
  Alias *alias = &model->aliases->aliases.items[row];
  read_alias_text(model, alias);
  if (has_all_operands(alias, plain_operands(model, alias, 0) | read_recovered(model, alias)))
    alias->priority = int_field(model, def, "EmitPriority", 0, INT32_MAX);
  if (alias->priority) add_printed_alias(model, row);
}

void read_aliases(Model *model) {
  PUSH(model->arena, model->aliases->aliases, (Alias){0});
  read_each(model, "ShorterForm", read_shorter_form);
  read_each(model, "InstAlias", read_inst_alias);
}
