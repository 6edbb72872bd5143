#include "mir/restrictions.h"

#include "mir/settings.h"
#include "mir/units.h"
#include "tdbackend/tables/legality.h"

static bool has_free_member(const TdbTarget *target, const BitWord *reserved, TdbClass reg_class) {
  const TdbClassInfo *info = class_info(target, reg_class);
  for (unsigned i = 0; i < info->member_count; i++)
    if (!register_info(target, info->members[i])->is_reserved &&
        !has_any_unit(target, reserved, info->members[i]))
      return true;
  return false;
}

static void find_lost_banks(const TdbTarget *target, Restrictions *restrictions) {
  uint32_t widest = 1;
  for (unsigned bank = 1; bank < target->registers->bank_count; bank++) {
    const TdbBankInfo *info = &target->registers->banks[bank];
    if (!info->holder_count) continue;
    TdbClass holder = info->holders[info->holder_count - 1];
    if (!has_free_member(target, restrictions->reserved_units, holder))
      restrictions->lost_banks |= 1U << bank;
    else if (class_info(target, holder)->bits / 8U > widest)
      widest = class_info(target, holder)->bits / 8U;
  }
  if (restrictions->lost_banks) restrictions->widest_register = widest;
}

static const Restrictions *find_restrictions(const Module *module, TdbFeatures features) {
  const TdbTarget *target = module->target;
  const TdbSettingTables *tables = target->settings;
  Restrictions *found = NEW(module->arena, Restrictions);
  *found = (Restrictions){.features = features,
                          .widest_register = UINT32_MAX,
                          .needs_alignment =
                              holds_for_features(target, tables->strict_alignment, features)};
  found->vector_unit = NEW(module->arena, struct VectorUnit *);
  found->favours_misaligned = target->legality->allows_misaligned && !found->needs_alignment;
  BitWord *reserved = bitset_new(module->arena, target->registers->unit_count);
  for (uint32_t i = 0; i < tables->restriction_count; i++) {
    const TdbRestriction *row = &tables->restrictions[i];
    if (!holds_for_features(target, row->guard, features)) continue;
    if (row->register_count)
      found->reserved_units = reserved;
    else
      found->refusal = row->reason;
    for (unsigned j = 0; j < row->register_count; j++)
      add_units(target, reserved, row->registers[j]);
  }
  if (found->reserved_units) find_lost_banks(target, found);
  return found;
}

void set_features(Function *function, TdbFeatures features) {
  Module *module = function->module;
  uint32_t row = name_map_find(&module->restrictions_by_features, TEXT_OF_OBJECT(features));
  if (!row) {
    const Restrictions *found = find_restrictions(module, features);
    PUSH(module->arena, module->restrictions, found);
    row = *name_map_slot(module->arena, &module->restrictions_by_features,
                         TEXT_OF_OBJECT(found->features)) = module->restrictions.count;
  }
  function->features = features;
  function->restrictions = module->restrictions.items[row - 1];
}

void require_supported_features(const Function *function) {
  if (function->restrictions->refusal)
    fail_in(function, function->source, "these features are not supported: %s",
            function->restrictions->refusal);
}

const char *reason_for_reserving(const Function *function, Register reg) {
  const TdbTarget *target = function->target;
  const BitWord *reserved = function->restrictions->reserved_units;
  if (!reserved || !has_any_unit(target, reserved, reg)) return NULL;
  for (const TdbRestriction *row = target->settings->restrictions;; row++)
    for (unsigned i = 0; i < row->register_count; i++)
      if (registers_overlap(target, reg, row->registers[i]) &&
          holds_for_features(target, row->guard, function->features))
        return row->reason;
}

bool is_in_lost_bank(const Function *function, Register reg) {
  const TdbTarget *target = function->target;
  TdbBank bank = class_info(target, register_info(target, reg)->base_class)->bank;
  return function->restrictions->lost_banks >> bank & 1;
}

static void require_register(const Function *function, const Instr *instr, Register reg) {
  const char *reason = reason_for_reserving(function, reg);
  if (reason)
    fail_in(function, instr->source, "this is not supported: it needs %s, and %s",
            register_info(function->target, reg)->asm_name, reason);
}

void require_registers_for_values(const Function *function) {
  const BitWord *reserved = function->restrictions->reserved_units;
  if (!reserved) return;
  FOR_EACH (const VirtualRegister, value, function->virtuals) {
    if (!value->def || has_free_member(function->target, reserved, value->reg_class)) continue;
    const TdbClassInfo *info = class_info(function->target, value->reg_class);
    for (unsigned i = 0; i < info->member_count; i++)
      require_register(function, value->def, info->members[i]);
  }
}

// What a callee may overwrite is the callee's affair, and so is what inline assembly does.
static bool is_own_access(const Function *function, const Instr *instr, const Operand *operand) {
  if (!is_physical_operand(operand) || is_inline_asm(instr)) return false;
  return !(is_returning_call(function, instr) && operand->is_def && operand->is_implicit);
}

void require_reserved_untouched(const Function *function) {
  if (!function->restrictions->reserved_units) return;
  FOR_EACH_BLOCK (block, function)
    FOR_EACH_INSTR (instr, block)
      FOR_EACH_OPERAND (operand, instr)
        if (is_own_access(function, instr, operand))
          require_register(function, instr, operand->reg);
}
