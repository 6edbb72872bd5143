// Splits a number into smaller ones, the lowest first. Its callers count on that order too, where
// they pad a pool entry with zeros and where they pack lanes.
#ifndef OUTPUT_PRODUCERS_NUMBER_PARTS_H
#define OUTPUT_PRODUCERS_NUMBER_PARTS_H

#include "support/bits.h"

// The number is the lowest `bits` bits of the words, with zeros up to a whole byte. Gives the
// integer of `size` bytes that lies `offset` bytes into it in memory, a multiple of that size.
static inline uint64_t part_of_number(const uint64_t *words, unsigned bits, unsigned offset,
                                      unsigned size) {
  unsigned lowest = 8 * offset, left = bits - lowest;
  return zero_extend(words[lowest / 64] >> lowest % 64, left < 8 * size ? left : 8 * size);
}

#endif
