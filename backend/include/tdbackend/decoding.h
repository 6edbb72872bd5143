// Bytes to an opcode and its fields, by the tables of `tdgen --gen-c=encodings` and no library.
//
//   TdbDecoding decoding = {&tdb_target_toy, tdb_features_named(&tdb_target_toy, "generic"), 0};
//   TdbMatch match;
//   if (tdb_match_instruction(&decoding, bytes, size, &match)) {
//     puts(match.info->name);
//     for (unsigned i = 0; i < match.field_count; i++)
//       printf("%s = %" PRIu64 "\n", match.fields[i].name, match.values[i]);
//   }
//
// It allocates nothing and keeps no state. The library's own decoder is this one.
#ifndef TDBACKEND_DECODING_H
#define TDBACKEND_DECODING_H

#include <string.h>

#include "tdbackend/tables.h"
#include "tdbackend/tables/unpack.h"

enum { TDB_MAX_MATCHED_OPERANDS = 32 };

typedef struct TdbDecoding {
  const TdbTarget *target;
  TdbFeatures features;
  unsigned space; // 0, unless the tables have several
} TdbDecoding;

typedef struct TdbMatch {
  TdbOpcode opcode;
  uint8_t size; // bytes
  const TdbInstrInfo *info;

  // Each field's bits, gathered and at their places in its variable.
  unsigned field_count;
  const TdbField *fields;
  uint64_t values[TDB_MAX_FIELDS];

  // For each of the info's operands, a TdbRegister or a number that is divided by its scale. One
  // that the bits do not tell, such as that of an opaque field, is 0.
  int64_t operands[TDB_MAX_MATCHED_OPERANDS];
  uint32_t known, registers; // a bit for each operand
} TdbMatch;

// False if the bytes start with no instruction of that space that the features allow. Of several,
// it gives the one with the most fixed bits.
static inline bool tdb_match_instruction(const TdbDecoding *decoding, const uint8_t *bytes,
                                         size_t size, TdbMatch *match);

// Those of a processor, or a feature and all that it implies. 0 if the tables have no such name.
static inline TdbFeatures tdb_features_named(const TdbTarget *target, const char *name) {
  for (unsigned i = 0; i < target->processor_count; i++)
    if (!strcmp(target->processors[i].name, name)) return target->processors[i].features;
  for (unsigned i = 0; i < target->feature_count; i++)
    if (!strcmp(target->features[i].name, name)) return target->features[i].implies;
  return 0;
}

// The tree's `space_count`, in which nothing decodes, if the tables have no such name.
static inline unsigned tdb_space_named(const TdbTarget *target, const char *name) {
  const TdbDecoderTree *tree = &target->encodings->tree;
  unsigned space = 0;
  while (space < tree->space_count && strcmp(tree->spaces[space].name, name) != 0) space++;
  return space;
}

// The rest is the second stage, from fields to operands, and is not for calling.

static inline void tdb_set_operand(TdbMatch *match, unsigned slot, int64_t value,
                                   bool is_register) {
  match->operands[slot] = value;
  match->known |= 1U << slot;
  match->registers |= (uint32_t)is_register << slot;
}

static inline bool tdb_take_register(const TdbTarget *target, const TdbField *field, unsigned slot,
                                     int64_t encoding, TdbMatch *match) {
  const TdbClassInfo *info = &target->registers->classes[match->info->operands[slot].reg_class];
  uint64_t mask = field->codec ? UINT64_MAX : field->stored;
  TdbRegister found = 0;
  for (unsigned i = 0; !found && i < info->member_count; i++) {
    const TdbRegisterInfo *reg = &target->registers->registers[info->members[i]];
    if ((reg->encoding & mask) == (uint64_t)encoding && (field->codec || !reg->is_unencodable))
      found = info->members[i];
  }
  tdb_set_operand(match, slot, found, true);
  return found || (field->codec && encoding == -1); // a Decode gives -1 for no register
}

static inline bool tdb_take_number(const TdbUnpacker *unpacker, unsigned slot, int64_t number,
                                   TdbMatch *match) {
  const TdbOperandInfo *info = &match->info->operands[slot];
  tdb_set_operand(match, slot, number, false);
  if (!tdb_is_in_range(info, number)) return false;
  return info->test ? tdb_evaluate_over(unpacker, info->test, &number, 0) != 0
                    : info->bits || !info->reg_class;
}

