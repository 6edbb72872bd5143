// Fences, and the operations that read and write memory at once.
#include "translate/translator.h"

// Returns what the memory held, and whether that was `expected`.
static const Register *compare_exchange(Translator *translator, Register address, Register expected,
                                        Register replacement, MemoryAccess access) {
  Builder *builder = &translator->builder;
  Register *results = new_registers(translator, 2);
  results[0] = new_value_with_id(translator->function, type_id_of(translator->function, expected));
  BUILD(builder, TDB_G_ATOMIC_CMPXCHG, def_operand(results[0]), use_operand(address),
        use_operand(expected), use_operand(replacement))
      ->memory = access;
  results[1] = build_compare(builder, TDB_G_ICMP, TDB_SETEQ, results[0], expected);
  return results;
}

// Targets update only integers in place, so a float takes a loop.
static Register update_float(Translator *translator, TdbOpcode opcode, Register address,
                             Register value, MemoryAccess access) {
  Builder *builder = &translator->builder;
  Type type = type_of(translator->function, value);
  MemoryAccess relaxed = access;
  relaxed.ordering = TDB_MONOTONIC;
  Register first = build_load(builder, type, address, relaxed),
           old = new_value(translator->function, type);
  Block *before = builder->block, *after = new_part(translator), *loop = new_part(translator);
  build_jump(builder, loop);
  enter_block(translator, loop);
  const Register *results =
      compare_exchange(translator, address, old, build_binary(builder, opcode, old, value), access);
  build_branch(builder, results[1], after, loop);
  Builder top = builder_before(translator->function, loop->first);
  BUILD(&top, TDB_G_PHI, def_operand(old), use_operand(first), block_operand(before),
        use_operand(results[0]), block_operand(loop));
  enter_block(translator, after);
  return old;
}

void translate_atomic(Translator *translator, const IrInstr *instr) {
  Builder *builder = &translator->builder;
  MemoryAccess access = instr->memory;
  if (instr->operation == IR_FENCE) {
    BUILD(builder, TDB_G_FENCE, immediate_operand(access.ordering));
    return;
  }
  Type type = instr->operands[1]->type->shape;
  access.size = type.bits / 8;
  Register address = operand_register(translator, instr, 0),
           value = operand_register(translator, instr, 1);
  if (instr->operation == IR_COMPARE_EXCHANGE) {
    Register replacement = operand_register(translator, instr, 2);
    bind_members(translator, instr->result,
                 compare_exchange(translator, address, value, replacement, access));
  } else if (!has_property(instr->opcode, OPERATION_ATOMIC)) {
    bind(translator, instr, update_float(translator, instr->opcode, address, value, access));
  } else {
    Register old = new_value(translator->function, type);
    BUILD(builder, instr->opcode, def_operand(old), use_operand(address), use_operand(value))
        ->memory = access;
    bind(translator, instr, old);
  }
}
