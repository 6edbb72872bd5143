// Attributes of parameters, functions and calls, and calling conventions.
#include "input/ir/reader.h"

uint32_t read_alignment(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  SourceOffset at = here(scanner);
  uint64_t bytes = read_unsigned(scanner, (uint64_t)1 << IR_LARGEST_ALIGNMENT_LOG2, "an alignment");
  if (!is_power_of_two(bytes)) fail_reading(scanner, at, "an alignment must be a power of two");
  return (uint32_t)bytes;
}

// Written "align 4", "align(4)" or, in a group, "align=4".
static uint32_t read_alignment_argument(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  bool is_enclosed = !accept_mark(scanner, '=') && accept_mark(scanner, '(');
  uint32_t bytes = read_alignment(reader);
  if (is_enclosed) expect_mark(scanner, ')');
  return bytes;
}

// The target knows which conventions it has, so any word that is shaped like one is passed on.
Text read_convention(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  if (accept_word(scanner, WORD_CCC) || scanner->word != UNKNOWN_WORD) return (Text){0};
  Text word = word_text(scanner);
  if (word.size < 3 ||
      !(text_is(text_after(word, word.size - 2), "cc") || memchr(word.bytes, '_', word.size)))
    return (Text){0};
  take_word(scanner);
  return word;
}

static void skip_hint(Scanner *scanner) {
  take_word(scanner);
  if (*scanner->at == '(') skip_brackets(scanner);
}

void read_passing_attributes(Reader *reader, IrPassing *passing) {
  Scanner *scanner = &reader->scanner;
  for (;;) {
    switch (scanner->word) {
    case WORD_HINT: skip_hint(scanner); break;
    case WORD_ZEROEXT: passing->is_zeroext = take_word(scanner); break;
    case WORD_SIGNEXT: passing->is_signext = take_word(scanner); break;
    case WORD_INREG: passing->is_inreg = take_word(scanner); break;
    case WORD_SRET:
      passing->is_sret = true;
      skip_hint(scanner);
      break;
    case WORD_ALIGN:
      take_word(scanner);
      passing->alignment = read_alignment_argument(reader);
      break;
    case WORD_ALIGNSTACK:
      take_word(scanner);
      passing->stack_alignment = read_alignment_argument(reader);
      break;
    case WORD_BYVAL:
      take_word(scanner);
      expect_mark(scanner, '(');
      passing->byval = read_sized_type(reader);
      if (passing->byval->size > INT32_MAX)
        fail_reading(scanner, here(scanner), "a byval argument of 2 GiB or more is not supported");
      expect_mark(scanner, ')');
      break;
    default:
      if (*scanner->at != '"') return;
      read_string(scanner);
      if (accept_mark(scanner, '=')) read_string(scanner);
    }
  }
}

IrPassing read_passing(Reader *reader, const IrType *type) {
  SourceOffset at = here(&reader->scanner);
  IrPassing passing = {0};
  read_passing_attributes(reader, &passing);
  if ((passing.byval || passing.is_sret) && type->kind != IR_TYPE_POINTER)
    fail_type(reader, at, "a pointer for byval or sret", type);
  if ((passing.is_zeroext || passing.is_signext) && lane_type(type)->kind != IR_TYPE_INTEGER)
    fail_type(reader, at, "an integer for zeroext or signext", type);
  return passing;
}

IrPassing *take_passings(Reader *reader) {
  size_t size = reader->passing_stack.count * sizeof(IrPassing);
  reader->passing_stack.count = 0;
  return size ? arena_copy(reader->scanner.arena, reader->passing_stack.items, size) : NULL;
}

// Each asks for instructions or for a convention that the engine does not provide.
static bool asks_for_code(Text key, Text value) {
  static const char *const KEYS[] = {"branch-target-enforcement",
                                     "fentry-call",
                                     "function-instrument",
                                     "instrument-function-entry",
                                     "instrument-function-entry-inlined",
                                     "instrument-function-exit",
                                     "instrument-function-exit-inlined",
                                     "interrupt",
                                     "no_callee_saved_registers",
                                     "no_caller_saved_registers",
                                     "patchable-function",
                                     "patchable-function-entry",
                                     "patchable-function-prefix",
                                     "probe-stack",
                                     "ptrauth-returns",
                                     "sign-return-address",
                                     "split-stack",
                                     "stackrealign",
                                     "use-soft-float",
                                     "zero-call-used-regs"};
  static const char *const TURNED_OFF[] = {"false", "none", "skip", "0"};
  for (size_t i = 0; i < COUNT_OF(TURNED_OFF); i++)
    if (text_is(value, TURNED_OFF[i])) return false;
  for (size_t i = 0; i < COUNT_OF(KEYS); i++)
    if (text_is(key, KEYS[i])) return true;
  return false;
}

