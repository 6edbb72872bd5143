// The $names in an AsmString or a Spelling.

#include "tdgen/model/instructions/assembly.h"

static size_t name_size(const char *text) {
  size_t size = 0;
  while (is_word_character(text[size])) size++;
  return size;
}

Template parse_template(const Model *model, const Record *owner, const char *text) {
  Template parts = {0};
  Buffer literal = {.arena = model->arena};
  for (const char *c = text; *c;) {
    if (*c != '$' || c[1] == '$') {
      put_char(&literal, *c);
      c += *c == '$' ? 2 : 1;
      continue;
    }
    bool is_braced = c[1] == '{';
    c += 1 + is_braced;
    Text name = {c, is_braced ? strcspn(c, "}") : name_size(c)};
    if (!name.size || (is_braced && !c[name.size])) {
      error_at(
          model, owner,
          "%s has a stray '$' in its text; write $name or ${name} for an operand, and $$ for a "
          "dollar sign",
          describe_record(model, owner));
      break;
    }
    c += name.size + is_braced;
    PUSH(model->arena, parts, (TemplatePart){buffer_string(&literal), name});
    literal = (Buffer){.arena = model->arena};
  }
  PUSH(model->arena, parts, (TemplatePart){.text = buffer_string(&literal)});
  return parts;
}

NamedSlots slots_named(const Model *model, const Instruction *instruction, Text name) {
  const DeclaredOperand *operand = find_declared_operand(instruction, name);
  if (operand) return (NamedSlots){operand->record, operand->first_slot, operand->slot_count};
  int slot = find_slot(instruction, name);
  if (slot < 0) {
    Scope scope = scope_of_instruction(model, instruction->record, instruction);
    const ScopeEntry *entry = find_name(&scope, text_to_string(model->arena, name));
    if (!entry) return (NamedSlots){0};
    slot = entry->sources.items[0].index;
  }
  return (NamedSlots){instruction->slots.items[slot].type->record, (unsigned)slot, 1};
}
