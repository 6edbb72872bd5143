// A constraint is a role, modifiers, and codes that each allow some places:
//
//   =&rm|{x9}    an output, written early, in a register or in memory; or else in x9
//
// Any one alternative serves, so this takes the first.
#include "translate/asm_constraints.h"

#include <strings.h>

#include "mir/registers.h"
#include "mir/restrictions.h"
#include "mir/settings.h"

void refuse_constraint(const Builder *builder, Text text, const char *reason) {
  fail_in(builder->function, builder->source, "the constraint '%.*s' is not supported: %s",
          TEXT_ARGS(text), reason);
}

static bool accept(Text *rest, char mark) {
  if (!rest->size || *rest->bytes != mark) return false;
  *rest = text_after(*rest, 1);
  return true;
}

static bool is_spelled(Text name, const char *spelling) {
  return strlen(spelling) == name.size && !strncasecmp(name.bytes, spelling, name.size);
}

static Register find_register(const TdbTarget *target, Text name) {
  const TdbRegisterTables *tables = target->registers;
  for (Register reg = 1; reg < tables->register_count; reg++)
    if (is_spelled(name, tables->registers[reg].name) ||
        is_spelled(name, tables->registers[reg].asm_name))
      return reg;
  for (unsigned i = 0; i < tables->alias_count; i++)
    if (is_spelled(name, tables->aliases[i].name)) return tables->aliases[i].reg;
  return NO_REGISTER;
}

// The size of the code at the start of `rest`, which may lie beyond its end. `*prefix_size` bytes
// of it only say how long it is.
static size_t measure_code(Text rest, size_t *prefix_size) {
  const char *bytes = rest.bytes;
  size_t size = 1;
  *prefix_size = 0;
  if (*bytes == '{') {
    while (size < rest.size && bytes[size] != '}') size++;
    return size + 1;
  }
  if (*bytes == '^') {
    *prefix_size = 1;
    return strlen("^Yi");
  }
  if (*bytes == '@' && rest.size > 1 && is_digit(bytes[1])) {
    *prefix_size = 2;
    return 2 + (size_t)(bytes[1] - '0');
  }
  while (is_digit(*bytes) && size < rest.size && is_digit(bytes[size])) size++;
  return size;
}

static uint32_t number_in(Text digits) {
  uint32_t number = 0;
  for (size_t i = 0; i < digits.size && number < UINT16_MAX; i++)
    number = number * 10 + (uint32_t)(digits.bytes[i] - '0');
  return number;
}

static const char *name_register(const Function *function, Constraint *constraint, Text name) {
  if (text_starts_with(name, "@")) return "an empty template sets no flag";
  Register reg = find_register(function->target, name);
  if (!reg)
    return format_string(function->arena, "the description of %s has no such register",
                         function->target->name);
  const char *reason = register_info(function->target, reg)->is_reserved
                           ? "that register is reserved"
                           : reason_for_reserving(function, reg);
  if (!reason) constraint->reg = reg;
  return reason;
}

// Null if the code can be honoured, and else the reason.
static const char *apply_code(const Function *function, Constraint *constraint, Text code) {
  if (!code.size) return "it has an empty code";
  if (*code.bytes == '{')
    return name_register(function, constraint, (Text){code.bytes + 1, code.size - 2});
  if (is_digit(*code.bytes)) {
    if (constraint->role != CONSTRAINT_INPUT) return "only an input can name an output";
    constraint->is_tied = true;
    constraint->tie = number_in(code);
    return NULL;
  }
  const TdbTarget *target = function->target;
  const TdbSettingEffect *effect =
      find_setting(function->arena, target, (Setting){TDB_SETTING_CONSTRAINT, .key = code});
  if (effect) return effect->refusal;
  return target->settings->refuses_unlisted
             ? format_string(function->arena, "the description of %s does not list '%.*s'",
                             target->name, TEXT_ARGS(code))
             : NULL;
}

Constraint read_constraint(const Builder *builder, Text text) {
  Constraint constraint = {.text = text};
  Text rest = text;
  if (accept(&rest, '~'))
    constraint.role = CONSTRAINT_CLOBBER;
  else if (accept(&rest, '='))
    constraint.role = CONSTRAINT_OUTPUT;
  constraint.is_indirect = accept(&rest, '*');
  // No instruction runs, so none writes early, and none cares for the order of its inputs.
  while (accept(&rest, '&') || accept(&rest, '%')) continue;

  bool is_honoured = constraint.role == CONSTRAINT_CLOBBER;
  const char *reason = "it allows no place";
  while (rest.size && *rest.bytes != '|') {
    size_t prefix_size, size = measure_code(rest, &prefix_size);
    if (size > rest.size) refuse_constraint(builder, text, "it ends within a code");
    Text code = {rest.bytes + prefix_size, size - prefix_size};
    if (prefix_size && code.size && *code.bytes == '{')
      refuse_constraint(builder, text, "a code of several letters holds a brace");
    reason = apply_code(builder->function, &constraint, code);
    is_honoured |= !reason;
    rest = text_after(rest, size);
  }
  if (!is_honoured) refuse_constraint(builder, text, reason);
  return constraint;
}
