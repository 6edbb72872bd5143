// Borrowed text, and a buffer that builds text in an arena.
#ifndef SUPPORT_TEXT_H
#define SUPPORT_TEXT_H

#include <stdarg.h>
#include <stdbool.h>

#include "support/arena.h"

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, format_index + 1)))

// Not terminated, and may hold any byte.
typedef struct Text {
  const char *bytes;
  size_t size;
} Text;

#define TEXT(literal) ((Text){"" literal, sizeof(literal) - 1})
// Its bytes, as a key. It must have no padding.
#define TEXT_OF_OBJECT(object) ((Text){(const char *)&(object), sizeof(object)})
// The two arguments that "%.*s" takes.
#define TEXT_ARGS(text) (int)(text).size, (text).bytes

// Whatever the locale.
static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
static inline char lower_case(char c) { return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c; }

// In any base up to 16. It is 16 for what is no digit.
static inline unsigned digit_value(char c) {
  if (is_digit(c)) return (unsigned)(c - '0');
  char letter = lower_case(c);
  return letter >= 'a' && letter <= 'f' ? (unsigned)(letter - 'a' + 10) : 16;
}

static inline bool is_hex_digit(char c) { return digit_value(c) < 16; }

// A letter, a digit or `_`.
extern const bool IS_WORD_CHARACTER[256];
static inline bool is_word_character(char c) { return IS_WORD_CHARACTER[(unsigned char)c]; }

// What an instruction's first word is made of.
static inline bool is_mnemonic_character(char c) { return is_word_character(c) || c == '.'; }
// What every assembler takes in a symbol's name without quotes.
static inline bool is_symbol_character(char c) { return is_mnemonic_character(c) || c == '$'; }

static inline Text text_of(const char *string) { return (Text){string, strlen(string)}; }

static inline bool text_equal(Text a, Text b) {
  return a.size == b.size && (!a.size || !memcmp(a.bytes, b.bytes, a.size));
}

static inline bool text_is(Text text, const char *string) {
  return text_equal(text, text_of(string));
}

static inline bool text_starts_with(Text text, const char *prefix) {
  size_t size = strlen(prefix);
  return text.size >= size && !memcmp(text.bytes, prefix, size);
}

static inline Text text_after(Text text, size_t skipped) {
  return (Text){text.bytes + skipped, text.size - skipped};
}

// The characters of a mnemonic with which the line starts.
static inline Text first_word_of(Text line) {
  size_t size = 0;
  while (size < line.size && is_mnemonic_character(line.bytes[size])) size++;
  return (Text){line.bytes, size};
}

// Takes what stands before the first separator off the text, and the separator with it.
static inline Text take_until(Text *text, char separator) {
  const char *found = memchr(text->bytes, separator, text->size);
  Text taken = {text->bytes, found ? (size_t)(found - text->bytes) : text->size};
  *text = text_after(*text, taken.size + (found != NULL));
  return taken;
}

// Less any of the `blanks` at either end.
Text text_trimmed(Text text, const char *blanks);
uint32_t text_hash(Text text);
char *text_to_string(Arena *arena, Text text);
static inline Text copy_text(Arena *arena, Text text) {
  return (Text){arena_copy(arena, text.bytes, text.size), text.size};
}
PRINTF_LIKE(2) char *format_string(Arena *arena, const char *format, ...);

// Start from `(Buffer){.arena = arena}`.
typedef struct Buffer {
  Arena *arena;
  char *bytes;
  size_t size, capacity;
} Buffer;

void buffer_grow(Buffer *buffer, size_t more);

static inline void put_bytes(Buffer *buffer, const char *bytes, size_t size) {
  if (size >= buffer->capacity - buffer->size) buffer_grow(buffer, size);
  if (size) memcpy(buffer->bytes + buffer->size, bytes, size);
  buffer->size += size;
}

static inline void put_char(Buffer *buffer, char c) { put_bytes(buffer, &c, 1); }
static inline void put_text(Buffer *buffer, Text text) { put_bytes(buffer, text.bytes, text.size); }
static inline void put_string(Buffer *buffer, const char *string) {
  put_bytes(buffer, string, strlen(string));
}

void put_unsigned(Buffer *buffer, uint64_t value);
void put_signed(Buffer *buffer, int64_t value);
// With a point before the last `decimals` digits, if there are any.
void put_decimal(Buffer *buffer, int64_t value, unsigned decimals);
PRINTF_LIKE(2) void put_format(Buffer *buffer, const char *format, ...);
__attribute__((format(printf, 2, 0))) void put_vformat(Buffer *buffer, const char *format,
                                                       va_list arguments);

static inline Text buffer_text(const Buffer *buffer) { return (Text){buffer->bytes, buffer->size}; }
// Terminated, and valid until the next write.
char *buffer_string(Buffer *buffer);

#endif
