#include "mir/builder.h"

#include "mir/recipe.h"

Builder builder_before(Function *function, Instr *instr) {
  return (Builder){function, instr->block, instr, instr->source};
}

Builder builder_at_end(Function *function, Block *block) {
  return (Builder){function, block, NULL, block->last ? block->last->source : function->source};
}

Builder builder_before_terminators(Function *function, Block *block) {
  Instr *terminator = first_terminator(function, block);
  return terminator ? builder_before(function, terminator) : builder_at_end(function, block);
}

Builder builder_after_def(Function *function, Instr *def) {
  Instr *before = def->next;
  while (before && is_phi(before)) before = before->next;
  return (Builder){function, def->block, before, def->source};
}

Instr *build_instr(Builder *builder, TdbOpcode opcode, const Operand *operands, uint32_t count) {
  Instr *instr = new_unfilled_instr(builder->function, opcode, count);
  for (uint32_t i = 0; i < count; i++) instr->operands[i] = operands[i];
  instr->source = builder->source;
  insert_instr(builder->function, builder->block, builder->before, instr);
  return instr;
}

Instr *build_copy(Builder *builder, Register to, Register from) {
  return BUILD(builder, TDB_COPY, def_operand(to), use_operand(from));
}

void build_cfi(Builder *builder, CfiKind kind, Register reg, int64_t offset) {
  BUILD(builder, TDB_CFI_INSTRUCTION, immediate_operand(kind), use_operand(reg),
        immediate_operand(offset));
}

static Register build_from(Builder *builder, TdbOpcode opcode, Type type, Operand input) {
  Register result = new_value(builder->function, type);
  BUILD(builder, opcode, def_operand(result), input);
  return result;
}

Register build_constant(Builder *builder, Type type, int64_t value) {
  return build_from(builder, TDB_G_CONSTANT, type,
                    immediate_operand(sign_extend((uint64_t)value, type.bits)));
}

Register build_unary(Builder *builder, TdbOpcode opcode, Type type, Register input) {
  return build_from(builder, opcode, type, use_operand(input));
}

Register build_binary(Builder *builder, TdbOpcode opcode, Register left, Register right) {
  Register result = new_value_with_id(builder->function, type_id_of(builder->function, left));
  BUILD(builder, opcode, def_operand(result), use_operand(left), use_operand(right));
  return result;
}

Register build_binary_constant(Builder *builder, TdbOpcode opcode, Register left, int64_t right) {
  Register constant = build_constant(builder, type_of(builder->function, left), right);
  return build_binary(builder, opcode, left, constant);
}

Register build_compare(Builder *builder, TdbOpcode opcode, TdbCondition condition, Register left,
                       Register right) {
  Type type = {.bits = 1, .lanes = type_of(builder->function, left).lanes};
  Register result = new_value(builder->function, type);
  BUILD(builder, opcode, def_operand(result), use_operand(left), use_operand(right),
        immediate_operand(condition));
  return result;
}

Register build_select(Builder *builder, Register condition, Register if_true, Register if_false) {
  Register result = new_value_with_id(builder->function, type_id_of(builder->function, if_true));
  BUILD(builder, TDB_G_SELECT, def_operand(result), use_operand(condition), use_operand(if_true),
        use_operand(if_false));
  return result;
}

Register build_resize(Builder *builder, TdbOpcode extension, unsigned bits, Register input) {
  Type type = type_of(builder->function, input);
  if (type.bits == bits) return input;
  TdbOpcode opcode = bits < type.bits ? TDB_G_TRUNC : extension;
  type.bits = (uint16_t)bits;
  return build_unary(builder, opcode, type, input);
}

static TdbOpcode address_opcode(const Symbol *symbol) {
  switch (symbol->kind) {
  case SYMBOL_EXTERNAL: return TDB_G_EXTERNAL_SYMBOL;
  case SYMBOL_JUMP_TABLE: return TDB_G_JUMP_TABLE;
  case SYMBOL_POOL_ENTRY: return TDB_G_CONSTANT_POOL;
  case SYMBOL_BLOCK: return TDB_G_BLOCK_ADDR;
  default: return symbol->is_thread_local ? TDB_G_TLS_VALUE : TDB_G_GLOBAL_VALUE;
  }
}

Register build_symbol_address(Builder *builder, Type type, SymbolId symbol) {
  TdbOpcode opcode = address_opcode(symbol_of(builder->function->module, symbol));
  return build_from(builder, opcode, type, symbol_operand(symbol));
}

Register build_frame_address(Builder *builder, uint32_t frame_object) {
  Type type = scalar(pointer_bits(builder->function->module, 0));
  return build_from(builder, TDB_G_FRAME_INDEX, type, frame_operand(frame_object));
}

static MemoryAccess sized_for(MemoryAccess access, Type type) {
  access.size = (uint16_t)whole_bytes(total_bits(type));
  return access;
}

Register build_load(Builder *builder, Type type, Register address, MemoryAccess access) {
  Register result = build_unary(builder, TDB_G_LOAD, type, address);
  def_of(builder->function, result)->memory = sized_for(access, type);
  return result;
}

Instr *build_store(Builder *builder, Register value, Register address, MemoryAccess access) {
  Instr *store = BUILD(builder, TDB_G_STORE, use_operand(value), use_operand(address));
  store->memory = sized_for(access, type_of(builder->function, value));
  return store;
}

void build_jump(Builder *builder, Block *to) {
  Function *function = builder->function;
  Operand target = block_operand(to);
  if (function->progress < PROGRESS_SELECTED)
    BUILD(builder, TDB_G_BR, target);
  else
    emit_recipe(builder, function->target->recipes->jump, &(Bindings){.operands = &target});
  add_edge(function, builder->block, to);
}

void build_branch(Builder *builder, Register condition, Block *if_true, Block *if_false) {
  if (if_true != if_false) {
    BUILD(builder, TDB_G_BRCOND, use_operand(condition), block_operand(if_true));
    add_edge(builder->function, builder->block, if_true);
  }
  build_jump(builder, if_false);
}

void end_paths_with_jumps(Function *function) {
  FOR_EACH_BLOCK (block, function) {
    if (!block->next || !can_fall_through(function, block) || !has_edge(block, block->next))
      continue;
    Builder builder = builder_at_end(function, block);
    build_jump(&builder, block->next);
  }
}

bool can_split_edge(const Function *function, const Block *from, const Block *to) {
  return !to->address || from->jump_table || !from->last ||
         !has_flag(function, from->last, TDB_INDIRECT_BRANCH);
}

Block *split_edge(Function *function, Block *from, Block *to) {
  bool falls_elsewhere = can_fall_through(function, from) && from->next != to;
  Block *middle = new_block(function, falls_elsewhere ? NULL : from);
  middle->is_unlikely = from->is_unlikely || to->is_unlikely;
  if (function->progress == PROGRESS_ALLOCATED)
    FOR_EACH (const Register, reg, to->live_ins) PUSH(function->arena, middle->live_ins, *reg);
  redirect_edge(function, from, to, middle);
  rename_phi_inputs(to, from, middle);
  Builder builder = builder_at_end(function, middle);
  build_jump(&builder, to);
  return middle;
}
