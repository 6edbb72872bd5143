// narrow-value: a pattern that counts on the bits above a value which is narrower than its
// register.
//
// One pattern shows how much of an operand its instruction reads, and another then gives it less:
//
//   (udiv i32:$a, i32:$b) -> (DIV $a, $b)     DIV divides 32 bits
//   (udiv i8:$a, i8:$b)   -> (DIV $a, $b)     and 24 of them are garbage here
#include "tdgen/check/checks.h"
#include "tdgen/check/pattern_steps.h"

typedef enum Dependence {
  UNKNOWN_DEPENDENCE,
  MOVES_BITS_DOWN, // the upper bits reach some of the lower ones, which a pattern may mask
  READS_ALL_BITS,  // they can change any bit of the result
} Dependence;

static Dependence dependence_on(const SourceTree *tree, const PatternNode *input) {
  const PatternNode *operation = node_at(tree, input->parent);
  // An operation on lanes may read only the lowest.
  if (is_vector_type(input->type)) return UNKNOWN_DEPENDENCE;
  if (has_property(operation->opcode, OPERATION_READS_UPPER_BITS)) return READS_ALL_BITS;
  return has_property(operation->opcode, OPERATION_MOVES_BITS_DOWN) &&
                 input == node_at(tree, operation->children[0])
             ? MOVES_BITS_DOWN
             : UNKNOWN_DEPENDENCE;
}

// The widest value that a pattern has an operand read.
typedef struct Reading {
  const Pattern *pattern;
  const PatternNode *value;
} Reading;

// By instruction, then by slot. An instruction of which nothing is known has null.
typedef Reading **Readings;

// Otherwise the instruction may be a more general one, such as a field's extraction or a test of
// common bits, which reads less with other operands.
static bool passes_inputs_on(const Model *model, const Pattern *pattern, const Step *step) {
  const Instruction *instruction = instruction_at(model, step->opcode);
  bool gives_value = node_of_source(pattern, step->sources.items[0]) == pattern->tree.nodes.items;
  if (instruction->result_count && !gives_value) return false;
  uint64_t seen = 0;
  for (uint32_t i = instruction->result_count; i < step->sources.count; i++) {
    TdbSource source = step->sources.items[i];
    if (!node_of_source(pattern, source) || source.sub_index || seen >> source.index & 1)
      return false;
    seen |= (uint64_t)1 << source.index;
  }
  return true;
}

static void learn_from(const Model *model, Readings readings, const Pattern *pattern) {
  const Step *step = sole_step(model, pattern);
  if (!step || !step->sources.count || !passes_inputs_on(model, pattern, step)) return;
  Reading **slots = &readings[instruction_row(instruction_at(model, step->opcode))];
  for (uint32_t i = 0; i < step->sources.count; i++) {
    const PatternNode *value = node_of_source(pattern, step->sources.items[i]);
    if (!value || value->kind != NODE_VALUE || !dependence_on(&pattern->tree, value)) continue;
    if (!*slots) *slots = NEW_ARRAY(model->arena, Reading, step->sources.count);
    if (!(*slots)[i].value || (*slots)[i].value->type->bits < value->type->bits)
      (*slots)[i] = (Reading){pattern, value};
  }
}

// A guard may know what defines the value, and a description may extend each value that it
// truncates.
static bool may_be_extended(const Model *model, const Pattern *pattern, const PatternNode *value) {
  FOR_EACH (const PatternTest, test, pattern->tree.tests)
    if (test->kind != TEST_SAME &&
        expr_reads_operand(expr_inputs(model, test->expression), value->slot))
      return true;
  const Bank *bank = value->reg_class ? value->reg_class->bank : NULL;
  if (bank && flag_field(bank->record, "BoxesValues")) return true;
  FOR_EACH (const Pattern *const, narrowing, model->patterns->by_root[TDB_G_TRUNC]) {
    const SourceTree *tree = &(*narrowing)->tree;
    const PatternNode *root = node_at(tree, ROOT_NODE);
    if (root->type->bits == value->type->bits && root->reg_class && root->reg_class->bank == bank &&
        node_at(tree, root->children[0])->kind == NODE_VALUE && sole_step(model, *narrowing))
      return true;
  }
  return false;
}

