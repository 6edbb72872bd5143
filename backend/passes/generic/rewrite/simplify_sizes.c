// Simplifications of the operations that change a value's size.
#include "passes/generic/rewrite/known_bits.h"
#include "passes/generic/rewrite/simplify.h"

static bool is_extension(TdbOpcode opcode) {
  return opcode == TDB_G_ANYEXT || opcode == TDB_G_ZEXT || opcode == TDB_G_SEXT;
}

static bool is_pair(const Instr *instr) {
  return instr->opcode == TDB_G_MERGE_VALUES && instr->operand_count == 3;
}

static Register try_resize(Rewriter *rewriter, TdbOpcode extension, unsigned bits, Register input) {
  OperationTypes types = converting(bits_of(rewriter, input), bits);
  return bits <= input_size(types) || may_emit(rewriter, extension, types)
             ? emit_resize(rewriter, extension, bits, input)
             : NO_REGISTER;
}

static Register resize_constant(Rewriter *rewriter, TdbOpcode opcode, unsigned bits,
                                const Instr *constant) {
  int64_t value = constant->operands[1].value;
  unsigned input_bits = bits_of(rewriter, constant->operands[0].reg);
  if (opcode == TDB_G_ZEXT) {
    if (value < 0 && input_bits >= 64) return NO_REGISTER;
    value = (int64_t)zero_extend((uint64_t)value, input_bits);
  }
  return emit_constant(rewriter, bits, value);
}

// An extension of `whole`'s low `kept` bits, where the bits above them are already right.
static Register undo_truncation(Rewriter *rewriter, TdbOpcode extension, unsigned bits,
                                Register whole, unsigned kept) {
  unsigned whole_bits = bits_of(rewriter, whole);
  if (extension != TDB_G_ANYEXT) {
    if (whole_bits > 64) return NO_REGISTER;
    if (extension == TDB_G_ZEXT ? zero_extend(possible_ones(rewriter, whole), bits) >> kept
                                : significant_bits(rewriter, whole) > kept)
      return NO_REGISTER;
  }
  return try_resize(rewriter, extension, bits, whole);
}

Register simplify_resize(Rewriter *rewriter, const Instr *instr) {
  TdbOpcode opcode = instr->opcode;
  unsigned bits = bits_of(rewriter, instr->operands[0].reg);
  const Instr *def = def_of(rewriter->function, instr->operands[1].reg);
  if (!def) return NO_REGISTER;
  if (def->opcode == TDB_G_CONSTANT || def->opcode == TDB_G_FCONSTANT)
    return resize_constant(rewriter, opcode, bits, def);
  if (def->opcode == TDB_G_IMPLICIT_DEF)
    return opcode == TDB_G_TRUNC || opcode == TDB_G_ANYEXT ? emit_undef(rewriter, bits)
                                                           : emit_constant(rewriter, bits, 0);
  if (!has_property(def->opcode, OPERATION_RESIZES_INTEGER) && !is_pair(def)) return NO_REGISTER;

  Register source = def->operands[1].reg;
  if (opcode == TDB_G_TRUNC) {
    if (def->opcode == TDB_G_TRUNC || (is_pair(def) && bits <= bits_of(rewriter, source)))
      return emit_resize(rewriter, TDB_G_ANYEXT, bits, source);
    // A wide extension that has other uses serves as well as a second one.
    bool repeats = bits > bits_of(rewriter, source) && !has_one_use(rewriter, def->operands[0].reg);
    return is_extension(def->opcode) && !repeats ? try_resize(rewriter, def->opcode, bits, source)
                                                 : NO_REGISTER;
  }
  if (def->opcode == TDB_G_TRUNC)
    return undo_truncation(rewriter, opcode, bits, source, bits_of(rewriter, def->operands[0].reg));
  bool extends_alike = def->opcode == opcode || def->opcode == TDB_G_ZEXT;
  return extends_alike ? try_resize(rewriter, def->opcode, bits, source) : NO_REGISTER;
}

