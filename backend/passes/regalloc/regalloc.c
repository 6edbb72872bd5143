// The register allocator. docs/architecture.md describes its method.
//
// The files of this folder share one example. The machine has R0 and R1, and a call clobbers both.
// A block's frequency is how often it is estimated to run, and [3, 22) is the positions 3 to 21.
//
//   block  frequency  positions
//   A      1           2   %k = COPY R0
//                      4   JUMP B
//   B      8           6   %x = PHI %k from A, %y from D
//                      8   %y = ADD %x, %k
//                     10   BRANCH on %y to D, else C
//   C      4          14   CALL f
//                     16   JUMP D
//   D      8          20   BRANCH on %y to B, else E
//   E      1          24   R0 = COPY %y
//                     26   RETURN R0
//
//   uses.c       lists where each variable is read and written, and where R0 and R1 are fixed
//   liveness.c   finds that k lives over [3, 22), x over [6, 9) and y over [9, 25)
//   coalesce.c   merges x and y into one variable, xy
//   assign.c     finds no register for xy or k, because of the call, and has them split
//   split.c      cuts each into the loop and the rest
//   region.c     keeps a register in B and D, and leaves C to memory
//   transfers.c  finds the copies, stores and loads between those pieces
//   rewrite.c    changes the code, and shows the result
#include "mir/builder.h"
#include "mir/restrictions.h"
#include "mir/units.h"
#include "passes/late/frame/frame.h"
#include "passes/passes.h"
#include "passes/regalloc/allocator.h"

static bool is_shared_goto_target(const Function *function, const Block *block) {
  uint32_t gotos = 0;
  FOR_EACH (Block *, predecessor, block->predecessors)
    gotos += !can_split_edge(function, *predecessor, block);
  return gotos > 1;
}

// Each predecessor writes a new register that nothing else reads, so no edge needs a move.
static void replace_phi(Function *function, Instr *phi) {
  Register carrier = new_virtual(function, class_of(function, phi->operands[0].reg));
  for (uint32_t i = 1; i < phi->operand_count; i += 2) {
    Builder builder = builder_before_terminators(function, phi->operands[i + 1].block);
    BUILD(&builder, TDB_COPY, def_operand(carrier), phi->operands[i]);
  }
  Builder builder = builder_after_def(function, phi);
  remove_instr(function, phi);
  build_copy(&builder, phi->operands[0].reg, carrier);
  function->progress = PROGRESS_OUT_OF_SSA;
}

static void find_rigid_edges(Allocator *allocator) {
  Function *function = allocator->function;
  FOR_EACH_BLOCK (block, function) {
    if (!block->address || !is_shared_goto_target(function, block)) continue;
    allocator->has_rigid_edges = true;
    while (block->first && is_phi(block->first)) replace_phi(function, block->first);
  }
}

static void note_phi_inputs(Allocator *allocator, const Instr *phi, const Span *into) {
  for (uint32_t i = 1; i < phi->operand_count; i += 2) {
    Span *from = span_of(allocator, phi->operands[i + 1].block);
    PUSH(allocator->scratch, allocator->phi_inputs,
         (PhiInput){phi->operands[0].reg, &phi->operands[i], into, from->first_phi_input});
    from->first_phi_input = allocator->phi_inputs.count - 1;
  }
}

static void number_instructions(Allocator *allocator) {
  const Cfg *cfg = &allocator->cfg;
  allocator->span_count = cfg->order.count;
  allocator->spans = NEW_ARRAY(allocator->scratch, Span, cfg->order.count);
  PUSH(allocator->scratch, allocator->phi_inputs, (PhiInput){0});
  Position position = 0;
  for (uint32_t i = 0; i < cfg->order.count; i++) {
    Span *span = &allocator->spans[i];
    span->block = cfg->order.items[i];
    span->loop = cfg->facts[span->block->id].loop;
    span->frequency = cfg->facts[span->block->id].frequency;
    span->start = position;
    position += 2;
    Instr *instr = span->block->first;
    const Instr *terminator = first_terminator(allocator->function, span->block);
    for (; instr && is_phi(instr); instr = instr->next) note_phi_inputs(allocator, instr, span);
    for (; instr != terminator; instr = instr->next, position += 2) instr->position = position;
    for (; instr; instr = instr->next) instr->position = position;
    span->end = position += 2;
  }
  allocator->end = position;
}

static bool makes_calls(const Function *function) {
  FOR_EACH_BLOCK (block, function)
    for (const Instr *instr = block->first; instr; instr = instr->next)
      if (is_returning_call(function, instr)) return true;
  return false;
}

static void exclude_registers(Allocator *allocator) {
  Function *function = allocator->function;
  const TdbTarget *target = allocator->target;
  const TdbFrameTables *frame = target->frame;
  const BitWord *reserved = function->restrictions->reserved_units;
  allocator->excluded = new_unit_set(function);
  for (unsigned unit = 0; reserved && unit < target->registers->unit_count; unit++)
    if (bitset_has(reserved, unit)) bitset_add(allocator->excluded, unit);
  if (!frame->stack_pointer) return;
  FramePointerUse wish = function->frame_pointer;
  function->keeps_frame_pointer |=
      wish == FRAME_POINTER_ALWAYS ||
      (wish >= FRAME_POINTER_IF_CALLING_ELSE_FREE && makes_calls(function));
  if (needs_frame_pointer(function) || wish == FRAME_POINTER_RESERVED ||
      wish == FRAME_POINTER_IF_CALLING_ELSE_RESERVED)
    add_units(target, allocator->excluded, frame->frame_pointer);
  if (needs_base_pointer(function)) add_units(target, allocator->excluded, frame->base_pointer);
}

void allocate_registers(Function *function) {
  Allocator allocator = {.function = function,
                         .target = function->target,
                         .scratch = fresh_scratch(function->module),
                         .file = register_file_of(function->module),
                         .cfg = *current_cfg(function)};
  remove_unreachable_blocks(function, allocator.cfg.order);
  find_rigid_edges(&allocator);
  require_registers_for_values(function);
  exclude_registers(&allocator);
  number_instructions(&allocator);
  collect_uses(&allocator);
  compute_liveness(&allocator);
  coalesce_variables(&allocator);
  assign_registers(&allocator);
  apply_assignment(&allocator);
}
