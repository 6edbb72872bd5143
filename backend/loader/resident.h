// An image in this process's own memory, where it can run.
#ifndef LOADER_RESIDENT_H
#define LOADER_RESIDENT_H

#include "loader/loader.h"
#include "loader/thread_locals.h"

// Zeroed, it holds nothing. It must stay at its address.
typedef struct Resident {
  char *mapping;
  size_t mapping_size;
  ImageLayout layout;
  ThreadLocals thread_locals;
} Resident;

// Constructors take what `main` takes.
typedef struct MainArguments {
  int count;
  char **values, **environment;
} MainArguments;

// The header of the program that this library is part of.
Text running_elf_header(void);

// Fails the compilation if the object would not run as it asks to.
void require_runnable(Module *module, const ElfFile *object);
// Maps and writes the image of a loader whose symbols are resolved, and protects it. After a
// failure too, `release_resident` frees what it has taken.
void make_resident(Module *module, Loader *loader, Resident *resident);
void release_resident(Resident *resident);

void run_constructors(const Resident *resident, MainArguments arguments);
void run_destructors(const Resident *resident);

#endif
