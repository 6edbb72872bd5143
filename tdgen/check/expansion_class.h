// expansion-class: an operand or a fixed register that does not fit a slot of an expansion.
#ifndef TDGEN_CHECK_EXPANSION_CLASS_H
#define TDGEN_CHECK_EXPANSION_CLASS_H

#include "tdgen/check/check.h"

// Whether a slot of that class takes a register that is not in it.
typedef bool TakesOutsider(const Model *model, const RegisterClass *taken, TdbRegister reg);

// The check, for a dialect with such slots. With null it is check_expansion_class.
void find_class_misfits(Checker *checker, TakesOutsider *takes_outsider);

#endif
