// The roots of a `together` become one sequence, so all but one of them move. It runs at the last
// root if it can, and otherwise at an earlier one:
//
//   %v = G_LOAD %p                    %v, %q = LOAD_AND_STEP %p, 8
//   G_STORE %v, %n                    G_STORE %v, %n
//   %q = G_ADD %p, 8
//
// The load cannot go down past the store, which reads %v and may write at %p. The addition can go
// up, since its inputs are there already.
#include "passes/select/joining.h"

#include "mir/motion.h"
#include "mir/overlap.h"

// A partner is at most this many instructions above the root, and what it folds twice as many.
enum { MAX_PARTNER_DISTANCE = 24, MAX_SPAN = 2 * MAX_PARTNER_DISTANCE };

enum {
  ACCESSES = TDB_MAY_LOAD | TDB_MAY_STORE,
  EFFECTS = TDB_SIDE_EFFECTS | TDB_CALL,
};

// Partners

static bool is_earlier_partner(const Match *match, const TdbMatchRow *row, const Instr *instr) {
  for (int i = 0; i < row->value; i++)
    if (match->partners[i] == instr) return true;
  return false;
}

static Instr *take_partner(Match *match, const TdbMatchRow *row, Instr *instr) {
  memcpy(&match->slots[row->inner], instr->operands, instr->operand_count * sizeof(Operand));
  match->shared_slots &= ((uint64_t)1 << row->inner) - 1;
  return match->partners[row->value] = instr;
}

Instr *take_next_partner(const Matcher *matcher, Match *match, const TdbMatchRow *row,
                         const Instr *last) {
  Instr *origin = NULL;
  if (row->extent != TDB_UNRELATED) {
    const VirtualRegister *value = virtual_of(matcher->function, match->slots[row->slot].reg);
    if (value->use_count < 2 && !(match->shared_slots >> row->slot & 1)) return NULL;
    origin = value->def;
  }
  if (row->extent == TDB_DEFINES_IT)
    return last || origin->block != matcher->root->block || is_earlier_partner(match, row, origin)
               ? NULL
               : take_partner(match, row, origin);
  unsigned distance = last ? match->distances[row->value] : 0;
  for (Instr *instr = (last ? last : matcher->root)->previous;
       instr && instr != origin && ++distance <= MAX_PARTNER_DISTANCE; instr = instr->previous) {
    if (instr->opcode != row->operand || is_earlier_partner(match, row, instr)) continue;
    match->distances[row->value] = (uint8_t)distance;
    return take_partner(match, row, instr);
  }
  return NULL;
}

// The group

typedef struct Member {
  Instr *instr;
  unsigned height; // above the root
} Member;

// The roots, then what they fold that cannot run just anywhere.
typedef struct Group {
  const Function *function;
  Member members[TDB_MAX_SLOTS];
  unsigned root_count, count;
  Register inputs[TDB_MAX_SLOTS], overwritten;
  unsigned input_count;
  bool is_too_large, has_access;
  const Instr *span[MAX_SPAN]; // by height; null for a member
} Group;

static const Member *find_member(const Group *group, const Instr *instr) {
  for (unsigned i = 0; i < group->count; i++)
    if (group->members[i].instr == instr) return &group->members[i];
  return NULL;
}

static bool is_access(const Group *group, const Instr *instr) {
  return has_flag(group->function, instr, ACCESSES);
}

static void add_member(Group *group, Instr *instr) {
  group->is_too_large |= group->count == TDB_MAX_SLOTS;
  if (group->is_too_large || find_member(group, instr)) return;
  group->members[group->count++].instr = instr;
  group->has_access |= is_access(group, instr);
}

static void gather(Group *group, const TdbSelectorTables *tables, const Match *match,
                   const TdbPattern *pattern) {
  for (uint64_t slots = pattern->read_slots; slots; slots &= slots - 1) {
    const Operand *input = &match->slots[__builtin_ctzll(slots)];
    group->is_too_large |= group->input_count == TDB_MAX_SLOTS;
    if (!group->is_too_large) group->inputs[group->input_count++] = input->reg;
  }
  for (uint64_t depths = pattern->folding_depths; depths; depths &= depths - 1) {
    const TdbMatchRow *row = match->passed[__builtin_ctzll(depths)];
    if (row->op == TDB_MATCH_COMPLEX) {
      const Match *form = match->inner[row->slot];
      gather(group, tables, form, &tables->patterns[form->accepted->operand]);
    } else if (row->op == TDB_MATCH_OPERATION) {
      Instr *def = def_of(group->function, match->slots[row->slot].reg);
      if (is_access(group, def) || has_property(def->opcode, OPERATION_DIVIDES) ||
          has_flag(group->function, def, EFFECTS))
        add_member(group, def);
    }
  }
}

// False if a member is out of reach.
static bool measure_heights(Group *group) {
  unsigned found = 0, height = 0;
  for (const Instr *instr = group->members[0].instr; found < group->count;
       instr = instr->previous, height++) {
    if (!instr || height == MAX_SPAN) return false;
    const Member *member = find_member(group, instr);
    group->span[height] = member ? NULL : instr;
    if (member) group->members[member - group->members].height = height;
    found += member != NULL;
  }
  return true;
}

// The members among themselves

