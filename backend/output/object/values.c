// What aliases, sizes and differences of symbols come to.
#include <inttypes.h>

#include "output/object/object.h"

// An alias of what this file defines is a definition of its own, at the same place.
static void take_meaning(Object *object, ObjectSymbol *alias) {
  const ObjectSymbol *aliasee = symbol_at(object, alias->aliasee);
  if (!alias->aliasee || aliasee->definition == DEFINED_AS_ALIAS) {
    alias->definition = DEFINED_AS_NUMBER;
    return;
  }
  if (aliasee->definition == NOT_DEFINED || aliasee->definition == DEFINED_AS_COMMON) {
    alias->definition = DEFINED_AS_OTHER_FILES;
    return;
  }
  if (!alias->size_row && !alias->offset) alias->size_row = aliasee->size_row;
  if (alias->type == SYMBOL_TYPE_NONE || aliasee->type == SYMBOL_TYPE_INDIRECT_FUNCTION)
    alias->type = aliasee->type;
  alias->definition = aliasee->definition;
  alias->spot = aliasee->spot;
  alias->offset = wrapping_sum(alias->offset, (uint64_t)aliasee->offset);
  alias->aliasee = aliasee->aliasee;
}

// A chain may be as long as the input, so this has its own stack.
void resolve_aliases(Object *object) {
  IndexArray chain = {0};
  for (ObjectSymbolId first = 1; first < object->symbols.count; first++) {
    for (ObjectSymbolId id = first; symbol_at(object, id)->definition == DEFINED_AS_ALIAS;
         id = symbol_at(object, id)->aliasee) {
      if (symbol_at(object, id)->is_being_resolved) {
        object->circular_alias = id;
        break;
      }
      symbol_at(object, id)->is_being_resolved = true;
      PUSH(object->arena, chain, id);
    }
    while (chain.count) take_meaning(object, symbol_at(object, POP(chain)));
  }
}

ObjectValue simplified(const Object *object, ObjectValue value) {
  const ObjectSymbol *symbol = symbol_at(object, value.symbol);
  const ObjectSymbol *base = symbol_at(object, value.base);
  if (symbol->definition == DEFINED_AS_OTHER_FILES) {
    value.symbol = symbol->aliasee;
    value.addend = wrapping_sum(value.addend, (uint64_t)symbol->offset);
  }
  if (base->definition == DEFINED_AS_OTHER_FILES || base->definition == DEFINED_AS_NUMBER) {
    value.base = base->definition == DEFINED_AS_NUMBER ? 0 : base->aliasee;
    value.addend = wrapping_sum(value.addend, -(uint64_t)base->offset);
  }
  return value;
}

bool is_known_number(const Object *object, ObjectValue value, int64_t *number) {
  const ObjectSymbol *symbol = symbol_at(object, value.symbol);
  const ObjectSymbol *base = symbol_at(object, value.base);
  uint64_t rest = 0;
  if (base->spot.section && base->spot.section == symbol->spot.section)
    rest = address_of_symbol(object, symbol) - address_of_symbol(object, base);
  else if (!value.base && symbol->definition == DEFINED_AS_NUMBER)
    rest = (uint64_t)symbol->offset;
  else if (value.symbol != value.base)
    return false;
  *number = wrapping_sum(value.addend, rest);
  return true;
}

// Checks

static void require_meaning(const Object *object, ObjectSymbolId id) {
  const ObjectSymbol *symbol = symbol_at(object, id);
  if (symbol->definition == NOT_DEFINED && symbol->is_private && !symbol->has_binding)
    fail_at(object->module,
            symbol->first_use == NO_SOURCE ? source_of_symbol(object, symbol) : symbol->first_use,
            "%s is never defined, and a private label cannot be another file's",
            describe_symbol(object, id));
  if (symbol->definition == DEFINED_AS_OTHER_FILES && symbol->has_binding)
    fail_at(object->module, source_of_symbol(object, symbol),
            "%s is global, so it must stand for something that this file places, and %s is %s",
            describe_symbol(object, id), describe_symbol(object, symbol->aliasee),
            symbol_at(object, symbol->aliasee)->definition ? "common" : "undefined");
}

static void settle_size(Object *object, ObjectSymbolId id) {
  const ObjectSymbol *symbol = symbol_at(object, id);
  ObjectValue *size = &object->sizes.items[symbol->size_row - 1];
  int64_t number;
  if (!is_known_number(object, simplified(object, *size), &number))
    fail_at(object->module, source_of_symbol(object, symbol),
            "the size of %s must be a number, or the distance between two labels in one section",
            describe_symbol(object, id));
  if (number < 0)
    fail_at(object->module, source_of_symbol(object, symbol),
            "the size of %s is %" PRId64 ", below 0", describe_symbol(object, id), number);
  *size = (ObjectValue){.addend = number};
}

void settle_symbols(Object *object) {
  if (object->circular_alias)
    fail_at(object->module, source_of_symbol(object, symbol_at(object, object->circular_alias)),
            "%s is defined in terms of itself", describe_symbol(object, object->circular_alias));
  for (ObjectSymbolId id = 1; id < object->symbols.count; id++) require_meaning(object, id);
  for (ObjectSymbolId id = 1; id < object->symbols.count; id++)
    if (symbol_at(object, id)->size_row) settle_size(object, id);
  FOR_EACH_SECTION (section, object) {
    const ObjectSymbol *partner = symbol_at(object, section->linked_to);
    if (section->linked_to && !partner->spot.section)
      fail_at(object->module, source_of_symbol(object, partner),
              "the section '%.*s' is linked to %s, which is in no section of this file",
              TEXT_ARGS(section->header.name), describe_symbol(object, section->linked_to));
  }
}
