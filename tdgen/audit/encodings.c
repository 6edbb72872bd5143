// Reads the bits of LLVM's instructions, as its generated encoders and decoders take them. A field
// whose meaning is left to C++ is opaque: only its bits are known.
#include "support/bits.h"
#include "tdgen/audit/inst_bits.h"
#include "tdgen/audit/readers.h"

// How the bytes of an Inst lie in memory. It is cut into units, each of which is one piece.
typedef struct InstOrder {
  const char *name;
  bool is_big_endian; // within a unit
  bool starts_with_highest_unit;
  uint32_t unit_bits;
} InstOrder;

static const InstOrder ORDERS[] = {
    {"little", false, false, PIECE_BITS}, {"big", true, true, PIECE_BITS},
    {"little16", false, true, 16},        {"little32", false, true, 32},
    {"big16", true, false, 16},
};

typedef struct BitsReader {
  Model *model;
  InstOrder order;
  InstBits bits; // of the instruction being read
  bool counts_from_the_top;
  bool *is_numbered; // by class
} BitsReader;

// Fields

// A variable has the name of an operand, or the one that the instruction gives a sub-operand.
static EncodedField new_field(const Instruction *instruction, const char *name) {
  EncodedField field = {.name = name,
                        .declared = bits_width(record_field(instruction->record, name))};
  const DeclaredOperand *operand = find_declared_operand(instruction, text_of(name));
  int slot = operand ? operand->first_slot : find_slot(instruction, text_of(name));
  if (slot < 0) return field;
  field.slot = field.symbol_slot = (uint8_t)slot;
  field.slot_count = operand ? (uint8_t)operand->slot_count : 1;
  field.type = operand ? operand->record : instruction->slots.items[slot].type->record;
  return field;
}

// A variable that is declared with `field` may stay unset, and then stands for no operand.
static bool is_left_open(const Encoding *encoding, const char *variable) {
  Field declared;
  return record_find_field(encoding->instruction->record, variable, &declared) &&
         declared.has_field_keyword && !new_field(encoding->instruction, variable).type;
}

// TDB_MAX_FIELDS if there is no room for it.
static uint8_t field_named(const Model *model, Encoding *encoding, const char *name) {
  uint8_t number = 0;
  while (number < encoding->fields.count && strcmp(encoding->fields.items[number].name, name) != 0)
    number++;
  if (number == encoding->fields.count && number < TDB_MAX_FIELDS)
    PUSH(model->arena, encoding->fields, new_field(encoding->instruction, name));
  return number;
}

// Where two members have one HWEncoding, the C++ numbers them.
static bool is_numbered(const Model *model, const RegisterClass *reg_class) {
  BitWord *seen = bitset_new(model->arena, UINT16_MAX + 1);
  FOR_EACH (const TdbRegister, id, reg_class->members) {
    uint16_t encoding = model->registers.items[*id].encoding;
    if (bitset_has(seen, encoding)) return false;
    bitset_add(seen, encoding);
  }
  return true;
}

// In a part of an address, a 0 that is no member's number means no register.
static bool may_be_absent(const Model *model, const Instruction *instruction,
                          const EncodedField *field, const RegisterClass *reg_class) {
  if (find_declared_operand(instruction, text_of(field->name))) return false;
  FOR_EACH (const TdbRegister, id, reg_class->members)
    if (!(model->registers.items[*id].encoding & field->stored)) return false;
  return true;
}

// The range of a number is C++.
static bool is_opaque(const BitsReader *reader, const Encoding *encoding,
                      const EncodedField *field) {
  if (field->slot_count != 1) return true;
  const RegisterClass *reg_class = encoding->instruction->slots.items[field->slot].type->reg_class;
  return !reg_class || may_be_absent(reader->model, encoding->instruction, field, reg_class) ||
         !reader->is_numbered[reg_class->id] || names_method(field->type, "EncoderMethod") ||
         names_method(field->type, "DecoderMethod");
}

// Pieces

// False if there are more fields than the tables can hold.
static bool add_piece(const BitsReader *reader, Encoding *encoding, uint32_t first_bit) {
  const Model *model = reader->model;
  uint32_t left = reader->bits.count - first_bit, unit = reader->order.unit_bits,
           width = left < unit ? left : unit;
  CodePiece piece = {encoding->instruction->record, (uint8_t)(width / 8), .first_bit = first_bit};
  const Value *soft = record_field(piece.record, "SoftFail");
  const char *variable = NULL;
  uint8_t number = 0;
  for (uint32_t i = 0; i < width; i++) {
    uint32_t position = first_bit + i;
    InstBit bit = reader->bits.items[position];
    uint64_t mask = (uint64_t)1 << i;
    if (bit.state == BIT_REFERENCE && bit.variable != variable &&
        is_left_open(encoding, bit.variable))
      bit.state = BIT_UNSET;
    // The other value is unpredictable, and still decodes.
    bool is_soft = position < bits_width(soft) && bits_at(soft, position).state == BIT_ONE;
    if (bit.state != BIT_REFERENCE) {
      if (bit.state == BIT_ONE) piece.bits |= mask;
      if (!is_soft) *(bit.state == BIT_UNSET ? &piece.unset : &piece.fixed) |= mask;
      continue;
    }
    if (bit.variable != variable) number = field_named(model, encoding, variable = bit.variable);
    if (number == TDB_MAX_FIELDS) return false;
    encoding->fields.items[number].stored |= (uint64_t)1 << bit.variable_bit;
    encoding->fields.items[number].is_opaque |= bit.has_method;
    add_field_bit(model, &piece, (TdbBitSlice){number, (uint8_t)bit.variable_bit, (uint8_t)i, 1});
  }
  PUSH(model->arena, encoding->pieces, piece);
  return true;
}

