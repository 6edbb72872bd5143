#include "tdgen/patterns/folds.h"

#include "tdgen/model/instructions/low_part_writes.h"
#include "tdgen/model/model.h"
#include "tdgen/patterns/patterns.h"

enum { BINARY_SLOTS = 3, MOVE_SLOTS = 2 };

static TdbFold *fold_of(const Model *model, const Instruction *instruction) {
  return &model->folds->folds[instruction_row(instruction)];
}

static bool holds_whole_value(const OperandType *type, const PatternNode *node) {
  if (node->kind == NODE_VALUE) return type->reg_class && type->reg_class->bits == node->type->bits;
  return type->value_type && type->scale == 1;
}

// The input of the step that is exactly the node's value or constant; or 0.
static uint8_t slot_of(const Instruction *instruction, const Step *step, const SourceTree *tree,
                       NodeId id) {
  const PatternNode *node = node_at(tree, id);
  if (node->kind == NODE_OPERATION && node->opcode == TDB_G_CONSTANT)
    node = node_at(tree, node->children[0]);
  else if (node->kind != NODE_VALUE)
    return 0;
  TdbSource wanted = {.kind = TDB_FROM_BOUND, .index = node->slot};
  for (unsigned slot = 1; slot < BINARY_SLOTS; slot++)
    if (same_source(step->sources.items[slot], wanted) &&
        holds_whole_value(instruction->slots.items[slot].type, node))
      return (uint8_t)slot;
  return 0;
}

// Under any other test, the instruction may agree with the operation only for some inputs.
static bool tests_only_own_ranges(const SourceTree *tree, const Instruction *instruction) {
  FOR_EACH (const PatternTest, test, tree->tests)
    if (test->kind != TEST_RANGE || test->record != LAST(instruction->slots).type->record)
      return false;
  return true;
}

static void learn_from(const Model *model, const Pattern *pattern) {
  const Recipe *recipe = recipe_of(model, pattern);
  const SourceTree *tree = &pattern->tree;
  if (recipe->steps.count != 1) return;
  const Step *step = recipe->steps.items;
  const Instruction *instruction = instruction_at(model, step->opcode);
  if (!instruction || instruction->slots.count != BINARY_SLOTS || instruction->result_count != 1 ||
      !tests_only_own_ranges(tree, instruction))
    return;

  const PatternNode *root = node_at(tree, ROOT_NODE);
  const RegisterClass *result = instruction->slots.items[0].type->reg_class;
  // A lane mask's operation is on one bit, and so never has the width of its register.
  if (!result || result->bits != root->type->bits) return;
  TdbFold fold = {root->opcode, slot_of(instruction, step, tree, root->children[0]),
                  slot_of(instruction, step, tree, root->children[1])};
  if (fold.left && fold.right && !pattern->is_commuted) *fold_of(model, instruction) = fold;
}

static bool is_move(const Model *model, const Instruction *instruction) {
  if (!(instruction->flags & TDB_MOVE_IMMEDIATE) || instruction->slots.count != MOVE_SLOTS)
    return false;
  const OperandType *input = instruction->slots.items[1].type;
  const RegisterClass *result = instruction->slots.items[0].type->reg_class;
  // It takes the place of instructions whose zeros the selector has counted on.
  if (result && zeroing_write_of(model, result) && !instruction->slots.items[0].zeroes_rest)
    return false;
  // A narrower number may be extended in either way, and a float's may be encoded.
  return result && input->value_type && is_integer_type(input->value_type) &&
         !input->value_type->is_opaque && input->scale == 1 &&
         input->value_type->bits == result->bits;
}

// Whether two constants make it a move of a third. A division may have to trap instead.
static bool folds_to_move(TdbOpcode opcode) {
  return has_property(opcode, OPERATION_FOLDED) && !has_property(opcode, OPERATION_DIVIDES) &&
         signature_of(opcode)->input_count == 2;
}

void find_folds(Model *model) {
  model->folds = NEW(model->arena, FoldModel);
  model->folds->folds = NEW_ARRAY(model->arena, TdbFold, model->instructions.count);
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++)
    FOR_EACH (const Pattern *const, pattern, model->patterns->by_root[opcode])
      if (folds_to_move((TdbOpcode)opcode)) learn_from(model, *pattern);
  FOR_EACH (const Instruction, instruction, model->instructions)
    if (is_move(model, instruction)) *fold_of(model, instruction) = (TdbFold){TDB_G_CONSTANT, 1, 1};
}
