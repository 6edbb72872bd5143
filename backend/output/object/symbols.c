// Labels as the object's symbols: the events about them, and their names.
#include "output/object/object.h"
#include "output/symbol_names.h"
#include "tdbackend/tables/assembly.h"

static ObjectSymbolId add_symbol(Object *object, Label label, bool is_private) {
  ObjectSymbol symbol = {
      .label = label, .first_use = NO_SOURCE, .type = SYMBOL_TYPE_NONE, .is_private = is_private};
  PUSH(object->arena, object->symbols, symbol);
  return object->symbols.count - 1;
}

ObjectSymbolId new_label_at(Object *object, Spot spot) {
  ObjectSymbolId id = add_symbol(object, (Label){LABEL_HERE, {0}}, true);
  symbol_at(object, id)->definition = DEFINED_AT_SPOT;
  symbol_at(object, id)->spot = spot;
  return id;
}

static ObjectSymbolId *entry_in(Object *object, IndexArray *map, uint32_t key) {
  while (map->count <= key) PUSH(object->arena, *map, 0);
  return &map->items[key];
}

static ObjectSymbolId add_named_symbol(Object *object, SymbolId id) {
  Module *module = object->module;
  Symbol symbol = *symbol_of(module, id);
  Text name = bare_name(&symbol);
  if (symbol.linkage == LINKAGE_PRIVATE) return add_symbol(object, symbol_label(id), true);
  // With the mark and without, it is one symbol to the linker.
  SymbolId plain = name.size < symbol.name.size && !text_starts_with(name, "\1")
                       ? intern_symbol(module, name, SYMBOL_EXTERNAL)
                       : id;
  return plain != id && symbol_of(module, plain)->linkage != LINKAGE_PRIVATE
             ? symbol_for(object, symbol_label(plain), (Spot){0}, NO_SOURCE)
             : add_symbol(object, symbol_label(id), false);
}

ObjectSymbolId symbol_for(Object *object, Label label, Spot here, SourceOffset source) {
  if (label.kind == LABEL_NONE) return 0;
  if (label.kind == LABEL_HERE) return new_label_at(object, here);
  IndexArray *map = label.kind == LABEL_SYMBOL  ? &object->by_symbol
                    : label.kind == LABEL_BLOCK ? &object->by_block
                                                : &object->by_local_alias;
  ObjectSymbolId id = *entry_in(object, map, label.symbol);
  if (!id) {
    id = label.kind == LABEL_SYMBOL ? add_named_symbol(object, label.symbol)
                                    : add_symbol(object, label, true);
    map->items[label.symbol] = id;
  }
  if (symbol_at(object, id)->first_use == NO_SOURCE) symbol_at(object, id)->first_use = source;
  return id;
}

ObjectValue value_for(Object *object, const SymbolicValue *value, Spot here, SourceOffset source) {
  ObjectSymbolId symbol = symbol_for(object, value->label, here, source);
  return (ObjectValue){symbol, symbol_for(object, value->base, here, source), value->addend};
}

// A pinned label that names no symbol is a block whose number is the object's symbol.
Label pin_label(Object *object, Label label, Spot here, SourceOffset source) {
  ObjectSymbolId id = symbol_for(object, label, here, source);
  return !id || names_symbol(label) ? label : (Label){LABEL_BLOCK, .block = id};
}

static ObjectSymbolId pinned_symbol(Object *object, Label label) {
  return label.kind == LABEL_BLOCK ? label.block : symbol_for(object, label, (Spot){0}, NO_SOURCE);
}

ObjectValue pinned_value(Object *object, const SymbolicValue *value) {
  ObjectSymbolId symbol = pinned_symbol(object, value->label);
  return (ObjectValue){symbol, pinned_symbol(object, value->base), value->addend};
}

// Names

void put_symbol_name(Buffer *text, const Object *object, const ObjectSymbol *symbol) {
  const Symbol *named = symbol_of(object->module, symbol->label.symbol);
  bool is_alias = symbol->label.kind == LABEL_LOCAL_ALIAS;
  if (is_alias || (symbol->is_private && !named->is_verbatim)) {
    put_string(text, object->module->target->assembly->private_prefix);
    put_string(text, is_alias ? LOCAL_ALIAS_SEPARATOR : private_separator(named));
  }
  put_text(text, bare_name(named));
}

