// Reads and writes templates. Their syntax is LLVM's:
//
//   $2  ${2:k}        an operand, and one with a modifier
//   $[2]  $[2:H]      in MIR, the memory at operands 2 and 3
//   ${:uid}           a number that no other statement of the module has
//   ${:comment}  ${:private}  $$
//   $(a$|b$)          one text for each dialect, of which the first is ours
#include "mir/asm_template.h"

#include "tdbackend/tables/assembly.h"

typedef enum Dialect { IN_EVERY_DIALECT, IN_OWN_DIALECT, IN_OTHER_DIALECT } Dialect;

typedef struct TemplateReader {
  const Builder *builder;
  TemplateSyntax syntax;
  Text rest;
  const char *dollar; // the one that is being read
  Dialect dialect;
  Buffer literal;
  AsmTemplate *template;
} TemplateReader;

static noreturn void refuse_escape(const TemplateReader *reader, const char *reason) {
  enum { MOST_SHOWN = 12 };
  Text shown = {reader->dollar, 1};
  const char *end = reader->rest.bytes + reader->rest.size;
  while (shown.size < MOST_SHOWN && shown.bytes + shown.size < end &&
         shown.bytes[shown.size] > ' ' && shown.bytes[shown.size] <= '~')
    shown.size++;
  fail_in(reader->builder->function, reader->builder->source, "the template is wrong at '%.*s': %s",
          TEXT_ARGS(shown), reason);
}

static bool accept(TemplateReader *reader, const char *bytes) {
  if (!text_starts_with(reader->rest, bytes)) return false;
  reader->rest = text_after(reader->rest, strlen(bytes));
  return true;
}

static void add_text(TemplateReader *reader, Text text) {
  if (reader->dialect != IN_OTHER_DIALECT) put_text(&reader->literal, text);
}

static void add_part(TemplateReader *reader, AsmPart part) {
  if (reader->dialect == IN_OTHER_DIALECT) return;
  Arena *arena = reader->literal.arena;
  part.text = text_to_string(arena, buffer_text(&reader->literal));
  PUSH(arena, reader->template->parts, part);
  reader->literal.size = 0;
}

// `closer` is empty for a bare number.
static void read_operand(TemplateReader *reader, AsmPartKind kind, const char *closer) {
  AsmPart part = {.kind = kind};
  Text *rest = &reader->rest;
  if (!rest->size || !is_digit(*rest->bytes))
    refuse_escape(reader, "expected an operand's number; a dollar sign is written $$");
  for (; rest->size && is_digit(*rest->bytes); *rest = text_after(*rest, 1)) {
    part.operand = 10 * part.operand + digit_value(*rest->bytes);
    if (part.operand > UINT16_MAX) refuse_escape(reader, "there is no such operand");
  }
  if (*closer && accept(reader, ":")) {
    if (!rest->size || !is_word_character(*rest->bytes))
      refuse_escape(reader, "expected a modifier after the colon");
    part.modifier = *rest->bytes;
    *rest = text_after(*rest, 1);
  }
  if (!accept(reader, closer))
    refuse_escape(reader, "expected a number, at most a modifier of one letter, and the bracket");
  add_part(reader, part);
}

// Outside a choice of dialects, the last two stand for the signs from which clang made them.
static bool accept_dialect_sign(TemplateReader *reader) {
  bool is_in_choice = reader->dialect != IN_EVERY_DIALECT;
  if (accept(reader, "(")) {
    if (is_in_choice) refuse_escape(reader, "a choice of dialects cannot hold another");
    reader->dialect = IN_OWN_DIALECT;
  } else if (accept(reader, "|")) {
    if (is_in_choice)
      reader->dialect = IN_OTHER_DIALECT;
    else
      add_text(reader, TEXT("|"));
  } else if (accept(reader, ")")) {
    if (!is_in_choice) add_text(reader, TEXT("}"));
    reader->dialect = IN_EVERY_DIALECT;
  } else {
    return false;
  }
  return true;
}

static void read_escape(TemplateReader *reader) {
  const TdbAssemblyTables *assembly = reader->builder->function->target->assembly;
  if (accept(reader, "$"))
    add_text(reader, TEXT("$"));
  else if (accept(reader, "{:comment}"))
    add_text(reader, text_of(assembly->comment));
  else if (accept(reader, "{:private}"))
    add_text(reader, text_of(assembly->private_prefix));
  else if (accept(reader, "{:uid}"))
    add_part(reader, (AsmPart){.kind = ASM_PART_UNIQUE_NUMBER});
  else if (accept(reader, "{:"))
    refuse_escape(reader, "expected ${:uid}, ${:comment} or ${:private}");
  else if (accept(reader, "{"))
    read_operand(reader, ASM_PART_OPERAND, "}");
  else if (reader->syntax == TEMPLATE_OF_MIR && accept(reader, "["))
    read_operand(reader, ASM_PART_MEMORY, "]");
  else if (!accept_dialect_sign(reader))
    read_operand(reader, ASM_PART_OPERAND, "");
}

AsmTemplate *read_asm_template(const Builder *builder, Text text, TemplateSyntax syntax) {
  Function *function = builder->function;
  // MIR's spelling may be a few times as long as the one that it was made from.
  if (syntax == TEMPLATE_OF_IR && text.size > MOST_TEMPLATE_BYTES)
    fail_in(function, builder->source, "a template of more than %d bytes is not supported",
            MOST_TEMPLATE_BYTES);
  if (text.size && memchr(text.bytes, 0, text.size))
    fail_in(function, builder->source, "the template holds a zero byte, which assembly cannot");
  TemplateReader reader = {builder, syntax, text, .literal = {.arena = function->arena},
                           .template = NEW(function->arena, AsmTemplate)};
  while (reader.rest.size) {
    reader.dollar = memchr(reader.rest.bytes, '$', reader.rest.size);
    add_text(&reader, take_until(&reader.rest, '$'));
    if (reader.dollar) read_escape(&reader);
  }
  if (reader.dialect != IN_EVERY_DIALECT)
    fail_in(function, builder->source, "a choice of dialects in the template has no '$)'");
  add_part(&reader, (AsmPart){.kind = ASM_PART_END});
  return reader.template;
}

void put_asm_template(Buffer *out, const AsmTemplate *template) {
  FOR_EACH (const AsmPart, part, template->parts) {
    for (const char *c = part->text; *c; c++) {
      if (*c == '$') put_char(out, '$');
      put_char(out, *c);
    }
    if (part->kind == ASM_PART_UNIQUE_NUMBER) put_string(out, "${:uid}");
    if (part->kind != ASM_PART_OPERAND && part->kind != ASM_PART_MEMORY) continue;
    const char *brackets = part->kind == ASM_PART_MEMORY ? "[]" : "{}";
    put_format(out, "$%c%u", brackets[0], part->operand);
    if (part->modifier) put_format(out, ":%c", part->modifier);
    put_char(out, brackets[1]);
  }
}

bool is_blank_template(const AsmTemplate *template) {
  const char *text = template->parts.items[0].text;
  return template->parts.count == 1 && !text[strspn(text, " \t\n")];
}
