// Any IR text gives an error, or assembly whose every stage passes the verifier.
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/array.h"
#include "support/text.h"
#include "tdbackend/compile.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

// A message may quote the input, so words that the input holds do not count.
static bool complains(const char *error, Text input, const char *words) {
  if (!strstr(error, words)) return false;
  for (; input.size; input = text_after(input, 1))
    if (text_starts_with(input, words)) return false;
  return true;
}

// The size chooses the target and the options, so an input stays a plain .ll file.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  size_t target_count = 1;
  while (tdb_targets[target_count]) target_count++;
  TdbOptions options = {.target = tdb_targets[size % target_count],
                        .relocation_model = size % 3 ? "pic" : "static",
                        .skip_optimizations = size % 5 == 0,
                        .verify = true};
  TdbResult result = tdb_compile_ir(&options, (const char *)data, size);
  Text input = {(const char *)data, size};
  if (result.error && (complains(result.error, input, "bad machine code") ||
                       complains(result.error, input, "cannot select"))) {
    fputs(result.error, stderr);
    abort();
  }
  tdb_release(&result);
  return 0;
}

// Changed bytes rarely get past the reader. Changing a word, in one place or in all, often does.

static bool is_word_byte(char c) { return isalnum((unsigned char)c) || c == '_' || c == '%'; }

static Text word_around(Text text, size_t at) {
  size_t end = at;
  while (at && is_word_byte(text.bytes[at - 1])) at--;
  while (end < text.size && is_word_byte(text.bytes[end])) end++;
  return (Text){text.bytes + at, end - at};
}

// Words that can often stand for each other.
static const char *const FAMILIES[] = {
    "i1|i7|i8|i16|i24|i32|i48|i64|i65|i128|i200|<2 x i32>|<3 x i1>|<1 x i64>|<5 x i7>|ptr",
    "half|float|double|fp128|<2 x half>|<3 x double>|[2 x double]|{ i8, float }|{}",
    "add|sub|mul|sdiv|udiv|srem|urem|shl|lshr|ashr|and|or|xor",
    "fadd|fsub|fmul|fdiv|frem",
    "eq|ne|sgt|sle|ugt|ule|oeq|one|olt|uno",
    "0|1|2|8|31|64|255|4096|65536|-1|2147483648|-9223372036854775808|undef|zeroinitializer",
};

static Text similar_word(Text text, Text word, unsigned *seed) {
  for (size_t i = 0; i < COUNT_OF(FAMILIES); i++) {
    Text chosen = word;
    bool is_member = false;
    int count = 0;
    for (Text rest = text_of(FAMILIES[i]); rest.size;) {
      Text member = take_until(&rest, '|');
      is_member |= text_equal(member, word);
      if (rand_r(seed) % ++count == 0) chosen = member;
    }
    if (is_member) return chosen;
  }
  enum { ATTEMPTS = 10 };
  Text other = {0};
  for (int i = 0; i < ATTEMPTS && !(other.size && other.bytes[0] == word.bytes[0]); i++)
    other = word_around(text, (size_t)rand_r(seed) % text.size);
  return other;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  Text text = {(const char *)data, size};
  Text old = size ? word_around(text, (size_t)rand_r(&seed) % size) : text;
  if (!old.size || rand_r(&seed) % 4 == 0) return LLVMFuzzerMutate(data, size, max_size);
  Text replacement = similar_word(text, old, &seed);
  bool is_everywhere = rand_r(&seed) % 2;
  char *changed = malloc(max_size);
  if (!changed) abort();
  size_t changed_size = 0;
  for (size_t at = 0; at < size;) {
    Text word = is_word_byte(text.bytes[at]) ? word_around(text, at) : (Text){text.bytes + at, 1};
    at += word.size;
    if (is_everywhere ? text_equal(word, old) : word.bytes == old.bytes) word = replacement;
    if (changed_size + word.size > max_size) break;
    memcpy(changed + changed_size, word.bytes, word.size);
    changed_size += word.size;
  }
  memcpy(data, changed, changed_size);
  free(changed);
  return changed_size;
}
