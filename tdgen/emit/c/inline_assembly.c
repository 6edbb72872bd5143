// The part `inline-assembly`: tdbackend/tables/inline_assembly.h.
#include "tdgen/model/instructions/inline_assembly.h"
#include "tdgen/emit/c/gen_c.h"

static const char *const PLACES[TDB_ASM_PLACE_COUNT] = {
    NAMED(TDB_ASM_NUMBER),   NAMED(TDB_ASM_SYMBOL),        NAMED(TDB_ASM_FLAG),
    NAMED(TDB_ASM_REGISTER), NAMED(TDB_ASM_REGISTER_PAIR), NAMED(TDB_ASM_MEMORY),
};

static void write_register_list(CWriter *writer, const TdbRegister *registers, unsigned count) {
  if (!count) return;
  Buffer list = {.arena = writer->model->arena};
  for (unsigned i = 0; i < count; i++)
    put_format(&list, "%s%s", i ? ", " : "(const TdbRegister[]){",
               c_register(writer, registers[i]));
  put_char(&list, '}');
  write_member(writer, "registers", buffer_string(&list));
  write_number(writer, "register_count", count);
}

static void write_constraint(CWriter *writer, const AsmConstraint *constraint) {
  const TdbAsmConstraint *row = &constraint->row;
  begin_row(writer);
  begin_struct(writer);
  write_member(writer, "code", c_string(writer, row->code));
  write_member(writer, "place", PLACES[row->place]);
  write_register_list(writer, row->registers, row->register_count);
  write_number(writer, "test", row->test);
  write_member(writer, "wanted", c_string(writer, row->wanted));
  write_member(writer, "reg_class", c_class(writer, row->reg_class));
  write_number(writer, "step", row->step);
  write_number(writer, "offset_bits", row->offset_bits);
  write_member(writer, "is_address", c_bool(row->is_address));
  end_struct(writer);
  end_row(writer, record_label(writer, constraint->record));
}

static const char *c_parts(const CWriter *writer, const TdbAsmPart *part) {
  static const char *const HOLES[] = {NAMED(TDB_HOLE_END), NAMED(TDB_HOLE_OPERAND),
                                      NAMED(TDB_HOLE_OFFSET), NAMED(TDB_HOLE_REGISTER_NAME),
                                      NAMED(TDB_HOLE_REGISTER_NUMBER)};
  Buffer list = {.arena = writer->model->arena};
  put_string(&list, "(const TdbAsmPart[]){");
  do
    put_format(&list, "{%s, %s}%s", c_string(writer, part->text), HOLES[part->hole],
               part->hole ? ", " : "}");
  while (part++->hole);
  return buffer_string(&list);
}

static void write_modifier(CWriter *writer, const AsmModifier *modifier) {
  const TdbAsmModifier *row = &modifier->row;
  begin_row(writer);
  begin_struct(writer);
  if (row->letter)
    write_member(writer, "letter", format_string(writer->model->arena, "'%c'", row->letter));
  write_member(writer, "place", PLACES[row->place]);
  write_register_list(writer, row->registers, row->register_count);
  write_number(writer, "guard", row->guard);
  write_number(writer, "value", row->value);
  write_member(writer, "parts", c_parts(writer, row->parts));
  end_struct(writer);
  end_row(writer, record_label(writer, modifier->record));
}

void write_inline_assembly_tables(CWriter *writer) {
  const InlineAssemblyModel *model = writer->model->inline_assembly;
  write_heading(writer, "Inline assembly");
  begin_table(writer, "TdbAsmConstraint", "asm_constraints");
  FOR_EACH (const AsmConstraint, constraint, model->constraints)
    write_constraint(writer, constraint);
  end_table(writer);
  begin_table(writer, "TdbAsmModifier", "asm_modifiers");
  FOR_EACH (const AsmModifier, modifier, model->modifiers) write_modifier(writer, modifier);
  end_table(writer);
  put_format(writer->out,
             "\nstatic const TdbInlineAssemblyTables inline_assembly_tables = {asm_constraints, "
             "asm_modifiers, %u, %u};\n",
             model->constraints.count, model->modifiers.count);
}
