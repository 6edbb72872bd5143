// A function's registers and instructions. blocks.c has its blocks and edges.
#include "mir/function.h"

#include "mir/registers.h"
#include "mir/restrictions.h"

const CfiForm CFI_FORMS[CFI_KIND_COUNT] = {
    [CFI_DEF_CFA] = {"def_cfa", true, true},
    [CFI_DEF_CFA_OFFSET] = {"def_cfa_offset", false, true},
    [CFI_OFFSET] = {"offset", true, true},
    [CFI_RESTORE] = {"restore", true, false},
    [CFI_REMEMBER_STATE] = {"remember_state", false, false},
    [CFI_RESTORE_STATE] = {"restore_state", false, false},
};

Function *new_function(Module *module, SymbolId symbol, SourceOffset source) {
  Function *function = NEW(module->function_arena, Function);
  *function = (Function){.module = module,
                         .target = module->target,
                         .arena = module->function_arena,
                         .symbol = symbol,
                         .source = source,
                         .frame_pointer = module->frame_pointer};
  set_features(function, module->features);
  return function;
}

static Register add_virtual(Function *function, VirtualRegister info) {
  PUSH(function->arena, function->virtuals, info);
  return FIRST_VIRTUAL + function->virtuals.count - 1;
}

Register new_value_with_id(Function *function, TdbTypeId type) {
  return add_virtual(function, (VirtualRegister){.type = type});
}

Register new_virtual(Function *function, TdbClass reg_class) {
  TdbBank bank = class_info(function->target, reg_class)->bank;
  return add_virtual(function, (VirtualRegister){.reg_class = reg_class, .bank = bank});
}

uint32_t new_frame_object(Function *function, FrameObject object) {
  PUSH(function->arena, function->frame_objects, object);
  return function->frame_objects.count - 1;
}

uint32_t result_count(const Instr *instr) {
  uint32_t count = 0;
  FOR_EACH_OPERAND (operand, instr) {
    if (!operand->is_def || operand->is_implicit) break;
    count++;
  }
  return count;
}

uint32_t explicit_operand_count(const Instr *instr) {
  uint32_t count = instr->operand_count;
  for (; count; count--) {
    const Operand *last = &instr->operands[count - 1];
    if (!last->is_implicit && last->kind != OPERAND_CLOBBERS) break;
  }
  return count;
}

Operand *find_implicit_operand(const Instr *instr, Register reg, bool is_def) {
  FOR_EACH_OPERAND (operand, instr)
    if (operand->is_implicit && operand->reg == reg && operand->is_def == is_def) return operand;
  return NULL;
}

Instr *new_instr(Function *function, TdbOpcode opcode, uint32_t operand_count) {
  Instr *instr = new_unfilled_instr(function, opcode, operand_count);
  memset(instr->operands, 0, operand_count * sizeof(Operand));
  return instr;
}

Instr *clone_instr(Function *function, const Instr *instr) {
  Instr *clone = new_unfilled_instr(function, instr->opcode, instr->operand_count);
  memcpy(clone->operands, instr->operands, instr->operand_count * sizeof(Operand));
  clone->intrinsic = instr->intrinsic;
  clone->source = instr->source;
  clone->memory = instr->memory;
  return clone;
}

static inline void count_operand(Function *function, Instr *instr, const Operand *operand) {
  if (!is_virtual_operand(operand)) return;
  VirtualRegister *info = virtual_of(function, operand->reg);
  if (operand->is_def) {
    info->def = instr;
    info->def_count++;
  } else {
    info->use_count++;
  }
}

static inline void uncount_operand(Function *function, const Instr *instr, const Operand *operand) {
  if (!is_virtual_operand(operand)) return;
  VirtualRegister *info = virtual_of(function, operand->reg);
  if (operand->is_def) {
    if (info->def == instr) info->def = NULL;
    info->def_count--;
  } else {
    info->use_count--;
  }
}

void insert_instr(Function *function, Block *block, Instr *before, Instr *instr) {
  instr->block = block;
  instr->next = before;
  instr->previous = before ? before->previous : block->last;
  *(instr->previous ? &instr->previous->next : &block->first) = instr;
  *(before ? &before->previous : &block->last) = instr;
  block->may_hold_cfi |= instr->opcode == TDB_CFI_INSTRUCTION;
  FOR_EACH_OPERAND (operand, instr) count_operand(function, instr, operand);
}

void remove_instr(Function *function, Instr *instr) {
  Block *block = instr->block;
  *(instr->previous ? &instr->previous->next : &block->first) = instr->next;
  *(instr->next ? &instr->next->previous : &block->last) = instr->previous;
  instr->block = NULL;
  FOR_EACH_OPERAND (operand, instr) uncount_operand(function, instr, operand);
}

void set_operand(Function *function, Instr *instr, Operand *operand, Operand replacement) {
  uncount_operand(function, instr, operand);
  *operand = replacement;
  count_operand(function, instr, operand);
}

void set_register(Function *function, Instr *instr, Operand *operand, Register reg) {
  uncount_operand(function, instr, operand);
  operand->reg = reg;
  count_operand(function, instr, operand);
}

void append_operands(Function *function, Instr *instr, const Operand *operands, uint32_t count) {
  Operand *all = arena_alloc(function->arena, (instr->operand_count + count) * sizeof *all);
  memcpy(all, instr->operands, instr->operand_count * sizeof *all);
  instr->operands = all;
  for (uint32_t i = 0; i < count; i++) {
    all[instr->operand_count++] = operands[i];
    if (instr->block) count_operand(function, instr, &operands[i]);
  }
}

bool is_removable(const Function *function, const Instr *instr) {
  if (has_flag(function, instr,
               TDB_MAY_STORE | TDB_SIDE_EFFECTS | TDB_TERMINATOR | TDB_CALL | TDB_RETURN))
    return false;
  if (is_ordered(instr)) return false;
  FOR_EACH_OPERAND (operand, instr) {
    if (operand->kind == OPERAND_CLOBBERS) return false;
    if (operand->is_def && !operand->is_dead && is_physical(operand->reg) &&
        !register_info(function->target, operand->reg)->is_constant)
      return false;
  }
  return true;
}

bool is_dead(const Function *function, const Instr *instr) {
  FOR_EACH_OPERAND (operand, instr)
    if (operand->is_def && is_virtual(operand->reg) &&
        virtual_of(function, operand->reg)->use_count)
      return false;
  return is_removable(function, instr);
}
