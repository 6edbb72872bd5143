// `#define` and the conditionals. Macros have no values.
#include "tdgen/syntax/state.h"

static const char *const SPELLINGS[] = {
    [DIRECTIVE_DEFINE] = "#define", [DIRECTIVE_IFDEF] = "#ifdef", [DIRECTIVE_IFNDEF] = "#ifndef",
    [DIRECTIVE_ELSE] = "#else",     [DIRECTIVE_ENDIF] = "#endif",
};

Directive find_directive(Text word) {
  for (Directive directive = NO_DIRECTIVE + 1; directive < COUNT_OF(SPELLINGS); directive++)
    if (text_is(word, SPELLINGS[directive])) return directive;
  return NO_DIRECTIVE;
}

void define_macro(Parser *parser, Text macro) {
  macro.bytes = text_to_string(parser->arena, macro);
  *name_map_slot(parser->arena, &parser->macros, macro) = true;
}

bool is_skipping(const Parser *parser) {
  if (!parser->conditionals.count) return false;
  const Conditional *innermost = &LAST(parser->conditionals);
  return innermost->is_in_skipped_text || innermost->holds == innermost->is_in_else;
}

// A conditional must end in the file where it starts.
static Conditional *innermost_in_file(const Parser *parser) {
  uint32_t outer = parser->includers.count ? LAST(parser->includers).conditional_count : 0;
  return parser->conditionals.count > outer ? &LAST(parser->conditionals) : NULL;
}

static void continue_conditional(Parser *parser, Directive directive, Location at) {
  Conditional *conditional = innermost_in_file(parser);
  if (!conditional) {
    lexical_error(parser, at, "%s has no #ifdef or #ifndef in this file", SPELLINGS[directive]);
    parser->is_stopped = true;
  } else if (directive == DIRECTIVE_ENDIF) {
    parser->conditionals.count--;
  } else if (conditional->is_in_else) {
    lexical_error(parser, at, "a second #else");
    report_note(parser->diagnostics, conditional->at, "the first is here");
    parser->is_stopped = true;
  } else {
    conditional->is_in_else = true;
    conditional->at = at;
  }
}

void run_directive(Parser *parser, Directive directive, Text macro, Location at) {
  if (directive == DIRECTIVE_ELSE || directive == DIRECTIVE_ENDIF) {
    continue_conditional(parser, directive, at);
    return;
  }
  bool is_defined = name_map_find(&parser->macros, macro), skipping = is_skipping(parser);
  if (directive != DIRECTIVE_DEFINE) {
    bool holds = is_defined == (directive == DIRECTIVE_IFDEF);
    PUSH(parser->arena, parser->conditionals,
         (Conditional){.at = at, .holds = holds, .is_in_skipped_text = skipping});
  } else if (!skipping) {
    if (is_defined)
      report_warning(parser->diagnostics, at, "macro '%.*s' is already defined", TEXT_ARGS(macro));
    define_macro(parser, macro);
  }
}

void check_conditionals_closed(Parser *parser) {
  const Conditional *open = innermost_in_file(parser);
  if (!open) return;
  lexical_error(parser, open->at, "this conditional has no #endif");
  report_note(parser->diagnostics, parser->cursor, "the file ends here");
  parser->is_stopped = true;
}
