// Builds a tree's term, and gives the size of their use to the parts that have none.
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/semantics/meanings/expressions.h"
#include "tdgen/semantics/meanings/reader.h"
#include "tdgen/semantics/meanings/vector_operations.h"

unsigned common_size(const Tree *tree, uint32_t first, uint32_t end) {
  unsigned number_bits = 0;
  for (uint32_t i = first; i < end; i++)
    if (tree->inputs.items[i]->bits) return tree->inputs.items[i]->bits;
  for (uint32_t i = first; i < end; i++) {
    if (!tree->inputs.items[i]->number_bits) return 0;
    if (tree->inputs.items[i]->number_bits > number_bits)
      number_bits = tree->inputs.items[i]->number_bits;
  }
  return number_bits;
}

static const Term *build_input(MeaningReader *reader, const Tree *tree, uint32_t index,
                               unsigned bits) {
  return build_tree(reader, tree->inputs.items[index], bits);
}

static const Term *build_address(MeaningReader *reader, Tree *tree) {
  return build_tree(reader, tree, tree->bits ? tree->bits : ADDRESS_BITS);
}

static const Term *build_immediate(MeaningReader *reader, Tree *tree) {
  return zext_term(reader->builder->terms, build_address(reader, tree), EXPRESSION_BITS);
}

// Operations

// The lanes that a tree has where its use asks for those.
static unsigned lanes_in_use(const Tree *tree, unsigned lane_bits) {
  if (tree->lane_bits) return tree->lane_bits;
  return tree->is_scalar ? 0 : lane_bits;
}

static void build_operand(MeaningReader *reader, const Tree *tree, unsigned index,
                          Operation *operation) {
  const OperandShape *operand = input_shape(signature_of(tree->opcode), index);
  Tree *input = tree->inputs.items[index];
  const Term **term = &operation->inputs[index];
  if (is_immediate_shape(operand)) {
    *term = build_immediate(reader, input);
  } else if (operand->fixed_bits) {
    *term = build_tree(reader, input, operand->fixed_bits);
  } else if (operand->reading == READS_POINTER) {
    *term = build_address(reader, input);
  } else {
    TreeShape shape =
        shape_of_operand(tree, index, (TreeShape){operation->bits, operation->lane_bits});
    *term = build_shaped_tree(reader, input, shape);
    operation->input_lane_bits[index] = input->lane_bits ? input->lane_bits : shape.lane_bits;
  }
}

static const Term *apply_rounded(MeaningReader *reader, Tree *mode, Operation *operation) {
  Terms *terms = reader->builder->terms;
  const Term *chosen = build_immediate(reader, mode), *value = NULL;
  operation->has_rounding = true;
  for (Rounding rounding = ROUNDING_COUNT; rounding--;) {
    const Term *applies = equal_term(terms, chosen, number_term(terms, rounding, EXPRESSION_BITS));
    if (is_false(applies)) continue;
    operation->rounding = rounding;
    const Term *rounded = apply_operation(reader->builder, operation).values[0];
    if (!value) value = undefined_term(reader->builder, operation->bits);
    value = select_term(terms, applies, rounded, value);
  }
  if (!value) refuse_meaning(reader, mode, "is no way of rounding");
  return value;
}

static const char *why_it_cannot_be(const Operation *operation) {
  if (key_shape(operation->opcode) == KEY_COMPARISON)
    return "needs a condition that it knows; floats, of 16 to 128 bits, take fcmp";
  return works_on_lanes(operation)
             ? "does not exist with those lanes; state the type of each vector, as in v4i32:$a"
             : "does not exist at those sizes";
}

