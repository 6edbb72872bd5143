// Integer and floating-point literals.
#include <stdlib.h>

#include "input/ir/reader.h"

IrValue *new_number(Reader *reader, const IrType *type, int64_t number) {
  bool is_wide = type->shape.bits > 64;
  IrValue *value = new_ir_value(reader, is_wide ? IR_WIDE_NUMBER : IR_NUMBER, type);
  if (is_wide) {
    size_t size = bitset_words(type->shape.bits) * sizeof(uint64_t);
    uint64_t *words = memset(arena_alloc(reader->scanner.arena, size), number < 0 ? -1 : 0, size);
    words[0] = (uint64_t)number;
    value->words = words;
  } else {
    value->number = sign_extend((uint64_t)number, type->shape.bits);
  }
  return value;
}

static IrValue *new_wide_number(Reader *reader, const IrType *type, const uint64_t *words) {
  IrValue *value = new_ir_value(reader, IR_WIDE_NUMBER, type);
  value->words =
      arena_copy(reader->scanner.arena, words, bitset_words(type->shape.bits) * sizeof *words);
  return value;
}

enum { MOST_WORDS = IR_WIDEST_INTEGER / 64 };

static void append_digit(uint64_t *words, size_t count, unsigned base, char digit) {
  uint64_t carry = digit_value(digit);
  for (size_t i = 0; i < count; i++) {
    uint64_t low = (words[i] & UINT32_MAX) * base + carry,
             high = (words[i] >> 32) * base + (low >> 32);
    words[i] = high << 32 | (low & UINT32_MAX);
    carry = high >> 32;
  }
}

// Of any width. The bits beyond it are dropped.
static IrValue *integer_of_words(Reader *reader, const IrType *type, uint64_t *words) {
  size_t last = bitset_words(type->shape.bits) - 1;
  if (!last) return new_number(reader, type, (int64_t)words[0]);
  words[last] = (uint64_t)sign_extend(words[last], type->shape.bits - 64 * last);
  return new_wide_number(reader, type, words);
}

static IrValue *wide_decimal(Reader *reader, const IrType *type, Text digits, bool is_negative) {
  uint64_t words[MOST_WORDS] = {0};
  size_t count = bitset_words(type->shape.bits);
  for (size_t i = 0; i < digits.size; i++) append_digit(words, count, 10, digits.bytes[i]);
  bool carries = true;
  for (size_t i = 0; is_negative && i < count; i++) {
    words[i] = ~words[i] + carries;
    carries = carries && !words[i];
  }
  return integer_of_words(reader, type, words);
}

// After "s0x", the highest bit that is set is the sign: s0x0F is -1, and s0x5 is -3.
static IrValue *read_hexadecimal_integer(Reader *reader, const IrType *type) {
  Scanner *scanner = &reader->scanner;
  uint64_t words[MOST_WORDS] = {0};
  size_t count = bitset_words(type->shape.bits), length = 0;
  const char *digit = scanner->at + strlen("u0x");
  for (; is_hex_digit(*digit); digit++) {
    append_digit(words, count, 16, *digit);
    length = length ? length + 4 : bit_length(words[0]);
  }
  if (*scanner->at == 's' && length)
    for (size_t bit = length; bit < type->shape.bits; bit++) bitset_add(words, bit);
  IrValue *value = integer_of_words(reader, type, words);
  scan_from(scanner, digit);
  return value;
}

// As in LLVM, a literal that is too large for its type wraps.
static IrValue *read_integer(Reader *reader, const IrType *type) {
  Scanner *scanner = &reader->scanner;
  if (scanner->word) return read_hexadecimal_integer(reader, type);
  bool is_negative = *scanner->at == '-';
  const char *start = scanner->at + is_negative, *end = start;
  uint64_t magnitude = 0;
  for (; is_digit(*end); end++) magnitude = magnitude * 10 + (uint64_t)(*end - '0');
  if (end == start || *end == '.' || *end == 'x') fail_expecting(scanner, "an integer");
  IrValue *value =
      type->shape.bits > 64
          ? wide_decimal(reader, type, (Text){start, (size_t)(end - start)}, is_negative)
          : new_number(reader, type, (int64_t)(is_negative ? -magnitude : magnitude));
  scan_from(scanner, end);
  return value;
}

