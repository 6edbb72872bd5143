// The builder's blocks, branches and phis.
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
  build_jump(open_place(builder), block_of_handle(builder, target));
}

void tdb_branch(TdbBuilder *builder, TdbValue condition, TdbBlock if_true, TdbBlock if_false) {
  ENTER(builder, );
  Builder *place = open_place(builder);
  Register flag = register_of_value(builder, condition);
  if (type_of(place->function, flag).bits != 1)
    fail_in(place->function, NO_SOURCE, "a branch's condition must be a TDB_I1");
  Block *taken = block_of_handle(builder, if_true), *other = block_of_handle(builder, if_false);
  if (taken != other) BUILD(place, TDB_G_BRCOND, use_operand(flag), block_operand(taken));
  add_edge(place->function, place->block, taken);
  build_jump(place, other);
}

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
