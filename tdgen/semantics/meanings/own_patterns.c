// A Pattern says less than Semantics would, and the rest is unknown. From
//
//   def SLLW : ...<(outs GPR:$rd), ..., [(set GPR:$rd, (i32 (shl i32:$rs1, i32:$rs2)))]>
//
// nothing is known of the upper half of $rd, nor of any of it where $rs2 is 32 or more.
#include "tdgen/semantics/meanings/own_patterns.h"

#include "tdgen/model/expressions/witness.h"
#include "tdgen/patterns/flags.h"
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/patterns/patterns.h"
#include "tdgen/semantics/meanings/expressions.h"
#include "tdgen/semantics/meanings/intrinsics.h"
#include "tdgen/semantics/meanings/reader.h"
#include "tdgen/semantics/meanings/vector_operations.h"

typedef struct PatternReader {
  MeaningReader reader;
  const SourceTree *tree;
  const Step *step;              // the instruction itself
  const Term *values[MAX_NODES]; // of the roots' results
} PatternReader;

static const Term *give_up(PatternReader *own, unsigned bits) {
  own->reader.has_failed = true;
  return undefined_term(own->reader.builder, bits);
}

// A repeated name stands only at its first node.
static const char *name_of(const SourceTree *tree, NodeId id) {
  FOR_EACH (const NodeName, entry, tree->names)
    if (entry->node == id && entry->part == WHOLE_NODE) return entry->name;
  FOR_EACH (const PatternTest, test, tree->tests)
    if (test->kind == TEST_SAME && test->node == id) return name_of(tree, test->other);
  return NULL;
}

static const DeclaredOperand *operand_of(const PatternReader *own, NodeId id) {
  const char *name = name_of(own->tree, id);
  return name ? find_declared_operand(own->reader.instruction, text_of(name)) : NULL;
}

static const Term *read_hole(PatternReader *own, HoleKind kind, const DeclaredOperand *operand) {
  RegisterPlace place = place_of_slot(own->reader.instruction, operand->first_slot);
  return hole_term(&own->reader, (Hole){.kind = kind, .place = place});
}

static const Term *read_field(PatternReader *own, NodeId id) {
  Terms *terms = own->reader.builder->terms;
  const PatternNode *field = node_at(own->tree, id);
  FOR_EACH (const PatternTest, test, own->tree->tests)
    if (test->kind == TEST_NUMBER && test->node == id)
      return number_term(terms, test->number, EXPRESSION_BITS);
  if (field->order && field->order->choice_count == 1)
    return number_term(terms, 0, EXPRESSION_BITS);
  if (field->field == FIELD_CONDITION)
    return is_power_of_two(field->conditions)
               ? number_term(terms, __builtin_ctz(field->conditions), EXPRESSION_BITS)
               : give_up(own, EXPRESSION_BITS);
  const DeclaredOperand *operand = operand_of(own, id);
  if (!operand || operand->slot_count != 1 || field->field == FIELD_FRAME_OBJECT ||
      field->field == FIELD_SYMBOL)
    return give_up(own, EXPRESSION_BITS);
  if (field->field == FIELD_BLOCK) return read_hole(own, HOLE_NUMBER, operand);
  const Term *held = read_hole(own, HOLE_OPERAND, operand);
  return binary_term(terms, PRIMITIVE_MUL, held,
                     number_term(terms, field->range ? field->range->scale : 1, EXPRESSION_BITS));
}

static RegisterPlace place_of_flag(const Flag *flag) {
  return (RegisterPlace){NO_SLOT, flag->reg->id, flag->offset, 1, .name = flag->name};
}

static const Term *as_held_in(Terms *terms, const Flag *flag, const Term *value) {
  return flag->is_inverted ? not_term(terms, value) : value;
}

static const Term *read_leaf(PatternReader *own, NodeId id) {
  MeaningReader *reader = &own->reader;
  const PatternNode *node = node_at(own->tree, id);
  unsigned bits = node->type->bits;
  const DeclaredOperand *operand = operand_of(own, id);
  if (node->kind == NODE_COMPLEX)
    return operand && field_is_set(operand->record, "Meaning")
               ? build_tree(reader, operand_tree(reader, operand->name), bits)
               : give_up(own, bits);
  if (node->flag)
    return as_held_in(
        reader->builder->terms, node->flag,
        hole_term(reader, (Hole){.kind = HOLE_REGISTER, .place = place_of_flag(node->flag)}));
  Hole hole = {.kind = HOLE_REGISTER};
  if (node->fixed_register)
    hole.place = place_of_register(reader->builder->model, node->fixed_register->id);
  else if (operand && operand->slot_count == 1)
    hole.place = place_of_slot(reader->instruction, operand->first_slot);
  return hole.place.bits >= bits && hole.place.bits <= MAX_WIDE_BITS
             ? slice_term(reader->builder->terms, hole_term(reader, hole), 0, bits)
             : give_up(own, bits);
}

