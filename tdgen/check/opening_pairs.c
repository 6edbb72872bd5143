// Comparing every two of 30,000 openings would take seconds. So they are parted by one bit at a
// time, into those with a 0 there, those with a 1, and those that take either:
//
//   00x  01x | 10x  11x | x11          by the first bit
//
// The 0s and the 1s need never meet. Each other two parts, and each part with itself, go on to the
// next bit. Bits that most openings fix come first, so few are left to compare in the end.
#include "tdgen/check/opening_pairs.h"

enum { FEW_PAIRS = 64 };
typedef enum Part { ZEROS, ONES, EITHER, PART_COUNT } Part;

typedef struct Openings {
  Opening *items;
  uint32_t count;
} Openings;

// Two groups are either the same or apart.
static void compare_all(Openings a, Openings b, PairSink *sink) {
  for (uint32_t i = 0; i < a.count; i++) {
    for (uint32_t j = a.items == b.items ? i + 1 : 0; j < b.count; j++)
      if (!((a.items[i].bits ^ b.items[j].bits) & a.items[i].fixed & b.items[j].fixed))
        sink->pair(sink, a.items[i], b.items[j]);
  }
}

static Part part_of(const Opening *opening, uint64_t bit) {
  if (!(opening->fixed & bit)) return EITHER;
  return opening->bits & bit ? ONES : ZEROS;
}

static void part_by(Openings group, uint64_t bit, Openings *parts) {
  Opening *next = group.items, *end = group.items + group.count;
  for (Part part = ZEROS; part < PART_COUNT; part++) {
    Opening *first = next;
    for (Opening *opening = first; opening < end; opening++) {
      if (part_of(opening, bit) != part) continue;
      Opening moved = *next;
      *next++ = *opening;
      *opening = moved;
    }
    parts[part] = (Openings){first, (uint32_t)(next - first)};
  }
}

// `bits` are those still to part by, and end with 0.
static void find_pairs(Openings a, Openings b, const uint64_t *bits, PairSink *sink) {
  if (!*bits || (uint64_t)a.count * b.count <= FEW_PAIRS) {
    compare_all(a, b, sink);
    return;
  }
  bool is_one_group = a.items == b.items;
  Openings parts_of_a[PART_COUNT], parts_of_b[PART_COUNT];
  part_by(a, *bits, parts_of_a);
  if (!is_one_group) part_by(b, *bits, parts_of_b);
  for (Part i = ZEROS; i < PART_COUNT; i++) {
    for (Part j = is_one_group ? i : ZEROS; j < PART_COUNT; j++)
      if (i == j || i == EITHER || j == EITHER)
        find_pairs(parts_of_a[i], is_one_group ? parts_of_a[j] : parts_of_b[j], bits + 1, sink);
  }
}

void find_opening_pairs(OpeningArray openings, PairSink *sink) {
  uint32_t fixers[WORD_BITS] = {0};
  FOR_EACH (const Opening, opening, openings)
    for (uint64_t rest = opening->fixed; rest; rest &= rest - 1) fixers[__builtin_ctzll(rest)]++;

  uint64_t bits[WORD_BITS + 1] = {0};
  for (unsigned count = 0; count < WORD_BITS; count++) {
    unsigned most = 0;
    for (unsigned bit = 1; bit < WORD_BITS; bit++)
      if (fixers[bit] > fixers[most]) most = bit;
    if (!fixers[most]) break;
    bits[count] = (uint64_t)1 << most;
    fixers[most] = 0;
  }
  Openings all = {openings.items, openings.count};
  find_pairs(all, all, bits, sink);
}
