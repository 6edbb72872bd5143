// The syntax of types.
#include "input/ir/reader.h"

void fail_type(Reader *reader, SourceOffset at, const char *wanted, const IrType *found) {
  fail_reading(&reader->scanner, at, "expected %s, found the type %s", wanted,
               spelled(reader, found));
}

void enter_nesting(Reader *reader) {
  if (++reader->depth > IR_DEEPEST_NESTING)
    fail_reading(&reader->scanner, here(&reader->scanner),
                 "types and constants nested more than %d deep are not supported",
                 IR_DEEPEST_NESTING);
}

// "A", "G" and "P" stand for the data layout's entries for the stack, for globals and for code.
static unsigned read_address_space_name(Scanner *scanner) {
  SourceOffset at = here(scanner);
  Text name = read_string(scanner);
  const DataLayout *layout = &scanner->module->layout;
  uint32_t space = text_is(name, "A")   ? layout->alloca_space
                   : text_is(name, "G") ? layout->global_space
                   : text_is(name, "P") ? layout->program_space
                                        : UINT32_MAX;
  if (space > UINT8_MAX)
    fail_reading(scanner, at, "the address space named '%.*s' is not supported", TEXT_ARGS(name));
  return space;
}

unsigned read_address_space(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  if (!accept_word(scanner, WORD_ADDRSPACE)) return 0;
  expect_mark(scanner, '(');
  unsigned space = *scanner->at == '"'
                       ? read_address_space_name(scanner)
                       : (unsigned)read_unsigned(scanner, UINT8_MAX, "an address space");
  if (reader->settings.is_foreign_space[space])
    fail_reading(
        scanner, here(scanner),
        "address space %u is not supported: the data layout gives it pointers that %s does "
        "not describe",
        space, scanner->module->target->name);
  expect_mark(scanner, ')');
  return space;
}

bool accept_ellipsis(Scanner *scanner) {
  if (*scanner->at != '.' || strncmp(scanner->at, "...", 3) != 0) return false;
  scan_from(scanner, scanner->at + 3);
  return true;
}

static const IrType *read_part(Reader *reader) {
  SourceOffset at = here(&reader->scanner);
  enter_nesting(reader);
  const IrType *type = read_type(reader);
  reader->depth--;
  if (type->kind == IR_TYPE_VOID || type->kind == IR_TYPE_FUNCTION)
    fail_type(reader, at, "the type of a value", type);
  return type;
}

static void push_part(Reader *reader) {
  const IrType *type = read_part(reader);
  PUSH(reader->ir->module->arena, reader->type_stack, type);
}

// The model's fields are valid until the next push.
static IrType take_fields(Reader *reader, IrType model, uint32_t first) {
  model.count = reader->type_stack.count - first;
  model.fields = model.count ? reader->type_stack.items + first : NULL;
  reader->type_stack.count = first;
  return model;
}

const IrType *function_type(Reader *reader, const IrType *result, uint32_t first,
                            bool is_variadic) {
  IrType model = {.kind = IR_TYPE_FUNCTION, .element = result, .is_variadic = is_variadic};
  return intern_type(reader->types, take_fields(reader, model, first));
}

static const IrType *read_parameter_types(Reader *reader, const IrType *result) {
  Scanner *scanner = &reader->scanner;
  uint32_t first = reader->type_stack.count;
  bool is_variadic = false;
  if (*scanner->at != ')') {
    do {
      is_variadic = accept_ellipsis(scanner);
      if (!is_variadic) push_part(reader);
    } while (!is_variadic && accept_mark(scanner, ','));
  }
  expect_mark(scanner, ')');
  return function_type(reader, result, first, is_variadic);
}

static IrType read_struct_body(Reader *reader, bool is_packed) {
  Scanner *scanner = &reader->scanner;
  uint32_t first = reader->type_stack.count;
  expect_mark(scanner, '{');
  if (*scanner->at != '}') {
    do push_part(reader);
    while (accept_mark(scanner, ','));
  }
  expect_mark(scanner, '}');
  if (is_packed) expect_mark(scanner, '>');
  return take_fields(reader, (IrType){.kind = IR_TYPE_STRUCT, .is_packed = is_packed}, first);
}

