// What a virtual register must have at each stage, and the rules of SSA form.
#include "mir/cfg.h"
#include "mir/verifier/rules.h"

typedef struct Tally {
  const Instr *def;
  uint32_t use_count;
} Tally;

static void verify_stage(const Verifier *verifier, const Operand *operand) {
  const Function *function = verifier->function;
  const VirtualRegister *info = virtual_of(function, operand->reg);
  const char *fault = NULL;
  if (function->progress == PROGRESS_ALLOCATED)
    fault = "is left after register allocation";
  else if (info->reg_class)
    return;
  else if (function->progress >= PROGRESS_SELECTED || operand->sub_index)
    fault = "has no register class";
  else if (!info->type)
    fault = "has neither a type nor a register class";
  else if (function->progress == PROGRESS_BANKS_SELECTED && !info->bank)
    fault = "has no register bank";
  if (fault) refuse_function(verifier, "%s %s", register_text(verifier, operand->reg), fault);
}

static Tally *count_operands(Verifier *verifier) {
  Function *function = verifier->function;
  Tally *tallies = NEW_ARRAY(function->arena, Tally, function->virtuals.count);
  uint32_t position = 0;
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTR (instr, block) {
      verifier->block = block;
      verifier->instr = instr;
      instr->position = position++;
      FOR_EACH_OPERAND (operand, instr) {
        if (!is_virtual_operand(operand)) continue;
        verify_stage(verifier, operand);
        Tally *tally = &tallies[virtual_index(operand->reg)];
        if (operand->is_def && tally->def && function->progress < PROGRESS_OUT_OF_SSA)
          refuse_function(verifier, "%s is defined twice", register_text(verifier, operand->reg));
        if (operand->is_def)
          tally->def = instr;
        else
          tally->use_count++;
      }
    }
  return tallies;
}

// A phi reads its input at the end of the predecessor.
static bool reaches(const Cfg *cfg, const Instr *def, const Instr *user, const Operand *use) {
  const Block *block = is_phi(user) ? use[1].block : user->block;
  if (!cfg->facts[block->id].order) return true;
  if (def->block == block) return is_phi(user) || def->position < user->position;
  return cfg->facts[def->block->id].order && dominates(cfg, def->block, block);
}

static void verify_operand(const Verifier *verifier, const Cfg *cfg, const Tally *tally,
                           const Operand *operand) {
  const Function *function = verifier->function;
  const VirtualRegister *info = virtual_of(function, operand->reg);
  bool is_read = !operand->is_def && !operand->is_undef;
  bool is_ssa = function->progress < PROGRESS_OUT_OF_SSA;
  const char *fault = NULL;
  if (is_read && !tally->def)
    fault = "is read, and nothing defines it";
  else if (is_read && is_ssa && !reaches(cfg, tally->def, verifier->instr, operand))
    fault = "is read on a path that does not define it first";
  else if (is_ssa && operand->is_dead && tally->use_count)
    fault = "is marked dead, and is read";
  else if (info->use_count != tally->use_count || (is_ssa && info->def != tally->def))
    fault = "has a stale definition or count of uses; edit operands with set_operand";
  if (fault) refuse_function(verifier, "%s %s", register_text(verifier, operand->reg), fault);
}

void verify_virtual_registers(Verifier *verifier) {
  const Function *function = verifier->function;
  const Tally *tallies = count_operands(verifier);
  if (function->progress == PROGRESS_ALLOCATED) return;
  Cfg cfg = analyze_dominance(function);
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTR (instr, block) {
      verifier->block = block;
      verifier->instr = instr;
      FOR_EACH_OPERAND (operand, instr)
        if (is_virtual_operand(operand))
          verify_operand(verifier, &cfg, &tallies[virtual_index(operand->reg)], operand);
    }
}
