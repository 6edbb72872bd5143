// Sets of small integers, as arrays of words. The caller keeps the size.
#ifndef SUPPORT_BITSET_H
#define SUPPORT_BITSET_H

#include <stdbool.h>

#include "support/arena.h"

typedef uint64_t BitWord;
enum { WORD_BITS = 64 };

static inline size_t bitset_words(size_t bits) { return (bits + WORD_BITS - 1) / WORD_BITS; }

static inline BitWord *bitset_new(Arena *arena, size_t bits) {
  return NEW_ARRAY(arena, BitWord, bitset_words(bits));
}

static inline bool bitset_has(const BitWord *set, size_t bit) {
  return set[bit / WORD_BITS] >> bit % WORD_BITS & 1;
}

static inline void bitset_add(BitWord *set, size_t bit) {
  set[bit / WORD_BITS] |= (BitWord)1 << bit % WORD_BITS;
}

static inline void bitset_remove(BitWord *set, size_t bit) {
  set[bit / WORD_BITS] &= ~((BitWord)1 << bit % WORD_BITS);
}

// The first member at or after `from`, or `bits` if there is none.
static inline uint32_t bitset_next(const BitWord *set, size_t bits, size_t from) {
  while (from < bits) {
    BitWord rest = set[from / WORD_BITS] >> from % WORD_BITS;
    if (rest) return (uint32_t)(from + (size_t)__builtin_ctzll(rest));
    from = (from / WORD_BITS + 1) * WORD_BITS;
  }
  return (uint32_t)bits;
}

static inline bool bitset_is_subset(const BitWord *part, const BitWord *whole, size_t bits) {
  for (size_t i = 0; i < bitset_words(bits); i++)
    if (part[i] & ~whole[i]) return false;
  return true;
}

#define FOR_EACH_BIT(bit, set, bits)                                                               \
  for (uint32_t bit = bitset_next(set, bits, 0); bit < (bits);                                     \
       bit = bitset_next(set, bits, (size_t)bit + 1))

#endif