// The strongest that the guards of the pattern admit.
static int ordering_served(const PatternReader *own, NodeId id) {
  Model *model = own->reader.builder->model;
  uint32_t mark = expression_count(model);
  TdbExprId guard = EXPR_TRUE;
  FOR_EACH (const PatternTest, test, own->tree->tests)
    if (test->kind == TEST_GUARD && (test->node == id || test->node == ROOT_NODE))
      guard = both_expr(model, guard, test->expression);
  int ordering = has_partners(own->tree) ? TDB_NOT_ATOMIC : TDB_SEQ_CST;
  if (expr_inputs(model, guard).facts & 1U << TDB_FACT_MEMORY_ORDERING) {
    TdbExprId fact = fact_expr(model, TDB_FACT_MEMORY_ORDERING, 0);
    for (; ordering > TDB_NOT_ATOMIC; ordering--) {
      TdbExprId is_it = operator_expr(model, TDB_EXPR_EQ, fact, constant_expr(model, ordering));
      if (find_witness(model, both_expr(model, guard, is_it), 0)) break;
    }
  }
  forget_expressions(model, mark);
  return ordering;
}

static const Term *read_node(PatternReader *own, NodeId id);

static const Term *read_intrinsic(PatternReader *own, const PatternNode *node) {
  IntrinsicCall call = {.overload = node->overload};
  for (unsigned i = 0; i < node->child_count; i++)
    call.arguments[i] = read_node(own, node->children[i]);
  if (own->reader.has_failed || !states_meaning(node->intrinsic))
    return give_up(own, node->type ? node->type->bits : 1);
  apply_intrinsic_meaning(own->reader.builder, &call);
  unsigned index = 0;
  for (NodeId next = node->next_result; next; next = node_at(own->tree, next)->next_result)
    own->values[next] = call.results[++index];
  return call.results[0];
}

static const Term *read_node(PatternReader *own, NodeId id) {
  TermBuilder *builder = own->reader.builder;
  const PatternNode *node = node_at(own->tree, id);
  if (node->kind == NODE_FIELD) return read_field(own, id);
  if (node->type && (!node->type->bits || node->type->bits > MAX_WIDE_BITS)) return give_up(own, 1);
  if (node->kind != NODE_OPERATION) return read_leaf(own, id);
  if (node->intrinsic) return read_intrinsic(own, node);
  Operation operation = operation_of_node(own->tree, node);
  for (unsigned i = 0; i < node->child_count; i++)
    operation.inputs[i] = read_node(own, node->children[i]);
  if (is_leaf_operation(node))
    return number_of_type(builder->terms, operation.inputs[0], node->type);
  if (own->reader.has_failed || !operation_exists(&operation) ||
      has_property(node->opcode, OPERATION_LEAF) ||
      opcode_flags(builder->model, node->opcode) & (TDB_CALL | TDB_RETURN))
    return give_up(own, operation.bits ? operation.bits : 1);
  if (key_shape(node->opcode) == KEY_ACCESS)
    builder->ordering = number_term(builder->terms, ordering_served(own, id), ORDERING_BITS);
  OperationResults results = apply_operation(builder, &operation);
  unsigned index = 0;
  for (NodeId next = node->next_result; next; next = node_at(own->tree, next)->next_result)
    own->values[next] = results.values[++index];
  return results.values[0];
}

// Beyond what its operands' own types admit.
static bool tests_operands(const PatternReader *own) {
  FOR_EACH (const PatternTest, test, own->tree->tests) {
    ExprInputs inputs = expr_inputs(own->reader.builder->model, test->expression);
    if ((test->kind == TEST_GUARD || test->kind == TEST_LEAF) && inputs.values) return true;
  }
  return false;
}

static void write_unknown(TermBuilder *builder, RegisterPlace place, const Term *low) {
  if (!low || size_of(low) < place.bits) {
    const Term *rest = gap_term(builder, place.bits - (low ? size_of(low) : 0));
    low = low ? concat_term(builder->terms, rest, low) : rest;
  }
  perform_effect(builder, (Effect){EFFECT_WRITE, .place = place, .value = low}, 0);
}

