// Reads a dag into a tree, and finds the sizes that it has of itself.
#include "tdgen/patterns/lane_orders.h"
#include "tdgen/semantics/meanings/expressions.h"
#include "tdgen/semantics/meanings/reader.h"

enum { MAX_DEPTH = 200, MAX_TREES = 20000 };

void refuse_meaning(MeaningReader *reader, const Tree *tree, const char *format, ...) {
  const Model *model = reader->builder->model;
  if (!reader->has_failed && !reader->is_quiet) {
    Buffer fault = {.arena = model->arena};
    va_list arguments;
    va_start(arguments, format);
    put_vformat(&fault, format, arguments);
    va_end(arguments);
    error_at(model, reader->owner, "in the meaning of %s, %s %s",
             describe_record(model, reader->owner),
             tree->written || tree->name ? source_text(model, tree->written, tree->name) : "?",
             buffer_string(&fault));
  }
  reader->has_failed = true;
}

Tree *new_tree(MeaningReader *reader, WordKind kind, const Value *written, const char *name) {
  Tree *tree = NEW(reader->builder->arena, Tree);
  *tree = (Tree){.kind = kind, .written = written, .name = name};
  if (++reader->tree_count > MAX_TREES)
    refuse_meaning(reader, tree, "takes it past %d operations and operands", MAX_TREES);
  return tree;
}

static Tree *as_number(Tree *tree, int64_t number) {
  *tree = (Tree){.kind = WORD_NUMBER,
                 .written = tree->written,
                 .name = tree->name,
                 .number_bits = EXPRESSION_BITS,
                 .number = number};
  return tree;
}

// Names

Tree *find_tree_name(MeaningReader *reader, TreeNames names, const char *name) {
  for (const TreeName *bound = names.latest; bound; bound = bound->earlier)
    if (!strcmp(bound->name, name)) return bound->tree;
  return names.has_operands ? operand_tree(reader, name) : NULL;
}

void bind_tree_name(const MeaningReader *reader, TreeNames *names, const char *name, Tree *tree) {
  TreeName *bound = NEW(reader->builder->arena, TreeName);
  *bound = (TreeName){name ? name : "", tree, names->latest};
  names->latest = bound;
}

static Tree *read_name(MeaningReader *reader, TreeNames names, const char *name) {
  Tree *tree = find_tree_name(reader, names, name);
  if (tree) return tree;
  tree = new_tree(reader, WORD_UNDEFINED, NULL, name);
  refuse_meaning(
      reader, tree, "%s",
      names.has_operands ? "is no operand, and no earlier step sets it"
      : names.has_arguments
          ? "is no argument, and no earlier step sets it; the arguments are $a, $b and so on"
          : "is no operand of the PatFrag or the type in which it stands");
  return tree;
}

// Sizes

static Tree *with_size(MeaningReader *reader, Tree *tree, unsigned bits, const Value *stating) {
  if (tree->bits == bits) return tree;
  if (!bits || bits > MAX_WIDE_BITS) {
    refuse_meaning(reader, new_tree(reader, WORD_TYPE, stating, NULL),
                   "has no size from 1 to %d bits", MAX_WIDE_BITS);
    return tree;
  }
  if (is_place(tree) && bits < tree->bits) return part_tree(reader, tree, NULL, 0, bits);
  if (tree->bits) {
    refuse_meaning(reader, tree, "has %u bits, and is said to have %u; use zext, sext or trunc",
                   tree->bits, bits);
    return tree;
  }
  Tree *sized = new_tree(reader, tree->kind, NULL, NULL);
  *sized = *tree;
  sized->bits = bits;
  return sized;
}

// `stating` names the type. Where a vector has no size yet, the view gives it one.
static Tree *with_type(MeaningReader *reader, Tree *tree, Word type, const Value *stating) {
  TreeShape shape = {(unsigned)type.number, type.lane_bits};
  if (tree->bits || !shape.lane_bits || shape.bits > MAX_WIDE_BITS)
    tree = with_size(reader, tree, shape.bits, stating);
  if (shape.lane_bits || (tree->is_vector && type.kind == WORD_TYPE))
    return view_tree(reader, tree, shape);
  tree->is_scalar |= tree->kind == WORD_OPERATION && type.kind == WORD_TYPE;
  return tree;
}

