// Functions that move the stack pointer themselves.
#include "tdbackend/tables/frame.h"
#include "translate/calls/layout.h"

static Register claim_stack_pointer(const Builder *builder) {
  Function *function = builder->function;
  if (!function->target->frame->stack_pointer)
    fail_in(function, builder->source, "stack objects are not supported: %s has no stack",
            function->target->name);
  function->has_dynamic_stack = true;
  return function->target->frame->stack_pointer;
}

void lower_dynamic_alloca(Builder *builder, Register address, Register size, uint32_t alignment) {
  Function *function = builder->function;
  Register stack_pointer = claim_stack_pointer(builder);
  if (alignment < stack_alignment(function)) alignment = stack_alignment(function);
  Register top = read_register(builder, stack_pointer, type_of(function, size));
  Register bottom = build_binary(builder, TDB_G_SUB, top, size);
  bottom = build_binary_constant(builder, TDB_G_AND, bottom, -(int64_t)alignment);
  build_copy(builder, stack_pointer, bottom);
  build_copy(builder, address, bottom);
}

void lower_stack_save(Builder *builder, Register address) {
  build_copy(builder, address, claim_stack_pointer(builder));
}

void lower_stack_restore(Builder *builder, Register address) {
  build_copy(builder, claim_stack_pointer(builder), address);
}
