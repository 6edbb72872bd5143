// The lanes of a meaning's trees. Like sizes, they pass up from the leaves, and a tree that has
// none of its own takes those of its use:
//
//   (v8i16 (add $a, (shl (zext v16i8:$b), 2)))     add, shl and zext give lanes of 16 bits,
//                                                  and the 2 is in each of them
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/semantics/meanings/expressions.h"
#include "tdgen/semantics/meanings/reader.h"
#include "tdgen/semantics/meanings/vector_operations.h"

enum { MAX_REBUILT_TREES = 100000 };

// Reading

Tree *view_tree(MeaningReader *reader, Tree *tree, TreeShape shape) {
  Tree *view = new_tree(reader, WORD_VIEW, tree->written, tree->name);
  if (is_place(tree))
    *view = *tree;
  else
    PUSH(reader->builder->arena, view->inputs, tree);
  view->bits = shape.bits;
  view->lane_bits = shape.lane_bits;
  view->is_vector = shape.lane_bits;
  return view;
}

void take_lanes_from(Tree *tree, const Tree *input) {
  if (!tree->lane_bits) tree->lane_bits = input->lane_bits;
  tree->is_vector |= input->is_vector;
}

static bool gives_a_lane(TdbOpcode opcode) {
  return signature_of(opcode)->operands[0].relation == RELATION_ELEMENT;
}

static bool gives_a_mask(const Tree *tree) {
  return signature_of(tree->opcode)->operands[0].fixed_bits == 1 && tree->is_vector;
}

static void refuse_other_lanes(MeaningReader *reader, const Tree *tree) {
  const OperationSignature *signature = signature_of(tree->opcode);
  for (uint32_t i = 0; i < tree->inputs.count && !ignores_lanes(tree->opcode); i++) {
    unsigned lane_bits = tree->inputs.items[i]->lane_bits;
    bool is_alike =
        i >= signature->input_count || !input_shape(signature, i)->same_as || gives_a_mask(tree);
    if (is_alike && lane_bits && lane_bits != tree->lane_bits)
      refuse_meaning(reader, tree, "has lanes of %u bits and of %u; state one type for both",
                     tree->lane_bits, lane_bits);
  }
}

// The sizes that scalars would give it have been found.
void find_operation_lanes(MeaningReader *reader, Tree *tree) {
  if (!tree->inputs.count) return;
  const Tree *first = tree->inputs.items[0];
  switch (tree->opcode) {
  case TDB_G_BITCAST: tree->bits = first->bits; return;
  case TDB_G_LOW_BITS: return;
  case TDB_G_LANE_SIGNS: tree->is_scalar = true; return;
  case TDB_G_SPLAT_VECTOR:
    tree->is_vector = true;
    tree->lane_bits = first->bits;
    return;
  case TDB_G_HIGH_LANES:
    tree->bits = first->bits / 2;
    take_lanes_from(tree, first);
    return;
  case TDB_G_CONCAT_VECTORS:
    FOR_EACH (Tree *const, half, tree->inputs) {
      if (!tree->bits) tree->bits = 2 * (*half)->bits;
      take_lanes_from(tree, *half);
    }
    return;
  case TDB_G_VSELECT:
    take_lanes_from(tree, first);
    if (!tree->bits) tree->bits = first->bits;
    break;
  default: break;
  }
  if (gives_a_lane(tree->opcode)) {
    if (!first->lane_bits)
      refuse_meaning(reader, first, "has lanes that nothing decides; state them, as in v4i32:$a");
    tree->bits = first->lane_bits;
    tree->is_scalar = true;
    return;
  }
  if (signature_of(tree->opcode)->operands[0].fixed_bits == 1)
    FOR_EACH (Tree *const, input, tree->inputs) take_lanes_from(tree, *input);
  if (!ignores_lanes(tree->opcode)) tree->is_vector |= first->is_vector;
  if (gives_a_mask(tree)) tree->bits = common_size(tree, 0, tree->inputs.count - 1);
  refuse_other_lanes(reader, tree);
}

void read_order_of_lanes(MeaningReader *reader, Tree *tree) {
  Model *model = reader->builder->model;
  const LaneOrder *order = lane_order_of(model, tree->record);
  uint32_t count = signature_of(order->opcode)->input_count - (order->choice_count == 1);
  if (tree->inputs.count != count)
    refuse_meaning(reader, tree, "must have %u operand%s", count, count == 1 ? "" : "s");
  if (order->choice_count == 1) {
    Tree *none = new_tree(reader, WORD_NUMBER, NULL, NULL);
    none->number_bits = EXPRESSION_BITS;
    PUSH(reader->builder->arena, tree->inputs, none);
  }
  tree->kind = WORD_OPERATION;
  tree->opcode = order->opcode;
  tree->is_vector = true;
  for (uint32_t i = 0; i + 1 < tree->inputs.count; i++) {
    if (!tree->bits) tree->bits = tree->inputs.items[i]->bits;
    take_lanes_from(tree, tree->inputs.items[i]);
  }
  if (!reader->has_failed) refuse_other_lanes(reader, tree);
}

