#include "passes/regalloc/timeline.h"

static BitWord *cells_of(const Timeline *timeline, uint32_t word) {
  return timeline->cells + (size_t)word * timeline->chunk_count * CHUNK_SIZE;
}

static BitWord *chunks_of(const Timeline *timeline, uint32_t word) {
  return timeline->chunks + (size_t)word * timeline->chunk_count;
}

static BitWord unit_bit(TdbUnit unit) { return (BitWord)1 << unit % WORD_BITS; }

Timeline new_timeline(const Function *function, Position end) {
  Timeline timeline = {.chunk_count = end / CHUNK_SIZE + 1,
                       .word_count = bitset_words(function->target->registers->unit_count)};
  size_t chunks = (size_t)timeline.chunk_count * timeline.word_count;
  timeline.cells = NEW_ARRAY(function->arena, BitWord, chunks * CHUNK_SIZE);
  timeline.chunks = NEW_ARRAY(function->arena, BitWord, chunks);
  return timeline;
}

Timeline copy_timeline(Arena *arena, const Timeline *timeline) {
  Timeline copy = *timeline;
  size_t bytes = sizeof(BitWord) * timeline->chunk_count * timeline->word_count;
  copy.cells = arena_copy(arena, timeline->cells, bytes * CHUNK_SIZE);
  copy.chunks = arena_copy(arena, timeline->chunks, bytes);
  return copy;
}

void take_units(Timeline *timeline, uint32_t word, BitWord units, Segment segment) {
  BitWord *cells = cells_of(timeline, word), *chunks = chunks_of(timeline, word);
  for (Position at = segment.start; at < segment.end; at++) cells[at] |= units;
  for (uint32_t chunk = segment.start / CHUNK_SIZE; chunk * CHUNK_SIZE < segment.end; chunk++)
    chunks[chunk] |= units;
}

void take_register(Timeline *timeline, const TdbRegisterInfo *reg, Segment segment) {
  for (unsigned i = 0; i < reg->unit_count; i++)
    take_units(timeline, reg->units[i] / WORD_BITS, unit_bit(reg->units[i]), segment);
}

static BitWord union_of(const BitWord *words, uint32_t start, uint32_t end) {
  BitWord all = 0;
  for (uint32_t i = start; i < end; i++) all |= words[i];
  return all;
}

void release_register(Timeline *timeline, const TdbRegisterInfo *reg, Segment segment) {
  for (unsigned i = 0; i < reg->unit_count; i++) {
    uint32_t word = reg->units[i] / WORD_BITS;
    BitWord *cells = cells_of(timeline, word), *chunks = chunks_of(timeline, word);
    for (Position at = segment.start; at < segment.end; at++) cells[at] &= ~unit_bit(reg->units[i]);
    for (uint32_t chunk = segment.start / CHUNK_SIZE; chunk * CHUNK_SIZE < segment.end; chunk++)
      chunks[chunk] = union_of(cells, chunk * CHUNK_SIZE, (chunk + 1) * CHUNK_SIZE);
  }
}

BitWord taken_units(const Timeline *timeline, uint32_t word, Segment segment) {
  const BitWord *cells = cells_of(timeline, word);
  uint32_t first = (segment.start + CHUNK_SIZE - 1) / CHUNK_SIZE, end = segment.end / CHUNK_SIZE;
  if (first >= end) return union_of(cells, segment.start, segment.end);
  return union_of(cells, segment.start, first * CHUNK_SIZE) |
         union_of(chunks_of(timeline, word), first, end) |
         union_of(cells, end * CHUNK_SIZE, segment.end);
}

bool is_register_free(const Timeline *timeline, const TdbRegisterInfo *reg, Segment segment) {
  for (unsigned i = 0; i < reg->unit_count; i++)
    if (taken_units(timeline, reg->units[i] / WORD_BITS, segment) & unit_bit(reg->units[i]))
      return false;
  return true;
}
