// Macros and repetitions. An expansion is a copy of the body with the arguments in it. It keeps the
// body's lines, so an error in it can name the line of the definition.
#include "assembler/directives/directives.h"
#include "assembler/expressions.h"

typedef struct Parameter {
  Text name, value; // the second is the default, or the argument in a call
  bool is_required, takes_rest;
} Parameter;

typedef ARRAY(Parameter) Parameters;

typedef struct Body {
  Text text;
  SourceOffset offset;
} Body;

typedef struct Macro {
  Parameters parameters;
  Body body;
  bool is_purged;
} Macro;

enum { MOST_PARAMETERS = 256 };

// Bodies

// Past the labels, which in a body may hold parameters.
static void skip_labels(Cursor *statement) {
  for (Cursor rest = *statement;; *statement = rest) {
    while (is_name_character(peek(rest)) || (peek(rest) && strchr("\\@()", *rest.at))) rest.at++;
    if (!take(&rest, ':')) return;
  }
}

// Takes the statements up to the one that ends the body. This replaces the current statement.
static Body take_body(Assembler *as, bool is_macro) {
  Input *input = &LAST(as->pass.inputs);
  SourceOffset opening = offset_of(as, as->directive.bytes);
  SourceOffset start = input->offset + (SourceOffset)(input->at - input->text.bytes);
  Body body = {{input->at, 0}, start};
  for (size_t depth = 1; input->at < input->text.bytes + input->text.size;) {
    take_statement(as, input);
    Cursor *rest = &as->rest;
    skip_labels(rest);
    if (peek(*rest) != '.') continue;
    body.text.size = offset_of(as, rest->at) - start;
    if (is_macro
            ? take_phrase(rest, ".macro")
            : take_phrase(rest, ".rept") || take_phrase(rest, ".irp") || take_phrase(rest, ".irpc"))
      depth++;
    else if (take_phrase(rest, is_macro ? ".endm" : ".endr") && !--depth)
      return body;
  }
  report(as, opening, "this has no %s", is_macro ? ".endm" : ".endr");
  as->rest.at = as->rest.end;
  return (Body){{body.text.bytes, 0}, start};
}

// The body is taken first, so that it is not read as statements if its heading is refused. Then the
// heading is the current statement again.
static Body take_body_before_heading(Assembler *as, bool is_macro) {
  size_t name = (size_t)(as->directive.bytes - as->statement),
         rest = (size_t)(as->rest.at - as->statement);
  Text heading = text_between(as->statement, as->rest.end);
  SourceOffset offset = as->statement_offset;
  if (as->uncommented.size) heading.bytes = text_to_string(as->arena, heading);
  Body body = take_body(as, is_macro);
  spend_text(as, body.text.size);
  if (!is_at_end(as->rest))
    report(as, offset_of(as, as->rest.at), "expected the end of the statement");
  as->statement = heading.bytes;
  as->statement_offset = offset;
  as->directive.bytes = heading.bytes + name;
  as->rest = cursor_over(text_after(heading, rest));
  return body;
}

static Parameter *find_parameter(Parameters parameters, Text name) {
  FOR_EACH (Parameter, parameter, parameters)
    if (text_equal(parameter->name, name)) return parameter;
  return NULL;
}

// \name is an argument, \@ the number of macros that have been called, and \() nothing.
static void put_substituted(Assembler *as, Buffer *text, Text body, Parameters arguments) {
  for (;;) {
    const char *end = body.bytes + body.size;
    Text plain = take_until(&body, '\\');
    put_text(text, plain);
    if (plain.bytes + plain.size == end) return;
    Cursor rest = cursor_over(body);
    Text name = take_word(&rest);
    const Parameter *argument = find_parameter(arguments, name);
    if (argument) {
      spend_text(as, argument->value.size);
      put_text(text, argument->value);
      body = text_after(body, name.size);
    } else if (text_starts_with(body, "@")) {
      put_unsigned(text, as->pass.expansion_count);
      body = text_after(body, 1);
    } else if (text_starts_with(body, "()")) {
      body = text_after(body, 2);
    } else {
      put_char(text, '\\');
    }
  }
}

