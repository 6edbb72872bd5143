#include "support/text.h"

#include "support/bits.h"

#include <stdio.h>

const bool IS_WORD_CHARACTER[256] = {
    ['0' ... '9'] = true, ['A' ... 'Z'] = true, ['_'] = true, ['a' ... 'z'] = true};

// Up to eight bytes, as a word. Overlapping loads cover them without a loop.
static uint64_t last_word(const unsigned char *bytes, size_t size) {
  uint32_t first, last;
  if (size < sizeof first)
    return size ? (uint64_t)bytes[0] << 16 | bytes[size / 2] << 8 | bytes[size - 1] : 0;
  memcpy(&first, bytes, sizeof first);
  memcpy(&last, bytes + size - sizeof last, sizeof last);
  return (uint64_t)first << 32 | last;
}

static bool is_among(char byte, const char *bytes) { return byte && strchr(bytes, byte); }

Text text_trimmed(Text text, const char *blanks) {
  while (text.size && is_among(text.bytes[0], blanks)) text = text_after(text, 1);
  while (text.size && is_among(text.bytes[text.size - 1], blanks)) text.size--;
  return text;
}

uint32_t text_hash(Text text) {
  uint64_t hash = text.size * HASH_MULTIPLIER, word = 0;
  for (; text.size > sizeof word; text = text_after(text, sizeof word)) {
    memcpy(&word, text.bytes, sizeof word);
    hash = (hash ^ word) * HASH_MULTIPLIER;
    hash ^= hash >> 32;
  }
  hash = (hash ^ last_word((const unsigned char *)text.bytes, text.size)) * HASH_MULTIPLIER;
  return (uint32_t)(((hash ^ hash >> 32) * HASH_MULTIPLIER) >> 32);
}

char *text_to_string(Arena *arena, Text text) {
  char *string = arena_alloc(arena, text.size + 1);
  if (text.size) memcpy(string, text.bytes, text.size);
  string[text.size] = '\0';
  return string;
}

char *format_string(Arena *arena, const char *format, ...) {
  Buffer buffer = {.arena = arena};
  va_list arguments;
  va_start(arguments, format);
  put_vformat(&buffer, format, arguments);
  va_end(arguments);
  return buffer_string(&buffer);
}

void buffer_grow(Buffer *buffer, size_t more) {
  enum { SLACK = 64 };
  size_t capacity = 2 * buffer->capacity + more + SLACK;
  char *bytes = arena_alloc(buffer->arena, capacity);
  if (buffer->size) memcpy(bytes, buffer->bytes, buffer->size);
  buffer->bytes = bytes;
  buffer->capacity = capacity;
}

// In place: most numbers are too short to be worth a copy.
void put_unsigned(Buffer *buffer, uint64_t value) {
  enum { MOST_DIGITS = 20 };
  if (MOST_DIGITS >= buffer->capacity - buffer->size) buffer_grow(buffer, MOST_DIGITS);
  size_t last = buffer->size;
  for (uint64_t rest = value; rest >= 10; rest /= 10) last++;
  buffer->size = last + 1;
  char *digit = buffer->bytes + last;
  for (; value >= 10; value /= 10) *digit-- = (char)('0' + value % 10);
  *digit = (char)('0' + value);
}

void put_signed(Buffer *buffer, int64_t value) {
  if (value < 0) put_char(buffer, '-');
  put_unsigned(buffer, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void put_format(Buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  put_vformat(buffer, format, arguments);
  va_end(arguments);
}

void put_vformat(Buffer *buffer, const char *format, va_list arguments) {
  char usual[256]; // What fits here is formatted only once.
  va_list again;
  va_copy(again, arguments);
  int measured = vsnprintf(usual, sizeof usual, format, again);
  va_end(again);
  if (measured <= 0) return;
  size_t size = (size_t)measured;
  if (size < sizeof usual) {
    put_bytes(buffer, usual, size);
    return;
  }
  if (size >= buffer->capacity - buffer->size) buffer_grow(buffer, size);
  vsnprintf(buffer->bytes + buffer->size, size + 1, format, arguments);
  buffer->size += size;
}

char *buffer_string(Buffer *buffer) {
  put_char(buffer, '\0');
  buffer->size--;
  return buffer->bytes;
}

void put_decimal(Buffer *buffer, int64_t value, unsigned decimals) {
  uint64_t magnitude = value < 0 ? -(uint64_t)value : (uint64_t)value, unit = 1;
  for (unsigned i = 0; i < decimals; i++) unit *= 10;
  if (value < 0) put_char(buffer, '-');
  put_unsigned(buffer, magnitude / unit);
  if (decimals)
    put_format(buffer, ".%0*llu", (int)decimals, (unsigned long long)(magnitude % unit));
}
