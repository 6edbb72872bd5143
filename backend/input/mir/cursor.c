#include "input/mir/cursor.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "mir/text/words.h"

static void move_to(Cursor *cursor, const char *at) {
  at += strspn(at, " \t\r");
  if (*at == ';' || *at == '#') at += strcspn(at, "\n");
  cursor->at = at < cursor->end ? at : cursor->end;
}

Cursor cursor_over(Module *module, Text text) {
  Cursor cursor = {module, text.bytes, text.bytes + text.size};
  move_to(&cursor, cursor.at);
  return cursor;
}

void mir_fail_expecting(const Cursor *cursor, const char *what) {
  fail_at(cursor->module, mir_offset(cursor), "expected %s", what);
}

bool next_line(Cursor *cursor) {
  const char *line_break = memchr(cursor->at, '\n', (size_t)(cursor->end - cursor->at));
  move_to(cursor, line_break ? line_break + 1 : cursor->end);
  return cursor->at < cursor->end;
}

void mir_skip_byte(Cursor *cursor) {
  if (cursor->at < cursor->end) move_to(cursor, cursor->at + 1);
}

static bool comes_next(const Cursor *cursor, const char *bytes) {
  return text_starts_with((Text){cursor->at, (size_t)(cursor->end - cursor->at)}, bytes);
}

bool mir_accept(Cursor *cursor, const char *bytes) {
  if (!comes_next(cursor, bytes)) return false;
  move_to(cursor, cursor->at + strlen(bytes));
  return true;
}

void mir_expect(Cursor *cursor, const char *bytes) {
  if (!mir_accept(cursor, bytes))
    mir_fail_expecting(cursor, format_string(cursor->module->arena, "'%s'", bytes));
}

bool mir_accept_word(Cursor *cursor, const char *word) {
  return comes_next(cursor, word) && !is_name_byte(cursor->at[strlen(word)]) &&
         mir_accept(cursor, word);
}

int mir_accept_any(Cursor *cursor, const char *const *words) {
  for (int i = 0; words[i]; i++)
    if (mir_accept_word(cursor, words[i])) return i;
  return -1;
}

Text mir_read_word(Cursor *cursor, const char *more) {
  const char *end = cursor->at;
  while (end < cursor->end && is_name_byte(*end) && (!strchr(".-$", *end) || strchr(more, *end)))
    end++;
  Text word = {cursor->at, (size_t)(end - cursor->at)};
  move_to(cursor, end);
  return word;
}

static Text read_quoted(Cursor *cursor) {
  Buffer name = {.arena = cursor->module->function_arena};
  const char *at = cursor->at + 1;
  for (; *at != *cursor->at; at++) {
    if (*at == '\n' || at >= cursor->end) mir_fail_expecting(cursor, "the name's closing quote");
    if (*at == '\\' && strspn(at + 1, "0123456789abcdefABCDEF") >= 2) {
      put_char(&name, (char)strtol((const char[]){at[1], at[2], 0}, NULL, 16));
      at += 2;
    } else {
      put_char(&name, *at);
    }
  }
  move_to(cursor, at + 1);
  return buffer_text(&name);
}

Text mir_read_name(Cursor *cursor) {
  Cursor start = *cursor;
  bool is_quoted = mir_peek(cursor) == '"' || mir_peek(cursor) == '\'';
  Text name = is_quoted ? read_quoted(cursor) : mir_read_word(cursor, ".-$");
  if (!name.size) mir_fail_expecting(&start, "a name");
  return name;
}

uint64_t mir_read_unsigned(Cursor *cursor, uint64_t largest) {
  if (!is_digit(mir_peek(cursor))) mir_fail_expecting(cursor, "a number");
  char *end;
  errno = 0;
  uint64_t value = strtoull(cursor->at, &end, comes_next(cursor, "0x") ? 16 : 10);
  if (errno || value > largest)
    fail_at(cursor->module, mir_offset(cursor), "the number must be %" PRIu64 " at most", largest);
  move_to(cursor, end);
  return value;
}

int64_t mir_read_integer(Cursor *cursor) {
  if (mir_accept(cursor, "-")) return (int64_t)-mir_read_unsigned(cursor, (uint64_t)INT64_MIN);
  return (int64_t)mir_read_unsigned(cursor, UINT64_MAX);
}

uint32_t mir_read_alignment(Cursor *cursor) {
  Cursor start = *cursor;
  uint32_t bytes = (uint32_t)mir_read_unsigned(cursor, 1U << 30);
  if (!is_power_of_two(bytes)) mir_fail_expecting(&start, "a power of two");
  return bytes;
}

Text mir_read_group(Cursor *cursor) {
  const char *start = cursor->at;
  for (size_t depth = 0; depth || mir_peek(cursor) != ')'; mir_skip_byte(cursor)) {
    if (at_line_end(cursor)) mir_fail_expecting(cursor, "')'");
    depth += *cursor->at == '(';
    depth -= *cursor->at == ')';
  }
  Text inside = {start, (size_t)(cursor->at - start)};
  mir_skip_byte(cursor);
  return inside;
}
