// The declared intrinsics, within the part `selector`: tdbackend/tables/intrinsics.h.
#include "tdgen/emit/c/gen_c.h"
#include "tdgen/patterns/overloads.h"

static void write_operand(CWriter *writer, const Overload *overload, unsigned index) {
  TdbIntrinsicOperand operand = overload_operand(overload, index);
  begin_row(writer);
  begin_struct(writer);
  write_member(writer, "type", c_type(writer, operand.type));
  write_member(writer, "is_pointer", c_bool(operand.is_pointer));
  write_member(writer, "is_immediate", c_bool(operand.is_immediate));
  write_number(writer, "address_space", operand.address_space);
  write_member(writer, "banks",
               c_banks(writer, banks_of_overload_operand(writer->model, overload, index)));
  end_struct(writer);
  end_row(writer, index ? NULL : overload->name);
}

void write_intrinsics(CWriter *writer, const TdbMatchRowId *first_rows) {
  Model *model = writer->model;
  begin_table(writer, "TdbIntrinsicOperand", "intrinsic_operands");
  FOR_EACH (const Overload *const, overload, model->intrinsics->overloads)
    for (unsigned i = 0; i < operand_count_of((*overload)->intrinsic); i++)
      write_operand(writer, *overload, i);
  end_table(writer);

  begin_table(writer, "TdbIntrinsic", "intrinsics");
  write_row(writer, NULL, "{.operands = intrinsic_operands}");
  uint32_t first_operand = 0;
  FOR_EACH (const Overload *const, overload, model->intrinsics->overloads) {
    const Intrinsic *intrinsic = (*overload)->intrinsic;
    begin_row(writer);
    begin_struct(writer);
    write_member(writer, "name", c_string(writer, (*overload)->name));
    write_member(writer, "operands",
                 format_string(model->arena, "&intrinsic_operands[%u]", first_operand));
    write_number(writer, "stem_size", (int64_t)strlen(intrinsic->name));
    write_number(writer, "result_count", intrinsic->result_count);
    write_number(writer, "argument_count", intrinsic->argument_count);
    write_member(writer, "opcode", c_opcode(writer, intrinsic->opcode));
    write_number(writer, "is_available", overload_availability(model, *overload));
    write_number(writer, "first_row", first_rows[(*overload)->id]);
    end_struct(writer);
    end_row(writer, record_label(writer, intrinsic->record));
    first_operand += operand_count_of(intrinsic);
  }
  end_table(writer);
}
