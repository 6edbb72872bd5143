// Reads each instruction's pieces, and binds their fields to its operands.
#include "support/bits.h"
#include "tdgen/model/encodings/reader.h"

// A variable of the bits, and the field that it is.
typedef struct Variable {
  const char *name;
  uint8_t field;
} Variable;

typedef struct Renaming {
  Text field;
  const char *operand;
} Renaming;

typedef struct EncodingReader {
  FieldFinder finder;
  Model *model;
  Encoding *encoding;
  const Record *holder; // of the Inst being read
  Scope operands;
  ARRAY(Renaming) renamings;
  ARRAY(Variable) variables;
  const char *fault; // the first
} EncodingReader;

static void note_fault(EncodingReader *reader, const char *fault) {
  if (!reader->fault) reader->fault = fault;
}

// Operand types

static void read_decoders(Model *model, Codec *codec, uint32_t slot_count) {
  const Record *type = codec->record;
  Scope field = scope_of_names(model, type, (const char *[]){"x", NULL});
  field.means_encodings = true;
  ValueList decoders = dag_list_field(model, type, "Decode");
  if (decoders.count != slot_count)
    error_at(model, type, "%s has an Encode, and its Decode has %u expressions; give it %u, %s",
             describe_record(model, type), decoders.count, slot_count,
             slot_count > 1 ? "one for each sub-operand" : "for the way back");
  FOR_EACH (const Value *const, decoder, decoders) {
    TdbExprId expression = compile_expression(model, &field, *decoder);
    PUSH(model->arena, codec->decoders, expression);
  }
  codec->decodes_to_number =
      field_is_set(type, "DecodesToNumber")
          ? compile_guard(model, &field, record_field(type, "DecodesToNumber"))
          : EXPR_FALSE;
}

static const Codec *codec_of(Model *model, const Record *type, uint32_t slot_count) {
  if (!field_is_set(type, "Encode")) return NULL;
  const Codec **known = &model->encodings->codecs[record_index(type)];
  if (*known) return *known;
  Codec *codec = NEW(model->arena, Codec);
  Scope scope = scope_of_operand_type(model, type);
  scope.means_encodings = true;
  codec->record = type;
  codec->encode = compile_expression(model, &scope, record_field(type, "Encode"));
  codec->is_encodable = compile_guard(model, &scope, record_field(type, "Encodable"));
  read_decoders(model, codec, slot_count);
  return *known = codec;
}

static void require_encode(Model *model, const Record *type) {
  if (!field_is_set(type, "Encode") &&
      (value_list(record_field(type, "Decode")).count || field_is_set(type, "Encodable") ||
       field_is_set(type, "DecodesToNumber")))
    error_at(model, type,
             "%s has no Encode, without which its Decode, Encodable and DecodesToNumber mean "
             "nothing; give it one, or narrow it by a Test",
             describe_record(model, type));
}

// Fields

static uint8_t symbol_slot_among(const Instruction *instruction, unsigned first, unsigned count) {
  unsigned chosen = first;
  for (unsigned i = first + count; i-- > first;) {
    const OperandType *type = instruction->slots.items[i].type;
    if (type->is_displacement) return (uint8_t)i;
    if (type->value_type) chosen = i;
  }
  return (uint8_t)chosen;
}

static EncodedField new_field(EncodingReader *reader, const char *name) {
  const Instruction *instruction = reader->encoding->instruction;
  const char *operand_name = name;
  FOR_EACH (const Renaming, renaming, reader->renamings)
    if (text_is(renaming->field, name)) operand_name = renaming->operand;
  EncodedField field = {.name = name};
  const ScopeEntry *entry = find_name(&reader->operands, operand_name);
  if (!entry || !entry->sources.count) return field;
  const DeclaredOperand *whole = find_declared_operand(instruction, text_of(operand_name));
  field.slot = (uint8_t)entry->sources.items[0].index;
  field.slot_count = (uint8_t)entry->sources.count;
  field.symbol_slot = symbol_slot_among(instruction, field.slot, field.slot_count);
  field.type = whole ? whole->record : instruction->slots.items[field.slot].type->record;
  field.codec = codec_of(reader->model, field.type, field.slot_count);
  return field;
}

