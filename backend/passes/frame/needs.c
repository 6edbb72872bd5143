// Finds what the instructions ask of a frame, and which blocks cannot run without it.
#include "mir/units.h"
#include "passes/frame/layout.h"

// Whether the instruction needs the frame.
static bool note_needs(Function *function, FrameNeeds *needs, Instr *instr,
                       const BitWord *guarded) {
  const TdbTarget *target = function->target;
  TdbInstrFlags flags = info_of(function, instr)->flags;
  bool is_call = (flags & (TDB_CALL | TDB_RETURN)) == TDB_CALL, names_guarded = false;
  bool refers = instr->opcode == TDB_CALL_FRAME_SETUP || instr->opcode == TDB_CALL_FRAME_DESTROY;
  if (refers && needs->outgoing_size < (uint64_t)instr->operands[0].value)
    needs->outgoing_size = (uint64_t)instr->operands[0].value;
  FOR_EACH_OPERAND (operand, instr) {
    if (operand->kind == OPERAND_FRAME_OBJECT) {
      refers = needs->is_object_used[operand->frame_object] = true;
    } else if (is_register(operand) && bitset_has(guarded, operand->reg)) {
      names_guarded |= !(flags & TDB_RETURN);
      if (operand->is_def) add_units(target, needs->written, operand->reg);
    }
  }
  if (refers) PUSH(function->arena, needs->references, instr);
  needs->makes_calls |= is_call;
  return is_call || refers || names_guarded;
}

// The registers that overlap one that belongs to the caller, or to the frame.
static const BitWord *guarded_registers(Module *module) {
  if (module->guarded_registers) return module->guarded_registers;
  const TdbTarget *target = module->target;
  const TdbFrameTables *frame = target->frame;
  BitWord *units = bitset_new(module->arena, target->registers->unit_count);
  add_callee_saved_units(target, units);
  add_units(target, units, frame->stack_pointer);
  add_units(target, units, frame->return_address);
  BitWord *registers = bitset_new(module->arena, target->registers->register_count);
  for (Register reg = 1; reg < target->registers->register_count; reg++)
    if (has_any_unit(target, units, reg)) bitset_add(registers, reg);
  return module->guarded_registers = registers;
}

FrameNeeds find_frame_needs(Function *function) {
  FrameNeeds needs = {.written = new_unit_set(function),
                      .is_object_used =
                          NEW_ARRAY(function->arena, bool, function->frame_objects.count)};
  const BitWord *guarded = guarded_registers(function->module);
  FOR_EACH_BLOCK (block, function) {
    bool needs_frame = false;
    FOR_EACH (const Register, reg, block->live_ins) needs_frame |= bitset_has(guarded, *reg);
    FOR_EACH_INSTR (instr, block) needs_frame |= note_needs(function, &needs, instr, guarded);
    if (needs_frame) PUSH(function->arena, needs.blocks, block);
  }
  return needs;
}
