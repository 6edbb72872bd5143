#include "tdgen/semantics/meanings/intrinsics.h"

#include "tdgen/semantics/meanings/expressions.h"
#include "tdgen/semantics/meanings/reader.h"
#include "tdgen/semantics/meanings/vector_operations.h"

static TreeNames bind_arguments(MeaningReader *reader, const IntrinsicCall *call) {
  static const char *const NAMES[TDB_MAX_INTRINSIC_ARGUMENTS] = {"a", "b", "c", "d",
                                                                 "e", "f", "g", "h"};
  const Intrinsic *intrinsic = call->overload->intrinsic;
  const ValueType *const *types = call->overload->types;
  reader->sizes.result = intrinsic->result_count ? lane_bits_of(types[0]) : 0;
  reader->sizes.input =
      intrinsic->argument_count ? lane_bits_of(types[intrinsic->result_count]) : 0;
  TreeNames names = {.has_arguments = true};
  for (unsigned i = 0; i < intrinsic->argument_count; i++) {
    Tree *argument = new_tree(reader, WORD_TERM, NULL, NAMES[i]);
    argument->bits = types[intrinsic->result_count + i]->bits;
    argument->lane_bits = vector_lane_bits(types[intrinsic->result_count + i]);
    argument->is_vector = argument->lane_bits;
    argument->given = slice_term(reader->builder->terms, call->arguments[i], 0, argument->bits);
    bind_tree_name(reader, &names, NAMES[i], argument);
  }
  return names;
}

// In (ops step, ..., value), runs the steps. Gives where the value stands.
static const Value *run_steps(MeaningReader *reader, TreeNames *names, const Value *meaning,
                              const char **name) {
  ValueList parts = dag_arguments(meaning);
  if (!def_is(dag_head(meaning), "ops") || !parts.count) return meaning;
  for (uint32_t i = 0; i + 1 < parts.count; i++) read_meaning_step(reader, names, parts.items[i]);
  *name = dag_argument_name(meaning, parts.count - 1);
  return LAST(parts);
}

static void read_call(MeaningReader *reader, IntrinsicCall *call) {
  TermBuilder *builder = reader->builder;
  const Value *meaning = record_field(reader->owner, "Meaning");
  const Value *where = record_field(reader->owner, "UndefinedWhere");
  unsigned count = call->overload->intrinsic->result_count;
  TreeNames names = bind_arguments(reader, call);
  const Term *is_undefined =
      value_kind(where) == VALUE_UNSET
          ? truth_term(builder->terms, false)
          : build_tree(reader, read_meaning_tree(reader, names, where, NULL), 1);
  const char *name = NULL;
  if (count)
    meaning = run_steps(reader, &names, meaning, &name);
  else
    read_meaning_step(reader, &names, meaning);
  if (count > 1 && !(def_is(dag_head(meaning), "results") && dag_arguments(meaning).count == count))
    refuse_meaning(reader, new_tree(reader, WORD_OTHER, meaning, NULL),
                   "must be (results ...), with a tree for each of the %u", count);
  for (unsigned i = 0; i < count; i++) {
    unsigned bits = call->overload->types[i]->bits;
    Tree *tree = count == 1 || reader->has_failed ? read_meaning_tree(reader, names, meaning, name)
                                                  : read_tree_argument(reader, names, meaning, i);
    const Term *value = build_shaped_tree(
        reader, tree, (TreeShape){bits, vector_lane_bits(call->overload->types[i])});
    call->results[i] = is_false(is_undefined) ? value
                                              : select_term(builder->terms, is_undefined,
                                                            gap_term(builder, bits), value);
  }
}

void apply_intrinsic_meaning(TermBuilder *builder, IntrinsicCall *call) {
  const Term *divides_badly = builder->divides_badly;
  read_call(&(MeaningReader){builder, call->overload->intrinsic->record, .is_quiet = true}, call);
  builder->divides_badly = divides_badly;
}

static bool fits_terms(const Overload *overload) {
  for (unsigned i = 0; i < operand_count_of(overload->intrinsic); i++)
    if (overload->types[i]->bits > MAX_WIDE_BITS) return false;
  return true;
}

void check_intrinsic_meanings(Model *model) {
  const Intrinsic *refused = NULL;
  FOR_EACH (const Overload *const, overload, model->intrinsics->overloads) {
    const Intrinsic *intrinsic = (*overload)->intrinsic;
    if (!states_meaning(intrinsic) || intrinsic == refused || !fits_terms(*overload)) continue;
    MeaningBuilder builder = start_meaning(model, model->arena);
    IntrinsicCall call = {.overload = *overload};
    for (unsigned i = 0; i < intrinsic->argument_count; i++)
      call.arguments[i] =
          undefined_term(&builder.builder, (*overload)->types[intrinsic->result_count + i]->bits);
    MeaningReader reader = {.builder = &builder.builder, .owner = intrinsic->record};
    read_call(&reader, &call);
    if (reader.has_failed) refused = intrinsic;
  }
}
