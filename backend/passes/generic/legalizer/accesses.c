// Loads and stores in pieces.
//
// A value that is wider than any integer register may still have a register to itself, as a large
// float does. It is loaded and stored whole until something needs a half of it, or
// for good if the access is volatile or atomic.
#include "passes/generic/legalizer/legalizer.h"

// The bits up to the next byte are stored as zeros.
Register split_access(Rewriter *rewriter, const Instr *instr) {
  Register value = instr->operands[0].reg, address = instr->operands[1].reg;
  unsigned bits = bits_of(rewriter, value), stored = whole_bytes(bits) * 8;
  unsigned low =
      stored == bits || stored != rounded_size(stored) ? rounded_size(stored) / 2 : stored;
  if (instr->opcode == TDB_G_STORE) {
    value = emit_resize(rewriter, stored == bits ? TDB_G_ANYEXT : TDB_G_ZEXT, rounded_size(stored),
                        value);
    emit_store(rewriter, emit_extract(rewriter, low, value, 0), address, 0, instr->memory);
    if (low < stored)
      emit_store(rewriter, emit_extract(rewriter, stored - low, value, low), address, low / 8,
                 instr->memory);
    return REPLACED;
  }
  Register whole = emit_load(rewriter, low, address, 0, instr->memory);
  if (low < stored) {
    Register high = emit_load(rewriter, stored - low, address, low / 8, instr->memory);
    whole = emit_pair(rewriter, whole, emit_resize(rewriter, TDB_G_ANYEXT, low, high));
  }
  return emit_extract(rewriter, bits, whole, 0);
}

static bool is_wide(const Rewriter *rewriter, Register value) {
  return bits_of(rewriter, value) > rewriter->legality->widest_integer;
}

void keep_from_plain_patterns(const Rewriter *rewriter, Instr *access) {
  if (access->memory.ordering == TDB_MONOTONIC && is_wide(rewriter, access->operands[0].reg))
    access->memory.ordering = access->opcode == TDB_G_LOAD ? TDB_ACQUIRE : TDB_RELEASE;
}

// `opcode` is what would then have to take the halves apart, or put them together.
static bool stays_whole(const Rewriter *rewriter, const Instr *access, TdbOpcode opcode) {
  if (!access->memory.is_volatile && !access->memory.ordering) return false;
  unsigned bits = bits_of(rewriter, access->operands[0].reg);
  OperationTypes types = converting(opcode == TDB_G_EXTRACT ? bits : bits / 2,
                                    opcode == TDB_G_EXTRACT ? bits / 2 : bits);
  return access->memory.ordering || may_emit(rewriter, opcode, types);
}

bool stores_halves(const Rewriter *rewriter, const Instr *store) {
  Register value = store->operands[0].reg;
  if (!is_wide(rewriter, value) || stays_whole(rewriter, store, TDB_G_MERGE_VALUES)) return false;
  return def_if(rewriter, value, TDB_G_MERGE_VALUES) || def_if(rewriter, value, TDB_G_CONSTANT) ||
         def_if(rewriter, value, TDB_G_IMPLICIT_DEF);
}

Register split_load_for(Rewriter *rewriter, const Instr *reader) {
  Function *function = rewriter->function;
  Instr *load = def_if(rewriter, reader->operands[1].reg, TDB_G_LOAD);
  if (!load || !is_wide(rewriter, reader->operands[1].reg) ||
      stays_whole(rewriter, load, TDB_G_EXTRACT))
    return NO_REGISTER;

  Builder place = rewriter->at;
  move_back(rewriter, builder_before(function, load));
  unsigned half = bits_of(rewriter, load->operands[0].reg) / 2;
  Register low = emit_load(rewriter, half, load->operands[1].reg, 0, load->memory);
  Register high = emit_load(rewriter, half, load->operands[1].reg, half / 8, load->memory);
  BUILD(&rewriter->at, TDB_G_MERGE_VALUES, load->operands[0], use_operand(low), use_operand(high));
  erase_instr(rewriter, load);
  rewriter->at = place;
  return emit_operation(rewriter, reader->opcode, bits_of(rewriter, reader->operands[0].reg),
                        reader->operands + 1, reader->operand_count - 1, (MemoryAccess){0});
}
