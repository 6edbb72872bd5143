// Symbols that are assigned a value, the distances between labels, and whether a pass was right
// about them.
#include "assembler/symbols.h"

// Most variables are replaced by their value where they are used. One that is assigned an address
// once stays a symbol, so that it can be global or weak, and needs no second pass if a use
// precedes.
typedef struct Variable {
  SymbolId symbol;
  SymbolicValue value, first_value; // in this pass
  SymbolicValue forecast;           // the first value in the pass before
  bool has_forecast, is_reassigned;
  bool has_given_forecast, is_streamed;
} Variable;

enum { LONGEST_ALIAS_CHAIN = 100 };

static bool is_address(const SymbolicValue *value) {
  return value->label.kind && !value->base.kind && !value->relocation;
}

static bool is_replaced(const Variable *variable, const SymbolicValue *value) {
  return variable->is_reassigned || !is_address(value);
}

static Variable *variable_of(Assembler *as, SymbolId symbol) {
  uint32_t row = name_of(as, symbol)->variable;
  return row ? &as->variables.items[row - 1] : NULL;
}

static bool is_assigned(Assembler *as, SymbolId symbol) {
  return name_of(as, symbol)->definition == DEFINED_AS_VARIABLE;
}

// The present value, or else the forecast. Null for what is no variable.
static const SymbolicValue *known_value(Assembler *as, SymbolId symbol) {
  const Variable *variable = variable_of(as, symbol);
  if (!variable) return NULL;
  if (is_assigned(as, symbol)) return &variable->value;
  return variable->has_forecast && !name_of(as, symbol)->definition ? &variable->forecast : NULL;
}

void begin_assignment(Assembler *as, SymbolId symbol, const char *at) {
  if (is_assigned(as, symbol))
    variable_of(as, symbol)->is_reassigned = true;
  else if (name_of(as, symbol)->definition)
    note_definition(as, symbol, DEFINED_AS_VARIABLE, at);
}

void assign(Assembler *as, SymbolId symbol, SymbolicValue value, const char *at) {
  if (value.label.kind == LABEL_BLOCK || value.base.kind == LABEL_BLOCK)
    reject(as, at, "a symbol cannot stand for a label of the compiler's");
  if (value.base.kind) fold_distance(as, &value, at);
  value.label = lasting_label(as, value.label);
  value.base = lasting_label(as, value.base);
  if (!variable_of(as, symbol)) {
    PUSH(as->arena, as->variables, (Variable){.symbol = symbol});
    name_of(as, symbol)->variable = as->variables.count;
  }
  Variable *variable = variable_of(as, symbol);
  variable->value = value;
  if (is_assigned(as, symbol)) return;
  variable->first_value = value;
  note_definition(as, symbol, DEFINED_AS_VARIABLE, at);
  // A known line may have been read as it was because this name was no number.
  if (name_of(as, symbol)->was_named && !is_address(&value)) forget_known_lines(as);
}

SymbolicValue value_of_symbol(Assembler *as, SymbolId symbol, const char *at) {
  const SymbolicValue *value = known_value(as, symbol);
  Variable *variable = variable_of(as, symbol);
  if (!value || !is_replaced(variable, value)) return address_of_symbol(as, symbol, at);
  as->depends_on_place = true;
  variable->has_given_forecast |= !is_assigned(as, symbol);
  return *value;
}

bool stands_for_itself(Assembler *as, SymbolId symbol, const char *at) {
  const SymbolicValue *value = known_value(as, symbol);
  if (value && is_replaced(variable_of(as, symbol), value)) return false;
  SymbolicValue address = address_of_symbol(as, symbol, at);
  note_use(as, &address);
  return true;
}

// Distances

