// Reads a line as one candidate's text, going back to the last choice where it does not fit.

#include "assembler/match_signs.h"
#include "mir/registers.h"

// A run of pieces that is being read, for the slots from `base` on.
typedef struct Reading {
  const struct Reading *outer; // where to go on after it, if it is a spelling
  const TdbPiece *piece;
  unsigned base, choice;
} Reading;

// Characters

static const char *line_end(const Matcher *matcher) {
  return matcher->line.bytes + matcher->line.size;
}
static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n'; }

static const char *settled(const Matcher *matcher, const char *at) {
  return at == matcher->word_end ? matcher->after_word : at;
}

static char peek(const Matcher *matcher, const char *at) {
  return at == line_end(matcher) ? 0 : *at;
}

static const char *skip_blanks(const Matcher *matcher, const char *at) {
  for (at = settled(matcher, at); is_blank(peek(matcher, at));) at++;
  return at;
}

static bool is_in_first_word(const Matcher *matcher, const char *at) {
  return (uintptr_t)at - (uintptr_t)matcher->line.bytes > matcher->line.size;
}

// Blanks may stand anywhere but within a word. The copy of the first word has a blank before it.
static bool follows_word(const Matcher *matcher, const char *at) {
  return at != matcher->line.bytes && is_mnemonic_character(at[-1]);
}

static const char *token_start(const Matcher *matcher, const char *at, bool is_word) {
  at = settled(matcher, at);
  return is_word && follows_word(matcher, at) ? at : skip_blanks(matcher, at);
}

// Gives where it ends in the line. If it is not there, null, and `stop` is where the two part.
static const char *read_literal(const Matcher *matcher, const char *at, Text literal,
                                const char **stop, size_t *matched) {
  for (size_t i = 0; i < literal.size; i++) {
    char wanted = literal.bytes[i];
    const char *from = settled(matcher, at);
    if (peek(matcher, from) == wanted && wanted > ' ') {
      at = from + 1;
      continue;
    }
    bool is_there;
    if (is_blank(wanted)) {
      at = skip_blanks(matcher, from);
      is_there =
          at != from || !follows_word(matcher, at) || !is_mnemonic_character(peek(matcher, at));
    } else {
      at = token_start(matcher, from, is_mnemonic_character(wanted));
      is_there = lower_case(peek(matcher, at)) == lower_case(wanted);
      at += is_there;
      is_there |= wanted == matcher->syntax->optional_prefix;
    }
    if (is_there) continue;
    *stop = at;
    *matched = i;
    return NULL;
  }
  return at;
}

// Failures

static bool is_nearest_text(Matcher *matcher, Headway headway, const char *at) {
  return matcher->is_diagnosing && !is_in_first_word(matcher, at) &&
         is_nearest(matcher, MISFIT_TEXT, headway.fault_count, at);
}

static void lacks(Matcher *matcher, Headway headway, const char *at, Want want) {
  if (!is_in_first_word(matcher, at))
    note_want(matcher, MISFIT_TEXT, headway.fault_count, at, want);
}

// Whether the piece is all of a spelling, such as "0.5", of an operand that may be a register too.
// A line that lacks it is better told of the operand's type.
static bool spells_a_constant(const Matcher *matcher, const Reading *reading,
                              const TdbPiece *piece) {
  if (!reading->outer || piece->kind != TDB_PIECE_END) return false;
  const TdbSpelling *spelling = matcher->choices[reading->choice].spelling;
  const TdbOperandInfo *slot = match_slot(matcher, reading->base);
  return piece == &matcher->syntax->pieces[spelling->pieces] && !spelling->is_last &&
         slot->reg_class && takes_numbers(slot);
}

// The line has `matched` characters of the piece's text before `at`. A word is blamed as a whole.
static void lacks_literal(Matcher *matcher, const Reading *reading, Headway headway, const char *at,
                          size_t matched) {
  const TdbPiece *piece = reading->piece - 1;
  if (is_in_first_word(matcher, at)) return;
  const char *text = piece->text;
  bool is_in_word = is_mnemonic_character(text[matched]) || is_blank(text[matched]);
  for (; is_in_word && matched && is_mnemonic_character(text[matched - 1]) &&
         at > matcher->after_word;
       matched--)
    at--;
  if (!matched && spells_a_constant(matcher, reading, piece)) return;
  Text wanted = first_word_of((Text){text + matched, piece->text_size - matched});
  if (!wanted.size) wanted.size = 1;
  lacks(matcher, headway, at, (Want){.literal = wanted});
}

