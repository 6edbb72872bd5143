// The files that were read, and places in them.
#ifndef TDGEN_SYNTAX_SOURCES_H
#define TDGEN_SYNTAX_SOURCES_H

#include "support/array.h"
#include "support/text.h"

// A byte offset into all the files laid end to end. Each inclusion of a file has its own.
typedef uint32_t Location;
enum { NOWHERE = 0 };

typedef struct SourceFile {
  const char *path;
  Text text;
  Location start, included_at;
  IndexArray line_starts; // Filled when a place is first asked for.
} SourceFile;

// Start from `(Sources){.arena = arena}`.
typedef struct Sources {
  Arena *arena;
  ARRAY(SourceFile *) files; // In reading order; the first is the top file.
} Sources;

// Null once the locations are used up.
const SourceFile *add_source(Sources *sources, const char *path, Text text, Location included_at);

typedef struct Place {
  const SourceFile *file;
  uint32_t line, column; // From 1. The column counts bytes.
  Text line_text;        // Without its line ending.
} Place;

// The location must not be NOWHERE.
Place place_of(const Sources *sources, Location location);

// "td/toy/Toy.td:12", or "built in" for NOWHERE.
const char *location_text(const Sources *sources, Location location);

// Whether `tail` is the last parts of `whole`, as "toy/Toy.td" is of "td/toy/Toy.td".
bool ends_with_path(Text whole, Text tail);

#endif
