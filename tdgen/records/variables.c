#include "tdgen/records/variables.h"

#include "tdgen/records/bits.h"

// An operand, or the source of a run of bits. May be null.
static const Value *part_at(const Value *value, uint32_t index) {
  if (value->kind != VALUE_BITS) return value->operands[index];
  return has_source(&runs_of(value)[index]) ? runs_of(value)[index].source : NULL;
}

bool mentions(const Value *value, const Value *variable) {
  if (value == variable) return true;
  if (!value || !(value->variables & variable->variables)) return false;
  for (uint32_t i = 0; i < value->count; i++)
    if (mentions(part_at(value, i), variable)) return true;
  return false;
}

static bool has_unshadowed(const Value *value, const Shadow *outer) {
  if (!value || !(value->variables & HOLDS_ITERATION_VARIABLE)) return false;
  if (value->kind == VALUE_VARIABLE) return !is_shadowed(outer, value);
  Shadow declared[2], *next = declared;
  const Shadow *in_body = outer;
  for (uint32_t i = 0; i < value->count; i++) {
    if (declares_variable(value, i)) {
      *next = (Shadow){in_body, value->operands[i]->as.name};
      in_body = next++;
    } else if (has_unshadowed(part_at(value, i), i + 1 == value->count ? in_body : outer)) {
      return true;
    }
  }
  return false;
}

bool has_free_variable(const Value *value) {
  return value->variables & HOLDS_VARIABLE & ~HOLDS_ITERATION_VARIABLE ||
         has_unshadowed(value, NULL);
}
