// The operations that rewrites emit most, each in one call.
#include "mir/legality.h"
#include "passes/generic/rewrite/rewriter.h"

bool may_emit(const Rewriter *rewriter, TdbOpcode opcode, OperationTypes types) {
  return !rewriter->legality || key_shape(opcode) == KEY_NONE ||
         is_selectable(rewriter->function, opcode, types);
}

Register emit_constant(Rewriter *rewriter, unsigned bits, int64_t value) {
  return EMIT(rewriter, TDB_G_CONSTANT, bits,
              immediate_operand(sign_extend((uint64_t)value, bits)));
}

Register emit_undef(Rewriter *rewriter, unsigned bits) {
  return emit_operation(rewriter, TDB_G_IMPLICIT_DEF, bits, NULL, 0, (MemoryAccess){0});
}

Register emit_binary(Rewriter *rewriter, TdbOpcode opcode, Register left, Register right) {
  return EMIT(rewriter, opcode, bits_of(rewriter, left), use_operand(left), use_operand(right));
}

Register emit_with_constant(Rewriter *rewriter, TdbOpcode opcode, Register left, int64_t right) {
  return emit_binary(rewriter, opcode, left, emit_constant_like(rewriter, left, right));
}

Register emit_compare(Rewriter *rewriter, TdbCondition condition, Register left, Register right) {
  return EMIT(rewriter, TDB_G_ICMP, 1, use_operand(left), use_operand(right),
              immediate_operand(condition));
}

Register emit_select(Rewriter *rewriter, Register condition, Register if_true, Register if_false) {
  return EMIT(rewriter, TDB_G_SELECT, bits_of(rewriter, if_true), use_operand(condition),
              use_operand(if_true), use_operand(if_false));
}

Register emit_resize(Rewriter *rewriter, TdbOpcode extension, unsigned bits, Register input) {
  unsigned input_bits = bits_of(rewriter, input);
  if (bits == input_bits) return input;
  return EMIT(rewriter, bits < input_bits ? TDB_G_TRUNC : extension, bits, use_operand(input));
}

Register emit_extract(Rewriter *rewriter, unsigned bits, Register input, unsigned offset) {
  if (!offset) return emit_resize(rewriter, TDB_G_ANYEXT, bits, input);
  return EMIT(rewriter, TDB_G_EXTRACT, bits, use_operand(input), immediate_operand(offset));
}

Register emit_pair(Rewriter *rewriter, Register low, Register high) {
  return EMIT(rewriter, TDB_G_MERGE_VALUES, 2 * bits_of(rewriter, low), use_operand(low),
              use_operand(high));
}

static MemoryAccess access_at(MemoryAccess memory, uint64_t offset, unsigned bits) {
  memory.size = (uint16_t)whole_bytes(bits);
  return moved_access(memory, offset);
}

static Operand displaced(Rewriter *rewriter, Register address, uint64_t offset) {
  return use_operand(offset ? emit_with_constant(rewriter, TDB_G_ADD, address, (int64_t)offset)
                            : address);
}

Register emit_load(Rewriter *rewriter, unsigned bits, Register address, uint64_t offset,
                   MemoryAccess memory) {
  Operand place = displaced(rewriter, address, offset);
  return EMIT_ACCESS(rewriter, TDB_G_LOAD, bits, access_at(memory, offset, bits), place);
}

void emit_store(Rewriter *rewriter, Register value, Register address, uint64_t offset,
                MemoryAccess memory) {
  Operand place = displaced(rewriter, address, offset);
  EMIT_ACCESS(rewriter, TDB_G_STORE, 0, access_at(memory, offset, bits_of(rewriter, value)),
              use_operand(value), place);
}
