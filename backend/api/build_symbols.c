// The builder's names, their linkage and its variables.
#include <inttypes.h>
#include <stdlib.h>

#include "api/builder.h"
#include "input/ir/types.h"
#include "output/producers/variables.h"

// Names

// A new name stays undecided until a use shows whether it is a function's or a variable's.
static SymbolId symbol_of_any_kind(TdbBuilder *builder, const char *name) {
  Module *module = &builder->compilation.module;
  if (!name || !*name) fail_module(module, "a symbol needs a name");
  SymbolId id = name_map_find(&module->symbols_by_name, text_of(name));
  if (id) return id;
  id = intern_symbol(module, text_of(name), SYMBOL_EXTERNAL);
  *name_map_slot(module->arena, &builder->undecided, symbol_of(module, id)->name) = true;
  return id;
}

SymbolId symbol_named(TdbBuilder *builder, const char *name, SymbolKind kind) {
  Module *module = &builder->compilation.module;
  SymbolId id = symbol_of_any_kind(builder, name);
  Symbol *symbol = symbol_of(module, id);
  // Any other of this kind is a routine that the engine has called.
  if (symbol->kind == SYMBOL_EXTERNAL &&
      (kind == SYMBOL_FUNCTION || name_map_find(&builder->undecided, symbol->name)))
    symbol->kind = kind;
  if (symbol->kind != kind) fail_module(module, "'%s' is both a function and a variable", name);
  return id;
}

SymbolId define_symbol(TdbBuilder *builder, const char *name, SymbolKind kind) {
  Module *module = &builder->compilation.module;
  SymbolId id = symbol_named(builder, name, kind);
  Symbol *symbol = symbol_of(module, id);
  if (symbol->is_defined) fail_module(module, "'%s' is defined twice", name);
  symbol->is_defined = true;
  symbol->is_dso_local |= module->relocation_model == TDB_RELOC_STATIC;
  return id;
}

void tdb_make_internal(TdbBuilder *builder, const char *name) {
  ENTER(builder, );
  Module *module = &builder->compilation.module;
  SymbolId id = symbol_of_any_kind(builder, name);
  Symbol *symbol = symbol_of(module, id);
  if (symbol->linkage != LINKAGE_EXTERNAL) return;
  // Code that is compiled already may reach it through the global offset table, and some linkers
  // fill in the wrong address for a local symbol there.
  if (symbol->kind != SYMBOL_EXTERNAL || !name_map_find(&builder->undecided, symbol->name))
    fail_module(module, "'%s' is %s already; call tdb_make_internal before that", name,
                symbol->is_defined ? "defined" : "used in a function");
  symbol->linkage = LINKAGE_INTERNAL;
  symbol->is_dso_local = true;
}

void require_internal_definitions(TdbBuilder *builder) {
  Module *module = &builder->compilation.module;
  FOR_EACH (const Symbol, symbol, module->symbols)
    if (symbol->linkage == LINKAGE_INTERNAL && !symbol->is_defined)
      fail_module(module, "'%.*s' is internal, and is never defined", TEXT_ARGS(symbol->name));
}

// Variables

static void write_variable(TdbBuilder *builder, SymbolId symbol, const VariableImage *image) {
  if (!builder->compilation.pipeline.ends_in_mir)
    stream_variable_image(builder->compilation.file.out, symbol, image);
}

SymbolId define_bytes(TdbBuilder *builder, Text bytes) {
  Module *module = &builder->compilation.module;
  if (bytes.size && !bytes.bytes) fail_module(module, "tdb_bytes is given a size and no bytes");
  const char *name = format_string(module->arena, ".bytes.%u", builder->string_count++);
  SymbolId id = define_symbol(builder, name, SYMBOL_VARIABLE);
  Symbol *symbol = symbol_of(module, id);
  symbol->linkage = LINKAGE_PRIVATE;
  symbol->is_dso_local = true;
  symbol->size = bytes.size;
  write_variable(builder, id, &(VariableImage){.bytes = bytes, .is_constant = true});
  return id;
}

static const char *fault_of_variable(const TdbVariable *variable) {
  if (!is_power_of_two(variable->alignment) || variable->alignment >> IR_LARGEST_ALIGNMENT_LOG2 > 1)
    return "needs an alignment that is a power of two, up to 1 GiB";
  if (variable->size >> IR_LARGEST_SIZE_LOG2) return "is too large";
  if (variable->byte_count > variable->size) return "has more bytes than its size";
  if (variable->address_count > variable->size) return "has more addresses than fit in it";
  if (variable->byte_count && !variable->bytes) return "has a byte_count and no bytes";
  if (variable->address_count && !variable->addresses)
    return "has an address_count and no addresses";
  return NULL;
}

// `start` is where the address before it ends.
static const char *fault_of_address(const TdbVariable *variable, uint64_t offset, uint64_t start,
                                    unsigned size) {
  if (offset > variable->size || variable->size - offset < size) return "does not fit";
  if (offset < start) return "overlaps another";
  for (uint64_t at = offset; at < offset + size && at < variable->byte_count; at++)
    if (variable->bytes[at]) return "lies on bytes that are not zeros";
  return NULL;
}

static int compare_offsets(const void *a, const void *b) {
  uint64_t left = ((const StoredAddress *)a)->offset, right = ((const StoredAddress *)b)->offset;
  return (left > right) - (left < right);
}

static const StoredAddress *sorted_addresses(TdbBuilder *builder, const char *name,
                                             const TdbVariable *variable) {
  Module *module = &builder->compilation.module;
  size_t count = variable->address_count;
  if (!count) return NULL;
  StoredAddress *addresses = NEW_ARRAY(module->function_arena, StoredAddress, count);
  for (size_t i = 0; i < count; i++) {
    const TdbStoredAddress *given = &variable->addresses[i];
    addresses[i] =
        (StoredAddress){given->offset, symbol_of_any_kind(builder, given->name), given->addend};
  }
  qsort(addresses, count, sizeof *addresses, compare_offsets);
  unsigned size = whole_bytes(pointer_bits(module, 0));
  for (size_t i = 0; i < count; i++) {
    uint64_t offset = addresses[i].offset, start = i ? addresses[i - 1].offset + size : 0;
    const char *fault = fault_of_address(variable, offset, start, size);
    if (fault)
      fail_module(module, "in the variable '%s', the address at offset %" PRIu64 " %s", name,
                  offset, fault);
  }
  return addresses;
}

void tdb_define_variable(TdbBuilder *builder, const char *name, TdbVariable variable) {
  ENTER(builder, );
  Module *module = &builder->compilation.module;
  SymbolId id = define_symbol(builder, name, SYMBOL_VARIABLE);
  const char *fault = fault_of_variable(&variable);
  if (fault) fail_module(module, "the variable '%s' %s", name, fault);
  symbol_of(module, id)->size = variable.size;
  symbol_of(module, id)->alignment = variable.alignment;
  VariableImage image = {{variable.bytes, variable.byte_count},
                         sorted_addresses(builder, name, &variable),
                         variable.address_count,
                         variable.is_read_only};
  write_variable(builder, id, &image);
}
