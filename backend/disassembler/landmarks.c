#include "disassembler/landmarks.h"

#include <stdlib.h>

#include "tdbackend/tables/assembly.h"
#include "tdbackend/tables/objects.h"

static int compare_places(FilePlace a, FilePlace b) {
  if (a.space != b.space) return a.space < b.space ? -1 : 1;
  return (a.address > b.address) - (a.address < b.address);
}

static int compare_landmarks(const void *left, const void *right) {
  const Landmark *a = left, *b = right;
  int order = compare_places(a->place, b->place);
  if (!order) order = a->prominence - b->prominence;
  return order ? order : (a->number > b->number) - (a->number < b->number);
}

static void sort_landmarks(const Landmarks *list) {
  if (list->count) qsort(list->items, list->count, sizeof(Landmark), compare_landmarks);
}

// The addresses of thread-locals are those of other things too.
static bool has_own_addresses(const ElfFileSection *section) {
  return section->size && section->flags & (SHF_ALLOC | SHF_EXECINSTR) &&
         !(section->flags & SHF_TLS);
}

static bool is_local_with_prefix(const ElfFileSymbol *symbol, const char *prefix) {
  return *prefix && symbol->binding == STB_LOCAL && symbol->type == STT_NOTYPE &&
         text_starts_with(symbol->name, prefix);
}

// A function or a variable before a bare label, then global before weak before local.
static uint8_t prominence_of(const ElfFileSymbol *symbol) {
  return (symbol->type == STT_NOTYPE ? 1 : 4) + (symbol->binding != STB_LOCAL) +
         (symbol->binding == STB_GLOBAL);
}

static void add_symbol(Module *module, FileMap *map, const ElfFile *file, uint32_t number) {
  const TdbTarget *target = module->target;
  const ElfFileSymbol *symbol = &file->symbols.items[number];
  if (!symbol->section || !symbol->name.size || symbol->type == STT_SECTION) return;
  const ElfFileSection *section = &file->sections.items[symbol->section];
  FilePlace start = start_of_section(file, symbol->section);
  uint64_t offset = symbol->value - start.address;
  if (!has_own_addresses(section) || offset >= section->size) return;

  bool marks_data = is_local_with_prefix(symbol, target->objects->data_mark);
  Landmark landmark = {.place = {start.space, symbol->value},
                       .reach = section->size - offset,
                       .name = symbol->name,
                       .is_data = marks_data || symbol->type == STT_OBJECT,
                       .prominence = prominence_of(symbol),
                       .number = number};
  if (marks_data || is_local_with_prefix(symbol, target->objects->code_mark))
    PUSH(module->arena, map->marks, landmark);
  // Private labels, which are there only for relocations, would cut each function into shreds.
  else if (!is_local_with_prefix(symbol, target->assembly->private_prefix))
    PUSH(module->arena, map->names, landmark);
}

FileMap map_file(Module *module, const ElfFile *file) {
  FileMap map = {0};
  for (uint32_t i = 0; i < file->sections.count; i++) {
    const ElfFileSection *section = &file->sections.items[i];
    if (has_own_addresses(section))
      PUSH(module->arena, map.names,
           (Landmark){start_of_section(file, i), section->size, section->name, .number = i});
  }
  for (uint32_t i = 0; i < file->symbols.count; i++) add_symbol(module, &map, file, i);
  sort_landmarks(&map.names);
  sort_landmarks(&map.marks);
  return map;
}

// How many lie at or before the place.
static uint32_t count_up_to(const Landmarks *list, FilePlace place) {
  uint32_t low = 0, high = list->count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (compare_places(list->items[middle].place, place) <= 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

const Landmark *landmark_before(const Landmarks *list, FilePlace place) {
  uint32_t count = count_up_to(list, place);
  if (!count) return NULL;
  const Landmark *last = &list->items[count - 1];
  bool reaches =
      last->place.space == place.space && place.address - last->place.address < last->reach;
  return reaches ? last : NULL;
}

size_t distance_to_landmark(const Landmarks *list, FilePlace place, size_t most) {
  uint32_t count = count_up_to(list, place);
  if (count == list->count || list->items[count].place.space != place.space) return most;
  uint64_t distance = list->items[count].place.address - place.address;
  return distance < most ? distance : most;
}
