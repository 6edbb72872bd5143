// A cursor over MIR text. It stands at a token, at a line break or at the end.
#ifndef INPUT_MIR_CURSOR_H
#define INPUT_MIR_CURSOR_H

#include "mir/module.h"

typedef struct Cursor {
  Module *module;
  const char *at, *end; // `end` is the start of a line, or the zero byte after the source
} Cursor;

// At the first token of `text`, which lies in the module's source.
Cursor cursor_over(Module *module, Text text);

static inline SourceOffset mir_offset(const Cursor *cursor) {
  return (SourceOffset)(cursor->at - cursor->module->source.bytes);
}
static inline char mir_peek(const Cursor *cursor) {
  return cursor->at < cursor->end ? *cursor->at : '\n';
}
static inline bool at_line_end(const Cursor *cursor) { return mir_peek(cursor) == '\n'; }

noreturn void mir_fail_expecting(const Cursor *cursor, const char *what);

// Moves to the first token after the next line break. False at the end of the text.
bool next_line(Cursor *cursor);
// Moves on by one byte, and then over blanks and comments.
void mir_skip_byte(Cursor *cursor);

// Takes these bytes if they come next.
bool mir_accept(Cursor *cursor, const char *bytes);
void mir_expect(Cursor *cursor, const char *bytes);
// The same if no more of a word follows them.
bool mir_accept_word(Cursor *cursor, const char *word);
// Takes one of a list that ends with null, and gives its index; or -1.
int mir_accept_any(Cursor *cursor, const char *const *words);

// Letters, digits and `_`, or also the bytes in `more`. May be empty.
Text mir_read_word(Cursor *cursor, const char *more);
// The name after a sigil: plain, or in quotes with \XX escapes.
Text mir_read_name(Cursor *cursor);
uint64_t mir_read_unsigned(Cursor *cursor, uint64_t largest);
// Decimal or 0x, in 64 bits, signed or not.
int64_t mir_read_integer(Cursor *cursor);
// A power of two.
uint32_t mir_read_alignment(Cursor *cursor);
// Up to the `)` that closes a group whose `(` has been taken, and without it.
Text mir_read_group(Cursor *cursor);

#endif
