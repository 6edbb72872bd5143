#include "assembler/cursor.h"

bool take_phrase(Cursor *cursor, const char *phrase) {
  Cursor rest = *cursor;
  char last = ' ';
  for (; *phrase; last = *phrase++) {
    if (!is_name_character(last) || !is_name_character(*phrase)) {
      if (*phrase == ' ' && is_name_character(last) && is_name_character(peek(rest))) return false;
      skip_blanks(&rest);
    }
    if (*phrase == ' ') continue;
    if (lower_case(peek(rest)) != lower_case(*phrase)) return false;
    rest.at++;
  }
  if (is_name_character(last) && is_name_character(peek(rest))) return false;
  skip_blanks(&rest);
  *cursor = rest;
  return true;
}

// The only escapes are those of the quote and the backslash.
static Text take_quoted_name(Cursor *cursor, Arena *arena) {
  Cursor rest = {cursor->at + 1, cursor->end};
  Buffer name = {.arena = arena};
  while (peek(rest) && peek(rest) != '"') {
    if (peek(rest) == '\\' && (peek_at(rest, 1) == '"' || peek_at(rest, 1) == '\\')) rest.at++;
    put_char(&name, *rest.at++);
  }
  if (!name.size || !take(&rest, '"')) return TEXT("");
  *cursor = rest;
  return buffer_text(&name);
}

Text take_name(Cursor *cursor, Arena *arena) {
  char first = peek(*cursor);
  if (first == '"') return take_quoted_name(cursor, arena);
  return is_digit(first) || first == '$' ? TEXT("") : take_word(cursor);
}

static int take_digits(Cursor *cursor, unsigned base, size_t most) {
  unsigned value = 0;
  for (; most && digit_value(peek(*cursor)) < base; most--)
    value = value * base + digit_value(*cursor->at++);
  return (uint8_t)value;
}

int take_escape(Cursor *cursor) {
  static const char LETTERS[] = "abfnrtv\"'\\", BYTES[] = "\a\b\f\n\r\t\v\"'\\";
  char c = peek(*cursor);
  if (digit_value(c) < 8) return take_digits(cursor, 8, 3);
  if (lower_case(c) == 'x' && is_hex_digit(peek_at(*cursor, 1))) {
    cursor->at++;
    return take_digits(cursor, 16, SIZE_MAX);
  }
  const char *letter = c ? strchr(LETTERS, c) : NULL;
  if (!letter) return -1;
  cursor->at++;
  return BYTES[letter - LETTERS];
}

const char *end_of_quotation(Cursor cursor) {
  char quote = *cursor.at++;
  for (bool is_first = true; !is_at_end(cursor) && *cursor.at != '\n'; is_first = false) {
    char c = *cursor.at;
    // A character constant needs no closing quote.
    if (quote == '\'' && !is_first) return cursor.at + (c == quote);
    cursor.at++;
    if (c == '"' && quote == '"') break;
    if (c == '\\' && take_escape(&cursor) < 0 && peek(cursor) && peek(cursor) != '\n') cursor.at++;
  }
  return cursor.at;
}
