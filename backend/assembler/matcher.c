// Finds a line's candidates by its first word, and takes the first that fits.
#include "assembler/match_signs.h"
#include "mir/registers.h"

// A word in lower case, with a blank before it.
typedef struct Word {
  char bytes[1 + LONGEST_WORD + 1];
  size_t size;
} Word;

static Text text_of_word(const Word *word) { return (Text){word->bytes + 1, word->size}; }

// One that is too long comes out empty.
static void set_word(Word *word, Text text) {
  word->bytes[0] = ' ';
  word->size = text.size <= LONGEST_WORD ? text.size : 0;
  for (size_t i = 0; i < word->size; i++) word->bytes[1 + i] = lower_case(text.bytes[i]);
  word->bytes[1 + word->size] = 0;
}

// The index

static void add_register_name(Matcher *matcher, const char *name, TdbRegister reg) {
  Arena *arena = matcher->encoder->module->arena;
  Word word;
  set_word(&word, text_of(name));
  if (!word.size) return;
  uint32_t *first = name_map_slot(arena, &matcher->register_rows,
                                  text_of(text_to_string(arena, text_of_word(&word))));
  PUSH(arena, matcher->registers, (RegisterName){reg, *first});
  *first = matcher->registers.count - 1;
}

Matcher *new_matcher(Encoder *encoder, ValueReader *values) {
  Arena *arena = encoder->module->arena;
  const TdbTarget *target = encoder->module->target;
  const TdbAliasTables *tables = target->aliases;
  Matcher *matcher = NEW(arena, Matcher);
  matcher->encoder = encoder;
  matcher->values = values;
  matcher->syntax = target->assembly;
  for (uint32_t row = 0; row < tables->mnemonic_count; row++) {
    if (tables->mnemonics[row].is_open)
      PUSH(arena, matcher->open_words, row);
    else
      *name_map_slot(arena, &matcher->closed_words, text_of(tables->mnemonics[row].word)) = row + 1;
  }
  // The lists are built from their ends, so that they come out in the order of definition.
  RESERVE(arena, matcher->next_alias, tables->mnemonic_alias_count);
  for (uint32_t row = tables->mnemonic_alias_count; row--;) {
    uint32_t *first =
        name_map_slot(arena, &matcher->alias_words, text_of(tables->mnemonic_aliases[row].from));
    matcher->next_alias.items[row] = *first;
    *first = row + 1;
  }
  PUSH(arena, matcher->registers, (RegisterName){0});
  for (uint32_t row = tables->register_name_count; row--;)
    add_register_name(matcher, tables->register_names[row].name, tables->register_names[row].reg);
  for (TdbRegister reg = target->registers->register_count; --reg;)
    add_register_name(matcher, register_info(target, reg)->asm_name, reg);
  return matcher;
}

uint32_t find_register_name(const Matcher *matcher, Text name) {
  Word word;
  set_word(&word, name);
  return word.size ? name_map_find(&matcher->register_rows, text_of_word(&word)) : 0;
}

TdbRegister register_named(const Matcher *matcher, Text name) {
  return matcher->registers.items[find_register_name(matcher, name)].reg;
}

bool is_mnemonic(const Matcher *matcher, Text text) {
  Word word;
  set_word(&word, text);
  FOR_EACH (const uint32_t, row, matcher->open_words) {
    const char *start = tables_of(matcher)->mnemonics[*row].word;
    if (*start && text_starts_with(text_of_word(&word), start)) return true;
  }
  return name_map_find(&matcher->closed_words, text_of_word(&word)) ||
         name_map_find(&matcher->alias_words, text_of_word(&word));
}

// Trials

const TdbOperandInfo *match_slot(const Matcher *matcher, unsigned slot) {
  static const TdbOperandInfo ANY_NUMBER = {.name = "value", .scale = 1, .tied_to = -1};
  return slot < matcher->slot_count ? &matcher->slots[slot] : &ANY_NUMBER;
}

