// Metadata is skipped, but for the weights of branches, the module's flags, and what might ask for
// something that the engine does not do.
#include <stdlib.h>

#include "input/ir/reader.h"

void skip_metadata(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  accept_word(scanner, WORD_DISTINCT);
  if (*scanner->at != '!') fail_expecting(scanner, "metadata");
  if (class_at(scanner->at + 1) >= CHARACTER_LETTER) {
    if (read_name(scanner).number == NOT_NUMBERED && *scanner->at == '(') skip_brackets(scanner);
    return;
  }
  expect_mark(scanner, '!');
  if (*scanner->at == '{')
    skip_brackets(scanner);
  else if (*scanner->at == '"')
    read_string(scanner);
  else
    read_unsigned(scanner, UINT32_MAX, "metadata");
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

static PlacedText read_node_name(Scanner *scanner) {
  SourceOffset at = here(scanner);
  expect_mark(scanner, '!');
  unsigned number = (unsigned)read_unsigned(scanner, UINT32_MAX, "a node's number");
  return (PlacedText){text_of(format_string(scanner->arena, "%u", number)), at};
}

void read_global_attachment(Reader *reader, SymbolId owner) {
  Scanner *scanner = &reader->scanner;
  SourceOffset at = here(scanner);
  Text kind = read_name(scanner).text;
  bool is_signature = text_is(kind, "func_sanitize");
  if ((is_signature || text_is(kind, "associated")) && *scanner->at == '!' &&
      is_digit(scanner->at[1])) {
    Attachment attachment = {is_signature ? ATTACHED_SIGNATURE : ATTACHED_ASSOCIATE, owner,
                             read_node_name(scanner)};
    if (owner) PUSH(scanner->arena, reader->settings.attachments, attachment);
    return;
  }
  require_harmless(scanner, at, (Setting){TDB_SETTING_METADATA, .key = kind});
  skip_metadata(reader);
}

bool enter_node(Reader *reader, Text node) {
  SourceOffset at = name_map_find(&reader->settings.valued_nodes, node);
  if (at) scan_from(&reader->scanner, reader->ir->module->source.bytes + at);
  return at;
}

// As in LLVM, a node without a global in some section associates with nothing.
static SymbolId read_associate(Reader *reader, Text node) {
  if (!enter_node(reader, node)) return 0;
  const IrValue *value = read_constant(reader, read_sized_type(reader));
  if (value->kind != IR_ADDRESS) return 0;
  const Symbol *symbol = symbol_of(reader->ir->module, value->symbol);
  return symbol->is_defined && symbol->linkage != LINKAGE_COMMON ? value->symbol : 0;
}

void apply_attachments(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  FOR_EACH (const Attachment, attachment, reader->settings.attachments) {
    if (attachment->kind == ATTACHED_ASSOCIATE) {
      SymbolId associate = read_associate(reader, attachment->node.text);
      symbol_of(scanner->module, attachment->owner)->associated = associate;
      continue;
    }
    uint32_t *signature = symbol_of(scanner->module, attachment->owner)->signature;
    if (!enter_node(reader, attachment->node.text) || !accept_number_field(scanner, signature) ||
        !accept_number_field(scanner, signature + 1))
      fail_reading(scanner, attachment->node.at,
                   "func_sanitize is not supported with anything but two numbers");
  }
}

bool accept_number_field(Scanner *scanner, uint32_t *number) {
  accept_mark(scanner, ',');
  if (scanner->word < WORD_I1 || scanner->word > WORD_I64) return false;
  take_word(scanner);
  if (scanner->word == WORD_TRUE || scanner->word == WORD_FALSE) {
    *number = take_word(scanner) == WORD_TRUE;
    return true;
  }
  if (!(is_digit(*scanner->at) || *scanner->at == '-')) return false;
  char *end;
  *number = (uint32_t)strtoull(scanner->at, &end, 10);
  scan_from(scanner, end);
  return true;
}

Text accept_string_field(Scanner *scanner) {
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

// The scanner stands in the braces.
static void read_named_metadata(Reader *reader, SourceOffset at, Text name) {
  Scanner *scanner = &reader->scanner;
  if (*scanner->at == '}') return;
  if (text_starts_with(name, "llvm.named.register."))
    fail_reading(scanner, at,
                 "a global variable in a register is not supported; name the register in a "
                 "template of inline assembly");
  if (!text_is(name, "llvm.module.flags")) {
    require_harmless(scanner, at, (Setting){TDB_SETTING_METADATA, .key = name});
    return;
  }
  do {
    PlacedText node = read_node_name(scanner);
    PUSH(scanner->arena, reader->settings.flags, node);
  } while (accept_mark(scanner, ','));
}

// Likewise.
static void read_node(Reader *reader, Text node) {
  Scanner *scanner = &reader->scanner;
  if (scanner->word && scanner->word != WORD_NULL)
    *name_map_slot(scanner->arena, &reader->settings.valued_nodes, node) = here(scanner);
  else if (text_is(accept_string_field(scanner), "branch_weights"))
    read_branch_weights(reader, node);
}

void read_metadata_definition(Reader *reader) {
  Scanner *scanner = &reader->scanner;
  SourceOffset at = here(scanner);
  Text name = read_name(scanner).text;
  expect_mark(scanner, '=');
  accept_word(scanner, WORD_DISTINCT);
  const char *start = scanner->at;
  if (accept_mark(scanner, '!') && accept_mark(scanner, '{')) {
    if (text_starts_with(name, "llvm."))
      read_named_metadata(reader, at, name);
    else
      read_node(reader, name);
  }
  scan_from(scanner, start);
  skip_metadata(reader);
}
