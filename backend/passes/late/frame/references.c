// Turns frame objects into a register and an offset.
#include "mir/recipe.h"
#include "passes/late/frame/layout.h"

void emit_add_offset(Builder *builder, Register to, Register from, int64_t offset) {
  if (to == from && !offset) return;
  const Operand operands[] = {def_operand(to), use_operand(from), immediate_operand(offset)};
  emit_recipe(builder, builder->function->target->frame->add_offset,
              &(Bindings){.operands = operands});
}

void resolve_address(Function *function, Instr *instr, Operand *operand, Register base,
                     int64_t offset) {
  const TdbInstrInfo *info = info_of(function, instr);
  offset += operand->value;
  uint32_t index = (uint32_t)(operand - instr->operands) + 1;
  while (index < info->operand_count && !info->operands[index].is_displacement) index++;
  if (index < info->operand_count && instr->operands[index].kind == OPERAND_IMMEDIATE) {
    const TdbOperandInfo *slot = &info->operands[index];
    int64_t *held = &instr->operands[index].value, scale = slot->scale ? slot->scale : 1;
    offset += *held * scale;
    bool fits = offset % scale == 0 && immediate_fits(function, slot, offset / scale);
    *held = fits ? offset / scale : 0;
    if (fits) offset = 0;
  }
  if (offset) {
    Register scratch = function->target->frame->scratch;
    if (!scratch)
      fail_in(function, instr->source,
              "%s cannot hold the offset of a stack object, and %s's Frame has no Scratch register",
              info->name, function->target->name);
    FOR_EACH_OPERAND (other, instr)
      if (is_register(other) && !other->is_def && other->reg == scratch)
        fail_in(function, instr->source,
                "%s cannot hold the offsets of two stack objects, and %s has one Scratch register",
                info->name, function->target->name);
    Builder builder = builder_before(function, instr);
    emit_add_offset(&builder, scratch, base, offset);
    base = scratch;
  }
  *operand = use_operand(base);
}

static void resolve_object(Function *function, const FrameLayout *layout, Instr *instr,
                           Operand *operand) {
  const TdbFrameTables *frame = function->target->frame;
  const FrameObject *object = &function->frame_objects.items[operand->frame_object];
  Register base = frame->stack_pointer;
  int64_t offset = layout->offsets[operand->frame_object];
  bool is_own = is_own_object(object);
  if (object->kind == FRAME_OUTGOING) {
    offset = object->offset;
  } else if (is_own && layout->realignment) {
    if (layout->has_base_pointer) base = frame->base_pointer;
  } else {
    int64_t depth = is_own                           ? layout->bottom_depth - offset
                    : object->kind == FRAME_INCOMING ? -object->offset
                                                     : (int64_t)object->size;
    bool has_moved = function->has_dynamic_stack || layout->realignment;
    if (has_moved) base = frame->frame_pointer;
    offset = (has_moved ? layout->frame_pointer_depth : layout->body_depth) - depth;
  }
  if (is_inline_asm(instr)) {
    operand[1].value = (int64_t)((uint64_t)operand[1].value + (uint64_t)(offset + operand->value));
    *operand = use_operand(base);
  } else {
    resolve_address(function, instr, operand, base, offset);
  }
}

// Only a dynamic frame has no lasting room for its calls' arguments.
static void resolve_call_frame(Function *function, Instr *instr) {
  Register stack_pointer = function->target->frame->stack_pointer;
  int64_t bytes = instr->operands[0].value;
  Builder builder = builder_before(function, instr);
  if (function->has_dynamic_stack)
    emit_add_offset(&builder, stack_pointer, stack_pointer,
                    instr->opcode == TDB_CALL_FRAME_SETUP ? -bytes : bytes);
  remove_instr(function, instr);
}

void resolve_references(Function *function, const FrameNeeds *needs, const FrameLayout *layout) {
  FOR_EACH (Instr *const, item, needs->references) {
    Instr *instr = *item;
    if (instr->opcode == TDB_CALL_FRAME_SETUP || instr->opcode == TDB_CALL_FRAME_DESTROY)
      resolve_call_frame(function, instr);
    FOR_EACH_OPERAND (operand, instr)
      if (operand->kind == OPERAND_FRAME_OBJECT) resolve_object(function, layout, instr, operand);
  }
}
