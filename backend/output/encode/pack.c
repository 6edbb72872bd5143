// One machine instruction's operands to fields, and its fields to bytes and fixups.
#include "mir/registers.h"
#include "output/encode/operands.h"
#include "output/encode/words.h"

typedef struct Packer {
  Encoder *encoder;
  const StreamInstr *instr;
  const TdbOperandInfo *slots;
  const TdbField *fields;
  int64_t values[TDB_MAX_FIELDS];
  uint32_t unplaced; // a bit for each slot with a symbol that no fixup has taken yet
  uint32_t from_end; // a bit for each of the code's fixups that counts from the end
  MachineCode *code;
  bool contradicts_modifier; // its operands set other bits than a modifier implies
} Packer;

// Fields

static bool number_is_stored(const TdbOperandInfo *slot, uint64_t mask, int64_t number) {
  uint64_t bits = (uint64_t)number & mask;
  // A number of no stated range may fill its field as a signed or as an unsigned one.
  return tdb_number_in_field(slot, mask, bits) == number ||
         (!slot->bits && !slot->is_signed && bits == (uint64_t)number);
}

static bool plain_field(const Packer *packer, const TdbField *field, int64_t *value) {
  Encoder *encoder = packer->encoder;
  const TdbOperandInfo *slot = &packer->slots[field->slot];
  const StreamOperand *operand = &packer->instr->operands[field->slot];
  if (operand->kind == STREAM_REGISTER) {
    const TdbRegisterInfo *reg = register_info(encoder->module->target, operand->reg);
    *value = reg->encoding;
    return (operand->reg && !reg->is_unencodable) ||
           refuse_operand(encoder, FAULT_CLASS, slot, operand);
  }
  *value = operand->kind == STREAM_NUMBER ? operand->number : 0;
  if (number_is_stored(slot, field->stored, *value)) return true;
  refuse_operand(encoder, FAULT_RANGE, slot, operand);
  encoder->fault.stored = field->stored;
  return false;
}

static bool coded_field(const Packer *packer, const TdbField *field, int64_t *value) {
  Encoder *encoder = packer->encoder;
  const TdbTarget *target = encoder->module->target;
  const TdbCodec *codec = &encoder->tables->codecs[field->codec];
  int64_t numbers[MAX_ENCODED_OPERANDS];
  numbers[0] = 0;
  NumberScope scope = number_scope(target->expressions, numbers);
  scope.scope.features = encoder->scope.scope.features;
  scope.immediates = 0;
  for (unsigned i = 0; i < field->slot_count; i++) {
    const StreamOperand *operand = &packer->instr->operands[field->slot + i];
    if (operand->kind == STREAM_REGISTER)
      numbers[i] = operand->reg ? register_info(target, operand->reg)->encoding : -1;
    else
      numbers[i] = operand->kind == STREAM_NUMBER ? operand->number : 0;
    scope.immediates |= (uint32_t)(operand->kind == STREAM_NUMBER) << i;
    scope.symbols |= (uint32_t)(operand->kind == STREAM_ADDRESS) << i;
  }
  if (codec->is_encodable && !evaluate_expression(&scope.scope, codec->is_encodable))
    return refuse_operand(encoder, FAULT_COMBINATION, &packer->slots[field->slot],
                          &packer->instr->operands[field->slot]);
  *value = evaluate_expression(&scope.scope, codec->encode);
  return true;
}

// Pieces

// Gives the word with the bits that they imply.
static uint64_t place_fixups(Packer *packer, const TdbCodePiece *piece, uint64_t word) {
  const TdbFixupRule *rules = &packer->encoder->tables->fixups[piece->first_fixup];
  MachineCode *code = packer->code;
  uint64_t implied = 0, written = 0;
  unsigned count_before = code->fixup_count;
  for (const TdbFixupRule *rule = rules; rule < rules + piece->fixup_count; rule++) {
    written |= word & rule->implied_bits;
    unsigned slot = packer->fields[rule->field].symbol_slot;
    const SymbolicValue *value = &packer->instr->operands[slot].address;
    if (!(packer->unplaced >> slot & 1) || code->fixup_count == MAX_CODE_FIXUPS ||
        rule->modifier != written_modifier(packer->encoder, value->relocation))
      continue;
    packer->unplaced &= ~(1U << slot);
    packer->from_end |= (uint32_t)rule->counts_from_end << code->fixup_count;
    CodeFixup *fixup = &code->fixups[code->fixup_count++];
    *fixup = (CodeFixup){*value, rule->relocation, code->size};
    fixup->value.relocation = 0;
    implied |= rule->implied_bits;
  }
  packer->contradicts_modifier |= code->fixup_count > count_before && written && written != implied;
  return word | implied;
}

