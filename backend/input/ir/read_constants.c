// Constants and constant expressions. An expression that is a symbol plus an offset becomes that.
#include "input/ir/reader.h"

static noreturn void fail_constant(Reader *reader, const IrType *type) {
  fail_expecting(&reader->scanner,
                 format_string(reader->scanner.arena, "a value of type %s", spelled(reader, type)));
}

IrValue *with_elements(Reader *reader, IrValueKind kind, const IrType *type,
                       IrValue *const *elements, size_t count) {
  IrValue *value = new_ir_value(reader, kind, type);
  if (count)
    value->elements = arena_copy(reader->scanner.arena, elements, count * sizeof *elements);
  return value;
}

static IrValue *read_inner(Reader *reader, const IrType *wanted) {
  SourceOffset at = here(&reader->scanner);
  const IrType *type = read_sized_type(reader);
  if (wanted && type != wanted) fail_type(reader, at, spelled(reader, wanted), type);
  enter_nesting(reader);
  IrValue *value = read_constant(reader, type);
  reader->depth--;
  return value;
}

void refuse_expression(Reader *reader, const IrValue *value, const char *role) {
  if (value->kind == IR_EXPRESSION)
    fail_reading(&reader->scanner, value->source, "a constant expression as %s is not supported",
                 role);
  if (value->kind != IR_ELEMENTS && value->kind != IR_SPLAT) return;
  for (uint64_t i = 0; i < (value->kind == IR_SPLAT ? 1 : value->type->count); i++)
    refuse_expression(reader, value->elements[i], role);
}

static bool are_equal_numbers(IrValue *const *elements, uint64_t count) {
  for (uint64_t i = 0; i < count; i++)
    if (elements[i]->kind != IR_NUMBER || elements[i]->number != elements[0]->number) return false;
  return true;
}

static IrValue *read_elements(Reader *reader, const IrType *type) {
  Scanner *scanner = &reader->scanner;
  SourceOffset at = here(scanner);
  const char *brackets = type->kind == IR_TYPE_STRUCT  ? "{}"
                         : type->kind == IR_TYPE_ARRAY ? "[]"
                                                       : "<>";
  if ((type->is_packed && !accept_mark(scanner, '<')) || !accept_mark(scanner, brackets[0]))
    fail_constant(reader, type);
  uint32_t first = reader->value_stack.count;
  uint64_t count = 0;
  for (; count < type->count && (count ? accept_mark(scanner, ',') : *scanner->at != brackets[1]);
       count++)
    push_value(reader, read_inner(reader, element_type(type, count)));
  if (*scanner->at == (count < type->count ? brackets[1] : ','))
    fail_reading(scanner, at, "a constant of type %s needs exactly %llu elements",
                 spelled(reader, type), (unsigned long long)type->count);
  expect_mark(scanner, brackets[1]);
  if (type->is_packed) expect_mark(scanner, '>');
  reader->value_stack.count = first;
  IrValue *const *elements = count ? reader->value_stack.items + first : NULL;
  return type->kind == IR_TYPE_VECTOR && are_equal_numbers(elements, count)
             ? with_elements(reader, IR_SPLAT, type, elements, 1)
             : with_elements(reader, IR_ELEMENTS, type, elements, count);
}

static IrValue *read_bytes(Reader *reader, const IrType *type) {
  IrValue *value = new_ir_value(reader, IR_STRING, type);
  Text bytes = read_string(&reader->scanner);
  if (type->kind != IR_TYPE_ARRAY || type->element != reader->types->i8 ||
      type->count != bytes.size)
    fail_reading(&reader->scanner, value->source, "this string has type [%zu x i8], not %s",
                 bytes.size, spelled(reader, type));
  value->bytes = bytes.bytes;
  return value;
}

static IrValue *read_address(Reader *reader, const IrType *type) {
  if (type->kind != IR_TYPE_POINTER) fail_constant(reader, type);
  IrValue *value = new_ir_value(reader, IR_ADDRESS, type);
  IrGlobal *global = read_global_name(reader);
  if (global->kind == IR_UNDECLARED && !global->is_referenced)
    global->address_space = type->address_space;
  if (global->address_space != type->address_space)
    fail_reading(&reader->scanner, value->source, "this global is in address space %u, not %u",
                 global->address_space, type->address_space);
  global->is_referenced = true;
  value->symbol = global->symbol;
  return value;
}

static IrValue *read_block_address(Reader *reader, const IrType *type) {
  Scanner *scanner = &reader->scanner;
  IrValue *value = new_ir_value(reader, IR_ADDRESS, type);
  IrGlobal *function = read_global_name(reader);
  expect_mark(scanner, ',');
  if (*scanner->at != '%') fail_expecting(scanner, "a label");
  value->symbol = take_block_address(reader, function, read_name(scanner), value->source);
  return value;
}

