// Metadata is skipped, but for the module's flags and the weights of branches.
#include <stdlib.h>

#include "input/ir/reader.h"

void skip_metadata(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  accept_word(scanner, WORD_DISTINCT);
  if (*scanner->at != '!') fail_expecting(scanner, "metadata");
  if (scanner->at[1] == '{')
    scanner->at++;
  else if (read_name(scanner).number != NOT_NUMBERED || *scanner->at != '(')
    return;
  skip_brackets(scanner);
}

Bias read_attachment(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  if (*scanner->at != '!') fail_expecting(scanner, "metadata");
  bool is_profile = text_equal(read_name(scanner).text, TEXT("prof"));
  if (is_profile && *scanner->at == '!' && is_digit(scanner->at[1]))
    return (Bias)name_map_find(&reader->branch_weights, read_name(scanner).text);
  skip_metadata(reader);
  return BIAS_NONE;
}

// Takes ", i32 number" if that comes next.
static bool accept_number_field(Scanner *scanner, uint32_t *number) {
  accept_mark(scanner, ',');
  if (!accept_word(scanner, WORD_I32) || !(is_digit(*scanner->at) || *scanner->at == '-'))
    return false;
  char *end;
  *number = (uint32_t)strtoull(scanner->at, &end, 10);
  scan_from(scanner, end);
  return true;
}

// Takes `, !"text"` if that comes next.
static Text accept_string_field(Scanner *scanner) {
  accept_mark(scanner, ',');
  return *scanner->at == '!' && scanner->at[1] == '"' ? read_name(scanner).text : TEXT("");
}

static void read_branch_weights(Reader *reader, Text node) {
  enum { UNLIKELY_RATIO = 100 };
  Scanner *scanner = &reader->scanner;
  uint32_t first, second;
  accept_string_field(scanner);
  if (!accept_number_field(scanner, &first) || !accept_number_field(scanner, &second)) return;
  Bias bias = first < second / UNLIKELY_RATIO   ? BIAS_FIRST_UNLIKELY
              : second < first / UNLIKELY_RATIO ? BIAS_SECOND_UNLIKELY
                                                : BIAS_NONE;
  if (bias) *name_map_slot(scanner->arena, &reader->branch_weights, node) = bias;
}

static noreturn void refuse_flag(Scanner *scanner, SourceOffset at, Text key) {
  fail_reading(scanner, at, "the module flag '%.*s' is not supported", TEXT_ARGS(key));
}

static void require_own_abi(Scanner *scanner, SourceOffset at, Text abi) {
  const TdbTarget *target = scanner->module->target;
  if (*target->abi && abi.size && !text_is(abi, target->abi))
    fail_reading(scanner, at, "the ABI '%.*s' is not supported; %s has only '%s'", TEXT_ARGS(abi),
                 target->name, target->abi);
}

static void read_module_flag(Reader *reader) {
  enum { KERNEL_CODE_MODEL = 2 }; // tiny and small lie below it, medium and large above
  Scanner *scanner = &reader->scanner;
  SourceOffset at = here(scanner);
  Text key = accept_string_field(scanner);
  if (text_starts_with(key, "stack-protector-guard")) refuse_flag(scanner, at, key);
  if (text_is(key, "target-abi")) require_own_abi(scanner, at, accept_string_field(scanner));
  uint32_t value;
  if (!key.size || !accept_number_field(scanner, &value) || !value) return;
  reader->has_pic_flag |= text_is(key, "PIC Level");
  reader->has_pie_flag |= text_is(key, "PIE Level");
  if (text_is(key, "Code Model")) {
    if (value == KERNEL_CODE_MODEL)
      fail_reading(scanner, at, "the kernel code model is not supported");
    reader->has_large_code_flag = value > KERNEL_CODE_MODEL;
  }
  if (text_is(key, "cf-protection-branch") || text_is(key, "kcfi")) refuse_flag(scanner, at, key);
}

void read_metadata_definition(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  Text node = read_name(scanner).text;
  expect_mark(scanner, '=');
  const char *start = scanner->at;
  if (start[0] == '!' && start[1] == '{') {
    uint32_t behavior;
    scan_from(scanner, start + 2);
    if (accept_number_field(scanner, &behavior))
      read_module_flag(reader);
    else if (text_is(accept_string_field(scanner), "branch_weights"))
      read_branch_weights(reader, node);
    scan_from(scanner, start);
  }
  skip_metadata(reader);
}
