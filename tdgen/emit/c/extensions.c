// The part `extensions`: tdbackend/tables/extensions.h.
#include "tdgen/patterns/extensions.h"
#include "tdgen/emit/c/gen_c.h"
#include "tdgen/emit/describe.h"
#include "tdgen/model/instructions/result_statements.h"

static const char *const KINDS[] = {NAMED(TDB_ZERO_EXTENDED), NAMED(TDB_SIGN_EXTENDED)};

// An instruction's rows in one of the tables.
typedef struct Slice {
  uint32_t first, count;
} Slice;

static void extend_slice(Slice *slice, uint32_t row) {
  if (!slice->count++) slice->first = row;
}

static const Slice *write_statements(CWriter *writer) {
  const Model *model = writer->model;
  Slice *slices = NEW_ARRAY(model->arena, Slice, model->instructions.count);
  uint32_t count = 0;
  begin_table(writer, "TdbResultStatement", "result_statements");
  FOR_EACH (const ResultStatement, statement, model->result_statements->statements) {
    const TdbResultStatement *row = &statement->row;
    write_row(writer,
              format_string(model->arena, "%s: %s", statement->instruction->name,
                            describe_dag(model, statement->written)),
              "{%s, %u, %#x, %#x}", KINDS[row->kind], row->bits, row->inputs, row->numbers);
    extend_slice(&slices[instruction_row(statement->instruction)], count++);
  }
  end_table(writer);
  return slices;
}

static const Slice *write_extensions(CWriter *writer, Extensions extensions) {
  const Model *model = writer->model;
  Slice *slices = NEW_ARRAY(model->arena, Slice, model->instructions.count);
  uint32_t count = 0;
  begin_table(writer, "TdbExtension", "extensions");
  FOR_EACH (const Instruction, instruction, model->instructions)
    FOR_EACH (const Extension, extension, extensions) {
      if (extension->last_step != instruction->opcode) continue;
      write_row(writer, record_label(writer, extension->pattern->record), "{%s, %u, %u}",
                KINDS[extension->row.kind], extension->row.from_bits, extension->row.recipe);
      extend_slice(&slices[instruction_row(instruction)], count++);
    }
  end_table(writer);
  return slices;
}

static void write_instructions(CWriter *writer, Extensions all) {
  const Model *model = writer->model;
  const Slice *statements = write_statements(writer), *extensions = write_extensions(writer, all);
  begin_table(writer, "TdbInstrExtensions", "instr_extensions");
  for (uint32_t row = 0; row < model->instructions.count; row++) {
    begin_row(writer);
    begin_struct(writer);
    write_slice(writer, "statements", "statement_count", "result_statements", statements[row].first,
                statements[row].count);
    write_slice(writer, "extensions", "extension_count", "extensions", extensions[row].first,
                extensions[row].count);
    end_struct(writer);
    end_row(writer, model->instructions.items[row].name);
  }
  end_table(writer);
}

void write_extension_tables(CWriter *writer) {
  const Model *model = writer->model;
  write_heading(writer, "The upper bits of results");
  Extensions extensions =
      model->result_statements->statements.count ? find_extensions(model) : (Extensions){0};
  if (extensions.count) write_instructions(writer, extensions);
  put_format(writer->out, "\nstatic const TdbExtensionTables extensions_tables = {%s};\n",
             extensions.count ? "instr_extensions" : "NULL");
}
