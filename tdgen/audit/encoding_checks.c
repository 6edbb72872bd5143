// The checks of encodings, less what LLVM leaves to C++ or does by design. They change the model to
// say so, which is why no tables are written after them.
#include <stdlib.h>

#include "support/bits.h"
#include "tdgen/audit/checks.h"
#include "tdgen/audit/readers.h"
#include "tdgen/check/checks.h"
#include "tdgen/check/decode_conflict.h"

static bool is_finished_by_code(const Record *def) {
  return names_method(def, "PostEncoderMethod") || names_method(def, "DecoderMethod");
}

// Ranges are C++, but the commonest one can be read off.
static void read_plain_range(OperandType *type) {
  const char *written = value_string(record_field(type->record, "ImmediateCode"));
  Text code = text_trimmed(text_of(written ? written : ""), " \t\r\n");
  bool is_signed = text_starts_with(code, "return isInt<");
  if (!is_signed && !text_starts_with(code, "return isUInt<")) return;
  take_until(&code, '<');
  unsigned long bits = strtoul(take_until(&code, '>').bytes, NULL, 10);
  if (!text_is(code, "(Imm);") || bits >= 64) return;
  type->bits = (uint8_t)bits;
  type->is_signed = is_signed;
}

// Whatever a method does to a number, it cannot fit more values into fewer bits. Without a range,
// only a gap among the stored bits is telling, and not in an operand that is a set of flags.
static bool is_sure_to_be_lost(const OperandType *type, const EncodedField *field) {
  if (type->reg_class || field->slot_count != 1) return false;
  if (type->bits) return type->bits > count_ones(field->stored);
  uint64_t run = field->stored >> __builtin_ctzll(field->stored);
  return run & (run + 1) && (type->is_block || record_is_a(type->record, "ImmLeaf"));
}

void prepare_encoding_checks(Model *model) {
  read_llvm_encodings(model, "little");
  read_llvm_features(model);
  FOR_EACH (OperandType, type, model->operand_types) read_plain_range(type);
  FOR_EACH (const Instruction, instruction, model->instructions) {
    Encoding *encoding = encoding_of(model, instruction);
    // The bits of the others are often mere placeholders.
    if (!encoding->is_decoded) encoding->pieces.count = encoding->fields.count = 0;
    FOR_EACH (EncodedField, field, encoding->fields) {
      if (is_finished_by_code(instruction->record))
        field->is_opaque = true;
      else if (field->type && is_sure_to_be_lost(instruction->slots.items[field->slot].type, field))
        field->is_opaque = false;
    }
  }
}

void audit_encoding_size(Checker *checker) { check_each_encoding(checker, reports_other_size); }

// encoding-unset

static bool has_unset_bits(const Encoding *encoding) {
  FOR_EACH (const CodePiece, piece, encoding->pieces)
    if (piece->unset) return true;
  return false;
}

// LLVM writes 0 for an unset bit and ignores it in decoding. Some targets say "reserved" that way
// throughout.
static bool leaves_bits_unset_by_habit(const Model *model) {
  enum { LEAST_HABIT = 20 };
  uint32_t with_bits = 0, with_unset = 0;
  FOR_EACH (const Instruction, instruction, model->instructions) {
    with_bits += encoding_of(model, instruction)->pieces.count > 0;
    with_unset += has_unset_bits(encoding_of(model, instruction));
  }
  return with_unset >= LEAST_HABIT && 3 * with_unset > with_bits;
}

void audit_encoding_unset(Checker *checker) {
  const Model *model = checker->model;
  if (leaves_bits_unset_by_habit(model)) return;
  FOR_EACH (const Instruction, instruction, model->instructions) {
    FOR_EACH (CodePiece, piece, encoding_of(model, instruction)->pieces)
      if (is_finished_by_code(instruction->record)) piece->unset = 0;
  }
  check_encoding_unset(checker);
}

// encoding-operand

static bool names_operand(const Record *def, const char *field, const char *name) {
  const char *text = value_string(record_field(def, field));
  for (const char *at = text; at && (at = strchr(at, '$')); at++) {
    const char *start = at + 1 + (at[1] == '{');
    if (text_starts_with(text_of(start), name) && !is_word_character(start[strlen(name)]))
      return true;
  }
  return false;
}

