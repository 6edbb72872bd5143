// encoding-operand: a field that names no operand, and an operand, or bits of one, that no field
// holds.
#include "support/bits.h"
#include "tdgen/check/checks.h"
#include "tdgen/check/encoding_faults.h"
#include "tdgen/check/field_losses.h"

typedef struct OperandChecker {
  Checker checker; // first, so that reports_fault can find the rest
  LossFinder losses;
} OperandChecker;

static bool is_in_a_field(const Encoding *encoding, int slot) {
  FOR_EACH (const EncodedField, field, encoding->fields)
    if (slot >= field->slot && slot < field->slot + field->slot_count &&
        (field->stored || field->has_fixup || field->is_opaque))
      return true;
  return false;
}

static bool is_left_out(const Encoding *encoding, const OperandSlot *slot) {
  const OperandSlot *slots = encoding->instruction->slots.items;
  if (is_in_a_field(encoding, (int)(slot - slots))) return false;
  if (slot->tied_to != NOT_TIED &&
      (is_in_a_field(encoding, slot->tied_to) || only_member(slots[slot->tied_to].type->reg_class)))
    return false;
  return !only_member(slot->type->reg_class) || slot->type->value_type;
}

static const OperandSlot *first_left_out(const Encoding *encoding) {
  FOR_EACH (const OperandSlot, slot, encoding->instruction->slots)
    if (is_left_out(encoding, slot)) return slot;
  return NULL;
}

// As a field would be named: "address_base".
static const char *field_name_of(const Model *model, const OperandSlot *slot) {
  char *name = text_to_string(model->arena, text_of(slot->name));
  char *dot = strchr(name, '.');
  if (dot) *dot = '_';
  return name;
}

static void report_unknown(Checker *checker, const Encoding *encoding, const EncodedField *field) {
  const Model *model = checker->model;
  const Instruction *instruction = encoding->instruction;
  Scope scope = scope_of_instruction(model, instruction->record, instruction);
  Speller speller = speller_for(text_of(field->name));
  const OperandSlot *left_out = first_left_out(encoding);
  if (left_out) speller_consider(&speller, text_of(field_name_of(model, left_out)));
  FOR_EACH (const ScopeEntry, entry, scope.entries)
    speller_consider(&speller, text_of(entry->name));
  if (field->has_fixup && !field->stored) {
    report_finding(checker, instruction->record,
                   "a Fixup of %s names '%s', which is neither a field nor an operand of it%s",
                   instruction->name, field->name, did_you_mean(model->diagnostics, &speller));
    add_fix(checker, "name the field that is to hold the symbol");
    return;
  }
  report_finding(checker, instruction->record,
                 "the bits of %s hold the field '%s', which is not one of its operands%s",
                 instruction->name, field->name, did_you_mean(model->diagnostics, &speller));
  if (left_out)
    add_fix(checker,
            "no field holds $%s; give the two one name, or write FieldOperands = \"%s = $%s\"",
            left_out->name, field->name, field_name_of(model, left_out));
  else
    add_fix(checker, "declare the operand, or give the field a value, as in `let %s = 0;`",
            field->name);
}

static bool reports_left_out(Checker *checker, const Encoding *encoding) {
  const OperandSlot *slot = first_left_out(encoding);
  if (!slot) return false;
  const Instruction *instruction = encoding->instruction;
  report_finding(checker, instruction->record,
                 "the bits of %s leave out $%s, so the machine would never see its value",
                 instruction->name, slot->name);
  add_fix(checker, "put a field named %s in Inst, %s", field_name_of(checker->model, slot),
          slot->type->reg_class ? "tie it to an operand that is there, or give it a class of one"
                                : "or remove the operand");
  return true;
}

// What the variable itself has no room for is a matter for encoding-range.
static bool reports_missing_bits(OperandChecker *operands, const Encoding *encoding,
                                 const EncodedField *field) {
  Checker *checker = &operands->checker;
  const Model *model = checker->model;
  if (field->codec || !zero_extend(~field->stored, field->declared)) return false;
  const Loss *loss = find_loss(&operands->losses, encoding, field);
  uint64_t missing = zero_extend(loss->missing, field->declared);
  if (!missing) return false;
  const Instruction *instruction = encoding->instruction;
  const char *effect =
      loss->kind == LOSS_TWINS
          ? format_string(model->arena, "%s and %s are stored alike", loss->twins[0]->name,
                          loss->twins[1]->name)
          : format_string(model->arena, "%s would come back as %s",
                          describe_operands(model, encoding, field, loss->given),
                          describe_operands(model, encoding, field, loss->recovered));
  report_finding(checker, instruction->record, "the bits of %s leave out %s of $%s, so %s",
                 instruction->name, describe_bits(model, missing, 0),
                 instruction->slots.items[field->slot].name, effect);
  unsigned scale = instruction->slots.items[field->slot].type->scale;
  if (scale > 1 && missing & 1) {
    add_fix(checker, "%s counts in units of %u already; start its slices at %s{0}",
            describe_record(model, field->type), scale, field->name);
    return true;
  }
  add_fix(checker, "put %s{%u} in Inst too, or narrow %s", field->name,
          (unsigned)__builtin_ctzll(missing), describe_record(model, field->type));
  return true;
}

static bool reports_fault(Checker *checker, const Encoding *encoding) {
  // A misspelt name is most likely the operand that seems to be left out.
  FOR_EACH (const EncodedField, field, encoding->fields) {
    if (field->type) continue;
    report_unknown(checker, encoding, field);
    return true;
  }
  FOR_EACH (const EncodedField, field, encoding->fields)
    if (reports_missing_bits((OperandChecker *)checker, encoding, field)) return true;
  return reports_left_out(checker, encoding);
}

void check_encoding_operand(Checker *checker) {
  OperandChecker operands = {*checker, {.model = checker->model}};
  check_each_encoding(&operands.checker, reports_fault);
}
