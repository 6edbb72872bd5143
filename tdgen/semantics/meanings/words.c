#include "tdgen/semantics/meanings/words.h"

#include "tdgen/semantics/meanings/vector_operations.h"

static Word classify(const Model *model, const Record *def) {
  static const struct {
    const char *name;
    Word word;
  } NAMED[] = {
      {"subreg", {.kind = WORD_SUBREG}},
      {"super", {.kind = WORD_SUPER}},
      {"bit_field", {.kind = WORD_BIT_FIELD}},
      {"lookup", {.kind = WORD_LOOKUP}},
      {"one_of", {.kind = WORD_ONE_OF}},
      {"all_of", {.kind = WORD_ALL_OF}},
      {"any_of", {.kind = WORD_ANY_OF}},
      {"none_of", {.kind = WORD_NONE_OF}},
      {"size_in_bits", {.kind = WORD_SIZE}},
      {"each_lane", {.kind = WORD_EACH_LANE}},
      {"with_rounding", {.kind = WORD_ROUNDING}},
      {"with_ordering", {.kind = WORD_ORDERING}},
      {"load_reserved", {.kind = WORD_RESERVED_LOAD}},
      {"store_conditional", {.kind = WORD_CONDITIONAL_STORE}},
      {"set", {.kind = WORD_SET}},
      {"when", {.kind = WORD_WHEN}},
      {"ops", {.kind = WORD_STEPS}},
      {"keep_order", {.kind = WORD_FENCE}},
      {"external", {.kind = WORD_EXTERNAL}},
      {"InstructionStart", {WORD_HOLE, .hole = HOLE_START}},
      {"InstructionEnd", {WORD_HOLE, .hole = HOLE_END}},
      {"lane_number", {WORD_HOLE, .hole = HOLE_LANE}},
  };
  static const struct {
    const char *name;
    WordKind kind;
  } CLASSES[] = {{"PatFrags", WORD_FRAGMENT},   {"Formula", WORD_FORMULA},
                 {"Predicate", WORD_FORMULA},   {"Fact", WORD_FACT},
                 {"LoweringWidth", WORD_WIDTH}, {"RegisterField", WORD_REGISTER},
                 {"LaneOrder", WORD_LANE_ORDER}};

  if (opcode_of_node(def)) return (Word){WORD_OPERATION, .opcode = opcode_of_node(def)};
  if (register_of(model, def)) return (Word){.kind = WORD_REGISTER};
  const ValueType *type = value_type_of(model, def);
  if (type) return (Word){WORD_TYPE, .number = type->bits, .lane_bits = vector_lane_bits(type)};
  if (record_is_a(def, "Constant"))
    return (Word){WORD_NUMBER, .number = int_field(model, def, "Value", INT64_MIN, INT64_MAX)};
  for (size_t i = 0; i < COUNT_OF(CLASSES); i++)
    if (record_is_a(def, CLASSES[i].name)) return (Word){.kind = CLASSES[i].kind};
  for (size_t i = 0; i < COUNT_OF(NAMED); i++)
    if (def_is(def, NAMED[i].name)) return NAMED[i].word;
  return (Word){.kind = WORD_OTHER};
}

Word word_of(const Model *model, const Record *def) {
  if (!def) return (Word){.kind = WORD_OTHER};
  Word *word = &model->meanings->words[record_index(def)];
  if (!word->kind) *word = classify(model, def);
  return *word;
}