// It has the size of its inputs from `first` on, `stride` apart.
static void take_size_from(Tree *tree, uint32_t first, uint32_t stride) {
  bool has_only_numbers = true;
  for (uint32_t i = first; i < tree->inputs.count; i += stride) {
    const Tree *input = tree->inputs.items[i];
    if (!tree->bits) tree->bits = input->bits;
    if (input->number_bits > tree->number_bits) tree->number_bits = input->number_bits;
    take_lanes_from(tree, input);
    has_only_numbers &= input->number_bits != 0;
  }
  if (!has_only_numbers) tree->number_bits = 0;
}

static unsigned bits_of_width(const MeaningReader *reader, const Record *width) {
  bool is_input = text_is(value_text(record_field(width, "Base")), "input");
  return (is_input ? reader->sizes.input : reader->sizes.result) *
         (unsigned)value_int_or(record_field(width, "Eighths"), 0) / 8;
}

// Operations

static bool has_inputs(MeaningReader *reader, const Tree *tree, uint32_t count) {
  if (dag_arguments(tree->written).count != count)
    refuse_meaning(reader, tree, "must have %u operand%s", count, count == 1 ? "" : "s");
  return !reader->has_failed;
}

static void read_inputs(MeaningReader *reader, TreeNames names, Tree *tree) {
  for (uint32_t i = 0; i < dag_arguments(tree->written).count; i++) {
    Tree *input = read_tree_argument(reader, names, tree->written, i);
    PUSH(reader->builder->arena, tree->inputs, input);
  }
}

static bool takes_any_number(TdbOpcode opcode) {
  return opcode == TDB_G_ADD || opcode == TDB_G_MUL || opcode == TDB_G_AND || opcode == TDB_G_OR ||
         opcode == TDB_G_XOR;
}

// A build_pair takes any parts, if each has a size of its own.
static bool joins_sized_parts(Tree *tree) {
  unsigned bits = 0;
  FOR_EACH (Tree *const, part, tree->inputs) {
    if (!(*part)->bits) return false;
    bits += (*part)->bits;
  }
  if (!bits) return false;
  tree->kind = WORD_JOIN;
  tree->bits = bits;
  return true;
}

static bool last_input_differs(TdbOpcode opcode) {
  return opcode == TDB_G_SEXT_INREG || opcode == TDB_G_INSERT_VECTOR_ELT;
}

static void size_operation(MeaningReader *reader, Tree *tree) {
  const OperationSignature *signature = signature_of(tree->opcode);
  if (signature->result_count > 1 || !is_generic(tree->opcode) ||
      has_property(tree->opcode, OPERATION_LEAF) || !operation_table[tree->opcode].node)
    refuse_meaning(reader, tree, "is no operation that a meaning can have");
  if (moves_lanes(tree->opcode))
    refuse_meaning(reader, tree, "names no order of lanes; use a LaneOrder as the operator");
  if (tree->opcode == TDB_G_MERGE_VALUES && joins_sized_parts(tree)) return;
  if (!(takes_any_number(tree->opcode) && tree->inputs.count > 2) &&
      !has_inputs(reader, tree, signature->input_count))
    return;
  if (!signature->result_count) return;
  tree->bits = signature->operands[0].fixed_bits;
  // The first input that has the result's size.
  uint32_t first = 0;
  while (first < signature->input_count && input_shape(signature, first)->same_as) first++;
  if (tree->opcode == TDB_G_MERGE_VALUES) {
    take_size_from(tree, 0, 1);
    tree->bits *= 2;
    tree->number_bits = 0;
  } else {
    take_size_from(tree, first, last_input_differs(tree->opcode) ? tree->inputs.count : 1);
  }
  find_operation_lanes(reader, tree);
  if (!has_property(tree->opcode, OPERATION_PURE) || tree->is_vector) tree->number_bits = 0;
}

