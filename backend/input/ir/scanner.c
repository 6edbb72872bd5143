#include "input/ir/scanner.h"

#include <stdlib.h>

#include "support/file.h"

#define TWO(c, class) [c] = CHARACTER_##class, [(c) + 1] = CHARACTER_##class
#define EIGHT(c, class) TWO(c, class), TWO((c) + 2, class), TWO((c) + 4, class), TWO((c) + 6, class)
#define ALPHABET(a)                                                                                \
  EIGHT(a, LETTER), EIGHT((a) + 8, LETTER), EIGHT((a) + 16, LETTER), TWO((a) + 24, LETTER)

const CharacterClass CHARACTER_CLASSES[UINT8_MAX + 1] = {
    [' '] = CHARACTER_SPACE,
    ['\t'] = CHARACTER_SPACE,
    ['\n'] = CHARACTER_SPACE,
    ['\r'] = CHARACTER_SPACE,
    [';'] = CHARACTER_COMMENT,
    ['/'] = CHARACTER_COMMENT,
    ['-'] = CHARACTER_NAME_PART,
    ['.'] = CHARACTER_NAME_PART,
    ['$'] = CHARACTER_NAME_PART,
    ['_'] = CHARACTER_LETTER,
    EIGHT('0', NAME_PART),
    TWO('8', NAME_PART),
    ALPHABET('a'),
    ALPHABET('A'),
};

static const char *name_end(const char *position) {
  while (class_at(position) >= CHARACTER_LETTER) position++;
  return position;
}

// Words and numbers are taken eight bytes at a time, since a loop over their bytes would end with a
// branch that the processor cannot predict.

_Static_assert(FILE_PADDING >= sizeof(uint64_t), "a chunk may start at the end of the text");
#define EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

// The first byte is the lowest.
static inline uint64_t chunk_at(const char *position) {
  uint64_t chunk;
  memcpy(&chunk, position, sizeof chunk);
  return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? chunk : __builtin_bswap64(chunk);
}

// Its lowest set bit is the top bit of the first byte that is below '-', as a space, a comma and a
// parenthesis are.
static inline uint64_t separators_in(uint64_t chunk) {
  return (chunk - EACH_BYTE('-')) & ~chunk & EACH_BYTE(0x80);
}

void start_scanner(Scanner *scanner, Module *module) {
  static const char *const SPELLINGS[] = {
#define WORD(name, spellings) [WORD_##name] = (spellings),
#include "input/ir/words.def"
#undef WORD
  };
  scanner->module = module;
  scanner->arena = module->arena;
  for (Word word = WORD_VOID; word < COUNT_OF(SPELLINGS); word++)
    for (Text rest = text_of(SPELLINGS[word]); rest.size;)
      *name_map_slot(module->arena, &scanner->words, take_until(&rest, ' ')) = word;
  // Those of the atomic updates count only after `atomicrmw`.
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    if (operation_table[opcode].instruction && !has_property(opcode, OPERATION_ATOMIC))
      *name_map_slot(module->arena, &scanner->words, text_of(operation_table[opcode].instruction)) =
          WORD_NO_OPERATION + opcode;
}

__attribute__((noinline)) static void look_up_word(Scanner *scanner, RecentWord *recent,
                                                   uint64_t head, uint64_t tail) {
  const char *separator = scanner->word_end;
  scanner->word_end = name_end(scanner->at);
  // A label may be spelled like a word.
  Word word =
      *scanner->word_end == ':' ? NO_WORD : name_map_find(&scanner->words, word_text(scanner));
  scanner->word = word ? word : UNKNOWN_WORD;
  if (word && scanner->word_end == separator) *recent = (RecentWord){head, tail, word};
}

void scan_word(Scanner *scanner, const char *start) {
  uint64_t head = chunk_at(start), tail = 0, separators = separators_in(head);
  const char *end = start;
  if (separators) {
    head &= (separators ^ (separators - 1)) >> 8;
  } else {
    end += sizeof head;
    tail = chunk_at(end);
    separators = separators_in(tail);
    tail &= (separators ^ (separators - 1)) >> 8;
  }
  RecentWord *recent = &scanner->recent_words[hash_slot(head, RECENT_WORDS_LOG2)];
  scanner->at = start;
  scanner->word_end = end = separators ? end + __builtin_ctzll(separators) / 8 : NULL;
  // '$' looks like a separator, but continues a name.
  if (recent->head == head && recent->tail == tail && end && *end != '$')
    scanner->word = recent->word;
  else
    look_up_word(scanner, recent, head, tail);
}

