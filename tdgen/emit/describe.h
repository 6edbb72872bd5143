// Parts of the model as short plain text, for the outputs that people read.
#ifndef TDGEN_EMIT_DESCRIBE_H
#define TDGEN_EMIT_DESCRIBE_H

#include "tdgen/model/model.h"

// Starts the next item of a list: writes the separator, unless the buffer is empty.
void put_separator(Buffer *list, const char *separator);

// "td/toy/Toy.td:12"
const char *describe_place(const Model *model, const Record *record);

// "X0-X28, FP, LR"
const char *describe_registers(const Model *model, RegisterArray registers);
// The members of `whole` that `part` lacks.
const char *describe_difference(const Model *model, const RegisterClass *whole,
                                const RegisterClass *part);
// "i64, f64"
const char *describe_class_types(const Model *model, const RegisterClass *reg_class);
// Whether `part` is within `whole`, with no class between. Of two with the same members, the later
// counts as within the earlier.
bool is_directly_within(const Model *model, const RegisterClass *part, const RegisterClass *whole);

// "mayLoad, isTerminator"
const char *describe_flags(const Model *model, TdbInstrFlags flags);
// "(ADRP $dst, $hi)", with the separator between steps.
const char *describe_steps(const Model *model, TdbRecipeId id, const char *separator);
// "" where the guard always holds.
const char *describe_guard(const Model *model, TdbRecipeId recipe, TdbExprId guard);

// As one writes it: "(add $a, SImm<...>:$b)", where put_value gives "(add ?:$a, anonymous_7:$b)".
const char *describe_dag(const Model *model, const Value *dag);

#endif
