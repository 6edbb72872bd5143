// Numbers as ELF and DWARF store them.
#ifndef OUTPUT_ELF_NUMBERS_H
#define OUTPUT_ELF_NUMBERS_H

#include "support/data_layout.h"

static inline void store_number(uint8_t *place, uint64_t value, unsigned size, ByteOrder order) {
  for (unsigned i = 0; i < size; i++, value >>= 8)
    place[order == LOWEST_BYTE_FIRST ? i : size - 1 - i] = (uint8_t)value;
}

static inline void put_sized_number(Buffer *buffer, uint64_t value, unsigned size,
                                    ByteOrder order) {
  if (size >= buffer->capacity - buffer->size) buffer_grow(buffer, size);
  store_number((uint8_t *)buffer->bytes + buffer->size, value, size, order);
  buffer->size += size;
}

static inline void put_zeros(Buffer *buffer, size_t count) {
  if (count >= buffer->capacity - buffer->size) buffer_grow(buffer, count);
  memset(buffer->bytes + buffer->size, 0, count);
  buffer->size += count;
}

// LEB128 has seven bits in a byte, the lowest first. The eighth says that more follow.
enum { LEB_BITS = 7, LEB_MORE = 1 << LEB_BITS };

static inline void put_unsigned_leb(Buffer *buffer, uint64_t value) {
  for (; value >= LEB_MORE; value >>= LEB_BITS) put_char(buffer, (char)(value | LEB_MORE));
  put_char(buffer, (char)value);
}

static inline void put_signed_leb(Buffer *buffer, int64_t value) {
  for (; value < -LEB_MORE / 2 || value >= LEB_MORE / 2; value >>= LEB_BITS)
    put_char(buffer, (char)(value | LEB_MORE));
  put_char(buffer, (char)(value & ~LEB_MORE));
}

#endif
