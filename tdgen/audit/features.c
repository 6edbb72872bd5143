// Reads the features that LLVM's assembler predicates test. The other predicates are C++, and its
// disassemblers do not ask them either.
#include <limits.h>

#include "tdgen/audit/readers.h"

enum { MOST_FEATURES = sizeof(TdbFeatures) * CHAR_BIT };

// Null if only the compiler asks it.
static const Value *condition_of(const Value *predicate) {
  const Record *def = value_def(predicate);
  return flag_field(def, "AssemblerMatcherPredicate") ? record_field(def, "AssemblerCondDag")
                                                      : NULL;
}

static ValueList predicates_of(const Instruction *instruction) {
  return value_list(record_field(instruction->record, "Predicates"));
}

// False if there is no bit left for it.
static bool add_feature(Model *model, const Record *def) {
  uint32_t row = model->features.count;
  if (feature_of(model, def)) return true;
  if (row == MOST_FEATURES) return false;
  PUSH(model->arena, model->features,
       (Feature){def, string_field(model, def, "Name"), .bit = (TdbFeatures)1 << row});
  set_entity(model, def, ENTITY_FEATURE, row);
  return true;
}

static TdbExprId compile_condition(Model *model, const Value *condition, bool *has_room) {
  const Record *feature = value_def(condition), *head = dag_head(condition);
  if (record_is_a(feature, "SubtargetFeature")) {
    if (add_feature(model, feature)) return features_expr(model, feature_of(model, feature)->bit);
    *has_room = false;
  }
  bool is_any = def_is(head, "any_of");
  TdbExprId whole = is_any ? EXPR_FALSE : EXPR_TRUE;
  FOR_EACH (const Value *const, argument, dag_arguments(condition)) {
    TdbExprId part = compile_condition(model, *argument, has_room);
    whole = is_any ? either_expr(model, whole, part) : both_expr(model, whole, part);
  }
  return def_is(head, "not") ? not_expr(model, whole) : whole;
}

// `implied` is by record_index. A feature can name only earlier ones.
static TdbFeatures features_in(const Record *def, const char *field, const TdbFeatures *implied) {
  TdbFeatures features = 0;
  FOR_EACH (const Value *const, item, value_list(record_field(def, field)))
    if (value_def(*item)) features |= implied[record_index(value_def(*item))];
  return features;
}

// A feature that no predicate tests gets a bit only if it implies one that some does.
static void read_implications(Model *model) {
  TdbFeatures *implied = NEW_ARRAY(model->arena, TdbFeatures, all_defs(model->records).count);
  RecordList features = defs_derived_from(model->records, "SubtargetFeature");
  FOR_EACH (const Record *const, def, features) {
    TdbFeatures *own = &implied[record_index(*def)];
    *own = features_in(*def, "Implies", implied);
    uint32_t row;
    if (*own) add_feature(model, *def);
    if (entity_row(model, *def, ENTITY_FEATURE, &row))
      model->features.items[row].implies = *own |= model->features.items[row].bit;
  }
  RecordList processors = defs_derived_from(model->records, "Processor");
  FOR_EACH (const Record *const, def, processors)
    PUSH(model->arena, model->processors,
         (Processor){*def, string_field(model, *def, "Name"),
                     features_in(*def, "Features", implied)});
}

bool read_llvm_features(Model *model) {
  bool has_room = true;
  FOR_EACH (Instruction, instruction, model->instructions) {
    if (!encoding_of(model, instruction)->is_decoded) continue;
    FOR_EACH (const Value *const, predicate, predicates_of(instruction)) {
      TdbExprId condition = compile_condition(model, condition_of(*predicate), &has_room);
      instruction->predicate = both_expr(model, instruction->predicate, condition);
    }
  }
  read_implications(model);
  return has_room;
}