bool is_coded_slot(const Matcher *matcher, unsigned slot) {
  const Encoder *encoder = matcher->encoder;
  if (matcher->alias || !encoding_for(encoder, matcher->opcode)->piece_count) return true;
  const TdbEncoding *encoding = encoding_for(encoder, matcher->opcode);
  for (unsigned i = 0; i < encoding->field_count; i++) {
    const TdbField *field = &encoder->tables->fields[encoding->first_field + i];
    if (field->codec && slot - field->slot < field->slot_count) return true;
  }
  return false;
}

static bool fill_unwritten(Matcher *matcher, Headway headway) {
  for (unsigned i = 0; i < matcher->slot_count; i++) {
    const TdbOperandInfo *slot = &matcher->slots[i];
    if (headway.known >> i & 1) continue;
    if (slot->tied_to >= 0 && headway.known >> slot->tied_to & 1)
      matcher->operands[i] = matcher->operands[slot->tied_to];
    else if (only_register(matcher->encoder, slot))
      matcher->operands[i] = register_operand(only_register(matcher->encoder, slot));
    else
      return false;
  }
  return true;
}

static bool build_alias(Matcher *matcher, const StreamInstr *written) {
  Encoder *encoder = matcher->encoder;
  const TdbAlias *alias = matcher->alias;
  if (!build_step(encoder, steps_of(encoder, alias->recipe),
                  &(BoundOperands){matcher->operands, alias->operands, .origin = written},
                  &matcher->built))
    return false;
  if (evaluate_over(&encoder->scope, alias->guard, matcher->operands)) return true;
  // With every feature on, only the operands can be at fault.
  TdbFeatures features = encoder->scope.scope.features;
  set_encoder_features(encoder, ~(TdbFeatures)0);
  bool lacks_feature = evaluate_over(&encoder->scope, alias->guard, matcher->operands);
  set_encoder_features(encoder, features);
  return refuse_instruction(encoder, lacks_feature ? FAULT_FEATURES : FAULT_COMBINATION,
                            alias->guard);
}

static void keep_code(CodeSink *sink, const MachineCode *step) {
  TrialCode *code = (TrialCode *)sink;
  code->is_plain &= !step->fixup_count && step->size <= sizeof code->bytes - code->size;
  if (!code->is_plain) return;
  memcpy(code->bytes + code->size, step->bytes, step->size);
  code->size += step->size;
}

static void keep_label(CodeSink *sink, SymbolId symbol) {
  (void)symbol;
  ((TrialCode *)sink)->is_plain = false;
}

static bool encode_trial(Matcher *matcher, const StreamInstr *instr) {
  TrialCode *code = &matcher->code;
  code->sink = (CodeSink){keep_code, keep_label, NULL};
  code->size = 0;
  code->is_plain = true;
  for (unsigned i = 0; i < instr_info(matcher->encoder, instr->opcode)->operand_count; i++)
    code->is_plain &= instr->operands[i].kind != STREAM_ADDRESS;
  if (encode_instruction(matcher->encoder, instr, code->is_plain ? &code->sink : NULL)) return true;
  return code->is_plain = false;
}

bool finish_match(Matcher *matcher, Headway headway) {
  Encoder *encoder = matcher->encoder;
  if (headway.fault_count) return report_fault(matcher, headway);
  if (!fill_unwritten(matcher, headway)) return false;
  StreamInstr written = {matcher->opcode, NO_SOURCE, matcher->operands, NULL};
  if (!matcher->alias) {
    copy_instr(encoder, &written, &matcher->built);
  } else if (!build_alias(matcher, &written)) {
    return report_fault(matcher, headway);
  }
  const StreamInstr *instr = &matcher->built.instr;
  if (encode_trial(matcher, instr)) return true;
  bool has_no_bits = encoder->fault.kind == FAULT_NO_BITS &&
                     !(instr_info(encoder, instr->opcode)->flags & TDB_PSEUDO);
  return has_no_bits || report_fault(matcher, headway);
}