// Takes at most `most` digits.
static uint64_t take_hexadecimal(const char **position, unsigned most) {
  uint64_t value = 0;
  for (; most && is_hex_digit(**position); most--) value = value << 4 | digit_value(*(*position)++);
  return value;
}

// Takes any zeros that stand before that many digits too.
static uint64_t take_padded_hexadecimal(const char **position, unsigned most) {
  while (**position == '0') ++*position;
  return take_hexadecimal(position, most);
}

// The low word comes first, unless the digits are too few for it.
static void take_quad(const char **position, uint64_t *words) {
  if (strspn(*position, "0123456789abcdefABCDEF") >= 16) words[0] = take_hexadecimal(position, 16);
  words[1] = take_hexadecimal(position, 16);
  // LLVM drops what is left.
  while (is_hex_digit(**position)) ++*position;
}

// Works on the bits, since a conversion in C would quiet a signalling NaN. False if it is inexact.
static bool narrow_double(uint64_t *bits, unsigned size, unsigned fraction_bits) {
  enum { FRACTION_BITS = 52, INFINITE = 0x7ff, BIAS = 1023 };
  int infinite = (1 << (size - 1 - fraction_bits)) - 1;
  int exponent = (int)(*bits >> FRACTION_BITS & INFINITE);
  uint64_t fraction = zero_extend(*bits, FRACTION_BITS);
  int dropped = FRACTION_BITS - (int)fraction_bits;
  if (exponent == INFINITE) {
    exponent = infinite;
  } else if (exponent || fraction) {
    exponent += infinite / 2 - BIAS;
    if (exponent >= infinite) return false;
    if (exponent <= 0) {
      fraction |= (uint64_t)1 << FRACTION_BITS;
      dropped += 1 - exponent;
      exponent = 0;
    }
  }
  if (dropped > FRACTION_BITS || zero_extend(fraction, (unsigned)dropped)) return false;
  *bits = *bits >> 63 << (size - 1) | (uint64_t)exponent << fraction_bits | fraction >> dropped;
  return true;
}

// The letter after "0x" that announces the type's own bits, or 0 if it is written as a double.
static char format_letter(const IrTypeTable *types, const IrType *type) {
  if (type == types->half) return 'H';
  if (type == types->bfloat) return 'R';
  return type == types->x87 ? 'K' : type == types->quad ? 'L' : 0;
}

static IrValue *read_float(Reader *reader, const IrType *type) {
  Scanner *scanner = &reader->scanner;
  const char *position = scanner->at;
  bool is_hexadecimal = position[0] == '0' && position[1] == 'x', is_valid = true;
  char letter = format_letter(reader->types, type);
  uint64_t words[2] = {0};
  if (is_hexadecimal && letter && position[2] == letter) {
    position += 3;
    if (letter == 'K') words[1] = take_hexadecimal(&position, 4);
    if (letter == 'L')
      take_quad(&position, words);
    else
      words[0] =
          letter == 'K' ? take_hexadecimal(&position, 16) : take_padded_hexadecimal(&position, 4);
  } else {
    if (is_hexadecimal) {
      position += 2;
      is_valid = is_hex_digit(*position);
      words[0] = take_padded_hexadecimal(&position, 16);
    } else {
      char *end;
      double number = strtod(position, &end);
      is_valid = memchr(position, '.', (size_t)(end - position));
      memcpy(words, &number, sizeof number);
      position = end;
    }
    unsigned fraction_bits = letter == 'H' ? 10 : letter == 'R' ? 7 : 23;
    if (type->shape.bits != 64)
      is_valid &= type->shape.bits < 64 && narrow_double(words, type->shape.bits, fraction_bits);
  }
  if (!is_valid || is_hex_digit(*position))
    fail_expecting(scanner, format_string(scanner->arena, "a number that a %s holds exactly",
                                          spelled(reader, type)));
  IrValue *value = type->shape.bits > 64 ? new_wide_number(reader, type, words)
                                         : new_number(reader, type, (int64_t)words[0]);
  scan_from(scanner, position);
  return value;
}

IrValue *read_number(Reader *reader, const IrType *type) {
  return type->kind == IR_TYPE_INTEGER ? read_integer(reader, type) : read_float(reader, type);
}
