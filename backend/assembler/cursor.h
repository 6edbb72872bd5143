// The words of a statement. What takes something also takes the blanks after it.
#ifndef ASSEMBLER_CURSOR_H
#define ASSEMBLER_CURSOR_H

#include "support/text.h"

typedef struct Cursor {
  const char *at, *end;
} Cursor;

static inline Cursor cursor_over(Text text) { return (Cursor){text.bytes, text.bytes + text.size}; }
static inline Text text_between(const char *start, const char *end) {
  return (Text){start, (size_t)(end - start)};
}
static inline Text rest_of(Cursor cursor) { return text_between(cursor.at, cursor.end); }
static inline bool is_at_end(Cursor cursor) { return cursor.at == cursor.end; }
// 0 past the end.
static inline char peek_at(Cursor cursor, size_t ahead) {
  return ahead < (size_t)(cursor.end - cursor.at) ? cursor.at[ahead] : '\0';
}
static inline char peek(Cursor cursor) { return peek_at(cursor, 0); }

static inline bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\f'; }

// Names may be in UTF-8.
static inline bool is_name_character(char c) {
  return is_symbol_character(c) || (unsigned char)c >= 0x80;
}

static inline void skip_blanks(Cursor *cursor) {
  while (cursor->at < cursor->end && is_blank(*cursor->at)) cursor->at++;
}

static inline void skip(Cursor *cursor, size_t size) {
  cursor->at += size;
  skip_blanks(cursor);
}

static inline bool take(Cursor *cursor, char c) {
  if (is_at_end(*cursor) || *cursor->at != c) return false;
  skip(cursor, 1);
  return true;
}

// A run of the characters of names, which may be empty or start with a digit.
static inline Text take_word(Cursor *cursor) {
  const char *end = cursor->at;
  while (end < cursor->end && is_name_character(*end)) end++;
  Text word = text_between(cursor->at, end);
  skip(cursor, word.size);
  return word;
}

// In either case, and with any blanks wherever `phrase` has no word going on. It must not end
// within a word.
bool take_phrase(Cursor *cursor, const char *phrase);

// One that is plain or between quotes. Empty, with nothing taken, if none is there.
Text take_name(Cursor *cursor, Arena *arena);

// What stands after a backslash, as a byte; or -1. It leaves the blanks after it.
int take_escape(Cursor *cursor);

// Just after the string or the character constant that starts at the cursor. Neither goes on past
// the end of its line.
const char *end_of_quotation(Cursor cursor);

#endif
