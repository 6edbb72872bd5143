// What follows an instruction's `::`, such as "(volatile load (s32) from %ir.p, align 2)".
#include "input/mir/parser.h"
#include "mir/text/words.h"

// Passes over what only LLVM's alias analysis reads: the IR value, and metadata.
static void skip_to_next_item(Cursor *cursor) {
  while (mir_peek(cursor) != ',' && mir_peek(cursor) != ')') {
    if (at_line_end(cursor)) mir_fail_expecting(cursor, "')'");
    if (mir_accept(cursor, "("))
      mir_read_group(cursor);
    else
      mir_skip_byte(cursor);
  }
}

static void read_kind(Cursor *cursor, MemoryAccess *access) {
  static const char *const IGNORED[] = {"load", "store", "non-temporal", "dereferenceable", NULL};
  for (;;) {
    int ordering = mir_accept_any(cursor, ORDERING_WORDS);
    if (ordering >= 0) {
      // Of a compare-and-exchange's two orderings, the first is at least as strong.
      if (!access->ordering) access->ordering = (uint8_t)ordering;
    } else if (mir_accept_word(cursor, "volatile")) {
      access->is_volatile = true;
    } else if (mir_accept_word(cursor, "invariant")) {
      access->is_invariant = true;
    } else if (mir_accept(cursor, "syncscope(")) {
      mir_read_group(cursor);
    } else if (mir_accept_any(cursor, IGNORED) < 0) {
      return;
    }
  }
}

static MemoryAccess read_one_access(Cursor *cursor) {
  MemoryAccess access = {0};
  mir_expect(cursor, "(");
  read_kind(cursor, &access);
  if (!mir_accept_word(cursor, "unknown-size")) {
    mir_expect(cursor, "(");
    Cursor start = *cursor;
    access.size = (uint16_t)whole_bytes(total_bits(read_mir_type(cursor)));
    // Whole bytes must still make a type.
    if (access.size > UINT16_MAX / 8) mir_fail_expecting(&start, "an access of at most 8191 bytes");
    access.alignment_log2 = (uint8_t)__builtin_ctz(access.size);
    mir_expect(cursor, ")");
  }
  for (skip_to_next_item(cursor); mir_accept(cursor, ","); skip_to_next_item(cursor)) {
    if (mir_accept_word(cursor, "align"))
      access.alignment_log2 = (uint8_t)__builtin_ctz(mir_read_alignment(cursor));
    else if (mir_accept_word(cursor, "addrspace"))
      access.address_space = (uint8_t)mir_read_unsigned(cursor, UINT8_MAX);
    else if (mir_accept_word(cursor, "source-addrspace"))
      access.source_address_space = (uint8_t)mir_read_unsigned(cursor, UINT8_MAX);
  }
  mir_expect(cursor, ")");
  return access;
}

MemoryAccess read_memory_access(Cursor *cursor) {
  MemoryAccess access = read_one_access(cursor);
  // LLVM gives a block copy two: the store, and then the load.
  while (mir_accept(cursor, ",")) {
    MemoryAccess source = read_one_access(cursor);
    access.size = 0;
    access.is_volatile |= source.is_volatile;
    access.source_address_space = source.address_space;
    if (source.alignment_log2 < access.alignment_log2)
      access.alignment_log2 = source.alignment_log2;
  }
  return access;
}
