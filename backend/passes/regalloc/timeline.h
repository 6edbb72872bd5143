// Which register units are taken at each position of a function.
#ifndef PASSES_REGALLOC_TIMELINE_H
#define PASSES_REGALLOC_TIMELINE_H

#include "mir/registers.h"

// Instruction n reads at position 2n and writes at 2n + 1.
typedef uint32_t Position;

typedef struct Segment {
  Position start, end; // the end is not part of it
} Segment;

// A long segment is read a chunk at a time.
enum { CHUNK_SIZE = 32 };

// Each word of a unit set has a row of cells, one for each position, and a row of their unions, one
// for each chunk. So one pass over a live range finds every register that is free throughout.
typedef struct Timeline {
  BitWord *cells, *chunks;
  uint32_t chunk_count, word_count;
} Timeline;

Timeline new_timeline(const Function *function, Position end);
Timeline copy_timeline(Arena *arena, const Timeline *timeline);

void take_units(Timeline *timeline, uint32_t word, BitWord units, Segment segment);
void take_register(Timeline *timeline, const TdbRegisterInfo *reg, Segment segment);
void release_register(Timeline *timeline, const TdbRegisterInfo *reg, Segment segment);

// The units of that word that are taken anywhere in the segment.
BitWord taken_units(const Timeline *timeline, uint32_t word, Segment segment);
bool is_register_free(const Timeline *timeline, const TdbRegisterInfo *reg, Segment segment);

#endif