static void reverse(InstBits bits) {
  for (uint32_t i = 0; i < bits.count / 2; i++) {
    InstBit low = bits.items[i];
    bits.items[i] = bits.items[bits.count - 1 - i];
    bits.items[bits.count - 1 - i] = low;
  }
}

// One Inst often serves several sizes, with nothing in the bits beyond the instruction's own. Gives
// 0 if no bit is set.
static uint32_t width_in_use(InstBits bits, uint32_t size) {
  uint32_t width = 0;
  bool has_set_bit = false;
  for (uint32_t i = 0; i < bits.count; i++) {
    has_set_bit |= bits.items[i].state != BIT_UNSET;
    if (!size || i < 8 * size || bits.items[i].state == BIT_ONE ||
        bits.items[i].state == BIT_REFERENCE)
      width = i + 1;
  }
  return has_set_bit ? 8 * whole_bytes(width) : 0;
}

static void read_pieces(BitsReader *reader, Encoding *encoding, const Value *inst) {
  const Model *model = reader->model;
  list_inst_bits(model, inst, &reader->bits);
  if (reader->counts_from_the_top) reverse(reader->bits);
  bool has_own_length = value_kind(inst) == VALUE_DAG;
  uint32_t width = width_in_use(reader->bits, has_own_length ? 0 : encoding->instruction->size);
  while (reader->bits.count < width)
    PUSH(model->arena, reader->bits, (InstBit){.state = BIT_UNSET});
  reader->bits.count = width;

  bool fits = width <= 8 * TDB_MAX_INSTRUCTION_BYTES;
  uint32_t unit = reader->order.unit_bits, count = (width + unit - 1) / unit;
  for (uint32_t i = 0; fits && i < count; i++)
    fits = add_piece(reader, encoding,
                     unit * (reader->order.starts_with_highest_unit ? count - 1 - i : i));
  if (fits) return;
  report_warning(model->diagnostics, record_location(encoding->instruction->record),
                 "%s is left without bits, since the tables hold at most %d bytes and %d fields",
                 encoding->instruction->name, TDB_MAX_INSTRUCTION_BYTES, TDB_MAX_FIELDS);
  encoding->pieces.count = encoding->fields.count = 0;
}

// Instructions

static uint32_t space_of(const Model *model, const Record *def) {
  EncodingModel *encodings = model->encodings;
  const char *name = string_field(model, def, "DecoderNamespace");
  for (uint32_t space = 0; space < encodings->spaces.count; space++)
    if (!strcmp(encodings->spaces.items[space], name)) return space;
  PUSH(model->arena, encodings->spaces, name);
  return encodings->spaces.count - 1;
}

static void read_encoding(BitsReader *reader, const Instruction *instruction) {
  const Model *model = reader->model;
  const Record *def = instruction->record;
  const Value *inst = record_field(def, "Inst");
  if (instruction->flags & TDB_PSEUDO || !inst) return;
  Encoding *encoding = encoding_of(model, instruction);
  read_pieces(reader, encoding, inst);
  FOR_EACH (EncodedField, field, encoding->fields)
    field->is_opaque |= is_opaque(reader, encoding, field);
  encoding->is_decoded = encoding->pieces.count && !flag_field(def, "isCodeGenOnly") &&
                         !flag_field(def, "isAsmParserOnly") &&
                         (instruction->size || value_kind(inst) == VALUE_DAG);
  if (encoding->is_decoded) encoding->space = space_of(model, def);
}

static InstOrder order_named(const Model *model, const char *name) {
  Buffer names = {.arena = model->arena};
  for (size_t i = 0; i < COUNT_OF(ORDERS); i++) {
    if (!strcmp(ORDERS[i].name, name)) return ORDERS[i];
    put_format(&names, "%s%s", i ? ", " : "", ORDERS[i].name);
  }
  report_error(model->diagnostics, NOWHERE, "there is no byte order '%s'; the orders are %s", name,
               buffer_string(&names));
  return ORDERS[0];
}

void read_llvm_encodings(Model *model, const char *byte_order) {
  InstOrder order = order_named(model, byte_order);
  start_encodings(model, order.is_big_endian);
  const Record *set = value_def(record_field(model->record, "InstructionSet"));
  BitsReader reader = {model, order,
                       .counts_from_the_top = flag_field(set, "isLittleEndianEncoding")};
  reader.is_numbered = NEW_ARRAY(model->arena, bool, model->classes.count);
  FOR_EACH (const RegisterClass, reg_class, model->classes)
    reader.is_numbered[reg_class->id] = is_numbered(model, reg_class);
  FOR_EACH (const Instruction, instruction, model->instructions)
    read_encoding(&reader, instruction);
}
