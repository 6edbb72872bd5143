// Gives each hole its size. Branches start as short as can be and only grow, so the rounds end:
//
//     round 1    jmp far       2 bytes: `far` is 127 bytes away, and in reach
//                jmp farther   grows to 5
//     round 2    jmp far       grows to 5, since `far` has moved
//     round 3    nothing grows, so every distance is final
//
// A chain of such branches would take a round for each. So after many rounds a branch must also
// reach some way past its target, twice as far in each round. That bounds their number.
#include "output/encode/detour.h"
#include "output/object/object.h"

enum { EXACT_ROUNDS = 16, MOST_MARGIN_DOUBLINGS = 32 };

static uint64_t size_of_hole(const Hole *hole, uint64_t start, bool aligns) {
  if (hole->kind == HOLE_BRANCH) return hole->branch->size;
  const Gap *gap = hole->gap;
  if (hole->kind == HOLE_ZEROS) return gap->bytes;
  if (hole->kind == HOLE_ADVANCE) return gap->bytes > start ? gap->bytes - start : 0;
  uint64_t size = -start & (gap->bytes - 1);
  return aligns && (!gap->most_bytes || size <= gap->most_bytes) ? size : 0;
}

static void place_holes(ObjectSection *section, bool aligns) {
  uint64_t shift = 0;
  FOR_EACH (Hole, hole, section->holes) {
    uint64_t size = size_of_hole(hole, hole->byte_count + shift, aligns);
    hole->shift = shift = size < ENDLESS_SIZE - shift ? shift + size : ENDLESS_SIZE;
  }
  section->size = section->bytes.size + shift;
}

void lay_out_again(ObjectSection *section) { place_holes(section, true); }

// Branches

static bool encode_at(Object *object, const Hole *hole, int64_t distance, MachineCode *code) {
  const Branch *branch = hole->branch;
  Encoder *encoder = &object->encoder;
  set_encoder_features(encoder, object->feature_sets.items[hole->features]);
  if (!branch->is_near) return encode_exactly(encoder, &branch->instr, code);
  bool reaches = encode_branch(encoder, &branch->instr, distance, branch->size, code);
  if ((reaches && code->size >= branch->size) || !detour_size(encoder, branch->instr.opcode))
    return reaches;
  return encode_detour(encoder, &branch->instr, distance, branch->size, code);
}

bool encode_placed_branch(Object *object, const Hole *hole, MachineCode *code) {
  return encode_at(object, hole, hole->branch->distance, code);
}

static uint8_t longest_size(const Object *object, const Branch *branch) {
  const TdbInstrInfo *instrs = object->module->target->instructions->instrs;
  return (uint8_t)(instrs[branch->instr.opcode - TDB_FIRST_TARGET_OPCODE].size +
                   detour_size(&object->encoder, branch->instr.opcode));
}

// Whether it has grown. One that has its longest form is encoded, or refused, only in the end.
static bool fit_branch(Object *object, const ObjectSection *section, const Hole *hole,
                       uint64_t margin) {
  Branch *branch = hole->branch;
  uint64_t target = address_of_symbol(object, symbol_at(object, branch->target.symbol));
  int64_t distance = wrapping_sum(branch->target.addend, target - start_of_hole(section, hole));
  if (distance == branch->distance && branch->is_encoded && !margin) return false;
  branch->distance = distance;
  branch->is_encoded = false;
  if (branch->size >= longest_size(object, branch)) return false;

  MachineCode code;
  unsigned old_size = branch->size;
  if (margin &&
      encode_at(object, hole, wrapping_sum(distance, distance < 0 ? -margin : margin), &code))
    branch->size = code.size;
  if (encode_at(object, hole, distance, &code)) {
    memcpy(branch->bytes, code.bytes, sizeof branch->bytes);
    branch->size = code.size;
    branch->is_encoded = !code.fixup_count;
  } else {
    branch->size = longest_size(object, branch);
  }
  return branch->size != old_size;
}

static bool fit_branches(Object *object, const ObjectSection *section, uint64_t margin) {
  bool has_grown = false;
  FOR_EACH (const Hole, hole, section->holes)
    if (hole->kind == HOLE_BRANCH && hole->branch->is_near)
      has_grown |= fit_branch(object, section, hole, margin);
  return has_grown;
}

static void start_branch(Object *object, const ObjectSection *section, const Hole *hole) {
  Branch *branch = hole->branch;
  MachineCode code;
  branch->is_near = is_fixed_in(symbol_at(object, branch->target.symbol), section->id);
  branch->size = !branch->is_near && encode_at(object, hole, 0, &code)
                     ? code.size
                     : object->encoder.tables->unit;
}

static void lay_out_section(Object *object, ObjectSection *section) {
  FOR_EACH (const Hole, hole, section->holes)
    if (hole->kind == HOLE_BRANCH) start_branch(object, section, hole);
  // The first sizes are far from the last, and padding for them would lengthen branches in vain.
  place_holes(section, false);
  fit_branches(object, section, 0);
  uint64_t margin = 0;
  for (unsigned round = 0;; round++) {
    if (round >= EXACT_ROUNDS && round < EXACT_ROUNDS + MOST_MARGIN_DOUBLINGS)
      margin = (uint64_t)object->encoder.tables->unit << (round - EXACT_ROUNDS);
    place_holes(section, true);
    if (!fit_branches(object, section, margin)) return;
  }
}

void lay_out_object(Object *object) {
  if (object->is_laid_out) return;
  object->is_laid_out = true;
  resolve_aliases(object);
  FOR_EACH_SECTION (section, object) lay_out_section(object, section);
}