static IrValue *new_expression(Reader *reader, TdbOpcode opcode, const IrType *type, IrValue *left,
                               IrValue *right) {
  IrValue *value = with_elements(reader, IR_EXPRESSION, type, (IrValue *[]){left, right}, 2);
  value->opcode = opcode;
  return value;
}

// A scalar stands for every lane.
static IrValue *lane_of(Reader *reader, IrValue *value, unsigned lane) {
  if (value->type->kind != IR_TYPE_VECTOR) return value;
  if (value->kind == IR_EXPRESSION)
    fail_reading(&reader->scanner, value->source,
                 "a vector expression in a constant getelementptr is not supported");
  return value->kind == IR_ELEMENTS ? value->elements[lane]
         : value->kind == IR_SPLAT  ? value->elements[0]
                                    : new_number(reader, value->type->element, 0);
}

static IrValue *scaled_index(Reader *reader, const IrType *pointer, IrValue *index, uint64_t size) {
  unsigned bits = index->type->shape.bits;
  if (bits != pointer->shape.bits)
    index = new_expression(reader, bits < pointer->shape.bits ? TDB_G_SEXT : TDB_G_TRUNC, pointer,
                           index, NULL);
  return size == 1 ? index
                   : new_expression(reader, TDB_G_MUL, pointer, index,
                                    new_number(reader, pointer, (int64_t)size));
}

// The operands are the base and the indexes.
static IrValue *element_address_in_lane(Reader *reader, const IrType *type, IrValueArray operands,
                                        unsigned lane) {
  IrValue *base = lane_of(reader, operands.items[0], lane);
  const IrType *pointer = base->type;
  uint64_t offset = 0;
  for (uint32_t i = 1; i < operands.count; i++) {
    IrValue *index = lane_of(reader, operands.items[i], lane);
    const IrType *inner =
        i == 1 ? type : indexed_type(reader, index->source, type, operands.items[i]);
    if (index->kind == IR_NUMBER)
      offset += i == 1 ? (uint64_t)index->number * type->size
                       : element_offset(type, (uint64_t)index->number);
    else
      base = new_expression(reader, TDB_G_ADD, pointer, base,
                            scaled_index(reader, pointer, index, inner->size));
    type = inner;
  }
  if (base->kind != IR_ADDRESS && base->kind != IR_NUMBER)
    return new_expression(reader, TDB_G_ADD, pointer, base,
                          new_number(reader, pointer, (int64_t)offset));
  IrValue *moved = arena_copy(reader->scanner.arena, base, sizeof *base);
  moved->number = sign_extend((uint64_t)base->number + offset, pointer->shape.bits);
  return moved;
}

static IrValue *read_element_address_constant(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  SourceOffset at = here(scanner);
  const IrType *type = read_type(reader);
  expect_mark(scanner, ',');
  IrValueArray operands = {0};
  unsigned lanes = 0;
  do {
    IrValue *operand = read_inner(reader, NULL);
    unsigned own_lanes = operand->type->shape.lanes;
    if (lane_type(operand->type)->kind != (operands.count ? IR_TYPE_INTEGER : IR_TYPE_POINTER))
      fail_type(reader, operand->source, operands.count ? "an integer" : "a pointer",
                operand->type);
    if (lanes && own_lanes && lanes != own_lanes)
      fail_type(reader, operand->source, "as many lanes as before", operand->type);
    if (own_lanes) lanes = own_lanes;
    PUSH(scanner->arena, operands, operand);
  } while (accept_mark(scanner, ','));
  if (operands.count > 1) require_size(reader, type, at);
  if (!lanes) return element_address_in_lane(reader, type, operands, 0);

  IrValue **addresses = NEW_ARRAY(scanner->arena, IrValue *, lanes);
  for (unsigned lane = 0; lane < lanes; lane++)
    addresses[lane] = element_address_in_lane(reader, type, operands, lane);
  const IrType *vector =
      checked_vector_type(reader, operands.items[0]->source, addresses[0]->type, lanes);
  return with_elements(reader, IR_ELEMENTS, vector, addresses, lanes);
}

static IrValue *read_cast_constant(Reader *reader, Word cast) {
  IrValue *value = read_inner(reader, NULL);
  expect_word(&reader->scanner, WORD_TO, "'to'");
  const IrType *from = value->type, *to = read_sized_type(reader);
  TdbOpcode opcode = cast_opcode(reader, value->source, cast, from, to);
  if (is_scalar(from) && same_type(from->shape, to->shape)) {
    value->type = to;
    return value;
  }
  if (value->kind == IR_NUMBER && is_scalar(to) && to->shape.bits <= 64)
    return new_number(reader, to, (int64_t)zero_extend((uint64_t)value->number, from->shape.bits));
  return new_expression(reader, opcode, to, value, NULL);
}

