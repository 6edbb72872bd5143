#include "passes/generic/legalizer/loop_builder.h"

#include "passes/generic/rewrite/rewriter.h"

OpenLoop open_loop(Builder *builder, Register entry_condition) {
  OpenLoop loop = {.builder = builder, .head = builder->block};
  loop.rest = split_before_unvisited(builder->function, builder->before);
  loop.body = new_block(builder->function, loop.head);
  loop.body->is_unlikely = loop.head->is_unlikely;
  builder->before = NULL;
  if (entry_condition)
    build_branch(builder, entry_condition, loop.body, loop.rest);
  else
    build_jump(builder, loop.body);
  builder->block = loop.body;
  return loop;
}

Register loop_variable(const OpenLoop *loop, Register initial, bool is_divergent) {
  Function *function = loop->builder->function;
  Register variable = new_value_with_id(function, type_id_of(function, initial));
  virtual_of(function, variable)->is_divergent = is_divergent;
  BUILD(loop->builder, TDB_G_PHI, def_operand(variable), use_operand(initial),
        block_operand(loop->head), use_operand(NO_REGISTER), block_operand(loop->body));
  return variable;
}

void set_next_value(const OpenLoop *loop, Register variable, Register next) {
  Instr *phi = def_of(loop->builder->function, variable);
  set_register(loop->builder->function, phi, &phi->operands[3], next);
}

void close_loop(const OpenLoop *loop, Register condition) {
  build_branch(loop->builder, condition, loop->body, loop->rest);
  loop->builder->block = loop->rest;
  loop->builder->before = loop->rest->first;
}