static bool try_candidates(Matcher *matcher, const TdbMnemonic *mnemonic, const Word *word) {
  const TdbAliasTables *tables = tables_of(matcher);
  for (unsigned i = 0; i < mnemonic->candidate_count; i++) {
    TdbCandidate candidate = tables->candidates[mnemonic->first_candidate + i];
    const TdbAlias *alias = candidate.alias ? &tables->aliases[candidate.alias] : NULL;
    const TdbInstrInfo *info = alias ? NULL : instr_info(matcher->encoder, candidate.opcode);
    matcher->alias = alias;
    matcher->opcode = candidate.opcode;
    matcher->slots = alias ? alias->operands : info->operands;
    matcher->slot_count = alias ? alias->operand_count : info->operand_count;
    TdbPieceId text =
        alias ? alias->text
              : matcher->syntax->instructions[candidate.opcode - TDB_FIRST_TARGET_OPCODE];
    if (matcher->slot_count <= MAX_ENCODED_OPERANDS && match_text(matcher, text, word->bytes + 1))
      return true;
  }
  return false;
}

static bool try_word(Matcher *matcher, const Word *word) {
  const TdbMnemonic *mnemonics = tables_of(matcher)->mnemonics;
  uint32_t closed = name_map_find(&matcher->closed_words, text_of_word(word));
  matcher->word_end = word->bytes + 1 + word->size;
  if (closed && try_candidates(matcher, &mnemonics[closed - 1], word)) return true;
  FOR_EACH (const uint32_t, row, matcher->open_words)
    if (text_starts_with(text_of_word(word), mnemonics[*row].word) &&
        try_candidates(matcher, &mnemonics[*row], word))
      return true;
  return false;
}

// The line as each of the mnemonics that its own stands for.
static bool try_mnemonic_aliases(Matcher *matcher, const Word *word) {
  const TdbMnemonicAlias *aliases = tables_of(matcher)->mnemonic_aliases, *taken = NULL;
  BuiltInstr first;
  TrialCode first_code;
  for (uint32_t row = name_map_find(&matcher->alias_words, text_of_word(word)); row;
       row = matcher->next_alias.items[row - 1]) {
    Word meant;
    set_word(&meant, text_of(aliases[row - 1].to));
    if (!try_word(matcher, &meant)) continue;
    if (!taken) {
      taken = &aliases[row - 1];
      first = matcher->built;
      first_code = matcher->code;
    } else if (matcher->built.instr.opcode != first.instr.opcode) {
      if (is_nearest(matcher, MISFIT_AMBIGUITY, 0, matcher->line.bytes))
        matcher->nearest.problem =
            format_string(matcher->encoder->module->arena,
                          "'%s' is ambiguous with these operands; write, say, '%s' or '%s'",
                          taken->from, taken->to, aliases[row - 1].to);
      return false;
    }
  }
  if (!taken) return false;
  matcher->built = first;
  matcher->code = first_code;
  return true;
}

static bool try_line(Matcher *matcher, const Word *word) {
  return try_word(matcher, word) || try_mnemonic_aliases(matcher, word);
}

static void start_line(Matcher *matcher, Text line, Word *word) {
  set_word(word, first_word_of(line));
  matcher->line = line;
  matcher->after_word = line.bytes + word->size;
  matcher->signs = signs_in_line(matcher, line);
  matcher->remembered_count = 0;
  memset(matcher->read_registers, 0, sizeof matcher->read_registers);
}

Match match_instruction(Matcher *matcher, Text line) {
  Word word;
  start_line(matcher, line, &word);
  matcher->is_diagnosing = false;

  // A symbol may have a register's name, but that is tried only once all else has failed.
  for (unsigned attempt = 0; attempt < 2; attempt++) {
    matcher->takes_registers_for_symbols = attempt;
    if (!try_line(matcher, &word)) continue;
    Match match = {.is_found = true, .instr = matcher->built.instr};
    match.instr.operands = matcher->built.operands;
    if (matcher->code.is_plain) match.code = (Text){matcher->code.bytes, matcher->code.size};
    return match;
  }
  return (Match){0};
}

Mismatch explain_mismatch(Matcher *matcher, Text line) {
  Word word;
  start_line(matcher, line, &word);
  matcher->takes_registers_for_symbols = false;
  matcher->is_diagnosing = true;
  matcher->nearest = (Nearest){0};
  try_line(matcher, &word);
  return describe_nearest(matcher, text_of_word(&word));
}
