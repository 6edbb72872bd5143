// Walks the rows with the instruction's operands in slots. tdgen/patterns/match_table.c shows a
// table for add. With that one, `%3 = G_ADD %1, %2`, where %2 is the constant 300, goes:
//
//   slots 0, 1 and 2 hold %3, %1 and %2
//   rows 1 and 2   pass: the size and the bank of %3
//   row 3          passes: a G_CONSTANT defines %2, and slot 3 now holds 300
//   row 4          fails: 300 is not from 0 to 255, so on to row 7
//   rows 7 and 8   pass, and accept ADDL, whose recipe reads the slots
//
// Matching changes no code, and each slot is filled before it is read, so a row that fails has
// nothing to undo. Looking into an operation, as row 3 does, folds it: its work moves down to the
// root. Obstacles keep that from repeating a costly operation, or carrying a load past a store.
#include "passes/select/matcher.h"

#include "mir/motion.h"
#include "mir/registers.h"
#include "passes/select/flags.h"
#include "passes/select/joining.h"

// Bounds the search for a store between a load and its user, which would otherwise be quadratic.
enum { MAX_FOLDING_DISTANCE = 32 };

Match *new_match(Arena *arena) {
  Match *match = arena_alloc(arena, sizeof *match);
  memset((void *)match->inner, 0, sizeof match->inner);
  return match;
}

void start_match(const Matcher *matcher, Match *match) {
  Instr *root = match->place = matcher->root;
  uint32_t most = root->intrinsic ? TDB_MAX_SLOTS : MAX_SIGNATURE_OPERANDS;
  for (uint32_t i = 0; i < root->operand_count && i < most; i++)
    match->slots[i] = root->operands[i];
  match->shared_slots = 0;
  match->repeats = match->is_joint = false;
  match->partner_count = 0;
}

void start_joint_match(const Matcher *matcher, Match *match) {
  start_match(matcher, match);
  match->repeats = match->is_joint = true;
}

static inline VirtualRegister *value_in(const Matcher *matcher, const Match *match, unsigned slot) {
  return virtual_of(matcher->function, match->slots[slot].reg);
}

// Folding

// Whether matching it again costs nothing.
static inline bool is_free(TdbOpcode opcode) {
  return has_property(opcode, OPERATION_LEAF) || opcode == TDB_G_TRUNC || opcode == TDB_G_ANYEXT ||
         opcode == TDB_G_BITCAST || opcode == TDB_G_LOW_BITS || opcode == TDB_G_SPLAT_VECTOR;
}

static Obstacle obstacle_between(const Function *function, const Instr *access, const Instr *root) {
  TdbInstrFlags barriers = TDB_MAY_STORE | TDB_SIDE_EFFECTS | TDB_CALL;
  if (access->memory.ordering || is_ordered(access) || access->opcode != TDB_G_LOAD)
    barriers |= TDB_MAY_LOAD;
  unsigned distance = 0;
  for (const Instr *instr = access->next; instr != root; instr = instr->next) {
    if (!instr || ++distance > MAX_FOLDING_DISTANCE) return OBSTACLE_TOO_FAR;
    if (has_flag(function, instr, barriers) || is_ordered(instr) ||
        moves_stack_pointer(function, instr))
      return OBSTACLE_EFFECT_BETWEEN;
  }
  return NO_OBSTACLE;
}

static inline Obstacle obstacle_for(const Matcher *matcher, const Match *match, unsigned slot,
                                    const VirtualRegister *value) {
  const Instr *def = value->def;
  bool is_access = common_instrs[def->opcode].flags & (TDB_MAY_LOAD | TDB_MAY_STORE);
  if (is_free(def->opcode) || (match->repeats && !is_access)) return NO_OBSTACLE;
  if (value->use_count != 1 || matcher->is_probe) return OBSTACLE_OTHER_USES;
  if (def->block != matcher->root->block) return OBSTACLE_OTHER_BLOCK;
  if (!is_access) return NO_OBSTACLE;
  if (match->shared_slots >> slot & 1) return OBSTACLE_REPEATED_USER;
  return match->is_joint ? NO_OBSTACLE : obstacle_between(matcher->function, def, matcher->root);
}

