// The part `folds`: tdbackend/tables/folds.h.
#include "tdgen/patterns/folds.h"
#include "tdgen/emit/c/gen_c.h"

void write_fold_tables(CWriter *writer) {
  const Model *model = writer->model;
  write_heading(writer, "What instructions compute");
  begin_table(writer, "TdbFold", "folds");
  for (uint32_t row = 0; row < model->instructions.count; row++) {
    const TdbFold *fold = &model->folds->folds[row];
    const char *name = model->instructions.items[row].name;
    if (fold->operation)
      write_row(writer, name, "{%s, %u, %u}", c_opcode(writer, fold->operation), fold->left,
                fold->right);
    else
      write_row(writer, name, "{0}");
  }
  end_table(writer);

  uint32_t move_count = 0;
  begin_table(writer, "TdbOpcode", "immediate_moves");
  for (uint32_t row = 0; row < model->instructions.count; row++) {
    const Instruction *move = &model->instructions.items[row];
    if (model->folds->folds[row].operation != TDB_G_CONSTANT || move->implicit_defs.count ||
        move->predicate != EXPR_TRUE)
      continue;
    write_row(writer, NULL, "%s", c_opcode(writer, move->opcode));
    move_count++;
  }
  end_table(writer);

  put_format(writer->out,
             "\nstatic const TdbFoldTables folds_tables = {\n"
             "    .folds = folds,\n"
             "    .moves = immediate_moves,\n"
             "    .move_count = %u,\n"
             "};\n",
             move_count);
}
