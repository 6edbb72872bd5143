// Why a line is no instruction: the trial that came closest, in words.
#include "assembler/match_state.h"
#include "mir/registers.h"
#include "support/spelling.h"

bool is_nearest(Matcher *matcher, Misfit misfit, unsigned fault_count, const char *at) {
  const Nearest *best = &matcher->nearest;
  if (!matcher->is_diagnosing || misfit < best->misfit) return false;
  if (misfit == best->misfit) {
    // A text that reads further is nearer, whatever its operands. Of whole ones, that with fewer
    // faults.
    bool has_fewer = fault_count < best->fault_count,
         has_as_many = fault_count == best->fault_count;
    if (misfit == MISFIT_TEXT ? at < best->at || (at == best->at && !has_fewer)
                              : !has_fewer && !(has_as_many && at > best->at))
      return false;
  }
  matcher->nearest = (Nearest){misfit, fault_count, .at = at};
  return true;
}

static bool is_same_want(Want a, Want b) {
  if (!a.slot || !b.slot) return a.slot == b.slot && text_equal(a.literal, b.literal);
  return a.slot->reg_class == b.slot->reg_class && a.slot->bits == b.slot->bits &&
         a.slot->is_signed == b.slot->is_signed && a.slot->scale == b.slot->scale &&
         a.slot->test == b.slot->test;
}

void note_want(Matcher *matcher, Misfit misfit, unsigned fault_count, const char *at, Want want) {
  Nearest *best = &matcher->nearest;
  is_nearest(matcher, misfit, fault_count, at);
  if (misfit != best->misfit || fault_count != best->fault_count || at != best->at) return;
  for (unsigned i = 0; i < best->want_count; i++)
    if (is_same_want(best->wants[i], want)) return;
  if (best->want_count < MOST_WANTS) best->wants[best->want_count++] = want;
}

static const char *start_of(const Matcher *matcher, Headway headway, const StreamOperand *operand) {
  const char *found = NULL;
  for (unsigned i = 0; i < matcher->slot_count; i++) {
    const StreamOperand *own = &matcher->operands[i];
    if (!(headway.known >> i & 1)) continue;
    if (matcher->encoder->fault.slot == &matcher->slots[i]) return matcher->starts[i];
    if (!found || same_operand(own, operand) ||
        (own->kind == operand->kind && own->kind != STREAM_REGISTER))
      found = matcher->starts[i];
  }
  return found ? found : matcher->line.bytes;
}

// Of trials with as many faults, that with the lightest is nearest. So in `add 4096, r1`, a number
// too wide for r1 is blamed, and not r1 for being too narrow.
typedef enum FaultWeight {
  ILL_MATCHED_PARTS,
  WRONG_VALUE,
  WRONG_CLASS,
  WRONG_KIND,
  FAULT_WEIGHTS
} FaultWeight;

static FaultWeight weight_of(const EncodingFault *fault) {
  switch (fault->kind) {
  case FAULT_KIND: return WRONG_KIND;
  case FAULT_CLASS: return WRONG_CLASS;
  case FAULT_COMBINATION: return fault->slot ? ILL_MATCHED_PARTS : WRONG_VALUE;
  default: return WRONG_VALUE;
  }
}

bool report_fault(Matcher *matcher, Headway headway) {
  Encoder *encoder = matcher->encoder;
  if (!matcher->is_diagnosing) return false;
  if (headway.fault_count) encoder->fault = matcher->first_fault;
  const EncodingFault *fault = &encoder->fault;
  const char *at = headway.fault_count ? matcher->starts[headway.faulty_slot]
                   : fault->slot       ? start_of(matcher, headway, &fault->operand)
                                       : matcher->line.bytes;
  unsigned weight =
      FAULT_WEIGHTS * (headway.fault_count ? headway.fault_count : 1U) + weight_of(fault);
  if (wants_other_operand(encoder)) {
    note_want(matcher, MISFIT_OPERAND, weight, at, (Want){.slot = fault->slot});
    if (at == matcher->nearest.at) matcher->nearest.has_register |= fault->kind == FAULT_CLASS;
  } else if (is_nearest(matcher, fault->kind == FAULT_FEATURES ? MISFIT_FEATURE : MISFIT_OPERAND,
                        weight, at)) {
    Encoder pointing = *encoder;
    pointing.fault.has_caret = at != matcher->line.bytes;
    matcher->nearest.problem = describe_encoding_fault(&pointing);
  }
  return false;
}

// Messages

static const char *lacks_name(const Matcher *matcher, const char *kind, const char *prefix,
                              Text written, Text meant) {
  const Module *module = matcher->encoder->module;
  Buffer text = {.arena = module->arena};
  if (written.size > LONGEST_WORD) written.size = LONGEST_WORD;
  put_format(&text, "%s has no %s '%s%.*s'", module->target->name, kind, prefix,
             TEXT_ARGS(written));
  if (meant.size) put_format(&text, "; did you mean '%s%.*s'?", prefix, TEXT_ARGS(meant));
  return buffer_string(&text);
}

