// What other passes need to know about frames.
#ifndef PASSES_LATE_FRAME_FRAME_H
#define PASSES_LATE_FRAME_FRAME_H

#include "mir/function.h"
#include "tdbackend/tables/frame.h"

// Spilling changes neither answer, so the allocator can ask first.
bool needs_frame_pointer(const Function *function);
bool needs_base_pointer(const Function *function);

// How far the call of the function has moved the stack pointer: by a return address, if it pushes
// one.
static inline int64_t entry_depth_of(const Function *function) {
  return function->target->frame->return_address ? 0 : pointer_bits(function->module, 0) / 8;
}

// Where the frame is best built if these blocks need it: the last block outside all loops that
// every path to them goes through, if that saves anything. If the entry is among them, it must come
// first.
Block *frame_start(Function *function, BlockArray needy);

// Unwind directives apply in the order of the text. This adds those that make each block start in
// the state that its predecessors end in, once the blocks have their final order.
void repair_unwind_directives(Function *function);

#endif
