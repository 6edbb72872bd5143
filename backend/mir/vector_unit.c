#include "mir/vector_unit.h"

#include "mir/restrictions.h"
#include "mir/settings.h"
#include "tdbackend/tables/legality.h"
#include "tdbackend/tables/selector.h"

bool holds_size(const VectorUnit *unit, unsigned bits) {
  FOR_EACH (const unsigned, size, unit->sizes)
    if (*size == bits) return true;
  return false;
}

TdbBank vector_bank(const TdbTarget *target, unsigned bits) {
  const TdbVectorTables *tables = &target->legality->vectors;
  for (unsigned i = 0; i < tables->size_count; i++)
    if (tables->sizes[i].bits == bits) return tables->sizes[i].bank;
  return 0;
}

static bool is_on(const Function *function, TdbExprId features) {
  return !features || holds_for_features(function->target, features, function->features);
}

static unsigned size_of(const Function *function, TdbTypeId type) {
  return total_bits(type_with_id(&function->module->types, type));
}

static bool can_access(const Function *function, TdbOpcode opcode, unsigned bits) {
  const TdbLegalityTables *legality = function->target->legality;
  for (unsigned i = 0; i < legality->vectors.rule_count; i++) {
    const TdbVectorRule *rule = &legality->vectors.rules[i];
    if (rule->opcode == opcode && size_of(function, rule->result) == bits &&
        is_on(function, rule->features))
      return true;
  }
  return bits <= legality->widest_integer;
}

static bool has_copies_with_all(const TdbTarget *target, TdbBank bank) {
  const TdbCopyCosts *costs = target->selector->copy_costs;
  for (unsigned other = 1; other < target->registers->bank_count; other++)
    if (costs[bank].from[other] == TDB_NO_COPY || costs[other].from[bank] == TDB_NO_COPY)
      return false;
  return true;
}

static void find_sizes(const Function *function, VectorUnit *unit) {
  const TdbVectorTables *tables = &function->target->legality->vectors;
  unit->moves_scalars = true;
  for (const TdbVectorSize *size = tables->sizes; size < tables->sizes + tables->size_count;
       size++) {
    if (!is_power_of_two(size->bits) || size->bits > 8 * MAX_VECTOR_BYTES ||
        !is_on(function, size->features) || function->restrictions->lost_banks >> size->bank & 1 ||
        !can_access(function, TDB_G_LOAD, size->bits) ||
        !can_access(function, TDB_G_STORE, size->bits))
      continue;
    PUSH(function->module->arena, unit->sizes, size->bits);
    unit->moves_scalars &= has_copies_with_all(function->target, size->bank);
  }
}

// A single lane is a scalar's business.
static bool is_held(const Function *function, const VectorUnit *unit, TdbTypeId id) {
  Type type = type_with_id(&function->module->types, id);
  return !id || (type.lanes > 1 && holds_size(unit, total_bits(type)));
}

static void find_rules(const Function *function, VectorUnit *unit) {
  const TdbVectorTables *tables = &function->target->legality->vectors;
  TdbVectorRule *kept = NEW_ARRAY(function->module->arena, TdbVectorRule, tables->rule_count);
  for (const TdbVectorRule *rule = tables->rules; rule < tables->rules + tables->rule_count;
       rule++) {
    if (!is_on(function, rule->features) || !is_held(function, unit, rule->result) ||
        !is_held(function, unit, rule->input))
      continue;
    VectorRules *list = &unit->rules[rule->opcode];
    if (!list->count++) list->items = kept;
    *kept++ = *rule;
  }
}

VectorUnit *vector_unit(const Function *function) {
  VectorUnit **unit = function->restrictions->vector_unit;
  if (*unit) return *unit;
  *unit = NEW(function->module->arena, VectorUnit);
  if (!function->target->legality->vectors.size_count) return *unit;
  find_sizes(function, *unit);
  find_rules(function, *unit);
  return *unit;
}