static const IrType *read_array(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  IrType model = {.kind = IR_TYPE_ARRAY, .count = read_unsigned(scanner, UINT64_MAX, "a length")};
  expect_word(scanner, WORD_X, "'x'");
  model.element = read_part(reader);
  expect_mark(scanner, ']');
  return intern_type(reader->types, model);
}

const IrType *checked_vector_type(Reader *reader, SourceOffset at, const IrType *element,
                                  unsigned lanes) {
  if (lanes * element->shape.bits > IR_WIDEST_VECTOR)
    fail_reading(&reader->scanner, at, "vectors of more than %d bits are not supported",
                 IR_WIDEST_VECTOR);
  return vector_type(reader->types, element, lanes);
}

static const IrType *read_vector(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  SourceOffset at = here(scanner);
  if (scanner->word == WORD_VSCALE) fail_reading(scanner, at, "scalable vectors are not supported");
  unsigned lanes = (unsigned)read_unsigned(scanner, IR_MOST_LANES, "a number of lanes");
  if (!lanes) fail_reading(scanner, at, "a vector needs at least one lane");
  expect_word(scanner, WORD_X, "'x'");
  const IrType *element = read_part(reader);
  if (!is_scalar(element)) fail_type(reader, at, "lanes of integers, floats or pointers", element);
  expect_mark(scanner, '>');
  return checked_vector_type(reader, at, element, lanes);
}

// %0 and %"0" are two types.
static Text read_type_name(Scanner *scanner) {
  Name name = read_name(scanner);
  if (!name.text.size || !is_digit(*name.text.bytes)) return name.text;
  return text_of(name.number == NOT_NUMBERED
                     ? format_string(scanner->arena, "\"%.*s\"", TEXT_ARGS(name.text))
                     : format_string(scanner->arena, "%u", name.number));
}

static const IrType *read_uncommon_type(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  SourceOffset at = here(scanner);
  if (*scanner->at == '%') return named_type(reader->types, read_type_name(scanner), at);
  if (accept_mark(scanner, '[')) return read_array(reader);
  bool has_angle = accept_mark(scanner, '<');
  if (*scanner->at == '{') return intern_type(reader->types, read_struct_body(reader, has_angle));
  if (has_angle) return read_vector(reader);
  if (scanner->word == WORD_FOREIGN_TYPE || scanner->word == WORD_TARGET)
    fail_reading(scanner, at, "the type %.*s is not supported", TEXT_ARGS(word_text(scanner)));
  // A negative number may follow with no space, as in "i8-1".
  const char *end =
      *scanner->at == 'i' ? scanner->at + 1 + strspn(scanner->at + 1, "0123456789") : NULL;
  if (!end || (end != scanner->word_end && *end != '-')) fail_expecting(scanner, "a type");
  scanner->at++;
  unsigned bits = (unsigned)read_unsigned(scanner, IR_WIDEST_INTEGER, "an integer width");
  if (!bits) fail_reading(scanner, at, "an integer needs at least one bit");
  return integer_type(reader->types, bits);
}

static inline const IrType *type_of_word(const IrTypeTable *types, Word word) {
  switch (word) {
  case WORD_PTR: return types->pointer;
  case WORD_I1: return types->i1;
  case WORD_I8: return types->i8;
  case WORD_I16: return types->i16;
  case WORD_I32: return types->i32;
  case WORD_I64: return types->i64;
  case WORD_VOID: return types->void_type;
  case WORD_LABEL: return types->label;
  case WORD_METADATA: return types->metadata;
  case WORD_HALF: return types->half;
  case WORD_FLOAT: return types->single;
  case WORD_DOUBLE: return types->double_type;
  case WORD_FP128: return types->quad;
  case WORD_BFLOAT: return types->bfloat;
  case WORD_X87: return types->x87;
  default: return NULL;
  }
}

static bool has_suffix(const Scanner *scanner) {
  return *scanner->at == '(' || *scanner->at == '*' || scanner->word == WORD_ADDRSPACE;
}

// Parameters, an address space, or the star with which older IR spells a pointer.
__attribute__((noinline)) static const IrType *read_suffixes(Reader *reader, const IrType *type) {
  Scanner *scanner = &reader->scanner;
  while (has_suffix(scanner)) {
    if (type->kind != IR_TYPE_FUNCTION && accept_mark(scanner, '(')) {
      type = read_parameter_types(reader, type);
      continue;
    }
    bool is_opaque = type == reader->types->pointer && scanner->word == WORD_ADDRSPACE;
    type = pointer_type(reader->types, read_address_space(reader));
    if (!is_opaque) expect_mark(scanner, '*');
  }
  return type;
}