// `start` is at a semicolon or a slash.
static const char *comment_end(Scanner *scanner, const char *start) {
  if (*start == ';') {
    const char *line_end = strchr(start, '\n');
    return line_end ? line_end : start + strlen(start);
  }
  const char *closing = start[1] == '*' ? strstr(start + 2, "*/") : NULL;
  if (closing) return closing + 2;
  scanner->at = start;
  fail_reading(scanner, here(scanner),
               start[1] == '*' ? "this comment is never closed" : "a '/' can only start '/*'");
}

__attribute__((noinline)) static void scan_after_comment(Scanner *scanner, const char *position) {
  do {
    position = comment_end(scanner, position);
    while (class_at(position) == CHARACTER_SPACE) position++;
  } while (class_at(position) == CHARACTER_COMMENT);
  scan_from(scanner, position);
}

void scan_after_space(Scanner *scanner, const char *position) {
  while (class_at(position) == CHARACTER_SPACE) {
    uint64_t others = chunk_at(++position) ^ EACH_BYTE(' ');
    position += others ? (size_t)__builtin_ctzll(others) / 8 : sizeof others;
  }
  if (class_at(position) == CHARACTER_COMMENT)
    scan_after_comment(scanner, position);
  else
    scan_from(scanner, position);
}

void fail_reading(Scanner *scanner, SourceOffset at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record_error(scanner->module, at, scanner->subject, format, arguments);
  va_end(arguments);
  leave_compilation(scanner->module);
}

void fail_expecting(Scanner *scanner, const char *what) {
  enum { LONGEST_QUOTE = 60 };
  SourceOffset at = here(scanner);
  Text found = {scanner->at, (size_t)(name_end(scanner->at + (*scanner->at != 0)) - scanner->at)};
  if (found.size > LONGEST_QUOTE) found.size = LONGEST_QUOTE;
  if (scanner->word == WORD_EXCEPTIONS)
    fail_reading(scanner, at, "exceptions are not supported ('%.*s')", TEXT_ARGS(found));
  if (scanner->word == WORD_UNSUPPORTED)
    fail_reading(scanner, at, "'%.*s' is not supported", TEXT_ARGS(found));
  if (at == scanner->module->source.size)
    fail_reading(scanner, at, "expected %s, found the end of the file", what);
  unsigned char first = (unsigned char)*scanner->at;
  if (first < ' ' || first > '~')
    fail_reading(scanner, at, "expected %s, found the byte 0x%02x", what, first);
  fail_reading(scanner, at, "expected %s, found '%.*s'", what, TEXT_ARGS(found));
}

void fail_expecting_mark(Scanner *scanner, char mark) {
  fail_expecting(scanner, (const char[]){'\'', mark, '\'', 0});
}

bool starts_hexadecimal_integer(const char *position) {
  return (*position == 'u' || *position == 's') && position[1] == '0' && position[2] == 'x' &&
         is_hex_digit(position[3]);
}

uint64_t read_unsigned(Scanner *scanner, uint64_t largest, const char *what) {
  const char *position = scanner->at;
  unsigned base = 10;
  if (!is_digit(*position)) {
    if (*position != 'u' || !starts_hexadecimal_integer(position)) fail_expecting(scanner, what);
    position += strlen("u0x");
    base = 16;
  }
  uint64_t value = 0;
  for (unsigned digit; (digit = digit_value(*position)) < base; position++)
    if (__builtin_mul_overflow(value, base, &value) ||
        __builtin_add_overflow(value, digit, &value) || value > largest)
      fail_reading(scanner, here(scanner), "%s above %llu is not supported", what,
                   (unsigned long long)largest);
  scan_from(scanner, position);
  return value;
}

static const char *closing_quote(Scanner *scanner, const char *opening) {
  const char *closing = strchr(opening + 1, '"');
  if (closing) return closing;
  scanner->at = opening;
  fail_reading(scanner, here(scanner), "this string has no closing quote");
}