static void pack_piece(Packer *packer, const TdbCodePiece *piece) {
  const TdbEncodingTables *tables = packer->encoder->tables;
  const TdbBitSlice *slices = &tables->slices[piece->first_slice];
  uint64_t word = piece->bits;
  for (unsigned i = 0; i < piece->slice_count; i++)
    word ^= to_piece(slices[i], (uint64_t)packer->values[slices[i].field]);
  if (packer->unplaced) word = place_fixups(packer, piece, word);
  store_word(tables, packer->code->bytes + packer->code->size, piece->size, word);
  packer->code->size += piece->size;
}

// Whether it comes out as the piece before it did.
static bool pack_over_last_piece(Packer *packer, const TdbCodePiece *piece) {
  packer->code->size -= piece->size;
  uint8_t first[sizeof(uint64_t)], *place = packer->code->bytes + packer->code->size;
  memcpy(first, place, piece->size);
  pack_piece(packer, piece);
  return !memcmp(first, place, piece->size);
}

bool pack_instruction(Encoder *encoder, const StreamInstr *instr, MachineCode *code) {
  const TdbEncodingTables *tables = encoder->tables;
  const TdbEncoding *encoding = encoding_for(encoder, instr->opcode);
  const TdbInstrInfo *info = instr_info(encoder, instr->opcode);
  encoder->fault.opcode = instr->opcode;
  if (!encoding->piece_count) return refuse_instruction(encoder, FAULT_NO_BITS, 0);
  Packer packer;
  packer.encoder = encoder;
  packer.instr = instr;
  packer.slots = info->operands;
  packer.fields = &tables->fields[encoding->first_field];
  packer.unplaced = packer.from_end = 0;
  packer.contradicts_modifier = false;
  packer.code = code;
  for (unsigned i = 0; i < info->operand_count; i++)
    packer.unplaced |= (uint32_t)(instr->operands[i].kind == STREAM_ADDRESS) << i;
  for (unsigned i = 0; i < encoding->field_count; i++) {
    const TdbField *field = &packer.fields[i];
    packer.values[i] = 0;
    if (field->slot_count &&
        !(field->codec ? coded_field : plain_field)(&packer, field, &packer.values[i]))
      return false;
  }

  NumberScope guards = number_scope(encoder->scope.scope.expressions, packer.values);
  guards.scope.features = encoder->scope.scope.features;
  code->size = code->fixup_count = 0;
  bool is_there = false;
  for (unsigned i = 0; i < encoding->piece_count; i++) {
    const TdbCodePiece *piece = &tables->pieces[tables->piece_lists[encoding->first_piece + i]];
    bool overlaps = piece->is_shared && is_there;
    is_there = !piece->guard || evaluate_expression(&guards.scope, piece->guard);
    if (!is_there) continue;
    if (!overlaps)
      pack_piece(&packer, piece);
    else if (!pack_over_last_piece(&packer, piece))
      return refuse_instruction(encoder, FAULT_COMBINATION, 0);
  }
  if (packer.contradicts_modifier) return refuse_instruction(encoder, FAULT_COMBINATION, 0);
  if (packer.unplaced) {
    unsigned slot = (unsigned)__builtin_ctz(packer.unplaced);
    return refuse_operand(encoder, FAULT_SYMBOL, &info->operands[slot], &instr->operands[slot]);
  }
  for (unsigned i = 0; i < code->fixup_count; i++) {
    CodeFixup *fixup = &code->fixups[i];
    if (packer.from_end >> i & 1)
      fixup->value.addend =
          apply_operator(TDB_EXPR_SUB, fixup->value.addend, code->size - fixup->offset);
  }
  return true;
}
