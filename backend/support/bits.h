// Arithmetic on the bits of one word: masks, extensions, powers of two and sizes.
#ifndef SUPPORT_BITS_H
#define SUPPORT_BITS_H

#include <stdbool.h>
#include <stdint.h>

static inline int64_t sign_extend(uint64_t value, unsigned bits) {
  return bits >= 64 ? (int64_t)value : (int64_t)(value << (64 - bits)) >> (64 - bits);
}

static inline uint64_t zero_extend(uint64_t value, unsigned bits) {
  return bits >= 64 ? value : value & (((uint64_t)1 << bits) - 1);
}

static inline uint64_t low_ones(unsigned count) { return zero_extend(UINT64_MAX, count); }

// The bits up to and including the highest that is set.
static inline unsigned bit_length(uint64_t value) {
  return value ? 64 - (unsigned)__builtin_clzll(value) : 0;
}

// Unless it may assume the instruction, gcc makes __builtin_popcountll a call.
static inline unsigned count_ones(uint64_t value) {
  const uint64_t pairs = UINT64_MAX / 3, nibbles = UINT64_MAX / 5, bytes = UINT64_MAX / 17;
  value -= value >> 1 & pairs;
  value = (value & nibbles) + (value >> 2 & nibbles);
  return ((value + (value >> 4)) & bytes) * (UINT64_MAX / 255) >> 56;
}

static inline bool is_power_of_two(uint64_t value) { return value && !(value & (value - 1)); }

// For a value above 0.
static inline unsigned ceiling_log2(uint64_t value) { return bit_length(value - 1); }

static inline uint64_t align_up(uint64_t value, uint64_t alignment) {
  return (value + alignment - 1) / alignment * alignment;
}

static inline unsigned whole_bytes(unsigned bits) { return (bits + 7) / 8; }

// 2^64 over the golden ratio. Every bit of a key reaches the high bits of its product with this.
#define HASH_MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

static inline uint64_t hash_slot(uint64_t key, unsigned slot_count_log2) {
  return key * HASH_MULTIPLIER >> (64 - slot_count_log2);
}

#endif