static inline bool tdb_take_field(const TdbTarget *target, const TdbUnpacker *unpacker,
                                  const TdbField *field, int64_t value, TdbMatch *match) {
  const TdbOperandInfo *slots = &match->info->operands[field->slot];
  if (!field->codec)
    return slots->reg_class
               ? tdb_take_register(target, field, field->slot, value, match)
               : tdb_take_number(unpacker, field->slot,
                                 tdb_number_in_field(slots, field->stored, (uint64_t)value), match);

  const TdbCodec *codec = &unpacker->tables->codecs[field->codec];
  const TdbExprId *decoders = &unpacker->tables->decoders[codec->first_decoder];
  int64_t numbers[TDB_MAX_MATCHED_OPERANDS] = {0};
  for (unsigned i = 0; i < field->slot_count; i++) {
    numbers[i] = tdb_evaluate_over(unpacker, decoders[i], &value, 0);
    bool is_register =
        slots[i].reg_class && !tdb_evaluate_over(unpacker, codec->decodes_to_number, &value, 0);
    if (is_register ? !tdb_take_register(target, field, field->slot + i, numbers[i], match)
                    : !tdb_take_number(unpacker, field->slot + i, numbers[i], match))
      return false;
  }
  return tdb_evaluate_over(unpacker, codec->is_encodable, numbers, match->registers >> field->slot);
}

// Adds the operands that a tie or a class of one register implies. False if a tie does not hold.
static inline bool tdb_take_implied(const TdbTarget *target, TdbMatch *match) {
  uint32_t stored = match->known;
  for (unsigned slot = 0; slot < match->info->operand_count; slot++) {
    const TdbOperandInfo *info = &match->info->operands[slot];
    const TdbClassInfo *reg_class = &target->registers->classes[info->reg_class];
    bool has_stored_tie = info->tied_to >= 0 && stored >> info->tied_to & 1;
    if (stored >> slot & 1) {
      if (has_stored_tie && match->operands[slot] != match->operands[info->tied_to]) return false;
    } else if (has_stored_tie) {
      tdb_set_operand(match, slot, match->operands[info->tied_to],
                      match->registers >> info->tied_to & 1);
    } else if (reg_class->member_count == 1) {
      tdb_set_operand(match, slot, reg_class->members[0], true);
    } else {
      match->operands[slot] = 0;
    }
  }
  return true;
}

static inline bool tdb_take_operands(const TdbTarget *target, const TdbUnpacker *unpacker,
                                     const TdbUnpacked *state, TdbMatch *match) {
  match->size = (uint8_t)state->size;
  match->field_count = unpacker->encoding->field_count;
  match->fields = &unpacker->tables->fields[unpacker->encoding->first_field];
  match->known = match->registers = 0;
  for (unsigned i = 0; i < match->field_count; i++) {
    const TdbField *field = &match->fields[i];
    match->values[i] = (uint64_t)state->fields[i];
    if (field->slot_count && field->stored && !field->is_opaque &&
        !tdb_take_field(target, unpacker, field, state->fields[i], match))
      return false;
  }
  return tdb_take_implied(target, match) &&
         tdb_evaluate_over(unpacker, unpacker->encoding->predicate, match->operands,
                           match->registers);
}

static inline bool tdb_match_instruction(const TdbDecoding *decoding, const uint8_t *bytes,
                                         size_t size, TdbMatch *match) {
  const TdbTarget *target = decoding->target;
  const TdbEncodingTables *tables = target->encodings;
  for (const TdbOpcode *opcode = tdb_candidates(&tables->tree, decoding->space, bytes, size);
       *opcode; opcode++) {
    unsigned row = *opcode - (unsigned)TDB_FIRST_TARGET_OPCODE;
    TdbUnpacker unpacker = {
        tables, &tables->encodings[row], target->expressions, decoding->features, bytes, size};
    match->opcode = *opcode;
    match->info = &target->instructions->instrs[row];
    if (match->info->operand_count > TDB_MAX_MATCHED_OPERANDS) continue;
    TdbUnpacked state = {{0}, {0}, 0, 0};
    if (tdb_unpack(&unpacker, 0, &state) && state.size &&
        tdb_take_operands(target, &unpacker, &state, match))
      return true;
  }
  return false;
}

#endif