Obstacle obstacle_to_folding(const Matcher *matcher, const Match *match, unsigned slot) {
  return obstacle_for(matcher, match, slot, value_in(matcher, match, slot));
}

static inline bool is_defined_by(const VirtualRegister *value, TdbOpcode opcode) {
  return value->def && value->def->opcode == opcode;
}

static bool enter_operation(const Matcher *matcher, Match *match, const TdbMatchRow *row,
                            const VirtualRegister *value) {
  const Instr *def = value->def;
  if (def->opcode == TDB_G_CONSTANT) {
    match->slots[row->inner] = def->operands[1];
    return true;
  }
  if (def->intrinsic != row->value) return false;
  if (def->opcode == TDB_G_MERGE_VALUES && def->operand_count != 3) return false;
  if (obstacle_for(matcher, match, row->slot, value)) return false;

  uint32_t count = def->operand_count - 1;
  for (uint32_t i = 0; i < count; i++) match->slots[row->inner + i] = def->operands[1 + i];
  uint64_t inputs = (((uint64_t)1 << count) - 1) << row->inner;
  bool stays = value->use_count != 1 || def->block != matcher->root->block ||
               match->shared_slots >> row->slot & 1;
  match->shared_slots = stays ? match->shared_slots | inputs : match->shared_slots & ~inputs;
  return true;
}

// Banks

TdbBank bank_to_copy_through(const Matcher *matcher, const Operand *value, TdbBankSet banks) {
  const TdbRegisterTables *registers = matcher->function->target->registers;
  const VirtualRegister *info = virtual_of(matcher->function, value->reg);
  TdbBank best = 0;
  unsigned least = TDB_NO_COPY;
  for (unsigned bank = 1; bank < registers->bank_count; bank++) {
    if (!(banks >> bank & 1)) continue;
    if (info->is_divergent && registers->banks[bank].kind == TDB_BANK_UNIFORM) continue;
    unsigned cost = value->is_def ? matcher->tables->copy_costs[info->bank].from[bank]
                                  : matcher->tables->copy_costs[bank].from[info->bank];
    if (cost >= least) continue;
    best = (TdbBank)bank;
    least = cost;
  }
  return best;
}

static bool can_change_bank(const Matcher *matcher, const Operand *value, TdbBankSet banks) {
  return matcher->leniency >= (value->is_def ? COPY_RESULT_TOO : COPY_INPUTS) &&
         bank_to_copy_through(matcher, value, banks);
}

// Rows

Match *inner_match(const Matcher *matcher, Match *match, unsigned slot) {
  if (!match->inner[slot]) match->inner[slot] = new_match(matcher->function->arena);
  return match->inner[slot];
}

Match *start_inner_match(const Matcher *matcher, Match *match, const TdbMatchRow *row) {
  Match *inner = inner_match(matcher, match, row->slot);
  inner->is_joint = match->is_joint;
  inner->slots[0] = match->slots[row->slot];
  inner->shared_slots = match->shared_slots >> row->slot & 1;
  inner->repeats = matcher->tables->complex_patterns[row->operand].repeats;
  return inner;
}

static bool holds(const Matcher *matcher, const Match *match, const TdbMatchRow *row) {
  const Instr *access = matcher->root;
  if (row->inner >= TDB_OF_FIRST_PARTNER)
    access = match->partners[row->inner - TDB_OF_FIRST_PARTNER];
  else if (row->inner == TDB_OF_SLOT && !match->slots[row->slot].is_def)
    access = value_in(matcher, match, row->slot)->def;
  return evaluate(matcher->function, row->operand,
                  &(Bindings){.operands = match->slots, .memory = access->memory});
}

static bool may_give_in(const Matcher *matcher, Register result, TdbFlag flag) {
  if (result == matcher->wanted.value) return flag == matcher->wanted.flag;
  return !flag || !virtual_of(matcher->function, result)->use_count;
}

