// Decodes in two stages: bytes to fields, and fields to operands. The tree gives the instructions
// to try, and the first that passes both is taken.
#include "disassembler/decoder.h"

#include "mir/registers.h"
#include "output/encode/operands.h"
#include "output/encode/words.h"

// Bytes to fields

typedef struct Unpacked {
  int64_t fields[TDB_MAX_FIELDS];
  uint64_t known[TDB_MAX_FIELDS]; // the bits that have been read
  uint32_t present;               // a bit for each piece
  unsigned size;
} Unpacked;

typedef struct Unpacker {
  const Encoder *encoder;
  const TdbEncoding *encoding;
  Text bytes;
} Unpacker;

static const TdbCodePiece *piece_at(const Unpacker *unpacker, unsigned number) {
  const TdbEncodingTables *tables = unpacker->encoder->tables;
  return &tables->pieces[tables->piece_lists[unpacker->encoding->first_piece + number]];
}

static bool guard_holds(const Unpacker *unpacker, const TdbCodePiece *piece,
                        const Unpacked *state) {
  NumberScope scope = number_scope(unpacker->encoder->scope.scope.expressions, state->fields);
  scope.scope.features = unpacker->encoder->scope.scope.features;
  return evaluate_expression(&scope.scope, piece->guard);
}

// A bit that is stored twice must be the same both times.
static bool take_slice(Unpacked *state, TdbBitSlice slice, uint64_t word) {
  uint64_t bits = to_field(slice, word), mask = to_field(slice, UINT64_MAX);
  uint64_t field = (uint64_t)state->fields[slice.field];
  if ((field ^ bits) & mask & state->known[slice.field]) return false;
  state->fields[slice.field] = (int64_t)(field | bits);
  state->known[slice.field] |= mask;
  return true;
}

static bool take_piece(const Unpacker *unpacker, unsigned number, Unpacked *state) {
  const TdbEncodingTables *tables = unpacker->encoder->tables;
  const TdbCodePiece *piece = piece_at(unpacker, number);
  if (piece->is_shared && state->present >> (number - 1) & 1) state->size -= piece->size;
  if (piece->size > unpacker->bytes.size - state->size) return false;
  uint64_t word =
      load_word(tables, (const uint8_t *)unpacker->bytes.bytes + state->size, piece->size) ^
      piece->bits;
  if (word & piece->fixed) return false;
  for (unsigned i = 0; i < piece->slice_count; i++)
    if (!take_slice(state, tables->slices[piece->first_slice + i], word)) return false;
  state->present |= 1U << number;
  state->size += piece->size;
  return !piece->mark.width || take_slice(state, piece->mark, 1);
}

static bool guesses_were_right(const Unpacker *unpacker, const Unpacked *state) {
  for (unsigned i = 0; i < unpacker->encoding->piece_count; i++) {
    const TdbCodePiece *piece = piece_at(unpacker, i);
    if (piece->presence == TDB_PRESENT_IF_FITS &&
        guard_holds(unpacker, piece, state) != (state->present >> i & 1))
      return false;
  }
  return true;
}

static bool unpack_from(const Unpacker *unpacker, unsigned first, Unpacked *state) {
  for (unsigned i = first; i < unpacker->encoding->piece_count; i++) {
    const TdbCodePiece *piece = piece_at(unpacker, i);
    if (piece->presence == TDB_PRESENT_IF_FITS) {
      Unpacked with_piece = *state;
      if (!take_piece(unpacker, i, &with_piece) || !unpack_from(unpacker, i + 1, &with_piece))
        continue;
      *state = with_piece;
      return true;
    }
    if (piece->presence == TDB_PRESENT_IF_GUARD && !guard_holds(unpacker, piece, state)) continue;
    if (!take_piece(unpacker, i, state)) return false;
  }
  return guesses_were_right(unpacker, state);
}

// Fields to operands

static TdbRegister register_encoded_as(const Encoder *encoder, const TdbOperandInfo *slot,
                                       uint64_t mask, uint64_t bits, bool is_coded) {
  const TdbTarget *target = encoder->module->target;
  const TdbClassInfo *info = class_info(target, slot->reg_class);
  for (unsigned i = 0; i < info->member_count; i++) {
    const TdbRegisterInfo *reg = register_info(target, info->members[i]);
    if ((reg->encoding & mask) == bits && (is_coded || !reg->is_unencodable))
      return info->members[i];
  }
  return 0;
}

static bool decode_plain(const Encoder *encoder, const TdbField *field, const TdbOperandInfo *slot,
                         uint64_t bits, StreamOperand *operand) {
  if (!slot->reg_class) {
    *operand = number_operand(number_in_field(slot, field->stored, bits));
    return true;
  }
  *operand = register_operand(register_encoded_as(encoder, slot, field->stored, bits, false));
  return operand->reg;
}

