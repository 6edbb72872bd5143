#include "tdgen/model/expressions/scope.h"

#include "tdgen/model/model.h"

void bind_sources(const Model *model, Scope *scope, const char *name, const TdbSource *sources,
                  size_t count) {
  ScopeEntry entry = {.name = name};
  for (size_t i = 0; i < count; i++) PUSH(model->arena, entry.sources, sources[i]);
  PUSH(model->arena, scope->entries, entry);
}

static void bind_operands(const Model *model, Scope *scope, const char *name, unsigned first,
                          unsigned count) {
  bind_sources(model, scope, name, NULL, 0);
  for (unsigned i = first; i < first + count; i++)
    PUSH(model->arena, LAST(scope->entries).sources,
         (TdbSource){.kind = TDB_FROM_BOUND, .index = (uint16_t)i});
}

void bind_operand(const Model *model, Scope *scope, const char *name, unsigned index) {
  bind_operands(model, scope, name, index, 1);
}

void bind_expression(const Model *model, Scope *scope, const char *name, TdbExprId value) {
  bind_sources(model, scope, name, &(TdbSource){.kind = TDB_FROM_EXPRESSION, .expression = value},
               1);
}

Scope scope_of_names(const Model *model, const Record *owner, const char *const *names) {
  Scope scope = {.owner = owner};
  for (unsigned i = 0; names[i]; i++) bind_operand(model, &scope, names[i], i);
  return scope;
}

static const char *sub_operand_name(const OperandSlot *slot) {
  const char *dot = strchr(slot->name, '.');
  return dot ? dot + 1 : slot->name;
}

static bool is_only_slot_so_named(const Instruction *instruction, const OperandSlot *slot) {
  FOR_EACH (const OperandSlot, other, instruction->slots)
    if (other != slot && !strcmp(sub_operand_name(other), sub_operand_name(slot))) return false;
  return true;
}

Scope scope_of_instruction(const Model *model, const Record *owner,
                           const Instruction *instruction) {
  Scope scope = {.owner = owner};
  for (unsigned i = 0; i < instruction->slots.count; i++) {
    const OperandSlot *slot = &instruction->slots.items[i];
    if (find_declared_operand(instruction, text_of(slot->name))) continue;
    char *joined = text_to_string(model->arena, text_of(slot->name));
    char *dot = strchr(joined, '.');
    if (dot) *dot = '_';
    bind_operand(model, &scope, joined, i);
    if (dot && is_only_slot_so_named(instruction, slot)) bind_operand(model, &scope, dot + 1, i);
  }
  FOR_EACH (const DeclaredOperand, operand, instruction->operands)
    bind_operands(model, &scope, operand->name, operand->first_slot, operand->slot_count);
  return scope;
}

Scope scope_of_operand_type(const Model *model, const Record *type) {
  Scope scope = {.owner = type};
  const Value *parts = record_field(type, "MIOperandInfo");
  for (uint32_t i = 0; i < dag_arguments(parts).count; i++)
    if (dag_argument_name(parts, i)) bind_operand(model, &scope, dag_argument_name(parts, i), i);
  if (!dag_arguments(parts).count) bind_operand(model, &scope, "x", 0);
  return scope;
}

const ScopeEntry *find_name(const Scope *scope, const char *name) {
  for (uint32_t i = scope->entries.count; i--;)
    if (!strcmp(scope->entries.items[i].name, name)) return &scope->entries.items[i];
  return NULL;
}

const ScopeEntry *require_name(const Model *model, const Scope *scope, const char *name) {
  const ScopeEntry *found = find_name(scope, name);
  if (found) return found;
  Buffer names = {.arena = model->arena};
  FOR_EACH (const ScopeEntry, entry, scope->entries)
    put_format(&names, "%s$%s", names.size ? ", " : "the names here are ", entry->name);
  error_at(model, scope->owner, "%s uses $%s, which stands for nothing; %s",
           describe_record(model, scope->owner), name,
           names.size ? buffer_string(&names) : "there are no operands here");
  return NULL;
}

const char *bound_operand_name(const Model *model, const Scope *scope, unsigned index) {
  for (uint32_t i = 0; scope && i < scope->entries.count; i++) {
    const ScopeEntry *entry = &scope->entries.items[i];
    if (entry->sources.count == 1 && entry->sources.items[0].kind == TDB_FROM_BOUND &&
        entry->sources.items[0].index == index)
      return format_string(model->arena, "$%s", entry->name);
  }
  return format_string(model->arena, "$%u", index);
}
