// Making pieces, and splitting those that find no register.
#ifndef PASSES_REGALLOC_PIECES_H
#define PASSES_REGALLOC_PIECES_H

#include "passes/regalloc/allocator.h"

typedef ARRAY(Piece *) PieceArray;

// What a piece has in one block.
typedef struct Fragment {
  const Span *span;
  Segment hull; // from its first live position there to its last
  const Use *uses;
  uint32_t use_count;
} Fragment;

typedef struct Splitter {
  Allocator *allocator;
  const Block *frame_start; // where the frame is expected to be built
  PieceArray parts;         // the result of the last split
  ARRAY(Fragment) fragments;
  SegmentArray windows, other_windows;
  SegmentArray *loop_windows; // by loop id
  struct RegionSearch *search;
} Splitter;

// Keeps the segments and the uses, and weighs them.
Piece *new_piece(const Allocator *allocator, Piece start);

// Fills `units` with those that the piece cannot have.
static inline void find_blocked(const Allocator *allocator, const Piece *piece,
                                const Timeline *timeline, BitWord *units) {
  const ClassFacts *facts = class_facts(allocator->file, piece->variable->reg_class);
  for (uint32_t word = 0; word < timeline->word_count; word++) {
    BitWord blocked = allocator->excluded[word] | ~facts->units[word];
    for (uint32_t i = 0; i < piece->segment_count && ~blocked; i++)
      blocked |= taken_units(timeline, word, piece->segments[i]);
    units[word] = blocked;
  }
}

// Adds to `parts` what the piece has within the ordered windows, and returns it. Null if empty.
Piece *carve_part(Splitter *splitter, const Piece *piece, SegmentArray windows, Stage stage);

// Whatever the parts do not cover stays in memory. A part may have a hint in `reg`.
void split_piece(Splitter *splitter, const Piece *piece);
// Into the parts with and without a frame, so that a callee-saved register is needed only where
// there is one. False if the piece lies on one side.
bool split_at_frame(Splitter *splitter, const Piece *piece);
// The step of split_piece that keeps one register wherever that pays. It reads `fragments`.
bool split_by_region(Splitter *splitter, const Piece *piece);

#endif