static Tree *read_part(MeaningReader *reader, TreeNames names, Tree *tree) {
  const Model *model = reader->builder->model;
  if (!has_inputs(reader, tree, 2)) return tree;
  const Record *def = value_def(dag_arguments(tree->written).items[0]);
  const SubIndex *index = tree->kind == WORD_SUBREG ? sub_index_of(model, def) : NULL;
  const RegisterClass *wider = tree->kind == WORD_SUPER ? class_of(model, def) : NULL;
  const Tree *whole = read_tree_argument(reader, names, tree->written, 1);
  if ((index || wider) && is_place(whole))
    return part_tree(reader, whole, tree->written, index ? index->offset : 0,
                     index ? index->bits : wider->bits);
  refuse_meaning(reader, tree, "must have %s, and then a register",
                 tree->kind == WORD_SUBREG ? "a SubRegIndex" : "a class");
  return tree;
}

static Tree *size_bit_field(MeaningReader *reader, Tree *tree) {
  int64_t offset, bits;
  if (!has_inputs(reader, tree, 3)) return tree;
  Tree *const *in = tree->inputs.items;
  if (!tree_is_number(reader, in[2], &bits) || bits < 1 || bits > MAX_WIDE_BITS) {
    refuse_meaning(reader, tree, "must end in a number of bits, from 1 to %d", MAX_WIDE_BITS);
    return tree;
  }
  tree->bits = (unsigned)bits;
  if (is_place(in[0]) && tree_is_number(reader, in[1], &offset) && (uint64_t)offset < MAX_WIDE_BITS)
    return part_tree(reader, in[0], tree->written, (unsigned)offset, tree->bits);
  return tree;
}

static Tree *size_rounding(MeaningReader *reader, Tree *tree) {
  if (!has_inputs(reader, tree, 2)) return tree;
  const Tree *root = tree->inputs.items[1];
  Tree *mode = tree->inputs.items[0];
  if (root->kind == WORD_VIEW) {
    tree->inputs.items[1] = root->inputs.items[0];
    return view_tree(reader, size_rounding(reader, tree), (TreeShape){root->bits, root->lane_bits});
  }
  if (root->kind != WORD_OPERATION || !operation_rounds(root->opcode))
    refuse_meaning(reader, tree, "must apply to an operation that rounds");
  *tree = *root;
  tree->rounding = mode;
  tree->term = NULL;
  return tree;
}

static Tree *size_tree(MeaningReader *reader, Tree *tree) {
  switch (tree->kind) {
  case WORD_OPERATION: size_operation(reader, tree); break;
  case WORD_LANE_ORDER: read_order_of_lanes(reader, tree); break;
  case WORD_BIT_FIELD: return size_bit_field(reader, tree);
  case WORD_ROUNDING: return size_rounding(reader, tree);
  case WORD_LOOKUP:
    if (tree->inputs.count < 3 || tree->inputs.count % 2 == 0)
      refuse_meaning(reader, tree, "must have a subject, and then a value for each key");
    take_size_from(tree, 2, 2);
    break;
  case WORD_ONE_OF:
    if (!tree->inputs.count) refuse_meaning(reader, tree, "has nothing to compare");
    tree->bits = 1;
    break;
  case WORD_ALL_OF:
  case WORD_ANY_OF:
  case WORD_NONE_OF: tree->bits = 1; break;
  case WORD_FORMULA:
  case WORD_FACT: tree->number_bits = EXPRESSION_BITS; break;
  case WORD_SIZE:
    if (!has_inputs(reader, tree, 1)) break;
    if (!tree->inputs.items[0]->bits) refuse_meaning(reader, tree, "asks of what has no size yet");
    return as_number(tree, tree->inputs.items[0]->bits);
  case WORD_ORDERING:
    if (!has_inputs(reader, tree, 2)) break;
    tree->bits = tree->inputs.items[1]->bits;
    take_lanes_from(tree, tree->inputs.items[1]);
    break;
  case WORD_RESERVED_LOAD: has_inputs(reader, tree, 1); break;
  case WORD_CONDITIONAL_STORE:
    if (has_inputs(reader, tree, 2)) tree->bits = 1;
    break;
  default: refuse_meaning(reader, tree, "is no value; td/tdgen/Semantics.td lists what can be");
  }
  return tree;
}

