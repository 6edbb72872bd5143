#include "mir/intrinsics.h"

#include "support/expression.h"
#include "support/spelling.h"

TdbIntrinsicId intrinsic_named(const TdbTarget *target, Text name) {
  for (TdbIntrinsicId id = 1; id < target->selector->intrinsic_count; id++)
    if (text_is(name, intrinsic_info(target, id)->name)) return id;
  return 0;
}

// Whether the name is the intrinsic's stem, alone or with other types.
static bool names_other_overload(const TdbIntrinsic *intrinsic, Text name) {
  size_t size = intrinsic->stem_size;
  return intrinsic->name[size] && name.size >= size && !memcmp(name.bytes, intrinsic->name, size) &&
         (name.size == size || name.bytes[size] == '.');
}

const char *unknown_intrinsic_text(Arena *arena, const TdbTarget *target, Text name) {
  Buffer overloads = {.arena = arena};
  Speller speller = speller_for(name);
  for (TdbIntrinsicId id = 1; id < target->selector->intrinsic_count; id++) {
    const TdbIntrinsic *intrinsic = intrinsic_info(target, id);
    speller_consider(&speller, text_of(intrinsic->name));
    if (names_other_overload(intrinsic, name))
      put_format(&overloads, "%s%s", overloads.size ? ", " : "",
                 intrinsic->name + intrinsic->stem_size);
  }
  if (overloads.size)
    return format_string(arena, "no pattern of %s takes the overload '%.*s'; there are %s",
                         target->name, TEXT_ARGS(name), buffer_string(&overloads));
  if (speller.best.size)
    return format_string(arena, "the intrinsic '%.*s' is not supported; did you mean '%.*s'?",
                         TEXT_ARGS(name), TEXT_ARGS(speller.best));
  return format_string(arena, "the intrinsic '%.*s' is not supported", TEXT_ARGS(name));
}

static bool is_available_with(const TdbTarget *target, const TdbIntrinsic *intrinsic,
                              TdbFeatures features) {
  return evaluate_expression(&(ExprScope){target->expressions, features, NULL, NULL},
                             intrinsic->is_available);
}

// Of those that would do, one that implies no other.
static const TdbFeatureInfo *missing_feature(const Function *function,
                                             const TdbIntrinsic *intrinsic) {
  const TdbTarget *target = function->target;
  const TdbFeatureInfo *least = NULL;
  for (unsigned i = 0; i < target->feature_count; i++) {
    const TdbFeatureInfo *feature = &target->features[i];
    if (is_available_with(target, intrinsic, function->features | feature->implies) &&
        (!least || !(feature->implies & ~least->implies)))
      least = feature;
  }
  return least;
}

static void require_features(const Builder *builder, const TdbIntrinsic *intrinsic) {
  const Function *function = builder->function;
  if (is_available_with(function->target, intrinsic, function->features)) return;
  const TdbFeatureInfo *feature = missing_feature(function, intrinsic);
  if (feature)
    fail_in(function, builder->source,
            "'%s' needs the feature %s; give +%s in the function's target-features, or in -mattr",
            intrinsic->name, feature->name, feature->name);
  fail_in(function, builder->source, "no pattern takes '%s' with the features that are on",
          intrinsic->name);
}

void require_argument_count(const Builder *builder, const TdbIntrinsic *intrinsic, size_t count) {
  if (count != intrinsic->argument_count)
    fail_in(builder->function, builder->source, "'%s' takes %u argument%s, and is given %zu",
            intrinsic->name, intrinsic->argument_count, intrinsic->argument_count == 1 ? "" : "s",
            count);
}

Instr *build_intrinsic(Builder *builder, TdbIntrinsicId id, const Operand *operands) {
  const TdbIntrinsic *intrinsic = intrinsic_info(builder->function->target, id);
  require_features(builder, intrinsic);
  Instr *instr = build_instr(builder, intrinsic->opcode, operands,
                             (uint32_t)intrinsic->result_count + intrinsic->argument_count);
  instr->intrinsic = id;
  return instr;
}
