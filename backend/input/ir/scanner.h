// A cursor over LLVM IR text. It always stands at the first character of a token, so the parser
// looks at that character, or at `word` if the token is a word.
#ifndef INPUT_IR_SCANNER_H
#define INPUT_IR_SCANNER_H

#include "mir/module.h"
#include "support/operations.h"

typedef enum Word {
  NO_WORD,
  UNKNOWN_WORD,
#define WORD(name, spellings) WORD_##name,
#include "input/ir/words.def"
#undef WORD
} Word;

// TDB_NO_OPCODE if the word is no instruction that an operation's entry names.
static inline TdbOpcode operation_of_word(Word word) {
  unsigned opcode = word - WORD_NO_OPERATION;
  return opcode < TDB_FIRST_TARGET_OPCODE ? (TdbOpcode)opcode : TDB_NO_OPCODE;
}

typedef enum __attribute__((packed)) CharacterClass {
  CHARACTER_MARK,
  CHARACTER_SPACE,
  CHARACTER_COMMENT,
  CHARACTER_LETTER, // from here on, a character can be part of a name
  CHARACTER_NAME_PART,
} CharacterClass;

extern const CharacterClass CHARACTER_CLASSES[UINT8_MAX + 1];

static inline CharacterClass class_at(const char *position) {
  return CHARACTER_CLASSES[(unsigned char)*position];
}

enum { RECENT_WORDS_LOG2 = 10 };

// A spelling of up to 15 bytes, padded with zeros.
typedef struct RecentWord {
  uint64_t head, tail;
  Word word;
} RecentWord;

typedef struct Scanner {
  const char *at;
  const char *word_end;
  Word word;
  Module *module;
  Arena *arena; // for what is being read: the module's or the scratch arena
  Text subject; // the function that errors name
  NameMap words;
  RecentWord recent_words[1 << RECENT_WORDS_LOG2]; // spare most words a search of the map
} Scanner;

// What follows a sigil such as % or @.
typedef struct Name {
  Text text;
  uint32_t number; // NOT_NUMBERED unless the text is a 32-bit number without quotes
} Name;
#define NOT_NUMBERED UINT32_MAX

void start_scanner(Scanner *scanner, Module *module);

// For scan_from alone.
void scan_word(Scanner *scanner, const char *start);
void scan_after_space(Scanner *scanner, const char *position);

// Moves to the first token at or after `position`.
static inline void scan_from(Scanner *scanner, const char *position) {
  position += *position == ' ';
  CharacterClass class = class_at(position);
  if (class == CHARACTER_LETTER) {
    scan_word(scanner, position);
  } else if (class == CHARACTER_SPACE || class == CHARACTER_COMMENT) {
    scan_after_space(scanner, position);
  } else {
    scanner->at = position;
    scanner->word = NO_WORD;
  }
}

PRINTF_LIKE(3)
noreturn void fail_reading(Scanner *scanner, SourceOffset at, const char *format, ...);
// "expected `what`", unless the token is a word of a construct that is refused by name.
noreturn void fail_expecting(Scanner *scanner, const char *what);
noreturn void fail_expecting_mark(Scanner *scanner, char mark);

static inline SourceOffset here(const Scanner *scanner) {
  return (SourceOffset)(scanner->at - scanner->module->source.bytes);
}
static inline Text word_text(const Scanner *scanner) {
  return (Text){scanner->at, (size_t)(scanner->word_end - scanner->at)};
}

static inline Word take_word(Scanner *scanner) {
  Word word = scanner->word;
  scan_from(scanner, scanner->word_end);
  return word;
}
static inline bool accept_word(Scanner *scanner, Word word) {
  return scanner->word == word && take_word(scanner);
}
static inline void expect_word(Scanner *scanner, Word word, const char *quoted_spelling) {
  if (!accept_word(scanner, word)) fail_expecting(scanner, quoted_spelling);
}
static inline bool accept_mark(Scanner *scanner, char mark) {
  if (*scanner->at != mark) return false;
  scan_from(scanner, scanner->at + 1);
  return true;
}
static inline void expect_mark(Scanner *scanner, char mark) {
  if (!accept_mark(scanner, mark)) fail_expecting_mark(scanner, mark);
}

// Whether "u0x" or "s0x" and a digit stand there.
bool starts_hexadecimal_integer(const char *position);
// Decimal or after "u0x", and at most `largest`.
uint64_t read_unsigned(Scanner *scanner, uint64_t largest, const char *what);
// With its escapes decoded.
Text read_string(Scanner *scanner);
// The scanner stands at the sigil.
Name read_name(Scanner *scanner);
// Takes "name:" if that comes next.
bool accept_label(Scanner *scanner, Name *name);
// From an opening bracket to after the one that closes it.
void skip_brackets(Scanner *scanner);
// To the next '%' outside of strings and comments, or else to the end of the text.
void skip_to_local_name(Scanner *scanner);

#endif
