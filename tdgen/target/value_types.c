#include "tdgen/target/value_types.h"

#include "tdgen/target/model.h"

void read_value_types(Model *model) {
  RecordList defs = defs_derived_from(model->records, "ValueType");
  FOR_EACH (const Record *const, def, defs) {
    const Record *concrete = in_default_mode(*def);
    uint32_t row = model->value_types.count;
    set_entity(model, *def, ENTITY_VALUE_TYPE, row);
    PUSH(model->arena, model->value_types,
         (ValueType){.record = *def,
                     .name = record_name(*def),
                     .row = row,
                     .bits = (uint32_t)int_field(model, concrete, "Size", 0, INT32_MAX),
                     .is_integer = flag_field(concrete, "isInteger"),
                     .is_float = flag_field(concrete, "isFP")});
  }
}

const ValueType *value_type_of(const Model *model, const Record *def) {
  uint32_t row;
  return entity_row(model, def, ENTITY_VALUE_TYPE, &row) ? &model->value_types.items[row] : NULL;
}
