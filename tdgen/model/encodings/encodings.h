// The bits of instructions and of relocations: td/tdgen/Encoding.td and Objects.td.
#ifndef TDGEN_MODEL_ENCODINGS_ENCODINGS_H
#define TDGEN_MODEL_ENCODINGS_ENCODINGS_H

#include "tdbackend/tables/encodings.h"
#include "tdgen/model/model.h"

typedef ARRAY(TdbBitSlice) SliceArray;

// What Encode and Decode take for a register that is not there.
enum { ABSENT_REGISTER = -1 };

// An operand type's Encode and its kin.
typedef struct Codec {
  const Record *record;
  TdbExprId encode, is_encodable, decodes_to_number;
  ARRAY(TdbExprId) decoders; // one for each slot
} Codec;

// The variables in an instruction's bits that stand for one operand are one field.
typedef struct EncodedField {
  const char *name;   // of the first of them
  const Record *type; // of the operand; null if the name stands for none, and `slot_count` is 0
  const Codec *codec; // null if it is stored as it is
  uint8_t slot, slot_count, symbol_slot;
  uint64_t stored;   // a mask of the bits that some piece holds
  uint32_t declared; // the bits of its widest variable
  bool has_fixup;
  bool is_opaque; // In an audited dialect: nothing says which operands its values stand for.
} EncodedField;

// The decoder has a bit of a word for each piece of an instruction.
enum { PIECE_BITS = 64, MOST_PIECES = 32 };

// At most 8 bytes, so a wider Inst is several.
typedef struct CodePiece {
  const Record *record; // the EncodingPiece, or the instruction
  uint8_t size;
  uint32_t first_bit;   // in the record's Inst
  uint64_t bits, fixed; // as in TdbCodePiece
  uint64_t unset;       // a mask of the bits that are `?`, or of an expression that never resolved
  SliceArray slices;
  TdbExprId guard;
  TdbPresence presence;
  TdbBitSlice mark;
  bool is_shared;
  ARRAY(TdbFixupRule) fixups;
} CodePiece;

typedef struct Encoding {
  const Instruction *instruction;
  ARRAY(CodePiece) pieces; // none: it has no bits
  ARRAY(EncodedField) fields;
  uint8_t relative_slot; // or TDB_NO_SLOT
  bool counts_from_end;
  bool is_decoded, is_parsed;
  uint32_t space; // a row of the model's `spaces`
} Encoding;

typedef struct ElfRelocation {
  const Record *record;
  TdbElfRelocation row; // but for its slices
  SliceArray slices;
} ElfRelocation;

static inline bool formula_reads(const ElfRelocation *relocation, TdbFormulaInput input) {
  return relocation->row.inputs >> input & 1;
}

// What an instruction's first bytes can be, as a little-endian number: one for each choice of its
// leading optional pieces, up to the first piece that its own bits decide.
typedef struct Opening {
  uint64_t bits, fixed;
  uint32_t present; // a bit for each piece that is in it
  TdbOpcode opcode;
} Opening;

typedef ARRAY(Opening) OpeningArray;

// Two instructions that take the same bytes with these features, where one fixes more bits.
typedef struct SpecialCase {
  Opening general, special;
  TdbFeatures features;
} SpecialCase;

typedef struct EncodingModel {
  Encoding *encodings;              // by row of the model's instructions
  ARRAY(ElfRelocation) relocations; // row 0 is none
  const Codec **codecs;             // by record_index, for the types that some field has
  // The names of the sets of instructions that are decoded apart. The first is "", and only an
  // audited dialect has more.
  ARRAY(const char *) spaces;
  NameMap optional_sizes;           // from a list of guarded pieces to 1 + their longest size
  ARRAY(SpecialCase) special_cases; // decode-conflict finds them
  bool is_big_endian;
  // The description has an ObjectFormat. Without one it may be older than the meaning of Inst, so
  // a fault in an encoding is a warning, and takes that instruction's bits away.
  bool is_binding;
} EncodingModel;

// The ELFRelocations, and then each instruction's bits.
void read_encodings(Model *model);

static inline Encoding *encoding_of(const Model *model, const Instruction *instruction) {
  return &model->encodings->encodings[instruction_row(instruction)];
}

// Of a number that is stored as it is.
static inline bool decodes_as_signed(const OperandType *type) {
  return type->is_signed || (!type->bits && !type->test);
}

// 0 if the def, which may be null, is no ELFRelocation.
TdbElfRelocationId elf_relocation_of(const Model *model, const Record *def);
// What a Fixup's or a DataFixup's Modifier is in the tables.
TdbRelocation modifier_field(const Model *model, const Record *def);

// For another dialect's reader: a model in which no instruction has bits, and a piece's next bit.
EncodingModel *start_encodings(Model *model, bool is_big_endian);
void add_field_bit(const Model *model, CodePiece *piece, TdbBitSlice bit);

// In bytes, with all the pieces that can be there at once.
unsigned longest_size(const Model *model, const Encoding *encoding);
// With only those that always are.
unsigned shortest_size(const Encoding *encoding);

void add_openings(const Model *model, const Encoding *encoding, OpeningArray *openings);

// For a key: all that says which bits it has and when, but not their values, nor its fixups.
void put_piece_shape(Buffer *key, const CodePiece *piece);

// The decoder tries instructions with more fixed bits first.
unsigned fixed_bit_count(const Encoding *encoding);

#endif
