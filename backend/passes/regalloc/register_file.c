#include "passes/regalloc/register_file.h"

#include "mir/units.h"
#include "tdbackend/tables/calls.h"

enum { NOT_YET_JOINED = UINT16_MAX, ROOMY_CLASS_SIZE = 8 };

RegisterFile *register_file_of(Module *module) {
  if (module->register_file) return module->register_file;
  const TdbTarget *target = module->target;
  RegisterFile *file = module->register_file = NEW(module->arena, RegisterFile);
  file->module = module;
  file->classes = NEW_ARRAY(module->arena, ClassFacts, target->registers->class_count);
  file->is_callee_saved = NEW_ARRAY(module->arena, bool, target->registers->register_count);
  BitWord *saved = bitset_new(module->arena, target->registers->unit_count);
  add_callee_saved_units(target, saved);
  for (Register reg = 1; reg < target->registers->register_count; reg++)
    file->is_callee_saved[reg] = has_any_unit(target, saved, reg);
  return file;
}

static void append_members(const RegisterFile *file, TdbClass reg_class, bool callee_saved) {
  const TdbTarget *target = file->module->target;
  const TdbClassInfo *info = class_info(target, reg_class);
  ClassFacts *facts = &file->classes[reg_class];
  for (unsigned i = 0; i < info->member_count; i++) {
    TdbRegister reg = info->members[i];
    const TdbRegisterInfo *member = register_info(target, reg);
    if (member->is_reserved || file->is_callee_saved[reg] != callee_saved) continue;
    // A call may keep only a part of such a register.
    if (callee_saved && !bitset_has(target->calls->preserved_registers, reg)) continue;
    facts->order[facts->count++] = reg;
    add_units(target, facts->units, reg);
    for (unsigned j = 0; j < member->unit_count; j++) {
      uint32_t word = member->units[j] / WORD_BITS;
      if (word < facts->first_word) facts->first_word = word;
      if (word >= facts->end_word) facts->end_word = word + 1;
    }
  }
}

void learn_class(RegisterFile *file, TdbClass reg_class) {
  const TdbTarget *target = file->module->target;
  const TdbRegisterTables *tables = target->registers;
  Arena *arena = file->module->arena;
  ClassFacts *facts = &file->classes[reg_class];
  *facts = (ClassFacts){
      .order = NEW_ARRAY(arena, TdbRegister, class_info(target, reg_class)->member_count),
      .units = bitset_new(arena, tables->unit_count),
      .first_word = UINT32_MAX,
      .fitted = NEW_ARRAY(arena, TdbRegister, tables->register_count),
      .joined = NEW_ARRAY(arena, TdbClass, tables->class_count)};
  append_members(file, reg_class, false);
  append_members(file, reg_class, true);
  for (Register reg = 1; reg_class && reg < tables->register_count; reg++)
    facts->fitted[reg] =
        (TdbRegister)(class_has(target, reg_class, reg) ? reg
                                                        : fitting_register(target, reg, reg_class));
  for (unsigned i = 0; i < tables->class_count; i++) facts->joined[i] = NOT_YET_JOINED;
}

static bool all_fit(RegisterFile *file, TdbClass reg_class, TdbClass other) {
  const ClassFacts *facts = class_facts(file, reg_class);
  for (uint32_t i = 0; i < facts->count; i++)
    if (!fit_register(file, facts->order[i], other)) return false;
  return facts->count;
}

// `wide` or a subclass, each of whose registers starts with one of `narrow`. A class of 2 and one
// of 16 give none: a copy where the small class is needed costs less than a whole life within it.
static TdbClass find_joined(RegisterFile *file, TdbClass wide, TdbClass narrow) {
  const TdbTarget *target = file->module->target;
  uint32_t wide_count = class_facts(file, wide)->count;
  if (all_fit(file, wide, narrow) && wide_count * 2 > class_facts(file, narrow)->count) return wide;
  FOR_EACH_BIT (bit, class_info(target, wide)->subclasses, target->registers->class_count) {
    TdbClass candidate = (TdbClass)bit;
    if (!class_info(target, candidate)->is_allocatable || !all_fit(file, candidate, narrow))
      continue;
    uint32_t count = class_facts(file, candidate)->count;
    bool keeps_most = count * 2 > wide_count && count * 2 > class_facts(file, narrow)->count;
    return keeps_most || count > ROOMY_CLASS_SIZE ? candidate : 0;
  }
  return 0;
}

TdbClass join_classes(RegisterFile *file, TdbClass a, TdbClass b) {
  if (a == b) return a;
  const TdbTarget *target = file->module->target;
  TdbClass *joined = &class_facts(file, a)->joined[b];
  if (*joined == NOT_YET_JOINED)
    *joined = class_info(target, a)->bits >= class_info(target, b)->bits ? find_joined(file, a, b)
                                                                         : find_joined(file, b, a);
  return *joined;
}

bool class_stands_for(RegisterFile *file, TdbClass written, TdbClass reg_class) {
  if (written == reg_class) return true;
  const TdbTarget *target = file->module->target;
  const ClassFacts *facts = class_facts(file, reg_class);
  for (uint32_t i = 0; i < facts->count; i++) {
    Register fitted = fit_register(file, facts->order[i], written);
    if (!fitted || register_info(target, fitted)->unit_count >
                       register_info(target, facts->order[i])->unit_count)
      return false;
  }
  return true;
}
