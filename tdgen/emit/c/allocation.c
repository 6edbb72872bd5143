// The part `allocation`: tdbackend/tables/allocation.h.
#include "tdgen/model/instructions/allocation.h"
#include "tdgen/emit/c/gen_c.h"

static void write_memory_forms(CWriter *writer) {
  const Model *model = writer->model;
  begin_table(writer, "TdbMemoryForm", "memory_forms");
  for (uint32_t row = 0; row < model->instructions.count; row++) {
    const Instruction *instruction = &model->instructions.items[row];
    FOR_EACH (const TdbMemoryForm, form, model->allocation->forms[row].in_memory)
      write_row(writer,
                format_string(model->arena, "$%s of %s",
                              instruction->slots.items[form->operand].name, instruction->name),
                "{.operand = %u, .recipe = %u}", form->operand, form->recipe);
  }
  end_table(writer);
}

static void write_instruction_forms(CWriter *writer) {
  const Model *model = writer->model;
  uint32_t first = 0;
  begin_table(writer, "TdbInstrForms", "instruction_forms");
  for (uint32_t row = 0; row < model->instructions.count; row++) {
    const InstructionForms *forms = &model->allocation->forms[row];
    begin_row(writer);
    begin_struct(writer);
    write_number(writer, "non_destructive", forms->non_destructive);
    write_number(writer, "non_destructive_guard", forms->non_destructive_guard);
    write_number(writer, "first_memory_form", forms->in_memory.count ? first : 0);
    write_number(writer, "memory_form_count", forms->in_memory.count);
    end_struct(writer);
    end_row(writer, model->instructions.items[row].name);
    first += forms->in_memory.count;
  }
  end_table(writer);
}

void write_allocation_tables(CWriter *writer) {
  write_heading(writer, "Forms for the register allocator");
  write_memory_forms(writer);
  write_instruction_forms(writer);
  put_string(writer->out, "\nstatic const TdbAllocationTables allocation_tables = {\n"
                          "    .forms = instruction_forms,\n"
                          "    .memory_forms = memory_forms,\n"
                          "};\n");
}