// Null if the source has none for that result of the instruction.
static const Term *value_for_slot(const PatternReader *own, unsigned slot) {
  FOR_EACH (const SourceResult, result, own->tree->results) {
    TdbSource bound = {.kind = TDB_FROM_BOUND, .index = node_at(own->tree, result->node)->slot};
    if (same_source(own->step->sources.items[slot], bound)) return own->values[result->node];
  }
  return NULL;
}

// With unknown bits below it; null if no result goes to a flag of that register.
static const Term *flag_value_for(const PatternReader *own, TdbRegister reg) {
  TermBuilder *builder = own->reader.builder;
  FOR_EACH (const SourceResult, result, own->tree->results) {
    const Flag *flag = node_at(own->tree, result->node)->result_flag;
    if (!flag || flag->reg->id != reg) continue;
    const Term *bit = as_held_in(builder->terms, flag, own->values[result->node]);
    return flag->offset ? concat_term(builder->terms, bit, gap_term(builder, flag->offset)) : bit;
  }
  return NULL;
}

static void write_results(PatternReader *own) {
  TermBuilder *builder = own->reader.builder;
  const Instruction *instruction = own->reader.instruction;
  uint32_t written = 0;
  for (unsigned slot = 0; slot < instruction->result_count; slot++) {
    RegisterPlace place = place_of_slot(instruction, slot);
    const Term *value = value_for_slot(own, slot);
    if (!place.bits || place.bits > MAX_WIDE_BITS || (value && size_of(value) > place.bits))
      own->reader.has_failed = true;
    else
      write_unknown(builder, place, value);
    written += value != NULL;
  }
  FOR_EACH (const TdbRegister, reg, instruction->implicit_defs) {
    RegisterPlace place = place_of_register(builder->model, *reg);
    const Term *value = flag_value_for(own, *reg);
    if (place.bits > MAX_WIDE_BITS || (value && size_of(value) > place.bits)) continue;
    write_unknown(builder, place, value);
    written += value != NULL;
  }
  own->reader.has_failed |= written != own->tree->results.count;
}

static const Meaning *read_pattern(Model *model, const Instruction *instruction,
                                   const Pattern *pattern) {
  MeaningBuilder builder = start_meaning(model, model->arena);
  builder.builder.silence = builder.meaning->silence =
      format_string(model->arena, "what the Pattern of %s leaves unsaid", instruction->name);
  builder.meaning->pattern = pattern;
  PatternReader own = {.reader = {.builder = &builder.builder,
                                  .owner = instruction->record,
                                  .instruction = instruction,
                                  .meaning = builder.meaning,
                                  .is_quiet = true},
                       .tree = &pattern->tree,
                       .step = &LAST(recipe_of(model, pattern)->steps)};
  if (own.step->opcode != instruction->opcode || pattern->tree.root_form || tests_operands(&own))
    return NULL;
  for (unsigned i = 0; i < pattern->tree.root_count; i++)
    own.values[pattern->tree.written_roots[i]] = read_node(&own, pattern->tree.written_roots[i]);
  if (own.reader.has_failed) return NULL;
  write_results(&own);
  builder.meaning->divides_badly = builder.builder.divides_badly;
  return own.reader.has_failed ? NULL : finish_meaning(&builder);
}

static unsigned result_bits(const Pattern *pattern) {
  const ValueType *type = node_at(&pattern->tree, ROOT_NODE)->type;
  return type ? type->bits : 0;
}

// Of several, the one with the widest result says most.
void take_meanings_from_patterns(Model *model) {
  const Pattern **widest = NEW_ARRAY(model->arena, const Pattern *, model->instructions.count);
  FOR_EACH (const Pattern *const, pattern, model->patterns->all) {
    const Instruction *instruction = instruction_of(model, (*pattern)->record);
    if (!instruction || meaning_of(model, instruction)->source) continue;
    const Pattern **best = &widest[instruction_row(instruction)];
    if (!*best || result_bits(*pattern) > result_bits(*best)) *best = *pattern;
  }
  FOR_EACH (const Instruction, instruction, model->instructions) {
    uint32_t row = instruction_row(instruction);
    const Meaning *meaning = widest[row] ? read_pattern(model, instruction, widest[row]) : NULL;
    if (meaning) model->meanings->instructions[row] = (InstructionMeaning){MEANS_PATTERN, meaning};
  }
}
