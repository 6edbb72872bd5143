// Phis of illegal types become a phi for each piece. Their inputs may come later in the walk, so
// those are taken apart when it is over.
#include "passes/generic/legalizer/legalizer.h"

static bool is_held(const Rewriter *rewriter, unsigned bits) {
  return bits == 1 || (bits == rounded_size(bits) && bits <= rewriter->legality->widest_integer);
}

static bool makes_float(TdbOpcode opcode) {
  return is_generic(opcode) && signature_of(opcode)->operands[0].reading == READS_FLOAT;
}

// A float that is wider than the integers stays in its own registers, if it has any.
static bool joins_held_floats(const Rewriter *rewriter, const Instr *phi, unsigned bits) {
  if (!(rewriter->legality->class_sizes >> size_group(bits) & 1) ||
      bits / 8 > rewriter->function->restrictions->widest_register)
    return false;
  for (uint32_t i = 1; i < phi->operand_count; i += 2) {
    const Instr *def = def_of(rewriter->function, phi->operands[i].reg);
    if (def && makes_float(def->opcode)) return true;
  }
  return false;
}

// How a scalar is held: in `count` pieces of `bits` each.
typedef struct Pieces {
  unsigned bits, count;
} Pieces;

static Pieces pieces_of(const Rewriter *rewriter, unsigned bits) {
  unsigned widest = rewriter->legality->widest_integer;
  if (bits <= widest) return (Pieces){is_held(rewriter, bits) ? bits : rounded_size(bits), 1};
  return (Pieces){widest, (bits + widest - 1) / widest};
}

// Until its inputs are connected, a piece's phi reads nothing.
static Instr *new_piece(Function *function, Instr *whole, unsigned bits) {
  Instr *phi = new_instr(function, TDB_G_PHI, whole->operand_count);
  Register result = new_value(function, scalar(bits));
  virtual_of(function, result)->is_divergent =
      virtual_of(function, whole->operands[0].reg)->is_divergent;
  phi->operands[0] = def_operand(result);
  for (uint32_t i = 2; i < whole->operand_count; i += 2) phi->operands[i] = whole->operands[i];
  phi->source = whole->source;
  insert_instr(function, whole->block, whole, phi);
  return phi;
}

Register split_phi(Rewriter *rewriter, Instr *phi) {
  Function *function = rewriter->function;
  Type type = type_of(function, phi->operands[0].reg);
  if (!type.lanes && (is_held(rewriter, type.bits) || joins_held_floats(rewriter, phi, type.bits)))
    return NO_REGISTER;

  Pieces pieces = pieces_of(rewriter, type.bits);
  unsigned lane_count = type.lanes ? type.lanes : 1;
  Register *lanes = NEW_ARRAY(function->arena, Register, lane_count + pieces.count);
  Register *values = lanes + lane_count;
  SplitPhi split = {.whole = phi};
  rewriter->at.before = rewriter->after_phis;
  for (unsigned lane = 0; lane < lane_count; lane++) {
    for (unsigned i = 0; i < pieces.count; i++) {
      Instr *piece = new_piece(function, phi, pieces.bits);
      PUSH(function->arena, split.pieces, piece);
      PUSH(function->arena, rewriter->phis, piece);
      values[i] = piece->operands[0].reg;
    }
    lanes[lane] = emit_extract(rewriter, type.bits, concatenate(rewriter, values, pieces.count), 0);
  }
  PUSH(function->arena, legalizer_of(rewriter)->split_phis, split);
  return type.lanes ? build_vector(rewriter, type, lanes) : lanes[0];
}

static void connect_input(Rewriter *rewriter, const SplitPhi *split, uint32_t position) {
  Function *function = rewriter->function;
  Register input = resolve(rewriter, split->whole->operands[position].reg);
  Type type = type_of(function, input);
  Pieces pieces = pieces_of(rewriter, type.bits);
  rewriter->at = builder_before_terminators(function, split->whole->operands[position + 1].block);
  for (uint32_t i = 0; i < split->pieces.count; i++) {
    Register lane = type.lanes ? lane_of(rewriter, input, i / pieces.count) : input;
    lane = emit_resize(rewriter, TDB_G_ANYEXT, pieces.bits * pieces.count, lane);
    Register piece = emit_extract(rewriter, pieces.bits, lane, i % pieces.count * pieces.bits);
    Instr *phi = split->pieces.items[i];
    set_register(function, phi, &phi->operands[position], piece);
  }
}

void connect_split_phis(Legalizer *legalizer) {
  FOR_EACH (const SplitPhi, split, legalizer->split_phis)
    for (uint32_t position = 1; position < split->whole->operand_count; position += 2)
      connect_input(&legalizer->rewriter, split, position);
}
