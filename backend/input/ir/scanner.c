#include "input/ir/scanner.h"

typedef enum __attribute__((packed)) CharacterClass {
  MARK,
  SPACE,
  COMMENT,
  DIGIT, // from here on, a character can be part of a name
  NAME_MARK,
  LETTER,
} CharacterClass;

#define TWO(c, class) [c] = (class), [(c) + 1] = (class)
#define EIGHT(c, class) TWO(c, class), TWO((c) + 2, class), TWO((c) + 4, class), TWO((c) + 6, class)
#define ALPHABET(a)                                                                                \
  EIGHT(a, LETTER), EIGHT((a) + 8, LETTER), EIGHT((a) + 16, LETTER), TWO((a) + 24, LETTER)

static const CharacterClass CLASSES[UINT8_MAX + 1] = {
    [' '] = SPACE,     ['\t'] = SPACE,    ['\n'] = SPACE,    ['\r'] = SPACE, [';'] = COMMENT,
    ['-'] = NAME_MARK, ['.'] = NAME_MARK, ['$'] = NAME_MARK, ['_'] = LETTER, EIGHT('0', DIGIT),
    TWO('8', DIGIT),   ALPHABET('a'),     ALPHABET('A'),
};

static CharacterClass class_at(const char *position) { return CLASSES[(unsigned char)*position]; }

static const char *name_end(const char *position) {
  while (class_at(position) >= DIGIT) position++;
  return position;
}

static inline WordSlot *find_slot(WordSlot *slots, Text text, uint64_t last_bytes) {
  for (uint64_t i = last_bytes * 0x9e3779b97f4a7c15 >> (64 - WORD_SLOTS_LOG2);; i++) {
    WordSlot *slot = &slots[i % (1 << WORD_SLOTS_LOG2)];
    if (slot->last_bytes == last_bytes && slot->size == text.size &&
        (text.size <= sizeof last_bytes || !memcmp(slot->spelling, text.bytes, text.size)))
      return slot;
    if (!slot->size) return slot;
  }
}

static void add_spellings(Scanner *scanner, Word word, Text spellings) {
  while (spellings.size) {
    Text text = take_until(&spellings, ' ');
    uint64_t last_bytes = 0;
    for (size_t i = 0; i < text.size; i++) last_bytes = last_bytes << 8 | (uint8_t)text.bytes[i];
    *find_slot(scanner->slots, text, last_bytes) =
        (WordSlot){last_bytes, text.bytes, (uint32_t)text.size, word};
  }
}

void start_scanner(Scanner *scanner, Module *module) {
  static const char *const SPELLINGS[] = {
#define WORD(name, spellings) [WORD_##name] = (spellings),
#include "input/ir/words.def"
#undef WORD
  };
  *scanner = (Scanner){.module = module, .arena = module->arena};
  scanner->slots = NEW_ARRAY(module->arena, WordSlot, 1 << WORD_SLOTS_LOG2);
  for (Word word = WORD_VOID; word < COUNT_OF(SPELLINGS); word++)
    add_spellings(scanner, word, text_of(SPELLINGS[word]));
}

// Apart from scan_from, so that the path for punctuation saves no register.
__attribute__((noinline)) static void scan_word(Scanner *scanner, const char *start) {
  const char *end = start;
  uint64_t last_bytes = 0;
  do last_bytes = last_bytes << 8 | (uint8_t)*end++;
  while (class_at(end) >= DIGIT);
  scanner->word_end = end;
  Word word = find_slot(scanner->slots, (Text){start, (size_t)(end - start)}, last_bytes)->word;
  // A label may be spelled like a word.
  scanner->word = word && *end != ':' ? word : UNKNOWN_WORD;
}

__attribute__((noinline)) static void scan_after_comment(Scanner *scanner, const char *position) {
  do {
    position += strcspn(position, "\n");
    while (class_at(position) == SPACE) position++;
  } while (class_at(position) == COMMENT);
  scan_from(scanner, position);
}

void scan_from(Scanner *scanner, const char *position) {
  CharacterClass class;
  while ((class = class_at(position)) == SPACE) position++;
  scanner->at = position;
  if (class == LETTER)
    scan_word(scanner, position);
  else if (class == COMMENT)
    scan_after_comment(scanner, position);
  else
    scanner->word = NO_WORD;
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

uint64_t read_unsigned(Scanner *scanner, uint64_t largest, const char *what) {
  const char *position = scanner->at;
  if (!is_digit(*position)) fail_expecting(scanner, what);
  uint64_t value = 0;
  for (; is_digit(*position); position++)
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, *position - '0', &value) || value > largest)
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

int hex_digit_value(char c) {
  if (is_digit(c)) return c - '0';
  return (c | ' ') >= 'a' && (c | ' ') <= 'f' ? (c | ' ') - 'a' + 10 : -1;
}

// A backslash stands for itself unless another or two hexadecimal digits follow.
static Text decode_escapes(Arena *arena, Text text) {
  if (!memchr(text.bytes, '\\', text.size)) return text;
  char *decoded = arena_alloc(arena, text.size);
  size_t size = 0;
  for (const char *c = text.bytes; c < text.bytes + text.size; c++) {
    if (*c == '\\' && hex_digit_value(c[1]) >= 0 && hex_digit_value(c[2]) >= 0) {
      decoded[size++] = (char)(hex_digit_value(c[1]) * 16 + hex_digit_value(c[2]));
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

static inline Name read_name_from(Scanner *scanner, const char *start) {
  enum { MOST_DIGITS = 9 };
  const char *end = start;
  uint32_t number = 0;
  for (; is_digit(*end); end++) number = number * 10 + (uint32_t)(*end - '0');
  if (end == start || end - start > MOST_DIGITS || class_at(end) >= DIGIT) {
    number = NOT_NUMBERED;
    end = name_end(end);
    if (end == start) {
      scanner->at = start;
      if (*start != '"') fail_expecting(scanner, "a name");
      return (Name){read_string(scanner), NOT_NUMBERED};
    }
  }
  scan_from(scanner, end);
  return (Name){{start, (size_t)(end - start)}, number};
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
  const char *stops = opening == '(' ? "()\";" : opening == '[' ? "[]\";" : "{}\";";
  const char *position = scanner->at + 1;
  for (size_t depth = 1; depth; position++) {
    position += strcspn(position, stops);
    if (*position == '"')
      position = closing_quote(scanner, position);
    else if (*position == ';')
      position += strcspn(position, "\n") - 1;
    else if (*position)
      depth = *position == opening ? depth + 1 : depth - 1;
    else
      fail_reading(scanner, here(scanner), "this '%c' is never closed", opening);
  }
  scan_from(scanner, position);
}