// A backslash stands for itself unless another or two hexadecimal digits follow.
static Text decode_escapes(Arena *arena, Text text) {
  if (!memchr(text.bytes, '\\', text.size)) return text;
  char *decoded = arena_alloc(arena, text.size);
  size_t size = 0;
  for (const char *c = text.bytes; c < text.bytes + text.size; c++) {
    if (*c == '\\' && is_hex_digit(c[1]) && is_hex_digit(c[2])) {
      decoded[size++] = (char)(digit_value(c[1]) * 16 + digit_value(c[2]));
      c += 2;
    } else {
      decoded[size++] = *c;
      c += *c == '\\' && c[1] == '\\';
    }
  }
  return (Text){decoded, size};
}

Text read_string(Scanner *scanner) {
  if (*scanner->at != '"') fail_expecting(scanner, "a string");
  const char *start = scanner->at + 1, *end = closing_quote(scanner, scanner->at);
  scan_from(scanner, end + 1);
  return decode_escapes(scanner->arena, (Text){start, (size_t)(end - start)});
}

__attribute__((noinline)) static Name read_spelled_name(Scanner *scanner, const char *start) {
  scanner->at = start;
  if (*start == '"') return (Name){read_string(scanner), NOT_NUMBERED};
  const char *end = name_end(start);
  // The names of metadata hold their escapes without quotes.
  while (*end == '\\' && start[-1] == '!') end = name_end(end + 1);
  Name name = {{start, (size_t)(end - start)}, NOT_NUMBERED};
  if (!name.text.size) fail_expecting(scanner, "a name");
  if (start[-1] == '!') name.text = decode_escapes(scanner->arena, name.text);
  if (is_digit(*start) && start + strspn(start, "0123456789") == end) {
    unsigned long long number = strtoull(start, NULL, 10);
    if (number < NOT_NUMBERED) name.number = (uint32_t)number;
  }
  scan_from(scanner, end);
  return name;
}

static inline Name read_name_from(Scanner *scanner, const char *start) {
  uint64_t digits = chunk_at(start) ^ EACH_BYTE('0');
  uint64_t others = ((digits + EACH_BYTE(0x80 - 10)) | digits) & EACH_BYTE(0x80);
  size_t size = others ? (size_t)__builtin_ctzll(others) / 8 : 0;
  if (!size || class_at(start + size) >= CHARACTER_LETTER) return read_spelled_name(scanner, start);
  // Each step joins neighbours: digits into pairs, pairs into fours, and those into the number.
  digits <<= 64 - 8 * size;
  digits = (digits * (10 << 8 | 1) >> 8) & 0x00ff00ff00ff00ff;
  digits = (digits * (100 << 16 | 1) >> 16) & 0x0000ffff0000ffff;
  scan_from(scanner, start + size);
  return (Name){{start, size}, (uint32_t)(digits * (UINT64_C(10000) << 32 | 1) >> 32)};
}

Name read_name(Scanner *scanner) { return read_name_from(scanner, scanner->at + 1); }

bool accept_label(Scanner *scanner, Name *name) {
  const char *start = scanner->at;
  if (*(*start == '"' ? closing_quote(scanner, start) + 1 : name_end(start)) != ':') return false;
  *name = read_name_from(scanner, start);
  expect_mark(scanner, ':');
  return true;
}

void skip_brackets(Scanner *scanner) {
  char opening = *scanner->at;
  const char *stops = opening == '(' ? "()\";/" : opening == '[' ? "[]\";/" : "{}\";/";
  const char *position = scanner->at + 1;
  for (size_t depth = 1; depth; position++) {
    position += strcspn(position, stops);
    if (*position == '"')
      position = closing_quote(scanner, position);
    else if (class_at(position) == CHARACTER_COMMENT)
      position = comment_end(scanner, position) - 1;
    else if (*position)
      depth = *position == opening ? depth + 1 : depth - 1;
    else
      fail_reading(scanner, here(scanner), "this '%c' is never closed", opening);
  }
  scan_from(scanner, position);
}

void skip_to_local_name(Scanner *scanner) {
  const char *position = scanner->at;
  while (*(position += strcspn(position, "%\";/")) && *position != '%')
    position =
        *position == '"' ? closing_quote(scanner, position) + 1 : comment_end(scanner, position);
  scan_from(scanner, position);
}
