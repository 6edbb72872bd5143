// The words of MIR text, which its printer and its reader share.
#ifndef MIR_TEXT_WORDS_H
#define MIR_TEXT_WORDS_H

#include "mir/function.h"

// Each list is indexed by its enum, and ends with null.
extern const char *const ORDERING_WORDS[], *const FRAME_OBJECT_WORDS[];

// "half", "float", "double" or "fp128".
const char *float_type_word(unsigned bits);

// Whether it can stand in a name without quotes.
static inline bool is_name_byte(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '.' ||
         c == '-' || c == '$';
}

#endif