const char *describe_symbol(const Object *object, ObjectSymbolId id) {
  const ObjectSymbol *symbol = symbol_at(object, id);
  if (!id) return "a number";
  if (!names_symbol(symbol->label)) return "a label";
  Buffer text = {.arena = object->arena};
  put_char(&text, '\'');
  put_symbol_name(&text, object, symbol);
  put_char(&text, '\'');
  return buffer_string(&text);
}

SourceOffset source_of_symbol(const Object *object, const ObjectSymbol *symbol) {
  SourceOffset own = names_symbol(symbol->label)
                         ? symbol_of(object->module, symbol->label.symbol)->source
                         : NO_SOURCE;
  return own == NO_SOURCE ? symbol->first_use : own;
}

// Events

static ObjectSymbol *named(Streamer *out, SymbolId symbol) {
  Object *object = object_of(out);
  ObjectSymbolId id = symbol_for(object, symbol_label(symbol), (Spot){0}, NO_SOURCE);
  return symbol_at(object, id);
}

static ObjectSymbol *define(Object *object, Label label, Definition definition) {
  ObjectSymbolId id = symbol_for(object, label, (Spot){0}, NO_SOURCE);
  ObjectSymbol *symbol = symbol_at(object, id);
  if (symbol->definition != NOT_DEFINED)
    fail_at(object->module, source_of_symbol(object, symbol), "%s is defined twice",
            describe_symbol(object, id));
  symbol->definition = definition;
  return symbol;
}

static void define_label(Streamer *out, Label label) {
  Object *object = object_of(out);
  define(object, label, DEFINED_AT_SPOT)->spot = end_of(object->current);
}

static void define_alias(Streamer *out, Label label, const SymbolicValue *value) {
  Object *object = object_of(out);
  ObjectSymbol *alias = define(object, label, DEFINED_AS_ALIAS);
  SourceOffset source = source_of_symbol(object, alias);
  alias->offset = value->addend;
  ObjectSymbolId aliasee = symbol_for(object, value->label, end_of(object->current), source);
  symbol_at(object, symbol_for(object, label, (Spot){0}, NO_SOURCE))->aliasee = aliasee;
}

static void set_size(Streamer *out, SymbolId symbol, const SymbolicValue *size) {
  Object *object = object_of(out);
  named(out, symbol)->size_row = object->sizes.count + 1;
  ObjectValue value =
      value_for(object, size, end_of(object->current), symbol_of(object->module, symbol)->source);
  PUSH(object->arena, object->sizes, value);
}

static void define_common(Streamer *out, SymbolId id, uint64_t size, uint32_t alignment) {
  ObjectSymbol *symbol = define(object_of(out), symbol_label(id), DEFINED_AS_COMMON);
  symbol->offset = alignment ? alignment : 1;
  if (symbol->type == SYMBOL_TYPE_NONE) symbol->type = SYMBOL_TYPE_OBJECT;
  set_size(out, id, &(SymbolicValue){.addend = (int64_t)size});
}

static void set_binding(Streamer *out, SymbolId id, Binding binding) {
  ObjectSymbol *symbol = named(out, id);
  symbol->has_binding = true;
  symbol->binding = binding;
}

static void set_visibility(Streamer *out, SymbolId symbol, Visibility visibility) {
  named(out, symbol)->visibility = visibility;
}

static void set_type(Streamer *out, SymbolId symbol, SymbolType type) {
  named(out, symbol)->type = type;
}

static void add_file_name(Streamer *out, Text name) {
  Object *object = object_of(out);
  name = copy_text(object->arena, name);
  PUSH(object->arena, object->file_names, name);
}

static void begin_function(Streamer *out, SymbolId symbol) { object_of(out)->function = symbol; }

static void end_function(Streamer *out) {
  object_of(out)->function = 0;
  object_of(out)->by_block.count = 0;
}

void set_symbol_events(Streamer *out) {
  out->label = define_label;
  out->alias = define_alias;
  out->common = define_common;
  out->symbol_size = set_size;
  out->binding = set_binding;
  out->visibility = set_visibility;
  out->symbol_type = set_type;
  out->file_symbol = add_file_name;
  out->begin_function = begin_function;
  out->end_function = end_function;
}