static Input expand(Assembler *as, Body body, Parameters arguments) {
  as->bytes.size = 0;
  spend_text(as, body.text.size + sizeof(SourcePart));
  put_substituted(as, &as->bytes, body.text, arguments);
  SourcePart part = {.text = {text_to_string(as->arena, buffer_text(&as->bytes)), as->bytes.size},
                     .origin = body.offset,
                     .caller = offset_of(as, as->directive.bytes)};
  return (Input){part.text, .offset = add_source_part(as->module, part)};
}

// Arguments

static bool is_sign(char c) { return c && strchr("+-*/%<>|&^=", c); }

// It ends at a comma, or at blanks that no operator bridges; within brackets at neither. Quotes
// around all of it are dropped.
static Text take_argument(Cursor *rest) {
  const char *start = rest->at, *end = start;
  if (peek(*rest) == '"') {
    end = end_of_quotation(*rest);
    Cursor after = {end, rest->end};
    if (end - start >= 2 && end[-1] == '"' &&
        (!peek(after) || peek(after) == ',' || is_blank(*end))) {
      skip(rest, (size_t)(end - start));
      return text_between(start + 1, end - 1);
    }
    end = start;
  }
  for (size_t depth = 0; !is_at_end(*rest) && (depth || *rest->at != ',');) {
    char c = *rest->at;
    if (is_blank(c)) {
      skip_blanks(rest);
      bool is_bridged = is_sign(end[-1]) || (is_sign(peek(*rest)) && is_blank(peek_at(*rest, 1)));
      if (!depth && !is_bridged) break;
      continue;
    }
    if (c == '(' || c == '[') depth++;
    if ((c == ')' || c == ']') && depth) depth--;
    end = rest->at = c == '"' || c == '\'' ? end_of_quotation(*rest) : rest->at + 1;
  }
  return text_between(start, end);
}

// For `name=value`.
static Parameter *take_keyword(Cursor *rest, Parameters parameters) {
  Cursor after = *rest;
  Parameter *parameter = find_parameter(parameters, take_word(&after));
  if (!parameter || !take(&after, '=') || peek(after) == '=') return NULL;
  *rest = after;
  return parameter;
}

static void read_arguments(Assembler *as, Parameters arguments) {
  Cursor *rest = &as->rest;
  for (uint32_t next = 0; !is_at_end(*rest); take(rest, ',')) {
    Parameter *parameter = take_keyword(rest, arguments);
    if (!parameter && next == arguments.count)
      reject(as, rest->at, "the macro '%.*s' takes %u argument%s", TEXT_ARGS(as->directive),
             arguments.count, arguments.count == 1 ? "" : "s");
    if (!parameter) parameter = &arguments.items[next++];
    Text value = parameter->takes_rest ? rest_of(*rest) : take_argument(rest);
    if (parameter->takes_rest) rest->at = rest->end;
    if (value.size) parameter->value = value;
  }
  FOR_EACH (const Parameter, parameter, arguments)
    if (parameter->is_required && !parameter->value.size)
      reject(as, as->directive.bytes, "the macro '%.*s' needs a value for '%.*s'",
             TEXT_ARGS(as->directive), TEXT_ARGS(parameter->name));
}

// Macros

static Macro *find_macro(const Assembler *as, Text name) {
  uint32_t row = name_map_find(&as->pass.macros_by_name, name);
  return row && !as->pass.macros.items[row - 1].is_purged ? &as->pass.macros.items[row - 1] : NULL;
}

static void expand_macro(Assembler *as, const Macro *macro) {
  Parameter values[MOST_PARAMETERS];
  Parameters arguments = {values, macro->parameters.count, MOST_PARAMETERS};
  for (uint32_t i = 0; i < arguments.count; i++) values[i] = macro->parameters.items[i];
  read_arguments(as, arguments);
  Input expansion = expand(as, macro->body, arguments);
  as->pass.expansion_count++;
  push_input(as, expansion.text, expansion.offset)->is_macro = true;
}

bool call_macro(Assembler *as, Text name) {
  const Macro *macro = find_macro(as, name);
  if (!macro) return false;
  as->directive = name;
  expand_macro(as, macro);
  return true;
}

static Text expect_word(Assembler *as, const char *what) {
  Text word = take_word(&as->rest);
  if (!word.size) reject_for_want_of(as, what);
  return word;
}

