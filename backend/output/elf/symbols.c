// The table of symbols. The local ones come first: files, sections, marks, labels and groups.
#include "output/elf/file.h"
#include "tdbackend/tables/assembly.h"

static uint32_t end_string(ElfOutput *elf, size_t start, SourceOffset source) {
  Buffer *strings = &elf->strings;
  put_char(strings, 0);
  if (start + strlen(strings->bytes + start) + 1 != strings->size)
    fail_at(elf->object->module, source,
            "the name that starts with '%s' holds a zero byte, which is not supported",
            strings->bytes + start);
  return (uint32_t)start;
}

uint32_t add_elf_string(ElfOutput *elf, const char *prefix, Text name) {
  size_t start = elf->strings.size;
  put_string(&elf->strings, prefix);
  put_text(&elf->strings, name);
  return end_string(elf, start, NO_SOURCE);
}

typedef struct SymbolEntry {
  uint32_t name;
  uint8_t binding, type, visibility; // ELF's STB_, STT_ and STV_ numbers
  uint32_t section;                  // its index, or 0 if `special` says where the symbol is
  uint16_t special;
  uint64_t value, size;
} SymbolEntry;

// Gives its index.
static uint32_t put_entry(ElfOutput *elf, SymbolEntry entry) {
  Buffer *bytes = &elf->symbols;
  bool is_long = entry.section >= SHN_LORESERVE, is_wide = elf->word_size == sizeof(uint64_t);
  put_word32(elf, bytes, entry.name);
  if (!is_wide) {
    put_word(elf, bytes, entry.value);
    put_word(elf, bytes, entry.size);
  }
  put_char(bytes, (char)ELF64_ST_INFO(entry.binding, entry.type));
  put_char(bytes, (char)entry.visibility);
  put_half(elf, bytes, is_long ? SHN_XINDEX : entry.section ? entry.section : entry.special);
  if (is_wide) {
    put_word(elf, bytes, entry.value);
    put_word(elf, bytes, entry.size);
  }
  if (has_long_indices(elf)) put_word32(elf, &elf->long_indices, is_long ? entry.section : 0);
  return elf->symbol_count++;
}

// The object's symbols

static SectionFlags flags_around(const Object *object, const ObjectSymbol *symbol) {
  return symbol->spot.section ? section_at(object, symbol->spot.section)->header.flags : 0;
}

// A private label in code gets the one name that disassemblers leave out of their listings.
static uint32_t add_name(ElfOutput *elf, const ObjectSymbol *symbol) {
  const Object *object = elf->object;
  if (!names_symbol(symbol->label) ||
      (symbol->is_private && is_local(symbol) && flags_around(object, symbol) & SECTION_EXECUTABLE))
    return add_elf_string(elf, object->module->target->assembly->private_prefix, TEXT("0 "));
  size_t start = elf->strings.size;
  put_symbol_name(&elf->strings, object, symbol);
  return end_string(elf, start, source_of_symbol(object, symbol));
}

static void require_fit(const ElfOutput *elf, ObjectSymbolId id, const SymbolEntry *entry) {
  const Object *object = elf->object;
  bool is_negative = (int64_t)entry->value == sign_extend(entry->value, 32);
  if (elf->word_size == sizeof(uint32_t) &&
      (entry->size > UINT32_MAX || (entry->value > UINT32_MAX && !is_negative)))
    fail_at(object->module, source_of_symbol(object, symbol_at(object, id)),
            "the value or the size of %s does not fit in 32 bits", describe_symbol(object, id));
}

