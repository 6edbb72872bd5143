// An edge has no room for code, so its moves go in the first of these places that is safe:
//
//   the start of the block that it leads to   if no other edge leads there
//   the end of the block that it leaves       if the branch does not mind, nor does another edge
//   a new block on the edge                   which may cost a jump
//
// In regalloc.c's example, the store on B->C starts C, and the moves on A->B and C->D end A and C.
// A load of R1 on the edge B->D could stand before B's branch only if R1 were free there, since the
// way to C would run it too. A store on that edge would get a new block.
#include "passes/regalloc/transfers.h"

// Moves run before a branch only if their edge is taken at least this often.
static const float LEAST_HOISTED_SHARE = 0.3F;

static Segment exit_of(const Span *span) { return (Segment){span->end - 2, span->end}; }

static bool names(const Function *function, const Instr *instr, Register reg, bool only_defs) {
  FOR_EACH_OPERAND (operand, instr)
    if (is_register(operand) && (operand->is_def || !only_defs) &&
        registers_overlap(function->target, operand->reg, reg))
      return true;
  return false;
}

static bool terminators_name(const Function *function, const Block *block, Register reg,
                             bool only_defs) {
  for (const Instr *instr = first_terminator(function, block); reg && instr; instr = instr->next)
    if (names(function, instr, reg, only_defs)) return true;
  return false;
}

static bool can_hoist(const Allocator *allocator, const EdgeMoves *edge) {
  const Block *from = edge->from->block;
  bool is_only_edge = from->successors.count == 1;
  if (!is_only_edge && edge_frequency(&allocator->cfg, from, edge->to->block) <
                           edge->from->frequency * LEAST_HOISTED_SHARE)
    return false;
  for (const Move *move = edge->moves; move; move = move->next) {
    if (terminators_name(allocator->function, from, move->to.reg, false) ||
        terminators_name(allocator->function, from, move->from.reg, true))
      return false;
    if (is_only_edge) continue;
    if (!move->to.reg ||
        !is_register_free(&allocator->taken, register_info(allocator->target, move->to.reg),
                          exit_of(edge->from)))
      return false;
  }
  return true;
}

// Some machines fuse a compare with the branch right after it.
static bool can_pass_compare(const Function *function, const Instr *branch, const Move *moves) {
  const Instr *compare = branch ? branch->previous : NULL;
  if (!compare || !info_of(function, branch)->implicit_use_count ||
      !info_of(function, compare)->implicit_def_count ||
      has_flag(function, compare, TDB_CALL | TDB_MAY_STORE))
    return false;
  for (const Move *move = moves; move; move = move->next) {
    if (!move->to.reg || names(function, compare, move->to.reg, false) ||
        names(function, compare, move->from.reg, true))
      return false;
    // A cycle would need a scratch register.
    for (const Move *other = moves; other; other = other->next)
      if (registers_overlap(function->target, move->to.reg, other->from.reg)) return false;
  }
  return true;
}

static void hoist(Allocator *allocator, Mover *mover, const EdgeMoves *edge) {
  Builder builder = builder_before_terminators(allocator->function, edge->from->block);
  if (can_pass_compare(allocator->function, builder.before, edge->moves))
    builder.before = builder.before->previous;
  for (const Move *move = edge->moves; move; move = move->next)
    if (move->to.reg)
      take_register(&allocator->taken, register_info(allocator->target, move->to.reg),
                    exit_of(edge->from));
  emit_parallel_moves(mover, &builder, edge->moves, exit_of(edge->from).start, edge->to->start);
}

// A block that the moves start also needs their sources, and no longer their destinations.
static void emit_at_start(Allocator *allocator, Mover *mover, Block *block, const EdgeMoves *edge) {
  Function *function = allocator->function;
  RegisterArray live = {0};
  FOR_EACH (const Register, reg, edge->to->block->live_ins) {
    bool is_written = false;
    for (const Move *move = edge->moves; move && !is_written; move = move->next)
      is_written = registers_overlap(allocator->target, move->to.reg, *reg);
    if (!is_written) PUSH(function->arena, live, *reg);
  }
  for (const Move *move = edge->moves; move; move = move->next) {
    bool is_listed = !move->from.reg;
    FOR_EACH (const Register, reg, live) is_listed |= *reg == move->from.reg;
    if (!is_listed) PUSH(function->arena, live, move->from.reg);
  }
  block->live_ins = live;
  Builder builder = {function, block, block->first, function->source};
  if (block->first) builder.source = block->first->source;
  emit_parallel_moves(mover, &builder, edge->moves, edge->to->start, edge->to->start);
}

// Its predecessor is not told yet. The only computed goto that leads to a block is caught by giving
// the new block its address.
static Block *new_edge_block(Function *function, Block *from, Block *to) {
  Block *middle =
      new_block(function, can_fall_through(function, from) && from->next != to ? NULL : from);
  middle->is_unlikely = from->is_unlikely || to->is_unlikely;
  if (!can_split_edge(function, from, to)) {
    middle->address = to->address;
    to->address = 0;
  }
  Builder builder = builder_at_end(function, middle);
  build_jump(&builder, to);
  return middle;
}

void insert_edge_moves(Allocator *allocator, Mover *mover, const Transfers *transfers) {
  Function *function = allocator->function;
  Block **detours = NULL;                           // by the id of the block that the edge led to
  const EdgeMoves *undone = transfers->edges.items; // the first whose detour may still be set
  const EdgeMoves *end = transfers->edges.items + transfers->edges.count;
  FOR_EACH (const EdgeMoves, edge, transfers->edges) {
    Block *from = edge->from->block, *to = edge->to->block;
    if (to->predecessors.count == 1) {
      emit_at_start(allocator, mover, to, edge);
    } else if (can_hoist(allocator, edge)) {
      hoist(allocator, mover, edge);
    } else {
      if (!detours) detours = NEW_ARRAY(allocator->scratch, Block *, function->block_count);
      detours[to->id] = new_edge_block(function, from, to);
      emit_at_start(allocator, mover, detours[to->id], edge);
    }
    if (!detours || (edge + 1 < end && edge[1].from == edge->from)) continue;
    retarget_branches(function, from, detours);
    for (; undone <= edge; undone++) detours[undone->to->block->id] = NULL;
  }
  if (detours) rebuild_predecessors(function);
}
