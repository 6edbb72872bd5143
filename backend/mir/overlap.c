#include "mir/overlap.h"

#include "support/bits.h"

typedef struct Address {
  Register base;
  uint64_t offset;
} Address;

static bool is_plain_access(const Instr *instr) {
  return (instr->opcode == TDB_G_LOAD || instr->opcode == TDB_G_STORE) && instr->memory.size;
}

static Address address_of(const Function *function, const Instr *access) {
  Register whole = access->operands[1].reg;
  const Instr *def = def_of(function, whole);
  int64_t offset;
  if (def && def->opcode == TDB_G_ADD && is_constant(function, def->operands[2].reg, &offset))
    return (Address){def->operands[1].reg, (uint64_t)offset};
  return (Address){whole, 0};
}

// Null unless the value is the address of a local.
static const FrameObject *local_at(const Function *function, Register value) {
  const Instr *def = def_of(function, value);
  if (!def || def->opcode != TDB_G_FRAME_INDEX) return NULL;
  const FrameObject *object = &function->frame_objects.items[def->operands[1].frame_object];
  return object->kind == FRAME_LOCAL ? object : NULL;
}

static bool stays_within(const FrameObject *local, Address address, const Instr *access) {
  return local && address.offset < local->size &&
         access->memory.size <= local->size - address.offset;
}

bool may_overlap(const Function *function, const Instr *a, const Instr *b) {
  if (a->memory.is_invariant || b->memory.is_invariant) return false;
  if (!is_plain_access(a) || !is_plain_access(b) ||
      a->memory.address_space != b->memory.address_space)
    return true;
  Address first = address_of(function, a), second = address_of(function, b);
  if (first.base != second.base) {
    const FrameObject *one = local_at(function, first.base);
    const FrameObject *other = local_at(function, second.base);
    return one == other || !stays_within(one, first, a) || !stays_within(other, second, b);
  }
  // Addresses wrap around.
  unsigned bits = type_of(function, first.base).bits;
  return zero_extend(second.offset - first.offset, bits) < a->memory.size ||
         zero_extend(first.offset - second.offset, bits) < b->memory.size;
}
