// The forms of branches. Layout asks about each several times, and most differ from another only in
// their targets. So those of one shape share what was learnt: `jne` reaches 40 bytes ahead with
// these two bytes, and needs its longest form for 200, and so for anything further.
#include "output/encode/detour.h"
#include "output/encode/operands.h"
#include "output/object/object.h"

enum { MOST_KNOWN_FORMS_LOG2 = 12 };

struct BranchShape {
  uint64_t least_long_span[2]; // ahead and back: the least distance known to need the longest form
  uint32_t number;
  uint8_t shortest, longest;
};

struct KnownForm {
  const BranchShape *shape;
  int64_t distance;
  BranchCode code;
};

static bool encode_near(Object *object, const Hole *hole, int64_t distance, unsigned least_size,
                        MachineCode *code) {
  Encoder *encoder = &object->encoder;
  const StreamInstr *instr = &hole->branch->instr;
  set_encoder_features(encoder, object->feature_sets.items[hole->features]);
  bool reaches = encode_branch(encoder, instr, distance, least_size, code);
  if ((reaches && code->size >= least_size) || !detour_size(encoder, instr->opcode)) return reaches;
  return encode_detour(encoder, instr, distance, least_size, code);
}

bool encode_placed_branch(Object *object, const Hole *hole, MachineCode *code) {
  const Branch *branch = hole->branch;
  if (branch->shape) return encode_near(object, hole, branch->distance, branch->code.size, code);
  set_encoder_features(&object->encoder, object->feature_sets.items[hole->features]);
  return encode_exactly(&object->encoder, &branch->instr, code);
}

// Shapes

// A form that has a fixup is never shared, so symbols are no part of the key.
static Text key_of_shape(Object *object, const Hole *hole) {
  const StreamInstr *instr = &hole->branch->instr;
  const uint32_t head[] = {instr->opcode, hole->features};
  Buffer *key = &object->key;
  key->size = 0;
  put_text(key, TEXT_OF_OBJECT(head));
  for (unsigned i = 0; i < instr_info(&object->encoder, instr->opcode)->operand_count; i++) {
    const StreamOperand *operand = &instr->operands[i];
    put_char(key, (char)operand->kind);
    if (operand->kind == STREAM_REGISTER) put_text(key, TEXT_OF_OBJECT(operand->reg));
    if (operand->kind == STREAM_NUMBER) put_text(key, TEXT_OF_OBJECT(operand->number));
  }
  return buffer_text(key);
}

static BranchShape *shape_of_branch(Object *object, const Hole *hole) {
  Text key = key_of_shape(object, hole);
  uint32_t known = name_map_find(&object->shapes_by_key, key);
  if (known) return object->shapes.items[known - 1];
  BranchShape *shape = NEW(object->arena, BranchShape);
  MachineCode code;
  shape->number = object->shapes.count;
  shape->least_long_span[0] = shape->least_long_span[1] = UINT64_MAX;
  const StreamInstr *instr = &hole->branch->instr;
  shape->longest = (uint8_t)(instr_info(&object->encoder, instr->opcode)->size +
                             detour_size(&object->encoder, instr->opcode));
  shape->shortest = encode_near(object, hole, 0, 0, &code) ? code.size : shape->longest;
  PUSH(object->arena, object->shapes, shape);
  key = copy_text(object->arena, key);
  *name_map_slot(object->arena, &object->shapes_by_key, key) = object->shapes.count;
  return shape;
}

void start_branch(Object *object, ObjectSectionId section, const Hole *hole) {
  Branch *branch = hole->branch;
  MachineCode code;
  if (is_fixed_in(symbol_at(object, branch->target.symbol), section)) {
    branch->shape = shape_of_branch(object, hole);
    branch->code.size = branch->shape->shortest;
  } else if (encode_placed_branch(object, hole, &code)) {
    branch->code.size = code.size;
  }
}

// Distances

// Two may share a place, and the later then takes it. A small file gets a small table.
static KnownForm *place_of_form(Object *object, const BranchShape *shape, int64_t distance) {
  if (!object->known_forms) {
    unsigned wanted = bit_length(object->symbols.count);
    object->known_forms_log2 = wanted < MOST_KNOWN_FORMS_LOG2 ? wanted : MOST_KNOWN_FORMS_LOG2;
    object->known_forms = NEW_ARRAY(object->arena, KnownForm, 1 << object->known_forms_log2);
  }
  uint64_t key = shape->number * HASH_MULTIPLIER + (uint64_t)distance;
  return &object->known_forms[hash_slot(key, object->known_forms_log2)];
}

// The shortest form that reaches, and is no shorter than the branch is.
static BranchCode code_for(Object *object, const Hole *hole, int64_t distance) {
  BranchShape *shape = hole->branch->shape;
  unsigned least_size = hole->branch->code.size;
  uint64_t span = distance < 0 ? -(uint64_t)distance : (uint64_t)distance;
  BranchCode longest = {.size = shape->longest};
  if (least_size >= shape->longest || span >= shape->least_long_span[distance < 0]) return longest;

  KnownForm *known = place_of_form(object, shape, distance);
  if (known->shape == shape && known->distance == distance && known->code.size >= least_size)
    return known->code;

  MachineCode code;
  if (!encode_near(object, hole, distance, least_size, &code)) return longest;
  BranchCode made = {.size = code.size, .is_whole = !code.fixup_count};
  memcpy(made.bytes, code.bytes, sizeof made.bytes);
  if (least_size > shape->shortest) return made;
  if (made.size == shape->longest) shape->least_long_span[distance < 0] = span;
  if (made.is_whole) *known = (KnownForm){shape, distance, made};
  return made;
}

bool fit_branch(Object *object, const Hole *hole, int64_t distance, uint64_t margin) {
  Branch *branch = hole->branch;
  unsigned old_size = branch->code.size;
  if (distance == branch->distance && branch->code.is_whole && !margin) return false;
  if (margin)
    branch->code = code_for(object, hole, wrapping_sum(distance, distance < 0 ? -margin : margin));
  branch->distance = distance;
  branch->code = code_for(object, hole, distance);
  return branch->code.size != old_size;
}
