//   def : Pat<(i64 (zext i16:$a)), (SRLI (SLLI $a, 48), 48)>;
//
// The pattern is proved for any bits above $a. So these two shifts give back a register that is
// zero-extended from 16 bits, whichever pattern has emitted them.
#include "tdgen/patterns/extensions.h"

#include "tdgen/model/model.h"

static bool is_constant_source(const Model *model, TdbSource source) {
  int64_t value = 0;
  if (source.kind == TDB_FROM_REGISTER) return model->registers.items[source.index].is_constant;
  return source.kind == TDB_FROM_EXPRESSION && expr_is_constant(model, source.expression, &value);
}

// Whether it makes one register of that size from `input` and constants.
static bool is_link(const Model *model, const Step *step, TdbSource input, unsigned bits) {
  const Instruction *instruction = instruction_at(model, step->opcode);
  if (!instruction || step->guard != EXPR_TRUE || instruction->result_count != 1 ||
      instruction->implicit_uses.count)
    return false;
  unsigned reads = 0;
  for (uint32_t i = 0; i < instruction->slots.count; i++) {
    TdbSource source = step->sources.items[i];
    const RegisterClass *reg_class = instruction->slots.items[i].type->reg_class;
    if (i && is_constant_source(model, source)) continue;
    if (!reg_class || reg_class->bits != bits || source.sub_index ||
        (i && !same_source(source, input)))
      return false;
    reads += i > 0;
  }
  return reads == 1;
}

static bool is_chain(const Model *model, const Recipe *recipe, unsigned bits) {
  TdbSource value = {.kind = TDB_FROM_BOUND, .index = 1};
  FOR_EACH (const Step, step, recipe->steps) {
    if (!is_link(model, step, value, bits)) return false;
    value = step->sources.items[0];
  }
  return same_source(value, (TdbSource){.kind = TDB_FROM_BOUND, .index = 0});
}

// Under a test of anything but the features, the steps may be right only for some inputs.
static bool takes_any_value(const Model *model, const SourceTree *tree) {
  FOR_EACH (const PatternTest, test, tree->tests) {
    ExprInputs inputs = expr_inputs(model, test->expression);
    if (inputs.operands || inputs.facts) return false;
  }
  return node_at(tree, node_at(tree, ROOT_NODE)->children[0])->kind == NODE_VALUE;
}

static void add_extensions(const Model *model, Extensions *found, TdbOpcode opcode,
                           TdbExtensionKind kind) {
  FOR_EACH (const Pattern *const, each, model->patterns->by_root[opcode]) {
    const Pattern *pattern = *each;
    const PatternNode *root = node_at(&pattern->tree, ROOT_NODE);
    const Recipe *recipe = recipe_of(model, pattern);
    if (root->type->lanes || root->type->bits > TDB_MAX_EXTENDED_BITS ||
        !takes_any_value(model, &pattern->tree) || !is_chain(model, recipe, root->type->bits))
      continue;
    uint8_t from_bits = (uint8_t)node_at(&pattern->tree, root->children[0])->type->bits;
    PUSH(model->arena, *found,
         (Extension){pattern, LAST(recipe->steps).opcode, {kind, from_bits, pattern->recipe}});
  }
}

Extensions find_extensions(const Model *model) {
  Extensions found = {0};
  add_extensions(model, &found, TDB_G_ZEXT, TDB_ZERO_EXTENDED);
  add_extensions(model, &found, TDB_G_SEXT, TDB_SIGN_EXTENDED);
  return found;
}
