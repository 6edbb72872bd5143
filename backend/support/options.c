#include "support/options.h"

#include "support/array.h"
#include "support/spelling.h"

static const char *dashes(const Option *option) {
  return strlen(option->name) > 1 && option->form != OPTION_PREFIX ? "--" : "-";
}

// A whole name wins over a prefix, so that `-dump-json` is not `-d ump-json`.
static const Option *find_option(OptionTable table, Text name) {
  const Option *by_prefix = NULL;
  FOR_EACH (const Option, option, table) {
    if (text_is(name, option->name)) return option;
    if (option->form == OPTION_PREFIX && text_starts_with(name, option->name)) by_prefix = option;
  }
  return by_prefix;
}

static Argument unknown(const CommandLine *line, const char *typed, Text name) {
  Speller speller = speller_for(name);
  FOR_EACH (const Option, option, line->table) speller_consider(&speller, text_of(option->name));
  const char *problem = format_string(line->arena, "unknown option '%s'", typed);
  if (speller.best.size) {
    const Option *meant = find_option(line->table, speller.best);
    problem =
        format_string(line->arena, "%s; did you mean '%s%s'?", problem, dashes(meant), meant->name);
  }
  return (Argument){.kind = ARGUMENT_UNKNOWN, .value = typed, .problem = problem};
}

static Argument malformed(const CommandLine *line, const char *typed, const Option *option,
                          const char *complaint) {
  const char *problem =
      format_string(line->arena, "option '%s%s' %s", dashes(option), option->name, complaint);
  return (Argument){.kind = ARGUMENT_MALFORMED, .value = typed, .problem = problem};
}

static bool is_either(const char *value, const char *word, const char *digit) {
  return !strcmp(value, word) || !strcmp(value, digit);
}

Argument next_argument(CommandLine *line) {
  while (*line->rest) {
    const char *typed = *line->rest++;
    if (line->options_ended || typed[0] != '-' || !typed[1])
      return (Argument){.kind = ARGUMENT_POSITIONAL, .value = typed};
    if (!strcmp(typed, "--")) {
      line->options_ended = true;
      continue;
    }

    const char *word = typed + (typed[1] == '-' ? 2 : 1);
    Text name = {word, strcspn(word, "=")};
    const Option *option = find_option(line->table, name);
    if (!option) return unknown(line, typed, name);

    const char *after = word + strlen(option->name);
    const char *value = *after ? after + (*after == '=') : NULL;
    if (option->form == OPTION_FLAG && value) {
      if (is_either(value, "false", "0")) continue;
      if (!is_either(value, "true", "1")) return malformed(line, typed, option, "takes no value");
      value = NULL;
    } else if (!value && (option->form == OPTION_VALUE || option->form == OPTION_PREFIX)) {
      if (!*line->rest) return malformed(line, typed, option, "needs a value");
      value = *line->rest++;
    }
    size_t row = (size_t)(option - line->table.items);
    return (Argument){.kind = ARGUMENT_OPTION, .option = row, .value = value};
  }
  return (Argument){.kind = ARGUMENT_END};
}

static const char *synopsis(Arena *arena, const Option *option) {
  const char *name = format_string(arena, "%s%s", dashes(option), option->name);
  if (option->form == OPTION_FLAG) return name;
  if (option->form == OPTION_OPTIONAL_VALUE)
    return format_string(arena, "%s[=%s]", name, option->value_name);
  return format_string(arena, "%s%c%s", name, name[1] == '-' ? '=' : ' ', option->value_name);
}

void put_option_help(Buffer *buffer, OptionTable table) {
  enum { HELP_COLUMN = 26 };
  FOR_EACH (const Option, option, table) {
    if (!option->help) continue;
    const char *left = synopsis(buffer->arena, option);
    if (strlen(left) > HELP_COLUMN) {
      put_format(buffer, "  %s\n", left);
      left = "";
    }
    put_format(buffer, "  %-*s %s\n", HELP_COLUMN, left, option->help);
  }
}