static void read_string_trait(Scanner *scanner, IrTraits *traits) {
  Text key = read_string(scanner),
       value = accept_mark(scanner, '=') ? read_string(scanner) : TEXT("");
  if (text_is(key, "target-cpu")) traits->cpu = value;
  if (text_is(key, "target-features")) traits->features = value;
  if (text_is(key, "no-jump-tables")) traits->forbids_jump_tables = text_is(value, "true");
  if (text_is(key, "disable-tail-calls")) traits->forbids_tail_calls = text_is(value, "true");
  if (text_is(key, "frame-pointer")) {
    traits->always_keeps_frame_pointer = text_is(value, "all");
    traits->keeps_frame_pointer_if_calling = text_starts_with(value, "non-leaf");
  }
  if (asks_for_code(key, value)) traits->unsupported = key;
}

static Text number_key(const uint32_t *number) {
  return (Text){(const char *)number, sizeof *number};
}

// As in LLVM, a group that is never defined is empty.
static void apply_group(const Reader *reader, IrTraits *traits, uint32_t number) {
  uint32_t found = name_map_find(&reader->groups_by_number, number_key(&number));
  if (!found) return;
  const IrTraits *group = &reader->groups.items[found - 1];
  traits->returns_twice |= group->returns_twice;
  traits->is_cold |= group->is_cold;
  traits->forbids_builtin |= group->forbids_builtin;
  traits->forbids_red_zone |= group->forbids_red_zone;
  traits->forbids_jump_tables |= group->forbids_jump_tables;
  traits->forbids_tail_calls |= group->forbids_tail_calls;
  traits->always_keeps_frame_pointer |= group->always_keeps_frame_pointer;
  traits->keeps_frame_pointer_if_calling |= group->keeps_frame_pointer_if_calling;
  if (group->protection) traits->protection = group->protection;
  if (group->alignment) traits->alignment = group->alignment;
  if (group->cpu.size) traits->cpu = group->cpu;
  if (group->features.size) traits->features = group->features;
  if (group->unsupported.size) traits->unsupported = group->unsupported;
}

static uint32_t read_group_number(Scanner *scanner) {
  expect_mark(scanner, '#');
  return (uint32_t)read_unsigned(scanner, UINT32_MAX, "an attribute group's number");
}

static bool accept_single_trait(Reader *reader, IrTraits *traits) {
  Scanner *scanner = &reader->scanner;
  switch (scanner->word) {
  case WORD_HINT: skip_hint(scanner); return true;
  case WORD_RETURNS_TWICE: return traits->returns_twice = take_word(scanner);
  case WORD_NOBUILTIN: return traits->forbids_builtin = take_word(scanner);
  case WORD_NOREDZONE: return traits->forbids_red_zone = take_word(scanner);
  case WORD_COLD: return traits->is_cold = take_word(scanner);
  case WORD_SSP:
  case WORD_SSPSTRONG:
  case WORD_SSPREQ:
    traits->protection = (IrProtection)(IR_PROTECT_ARRAYS + take_word(scanner) - WORD_SSP);
    return true;
  case WORD_ALIGN:
    take_word(scanner);
    traits->alignment = read_alignment_argument(reader);
    return true;
  case WORD_CODE_REQUEST:
  case WORD_ALIGNSTACK:
    traits->unsupported = word_text(scanner);
    return take_word(scanner) == WORD_CODE_REQUEST || read_alignment_argument(reader);
  default:
    if (*scanner->at != '"') return false;
    read_string_trait(scanner, traits);
    return true;
  }
}

bool accept_trait(Reader *reader, IrTraits *traits) {
  Scanner *scanner = &reader->scanner;
  // A debug record, which may follow a call, also starts with '#'.
  if (*scanner->at != '#' || !is_digit(scanner->at[1])) return accept_single_trait(reader, traits);
  uint32_t number = read_group_number(scanner);
  if (reader->knows_all_groups)
    apply_group(reader, traits, number);
  else
    PUSH(scanner->arena, reader->group_uses, (GroupUse){traits, number});
  return true;
}

void read_attribute_group(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  take_word(scanner);
  uint32_t number = read_group_number(scanner);
  expect_mark(scanner, '=');
  expect_mark(scanner, '{');
  Text key = number_key(arena_copy(scanner->arena, &number, sizeof number));
  uint32_t *slot = name_map_slot(scanner->arena, &reader->groups_by_number, key);
  if (!*slot) {
    PUSH(scanner->arena, reader->groups, (IrTraits){0});
    *slot = reader->groups.count;
  }
  while (!accept_mark(scanner, '}'))
    if (!accept_single_trait(reader, &reader->groups.items[*slot - 1]))
      fail_expecting(scanner, "a known attribute");
}

void apply_attribute_groups(Reader *reader) {
  FOR_EACH (const GroupUse, use, reader->group_uses) apply_group(reader, use->traits, use->number);
  reader->knows_all_groups = true;
}