static const Term *build_operation(MeaningReader *reader, const Tree *tree, TreeShape shape) {
  const OperationSignature *signature = signature_of(tree->opcode);
  Operation operation = {.opcode = tree->opcode, .bits = shape.bits, .lane_bits = shape.lane_bits};
  if (moves_lanes(tree->opcode))
    operation.order = lane_order_of(reader->builder->model, tree->record);
  for (unsigned i = 0; i < signature->input_count; i++) build_operand(reader, tree, i, &operation);
  if (reader->has_failed) return NULL;
  if (!operation_exists(&operation)) {
    refuse_meaning(reader, tree, "%s", why_it_cannot_be(&operation));
    return NULL;
  }
  if (tree->rounding) return apply_rounded(reader, tree->rounding, &operation);
  const Term *value = apply_operation(reader->builder, &operation).values[0];
  for (uint32_t i = signature->input_count; i < tree->inputs.count; i++) {
    operation.inputs[0] = value;
    operation.inputs[1] = build_shaped_tree(reader, tree->inputs.items[i], shape);
    value = apply_operation(reader->builder, &operation).values[0];
  }
  return value;
}

static const Term *build_join(MeaningReader *reader, const Tree *tree) {
  const Term *joined = NULL;
  FOR_EACH (Tree *const, input, tree->inputs) {
    const Term *part = build_tree(reader, *input, 0);
    joined = joined ? concat_term(reader->builder->terms, part, joined) : part;
  }
  return joined;
}

// The operators of expressions

static const Term *build_bit_field(MeaningReader *reader, const Tree *tree) {
  Terms *terms = reader->builder->terms;
  const Term *whole = build_address(reader, tree->inputs.items[0]);
  const Term *offset = build_immediate(reader, tree->inputs.items[1]);
  if (size_of(whole) < EXPRESSION_BITS) whole = zext_term(terms, whole, EXPRESSION_BITS);
  return zext_term(
      terms, binary_term(terms, PRIMITIVE_SRL, whole, zext_term(terms, offset, size_of(whole))),
      tree->bits);
}

static const Term *build_lookup(MeaningReader *reader, const Tree *tree, TreeShape shape) {
  Terms *terms = reader->builder->terms;
  const Term *subject = build_address(reader, tree->inputs.items[0]);
  const Term *value = number_term(terms, 0, shape.bits);
  for (uint32_t end = tree->inputs.count; end > 2; end -= 2) {
    const Term *matches =
        equal_term(terms, subject, build_input(reader, tree, end - 2, size_of(subject)));
    value = select_term(terms, matches,
                        build_shaped_tree(reader, tree->inputs.items[end - 1], shape), value);
  }
  return value;
}

static const Term *build_logic(MeaningReader *reader, const Tree *tree) {
  Terms *terms = reader->builder->terms;
  const Term *subject =
      tree->kind == WORD_ONE_OF ? build_address(reader, tree->inputs.items[0]) : NULL;
  const Term *result = truth_term(terms, tree->kind == WORD_ALL_OF);
  for (uint32_t i = subject != NULL; i < tree->inputs.count; i++) {
    const Term *holds =
        subject ? equal_term(terms, subject, build_input(reader, tree, i, size_of(subject)))
                : is_nonzero_term(terms, build_address(reader, tree->inputs.items[i]));
    result = (tree->kind == WORD_ALL_OF ? and_term : or_term)(terms, result, holds);
  }
  return tree->kind == WORD_NONE_OF ? not_term(terms, result) : result;
}

typedef struct FormulaScope {
  TermScope scope;
  MeaningReader *reader;
  const Tree *use;
} FormulaScope;

static const Term *formula_operand(const TermScope *scope, unsigned index) {
  const FormulaScope *own = (const FormulaScope *)scope;
  Tree *input = own->use->inputs.items[index];
  if (input->kind != WORD_HOLE ||
      (input->hole.kind != HOLE_REGISTER && input->hole.kind != HOLE_NUMBER))
    return build_immediate(own->reader, input);
  if (input->hole.place.slot == NO_SLOT)
    return number_term(own->reader->builder->terms, input->hole.place.reg, EXPRESSION_BITS);
  return hole_term(own->reader, (Hole){.kind = HOLE_OPERAND, .place = input->hole.place});
}

