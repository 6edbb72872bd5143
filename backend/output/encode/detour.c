#include "output/encode/detour.h"

#include "output/encode/operands.h"
#include "tdbackend/tables/objects.h"

static TdbRecipeId inverse_of(const Encoder *encoder, TdbOpcode branch) {
  return encoder->module->target->recipes->rewrites[branch - TDB_FIRST_TARGET_OPCODE].inverse;
}

static unsigned jump_size(const Encoder *encoder) {
  const TdbStep *jump = steps_of(encoder, encoder->module->target->recipes->jump);
  return instr_info(encoder, jump->opcode)->size;
}

unsigned detour_size(const Encoder *encoder, TdbOpcode branch) {
  bool has_detour =
      encoder->module->target->objects->lengthens_branches && inverse_of(encoder, branch);
  return has_detour ? jump_size(encoder) : 0;
}

// Finds the machine instruction behind a step, which may be a macro.
typedef struct BranchFinder {
  CodeSink sink;
  const Encoder *encoder;
  BuiltInstr *found;
  unsigned branch_count, other_count;
} BranchFinder;

static void count_code(CodeSink *sink, const MachineCode *code) {
  (void)code;
  ((BranchFinder *)sink)->other_count++;
}

static void count_label(CodeSink *sink, SymbolId symbol) {
  (void)symbol;
  ((BranchFinder *)sink)->other_count++;
}

static void keep_branch(CodeSink *sink, const StreamInstr *instr, unsigned slot) {
  (void)slot;
  BranchFinder *finder = (BranchFinder *)sink;
  copy_instr(finder->encoder, instr, finder->found);
  finder->branch_count++;
}

static bool only_branch_of(Encoder *encoder, TdbRecipeId recipe, const BoundOperands *bound,
                           BuiltInstr *found) {
  BranchFinder finder = {{count_code, count_label, keep_branch}, encoder, found, 0, 0};
  BuiltInstr step;
  if (!build_step(encoder, steps_of(encoder, recipe), bound, &step) ||
      !encode_instruction(encoder, &step.instr, &finder.sink))
    return false;
  if (finder.branch_count == 1 && !finder.other_count) return true;
  refuse_instruction(encoder, FAULT_NO_BITS, 0);
  return false;
}

bool encode_detour(Encoder *encoder, const StreamInstr *instr, int64_t distance,
                   unsigned least_size, MachineCode *code) {
  const StreamOperand *label =
      &instr->operands[encoding_for(encoder, instr->opcode)->relative_slot];
  BuiltInstr inverse, jump;
  if (!only_branch_of(encoder, inverse_of(encoder, instr->opcode),
                      &(BoundOperands){instr->operands, .origin = instr}, &inverse) ||
      !only_branch_of(encoder, encoder->module->target->recipes->jump,
                      &(BoundOperands){label, .origin = instr}, &jump))
    return false;

  // The inverse leads past itself too, so it is encoded once to learn its size.
  unsigned last = jump_size(encoder), least_first = least_size > last ? least_size - last : 0;
  MachineCode second;
  if (!encode_branch(encoder, &inverse.instr, last, least_first, code) ||
      !encode_branch(encoder, &inverse.instr, code->size + last, code->size, code) ||
      !encode_branch(encoder, &jump.instr, apply_operator(TDB_EXPR_SUB, distance, code->size), last,
                     &second))
    return false;
  if (second.size != last || code->size + last > sizeof code->bytes)
    return refuse_instruction(encoder, FAULT_COMBINATION, 0);
  memcpy(code->bytes + code->size, second.bytes, last);
  code->size += last;
  return true;
}