// $address2, where only address0 has a variable: the C++ appends as many as there are.
static bool continues_a_list(const Model *model, const Record *def, const char *name) {
  size_t stem = strlen(name);
  while (stem && is_digit(name[stem - 1])) stem--;
  return name[stem] && record_field(def, format_string(model->arena, "%.*s0", (int)stem, name));
}

// A number that has a parser of its own may have only one value.
static bool has_several_values(const OperandType *type) {
  const Record *parser = value_def(record_field(type->record, "ParserMatchClass"));
  return type->reg_class || type->bits || def_is(parser, "ImmAsmOperand");
}

// An operand that assembly does not write is the compiler's own.
static bool needs_field(const Model *model, const Instruction *instruction,
                        const DeclaredOperand *operand) {
  const Record *def = instruction->record;
  if (operand->slot_count != 1 || is_finished_by_code(def) ||
      record_field(operand->record, "DefaultOps") ||
      !names_operand(def, "AsmString", operand->name) ||
      names_operand(def, "DisableEncoding", operand->name))
    return false;
  const Value *variable = record_field(def, operand->name);
  int64_t constant;
  if (variable ? value_as_int(variable, &constant) : continues_a_list(model, def, operand->name))
    return false;
  return has_several_values(instruction->slots.items[operand->first_slot].type);
}

static bool is_stored(const Encoding *encoding, const DeclaredOperand *operand) {
  FOR_EACH (const EncodedField, field, encoding->fields)
    if (field->slot == operand->first_slot && field->slot_count == operand->slot_count) return true;
  return false;
}

void audit_encoding_operand(Checker *checker) {
  const Model *model = checker->model;
  FOR_EACH (const Instruction, instruction, model->instructions) {
    Encoding *encoding = encoding_of(model, instruction);
    // The method may well make an operand of a field that names none.
    FOR_EACH (EncodedField, field, encoding->fields)
      if (!field->type && is_finished_by_code(instruction->record))
        field->type = instruction->record;
    FOR_EACH (const DeclaredOperand, operand, instruction->operands) {
      if (!encoding->pieces.count || is_stored(encoding, operand) ||
          needs_field(model, instruction, operand))
        continue;
      PUSH(model->arena, encoding->fields,
           (EncodedField){operand->name, operand->record, .slot = (uint8_t)operand->first_slot,
                          .slot_count = (uint8_t)operand->slot_count, .is_opaque = true});
    }
  }
  check_encoding_operand(checker);
  FOR_EACH (const Instruction, instruction, model->instructions) {
    Encoding *encoding = encoding_of(model, instruction);
    while (encoding->fields.count && !LAST(encoding->fields).stored) encoding->fields.count--;
  }
}

// decode-conflict

// A method may refuse some bits. Where two fix the same ones, that helps only if the decoder is
// told to go on then.
static bool may_refuse(const Record *def, ConflictKind kind) {
  return names_method(def, "DecoderMethod") &&
         (kind != CONFLICT_SAME_BITS ||
          !value_int_or(record_field(def, "hasCompleteDecoder"), true));
}

static bool has_refusing_method(const Encoding *encoding, ConflictKind kind) {
  FOR_EACH (const EncodedField, field, encoding->fields)
    if (may_refuse(field->type, kind)) return true;
  return may_refuse(encoding->instruction->record, kind);
}

static bool has_processor(const Model *model, const Instruction *a, const Instruction *b) {
  ExprScope scope = {.expressions = model->expressions.nodes.items};
  FOR_EACH (const Processor, processor, model->processors) {
    scope.features = processor->features;
    if (evaluate_expression(&scope, a->predicate) && evaluate_expression(&scope, b->predicate))
      return true;
  }
  return false;
}

// Features may go together without implying each other, as those of a generation do.
static bool are_kept_apart(const Model *model, const Instruction *a, const Instruction *b,
                           ConflictKind kind) {
  return has_refusing_method(encoding_of(model, a), kind) ||
         has_refusing_method(encoding_of(model, b), kind) ||
         (has_processor(model, a, a) && has_processor(model, b, b) && !has_processor(model, a, b));
}

// The C++ finds an instruction's size first, so each size is decoded apart.
void audit_decode_conflict(Checker *checker) {
  const Model *model = checker->model;
  FOR_EACH (const Instruction, instruction, model->instructions) {
    Encoding *encoding = encoding_of(model, instruction);
    encoding->space = encoding->space * (TDB_MAX_INSTRUCTION_BYTES + 1) + shortest_size(encoding);
  }
  find_decode_conflicts(checker, are_kept_apart);
}