// When an instruction runs, each of its symbols has become a number.
static const Term *formula_fact(const TermScope *scope, TdbFact fact, unsigned operand) {
  const FormulaScope *own = (const FormulaScope *)scope;
  const Tree *input = operand < own->use->inputs.count ? own->use->inputs.items[operand] : NULL;
  if (fact == TDB_FACT_IS_IMMEDIATE && input && input->kind == WORD_HOLE &&
      input->hole.place.slot != NO_SLOT)
    return hole_term(own->reader, (Hole){.kind = HOLE_IS_NUMBER, .place = input->hole.place});
  refuse_meaning(own->reader, own->use, "asks for %s, which the machine cannot know",
                 fact_name(fact));
  return number_term(own->reader->builder->terms, 0, EXPRESSION_BITS);
}

static TdbExprId compile_formula(MeaningReader *reader, const Tree *tree) {
  Model *model = reader->builder->model;
  if (tree->kind == WORD_FACT) {
    TdbFact fact = 0;
    while (fact + 1 < FACT_COUNT && !def_is(tree->record, fact_name(fact))) fact++;
    return fact_expr(model, fact, 0);
  }
  const Value *parameters = record_field(tree->record, "Parameters");
  uint32_t count = parameters ? dag_arguments(parameters).count : tree->inputs.count != 0;
  if (tree->inputs.count != count) {
    refuse_meaning(reader, tree, "must have %u operand%s", count, count == 1 ? "" : "s");
    return EXPR_TRUE;
  }
  Scope scope = {.owner = reader->owner};
  for (uint32_t i = 0; i < count; i++) {
    const char *name = parameters ? dag_argument_name(parameters, i) : "x";
    bind_operand(model, &scope, name ? name : "", i);
  }
  return compile_expression(model, &scope,
                            record_field(tree->record, parameters ? "Body" : "Test"));
}

static const Term *build_formula(MeaningReader *reader, const Tree *tree, unsigned bits) {
  Model *model = reader->builder->model;
  uint32_t mark = expression_count(model), errors_before = model->diagnostics->error_count;
  TdbExprId id = compile_formula(reader, tree);
  reader->has_failed |= model->diagnostics->error_count != errors_before;
  FormulaScope scope = {
      .scope = {model, formula_operand, formula_fact}, .reader = reader, .use = tree};
  const Term *value = term_of_expression(&scope.scope, id);
  forget_expressions(model, mark);
  return sext_term(reader->builder->terms, value, bits);
}

// Memory

static const Term *build_ordered(MeaningReader *reader, const Tree *tree, TreeShape shape) {
  TermBuilder *builder = reader->builder;
  const Term *outer = builder->ordering;
  builder->ordering =
      zext_term(builder->terms, build_immediate(reader, tree->inputs.items[0]), ORDERING_BITS);
  const Term *value = build_shaped_tree(reader, tree->inputs.items[1], shape);
  builder->ordering = outer;
  return value;
}

static const Term *build_conditional_store(MeaningReader *reader, const Tree *tree) {
  Effect store = {EFFECT_STORE, .guard = undefined_term(reader->builder, 1),
                  .atomicity = EXCLUSIVE};
  store.value = build_input(reader, tree, 0, 0);
  store.address = build_address(reader, tree->inputs.items[1]);
  perform_effect(reader->builder, store, 0);
  return store.guard;
}

// All trees

static const Term *build_number(MeaningReader *reader, const Tree *tree, unsigned bits) {
  uint64_t number = (uint64_t)tree->number;
  if (sign_extend(number, bits) != tree->number && zero_extend(number, bits) != number)
    refuse_meaning(reader, tree, "does not fit in the %u bit%s of its use", bits,
                   bits == 1 ? "" : "s");
  return number_term(reader->builder->terms, tree->number, bits);
}

