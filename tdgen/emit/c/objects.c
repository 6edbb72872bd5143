// The part `objects`: tdbackend/tables/objects.h.
#include "tdgen/model/encodings/objects.h"
#include "tdgen/emit/c/gen_c.h"
#include "tdgen/model/encodings/encodings.h"

static void write_data_fixups(CWriter *writer) {
  const Model *model = writer->model;
  begin_table(writer, "TdbDataFixup", "data_fixups");
  FOR_EACH (const DataFixup, fixup, model->objects->data_fixups) {
    const TdbDataFixup *row = &fixup->row;
    begin_row(writer);
    begin_struct(writer);
    write_member(writer, "size", "%u", row->size);
    write_member(writer, "relocation", "%u", row->relocation);
    write_member(writer, "subtraction", "%u", row->subtraction);
    write_member(writer, "modifier", "%s", c_relocation(writer, row->modifier));
    write_member(writer, "is_distance", "%s", c_bool(row->is_distance));
    end_struct(writer);
    end_row(writer, model->encodings->relocations.items[row->relocation].row.name);
  }
  end_table(writer);
}

static void write_paddings(CWriter *writer) {
  const Model *model = writer->model;
  begin_table(writer, "TdbRecipeId", "paddings");
  FOR_EACH (const TdbRecipeId, id, model->objects->paddings) {
    const Recipe *recipe = &model->recipes.items[*id];
    write_row(writer, step_to_string(model, recipe, recipe->steps.items), "%u", *id);
  }
  end_table(writer);
}

static void write_attributes(CWriter *writer) {
  begin_table(writer, "TdbBuildAttribute", "build_attributes");
  FOR_EACH (const BuildAttribute, attribute, writer->model->objects->attributes)
    write_row(writer, record_label(writer, attribute->record),
              "{.tag = %u, .text = %s, .number = %u, .guard = %u}", attribute->row.tag,
              c_string(writer, attribute->row.text), attribute->row.number, attribute->row.guard);
  end_table(writer);
}

void write_object_tables(CWriter *writer) {
  const ObjectModel *model = writer->model->objects;
  const TdbObjectTables *tables = &model->tables;
  write_heading(writer, "Object files");
  if (!model->record) {
    put_string(writer->out, "\nstatic const TdbObjectTables objects_tables = {.machine = 0};\n");
    return;
  }
  write_data_fixups(writer);
  write_paddings(writer);
  write_attributes(writer);
  put_format(writer->out,
             "\nstatic const TdbObjectTables objects_tables = {\n"
             "    .machine = %u,\n"
             "    .flags = %u,\n"
             "    .os_abi = %u,\n"
             "    .abi_version = %u,\n"
             "    .data_fixups = data_fixups,\n"
             "    .data_fixup_count = %u,\n"
             "    .paddings = paddings,\n"
             "    .padding_count = %u,\n"
             "    .stub = %u,\n"
             "    .lengthens_branches = %d,\n"
             "    .jit_features = %s,\n"
             "    .assembler_features = %s,\n"
             "    .program_counter = %s,\n"
             "    .code_mark = %s,\n"
             "    .data_mark = %s,\n"
             "    .attribute_section = %s,\n"
             "    .attribute_vendor = %s,\n"
             "    .attribute_section_type = 0x%x,\n"
             "    .attributes = build_attributes,\n"
             "    .attribute_count = %u,\n"
             "};\n",
             tables->machine, tables->flags, tables->os_abi, tables->abi_version,
             model->data_fixups.count, model->paddings.count, tables->stub,
             tables->lengthens_branches, c_features(writer, tables->jit_features),
             c_features(writer, tables->assembler_features),
             c_register(writer, tables->program_counter), c_string(writer, tables->code_mark),
             c_string(writer, tables->data_mark), c_string(writer, tables->attribute_section),
             c_string(writer, tables->attribute_vendor), tables->attribute_section_type,
             model->attributes.count);
}
