// Gives each hole its size. Branches start as short as can be and only grow, so the rounds end:
//
//     round 1    jmp far       2 bytes: `far` is 127 bytes away, and in reach
//                jmp farther   grows to 5
//     round 2    jmp far       grows to 5, since `far` has moved
//     round 3    nothing grows, so every distance is final
//
// A chain of such branches would take a round for each. So in every 16th round a branch must also
// reach some way past its target, four times as far as before. That bounds their number.
#include "output/object/object.h"

enum { ROUNDS_PER_MARGIN = 16, MARGIN_GROWTH = 4 };

static uint64_t size_of_hole(const Hole *hole, uint64_t start, bool aligns) {
  if (hole->kind == HOLE_BRANCH) return hole->branch->code.size;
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

// Whether any has grown.
static bool fit_branches(Object *object, const ObjectSection *section, uint64_t margin) {
  bool has_grown = false;
  FOR_EACH (const Hole, hole, section->holes) {
    if (hole->kind != HOLE_BRANCH || !hole->branch->shape) continue;
    ObjectValue target = hole->branch->target;
    uint64_t address = address_of_symbol(object, symbol_at(object, target.symbol));
    int64_t distance = wrapping_sum(target.addend, address - start_of_hole(section, hole));
    has_grown |= fit_branch(object, hole, distance, margin);
  }
  return has_grown;
}

static void lay_out_section(Object *object, ObjectSection *section) {
  FOR_EACH (const Hole, hole, section->holes)
    if (hole->kind == HOLE_BRANCH) start_branch(object, section->id, hole);
  // The first sizes are far from the last, and padding for them would lengthen branches in vain.
  place_holes(section, false);
  fit_branches(object, section, 0);
  uint64_t margin = object->encoder.tables->unit;
  for (unsigned round = 1;; round++) {
    bool has_margin = round % ROUNDS_PER_MARGIN == 0;
    place_holes(section, true);
    if (!fit_branches(object, section, has_margin ? margin : 0)) return;
    if (has_margin && margin < LARGEST_OBJECT_FILE) margin *= MARGIN_GROWTH;
  }
}

void lay_out_object(Object *object) {
  if (object->is_laid_out) return;
  object->is_laid_out = true;
  resolve_aliases(object);
  FOR_EACH_SECTION (section, object) lay_out_section(object, section);
}