// NAME [:req | :vararg] [=DEFAULT]
static Parameter expect_parameter(Assembler *as, Parameters earlier) {
  Cursor *rest = &as->rest;
  Parameter parameter = {.name = expect_word(as, "a parameter's name")};
  if (find_parameter(earlier, parameter.name))
    reject(as, parameter.name.bytes, "the macro has two parameters of this name");
  if (earlier.count == MOST_PARAMETERS)
    reject(as, parameter.name.bytes, "a macro can have at most %d parameters", MOST_PARAMETERS);
  if (take(rest, ':')) {
    parameter.is_required = take_phrase(rest, "req");
    parameter.takes_rest = !parameter.is_required && take_phrase(rest, "vararg");
    if (!parameter.is_required && !parameter.takes_rest)
      reject_for_want_of(as, "'req' or 'vararg'");
  }
  if (take(rest, '=')) parameter.value = take_argument(rest);
  return parameter;
}

static void read_macro(Assembler *as, int variant) {
  (void)variant;
  SourcePass *pass = &as->pass;
  Macro macro = {.body = take_body_before_heading(as, true)};
  Text name = expect_word(as, "the macro's name");
  if (find_macro(as, name)) reject(as, name.bytes, "there is a macro of this name already");
  for (take(&as->rest, ','); !is_at_end(as->rest); take(&as->rest, ',')) {
    Parameter parameter = expect_parameter(as, macro.parameters);
    PUSH(as->arena, macro.parameters, parameter);
  }
  PUSH(as->arena, pass->macros, macro);
  *name_map_slot(as->arena, &pass->macros_by_name, name) = pass->macros.count;
  forget_known_lines(as);
}

static void read_purge(Assembler *as, int variant) {
  (void)variant;
  Text name = expect_word(as, "the macro's name");
  Macro *macro = find_macro(as, name);
  if (!macro) reject(as, name.bytes, "there is no macro of this name");
  macro->is_purged = true;
}

static void read_exit(Assembler *as, int variant) {
  (void)variant;
  SourcePass *pass = &as->pass;
  uint32_t depth = pass->inputs.count;
  while (depth && !pass->inputs.items[depth - 1].is_macro) depth--;
  if (!depth) reject(as, as->directive.bytes, "this is not within a macro");
  pass->inputs.count = depth - 1;
  close_conditions(as, pass->inputs.items[depth - 1].outer_conditions, false);
}

// Repetitions

static void read_repetition(Assembler *as, int variant) {
  (void)variant;
  Body body = take_body_before_heading(as, false);
  uint64_t count = (uint64_t)expect_number_within(as, "the count", 0, UINT32_MAX);
  if (!count || !body.text.size) return;
  spend_text(as, (count - 1) * body.text.size);
  push_input(as, body.text, body.offset)->repeats = count - 1;
}

// .irp NAME, VALUE... and .irpc NAME, CHARACTERS
static void read_iteration(Assembler *as, int takes_characters) {
  Cursor *rest = &as->rest;
  Body body = take_body_before_heading(as, false);
  Parameter parameter = {.name = expect_word(as, "a parameter's name")};
  take(rest, ',');
  Text characters = takes_characters ? take_argument(rest) : TEXT("");
  ARRAY(Input) expansions = {0};
  do {
    parameter.value =
        takes_characters ? (Text){characters.bytes, characters.size > 0} : take_argument(rest);
    if (takes_characters)
      characters = text_after(characters, parameter.value.size);
    else
      take(rest, ',');
    Input expansion = expand(as, body, (Parameters){&parameter, 1, 1});
    PUSH(as->arena, expansions, expansion);
  } while (takes_characters ? characters.size > 0 : !is_at_end(*rest));
  Input *first = push_input(as, expansions.items[0].text, expansions.items[0].offset);
  first->sequels = expansions.items + 1;
  first->repeats = expansions.count - 1;
}

static void refuse_stray_end(Assembler *as, int is_macro) {
  reject(as, as->directive.bytes, "no %s is open", is_macro ? ".macro" : ".rept, .irp or .irpc");
}

const Directive MACRO_DIRECTIVES[] = {
    {".macro", read_macro, 0},
    {".endm", refuse_stray_end, true},
    {".exitm", read_exit, 0},
    {".purgem", read_purge, 0},
    {".rept", read_repetition, 0},
    {".irp", read_iteration, false},
    {".irpc", read_iteration, true},
    {".endr", refuse_stray_end, false},
    {0},
};
