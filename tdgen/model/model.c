#include "tdgen/model/model.h"

#include "tdgen/model/data_layout.h"

void set_entity(Model *model, const Record *def, EntityKind kind, size_t row) {
  model->entities[record_index(def)] = (Entity){kind, (uint32_t)row};
}

bool entity_row(const Model *model, const Record *def, EntityKind kind, uint32_t *row) {
  if (!def) return false;
  Entity entity = model->entities[record_index(def)];
  *row = entity.row;
  return entity.kind == kind;
}

bool fits_table(const Model *model, size_t count, size_t limit, const char *what,
                const Record *culprit) {
  if (count <= limit) return true;
  error_at(model, culprit ? culprit : model->record,
           "there are %zu %s, and the tables can hold %zu; remove or merge some", count, what,
           limit);
  return false;
}

// The readers rely on TableGen to keep these fields to their types, so a look-alike will not do.
static bool is_on_a_known_prelude(const Model *model) {
  static const struct {
    const char *class_name, *field, *type;
  } FIELDS[] = {
      {"Register", "SubRegs", "list<Register>"},
      {"Register", "SubRegIndices", "list<SubRegIndex>"},
      {"RegisterTuples", "SubRegIndices", "list<SubRegIndex>"},
      {"RegisterClass", "RegTypes", "list<ValueType>"},
      {"Instruction", "Defs", "list<Register>"},
      {"Instruction", "Uses", "list<Register>"},
  };
  for (size_t i = 0; i < COUNT_OF(FIELDS); i++) {
    const Record *base = find_class(model->records, text_of(FIELDS[i].class_name));
    Buffer type = {.arena = model->arena};
    Field field;
    if (base && record_find_field(base, FIELDS[i].field, &field)) put_type(&type, field.type);
    if (text_is(buffer_text(&type), FIELDS[i].type)) continue;
    error_at(model, model->record,
             "there is no class %s with the field %s %s; include \"tdgen/Target.td\" or LLVM's "
             "Target.td in place of classes of your own",
             FIELDS[i].class_name, FIELDS[i].type, FIELDS[i].field);
    return false;
  }
  return true;
}

static bool read_target(Model *model) {
  model->record = only_def_of(model, "Target");
  if (!model->record) {
    report_error(model->diagnostics, NOWHERE,
                 "the description has no Target; include \"tdgen/Target.td\" and add "
                 "'def Name : Target { ... }'");
    return false;
  }
  if (!is_on_a_known_prelude(model)) return false;
  model->name = record_name(model->record);
  model->dialect = record_field(model->record, "InstructionSet") ? DIALECT_LLVM : DIALECT_TDGEN;
  if (model->dialect == DIALECT_LLVM) return true;

  if (record_is_anonymous(model->record))
    error_at(model, model->record, "the Target needs a name, which its tables will take");
  model->architectures = string_list_field(model, model->record, "Architectures");
  model->data_layout = string_field(model, model->record, "DataLayout");
  model->abi = string_field(model, model->record, "ABI");
  if (!model->diagnostics->error_count) check_data_layout(model);
  return true;
}

Model *start_model(const Records *records) {
  Arena *arena = records_arena(records);
  Model *model = NEW(arena, Model);
  model->arena = arena;
  model->diagnostics = records_diagnostics(records);
  model->records = records;
  model->sets = new_sets(records);
  model->entities = NEW_ARRAY(arena, Entity, all_defs(records).count);
  PUSH(arena, model->recipes, (Recipe){0});
  PUSH(arena, model->relocations, (Relocation){0});

  return read_target(model) ? model : NULL;
}