const Value *enter_tree_fragment(MeaningReader *reader, TreeNames names, const Value *use,
                                 TreeNames *inner) {
  const Value *parameters = record_field(def_in(use), "Operands");
  ValueList bodies = value_list(record_field(def_in(use), "Fragments"));
  const Tree *tree = new_tree(reader, WORD_FRAGMENT, use, NULL);
  if (bodies.count != 1)
    refuse_meaning(reader, tree, "has alternatives, which only a pattern can have");
  if (!has_inputs(reader, tree, dag_arguments(parameters).count)) return NULL;
  *inner = (TreeNames){0};
  for (uint32_t i = 0; i < dag_arguments(use).count; i++)
    bind_tree_name(reader, inner, dag_argument_name(parameters, i),
                   read_tree_argument(reader, names, use, i));
  return bodies.items[0];
}

static Tree *read_word(MeaningReader *reader, TreeNames names, const Value *value) {
  const Record *def = def_in(value);
  Word word = word_of(reader->builder->model, def);
  if (word.kind == WORD_FRAGMENT) {
    TreeNames inner = {0};
    const Value *body = enter_tree_fragment(reader, names, value, &inner);
    return read_meaning_tree(reader, inner, body, NULL);
  }
  if (word.kind == WORD_REGISTER) return register_tree(reader, value);

  Tree *tree = new_tree(reader, word.kind, value, NULL);
  tree->opcode = word.opcode;
  tree->record = def;
  if (word.kind == WORD_WIDTH) word.number = bits_of_width(reader, def);
  switch (word.kind) {
  case WORD_NUMBER: return as_number(tree, word.number);
  case WORD_TYPE:
  case WORD_WIDTH:
    if (value_def(value)) return as_number(tree, word.number);
    return has_inputs(reader, tree, 1)
               ? with_type(reader, read_tree_argument(reader, names, value, 0), word, value)
               : tree;
  case WORD_HOLE:
    tree->hole = (Hole){word.hole, .place = {.slot = NO_SLOT}};
    tree->number_bits = EXPRESSION_BITS;
    return tree;
  case WORD_STEPS:
    return has_inputs(reader, tree, 1) ? read_tree_argument(reader, names, value, 0) : tree;
  case WORD_EACH_LANE: read_each_lane(reader, names, tree); return tree;
  case WORD_SUBREG:
  case WORD_SUPER: return read_part(reader, names, tree);
  default: read_inputs(reader, names, tree); return size_tree(reader, tree);
  }
}

Tree *read_meaning_tree(MeaningReader *reader, TreeNames names, const Value *value,
                        const char *name) {
  int64_t number;
  if (reader->depth == MAX_DEPTH)
    refuse_meaning(reader, new_tree(reader, WORD_OTHER, value, name), "is nested more than %d deep",
                   MAX_DEPTH);
  if (reader->has_failed || (value_kind(value) == VALUE_UNSET && !name))
    return new_tree(reader, WORD_UNDEFINED, NULL, NULL);
  if (value_as_int(value, &number))
    return as_number(new_tree(reader, WORD_NUMBER, value, NULL), number);
  reader->depth++;
  Tree *tree = name && value_kind(value) != VALUE_DAG ? read_name(reader, names, name)
                                                      : read_word(reader, names, value);
  Word stated = word_of(reader->builder->model, name ? value_def(value) : NULL);
  if (stated.kind == WORD_TYPE) tree = with_type(reader, tree, stated, value);
  if (name && names.lane_number && tree->lane_bits)
    tree = lane_tree(reader, tree, names.lane_number);
  reader->depth--;
  return tree;
}

Tree *read_tree_argument(MeaningReader *reader, TreeNames names, const Value *dag, uint32_t index) {
  return read_meaning_tree(reader, names, dag_arguments(dag).items[index],
                           dag_argument_name(dag, index));
}
