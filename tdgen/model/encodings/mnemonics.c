// The assembler's index: for each first word of a line, the texts to try.
#include "tdgen/model/encodings/aliases.h"
#include "tdgen/model/instructions/assembly.h"

// The order of trial. A long form comes before its shorter one, which the encoder then chooses.
typedef enum Rank { RANK_BITS, RANK_SHORTER_FORM, RANK_MACRO, RANK_ALIAS, RANK_NO_BITS } Rank;

static char *in_lower_case(const Model *model, Text text) {
  char *lower = text_to_string(model->arena, text);
  for (char *c = lower; *c; c++) *c = lower_case(*c);
  return lower;
}

const Mnemonic *closed_mnemonic_of(const Model *model, Text line) {
  uint32_t row = name_map_find(&model->aliases->closed_words,
                               text_of(in_lower_case(model, first_word_of(line))));
  return row ? &model->aliases->mnemonics.items[row - 1] : NULL;
}

static void add_candidate(const Model *model, const Record *def, TdbCandidate candidate) {
  const char *text = string_field(model, def, "AsmString");
  text += strspn(text, " \t");
  size_t size = first_word_of(text_of(text)).size;
  bool is_open = text[size] == '$' && text[size + 1] != '$';
  if ((!size && !is_open) || strchr(text, '\n')) return;

  AliasModel *aliases = model->aliases;
  const char *word = in_lower_case(model, (Text){text, size});
  uint32_t *row = name_map_slot(
      model->arena, is_open ? &aliases->open_words : &aliases->closed_words, text_of(word));
  if (!*row) {
    PUSH(model->arena, aliases->mnemonics, (Mnemonic){.word = word, .is_open = is_open});
    *row = aliases->mnemonics.count;
  }
  PUSH(model->arena, aliases->mnemonics.items[*row - 1].candidates, candidate);
}

static void add_instructions(const Model *model, Rank rank) {
  FOR_EACH (const Instruction, instruction, model->instructions) {
    const Encoding *encoding = encoding_of(model, instruction);
    Rank own = aliases_of(model, instruction)->is_shorter_form ? RANK_SHORTER_FORM
               : encoding->pieces.count                        ? RANK_BITS
               : aliases_of(model, instruction)->macro         ? RANK_MACRO
                                                               : RANK_NO_BITS;
    if (own == rank && encoding->is_parsed)
      add_candidate(model, instruction->record, (TdbCandidate){.opcode = instruction->opcode});
  }
}

static bool is_known_word(const AliasModel *aliases, Text word) {
  for (size_t size = 0; size <= word.size; size++)
    if (name_map_find(&aliases->open_words, (Text){word.bytes, size})) return true;
  return name_map_find(&aliases->closed_words, word);
}

static void read_mnemonic_alias(Model *model, const Record *def) {
  TdbMnemonicAlias alias = {in_lower_case(model, text_of(string_field(model, def, "FromMnemonic"))),
                            in_lower_case(model, text_of(string_field(model, def, "ToMnemonic")))};
  PUSH(model->arena, model->aliases->mnemonic_aliases, alias);
  if (is_known_word(model->aliases, text_of(alias.to))) return;
  Speller speller = speller_for(text_of(alias.to));
  FOR_EACH (const Mnemonic, mnemonic, model->aliases->mnemonics)
    speller_consider(&speller, text_of(mnemonic->word));
  error_at(model, def, "'%s' is to stand for '%s', with which no instruction's text starts%s",
           alias.from, alias.to, did_you_mean(model->diagnostics, &speller));
}

void list_mnemonics(Model *model) {
  const AliasModel *aliases = model->aliases;
  for (Rank rank = RANK_BITS; rank < RANK_ALIAS; rank++) add_instructions(model, rank);
  for (uint32_t row = 1; row < aliases->aliases.count; row++)
    if (aliases->aliases.items[row].text)
      add_candidate(model, aliases->aliases.items[row].shape.record,
                    (TdbCandidate){.alias = (TdbAliasId)row});
  add_instructions(model, RANK_NO_BITS);
  read_each(model, "MnemonicAlias", read_mnemonic_alias);
}
