#include "tdgen/emit/c/vectors.h"

#include "tdgen/emit/c/gen_c.h"
#include "tdgen/legality/legality.h"
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/patterns/patterns.h"

static void write_sizes(CWriter *writer, const VectorModel *vectors) {
  begin_table(writer, "TdbVectorSize", "vector_sizes");
  FOR_EACH (const VectorSize, size, vectors->sizes)
    write_row(writer, NULL, "{%u, %s, .features = %u}", size->row.bits,
              c_bank(writer, size->row.bank), size->row.features);
  end_table(writer);
}

static void write_rules(CWriter *writer, const VectorModel *vectors) {
  begin_table(writer, "TdbVectorRule", "vector_rules");
  FOR_EACH (const VectorRule, rule, vectors->rules) {
    TdbVectorRule row = rule->row;
    write_row(writer, record_label(writer, rule->pattern->record),
              "{%s, %s, %s, 0x%x, 0x%x, %u, %u, 0x%x, %u, %u}", c_opcode(writer, row.opcode),
              c_type_id(writer, row.result), c_type_id(writer, row.input), row.constants,
              row.splats, row.cost, row.order, row.conditions, row.features, row.guard);
  }
  end_table(writer);
}

static void write_orders(CWriter *writer) {
  begin_table(writer, "TdbLaneOrder", "lane_orders");
  FOR_EACH (const LaneOrder *const, order, writer->model->lane_orders)
    write_row(writer, NULL, "{%s, .lane = %u, .has_choice = %s}",
              c_string(writer, record_name((*order)->record)), (*order)->lane,
              c_bool((*order)->choice_count > 1));
  end_table(writer);
}

static void write_lowerings(CWriter *writer, const VectorModel *vectors, const uint16_t *rows) {
  static const char *const WIDENINGS[] = {NAMED(TDB_WIDENS_NOTHING), NAMED(TDB_WIDENS_RESULT),
                                          NAMED(TDB_WIDENS_INPUT)};
  begin_table(writer, "TdbLaneLowering", "lane_lowerings");
  for (uint32_t i = 0; i < vectors->lowerings.count; i++) {
    const Lowering *lowering = vectors->lowerings.items[i];
    write_row(writer, record_label(writer, lowering->record), "{%s, %u, %s, %u, %u, %u, %u, 0x%x}",
              c_opcode(writer, lowering->opcode), rows[i], WIDENINGS[lowering->widens],
              lowering->min_width,
              lowering->max_width < UINT8_MAX ? lowering->max_width : UINT8_MAX,
              lowering->result_bits, lowering->input_bits, lowering->conditions);
  }
  end_table(writer);
}

const char *write_vector_tables(CWriter *writer, const uint16_t *lowering_rows) {
  const Model *model = writer->model;
  const VectorModel *vectors = &model->legality->vectors;
  if (!vectors->sizes.count ||
      !fits_table(model, vectors->rules.count, UINT16_MAX, "rules for vectors", NULL))
    return "{0}";
  write_sizes(writer, vectors);
  write_rules(writer, vectors);
  write_orders(writer);
  write_lowerings(writer, vectors, lowering_rows);
  return format_string(model->arena,
                       "{vector_sizes, vector_rules, lane_orders, lane_lowerings, %u, %u, %u, %u}",
                       vectors->sizes.count, vectors->rules.count, model->lane_orders.count,
                       vectors->lowerings.count);
}
