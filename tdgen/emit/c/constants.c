// The named constants that the tables use for ids.
#include "tdgen/emit/c/gen_c.h"

// The constants count up from `first`.
static void write_constant(CWriter *writer, const char *constant, const char *comment,
                           const char *first) {
  if (writer->row_count) {
    write_row(writer, NULL, "%s", constant);
    return;
  }
  put_format(writer->out, "\n// %s\nenum {\n", comment);
  write_row(writer, NULL, "%s = %s", constant, first);
}

static void end_constants(CWriter *writer) {
  if (writer->row_count) put_string(writer->out, "};\n");
  writer->row_count = 0;
}

static void write_ids(CWriter *writer, const char *comment, uint32_t count,
                      const char *name_of(const CWriter *, uint16_t)) {
  for (uint32_t id = 1; id < count; id++)
    write_constant(writer, name_of(writer, (uint16_t)id), comment, "1");
  end_constants(writer);
}

static const char *bank_constant(const CWriter *writer, uint16_t id) {
  return c_bank(writer, (TdbBank)id);
}

void write_constants(CWriter *writer) {
  const Model *model = writer->model;
  write_heading(writer, "Names");
  if (model->features.count) put_string(writer->out, "\n// Features\n");
  FOR_EACH (const Feature, feature, model->features) {
    put_format(writer->out, "#define %s ((TdbFeatures)1 << %d)\n", c_features(writer, feature->bit),
               (int)(feature - model->features.items));
  }
  for (uint32_t row = 0; row < model->types.types.count; row++)
    write_constant(writer, c_type_id(writer, TDB_FIRST_LISTED_TYPE + row), "Types",
                   "TDB_FIRST_LISTED_TYPE");
  end_constants(writer);
  write_ids(writer, "Registers", model->registers.count, c_register);
  write_ids(writer, "Sub-register indices", model->sub_indices.count, c_sub_index);
  write_ids(writer, "Register classes", model->classes.count, c_class);
  write_ids(writer, "Banks", model->banks.count, bank_constant);
  write_ids(writer, "Relocations", model->relocations.count, c_relocation);
  FOR_EACH (const Instruction, instruction, model->instructions)
    write_constant(writer, c_opcode(writer, instruction->opcode), "Opcodes",
                   "TDB_FIRST_TARGET_OPCODE");
  end_constants(writer);
}