const IrType *read_type(Reader *reader) {
  const IrType *type = type_of_word(reader->types, reader->scanner.word);
  if (type)
    take_word(&reader->scanner);
  else
    type = read_uncommon_type(reader);
  return has_suffix(&reader->scanner) ? read_suffixes(reader, type) : type;
}

// A struct may be defined after a global that needs its size. Only hand-written IR does that.
static void read_later_definitions(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  const char *start = scanner->at;
  reader->types->knows_all_names = true;
  for (skip_to_local_name(scanner); *scanner->at; skip_to_local_name(scanner)) {
    const char *name = scanner->at;
    read_name(scanner);
    if (!accept_mark(scanner, '=') || scanner->word != WORD_TYPE) continue;
    scan_from(scanner, name);
    read_type_definition(reader);
  }
  scan_from(scanner, start);
}

void require_size(Reader *reader, const IrType *type, SourceOffset at) {
  const char *fault = lay_out_type(reader->types, type);
  if (fault && !reader->body && !reader->types->knows_all_names) {
    read_later_definitions(reader);
    fault = lay_out_type(reader->types, type);
  }
  if (fault) fail_reading(&reader->scanner, at, "the type %s %s", spelled(reader, type), fault);
}

const IrType *read_sized_type(Reader *reader) {
  SourceOffset at = here(&reader->scanner);
  const IrType *type = read_type(reader);
  if (!type->is_laid_out) require_size(reader, type, at);
  return type;
}

void require_value_type(Reader *reader, const IrType *type, SourceOffset at) {
  require_size(reader, type, at);
  if (type->unsupported)
    fail_reading(&reader->scanner, at, "values of type %s%s are not supported",
                 spelled(reader, type->unsupported),
                 type->unsupported == reader->types->x87 ? " (x87 long double)" : "");
  if (type->member_count > IR_MOST_MEMBERS)
    fail_reading(&reader->scanner, at, "values with more than %d members are not supported",
                 IR_MOST_MEMBERS);
}

const IrType *read_value_type(Reader *reader) {
  SourceOffset at = here(&reader->scanner);
  const IrType *type = read_type(reader);
  if (type->member_count != 1 || type->unsupported) require_value_type(reader, type, at);
  return type;
}

static bool starts_struct_body(Scanner *scanner) {
  const char *start = scanner->at;
  accept_mark(scanner, '<');
  bool is_struct = *scanner->at == '{';
  scan_from(scanner, start);
  return is_struct;
}

static void define_struct(Reader *reader, IrType *type, const IrType *body) {
  type->kind = IR_TYPE_STRUCT;
  type->is_packed = body->is_packed;
  type->count = body->count;
  if (body->count)
    type->fields =
        arena_copy(reader->scanner.arena, body->fields, body->count * sizeof *body->fields);
}

void read_type_definition(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  SourceOffset at = here(scanner);
  Text name = read_type_name(scanner);
  uint32_t *place = name_map_slot(scanner->arena, &reader->types->definitions, name);
  bool was_read_ahead = *place == at + 1;
  if (*place && !was_read_ahead)
    fail_reading(scanner, at, "the type %%%.*s is defined twice", TEXT_ARGS(name));
  *place = at + 1;
  expect_mark(scanner, '=');
  expect_word(scanner, WORD_TYPE, "'type'");
  if (scanner->word != WORD_OPAQUE && !starts_struct_body(scanner)) {
    if (!alias_type(reader->types, name, read_type(reader)) && !was_read_ahead)
      fail_reading(scanner, at, "%%%.*s is no struct, so it must be defined before it is used",
                   TEXT_ARGS(name));
    return;
  }
  IrType *type = named_type(reader->types, name, at);
  type->is_declared = true;
  if (accept_word(scanner, WORD_OPAQUE)) return;
  IrType body = read_struct_body(reader, accept_mark(scanner, '<'));
  if (!was_read_ahead) define_struct(reader, type, &body);
}
