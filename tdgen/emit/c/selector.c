// The part `selector`: tdbackend/tables/selector.h.
#include <inttypes.h>

#include "tdgen/emit/c/gen_c.h"
#include "tdgen/model/instructions/low_part_writes.h"
#include "tdgen/patterns/bank_uses.h"
#include "tdgen/patterns/match_table.h"

static const char *const MATCH_OPS[] = {
    NAMED(TDB_MATCH_FAIL),      NAMED(TDB_MATCH_OPERATION), NAMED(TDB_MATCH_TYPE),
    NAMED(TDB_MATCH_BANK),      NAMED(TDB_MATCH_NUMBER),    NAMED(TDB_MATCH_RANGE),
    NAMED(TDB_MATCH_CONDITION), NAMED(TDB_MATCH_LEAF),      NAMED(TDB_MATCH_GUARD),
    NAMED(TDB_MATCH_COMPLEX),   NAMED(TDB_MATCH_FLAG),      NAMED(TDB_MATCH_GIVEN_IN),
    NAMED(TDB_MATCH_PARTNER),   NAMED(TDB_MATCH_SAME),      NAMED(TDB_MATCH_JOIN),
    NAMED(TDB_MATCH_ACCEPT),    NAMED(TDB_MATCH_VECTOR),
};

const char *c_banks(const CWriter *writer, TdbBankSet banks) {
  Buffer out = {.arena = writer->model->arena};
  FOR_EACH (const Bank, bank, writer->model->banks)
    if (banks >> bank->id & 1)
      put_format(&out, "%s1 << %s", out.size ? " | " : "", c_bank(writer, bank->id));
  return out.size ? buffer_string(&out) : "0";
}

static const char *pattern_label(const CWriter *writer, const Pattern *pattern) {
  return format_string(writer->model->arena, "%s: %s", record_label(writer, pattern->record),
                       tree_to_string(writer->model, &pattern->tree));
}

static const char *row_comment(const CWriter *writer, const MatchRow *entry) {
  const PatternModel *patterns = writer->model->patterns;
  const char *words = entry->row.op == TDB_MATCH_OPERATION ? NULL : entry->words;
  if (entry->row.op == TDB_MATCH_ACCEPT)
    words = pattern_label(writer, patterns->all.items[entry->row.operand]);
  if (entry->row.op == TDB_MATCH_COMPLEX)
    words = record_name(patterns->complex_patterns.items[entry->row.operand]->record);
  return words;
}

// Each row is indented by its depth, so that the table reads as the tree that it is.
static void write_match_row(CWriter *writer, const MatchRow *entry) {
  TdbMatchRow row = entry->row;
  if (entry->heading)
    put_format(writer->out, "\n    // %s\n", c_identifier(writer, entry->heading));
  uint32_t position = writer->row_count;
  begin_row(writer);
  put_format(writer->out, "[%u] = %*s", position, row.depth, "");
  begin_struct(writer);
  write_member(writer, "op", MATCH_OPS[row.op]);
  write_number(writer, "slot", row.slot);
  write_member(writer, "operand",
               row.op == TDB_MATCH_OPERATION || row.op == TDB_MATCH_PARTNER
                   ? c_opcode(writer, row.operand)
               : row.op == TDB_MATCH_BANK ? c_banks(writer, row.operand)
                                          : c_int64(writer, row.operand));
  write_number(writer, "inner", row.inner);
  write_member(writer, "value",
               row.op == TDB_MATCH_TYPE ? c_type_id(writer, (TdbTypeId)row.value)
                                        : c_int64(writer, row.value));
  write_number(writer, "extent", row.extent);
  write_number(writer, "otherwise", row.op == TDB_MATCH_ACCEPT ? 0 : row.otherwise);
  write_number(writer, "depth", row.depth);
  end_struct(writer);
  end_row(writer, row_comment(writer, entry));
}

static void write_match_rows(CWriter *writer, const MatchTable *table) {
  begin_table(writer, "TdbMatchRow", "match_rows");
  FOR_EACH (const MatchRow, row, table->rows) write_match_row(writer, row);
  end_table(writer);

  begin_table(writer, "char *const", "match_row_words");
  for (uint32_t i = 0; i < table->rows.count; i++)
    if (table->rows.items[i].words || i + 1 == table->rows.count)
      write_row(writer, NULL, "[%u] = %s", i, c_string(writer, table->rows.items[i].words));
  end_table(writer);
}

static void write_root(CWriter *writer, TdbOpcode opcode, const MatchTable *table) {
  TdbRoot root = banks_of_operation(writer->model, opcode);
  begin_row(writer);
  put_format(writer->out, "[%s] = {.first_row = %u", c_opcode(writer, opcode),
             table->root_rows[opcode]);
  if (table->joint_rows[opcode])
    put_format(writer->out, ", .first_joint_row = %u", table->joint_rows[opcode]);
  if (writer->model->patterns->given_flags[opcode])
    put_format(writer->out, ", .given_flags = %#x", writer->model->patterns->given_flags[opcode]);
  for (unsigned operand = 0; operand < TDB_BANKED_OPERANDS; operand++)
    for (unsigned size = 0; size < TDB_SIZE_COUNT; size++)
      if (root.banks[operand][size])
        put_format(writer->out, ",\n        .banks[%u][%u] = %s", operand, size,
                   c_banks(writer, root.banks[operand][size]));
  put_char(writer->out, '}');
  end_row(writer, NULL);
}

