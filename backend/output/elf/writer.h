// An object as an ELF relocatable file, of the class and byte order that the data layout implies.
#ifndef OUTPUT_ELF_WRITER_H
#define OUTPUT_ELF_WRITER_H

#include "output/object/object.h"

// The object has its contents and its relocations.
void write_elf_object(const Object *object, Buffer *output);

#endif