static bool lacks_operand(Matcher *matcher, Headway headway, const TdbPiece *piece, unsigned slot) {
  if (!matcher->is_diagnosing) return false;
  const char *at = skip_blanks(matcher, headway.at);
  if (!piece->name_count) lacks(matcher, headway, at, (Want){.slot = match_slot(matcher, slot)});
  for (unsigned i = 0; i < piece->name_count; i++) {
    const char *name = matcher->syntax->names[piece->first_name + i];
    if (*name) lacks(matcher, headway, at, (Want){.literal = text_of(name)});
  }
  return false;
}

// Operands

static bool read_from(Matcher *matcher, Reading reading, Headway headway);

// Takes the operand, which lies from `headway.at` to `end`, and reads on.
static bool take_operand(Matcher *matcher, Reading next, Headway headway, unsigned slot,
                         StreamOperand operand, const char *end, bool is_whole) {
  Encoder *encoder = matcher->encoder;
  const TdbOperandInfo *info = match_slot(matcher, slot);
  bool fits = is_whole ? operand_fits(encoder, info, &operand)
                       : refuse_operand(encoder, FAULT_RANGE, info, &operand);
  if (headway.known >> slot & 1) {
    if (!same_operand(&operand, &matcher->operands[slot])) return false;
  } else if (!fits) {
    if (!matcher->is_diagnosing) return false;
    if (!headway.fault_count++) {
      headway.faulty_slot = (uint8_t)slot;
      matcher->first_fault = encoder->fault;
      matcher->first_fault.decimals = next.piece[-1].decimals;
    }
  }
  matcher->operands[slot] = operand;
  matcher->starts[slot] = is_in_first_word(matcher, headway.at) ? matcher->line.bytes : headway.at;
  headway.known |= (uint64_t)1 << slot;
  headway.at = end;
  return read_from(matcher, next, headway);
}

// Gives the first row of those with the name that starts there, and moves `at` past it; or 0.
static uint32_t read_register_name(const Matcher *matcher, const char **at) {
  const char *start = *at;
  for (const char *prefix = matcher->syntax->register_prefix; *prefix; prefix++)
    if (peek(matcher, start++) != *prefix) return 0;
  const char *end = start;
  while (is_word_character(peek(matcher, end)) || (end == start && peek(matcher, end) == '$'))
    end++;
  // A name may hold a range, as "v[0:1]" does.
  const char *close =
      peek(matcher, end) == '[' ? memchr(end, ']', (size_t)(line_end(matcher) - end)) : NULL;
  uint32_t row =
      close ? find_register_name(matcher, (Text){start, (size_t)(close + 1 - start)}) : 0;
  if (row)
    end = close + 1;
  else
    row = find_register_name(matcher, (Text){start, (size_t)(end - start)});
  if (row) *at = end;
  return row;
}

// The same from memory, since each candidate asks again.
static uint32_t register_at(Matcher *matcher, const char **at) {
  uint32_t start = 1 + (uint32_t)(*at - matcher->line.bytes);
  ReadRegister *read = &matcher->read_registers[start % REMEMBERED_REGISTERS];
  if (read->start != start) {
    const char *end = *at;
    read->start = start;
    read->row = read_register_name(matcher, &end);
    read->size = (uint32_t)(end - *at);
  }
  *at += read->size;
  return read->row;
}

static TdbRegister register_for(const Matcher *matcher, uint32_t row, const TdbOperandInfo *slot) {
  const RegisterName *names = matcher->registers.items;
  for (uint32_t other = row; other && slot->reg_class; other = names[other].next)
    if (class_has(matcher->encoder->module->target, slot->reg_class, names[other].reg))
      return names[other].reg;
  return names[row].reg;
}

// Candidates have their operands in the same places, as a rule.
static const ReadValue *value_at(Matcher *matcher, const char *at) {
  for (unsigned i = 0; i < matcher->remembered_count && i < REMEMBERED_VALUES; i++)
    if (matcher->remembered[i].start == at) return &matcher->remembered[i];
  ReadValue *read = &matcher->remembered[matcher->remembered_count++ % REMEMBERED_VALUES];
  ValueReader *values = matcher->values;
  Text rest = {at, (size_t)(line_end(matcher) - at)};
  values->problem = NULL;
  read->start = at;
  read->end = rest.size && values->read(values, &rest, &read->value) ? rest.bytes : NULL;
  read->problem = values->problem;
  read->problem_at = values->problem_at;
  return read;
}

// A modifier may start with the optional prefix, so the value is tried with it first.
static const ReadValue *value_with_any_prefix(Matcher *matcher, const char *at) {
  char prefix = matcher->syntax->optional_prefix;
  const ReadValue *read = value_at(matcher, at);
  if (read->end || !prefix || peek(matcher, at) != prefix) return read;
  return value_at(matcher, skip_blanks(matcher, at + 1));
}

