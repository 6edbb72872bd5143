#include "mir/legality.h"

#include "support/expression.h"

static bool has_features(const Function *function, TdbExprId guard) {
  const TdbExpr *test = &function->target->expressions[guard];
  return !guard ||
         (test->op == TDB_EXPR_FEATURES && !(tdb_tested_features(test) & ~function->features));
}

bool is_selectable(const Function *function, TdbOpcode opcode, OperationTypes types) {
  const TdbLegalityTables *legality = function->target->legality;
  OperationKey key = operation_key(opcode, types);
  const TdbLegalityRule *rule = &legality->rules[legality->first_rules[opcode][key.size]];
  for (; rule->remedy; rule++)
    if (rule->variants >> key.variant & 1)
      return rule->remedy == TDB_REMEDY_SELECT && has_features(function, rule->guard);
  return false;
}

void put_operation_at(Buffer *text, const Function *function, TdbOpcode opcode,
                      OperationTypes types) {
  put_string(text, common_instrs[opcode].name);
  unsigned result = type_with_id(&function->module->types, types.result).bits;
  unsigned input = type_with_id(&function->module->types, types.input).bits;
  KeyShape shape = key_shape(opcode);
  if (shape == KEY_CONVERSION)
    put_format(text, " from s%u to s%u", input, result);
  else if (shape == KEY_RESULT || shape == KEY_ACCESS)
    put_format(text, " of s%u", result);
  else if (shape == KEY_COMPARISON)
    put_format(text, " of s%u", input);
}
