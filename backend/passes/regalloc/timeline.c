#include "passes/regalloc/timeline.h"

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

void release_register(Timeline *timeline, const TdbRegisterInfo *reg, Segment segment) {
  for (unsigned i = 0; i < reg->unit_count; i++) {
    uint32_t word = reg->units[i] / WORD_BITS;
    BitWord *cells = cells_of(timeline, word), *chunks = chunks_of(timeline, word);
    for (Position at = segment.start; at < segment.end; at++) cells[at] &= ~unit_bit(reg->units[i]);
    for (uint32_t chunk = segment.start / CHUNK_SIZE; chunk * CHUNK_SIZE < segment.end; chunk++)
      chunks[chunk] = union_of(cells, chunk * CHUNK_SIZE, (chunk + 1) * CHUNK_SIZE);
  }
}

bool is_register_free(const Timeline *timeline, const TdbRegisterInfo *reg, Segment segment) {
  for (unsigned i = 0; i < reg->unit_count; i++)
    if (taken_units(timeline, reg->units[i] / WORD_BITS, segment) & unit_bit(reg->units[i]))
      return false;
  return true;
}