static uint8_t add_field(EncodingReader *reader, EncodedField field) {
  Encoding *encoding = reader->encoding;
  for (uint32_t i = 0; field.type && i < encoding->fields.count; i++)
    if (encoding->fields.items[i].slot == field.slot &&
        encoding->fields.items[i].slot_count == field.slot_count)
      return (uint8_t)i;
  if (encoding->fields.count == TDB_MAX_FIELDS) {
    note_fault(reader, format_string(reader->model->arena,
                                     "has more than the %d fields that the tables can hold; merge "
                                     "some operands",
                                     TDB_MAX_FIELDS));
    return 0;
  }
  PUSH(reader->model->arena, encoding->fields, field);
  return (uint8_t)(encoding->fields.count - 1);
}

static uint8_t field_named(EncodingReader *reader, const char *name) {
  FOR_EACH (const Variable, variable, reader->variables)
    if (!strcmp(variable->name, name)) return variable->field;
  uint8_t field = add_field(reader, new_field(reader, name));
  PUSH(reader->model->arena, reader->variables, (Variable){name, field});
  return field;
}

static uint8_t find_field(FieldFinder *finder, const char *name) {
  EncodingReader *reader = (EncodingReader *)finder;
  uint8_t number = field_named(reader, name);
  EncodedField *field = &reader->encoding->fields.items[number];
  uint32_t declared = bits_width(record_field(reader->holder, name));
  if (declared < 1) declared = 1;
  if (declared > field->declared) field->declared = declared;
  return number;
}

static void read_renamings(EncodingReader *reader) {
  const Model *model = reader->model;
  const Instruction *instruction = reader->encoding->instruction;
  for (Text rest = text_of(string_field(model, instruction->record, "FieldOperands")); rest.size;) {
    Text written = text_trimmed(take_until(&rest, ','), " "), operand = written;
    Text field = text_trimmed(take_until(&operand, '='), " ");
    operand = text_trimmed(operand, " ");
    if (!written.size) continue;
    if (!field.size || !text_starts_with(operand, "$")) {
      error_at(model, instruction->record,
               "the FieldOperands of %s hold '%.*s'; write 'field = $operand'", instruction->name,
               TEXT_ARGS(written));
      continue;
    }
    Renaming renaming = {field, text_to_string(model->arena, text_after(operand, 1))};
    if (require_name(model, &reader->operands, renaming.operand))
      PUSH(model->arena, reader->renamings, renaming);
  }
}

// Pieces

static void add_pieces(EncodingReader *reader, const Record *holder, const Value *inst) {
  const Model *model = reader->model;
  Encoding *encoding = reader->encoding;
  uint32_t count = (bits_width(inst) + PIECE_BITS - 1) / PIECE_BITS;
  reader->holder = holder;
  if (!count) PUSH(model->arena, encoding->pieces, (CodePiece){.record = holder});
  for (uint32_t i = 0; i < count; i++) {
    uint32_t first_bit = PIECE_BITS * (model->encodings->is_big_endian ? count - 1 - i : i);
    CodePiece piece = read_piece_bits(model, inst, first_bit, &reader->finder);
    piece.record = holder;
    FOR_EACH (const TdbBitSlice, slice, piece.slices)
      encoding->fields.items[slice->field].stored |= low_ones(slice->width) << slice->field_bit;
    PUSH(model->arena, encoding->pieces, piece);
  }
}

static void read_fixups(EncodingReader *reader, const Record *holder, CodePiece *piece) {
  const Model *model = reader->model;
  RecordList defs = def_list_field(model, holder, "Fixups");
  FOR_EACH (const Record *const, def, defs) {
    TdbFixupRule rule = {.implied_bits =
                             (uint64_t)value_int_or(record_field(*def, "ImpliedBits"), 0),
                         .modifier = modifier_field(model, *def),
                         .counts_from_end = flag_field(*def, "CountsFromEnd")};
    rule.relocation = elf_relocation_of(model, def_field(model, *def, "Type"));
    rule.field = field_named(reader, string_field(model, *def, "Field"));
    reader->encoding->fields.items[rule.field].has_fixup = true;
    PUSH(model->arena, piece->fixups, rule);
  }
}