// How many of its low bits the source depends on.
static uint32_t meaningful_bits(const SourceTree *tree, const PatternNode *value) {
  FOR_EACH (const PatternTest, test, tree->tests)
    if (test->kind == TEST_SAME &&
        (node_at(tree, test->node) == value || node_at(tree, test->other) == value))
      return value->type->bits;
  const PatternNode *user = node_at(tree, value->parent);
  return user->opcode == TDB_G_BRCOND ? 1
                                      : (user->opcode == TDB_G_TRUNC ? user : value)->type->bits;
}

static bool reads_garbage(const Model *model, const Pattern *pattern, const PatternNode *value,
                          Reading reading) {
  if (!reading.value || is_vector_type(value->type) ||
      meaningful_bits(&pattern->tree, value) >= reading.value->type->bits ||
      may_be_extended(model, pattern, value))
    return false;
  if (dependence_on(&reading.pattern->tree, reading.value) == READS_ALL_BITS) return true;
  return sole_step(model, pattern) && value->parent == ROOT_NODE &&
         node_at(&pattern->tree, ROOT_NODE)->opcode ==
             node_at(&reading.pattern->tree, reading.value->parent)->opcode;
}

static bool reports_step(Checker *checker, Readings readings, const Pattern *pattern,
                         const Step *step) {
  const Model *model = checker->model;
  const Instruction *instruction = instruction_at(model, step->opcode);
  const Reading *slots = instruction ? readings[instruction_row(instruction)] : NULL;
  for (uint32_t i = 0; slots && i < step->sources.count; i++) {
    const PatternNode *value = node_of_source(pattern, step->sources.items[i]);
    if (!value || value->kind != NODE_VALUE || !reads_garbage(model, pattern, value, slots[i]))
      continue;
    uint32_t bits = slots[i].value->type->bits;
    report_joint_finding(checker, pattern->record, instruction->record,
                         "%s has garbage above bit %u, and %s reads %u bits of $%s", value->text,
                         meaningful_bits(&pattern->tree, value) - 1, instruction->name, bits,
                         instruction->slots.items[i].name);
    add_note(checker, slots[i].pattern->record, "there it computes %s",
             tree_to_string(model, &slots[i].pattern->tree));
    add_fix(checker,
            "extend the value to %u bits first, or remove the pattern and have the "
            "operation widened",
            bits);
    return true;
  }
  return false;
}

static bool reports_bare_extension(Checker *checker, const Pattern *pattern) {
  const Model *model = checker->model;
  const PatternNode *root = node_at(&pattern->tree, ROOT_NODE);
  if (root->opcode != TDB_G_ZEXT && root->opcode != TDB_G_SEXT) return false;
  const PatternNode *value = node_at(&pattern->tree, root->children[0]);
  // A copy between banks is the description's own steps.
  if (value->kind != NODE_VALUE || is_vector_type(root->type) || !root->reg_class ||
      !value->reg_class || root->reg_class->bank != value->reg_class->bank ||
      record_is_a(pattern->record, "Form"))
    return false;
  FOR_EACH (const Step, step, recipe_of(model, pattern)->steps)
    if (step->opcode != TDB_COPY) return false;
  if (may_be_extended(model, pattern, value)) return false;
  report_finding(checker, pattern->record,
                 "%s is only copied, and the bits above %s are garbage, whatever made it",
                 tree_to_string(model, &pattern->tree), value->text);
  add_fix(checker, "extend it with an instruction, and add patterns for the operations whose "
                   "instructions leave it extended");
  return true;
}

typedef struct NarrowChecker {
  Checker checker; // first, so that reports_pattern can find the rest
  Readings readings;
} NarrowChecker;

static bool reports_pattern(Checker *checker, const Pattern *pattern) {
  if (reports_bare_extension(checker, pattern)) return true;
  FOR_EACH (const Step, step, recipe_of(checker->model, pattern)->steps)
    if (reports_step(checker, ((NarrowChecker *)checker)->readings, pattern, step)) return true;
  return false;
}

void check_narrow_value(Checker *checker) {
  const Model *model = checker->model;
  NarrowChecker narrow = {*checker, NEW_ARRAY(model->arena, Reading *, model->instructions.count)};
  FOR_EACH (const Pattern *const, pattern, model->patterns->all)
    learn_from(model, narrow.readings, *pattern);
  check_each_pattern(&narrow.checker, reports_pattern);
}
