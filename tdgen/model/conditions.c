#include "tdgen/model/conditions.h"

#include "tdbackend/tables/expressions.h"

uint32_t conditions_named(const Model *model, const Record *def) {
  if (record_is_a(def, "CondCode"))
    return 1U << int_field(model, def, "Value", 0, TDB_CONDITION_COUNT - 1);
  if (!record_is_a(def, "Conditions")) return UINT32_MAX;
  uint32_t conditions = 0;
  RecordList members = def_list_field(model, def, "Members");
  FOR_EACH (const Record *const, member, members) conditions |= conditions_named(model, *member);
  return conditions;
}