// A guard may name a field that no piece stores.
static void name_fields_in(EncodingReader *reader, const Value *guard) {
  ValueList arguments = dag_arguments(guard);
  for (uint32_t i = 0; i < arguments.count; i++) {
    if (dag_argument_name(guard, i)) field_named(reader, dag_argument_name(guard, i));
    name_fields_in(reader, arguments.items[i]);
  }
}

static void read_guard(EncodingReader *reader, CodePiece *piece) {
  Model *model = reader->model;
  const Value *guard = record_field(piece->record, "Guard");
  Scope scope = {.owner = reader->encoding->instruction->record, .means_encodings = true};
  name_fields_in(reader, guard);
  FOR_EACH (const Variable, variable, reader->variables)
    bind_operand(model, &scope, variable->name, variable->field);
  piece->guard = compile_guard(model, &scope, guard);
  if (!piece->first_bit)
    piece->bits |= (uint64_t)value_int_or(record_field(piece->record, "Inverted"), 0) &
                   ~piece->fixed & low_ones(8U * piece->size);
}

static void find_shared_pieces(EncodingReader *reader) {
  const Encoding *encoding = reader->encoding;
  for (uint32_t i = 1; i < encoding->pieces.count; i++) {
    CodePiece *piece = &encoding->pieces.items[i], *before = piece - 1;
    piece->is_shared = value_def(record_field(piece->record, "SharedWith")) == before->record;
    if (piece->is_shared && (piece->size != before->size || piece->first_bit || before->first_bit))
      note_fault(reader, format_string(reader->model->arena,
                                       "has %s, which is SharedWith %s; give the two one size, of "
                                       "at most 8 bytes",
                                       describe_record(reader->model, piece->record),
                                       describe_record(reader->model, before->record)));
  }
}

static bool has_a_set_bit(const Value *inst) {
  for (uint32_t i = 0; i < bits_width(inst); i++)
    if (bits_at(inst, i).state != BIT_UNSET) return true;
  return false;
}

static void read_pieces(EncodingReader *reader) {
  const Model *model = reader->model;
  Encoding *encoding = reader->encoding;
  const Record *def = encoding->instruction->record;
  if (has_a_set_bit(record_field(def, "Inst"))) add_pieces(reader, def, record_field(def, "Inst"));
  RecordList defs = def_list_field(model, def, "Pieces");
  FOR_EACH (const Record *const, holder, defs) {
    uint32_t first = encoding->pieces.count;
    add_pieces(reader, *holder, record_field(*holder, "Inst"));
    read_fixups(reader, *holder, &encoding->pieces.items[first]);
  }
  if (encoding->pieces.count) read_fixups(reader, def, encoding->pieces.items);
  FOR_EACH (CodePiece, piece, encoding->pieces)
    if (piece->record != def) read_guard(reader, piece);
  // A piece whose guard is false whatever the operands lets one class serve several shapes.
  uint32_t kept = 0;
  FOR_EACH (const CodePiece, piece, encoding->pieces)
    if (piece->guard != EXPR_FALSE) encoding->pieces.items[kept++] = *piece;
  encoding->pieces.count = kept;
  find_shared_pieces(reader);
}

// Instructions

static void find_relative_slot(Encoding *encoding) {
  const Instruction *instruction = encoding->instruction;
  for (uint32_t i = 0; i < instruction->slots.count; i++) {
    const Record *origin =
        value_def(record_field(instruction->slots.items[i].type->record, "RelativeTo"));
    if (!origin) continue;
    encoding->relative_slot = (uint8_t)i;
    encoding->counts_from_end = def_is(origin, "InstructionEnd");
  }
}