void read_each_lane(MeaningReader *reader, TreeNames names, Tree *tree) {
  ValueList arguments = dag_arguments(tree->written);
  const char *name = arguments.count == 2 ? dag_argument_name(tree->written, 0) : NULL;
  if (arguments.count != 1 && !(name && value_kind(arguments.items[0]) == VALUE_UNSET)) {
    refuse_meaning(reader, tree, "must be (each_lane tree) or (each_lane $number, tree)");
    return;
  }
  Tree *number = new_tree(reader, WORD_LANE_NUMBER, NULL, name);
  number->number_bits = EXPRESSION_BITS;
  number->loop = tree->loop = NEW(reader->builder->arena, LaneLoop);
  // A variable, so that nothing takes it for one number before the lanes are built.
  tree->loop->number =
      variable_term(reader->builder->terms, VARIABLE_INPUT, "lane", 0, EXPRESSION_BITS);
  if (name) bind_tree_name(reader, &names, name, number);
  names.lane_number = name ? NULL : number;
  Tree *lane = read_tree_argument(reader, names, tree->written, arguments.count - 1);
  PUSH(reader->builder->arena, tree->inputs, lane);
  tree->is_vector = true;
  tree->lane_bits = lane->bits;
}

Tree *lane_tree(MeaningReader *reader, Tree *vector, Tree *number) {
  Tree *lane = new_tree(reader, WORD_OPERATION, vector->written, vector->name);
  lane->opcode = TDB_G_EXTRACT_VECTOR_ELT;
  lane->bits = vector->lane_bits;
  lane->is_scalar = true;
  PUSH(reader->builder->arena, lane->inputs, vector);
  PUSH(reader->builder->arena, lane->inputs, number);
  return lane;
}

// Building

TreeShape shape_of_operand(const Tree *tree, unsigned index, TreeShape result) {
  const OperationSignature *signature = signature_of(tree->opcode);
  const OperandShape *shape = input_shape(signature, index);
  switch (tree->opcode) {
  case TDB_G_BITCAST: return (TreeShape){.bits = result.bits};
  case TDB_G_HIGH_LANES: return (TreeShape){2 * result.bits, result.lane_bits};
  case TDB_G_MERGE_VALUES:
  case TDB_G_CONCAT_VECTORS: return (TreeShape){(result.bits + 1) / 2, result.lane_bits};
  case TDB_G_VSELECT: return result;
  default: break;
  }
  if (shape->relation == RELATION_ELEMENT) return (TreeShape){.bits = result.lane_bits};
  if (signature->result_count && (!shape->same_as || gives_a_mask(tree))) return result;
  uint32_t first = shape->same_as - signature->result_count, end = first + 1;
  while (end < signature->input_count && input_shape(signature, end)->same_as == shape->same_as)
    end++;
  return (TreeShape){.bits = common_size(tree, first, end)};
}

// Whether it reads the loop's number, or undefined bits, which may differ in each lane. Each tree
// that does is listed once.
static bool list_varying(Arena *arena, LaneLoop *loop, Tree *tree) {
  if (tree->listed_for == loop) return tree->varies;
  bool varies = tree->kind == WORD_LANE_NUMBER ? tree->loop == loop : tree->kind == WORD_UNDEFINED;
  FOR_EACH (Tree *const, input, tree->inputs) varies |= list_varying(arena, loop, *input);
  if (tree->rounding) varies |= list_varying(arena, loop, tree->rounding);
  if (varies) PUSH(arena, loop->varying, tree);
  tree->listed_for = loop;
  return tree->varies = varies;
}

// The rest of the tree is built once, so a load in it happens once.
const Term *build_each_lane(MeaningReader *reader, const Tree *tree, TreeShape shape) {
  Terms *terms = reader->builder->terms;
  if (shape.bits % shape.lane_bits) {
    refuse_meaning(reader, tree, "has lanes of %u bits, which do not fill the %u of its use",
                   shape.lane_bits, shape.bits);
    return NULL;
  }
  LaneLoop *loop = tree->loop;
  if (!loop->varying.count) list_varying(reader->builder->arena, loop, tree->inputs.items[0]);
  const Term *lanes[MAX_WIDE_BITS];
  unsigned count = shape.bits / shape.lane_bits;
  reader->rebuilt_count += count * loop->varying.count;
  if (reader->rebuilt_count > MAX_REBUILT_TREES) {
    refuse_meaning(reader, tree, "takes it past %d operations and operands in all lanes",
                   MAX_REBUILT_TREES);
    return NULL;
  }
  for (unsigned i = 0; i < count; i++) {
    loop->number = number_term(terms, i, EXPRESSION_BITS);
    FOR_EACH (Tree *const, varying, loop->varying) (*varying)->term = NULL;
    lanes[i] = build_tree(reader, tree->inputs.items[0], shape.lane_bits);
  }
  return vector_term(terms, lanes, count);
}