static void consider_open_word(const Matcher *matcher, const TdbMnemonic *mnemonic,
                               Speller *speller) {
  const TdbAliasTables *tables = tables_of(matcher);
  const TdbAssemblyTables *syntax = matcher->syntax;
  for (unsigned i = 0; i < mnemonic->candidate_count; i++) {
    TdbCandidate candidate = tables->candidates[mnemonic->first_candidate + i];
    const TdbPiece *piece =
        &syntax->pieces[candidate.alias
                            ? tables->aliases[candidate.alias].text
                            : syntax->instructions[candidate.opcode - TDB_FIRST_TARGET_OPCODE]];
    for (unsigned n = 0; n < piece->name_count; n++)
      speller_consider(speller,
                       text_of(format_string(matcher->encoder->module->arena, "%s%s%.*s",
                                             mnemonic->word, syntax->names[piece->first_name + n],
                                             (int)strcspn(piece[1].text, " \t\n"), piece[1].text)));
  }
}

static const char *unknown_word(const Matcher *matcher, Text word) {
  Text written = first_word_of(matcher->line);
  const TdbAliasTables *tables = tables_of(matcher);
  if (!written.size) return "expected an instruction, a label or a directive";
  Speller speller = speller_for(word);
  for (const TdbMnemonic *mnemonic = tables->mnemonics;
       mnemonic < tables->mnemonics + tables->mnemonic_count; mnemonic++) {
    if (mnemonic->is_open)
      consider_open_word(matcher, mnemonic, &speller);
    else
      speller_consider(&speller, text_of(mnemonic->word));
  }
  for (uint32_t row = 0; row < tables->mnemonic_alias_count; row++)
    speller_consider(&speller, text_of(tables->mnemonic_aliases[row].from));
  return lacks_name(matcher, "instruction", "", written, speller.best);
}

// Null unless the nearest trial stopped at the registers' prefix before a name that none has.
static const char *unknown_register(const Matcher *matcher) {
  const char *prefix = matcher->syntax->register_prefix;
  Text rest = text_after(matcher->line, (size_t)(matcher->nearest.at - matcher->line.bytes));
  if (!*prefix || !text_starts_with(rest, prefix)) return NULL;
  Text name = first_word_of(text_after(rest, strlen(prefix)));
  if (!name.size || find_register_name(matcher, name)) return NULL;
  const TdbTarget *target = matcher->encoder->module->target;
  Speller speller = speller_for(name);
  for (TdbRegister reg = 1; reg < target->registers->register_count; reg++)
    speller_consider(&speller, text_of(register_info(target, reg)->asm_name));
  return lacks_name(matcher, "register", prefix, name, speller.best);
}

// Several kinds of registers count as one item, and so do several ranges of numbers.
static const char *list_wants(const Matcher *matcher) {
  const Nearest *nearest = &matcher->nearest;
  const Want *end = nearest->wants + nearest->want_count;
  Arena *arena = matcher->encoder->module->arena;
  bool is_at_end = nearest->at == matcher->line.bytes + matcher->line.size, wants_label = false;
  if (is_at_end && nearest->want_count == 1 && text_is(nearest->wants->literal, ","))
    return "too few operands";
  unsigned class_count = 0, range_count = 0;
  for (const Want *want = nearest->wants; want < end; want++) {
    class_count += want->slot && want->slot->reg_class;
    range_count += want->slot && takes_numbers(want->slot);
    wants_label |= want->slot && want->slot->is_block;
  }
  ARRAY(const char *) items = {0};
  if (class_count > 1)
    PUSH(arena, items, nearest->has_register ? "another kind of register" : "a register");
  if (range_count > 1) PUSH(arena, items, wants_label ? "a label" : "a number");
  for (const Want *want = nearest->wants; want < end; want++) {
    Buffer item = {.arena = arena};
    if (!want->slot)
      put_format(&item, "'%.*s'", TEXT_ARGS(want->literal));
    else if ((want->slot->reg_class ? class_count : range_count) == 1)
      put_wanted_operand(&item, matcher->encoder, want->slot);
    if (item.size) PUSH(arena, items, buffer_string(&item));
  }
  Buffer text = {.arena = arena};
  if (is_at_end && class_count + range_count) put_string(&text, "too few operands; ");
  for (uint32_t i = 0; i < items.count; i++)
    put_format(&text, "%s%s",
               !i                    ? "expected "
               : i + 1 < items.count ? ", "
                                     : " or ",
               items.items[i]);
  return buffer_string(&text);
}

Mismatch describe_nearest(const Matcher *matcher, Text word) {
  const Nearest *nearest = &matcher->nearest;
  if (!nearest->misfit) return (Mismatch){unknown_word(matcher, word), matcher->line.bytes};
  const char *problem = unknown_register(matcher);
  if (!problem) problem = nearest->problem;
  return (Mismatch){problem ? problem : list_wants(matcher), nearest->at};
}