static bool decode_coded(const Encoder *encoder, const TdbField *field, const TdbOperandInfo *slots,
                         int64_t bits, StreamOperand *operands) {
  const TdbCodec *codec = &encoder->tables->codecs[field->codec];
  int64_t numbers[MAX_DECODED_OPERANDS] = {0};
  NumberScope of_field = number_scope(encoder->scope.scope.expressions, &bits);
  NumberScope of_operands = number_scope(encoder->scope.scope.expressions, numbers);
  of_field.scope.features = of_operands.scope.features = encoder->scope.scope.features;
  for (unsigned i = 0; i < field->slot_count; i++) {
    numbers[i] =
        evaluate_expression(&of_field.scope, encoder->tables->decoders[codec->first_decoder + i]);
    if (!slots[i].reg_class || evaluate_expression(&of_field.scope, codec->decodes_to_number)) {
      operands[i] = number_operand(numbers[i]);
      continue;
    }
    of_operands.immediates &= ~(1U << i);
    operands[i] = register_operand(
        register_encoded_as(encoder, &slots[i], UINT64_MAX, (uint64_t)numbers[i], true));
    if (!operands[i].reg && numbers[i] != -1) return false;
  }
  return evaluate_expression(&of_operands.scope, codec->is_encodable);
}

static bool decode_operands(Encoder *encoder, const Unpacked *state, Decoded *decoded) {
  const TdbEncoding *encoding = encoding_for(encoder, decoded->opcode);
  const TdbInstrInfo *info = instr_info(encoder, decoded->opcode);
  uint64_t found = 0;
  if (info->operand_count > MAX_DECODED_OPERANDS) return false;
  for (unsigned i = 0; i < encoding->field_count; i++) {
    const TdbField *field = &encoder->tables->fields[encoding->first_field + i];
    if (!field->slot_count || !field->stored) continue;
    const TdbOperandInfo *slots = &info->operands[field->slot];
    StreamOperand *operands = &decoded->operands[field->slot];
    if (field->codec ? !decode_coded(encoder, field, slots, state->fields[i], operands)
                     : !decode_plain(encoder, field, slots, (uint64_t)state->fields[i], operands))
      return false;
    found |= low_ones(field->slot_count) << field->slot;
  }
  for (unsigned i = 0; i < info->operand_count; i++) {
    const TdbOperandInfo *slot = &info->operands[i];
    if (found >> i & 1) continue;
    decoded->operands[i] = slot->tied_to >= 0 && found >> slot->tied_to & 1
                               ? decoded->operands[slot->tied_to]
                           : slot->reg_class ? register_operand(only_register(encoder, slot))
                                             : number_operand(0);
  }
  return instruction_fits(encoder,
                          &(StreamInstr){decoded->opcode, NO_SOURCE, decoded->operands, NULL});
}

// The tree

static const TdbOpcode *candidates_for(const TdbDecoderTree *tree, Text bytes) {
  uint64_t window = 0;
  for (unsigned i = 0; i < sizeof window && i < bytes.size; i++)
    window |= (uint64_t)(uint8_t)bytes.bytes[i] << 8 * i;
  const TdbDecoderNode *node = &tree->nodes[tree->root];
  while (node->width)
    node = &tree->nodes[tree->branches[node->first +
                                       zero_extend(window >> node->low_bit, node->width)]];
  return &tree->candidates[node->first];
}

bool decode_instruction(Encoder *encoder, Text bytes, Decoded *decoded) {
  for (const TdbOpcode *opcode = candidates_for(&encoder->tables->tree, bytes); *opcode; opcode++) {
    Unpacked state = {0};
    if (!unpack_from(&(Unpacker){encoder, encoding_for(encoder, *opcode), bytes}, 0, &state))
      continue;
    decoded->opcode = *opcode;
    decoded->size = (uint8_t)state.size;
    if (state.size && decode_operands(encoder, &state, decoded)) return true;
  }
  return false;
}

bool find_branch_target(const Encoder *encoder, const Decoded *decoded, uint64_t address,
                        uint64_t *target) {
  const TdbEncoding *encoding = encoding_for(encoder, decoded->opcode);
  if (encoding->relative_slot == TDB_NO_SLOT) return false;
  uint64_t scale = instr_info(encoder, decoded->opcode)->operands[encoding->relative_slot].scale;
  *target = address + (encoding->counts_from_end ? decoded->size : 0) +
            (uint64_t)decoded->operands[encoding->relative_slot].number * scale;
  return true;
}
