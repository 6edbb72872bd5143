#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "support/arena.h"

enum { LARGE = 40 << 10 };

static void recycled_block_serves_the_next_allocations(void **state) {
  (void)state;
  jmp_buf escape;
  Arena arena = {.escape = &escape};
  char *block = arena_alloc(&arena, LARGE);
  arena_recycle(&arena, block, LARGE);
  assert_ptr_equal(arena_alloc(&arena, 1), block);
  arena_release(&arena);
}

static void live_blocks_never_overlap(void **state) {
  (void)state;
  enum { BLOCKS = 600 };
  jmp_buf escape;
  Arena arena = {.escape = &escape};
  uint32_t random = 1;
  for (int round = 0; round < 3; round++) {
    struct {
      unsigned char *bytes;
      size_t size;
    } blocks[BLOCKS];
    for (int i = 0; i < BLOCKS; i++) {
      random = random * 1664525 + 1013904223;
      blocks[i].size = (random >> 8) % (random >> 30 ? 100 : 3 * LARGE);
      blocks[i].bytes = memset(arena_alloc(&arena, blocks[i].size), i, blocks[i].size);
      if (i % 3) continue;
      arena_recycle(&arena, blocks[i / 2].bytes, blocks[i / 2].size);
      blocks[i / 2].size = 0;
    }
    for (int i = 0; i < BLOCKS; i++)
      for (size_t at = 0; at < blocks[i].size; at++)
        if (blocks[i].bytes[at] != (unsigned char)i) fail_msg("block %d was overwritten", i);
    arena_reset(&arena);
  }
  arena_release(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(recycled_block_serves_the_next_allocations),
      cmocka_unit_test(live_blocks_never_overlap),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
