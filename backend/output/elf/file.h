// What the files of the ELF writer share.
#ifndef OUTPUT_ELF_FILE_H
#define OUTPUT_ELF_FILE_H

#include <elf.h>

#include "output/elf/numbers.h"
#include "output/object/object.h"

// These sections come first. Then come the groups, and each of the object's with its relocations.
enum { STRING_TABLE_INDEX = 1, SYMBOL_TABLE_INDEX };

// The sections that the linker keeps or drops together.
typedef struct SectionGroup {
  Text name;
  IndexArray members;     // indices of sections
  uint32_t index, symbol; // of its own section, and of the symbol that names it
} SectionGroup;

typedef struct ElfOutput {
  const Object *object;
  Arena *arena;
  ByteOrder order;
  unsigned word_size; // of an address or an offset: 4 or 8 bytes
  bool has_gnu_extensions;

  Buffer strings; // the names of sections and of symbols
  ARRAY(SectionGroup) groups;
  uint32_t section_count;
  uint32_t *section_indices; // by ObjectSectionId

  Buffer symbols;
  Buffer long_indices; // each symbol's section, if there are too many for its 16 bits
  uint32_t symbol_count, local_symbol_count;
  uint32_t *symbol_indices;         // by ObjectSymbolId
  uint32_t *section_symbol_indices; // by ObjectSectionId
} ElfOutput;

static inline bool has_long_indices(const ElfOutput *elf) {
  return elf->section_count >= SHN_LORESERVE;
}

static inline void put_half(const ElfOutput *elf, Buffer *bytes, uint16_t value) {
  put_sized_number(bytes, value, sizeof value, elf->order);
}

static inline void put_word32(const ElfOutput *elf, Buffer *bytes, uint32_t value) {
  put_sized_number(bytes, value, sizeof value, elf->order);
}

static inline void put_word(const ElfOutput *elf, Buffer *bytes, uint64_t value) {
  if (elf->word_size == sizeof value)
    put_sized_number(bytes, value, sizeof value, elf->order);
  else
    put_word32(elf, bytes, (uint32_t)value);
}

// symbols.c

// Gives its offset among the strings.
uint32_t add_elf_string(ElfOutput *elf, const char *prefix, Text name);
// The sections and the groups have their indices.
void make_elf_symbols(ElfOutput *elf);

#endif