// The label that a symbol stands for, and adds to `offset` how far after it. 0 after a cycle.
static SymbolId follow_aliases(Assembler *as, SymbolId symbol, uint64_t *offset) {
  for (unsigned step = 0; step < LONGEST_ALIAS_CHAIN; step++) {
    const SymbolicValue *value = known_value(as, symbol);
    if (!value || !is_address(value)) return symbol;
    *offset += (uint64_t)value->addend;
    symbol = value->label.symbol;
  }
  return 0;
}

// A label that no layout has had is guessed to lie at the other one.
static Distance measure_distance(Assembler *as, Distance distance) {
  uint64_t to = 0, from = 0;
  SymbolId label = follow_aliases(as, distance.label, &to);
  SymbolId base = follow_aliases(as, distance.base, &from);
  distance.is_number = true;
  if (label != base && label < as->places.count && base < as->places.count) {
    Place end = as->places.items[label], start = as->places.items[base];
    distance.is_number = end.section && end.section == start.section;
    to += end.offset;
    from += start.offset;
  }
  distance.bytes = distance.is_number ? (int64_t)(to - from) : 0;
  return distance;
}

bool fold_distance(Assembler *as, SymbolicValue *value, const char *at) {
  if (!value->label.kind || !value->base.kind) return false;
  note_use(as, value);
  Distance distance = {.source = offset_of(as, at)};
  distance.label = lasting_label(as, value->label).symbol;
  distance.base = lasting_label(as, value->base).symbol;
  distance = measure_distance(as, distance);
  PUSH(as->arena, as->pass.distances, distance);
  as->depends_on_place = true;
  if (!distance.is_number) return false;
  value->label = value->base = (Label){0};
  value->addend = (int64_t)((uint64_t)value->addend + (uint64_t)distance.bytes);
  return true;
}

// The end of a pass

void stream_variables(Assembler *as) {
  FOR_EACH (Variable, variable, as->variables) {
    SymbolId symbol = variable->symbol;
    if (!is_assigned(as, symbol) || variable->is_streamed) continue;
    variable->is_streamed = true;
    const SymbolicValue *value = &variable->value;
    Name name = *name_of(as, symbol);
    Text text = symbol_of(as->module, symbol)->name;
    if (!follow_aliases(as, symbol, &(uint64_t){0})) {
      report(as, name.defined_at, "'%.*s' is defined in terms of itself", TEXT_ARGS(text));
    } else if (is_address(value) || is_plain_number(value)) {
      note_use(as, value);
      // Later lines of a compilation may yet name it.
      variable->is_streamed = !is_private(as, symbol) || name.was_named;
      if (variable->is_streamed) as->pass.out->alias(as->pass.out, symbol_label(symbol), value);
    } else if (name.is_bound) {
      report(as, name.defined_at, "'%.*s' is global, so it must be a number or an address",
             TEXT_ARGS(text));
    }
  }
}

SourceOffset find_wrong_assumption(Assembler *as) {
  FOR_EACH (const Variable, variable, as->variables) {
    const Name *name = name_of(as, variable->symbol);
    bool exists = name->definition == DEFINED_AS_VARIABLE;
    if (exists && name->was_named && is_replaced(variable, &variable->first_value))
      return name->named_at;
    if (variable->has_given_forecast &&
        !(exists && same_value(&variable->forecast, &variable->first_value)))
      return exists ? name->defined_at : symbol_of(as->module, variable->symbol)->source;
  }
  FOR_EACH (const Distance, assumed, as->pass.distances) {
    Distance real = measure_distance(as, *assumed);
    if (real.is_number != assumed->is_number || real.bytes != assumed->bytes)
      return assumed->source;
  }
  return NO_SOURCE;
}

void start_symbols_again(Assembler *as) {
  FOR_EACH (Variable, variable, as->variables)
    *variable = (Variable){variable->symbol, .forecast = variable->first_value,
                           .has_forecast = is_assigned(as, variable->symbol),
                           .is_reassigned = variable->is_reassigned};
  FOR_EACH (Name, name, as->names)
    *name = (Name){.is_section = name->is_section, .variable = name->variable};
}