static void write_roots(CWriter *writer, const MatchTable *table) {
  begin_table(writer, "TdbRoot", "match_roots");
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    if (table->root_rows[opcode] || table->joint_rows[opcode] ||
        opcode + 1 == TDB_FIRST_TARGET_OPCODE)
      write_root(writer, (TdbOpcode)opcode, table);
  end_table(writer);

  begin_table(writer, "TdbComplexPattern", "complex_patterns");
  FOR_EACH (ComplexPattern *const, complex, writer->model->patterns->complex_patterns)
    write_row(writer, record_label(writer, (*complex)->record),
              "{%s, .first_row = %u, .output_count = %u, .repeats = %s}",
              c_string(writer, record_name((*complex)->record)),
              table->complex_rows[(*complex)->id], (*complex)->operand_count,
              c_bool((*complex)->repeats));
  end_table(writer);
}

static void write_patterns(CWriter *writer, const MatchTable *table) {
  const Model *model = writer->model;
  begin_table(writer, "TdbSource", "form_outputs");
  FOR_EACH (const Pattern *const, entry, model->patterns->all) {
    const Pattern *form = *entry;
    const Recipe *recipe = recipe_of(model, form);
    FOR_EACH (const TdbSource, temporary, form->exported) write_source(writer, recipe, *temporary);
    table->patterns[form->id].first_output = form->outputs.count ? (uint16_t)writer->row_count : 0;
    FOR_EACH (const TdbSource, output, form->outputs) write_source(writer, recipe, *output);
  }
  fits_table(model, writer->row_count, UINT16_MAX, "operands that Forms bind", NULL);
  end_table(writer);

  begin_table(writer, "TdbPattern", "patterns");
  FOR_EACH (const Pattern *const, entry, model->patterns->all) {
    const Pattern *pattern = *entry;
    const TdbPattern *row = &table->patterns[pattern->id];
    begin_row(writer);
    begin_struct(writer);
    write_number(writer, "recipe", pattern->recipe);
    write_number(writer, "accept", row->accept);
    write_number(writer, "first_output", row->first_output);
    write_number(writer, "temporary_count", pattern->exported.count);
    write_member(writer, "folding_depths",
                 format_string(writer->model->arena, "%#" PRIx64, row->folding_depths));
    write_member(writer, "read_slots",
                 format_string(writer->model->arena, "%#" PRIx64, row->read_slots));
    end_struct(writer);
    end_row(writer, record_label(writer, pattern->record));
  }
  end_table(writer);
}

static void write_copy_costs(CWriter *writer) {
  const Model *model = writer->model;
  begin_table(writer, "TdbCopyCosts", "bank_copy_costs");
  FOR_EACH (const Bank, to, model->banks) {
    Buffer costs = {.arena = model->arena};
    FOR_EACH (const Bank, from, model->banks) {
      uint8_t cost = to->id && from->id ? bank_copy_cost(model, to->id, from->id) : 0;
      put_format(&costs, "%s%s", from->id ? ", " : "",
                 cost == TDB_NO_COPY ? "TDB_NO_COPY" : c_int64(writer, cost));
    }
    write_row(writer, to->id ? format_string(model->arena, "to %s", to->name) : NULL, "{{%s}}",
              buffer_string(&costs));
  }
  end_table(writer);
}

// Gives their count.
static uint32_t write_zeroings(CWriter *writer) {
  begin_table(writer, "TdbZeroing", "zeroings");
  FOR_EACH (const LowPartWrite, write, writer->model->low_parts->writes)
    if (write->rest == UPPER_BITS_ZERO)
      write_row(writer, record_label(writer, write->record), "{%s, .recipe = %u}",
                c_class(writer, write->part->id), write->recipe);
  uint32_t count = writer->row_count;
  end_table(writer);
  return count;
}

void write_selector_tables(CWriter *writer) {
  const PatternModel *patterns = writer->model->patterns;
  MatchTable table = build_match_table(writer->model);
  write_heading(writer, "Selection");
  write_match_rows(writer, &table);
  write_roots(writer, &table);
  write_intrinsics(writer, table.intrinsic_rows);
  write_patterns(writer, &table);
  write_copy_costs(writer);
  uint32_t zeroing_count = write_zeroings(writer);
  put_format(writer->out,
             "\nstatic const TdbSelectorTables selector_tables = {\n"
             "    .roots = match_roots,\n"
             "    .rows = match_rows,\n"
             "    .row_words = match_row_words,\n"
             "    .patterns = patterns,\n"
             "    .complex_patterns = complex_patterns,\n"
             "    .outputs = form_outputs,\n"
             "    .copy_costs = bank_copy_costs,\n"
             "    .zeroings = zeroings,\n"
             "    .intrinsics = intrinsics,\n"
             "    .intrinsic_count = %u,\n"
             "    .row_count = %u,\n"
             "    .pattern_count = %u,\n"
             "    .complex_pattern_count = %u,\n"
             "    .zeroing_count = %u,\n"
             "};\n",
             writer->model->intrinsics->overloads.count + 1, table.rows.count, patterns->all.count,
             patterns->complex_patterns.count, zeroing_count);
}
