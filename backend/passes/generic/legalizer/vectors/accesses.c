// Loads and stores of vectors, and the way through the stack for lanes that nothing else can move.
#include "passes/generic/legalizer/vectors/vectors.h"
#include "translate/calls/layout.h"

// A device sees how wide a volatile access is. Lanes serve only where the whole could trap.
static bool is_one_scalar_access(const Rewriter *rewriter, MemoryAccess memory, Type type) {
  if (type.bits % 8 || memory.ordering || type.lanes == 1) return true;
  unsigned widest = rewriter->legality->widest_access, bits = total_bits(type);
  if (has_parts(rewriter, type) && is_power_of_two(bits) &&
      bits <= rewriter->legality->widest_integer)
    return true;
  return memory.is_volatile &&
         (rewriter->function->restrictions->favours_misaligned ||
          (uint64_t)8 << memory.alignment_log2 >= (bits < widest ? bits : widest));
}

static bool is_selected(Rewriter *rewriter, TdbOpcode opcode, Type type, MemoryAccess memory) {
  Instr access = {.opcode = opcode, .memory = memory};
  return !memory.ordering && !is_access_too_wide(rewriter->function, &access) &&
         rule_taking(rewriter, &access, type, opcode == TDB_G_STORE ? type : (Type){0});
}

// How many lanes each piece has, where the whole cannot be accessed at once.
static unsigned lanes_in_piece(const Rewriter *rewriter, Type type) {
  Type part = part_type(rewriter, type);
  if (!part.lanes) return 1;
  return type.lanes > part.lanes ? part.lanes : 1U << (ceiling_log2(type.lanes) - 1);
}

static bool is_too_long_for_a_scalar(const Rewriter *rewriter, Type type, MemoryAccess memory) {
  return !memory.ordering && has_parts(rewriter, type) &&
         type.lanes > part_type(rewriter, type).lanes;
}

static Register address_of_lane(Rewriter *rewriter, Register address, Type type, unsigned lane) {
  return emit_with_constant(rewriter, TDB_G_ADD, address, lane * type.bits / 8);
}

Register load_vector(Rewriter *rewriter, Type type, Register address, MemoryAccess memory) {
  memory.size = (uint16_t)whole_bytes(total_bits(type));
  Operand place = use_operand(address);
  if (is_selected(rewriter, TDB_G_LOAD, type, memory))
    return emit_as_is(rewriter, TDB_G_LOAD, type, &place, 1, memory);
  if (!is_too_long_for_a_scalar(rewriter, type, memory) &&
      is_one_scalar_access(rewriter, memory, type))
    return reinterpret(rewriter, type, emit_load(rewriter, total_bits(type), address, 0, memory),
                       0);
  unsigned each = lanes_in_piece(rewriter, type);
  Register *pieces = new_lanes(rewriter, group_count(type.lanes, each));
  for (unsigned first = 0; first < type.lanes; first += each) {
    unsigned count = type.lanes - first < each ? type.lanes - first : each;
    Register piece = load_vector(rewriter, with_lanes(type, count),
                                 address_of_lane(rewriter, address, type, first),
                                 moved_access(memory, first * type.bits / 8));
    pieces[first / each] = count == each ? piece : take_lanes(rewriter, piece, 0, count, each);
  }
  return join_lanes(rewriter, type, pieces, each);
}

void store_vector(Rewriter *rewriter, Register vector, Register address, MemoryAccess memory) {
  Type type = type_at(rewriter, vector);
  memory.size = (uint16_t)whole_bytes(total_bits(type));
  if (is_selected(rewriter, TDB_G_STORE, type, memory)) {
    Operand inputs[] = {use_operand(vector), use_operand(address)};
    emit_as_is(rewriter, TDB_G_STORE, (Type){0}, inputs, COUNT_OF(inputs), memory);
    return;
  }
  if (!is_too_long_for_a_scalar(rewriter, type, memory) &&
      is_one_scalar_access(rewriter, memory, type)) {
    emit_store(rewriter, flatten(rewriter, vector), address, 0, memory);
    return;
  }
  unsigned each = lanes_in_piece(rewriter, type);
  for (unsigned first = 0; first < type.lanes; first += each) {
    unsigned count = type.lanes - first < each ? type.lanes - first : each;
    Register piece = take_lanes(rewriter, vector, first, count, count);
    store_vector(rewriter, piece, address_of_lane(rewriter, address, type, first),
                 moved_access(memory, first * type.bits / 8));
  }
}

