// Reads the dags of meanings: an instruction's Semantics, and an operation's Meaning.
//
// A tree is first read into nodes, from the leaves up. That gives a size to each node that has one
// of its own. Its term is then built from the root down, and the others take the size of their use:
//
//   (set $dst, (add $a, (zext (i8 (ld $p)))))     $dst, $a and ld have 64, 64 and 8 bits,
//                                                 so add has 64, and gives that to zext
#ifndef TDGEN_SEMANTICS_MEANINGS_READER_H
#define TDGEN_SEMANTICS_MEANINGS_READER_H

#include "support/operation_key.h"
#include "tdgen/semantics/meanings/meaning_builder.h"
#include "tdgen/semantics/meanings/operations.h"
#include "tdgen/semantics/meanings/words.h"

// Null after reporting a fault.
const Meaning *read_semantics(Model *model, Arena *scratch, const Instruction *instruction);

// The rest is for the reader's own files.

typedef struct Tree Tree;

// An each_lane, as it is built.
typedef struct LaneLoop {
  const Term *number;    // of the lane
  ARRAY(Tree *) varying; // the trees that read it
} LaneLoop;

// What a use asks of a tree. Either is 0 to leave it open.
typedef struct TreeShape {
  unsigned bits, lane_bits;
} TreeShape;

struct Tree {
  WordKind kind;
  const Value *written; // with `name`, for messages
  const char *name;
  unsigned bits;        // 0 if its use decides
  unsigned number_bits; // if it is made of numbers alone: its size where nothing decides
  unsigned lane_bits;   // 0 if it has no lanes, or its use decides
  bool is_vector;       // so it needs lanes
  bool is_scalar;       // so it takes none from its use
  ARRAY(Tree *) inputs;
  const Term *term; // as it was last built
  unsigned built_lane_bits;

  TdbOpcode opcode;
  int64_t number;
  const Term *given;    // of a WORD_TERM
  const Record *record; // a formula, a fact or a LaneOrder
  Hole hole;
  Tree *rounding;
  LaneLoop *loop;             // of an each_lane, and of its number
  const LaneLoop *listed_for; // the last that has asked whether it `varies`
  bool varies;
};

typedef struct TreeName TreeName;
struct TreeName {
  const char *name;
  Tree *tree;
  const TreeName *earlier;
};

// What $names stand for: those that were bound, and then some of the instruction's operands.
typedef struct TreeNames {
  const TreeName *latest;
  bool has_operands;
  bool has_arguments; // those of an intrinsic
  Tree *lane_number;  // if it is set, the name of a vector stands for that lane
} TreeNames;

typedef struct MeaningReader {
  TermBuilder *builder;
  const Record *owner;
  const Instruction *instruction; // null in an operation's Meaning
  Meaning *meaning;
  Scope operands;
  LoweringSizes sizes;
  unsigned depth, tree_count;
  unsigned rebuilt_count; // of trees, for further lanes
  bool is_quiet, has_failed;
} MeaningReader;

// Each of these gives something harmless after a fault, so that reading can go on.
PRINTF_LIKE(3)
void refuse_meaning(MeaningReader *reader, const Tree *tree, const char *format, ...);
Tree *new_tree(MeaningReader *reader, WordKind kind, const Value *written, const char *name);
Tree *read_meaning_tree(MeaningReader *reader, TreeNames names, const Value *value,
                        const char *name);
Tree *read_tree_argument(MeaningReader *reader, TreeNames names, const Value *dag, uint32_t index);
// Null if there is none.
Tree *find_tree_name(MeaningReader *reader, TreeNames names, const char *name);
void bind_tree_name(const MeaningReader *reader, TreeNames *names, const char *name, Tree *tree);
// Binds a PatFrag's operands in `inner`, and gives its body; null after a fault.
const Value *enter_tree_fragment(MeaningReader *reader, TreeNames names, const Value *use,
                                 TreeNames *inner);

void read_meaning_step(MeaningReader *reader, TreeNames *names, const Value *step);

// The leaves and places, in places.c.
RegisterPlace place_of_slot(const Instruction *instruction, unsigned slot);
RegisterPlace place_of_register(const Model *model, TdbRegister reg);
Tree *operand_tree(MeaningReader *reader, const char *name);
Tree *register_tree(MeaningReader *reader, const Value *written);
// `dag` is a subreg, a super or a bit_field of `whole`. Null if that is no place.
Tree *part_tree(MeaningReader *reader, const Tree *whole, const Value *dag, unsigned offset,
                unsigned bits);
const Term *hole_term(MeaningReader *reader, Hole hole);

// In tree_terms.c. `bits` is 0 to take the tree's own size.
const Term *build_tree(MeaningReader *reader, Tree *tree, unsigned bits);
const Term *build_shaped_tree(MeaningReader *reader, Tree *tree, TreeShape shape);
// The size that the inputs from `first` to before `end` have in common.
unsigned common_size(const Tree *tree, uint32_t first, uint32_t end);
// Of an operation without a result.
void build_effect(MeaningReader *reader, const Tree *tree);
// Whether it is a number that is known now.
bool tree_is_number(MeaningReader *reader, Tree *tree, int64_t *number);

// In vector_trees.c.
Tree *view_tree(MeaningReader *reader, Tree *tree, TreeShape shape);
void take_lanes_from(Tree *tree, const Tree *input);
// The first two take a tree whose inputs have been read.
void find_operation_lanes(MeaningReader *reader, Tree *tree);
void read_order_of_lanes(MeaningReader *reader, Tree *tree);
void read_each_lane(MeaningReader *reader, TreeNames names, Tree *tree);
Tree *lane_tree(MeaningReader *reader, Tree *vector, Tree *number);
// Of an input that is a value, and whose size the operation does not fix.
TreeShape shape_of_operand(const Tree *tree, unsigned index, TreeShape result);
const Term *build_each_lane(MeaningReader *reader, const Tree *tree, TreeShape shape);

static inline bool is_place(const Tree *tree) {
  return tree->kind == WORD_HOLE && tree->hole.kind == HOLE_REGISTER;
}

#endif