Register simplify_extract(Rewriter *rewriter, const Instr *instr) {
  unsigned bits = bits_of(rewriter, instr->operands[0].reg);
  unsigned offset = (unsigned)instr->operands[2].value;
  Register whole = instr->operands[1].reg;
  if (holds_vector(rewriter->function, whole)) return NO_REGISTER;
  if (!offset) return emit_extract(rewriter, bits, whole, 0);
  const Instr *def = def_of(rewriter->function, whole);
  if (!def) return NO_REGISTER;
  if (def->opcode == TDB_G_IMPLICIT_DEF) return emit_undef(rewriter, bits);
  if (def->opcode == TDB_G_CONSTANT || def->opcode == TDB_G_FCONSTANT)
    return emit_constant(rewriter, bits, def->operands[1].value >> (offset < 64 ? offset : 63));
  if (def->opcode == TDB_G_TRUNC) return emit_extract(rewriter, bits, def->operands[1].reg, offset);
  if (!is_pair(def) && !is_extension(def->opcode)) return NO_REGISTER;

  unsigned low_bits = bits_of(rewriter, def->operands[1].reg);
  if (offset + bits <= low_bits) return emit_extract(rewriter, bits, def->operands[1].reg, offset);
  if (offset < low_bits || def->opcode == TDB_G_SEXT) return NO_REGISTER;
  if (is_pair(def)) return emit_extract(rewriter, bits, def->operands[2].reg, offset - low_bits);
  return def->opcode == TDB_G_ZEXT ? emit_constant(rewriter, bits, 0) : emit_undef(rewriter, bits);
}

typedef struct Slice {
  Register whole;
  int64_t offset;
} Slice;

// Where the value's bits lay before they were resized and shifted down.
static Slice slice_of(const Rewriter *rewriter, Register value) {
  enum { MOST_STEPS = 4 };
  Slice slice = {value, 0};
  for (unsigned step = 0; step < MOST_STEPS; step++) {
    const Instr *def = def_of(rewriter->function, slice.whole);
    int64_t amount = 0;
    if (!def ||
        !(def->opcode == TDB_G_LSHR ? constant_in(rewriter, def->operands[2].reg, &amount)
                                    : def->opcode == TDB_G_TRUNC || is_extension(def->opcode)))
      break;
    int64_t room = (int64_t)bits_of(rewriter, def->operands[1].reg) - bits_of(rewriter, value);
    if (amount < 0 || amount > room - slice.offset) break;
    slice = (Slice){def->operands[1].reg, slice.offset + amount};
  }
  return slice;
}

// Lanes that were cut from one register, and are put side by side again.
static Register join_slices(Rewriter *rewriter, const Instr *pair, unsigned bits) {
  Slice low = slice_of(rewriter, pair->operands[1].reg),
        high = slice_of(rewriter, pair->operands[2].reg);
  if (low.whole != high.whole || low.offset + bits / 2 != high.offset ||
      (low.offset && !may_emit(rewriter, TDB_G_LSHR, giving(bits_of(rewriter, low.whole)))))
    return NO_REGISTER;
  return emit_extract(rewriter, bits, low.whole, (unsigned)low.offset);
}

// The two halves of one value are that value.
Register simplify_merge(Rewriter *rewriter, const Instr *instr) {
  if (!is_pair(instr)) return NO_REGISTER;
  const Instr *low = def_if(rewriter, instr->operands[1].reg, TDB_G_TRUNC);
  const Instr *high = def_if(rewriter, instr->operands[2].reg, TDB_G_EXTRACT);
  unsigned bits = bits_of(rewriter, instr->operands[0].reg);
  if (!low || !high) return join_slices(rewriter, instr, bits);
  Register whole = low->operands[1].reg;
  return high->operands[1].reg == whole && high->operands[2].value == bits / 2 &&
                 bits_of(rewriter, whole) == bits
             ? whole
             : NO_REGISTER;
}
