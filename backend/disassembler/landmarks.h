// An ELF file's symbols by address: names for places, and where code and data start.
#ifndef DISASSEMBLER_LANDMARKS_H
#define DISASSEMBLER_LANDMARKS_H

#include "loader/elf_reader.h"

// Each section of an object has addresses of its own, and its number is their space. A linked file
// has the one space 0.
typedef struct FilePlace {
  uint32_t space;
  uint64_t address;
} FilePlace;

typedef struct Landmark {
  FilePlace place;
  uint64_t reach; // bytes up to its section's end
  Text name;
  bool is_data;
  uint8_t prominence; // of several at one place, the highest stands for it
  uint32_t number;
} Landmark;

typedef ARRAY(Landmark) Landmarks;

// Both are sorted. Each section's start has a name, if only the section's.
typedef struct FileMap {
  Landmarks names, marks;
} FileMap;

FileMap map_file(Module *module, const ElfFile *file);

// The last one at or before the place in its section, or null.
const Landmark *landmark_before(const Landmarks *list, FilePlace place);
// To the first one after the place, or `most` if that is less.
size_t distance_to_landmark(const Landmarks *list, FilePlace place, size_t most);

static inline FilePlace start_of_section(const ElfFile *file, uint32_t index) {
  return file->is_object ? (FilePlace){index, 0}
                         : (FilePlace){0, file->sections.items[index].address};
}

#endif