static bool take_number(Matcher *matcher, Reading next, Headway headway, unsigned slot,
                        int64_t number, const char *end) {
  const TdbOperandInfo *info = match_slot(matcher, slot);
  int64_t scale = next.piece[-1].scale ? next.piece[-1].scale : 1;
  unsigned width = info->type_bits;
  // As a number of its type, it may be written signed or unsigned.
  if (width && (!info->bits || info->bits >= width)) {
    int64_t as_signed = sign_extend((uint64_t)number, width);
    int64_t as_unsigned = (int64_t)zero_extend((uint64_t)number, width);
    // So may its complement: as a byte, ~0x80 is 0x7f.
    if (info->bits && info->is_signed && !info->test &&
        (uint64_t)~number == zero_extend((uint64_t)~number, width))
      number = as_signed;
    if (number != as_signed && number != as_unsigned && !info->bits)
      return take_operand(matcher, next, headway, slot, number_operand(number), end, false);
    if ((number == as_signed || number == as_unsigned) &&
        !number_fits(matcher->encoder, info, number / scale))
      number = number == as_signed ? as_unsigned : as_signed;
  }
  return take_operand(matcher, next, headway, slot, number_operand(number / scale), end,
                      number % scale == 0);
}

// Whether a number there is the address of a branch's target, and not the distance to it.
static bool takes_address(const Matcher *matcher, unsigned slot) {
  if (!matcher->syntax->branches_to_addresses) return false;
  return matcher->alias ? match_slot(matcher, slot)->is_block
                        : encoding_for(matcher->encoder, matcher->opcode)->relative_slot == slot;
}

static bool read_value(Matcher *matcher, Reading next, Headway headway, unsigned slot) {
  const TdbPiece *piece = next.piece - 1;
  ReadValue read = *value_with_any_prefix(matcher, headway.at);
  if (!read.end) {
    if (read.problem && read.problem_at > headway.at &&
        is_nearest_text(matcher, headway, read.problem_at))
      matcher->nearest.problem = read.problem;
    return false;
  }
  if (read.value.kind == STREAM_NUMBER && takes_address(matcher, slot))
    read.value = (StreamOperand){STREAM_ADDRESS, .address = {.addend = read.value.number}};
  if (read.value.kind == STREAM_NUMBER)
    return take_number(matcher, next, headway, slot, read.value.number, read.end);
  return !piece->name_count && slot < matcher->slot_count &&
         takes_numbers(match_slot(matcher, slot)) &&
         take_operand(matcher, next, headway, slot, read.value, read.end, true);
}

// Digits with a point and an exponent, such as "-1.25e1", in units of the piece's last decimal.
static bool read_decimal(Matcher *matcher, Reading next, Headway headway, unsigned slot) {
  enum { LARGEST_EXPONENT = 999 };
  const char *at =
      headway.at + (peek(matcher, headway.at) == matcher->syntax->optional_prefix && *headway.at);
  bool is_negative = peek(matcher, at) == '-', is_exact = true, is_after_point = false;
  int64_t digits = 0, exponent = next.piece[-1].decimals, zeros = 0;
  at += is_negative;
  if (!is_digit(peek(matcher, at))) return false;
  for (; is_digit(peek(matcher, at)) || (peek(matcher, at) == '.' && !is_after_point); at++) {
    exponent -= is_after_point;
    is_after_point |= *at == '.';
    if (*at != '.') zeros++;
    if (*at == '.' || *at == '0') continue;
    for (; zeros; zeros--) is_exact &= !__builtin_mul_overflow(digits, 10, &digits);
    is_exact &= !__builtin_add_overflow(digits, *at - '0', &digits);
  }
  if (lower_case(peek(matcher, at)) == 'e') {
    int64_t sign = peek(matcher, ++at) == '-' ? -1 : 1, power = 0;
    at += peek(matcher, at) == '-' || peek(matcher, at) == '+';
    if (!is_digit(peek(matcher, at))) return false;
    for (; is_digit(peek(matcher, at)); at++)
      if (power <= LARGEST_EXPONENT) power = 10 * power + *at - '0';
    exponent += sign * power;
  }
  for (exponent += zeros; digits && is_exact && exponent > 0; exponent--)
    is_exact = !__builtin_mul_overflow(digits, 10, &digits);
  is_exact &= !digits || !exponent;
  return take_operand(matcher, next, headway, slot,
                      number_operand(is_negative && is_exact ? -digits : digits), at, is_exact);
}