static bool is_needed(const Group *group, const Instr *root) {
  uint32_t results = result_count(root), uses = 0;
  for (uint32_t i = 0; i < results; i++) {
    uses += virtual_of(group->function, root->operands[i].reg)->use_count;
    for (unsigned j = 0; j < group->count; j++)
      uses -= count_reads(group->members[j].instr, root->operands[i].reg);
  }
  return uses || !results;
}

static bool may_conflict(const Group *group, const Instr *access, const Instr *other) {
  const Function *function = group->function;
  return (has_flag(function, access, TDB_MAY_STORE) || has_flag(function, other, TDB_MAY_STORE)) &&
         is_access(group, other) && may_overlap(function, access, other);
}

static JoinFault fault_among_members(const Group *group) {
  for (unsigned i = 0; i < group->root_count; i++)
    if (!is_needed(group, group->members[i].instr)) return JOIN_UNNEEDED;
  for (unsigned i = 0; i < group->input_count; i++)
    if (find_member(group, def_of(group->function, group->inputs[i]))) return JOIN_DEPENDENT;
  for (unsigned i = 0; i < group->count; i++) {
    const Instr *instr = group->members[i].instr;
    if (instr->memory.is_volatile || instr->memory.ordering ||
        has_flag(group->function, instr, EFFECTS))
      return JOIN_ORDERED;
    for (unsigned j = 0; j < i && is_access(group, instr); j++)
      if (may_conflict(group, instr, group->members[j].instr)) return JOIN_OVERLAPPING;
  }
  return JOINS;
}

// Moving

static bool is_signed_division(const Instr *instr) {
  return instr->opcode == TDB_G_SDIV || instr->opcode == TDB_G_SREM;
}

// Whether a division at the place or above it traps whenever this one would.
static bool has_trapped_by(const Group *group, const Instr *division, unsigned place) {
  for (unsigned i = 0; i < group->count; i++) {
    const Instr *other = group->members[i].instr;
    if (group->members[i].height >= place && has_property(other->opcode, OPERATION_DIVIDES) &&
        is_signed_division(other) == is_signed_division(division) &&
        other->operands[1].reg == division->operands[1].reg &&
        other->operands[2].reg == division->operands[2].reg)
      return true;
  }
  return false;
}

static bool is_barrier(const Function *function, const Instr *instr) {
  return has_flag(function, instr, EFFECTS) || instr->memory.is_volatile ||
         instr->memory.ordering || moves_stack_pointer(function, instr);
}

static bool can_move(const Group *group, Member member, unsigned place) {
  const Function *function = group->function;
  const Instr *instr = member.instr;
  bool goes_down = member.height > place;
  bool may_trap_early = !goes_down && has_property(instr->opcode, OPERATION_DIVIDES) &&
                        !has_trapped_by(group, instr, place);
  for (unsigned height = (goes_down ? place : member.height) + 1;
       height < (goes_down ? member.height : place); height++) {
    const Instr *other = group->span[height];
    if (!other) continue;
    if (goes_down && reads_result_of(other, instr)) return false;
    if (may_trap_early && (is_barrier(function, other) || has_flag(function, other, TDB_MAY_STORE)))
      return false;
    if (is_access(group, instr) &&
        (is_barrier(function, other) || may_conflict(group, instr, other)))
      return false;
  }
  return true;
}

static bool has_inputs_at(const Group *group, unsigned place) {
  for (unsigned i = 0; i < group->input_count; i++)
    for (unsigned height = 0; height < place; height++)
      if (group->span[height] && group->span[height] == def_of(group->function, group->inputs[i]))
        return false;
  return true;
}

// An access that steps its base saves one instruction, and a copy of the base would cost one.
static bool needs_copy_at(const Group *group, const Instr *place) {
  unsigned distance = 0;
  for (const Instr *instr = place->next; group->overwritten && instr && distance < MAX_SPAN;
       instr = instr->next, distance++)
    if (count_reads(instr, group->overwritten) && !find_member(group, instr)) return true;
  return false;
}

static bool can_run_at(const Group *group, Member place) {
  // What reads a computed address above an access may yet fold it, and so cost nothing.
  if (place.height && group->has_access && !is_access(group, place.instr)) return false;
  for (unsigned i = 0; i < group->count; i++)
    if (!can_move(group, group->members[i], place.height)) return false;
  return has_inputs_at(group, place.height) && !needs_copy_at(group, place.instr);
}

JoinFault join_roots(const Matcher *matcher, Match *match, const TdbMatchRow *row) {
  Group group = {.function = matcher->function};
  add_member(&group, matcher->root);
  for (int i = 0; i < row->value; i++) add_member(&group, match->partners[i]);
  group.root_count = group.count;
  gather(&group, matcher->tables, match, &matcher->tables->patterns[row->operand]);
  if (row->extent && group.has_access) group.overwritten = match->slots[row->slot].reg;
  JoinFault fault = fault_among_members(&group);
  if (fault) return fault;
  if (group.is_too_large || !measure_heights(&group)) return JOIN_SEPARATED;
  for (unsigned i = 0; i < group.count; i++) {
    if (!can_run_at(&group, group.members[i])) continue;
    match->place = group.members[i].instr;
    match->partner_count = (uint8_t)row->value;
    return JOINS;
  }
  return JOIN_SEPARATED;
}
