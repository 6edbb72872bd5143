// The intrinsics that read the machine's state: frames, the stack pointer and the thread pointer.
#include "tdbackend/tables/frame.h"
#include "translate/translator.h"

// Word 0 of a frame record holds the caller's frame pointer, and word 1 the return address.
static Register address_in_record(Translator *translator, Register frame, int word) {
  int64_t size = translator->ir->types.pointer->shape.bits / 8;
  return build_binary_constant(&translator->builder, TDB_G_ADD, frame,
                               word * size -
                                   translator->function->target->frame->frame_pointer_offset);
}

static Register load_from_record(Translator *translator, Register frame, int word) {
  Type pointer = translator->ir->types.pointer->shape;
  return build_load(&translator->builder, pointer, address_in_record(translator, frame, word),
                    (MemoryAccess){.alignment_log2 = (uint8_t)__builtin_ctz(pointer.bits / 8U)});
}

Register make_frame_address(Translator *translator, uint64_t depth) {
  enum { DEEPEST = 255 };
  Function *function = translator->function;
  if (!function->target->frame->frame_pointer)
    REFUSE(translator, "this target has no frame pointer");
  if (depth > DEEPEST)
    REFUSE(translator, "a frame more than %d calls up is not supported", DEEPEST);
  function->keeps_frame_pointer = true;
  Register frame = new_value(function, translator->ir->types.pointer->shape);
  build_copy(&translator->builder, frame, function->target->frame->frame_pointer);
  while (depth--) frame = load_from_record(translator, frame, 0);
  return frame;
}

Register make_return_address(Translator *translator, uint64_t depth) {
  return load_from_record(translator, make_frame_address(translator, depth), 1);
}

Register make_thread_pointer(Translator *translator) {
  Register pointer = new_value(translator->function, translator->ir->types.pointer->shape);
  BUILD(&translator->builder, TDB_G_THREAD_POINTER, def_operand(pointer));
  return pointer;
}
