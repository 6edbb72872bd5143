// Editing machine IR, and the facts about its control flow.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "api/compilation.h"
#include "cases.h"
#include "input/mir/reader.h"
#include "mir/builder.h"
#include "mir/cfg.h"
#include "mir/verifier/verifier.h"

// bb.1 heads a loop, and bb.2 is a loop within it. Nothing reaches bb.5.
static const char NESTED_LOOPS[] = "---\nname: f\nbody: |\n"
                                   "  bb.0:\n"
                                   "    %0:_(s1) = G_IMPLICIT_DEF\n"
                                   "    G_BR %bb.1\n"
                                   "  bb.1:\n"
                                   "    %1:_(s1) = G_PHI %0, %bb.0, %3, %bb.3\n"
                                   "    %2:_(s1) = G_PHI %0, %bb.0, %1, %bb.3\n"
                                   "    %3:_(s1) = G_XOR %1, %2\n"
                                   "    G_BR %bb.2\n"
                                   "  bb.2:\n"
                                   "    G_BRCOND %3, %bb.2\n"
                                   "    G_BR %bb.3\n"
                                   "  bb.3:\n"
                                   "    G_BRCOND %1, %bb.1\n"
                                   "    G_BR %bb.4\n"
                                   "  bb.4:\n"
                                   "    G_RETURN\n"
                                   "  bb.5:\n"
                                   "    G_BR %bb.4\n";

static Block *block_at(const Function *function, uint32_t id) {
  Block *block = function->first_block;
  while (block && block->id != id) block = block->next;
  return block;
}

static void code_after_a_phi_follows_the_last_phi(Function *function) {
  Instr *first_phi = def_of(function, FIRST_VIRTUAL + 1),
        *mix = def_of(function, FIRST_VIRTUAL + 3);
  assert_ptr_equal(builder_after_def(function, first_phi).before, mix);
  assert_ptr_equal(builder_after_def(function, mix).before, mix->next);
}

static void loops_nest_and_headers_dominate(Function *function) {
  static const uint32_t DEPTHS[] = {0, 1, 2, 1, 0};
  Cfg cfg = analyze_cfg(function);
  for (uint32_t id = 0; id < COUNT_OF(DEPTHS); id++)
    assert_int_equal(cfg.facts[id].loop ? cfg.facts[id].loop->depth : 0, DEPTHS[id]);
  assert_true(dominates(&cfg, block_at(function, 1), block_at(function, 4)));
  assert_false(dominates(&cfg, block_at(function, 3), block_at(function, 1)));
  assert_true(cfg.facts[2].frequency > cfg.facts[1].frequency);
  assert_true(cfg.facts[1].frequency > cfg.facts[4].frequency);
}

static void a_split_edge_takes_the_phi_inputs(Function *function) {
  Block *middle = split_edge(function, block_at(function, 3), block_at(function, 1));
  assert_ptr_equal(def_of(function, FIRST_VIRTUAL + 2)->operands[4].block, middle);
  assert_false(has_edge(block_at(function, 3), block_at(function, 1)));
}

static void unreachable_blocks_go_with_their_edges(Function *function) {
  remove_unreachable_blocks(function, reverse_post_order(function));
  assert_null(block_at(function, 5));
  assert_int_equal(block_at(function, 4)->predecessors.count, 1);
}

typedef struct Case {
  void (*check)(Function *function);
} Case;

// The function must verify after each case's edits.
static void run_case(void **state) {
  static Compilation compilation;
  Module *module = &compilation.module;
  init_compilation(&compilation);
  if (setjmp(compilation.escape)) fail_msg("%.*s", TEXT_ARGS(buffer_text(&module->error)));
  start_module(module, &compilation.arena, &compilation.function_arena, tdb_targets[0]);
  module->source = text_of(NESTED_LOOPS);
  MirFile file = open_mir(module, (GivenModels){0});
  Function *function = read_mir_function(&file);
  ((const Case *)*state)->check(function);
  verify_function(function, "the test");
  release_compilation(&compilation);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      CASE(code_after_a_phi_follows_the_last_phi),
      CASE(loops_nest_and_headers_dominate),
      CASE(a_split_edge_takes_the_phi_inputs),
      CASE(unreachable_blocks_go_with_their_edges),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
