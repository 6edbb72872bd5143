// The builder's calls of the intrinsics that a description declares.
#include "api/builder.h"
#include "mir/intrinsics.h"

_Static_assert(sizeof(TdbResults) == TDB_MAX_INTRINSIC_RESULTS * sizeof(TdbValue),
               "there is room for every result");

static Operand argument_operand(TdbBuilder *builder, const TdbIntrinsic *intrinsic, unsigned index,
                                TdbValue argument) {
  Builder *place = open_place(builder);
  Function *function = place->function;
  const TdbIntrinsicOperand *wanted = &intrinsic->operands[intrinsic->result_count + index];
  Register given = register_of_value(builder, argument);
  if (type_of(function, given).bits != total_bits(wanted->type))
    fail_in(function, NO_SOURCE, "argument %u of '%s' must be %s, and has %u bits", index + 1,
            intrinsic->name, intrinsic_type_text(function->arena, wanted),
            type_of(function, given).bits);
  if (wanted->type.lanes) given = build_unary(place, TDB_G_BITCAST, held_type(wanted), given);
  if (!wanted->is_immediate) return use_operand(given);
  int64_t number;
  if (!is_constant(function, given, &number))
    fail_in(function, NO_SOURCE,
            "argument %u of '%s' must come from tdb_integer, since it stands in the instruction",
            index + 1, intrinsic->name);
  return immediate_operand(number);
}

// Inlined, its variables would lie beside the setjmp of ENTER.
__attribute__((noinline)) static TdbResults call_intrinsic(TdbBuilder *builder, const char *name,
                                                           const TdbValue *arguments,
                                                           size_t argument_count) {
  Builder *place = open_place(builder);
  Function *function = place->function;
  TdbIntrinsicId id = intrinsic_named(function->target, text_of(name));
  if (!id)
    fail_in(function, NO_SOURCE, "%s",
            unknown_intrinsic_text(function->arena, function->target, text_of(name)));
  const TdbIntrinsic *intrinsic = intrinsic_info(function->target, id);
  require_argument_count(place, intrinsic, argument_count);

  Operand operands[TDB_MAX_INTRINSIC_RESULTS + TDB_MAX_INTRINSIC_ARGUMENTS];
  for (unsigned i = 0; i < intrinsic->argument_count; i++)
    operands[intrinsic->result_count + i] = argument_operand(builder, intrinsic, i, arguments[i]);
  for (unsigned i = 0; i < intrinsic->result_count; i++)
    operands[i] = def_operand(new_value(function, held_type(&intrinsic->operands[i])));
  const Instr *call = build_intrinsic(place, id, operands);

  TdbResults results = {0};
  for (unsigned i = 0; i < intrinsic->result_count; i++) {
    Register result = call->operands[i].reg;
    Type type = type_of(function, result);
    if (type.lanes) result = build_unary(place, TDB_G_BITCAST, scalar(total_bits(type)), result);
    results.values[i] = value_of_register(builder, result);
  }
  return results;
}

TdbResults tdb_intrinsic(TdbBuilder *builder, const char *name, const TdbValue *arguments,
                         size_t argument_count) {
  ENTER(builder, (TdbResults){0});
  return call_intrinsic(builder, name ? name : "", arguments, argument_count);
}
