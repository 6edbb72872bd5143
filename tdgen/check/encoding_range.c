// encoding-range: a range, a class or an Encode that does not fit its field, and a Decode that is
// not the way back.
#include <inttypes.h>

#include "support/bits.h"
#include "tdgen/check/checks.h"
#include "tdgen/check/encoding_faults.h"
#include "tdgen/check/field_losses.h"

typedef struct RangeChecker {
  Checker checker; // first, so that reports_fault can find the rest
  LossFinder losses;
  ARRAY(const Loss *) reported;
} RangeChecker;

static const char *operand_name(const Encoding *encoding, const EncodedField *field) {
  const Instruction *instruction = encoding->instruction;
  FOR_EACH (const DeclaredOperand, operand, instruction->operands)
    if (operand->first_slot == field->slot && operand->slot_count == field->slot_count)
      return operand->name;
  return instruction->slots.items[field->slot].name;
}

// Starts a finding, which the instruction or the operand's type may waive.
static void report_field(Checker *checker, const Encoding *encoding, const EncodedField *field,
                         const char *fault) {
  const Instruction *instruction = encoding->instruction;
  const char *type = describe_record(checker->model, field->type);
  report_joint_finding(checker, instruction->record, field->type, "$%s of %s is of %s, %s",
                       operand_name(encoding, field), instruction->name, type, fault);
  add_note(checker, field->type, "%s is here", type);
}

static void report_twins(Checker *checker, const Encoding *encoding, const EncodedField *field,
                         const Loss *loss) {
  const Model *model = checker->model;
  const Register *a = loss->twins[0], *b = loss->twins[1];
  if (!loss->missing) {
    report_field(checker, encoding, field,
                 format_string(model->arena, "in which both %s and %s have the HWEncoding %u",
                               a->name, b->name, a->encoding));
    add_fix(checker, "give each its own, or take one out of %s", loss->reg_class->name);
    return;
  }
  report_field(checker, encoding, field,
               format_string(model->arena,
                             "whose %s (%u) and %s (%u) are stored alike, since its field holds "
                             "only %s",
                             a->name, a->encoding, b->name, b->encoding,
                             describe_bits(model, field->stored, 0)));
  add_fix(checker, "widen the field, or use a smaller class");
}

static void report_no_room(Checker *checker, const Encoding *encoding, const EncodedField *field,
                           const Loss *loss) {
  const Model *model = checker->model;
  const char *given = describe_operands(model, encoding, field, loss->given);
  const char *stored = describe_bits(model, field->stored, 0);
  if (field->codec) {
    report_field(checker, encoding, field,
                 format_string(model->arena,
                               "whose Encode gives 0x%" PRIx64
                               " for %s, but its field holds only %s",
                               loss->value, given, stored));
    add_fix(checker, "widen the field, narrow the range, or rule that operand out by Encodable");
    return;
  }
  report_field(checker, encoding, field,
               format_string(model->arena,
                             "so it can be %s, but its field holds only %s, and that would come "
                             "back as %s",
                             given, stored,
                             describe_operands(model, encoding, field, loss->recovered)));
  add_fix(checker, "widen the field, narrow the range, or give the type an Encode and a Decode");
}

static void report_mistaken(Checker *checker, const Encoding *encoding, const EncodedField *field,
                            const Loss *loss) {
  const Model *model = checker->model;
  const char *given = describe_operands(model, encoding, field, loss->given);
  const char *recovered = describe_operands(model, encoding, field, loss->recovered);
  report_field(checker, encoding, field,
               format_string(model->arena,
                             "whose Encode gives 0x%" PRIx64
                             " for %s, from which its Decode gives %s",
                             loss->value, given, recovered));
  add_fix(checker, "make Decode the inverse of Encode, or rule that operand out by Encodable");
}

static bool is_reported(const RangeChecker *ranges, const Loss *loss) {
  FOR_EACH (const Loss *const, reported, ranges->reported)
    if (*reported == loss) return true;
  return false;
}

static bool reports_field(RangeChecker *ranges, const Encoding *encoding,
                          const EncodedField *field) {
  Checker *checker = &ranges->checker;
  if (!field->type || !field->stored || field->is_opaque || is_waived(checker, field->type))
    return false;
  const OperandType *type = encoding->instruction->slots.items[field->slot].type;
  if (!field->codec && type->reg_class && type->value_type) {
    report_field(checker, encoding, field,
                 "which takes a register or a number, and its field cannot tell which it holds");
    add_fix(checker, "give the type an Encode, a Decode and a DecodesToNumber");
    return true;
  }
  const Loss *loss = find_loss(&ranges->losses, encoding, field);
  if (loss->kind == LOSS_NONE) return false;
  // A type is often stored alike by hundreds of instructions.
  if (is_reported(ranges, loss) && !checker->is_lenient) return true;
  PUSH(checker->model->arena, ranges->reported, loss);
  if (loss->kind == LOSS_TWINS) report_twins(checker, encoding, field, loss);
  if (loss->kind == LOSS_NO_ROOM) report_no_room(checker, encoding, field, loss);
  if (loss->kind == LOSS_MISTAKEN) report_mistaken(checker, encoding, field, loss);
  return true;
}

static bool reports_fault(Checker *checker, const Encoding *encoding) {
  FOR_EACH (const EncodedField, field, encoding->fields)
    if (reports_field((RangeChecker *)checker, encoding, field)) return true;
  return false;
}

void check_encoding_range(Checker *checker) {
  RangeChecker ranges = {*checker, .losses = {.model = checker->model}};
  check_each_encoding(&ranges.checker, reports_fault);
}