static const Term *build_at_size(MeaningReader *reader, const Tree *tree, TreeShape shape) {
  TermBuilder *builder = reader->builder;
  unsigned bits = shape.bits;
  switch (tree->kind) {
  case WORD_LANE_NUMBER: return zext_term(builder->terms, tree->loop->number, bits);
  case WORD_VIEW: return build_shaped_tree(reader, tree->inputs.items[0], shape);
  case WORD_EACH_LANE: return build_each_lane(reader, tree, shape);
  case WORD_NUMBER: return build_number(reader, tree, bits);
  case WORD_HOLE: return sext_term(builder->terms, hole_term(reader, tree->hole), bits);
  case WORD_TERM: return sext_term(builder->terms, tree->given, bits);
  case WORD_OPERATION: return build_operation(reader, tree, shape);
  case WORD_JOIN: return build_join(reader, tree);
  case WORD_FORMULA:
  case WORD_FACT: return build_formula(reader, tree, bits);
  case WORD_BIT_FIELD: return build_bit_field(reader, tree);
  case WORD_LOOKUP: return build_lookup(reader, tree, shape);
  case WORD_ONE_OF:
  case WORD_ALL_OF:
  case WORD_ANY_OF:
  case WORD_NONE_OF: return build_logic(reader, tree);
  case WORD_ORDERING: return build_ordered(reader, tree, shape);
  case WORD_RESERVED_LOAD:
    return perform_effect(builder,
                          (Effect){EFFECT_LOAD,
                                   .address = build_address(reader, tree->inputs.items[0]),
                                   .atomicity = EXCLUSIVE},
                          bits);
  case WORD_CONDITIONAL_STORE: return build_conditional_store(reader, tree);
  default: return gap_term(builder, bits);
  }
}

static bool gives_nothing(const Tree *tree) {
  return tree->kind == WORD_OPERATION && !signature_of(tree->opcode)->result_count;
}

void build_effect(MeaningReader *reader, const Tree *tree) {
  if (!gives_nothing(tree))
    refuse_meaning(reader, tree, "is a value, and no step; write (set place, ...)");
  if (!reader->has_failed) build_operation(reader, tree, (TreeShape){0});
}

// A tree is built once, so that a load in it happens once. Only numbers may take several sizes.
const Term *build_shaped_tree(MeaningReader *reader, Tree *tree, TreeShape shape) {
  unsigned own = tree->bits, bits = shape.bits, lane_bits = lanes_in_use(tree, shape.lane_bits);
  if (lane_bits && bits && bits % lane_bits == 0 && bits <= MAX_WIDE_BITS && !own &&
      tree->number_bits)
    return splat_term(reader->builder->terms, build_tree(reader, tree, lane_bits), bits);
  if (tree->is_vector && !lane_bits)
    refuse_meaning(reader, tree, "has lanes that nothing decides; state them, as in (v4i32 ...)");
  if (!own && !tree->number_bits && tree->term) own = size_of(tree->term);
  if (!bits) bits = own ? own : tree->number_bits;
  if (gives_nothing(tree)) refuse_meaning(reader, tree, "gives no value");
  if (!bits)
    refuse_meaning(reader, tree, "has a size that nothing decides; state it, as in (i32 ...)");
  if (bits > MAX_WIDE_BITS) refuse_meaning(reader, tree, "has more than %d bits", MAX_WIDE_BITS);
  if (own && own != bits)
    refuse_meaning(reader, tree, "has %u bit%s, where %u %s wanted; use zext, sext or trunc", own,
                   own == 1 ? "" : "s", bits, bits == 1 ? "is" : "are");
  if (!reader->has_failed && (!tree->term || size_of(tree->term) != bits)) {
    tree->term = build_at_size(reader, tree, (TreeShape){bits, lane_bits});
    tree->built_lane_bits = lane_bits;
  }
  if (tree->kind == WORD_OPERATION && !ignores_lanes(tree->opcode) &&
      tree->built_lane_bits != lane_bits)
    refuse_meaning(reader, tree, "is used with two kinds of lanes; state its type");
  if (!reader->has_failed) return tree->term;
  return undefined_term(reader->builder, bits && bits <= MAX_WIDE_BITS ? bits : 1);
}

const Term *build_tree(MeaningReader *reader, Tree *tree, unsigned bits) {
  return build_shaped_tree(reader, tree, (TreeShape){.bits = bits});
}

bool tree_is_number(MeaningReader *reader, Tree *tree, int64_t *number) {
  if (!tree->number_bits) return false;
  const Term *term = build_immediate(reader, tree);
  if (is_constant(term)) *number = (int64_t)term->value.words[0];
  return is_constant(term);
}
