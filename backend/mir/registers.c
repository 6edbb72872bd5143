#include "mir/registers.h"

bool registers_overlap(const TdbTarget *target, Register a, Register b) {
  if (a == b) return a != NO_REGISTER;
  if (!is_physical(a) || !is_physical(b)) return false;
  const TdbRegisterInfo *first = register_info(target, a), *second = register_info(target, b);
  for (unsigned i = 0; i < first->unit_count; i++)
    for (unsigned j = 0; j < second->unit_count; j++)
      if (first->units[i] == second->units[j]) return true;
  return false;
}

Register sub_register(const TdbTarget *target, Register reg, TdbSubIndex index) {
  if (!index) return reg;
  const TdbRegisterInfo *info = register_info(target, reg);
  for (unsigned i = 0; i < info->sub_count; i++)
    if (info->subs[i].index == index) return info->subs[i].reg;
  return NO_REGISTER;
}

static const TdbSubIndexInfo *index_info(const TdbTarget *target, TdbSubIndex index) {
  return &target->registers->sub_indices[index];
}

static bool is_lowest_part(const TdbTarget *target, Register part, Register whole) {
  const TdbRegisterInfo *info = register_info(target, whole);
  for (unsigned i = 0; i < info->sub_count; i++)
    if (info->subs[i].reg == part && info->subs[i].index)
      return !index_info(target, info->subs[i].index)->offset;
  return false;
}

bool start_alike(const TdbTarget *target, Register a, Register b) {
  return a == b || is_lowest_part(target, a, b) || is_lowest_part(target, b, a);
}

Register super_register(const TdbTarget *target, Register reg, TdbClass reg_class) {
  if (class_has(target, reg_class, reg)) return reg;
  const TdbRegisterInfo *info = register_info(target, reg);
  for (unsigned i = 0; i < info->super_count; i++) {
    Register whole = info->supers[i];
    if (class_has(target, reg_class, whole) && is_lowest_part(target, reg, whole)) return whole;
  }
  return NO_REGISTER;
}

Register fitting_register(const TdbTarget *target, Register reg, TdbClass reg_class) {
  const TdbRegisterInfo *info = register_info(target, reg);
  for (const TdbSubRegister *part = info->subs; part < info->subs + info->sub_count; part++)
    if (part->index && !index_info(target, part->index)->offset &&
        class_has(target, reg_class, part->reg))
      return part->reg;
  return super_register(target, reg, reg_class);
}

TdbSubIndex compose_sub_indices(const TdbTarget *target, TdbSubIndex outer, TdbSubIndex inner) {
  if (!outer || !inner) return outer ? outer : inner;
  unsigned bits = index_info(target, inner)->bits;
  unsigned offset = index_info(target, outer)->offset + index_info(target, inner)->offset;
  // Parts keep their own indices, and two banks may each have an index for the same bits.
  if (offset == index_info(target, inner)->offset) return inner;
  for (TdbSubIndex index = 1; index < target->registers->sub_index_count; index++)
    if (index_info(target, index)->bits == bits && index_info(target, index)->offset == offset)
      return index;
  return 0;
}

TdbSubIndex part_at(const TdbTarget *target, TdbClass whole, unsigned offset, unsigned bits) {
  const TdbClassInfo *reg_class = class_info(target, whole);
  if (!reg_class->member_count) return 0;
  const TdbRegisterInfo *member = register_info(target, reg_class->members[0]);
  for (unsigned i = 0; i < member->sub_count; i++) {
    const TdbSubIndexInfo *part = index_info(target, member->subs[i].index);
    if (part->bits == bits && part->offset == offset) return member->subs[i].index;
  }
  return 0;
}

// The largest class within both.
static TdbClass common_subclass(const TdbTarget *target, TdbClass a, TdbClass b) {
  if (!a || !b) return 0;
  if (a == b || is_subclass(target, a, b)) return a;
  const BitWord *first = class_info(target, a)->subclasses;
  const BitWord *second = class_info(target, b)->subclasses;
  for (size_t i = 0; i < bitset_words(target->registers->class_count); i++)
    if (first[i] & second[i])
      return (TdbClass)(i * WORD_BITS + (unsigned)__builtin_ctzll(first[i] & second[i]));
  return 0;
}

// A `part` of 0 stands for any register.
static bool parts_lie_in(const TdbTarget *target, TdbClass whole, TdbSubIndex index,
                         TdbClass part) {
  const TdbClassInfo *reg_class = class_info(target, whole);
  for (unsigned i = 0; i < reg_class->member_count; i++) {
    Register sub = sub_register(target, reg_class->members[i], index);
    if (!sub || (part && !class_has(target, part, sub))) return false;
  }
  return reg_class->member_count;
}

TdbClass class_with_part(const TdbTarget *target, TdbClass whole, TdbSubIndex index,
                         TdbClass part) {
  if (!whole) return 0;
  FOR_EACH_BIT (candidate, class_info(target, whole)->subclasses, target->registers->class_count)
    if (parts_lie_in(target, (TdbClass)candidate, index, part)) return (TdbClass)candidate;
  return 0;
}

TdbClass class_of_part(const TdbTarget *target, TdbClass whole, TdbSubIndex index) {
  if (!index) return whole;
  TdbClass best = 0;
  for (TdbClass part = 1; part < target->registers->class_count; part++) {
    if (best && class_info(target, part)->member_count >= class_info(target, best)->member_count)
      continue;
    if (parts_lie_in(target, whole, index, part)) best = part;
  }
  return best;
}

TdbClass holder_class(const TdbTarget *target, TdbBank bank, unsigned bits) {
  const TdbBankInfo *info = &target->registers->banks[bank];
  for (unsigned i = 0; i < info->holder_count; i++)
    if (class_info(target, info->holders[i])->bits >= bits) return info->holders[i];
  return 0;
}

TdbClass class_of(const Function *function, Register reg) {
  if (!is_virtual(reg)) return register_info(function->target, reg)->base_class;
  const VirtualRegister *info = virtual_of(function, reg);
  return info->reg_class ? info->reg_class
                         : holder_class(function->target, info->bank, bits_in(function, info));
}

// A value that has only a bank can take any class of the size and bank of its holder.
static TdbClass first_class(const TdbTarget *target, TdbClass holder, TdbClass wanted) {
  if (!holder) return wanted;
  const TdbClassInfo *has = class_info(target, holder), *wants = class_info(target, wanted);
  if (!wants->is_allocatable) return common_subclass(target, holder, wanted);
  return has->bank == wants->bank && has->bits == wants->bits ? wanted : 0;
}

bool constrain_operand(Function *function, const Operand *operand, TdbClass reg_class) {
  const TdbTarget *target = function->target;
  VirtualRegister *info = virtual_of(function, operand->reg);
  if (info->reg_class == reg_class && !operand->sub_index) return true;
  TdbClass current = class_of(function, operand->reg);
  TdbClass narrowed = operand->sub_index
                          ? class_with_part(target, current, operand->sub_index, reg_class)
                      : info->reg_class ? common_subclass(target, current, reg_class)
                                        : first_class(target, current, reg_class);
  if (!narrowed || (narrowed != current && !class_info(target, narrowed)->is_allocatable))
    return false;
  info->reg_class = narrowed;
  if (!info->bank) info->bank = class_info(target, narrowed)->bank;
  return true;
}