// The stack

typedef struct Slot {
  Register address;
  MemoryAccess whole, lane;
} Slot;

static uint32_t slot_alignment(const Rewriter *rewriter, Type type) {
  uint32_t part_bytes = total_bits(part_type(rewriter, type)) / 8;
  uint32_t most = stack_alignment(rewriter->function);
  return part_bytes < most ? part_bytes : most;
}

static Slot new_slot(Rewriter *rewriter, Type type) {
  Function *function = rewriter->function;
  uint32_t alignment = slot_alignment(rewriter, type);
  FrameObject object = {.alignment = alignment, .size = total_bits(type) / 8};
  return (Slot){EMIT(rewriter, TDB_G_FRAME_INDEX, pointer_bits(function->module, 0),
                     frame_operand(new_frame_object(function, object))),
                access_at(alignment, 0), access_at(alignment, type.bits / 8)};
}

// An index beyond the last lane gives any value, but must stay within the slot.
static Register place_of_lane(Rewriter *rewriter, Slot slot, Type type, Register index) {
  index = emit_resize(rewriter, TDB_G_ZEXT, bits_of(rewriter, slot.address), index);
  index = emit_with_constant(rewriter, is_power_of_two(type.lanes) ? TDB_G_AND : TDB_G_UMIN, index,
                             type.lanes - 1);
  return emit_binary(rewriter, TDB_G_ADD, slot.address,
                     emit_with_constant(rewriter, TDB_G_SHL, index, ceiling_log2(type.bits / 8)));
}

Register extract_from_stack(Rewriter *rewriter, Register vector, Register index) {
  Type type = type_at(rewriter, vector);
  Slot slot = new_slot(rewriter, type);
  store_vector(rewriter, vector, slot.address, slot.whole);
  return emit_load(rewriter, type.bits, place_of_lane(rewriter, slot, type, index), 0, slot.lane);
}

Register read_lane_on_stack(Rewriter *rewriter, Register part, unsigned lane) {
  Legalizer *legalizer = legalizer_of(rewriter);
  StoredPart *stored =
      &legalizer->stored_parts[virtual_index(part) % COUNT_OF(legalizer->stored_parts)];
  Type type = type_at(rewriter, part);
  if (stored->part != part || stored->block != rewriter->at.block) {
    Slot slot = new_slot(rewriter, type);
    store_vector(rewriter, part, slot.address, slot.whole);
    *stored = (StoredPart){part, slot.address, rewriter->at.block};
  }
  return emit_load(rewriter, type.bits, stored->address, lane * type.bits / 8,
                   access_at(slot_alignment(rewriter, type), 0));
}

Register insert_on_stack(Rewriter *rewriter, Register vector, Register lane, Register index) {
  Type type = type_at(rewriter, vector);
  Slot slot = new_slot(rewriter, type);
  store_vector(rewriter, vector, slot.address, slot.whole);
  emit_store(rewriter, lane, place_of_lane(rewriter, slot, type, index), 0, slot.lane);
  return load_vector(rewriter, type, slot.address, slot.whole);
}

Register build_on_stack(Rewriter *rewriter, Type type, const Register *lanes) {
  Slot slot = new_slot(rewriter, type);
  for (unsigned i = 0; i < type.lanes; i++)
    if (lanes[i]) emit_store(rewriter, lanes[i], slot.address, i * type.bits / 8, slot.whole);
  return load_vector(rewriter, type, slot.address, slot.whole);
}
