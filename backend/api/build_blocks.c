// The builder's blocks, their ends and their phis.
#include "api/builder.h"

TdbBlock tdb_new_block(TdbBuilder *builder) {
  ENTER(builder, NO_BLOCK);
  return add_block_handle(builder);
}

void tdb_enter_block(TdbBuilder *builder, TdbBlock block) {
  ENTER(builder, );
  builder->at.block = block_of_handle(builder, block);
}

void tdb_jump(TdbBuilder *builder, TdbBlock target) {
  ENTER(builder, );
  build_jump(closing_place(builder), block_of_handle(builder, target));
}

void tdb_branch(TdbBuilder *builder, TdbValue condition, TdbBlock if_true, TdbBlock if_false) {
  ENTER(builder, );
  Builder *place = closing_place(builder);
  Register flag = register_of_value(builder, condition);
  if (type_of(place->function, flag).bits != 1)
    fail_in(place->function, NO_SOURCE, "a branch's condition must be a TDB_I1");
  Block *taken = block_of_handle(builder, if_true), *other = block_of_handle(builder, if_false);
  build_branch(place, flag, taken, other);
}

void tdb_trap(TdbBuilder *builder) {
  ENTER(builder, );
  build_instr(closing_place(builder), TDB_G_TRAP, NULL, 0);
}

void tdb_unreachable(TdbBuilder *builder) {
  ENTER(builder, );
  closing_place(builder);
}

// Switches

static void add_switch(TdbBuilder *builder, TdbValue value, const TdbCase *cases, size_t case_count,
                       TdbBlock otherwise) {
  const Builder *place = closing_place(builder);
  Function *function = place->function;
  Register reg = register_of_value(builder, value);
  unsigned bits = type_of(function, reg).bits;
  if (bits > WIDEST_SWITCH)
    fail_in(function, NO_SOURCE, "tdb_switch takes a value of at most %d bits", WIDEST_SWITCH);
  if (case_count > UINT32_MAX || (case_count && !cases))
    fail_in(function, NO_SOURCE, "a switch has a case_count of %zu, and not so many cases",
            case_count);
  SwitchCase *copies = NEW_ARRAY(function->arena, SwitchCase, case_count);
  for (size_t i = 0; i < case_count; i++) {
    uint64_t key = (uint64_t)cases[i].key;
    if (zero_extend(key, bits) != key && sign_extend(key, bits) != cases[i].key)
      fail_in(function, NO_SOURCE, "the case %lld does not fit the switch's %u bits",
              (long long)cases[i].key, bits);
    copies[i] = (SwitchCase){cases[i].key, block_of_handle(builder, cases[i].target)};
  }
  Switch choice = {.value = reg,
                   .cases = copies,
                   .case_count = (uint32_t)case_count,
                   .fallback = block_of_handle(builder, otherwise)};
  PUSH(function->arena, builder->switches, ((PendingSwitch){place->block, choice, copies}));
}

void tdb_switch(TdbBuilder *builder, TdbValue value, const TdbCase *cases, size_t case_count,
                TdbBlock otherwise) {
  ENTER(builder, );
  add_switch(builder, value, cases, case_count, otherwise);
}

// A target with phis is reached through a block of its own, which takes the switch's place in them.
// `landings` has the last such edge for each of the user's blocks.
static Block *landing_for(Function *function, Block *from, Block *target, Edge *landings) {
  if (!target->first || !is_phi(target->first)) return target;
  Edge *landing = &landings[target->id];
  if (landing->from == from) return landing->to;
  for (const Instr *phi = target->first; phi && is_phi(phi); phi = phi->next)
    if (!phi_input(phi, from))
      fail_in(function, NO_SOURCE, "a phi in block %u has no input for block %u", target->id,
              from->id);
  *landing = (Edge){from, new_block(function, from)};
  build_jump(&(Builder){function, landing->to, NULL, NO_SOURCE}, target);
  rename_phi_inputs(target, from, landing->to);
  return landing->to;
}

void lower_pending_switches(TdbBuilder *builder) {
  if (!builder->switches.count) return;
  Function *function = builder->at.function;
  // A block that is still empty ends with tdb_unreachable, or with a switch.
  bool *ends_in_switch = NEW_ARRAY(function->arena, bool, builder->blocks.count);
  FOR_EACH (const PendingSwitch, pending, builder->switches)
    ends_in_switch[pending->block->id] = true;
  Edge *landings = NEW_ARRAY(function->arena, Edge, builder->blocks.count);
  FOR_EACH (PendingSwitch, pending, builder->switches) {
    Switch *choice = &pending->choice;
    Block *from = pending->block;
    choice->is_exhaustive = !choice->fallback->first && !ends_in_switch[choice->fallback->id];
    choice->fallback = landing_for(function, from, choice->fallback, landings);
    for (uint32_t i = 0; i < choice->case_count; i++)
      pending->cases[i].target = landing_for(function, from, pending->cases[i].target, landings);
    lower_switch(&(Builder){function, from, NULL, NO_SOURCE}, choice);
  }
}

// Phis

TdbValue tdb_phi(TdbBuilder *builder, TdbType type) {
  ENTER(builder, NO_VALUE);
  Register result = new_value(current_function(builder), shape_of(builder, type));
  Builder start = builder->at;
  start.before = start.block->first;
  BUILD(&start, TDB_G_PHI, def_operand(result));
  return value_of_register(builder, result);
}

void tdb_add_phi_input(TdbBuilder *builder, TdbValue phi, TdbValue input, TdbBlock predecessor) {
  ENTER(builder, );
  Function *function = current_function(builder);
  Instr *instr = def_of(function, register_of_value(builder, phi));
  if (!is_phi(instr))
    fail_in(function, NO_SOURCE, "tdb_add_phi_input is given a value that is no phi");
  const Operand pair[] = {use_operand(register_of_value(builder, input)),
                          block_operand(block_of_handle(builder, predecessor))};
  append_operands(function, instr, pair, COUNT_OF(pair));
}
