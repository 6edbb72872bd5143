// block-placement: orders the blocks so that the likely paths fall through.
//
// Every path first gets a jump of its own, so that blocks can move. A loop that tests at its top:
//
//   given                    ordered (chains.c)       tails copied (jumps.c)   shortened
//   A  JUMP B                A  JUMP B                A  test                  A  test
//   B  test                  C  body                     IF done, D               IF done, D
//      IF done, D               JUMP B                   JUMP C                C  body
//      JUMP C                B  test                  C  body                  B  test
//   C  body                     IF done, D               JUMP B                   IF not done, C
//      JUMP B                   JUMP C                B  as before             D
//   D                        D                        D
//
// Each round of the loop now runs one branch, where it ran a branch and a jump.
#include "passes/late/placement/placement.h"

#include "mir/recipe.h"
#include "passes/late/frame/frame.h"
#include "passes/passes.h"
#include "tdbackend/tables/assembly.h"

// Padding pays where a block is reached by a jump this much more often than through the padding.
static const float ALIGNMENT_RATIO = 4;

// The operand that names a direct branch's block, or null.
static Operand *branch_target(const Function *function, const Instr *instr) {
  TdbInstrFlags flags = info_of(function, instr)->flags;
  if ((flags & (TDB_BRANCH | TDB_INDIRECT_BRANCH)) != TDB_BRANCH) return NULL;
  FOR_EACH_OPERAND (operand, instr)
    if (operand->kind == OPERAND_BLOCK) return operand;
  return NULL;
}

Operand *final_jump_target(const Function *function, const Block *block) {
  return can_fall_through(function, block) ? NULL : branch_target(function, block->last);
}

// Whether the branch could be replaced by its inverse, which goes to `target`.
static bool invert_branch(Function *function, Instr *branch, Block *target) {
  TdbRecipeId inverse = rewrites_of(function, branch)->inverse;
  if (!inverse) return false;
  branch_target(function, branch)->block = target;
  Builder builder = builder_before(function, branch);
  emit_recipe(&builder, inverse, &(Bindings){branch->operands, branch->memory, branch});
  remove_instr(function, branch);
  return true;
}

static void shorten_branches(Function *function, const Cfg *cfg, Block *block) {
  Operand *otherwise = final_jump_target(function, block);
  if (!otherwise) return;
  Instr *jump = block->last, *branch = jump->previous;
  Operand *taken = branch ? branch_target(function, branch) : NULL;
  if (taken && taken->block == otherwise->block && !result_count(branch)) {
    remove_instr(function, branch);
    taken = NULL;
  }
  if (taken && otherwise->block != block->next) {
    // Where neither block is next, the likelier should take one branch and not two.
    Block *first = taken->block;
    bool swaps = first == block->next || (cfg && edge_frequency(cfg, block, otherwise->block) >
                                                     edge_frequency(cfg, block, first));
    if (swaps && invert_branch(function, branch, otherwise->block)) otherwise->block = first;
  }
  if (otherwise->block == block->next) remove_instr(function, jump);
}

static void align_loops(Function *function, const Cfg *cfg) {
  uint32_t alignment = function->target->assembly->loop_alignment;
  if (alignment < 2 || !cfg->loop_count) return;
  bool *is_passed = NEW_ARRAY(function->arena, bool, function->block_count);
  FOR_EACH_BLOCK (block, function) {
    float backward = 0, falling = 0;
    FOR_EACH (Block *, predecessor, block->predecessors) {
      if (!cfg->facts[block->id].loop) break;
      if (!is_passed[(*predecessor)->id])
        backward += edge_frequency(cfg, *predecessor, block);
      else if (*predecessor == block->previous && can_fall_through(function, *predecessor))
        falling = edge_frequency(cfg, *predecessor, block);
    }
    is_passed[block->id] = true;
    const Loop *loop = cfg->facts[block->id].loop;
    if (loop && backward > falling * ALIGNMENT_RATIO &&
        backward * ALIGNMENT_RATIO > cfg->facts[loop->header->id].frequency)
      block->alignment_log2 = (uint8_t)__builtin_ctz(alignment);
  }
}

void place_blocks(Function *function) {
  if (!function->module->optimize || !function->first_block->next) {
    FOR_EACH_BLOCK (block, function) shorten_branches(function, NULL, block);
  } else {
    fresh_scratch(function->module);
    end_paths_with_jumps(function);
    thread_jumps(function);
    Cfg cfg = *current_cfg(function);
    order_blocks(function, &cfg);
    duplicate_tails(function, &cfg);
    FOR_EACH_BLOCK (block, function) shorten_branches(function, &cfg, block);
    align_loops(function, &cfg);
  }
  repair_unwind_directives(function);
}