static inline __attribute__((always_inline)) bool passes(const Matcher *matcher, Match *match,
                                                         const TdbMatchRow *row) {
  const Operand *operand = &match->slots[row->slot];
  switch (row->op) {
  case TDB_MATCH_OPERATION:
    return is_defined_by(value_in(matcher, match, row->slot), row->operand) &&
           enter_operation(matcher, match, row, value_in(matcher, match, row->slot));
  case TDB_MATCH_TYPE: return value_in(matcher, match, row->slot)->type == (TdbTypeId)row->value;
  case TDB_MATCH_VECTOR:
    return holds_vector(matcher->function, operand->reg) &&
           bits_in(matcher->function, value_in(matcher, match, row->slot)) == (unsigned)row->value;
  case TDB_MATCH_BANK:
    return row->operand >> value_in(matcher, match, row->slot)->bank & 1 ||
           (matcher->leniency && can_change_bank(matcher, operand, row->operand));
  case TDB_MATCH_NUMBER: return operand->value == row->value;
  case TDB_MATCH_RANGE:
    return (uint64_t)operand->value - (uint64_t)(int64_t)row->value <= row->extent &&
           !(operand->value & ((1 << row->inner) - 1));
  case TDB_MATCH_CONDITION: return row->value >> operand->value & 1;
  case TDB_MATCH_LEAF:
  case TDB_MATCH_GUARD: return holds(matcher, match, row);
  case TDB_MATCH_COMPLEX:
    return run_match(matcher, start_inner_match(matcher, match, row),
                     matcher->tables->complex_patterns[row->operand].first_row);
  case TDB_MATCH_FLAG:
    return (matcher->leniency && row->inner) ||
           (!matcher->is_probe && can_come_in_flag(matcher, match, row));
  case TDB_MATCH_GIVEN_IN: return may_give_in(matcher, operand->reg, (TdbFlag)row->operand);
  case TDB_MATCH_SAME:
    return operand->reg == match->slots[row->inner].reg &&
           operand->value == match->slots[row->inner].value;
  case TDB_MATCH_JOIN: return join_roots(matcher, match, row) == JOINS;
  case TDB_MATCH_PARTNER:
  case TDB_MATCH_FAIL:
  case TDB_MATCH_ACCEPT: break;
  }
  return row->op == TDB_MATCH_ACCEPT;
}

bool passes_row(const Matcher *matcher, Match *match, const TdbMatchRow *row) {
  return passes(matcher, match, row);
}

bool run_match(const Matcher *matcher, Match *match, TdbMatchRowId first) {
  const TdbMatchRow *rows = matcher->tables->rows;
  const VirtualRegister *values = matcher->function->virtuals.items;
  for (const TdbMatchRow *row = &rows[first];;) {
    // Most rows that fail are of these two kinds.
    while (row->op <= TDB_MATCH_TYPE) {
      if (row->op == TDB_MATCH_FAIL) return false;
      const VirtualRegister *value = &values[virtual_index(match->slots[row->slot].reg)];
      bool has_passed = row->op == TDB_MATCH_TYPE ? value->type == (TdbTypeId)row->value
                                                  : is_defined_by(value, row->operand) &&
                                                        enter_operation(matcher, match, row, value);
      match->passed[row->depth] = row;
      row = has_passed ? row + 1 : &rows[row->otherwise];
    }
    if (row->op == TDB_MATCH_ACCEPT) {
      match->accepted = row;
      return true;
    }
    match->passed[row->depth] = row;
    if (row->op == TDB_MATCH_PARTNER)
      for (const Instr *partner = NULL;
           (partner = take_next_partner(matcher, match, row, partner));)
        if (run_match(matcher, match, (TdbMatchRowId)(row + 1 - rows))) return true;
    row = passes(matcher, match, row) ? row + 1 : &rows[row->otherwise];
  }
}

Path path_to(const TdbSelectorTables *tables, const TdbPattern *pattern) {
  const TdbMatchRow *row = &tables->rows[pattern->accept];
  Path path = {.count = row->depth};
  for (unsigned depth = path.count; depth--;) {
    while (row->depth != depth) row--;
    path.rows[depth] = row;
  }
  return path;
}
