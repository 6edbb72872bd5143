// Questions about the target's registers, classes and banks. Each answers 0 for "none".
#ifndef MIR_REGISTERS_H
#define MIR_REGISTERS_H

#include "mir/function.h"

static inline const TdbRegisterInfo *register_info(const TdbTarget *target, Register reg) {
  return &target->registers->registers[reg];
}
static inline const TdbClassInfo *class_info(const TdbTarget *target, TdbClass reg_class) {
  return &target->registers->classes[reg_class];
}
static inline bool class_has(const TdbTarget *target, TdbClass reg_class, Register reg) {
  return bitset_has(class_info(target, reg_class)->member_set, reg);
}
static inline bool is_subclass(const TdbTarget *target, TdbClass part, TdbClass whole) {
  return bitset_has(class_info(target, whole)->subclasses, part);
}

bool registers_overlap(const TdbTarget *target, Register a, Register b);
// Index 0 gives the register itself.
Register sub_register(const TdbTarget *target, Register reg, TdbSubIndex index);
// The member of the class that is `reg` or has it as its lowest part.
Register super_register(const TdbTarget *target, Register reg, TdbClass reg_class);
// The same, or else the member that is the lowest part of `reg`.
Register fitting_register(const TdbTarget *target, Register reg, TdbClass reg_class);
// Whether one is the other, or its lowest part.
bool start_alike(const TdbTarget *target, Register a, Register b);
// The part `inner` of the part `outer`.
TdbSubIndex compose_sub_indices(const TdbTarget *target, TdbSubIndex outer, TdbSubIndex inner);
// The index under which members of `whole` have `bits` bits from `offset` up.
TdbSubIndex part_at(const TdbTarget *target, TdbClass whole, unsigned offset, unsigned bits);

// The largest class within `whole` whose members all have their part `index` in `part`.
TdbClass class_with_part(const TdbTarget *target, TdbClass whole, TdbSubIndex index, TdbClass part);
// The smallest class that holds the part `index` of every member of `whole`.
TdbClass class_of_part(const TdbTarget *target, TdbClass whole, TdbSubIndex index);
// Where a value of that size lives in the bank.
TdbClass holder_class(const TdbTarget *target, TdbBank bank, unsigned bits);
// A virtual register's class, or else its bank's holder. A physical register's base class.
TdbClass class_of(const Function *function, Register reg);

// Narrows the operand's virtual register so that the operand lies in the class, if that can be.
bool constrain_operand(Function *function, const Operand *operand, TdbClass reg_class);

#endif