static bool read_name(Matcher *matcher, Reading next, Headway headway, unsigned slot) {
  const TdbPiece *piece = next.piece - 1;
  for (unsigned i = 0; i < piece->name_count; i++) {
    const char *name = matcher->syntax->names[piece->first_name + i], *stop;
    size_t matched;
    if (*name && lower_case(*name) != lower_case(peek(matcher, headway.at))) continue;
    const char *end = read_literal(matcher, headway.at, text_of(name), &stop, &matched);
    if (end && take_operand(matcher, next, headway, slot, number_operand(i), end, true))
      return true;
  }
  return false;
}

static bool read_plain_operand(Matcher *matcher, Reading next, Headway headway, unsigned slot) {
  const TdbPiece *piece = next.piece - 1;
  const TdbOperandInfo *info = match_slot(matcher, slot);
  headway.at = token_start(matcher, headway.at, true);
  if (piece->name_count && read_name(matcher, next, headway, slot)) return true;
  if (is_in_first_word(matcher, headway.at)) {
    // Only a text that starts with an operand has one there that is no name.
    if (follows_word(matcher, headway.at)) return false;
    headway.at = matcher->line.bytes;
  }
  const char *end = headway.at;
  uint32_t row = info->reg_class || !*matcher->syntax->register_prefix || matcher->is_diagnosing
                     ? register_at(matcher, &end)
                     : 0;
  if (row && (info->reg_class || matcher->is_diagnosing) &&
      take_operand(matcher, next, headway, slot, register_operand(register_for(matcher, row, info)),
                   end, true))
    return true;
  bool may_be_value =
      !row || matcher->takes_registers_for_symbols || is_mnemonic_character(peek(matcher, end));
  if (may_be_value && (takes_numbers(info) || matcher->is_diagnosing) &&
      (piece->decimals ? read_decimal : read_value)(matcher, next, headway, slot))
    return true;
  return lacks_operand(matcher, headway, piece, slot);
}

static bool read_spelled_operand(Matcher *matcher, Reading next, Headway headway, unsigned slot) {
  const TdbSpelling *first = &matcher->syntax->spellings[next.piece[-1].spellings];
  unsigned choice = headway.choice_count++;
  if (choice == MAX_MATCH_CHOICES) return false;
  SignCounts signs = headway.signs;
  const char *start = skip_blanks(matcher, headway.at);
  for (const TdbSpelling *spelling = first; spelling == first || !spelling[-1].is_last;
       spelling++) {
    headway.signs = signs;
    if (!take_signs(matcher, &headway.signs, spelling->pieces)) continue;
    matcher->choices[choice] = (ChosenSpelling){first, spelling, slot};
    for (unsigned i = slot; i < slot + spelling->slot_count; i++)
      if (!(headway.known >> i & 1)) matcher->starts[i] = start;
    if (read_from(matcher,
                  (Reading){&next, &matcher->syntax->pieces[spelling->pieces], slot, choice},
                  headway))
      return true;
  }
  return false;
}

// Pieces

static bool read_end(Matcher *matcher, Headway headway) {
  const char *at = skip_blanks(matcher, headway.at);
  if (at == line_end(matcher)) return fill_omitted(matcher, headway);
  if (is_nearest_text(matcher, headway, at))
    matcher->nearest.problem =
        *at == ',' ? "too many operands" : "expected the end of the instruction";
  return false;
}

static bool read_from(Matcher *matcher, Reading reading, Headway headway) {
  for (;;) {
    const TdbPiece *piece = reading.piece++;
    Text literal = {piece->text, piece->text_size};
    const char *stop, *end = headway.at;
    size_t matched;
    if (literal.size && !(end = read_literal(matcher, headway.at, literal, &stop, &matched))) {
      if (matcher->is_diagnosing) lacks_literal(matcher, &reading, headway, stop, matched);
      return false;
    }
    headway.at = end;
    if (piece->kind == TDB_PIECE_MORE) continue;
    if (piece->kind == TDB_PIECE_END) {
      if (!reading.outer) return read_end(matcher, headway);
      reading = *reading.outer;
      continue;
    }
    unsigned slot = reading.base + piece->operand;
    if (piece->kind == TDB_PIECE_VALUE) {
      slot = matcher->slot_count + headway.value_count;
      if (slot >= MAX_MATCH_SLOTS) return false;
      matcher->printed[headway.value_count++] =
          (PrintedValue){piece->expression, reading.choice, slot};
    }
    return (piece->spellings ? read_spelled_operand : read_plain_operand)(matcher, reading, headway,
                                                                          slot);
  }
}

bool match_text(Matcher *matcher, TdbPieceId text, const char *word) {
  Headway headway = {word, .signs = matcher->is_diagnosing ? ANY_SIGNS : matcher->signs};
  return take_signs(matcher, &headway.signs, text) &&
         read_from(matcher, (Reading){.piece = &matcher->syntax->pieces[text]}, headway);
}
