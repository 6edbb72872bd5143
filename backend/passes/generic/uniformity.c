// uniformity: finds the values that may differ between the lanes that run a function together.
//
// All lanes take the same path, since a branch on such a value is refused. So a value is divergent
// exactly if it comes from a per-lane register or an atomic operation, or depends on one that does.
#include "mir/intrinsics.h"
#include "mir/registers.h"
#include "passes/passes.h"

typedef ARRAY(Instr *) InstrArray;

typedef struct Analysis {
  Function *function;
  InstrArray *users; // by virtual register
  RegisterArray pending;
} Analysis;

static bool varies_by_lane(const TdbTarget *target, TdbBank bank) {
  TdbBankKind kind = target->registers->banks[bank].kind;
  return kind == TDB_BANK_PER_LANE || kind == TDB_BANK_LANE_MASK;
}

static bool has_lanes(const TdbTarget *target) {
  for (unsigned bank = 1; bank < target->registers->bank_count; bank++)
    if (varies_by_lane(target, (TdbBank)bank)) return true;
  return false;
}

// An intrinsic whose patterns give a result only for each lane may tell the lanes apart.
static bool has_result_by_lane(const TdbTarget *target, const TdbIntrinsic *intrinsic) {
  for (unsigned i = 0; i < intrinsic->result_count; i++) {
    bool varies = true;
    for (TdbBankSet banks = intrinsic->operands[i].banks; banks; banks &= banks - 1)
      varies &= varies_by_lane(target, (TdbBank)__builtin_ctz(banks));
    if (varies) return true;
  }
  return false;
}

static bool is_source_of_divergence(const Function *function, const Instr *instr) {
  // The lanes take turns at an atomic operation, so each sees another value.
  if (has_flag(function, instr, TDB_MAY_LOAD) && has_flag(function, instr, TDB_MAY_STORE))
    return true;
  if (instr->intrinsic)
    return has_result_by_lane(function->target, intrinsic_info(function->target, instr->intrinsic));
  const Operand *from = &instr->operands[1];
  if (instr->opcode != TDB_COPY || !is_physical(from->reg)) return false;
  const TdbTarget *target = function->target;
  TdbBank bank = class_info(target, class_of(function, from->reg))->bank;
  return target->registers->banks[bank].kind == TDB_BANK_PER_LANE;
}

static void mark_results(Analysis *analysis, const Instr *instr) {
  Function *function = analysis->function;
  if (has_flag(function, instr, TDB_BRANCH))
    fail_in(function, instr->source,
            "divergent branches are not supported: the lanes may disagree on where this one goes");
  FOR_EACH_OPERAND (operand, instr) {
    if (!operand->is_def || !is_virtual_operand(operand)) continue;
    VirtualRegister *result = virtual_of(function, operand->reg);
    if (!result->is_divergent) PUSH(function->arena, analysis->pending, operand->reg);
    result->is_divergent = true;
  }
}

void analyze_uniformity(Function *function) {
  if (!has_lanes(function->target)) return;
  Arena *arena = function->arena;
  Analysis analysis = {.function = function,
                       .users = NEW_ARRAY(arena, InstrArray, function->virtuals.count)};
  FOR_EACH (VirtualRegister, value, function->virtuals) value->is_divergent = false;
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTR (instr, block) {
      if (is_source_of_divergence(function, instr)) mark_results(&analysis, instr);
      FOR_EACH_OPERAND (operand, instr)
        if (!operand->is_def && is_virtual_operand(operand))
          PUSH(arena, analysis.users[virtual_index(operand->reg)], instr);
    }
  while (analysis.pending.count) {
    InstrArray users = analysis.users[virtual_index(POP(analysis.pending))];
    FOR_EACH (Instr *const, user, users) mark_results(&analysis, *user);
  }
}