static IrValue *read_arithmetic_constant(Reader *reader, Word word) {
  IrValue *left = read_inner(reader, NULL);
  if (lane_type(left->type)->kind != IR_TYPE_INTEGER)
    fail_type(reader, left->source, "an integer", left->type);
  expect_mark(&reader->scanner, ',');
  return new_expression(reader, operation_of_word(word), left->type, left,
                        read_inner(reader, left->type));
}

// A word and its operands in parentheses.
static IrValue *read_expression(Reader *reader, const IrType *type) {
  Scanner *scanner = &reader->scanner;
  SourceOffset at = here(scanner);
  Word word = take_word(scanner);
  skip_promises(reader);
  if (accept_word(scanner, WORD_INRANGE) && *scanner->at == '(') skip_brackets(scanner);
  expect_mark(scanner, '(');
  IrValue *value;
  if (word == WORD_SPLAT)
    value =
        with_elements(reader, IR_SPLAT, type, (IrValue *[]){read_inner(reader, type->element)}, 1);
  else if (word == WORD_BLOCKADDRESS)
    value = read_block_address(reader, type);
  else if (word == WORD_GETELEMENTPTR)
    value = read_element_address_constant(reader);
  else
    value =
        is_cast(word) ? read_cast_constant(reader, word) : read_arithmetic_constant(reader, word);
  expect_mark(scanner, ')');
  if (type && value->type != type) fail_type(reader, at, spelled(reader, type), value->type);
  value->source = at;
  return value;
}

// Whether a constant of the type can start with the word.
static bool suits(const Reader *reader, Word word, const IrType *type) {
  switch (word) {
  case WORD_TRUE:
  case WORD_FALSE: return type == reader->types->i1;
  case WORD_NULL:
  case WORD_SAME_ADDRESS:
  case WORD_BLOCKADDRESS: return type->kind == IR_TYPE_POINTER;
  case WORD_SPLAT: return type->kind == IR_TYPE_VECTOR;
  case WORD_UNDEF:
  case WORD_ZEROINITIALIZER:
  case WORD_C:
  case WORD_GETELEMENTPTR:
  case WORD_FOR_G_ADD:
  case WORD_FOR_G_SUB:
  case WORD_FOR_G_XOR:
  case WORD_FOR_G_TRUNC: return true;
  default: return word >= WORD_PTRTOINT && word <= WORD_BITCAST;
  }
}

static IrValue *read_word_constant(Reader *reader, const IrType *type) {
  Scanner *scanner = &reader->scanner;
  Word word = scanner->word;
  if (word == UNKNOWN_WORD && type->kind == IR_TYPE_INTEGER &&
      starts_hexadecimal_integer(scanner->at))
    return read_number(reader, type);
  if (word >= WORD_NO_OPERATION && word <= WORD_SHUFFLEVECTOR && !suits(reader, word, type))
    fail_reading(scanner, here(scanner), "the constant expression '%.*s' is not supported",
                 TEXT_ARGS(word_text(scanner)));
  if (!suits(reader, word, type)) fail_constant(reader, type);
  if (accept_word(scanner, WORD_C)) return read_bytes(reader, type);
  if (accept_word(scanner, WORD_SAME_ADDRESS)) return read_address(reader, type);
  if (word > WORD_ZEROINITIALIZER) return read_expression(reader, type);
  IrValue *value = word == WORD_UNDEF ? new_ir_value(reader, IR_UNDEF, type)
                   : is_scalar(type)  ? new_number(reader, type, word == WORD_TRUE)
                                      : new_ir_value(reader, IR_ZERO, type);
  take_word(scanner);
  return value;
}

static IrValue *read_untyped_expression(Reader *reader) {
  Word word = reader->scanner.word;
  if (word != WORD_GETELEMENTPTR && (word < WORD_INTTOPTR || word > WORD_BITCAST))
    fail_expecting(&reader->scanner, "a type, or an expression that gives a pointer");
  return read_expression(reader, NULL);
}

IrValue *read_constant(Reader *reader, const IrType *type) {
  char first = *reader->scanner.at;
  if (!type) return read_untyped_expression(reader);
  if (reader->scanner.word) return read_word_constant(reader, type);
  if (first == '@') return read_address(reader, type);
  if (type->kind >= IR_TYPE_VECTOR) return read_elements(reader, type);
  if (type->kind == IR_TYPE_POINTER || !(is_digit(first) || first == '-' || first == '+'))
    fail_constant(reader, type);
  return read_number(reader, type);
}
