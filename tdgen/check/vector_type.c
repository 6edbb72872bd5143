// vector-type: a vector that patterns compute with, and that the engine cannot keep in a register.
#include "tdgen/check/checks.h"
#include "tdgen/legality/legality.h"
#include "tdgen/model/expressions/witness.h"

// Null if the engine can use it.
static const char *fault_of_type(const Model *model, const SourceTree *tree,
                                 const PatternNode *node) {
  const ValueType *type = node->type;
  unsigned lane_bits = lane_bits_of(type);
  if (!is_power_of_two(type->bits) || type->bits > TDB_MAX_VECTOR_BITS)
    return format_string(model->arena,
                         "has %u bits, and a vector in a register has a power of two up to %d",
                         type->bits, TDB_MAX_VECTOR_BITS);
  // The types of an intrinsic are the program's.
  if (node->takes_any_lanes || node->intrinsic || node_at(tree, node->parent)->intrinsic)
    return NULL;
  if (type->lanes == 1) return "has one lane, and the engine takes that for a scalar";
  if (lane_bits >= 8 && lane_bits <= 64) return NULL;
  return format_string(
      model->arena, "has lanes of %u bit%s, and only those of 8, 16, 32 or 64 reach the selector",
      lane_bits, lane_bits == 1 ? "" : "s");
}

static void check_types(Checker *checker) {
  const Model *model = checker->model;
  bool *is_reported = NEW_ARRAY(model->arena, bool, model->value_types.count);
  FOR_EACH (const Pattern *const, pattern, model->patterns->all)
    FOR_EACH (const PatternNode, node, (*pattern)->tree.nodes) {
      const ValueType *type = node->type;
      const char *fault = is_vector_type(type) && !is_reported[type->row]
                              ? fault_of_type(model, &(*pattern)->tree, node)
                              : NULL;
      if (!fault) continue;
      report_joint_finding(checker, (*pattern)->record, type->record,
                           "this pattern can never match: %s %s", type->name, fault);
      is_reported[type->row] = !checker->is_muted;
      add_note(checker, type->record, "%s is defined here", type->name);
      add_fix(checker, "%s",
              lane_bits_of(type) == 1
                  ? "a comparison gives a mask, whose lanes are as wide as those "
                    "compared; match that"
                  : "match another vector type, or a scalar");
    }
}

static void check_access(Checker *checker, const VectorSize *size, TdbOpcode opcode) {
  Model *model = checker->model;
  TdbExprId is_there = EXPR_FALSE;
  FOR_EACH (const VectorRule, rule, model->legality->vectors.rules)
    if (rule->row.opcode == opcode &&
        total_bits(type_with_id(&model->types, rule->row.result)) == size->row.bits)
      is_there = either_expr(model, is_there, rule->row.features);
  const Witness *witness =
      find_witness(model, both_expr(model, size->row.features, not_expr(model, is_there)),
                   baseline_features(model));
  if (!witness) return;
  report_joint_finding(checker, size->pattern->record, model->record,
                       "patterns such as this compute with vectors of %u bits, but none %s one%s, "
                       "and the integers have only %u",
                       size->row.bits, opcode == TDB_G_LOAD ? "loads" : "stores",
                       is_there == EXPR_FALSE ? "" : when_clause(model, NULL, witness),
                       model->legality->widest_integer);
  add_fix(checker,
          opcode == TDB_G_LOAD
              ? "add a pattern for (v%ui8 (load address)) that takes any address"
              : "add a pattern for (store v%ui8:$v, address) that takes any address",
          size->row.bits / 8U);
}

void check_vector_type(Checker *checker) {
  const Model *model = checker->model;
  check_types(checker);
  const VectorSize *too_wide = NULL;
  FOR_EACH (const VectorSize, size, model->legality->vectors.sizes) {
    if (size->row.bits <= model->legality->widest_integer || !is_power_of_two(size->row.bits))
      continue;
    check_access(checker, size, TDB_G_LOAD);
    check_access(checker, size, TDB_G_STORE);
    if (!too_wide) too_wide = size;
  }
  if (!too_wide || model->patterns->by_root[TDB_G_CONSTANT_POOL].count) return;
  report_joint_finding(checker, too_wide->pattern->record, model->record,
                       "patterns such as this compute with vectors of %u bits, whose constants are "
                       "loaded from a pool, but none gives the pool's address",
                       too_wide->row.bits);
  add_fix(checker, "add a pattern for constpool, as for the address of a global");
}
