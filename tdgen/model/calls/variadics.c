// The register save areas of a variadic function, and the fields of va_list.
#include "support/bits.h"
#include "support/convention.h"
#include "tdgen/model/calls/calls.h"
#include "tdgen/model/model.h"

enum { MAX_SLOT_SIZE = 64, MAX_FIELD_SIZE = 8, MAX_FIELD_OFFSET = 1 << 10 };

static const char *const FIELD_CLASSES[] = {
    [TDB_VA_STACK_ARGUMENTS] = "VaStackArguments",
    [TDB_VA_AREA_START] = "VaAreaStart",
    [TDB_VA_AREA_END] = "VaAreaEnd",
    [TDB_VA_FIRST_UNNAMED] = "VaFirstUnnamed",
    [TDB_VA_OFFSET_FROM_START] = "VaOffsetFromStart",
    [TDB_VA_OFFSET_FROM_END] = "VaOffsetFromEnd",
};

static uint16_t area_field(const Model *model, const Record *def, const char *name,
                           RecordList areas) {
  const Record *area = def_field(model, def, name);
  for (uint32_t row = 0; row < areas.count; row++)
    if (areas.items[row] == area) return (uint16_t)row;
  if (area)
    error_at(model, model->calls->variadics.record, "%s is used, but is not among the Areas",
             describe_record(model, area));
  return 0;
}

static TdbSaveArea read_area(const Model *model, const Record *def) {
  RegisterArray registers = register_list_field(model, def, "RegList");
  return (TdbSaveArea){.registers = registers.items,
                       .register_count = (uint16_t)registers.count,
                       .slot_size =
                           (uint16_t)power_of_two_field(model, def, "SlotSize", MAX_SLOT_SIZE)};
}

static void read_field(Model *model, const Record *def, RecordList areas) {
  VariadicsModel *variadics = &model->calls->variadics;
  TdbVaField field = {.offset = (uint16_t)int_field(model, def, "Offset", 0, MAX_FIELD_OFFSET),
                      .size = (uint16_t)power_of_two_field(model, def, "Size", MAX_FIELD_SIZE)};
  while (field.value < COUNT_OF(FIELD_CLASSES) && !record_is_a(def, FIELD_CLASSES[field.value]))
    field.value++;
  if (field.value == COUNT_OF(FIELD_CLASSES))
    error_at(model, variadics->record,
             "the field at offset %u has no value; use a class such as VaStackArguments",
             field.offset);
  if (record_field(def, "Area")) field.area = area_field(model, def, "Area", areas);
  FOR_EACH (const TdbVaField, other, variadics->fields)
    if (field.offset < other->offset + other->size && other->offset < field.offset + field.size)
      error_at(model, variadics->record, "the fields at offsets %u and %u of va_list overlap",
               other->offset, field.offset);
  PUSH(model->arena, variadics->fields, field);
}

// Adjacent areas lie in the bytes that the caller reserves, if it reserves any.
static void check_reserved_stack(const Model *model) {
  const VariadicsModel *variadics = &model->calls->variadics;
  unsigned size = 0;
  FOR_EACH (const TdbSaveArea, area, variadics->areas)
    size = (unsigned)align_up(size, area->slot_size) + area->register_count * area->slot_size;
  FOR_EACH (const Convention, convention, model->calls->conventions)
    if (convention->reserved_stack && convention->reserved_stack < size)
      error_at(model, convention->record,
               "ReservedStack is %u, but the adjacent save areas lie in it and need %u bytes",
               convention->reserved_stack, size);
}

void read_variadics(Model *model) {
  VariadicsModel *variadics = &model->calls->variadics;
  const Record *def = variadics->record = only_def_of(model, "Variadics");
  if (!def) return;
  RecordList areas = def_list_field(model, def, "Areas");
  FOR_EACH (const Record *const, area, areas)
    PUSH(model->arena, variadics->areas, read_area(model, *area));
  RecordList fields = def_list_field(model, def, "Fields");
  FOR_EACH (const Record *const, field, fields) read_field(model, *field, areas);
  variadics->is_adjacent = flag_field(def, "IsAdjacent");
  if (variadics->is_adjacent && !model->diagnostics->error_count) check_reserved_stack(model);

  if (!field_is_set(def, "CountRegister")) return;
  const Register *count = register_of(model, def_field(model, def, "CountRegister"));
  if (count && !count->base_class)
    error_at(model, def, "the CountRegister %s is in no class, so it has no size", count->name);
  variadics->count_register = count ? count->id : 0;
  variadics->counted_area = area_field(model, def, "CountedArea", areas);
}