static void put_symbol(ElfOutput *elf, ObjectSymbolId id) {
  static const uint8_t BINDINGS[] = {
      [BINDING_GLOBAL] = STB_GLOBAL, [BINDING_WEAK] = STB_WEAK, [BINDING_UNIQUE] = STB_GNU_UNIQUE};
  static const uint8_t TYPES[] = {[SYMBOL_TYPE_FUNCTION] = STT_FUNC,
                                  [SYMBOL_TYPE_OBJECT] = STT_OBJECT,
                                  [SYMBOL_TYPE_THREAD_LOCAL] = STT_TLS,
                                  [SYMBOL_TYPE_INDIRECT_FUNCTION] = STT_GNU_IFUNC,
                                  [SYMBOL_TYPE_NONE] = STT_NOTYPE};
  static const uint8_t VISIBILITIES[] = {[VISIBILITY_DEFAULT] = STV_DEFAULT,
                                         [VISIBILITY_HIDDEN] = STV_HIDDEN,
                                         [VISIBILITY_PROTECTED] = STV_PROTECTED,
                                         [VISIBILITY_INTERNAL] = STV_INTERNAL};
  const Object *object = elf->object;
  const ObjectSymbol *symbol = symbol_at(object, id);
  SymbolEntry entry = {
      .name = add_name(elf, symbol),
      .binding = is_local(symbol) ? STB_LOCAL : BINDINGS[symbol->binding],
      .type = flags_around(object, symbol) & SECTION_THREAD_LOCAL ? STT_TLS : TYPES[symbol->type],
      .visibility = VISIBILITIES[symbol->visibility],
      .section = elf->section_indices[symbol->spot.section],
      .special = symbol->definition == DEFINED_AS_NUMBER   ? SHN_ABS
                 : symbol->definition == DEFINED_AS_COMMON ? SHN_COMMON
                                                           : SHN_UNDEF,
      .value = symbol->spot.section ? address_of_symbol(object, symbol) : (uint64_t)symbol->offset,
      .size = symbol->size_row ? (uint64_t)object->sizes.items[symbol->size_row - 1].addend : 0,
  };
  require_fit(elf, id, &entry);
  elf->has_gnu_extensions |= entry.binding == STB_GNU_UNIQUE || entry.type == STT_GNU_IFUNC;
  elf->symbol_indices[id] = put_entry(elf, entry);
}

static bool is_listed(const ObjectSymbol *symbol) {
  if (symbol->definition == DEFINED_AS_OTHER_FILES) return false;
  return !symbol->is_private || symbol->is_relocated || !is_local(symbol);
}

static void put_symbols(ElfOutput *elf, bool are_local) {
  for (ObjectSymbolId id = 1; id < elf->object->symbols.count; id++) {
    const ObjectSymbol *symbol = symbol_at(elf->object, id);
    if (is_listed(symbol) && is_local(symbol) == are_local) put_symbol(elf, id);
  }
}

// The others

static void put_files_and_sections(ElfOutput *elf) {
  const Object *object = elf->object;
  FOR_EACH (const Text, name, object->file_names)
    put_entry(elf,
              (SymbolEntry){add_elf_string(elf, "", *name), .type = STT_FILE, .special = SHN_ABS});
  FOR_EACH_SECTION (section, object)
    if (section->is_relocated)
      elf->section_symbol_indices[section->id] = put_entry(
          elf, (SymbolEntry){.type = STT_SECTION, .section = elf->section_indices[section->id]});
  FOR_EACH (const Mark, mark, object->marks)
    put_entry(elf, (SymbolEntry){add_elf_string(elf, "", text_of(mark->name)),
                                 .section = elf->section_indices[mark->spot.section],
                                 .value = address_of(object, mark->spot)});
}

// The symbol of the file that has the group's name, or 0.
static ObjectSymbolId namesake_of(const Object *object, const SectionGroup *group) {
  SymbolId named = name_map_find(&object->module->symbols_by_name, group->name);
  ObjectSymbolId id = named < object->by_symbol.count ? object->by_symbol.items[named] : 0;
  const ObjectSymbol *symbol = symbol_at(object, id);
  return id && !symbol->is_private && is_listed(symbol) ? id : 0;
}

void make_elf_symbols(ElfOutput *elf) {
  const Object *object = elf->object;
  elf->symbol_indices = NEW_ARRAY(elf->arena, uint32_t, object->symbols.count);
  elf->section_symbol_indices = NEW_ARRAY(elf->arena, uint32_t, object->sections.count);
  put_entry(elf, (SymbolEntry){0});
  put_files_and_sections(elf);
  put_symbols(elf, true);
  FOR_EACH (SectionGroup, group, elf->groups)
    if (!namesake_of(object, group))
      group->symbol = put_entry(
          elf, (SymbolEntry){add_elf_string(elf, "", group->name), .section = group->index});
  elf->local_symbol_count = elf->symbol_count;
  put_symbols(elf, false);
  FOR_EACH (SectionGroup, group, elf->groups)
    if (!group->symbol) group->symbol = elf->symbol_indices[namesake_of(object, group)];
}