static void find_faults(EncodingReader *reader) {
  const Model *model = reader->model;
  const Encoding *encoding = reader->encoding;
  unsigned size = 0;
  FOR_EACH (const CodePiece, piece, encoding->pieces) size += piece->size;
  if (encoding->pieces.count > MOST_PIECES || size > TDB_MAX_INSTRUCTION_BYTES)
    note_fault(reader,
               format_string(model->arena,
                             "has %u bytes in %u pieces, and the tables can hold %d in %d", size,
                             encoding->pieces.count, TDB_MAX_INSTRUCTION_BYTES, MOST_PIECES));
  const Instruction *instruction = encoding->instruction;
  if (field_is_set(instruction->record, "Inst") &&
      !bits_width(record_field(instruction->record, "Inst")))
    note_fault(reader, "has an Inst that is not bits; declare it as in `field bits<32> Inst;`");
  for (uint32_t i = 0; encoding->pieces.count && i < instruction->slots.count; i++)
    if (i != encoding->relative_slot &&
        field_is_set(instruction->slots.items[i].type->record, "RelativeTo"))
      note_fault(reader, "has two operands that are distances, and the tables can hold one");
  FOR_EACH (const EncodedField, field, encoding->fields)
    if (field->slot_count > 1 && !field->codec && field->stored)
      note_fault(reader, format_string(model->arena,
                                       "has one field, '%s', for all the sub-operands of %s; name "
                                       "a field after each, or give that type an Encode",
                                       field->name, describe_record(model, field->type)));
}

static EncodingReader start_reader(Model *model, Encoding *encoding) {
  const Instruction *instruction = encoding->instruction;
  return (EncodingReader){
      .finder = {find_field},
      .model = model,
      .encoding = encoding,
      .operands = scope_of_instruction(model, instruction->record, instruction),
  };
}

static void refuse_encoding(const Model *model, Encoding *encoding, const char *fault) {
  const Instruction *instruction = encoding->instruction;
  if (model->encodings->is_binding)
    error_at(model, instruction->record, "the encoding of %s %s", instruction->name, fault);
  else
    report_warning(model->diagnostics, record_location(instruction->record),
                   "the encoding of %s %s", instruction->name, fault);
  encoding->pieces.count = encoding->fields.count = 0;
}

static void read_encoding(Model *model, Instruction *instruction) {
  const Record *def = instruction->record;
  Encoding *encoding = encoding_of(model, instruction);
  encoding->is_parsed = !flag_field(def, "isCodeGenOnly") && !(instruction->flags & TDB_PSEUDO);
  encoding->is_decoded = encoding->is_parsed && !flag_field(def, "isAsmParserOnly");
  find_relative_slot(encoding);
  bool may_have_bits = record_field(def, "Inst") || value_list(record_field(def, "Pieces")).count;
  if (!may_have_bits || !flag_field(def, "hasEncoding") || instruction->flags & TDB_PSEUDO) return;

  EncodingReader reader = start_reader(model, encoding);
  read_renamings(&reader);
  read_pieces(&reader);
  find_faults(&reader);
  if (reader.fault) {
    refuse_encoding(model, encoding, reader.fault);
    return;
  }
  settle_presence(model, encoding);
  if (!instruction->size && model->encodings->is_binding)
    instruction->size = (uint16_t)longest_size(model, encoding);
}

EncodingModel *start_encodings(Model *model, bool is_big_endian) {
  EncodingModel *encodings = model->encodings = NEW(model->arena, EncodingModel);
  encodings->is_big_endian = is_big_endian;
  encodings->encodings = NEW_ARRAY(model->arena, Encoding, model->instructions.count);
  encodings->codecs = NEW_ARRAY(model->arena, const Codec *, all_defs(model->records).count);
  PUSH(model->arena, encodings->spaces, "");
  PUSH(model->arena, encodings->relocations, (ElfRelocation){.row.name = ""});
  FOR_EACH (const Instruction, instruction, model->instructions)
    *encoding_of(model, instruction) =
        (Encoding){.instruction = instruction, .relative_slot = TDB_NO_SLOT};
  return encodings;
}

void read_encodings(Model *model) {
  EncodingModel *encodings = start_encodings(model, model->layout.byte_order == HIGHEST_BYTE_FIRST);
  encodings->is_binding = defs_derived_from(model->records, "ObjectFormat").count;
  read_each(model, "Coded", require_encode);
  read_elf_relocations(model);
  FOR_EACH (Instruction, instruction, model->instructions) read_encoding(model, instruction);
}
