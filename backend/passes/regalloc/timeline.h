// Which register units are taken at each position of a function. With one unit to a register:
//
//   position   0 1 2 3 4 5 6 7
//   R0         x x x . . . . .      over [2, 6), the union of the columns has R0 and R2,
//   R1         . . . . . . x x      so R1 is free there
//   R2         . . . . x x x .
//
// A column is a machine word, so that is asked of many registers at once.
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

void release_register(Timeline *timeline, const TdbRegisterInfo *reg, Segment segment);
bool is_register_free(const Timeline *timeline, const TdbRegisterInfo *reg, Segment segment);

static inline BitWord *cells_of(const Timeline *timeline, uint32_t word) {
  return timeline->cells + (size_t)word * timeline->chunk_count * CHUNK_SIZE;
}

static inline BitWord *chunks_of(const Timeline *timeline, uint32_t word) {
  return timeline->chunks + (size_t)word * timeline->chunk_count;
}

static inline BitWord unit_bit(TdbUnit unit) { return (BitWord)1 << unit % WORD_BITS; }

static inline void take_units(Timeline *timeline, uint32_t word, BitWord units, Segment segment) {
  BitWord *cells = cells_of(timeline, word), *chunks = chunks_of(timeline, word);
  for (Position at = segment.start; at < segment.end; at++) cells[at] |= units;
  for (uint32_t chunk = segment.start / CHUNK_SIZE; chunk * CHUNK_SIZE < segment.end; chunk++)
    chunks[chunk] |= units;
}

static inline void take_register(Timeline *timeline, const TdbRegisterInfo *reg, Segment segment) {
  for (unsigned i = 0; i < reg->unit_count; i++)
    take_units(timeline, reg->units[i] / WORD_BITS, unit_bit(reg->units[i]), segment);
}

static inline BitWord union_of(const BitWord *words, uint32_t start, uint32_t end) {
  BitWord all = 0;
  for (uint32_t i = start; i < end; i++) all |= words[i];
  return all;
}

// The units of that word that are taken anywhere in the segment.
static inline BitWord taken_units(const Timeline *timeline, uint32_t word, Segment segment) {
  const BitWord *cells = cells_of(timeline, word);
  uint32_t first = (segment.start + CHUNK_SIZE - 1) / CHUNK_SIZE, end = segment.end / CHUNK_SIZE;
  if (first >= end) return union_of(cells, segment.start, segment.end);
  return union_of(cells, segment.start, first * CHUNK_SIZE) |
         union_of(chunks_of(timeline, word), first, end) |
         union_of(cells, end * CHUNK_SIZE, segment.end);
}

#endif
