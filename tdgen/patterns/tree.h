// The source of a pattern, with its fragments written out and its types inferred.
#ifndef TDGEN_PATTERNS_TREE_H
#define TDGEN_PATTERNS_TREE_H

#include "support/conditions.h"
#include "tdbackend/tables/selector.h"
#include "tdgen/model/expressions/expressions.h"
#include "tdgen/model/intrinsics.h"

typedef struct ComplexPattern ComplexPattern;
typedef struct Flag Flag;
typedef struct LaneOrder LaneOrder;

typedef uint32_t NodeId;
enum { ROOT_NODE = 0, MAX_NODES = 32, MAX_CHILDREN = TDB_MAX_INTRINSIC_ARGUMENTS };

typedef enum NodeKind {
  NODE_OPERATION, // a generic instruction; a constant or a symbol is one, with a field as its child
  NODE_VALUE,     // any value in a register
  NODE_FIELD,     // what stands in an instruction: a number, a condition, a block or a symbol
  NODE_COMPLEX,
  NODE_FLAG,   // an i1 that the steps find in a flag
  NODE_RESULT, // a root's result other than its first, which is the root itself
} NodeKind;

typedef enum FieldKind {
  FIELD_NUMBER,
  FIELD_CONDITION,
  FIELD_BLOCK,
  FIELD_SYMBOL,
  FIELD_FRAME_OBJECT,
} FieldKind;

typedef struct PatternNode {
  NodeKind kind;
  const Record *record; // of an operation, its SDNode
  const char *text;     // as it was written, for messages
  TdbOpcode opcode;
  const Intrinsic *intrinsic;            // or null
  const Overload *overload;              // of that, once the tree has types
  NodeId parent, children[MAX_CHILDREN]; // a root is its own parent
  uint8_t child_count;
  NodeId next_result; // of the same operation; 0 after its last

  const ValueType *type; // null for a field and for an operation without a result
  NodeId type_leader;    // shared by the nodes whose operations give them one type
  bool is_type_fixed;    // the operation allows no other
  bool takes_any_lanes;  // its operations treat all bits alike, so any vector of its size matches
  // Where the pattern wants a leaf or gives its result; null if it does not matter.
  const RegisterClass *reg_class;
  const Register *fixed_register; // a value that is passed in this register
  const ComplexPattern *complex;
  const Flag *flag;        // of a NODE_FLAG
  const Flag *result_flag; // where the steps leave this result; null for a register

  FieldKind field;
  uint8_t immediate_bits;   // of an intrinsic's argument
  uint32_t conditions;      // a bit for each TdbCondition that a condition matches
  const OperandType *range; // of a number that its name binds divided by the scale
  const LaneOrder *order;   // of a number that names an order of lanes, whose $x its name binds

  // The bound operand that holds it. The root's operands keep their numbers, results first.
  uint8_t slot;
  uint8_t first_inner_slot; // of an operation's inputs, or of what a ComplexPattern binds
} PatternNode;

typedef struct NodeName {
  const char *name;
  NodeId node;
  int part; // one of the operands that a ComplexPattern binds, or WHOLE_NODE
} NodeName;

enum { WHOLE_NODE = -1 };
typedef ARRAY(NodeName) NodeNames;

enum {
  MEMORY_FACTS = 1 << TDB_FACT_MEMORY_ORDERING | 1 << TDB_FACT_MEMORY_ADDRESS_SPACE |
                 1 << TDB_FACT_MEMORY_ALIGNMENT | 1 << TDB_FACT_MEMORY_IS_VOLATILE,
};

typedef enum TestKind {
  TEST_NUMBER,    // the field is `number`
  TEST_RANGE,     // the field is in the Operand `record`
  TEST_LEAF,      // the field passes the ImmLeaf `record`
  TEST_PREDICATE, // the Predicate `record` holds, of the field if it is a symbol
  TEST_GUARD,     // the Guard of `record` holds, over `names`
  TEST_ORDER,     // the field names its node's `order`
  TEST_SAME,      // the node is the same as `other`
} TestKind;

typedef struct PatternTest {
  TestKind kind;
  NodeId node, other; // memory facts are about `node`
  const Record *record;
  int64_t number;
  NodeNames names;
  TdbExprId expression; // over the slots
} PatternTest;

// A type that the source states, or a register class, which stands for its types.
typedef struct StatedType {
  NodeId node;
  const Record *type_or_class;
  const char *text;
  bool is_of_number; // it comes with a range or an ImmLeaf, which serves the lanes of vectors too
} StatedType;

// A result of a root, and what its `set` calls the place: a name, a register or neither.
typedef struct SourceResult {
  NodeId node;
  const char *name;
  const Register *reg;
} SourceResult;

typedef struct SourceTree {
  const Record *owner;
  ARRAY(PatternNode) nodes;
  // Nodes from 0 on are the roots. The selector comes to ROOT_NODE, and looks above it for the
  // others, so each root of a `together` has a tree in which it is ROOT_NODE.
  uint8_t root_count;
  bool is_rotated; // it is not the first of those
  NodeId written_roots[TDB_MAX_ROOTS];
  ARRAY(SourceResult) results; // in the order of writing
  ARRAY(PatternTest) tests;
  ARRAY(StatedType) stated_types;
  NodeNames names;
  // Where the whole source is a ComplexPattern: the Form that this tree is, and the Form's names.
  const Record *root_form;
  NodeNames form_names;
  uint8_t slot_count;
  bool is_typed;
} SourceTree;

typedef ARRAY(SourceTree) SourceTrees;

// One tree for each choice among the fragments' alternatives, with the owner's Predicates and Guard
// among its tests. It has no types, slots or expressions yet. Empty after reporting a fault.
SourceTrees parse_source(Model *model, const Record *owner, const Value *source);

SourceTree copy_tree(const Model *model, const SourceTree *tree);

// Both are false after reporting a fault. The second numbers the slots of a typed tree, and
// compiles its tests.
bool number_slots(const Model *model, SourceTree *tree);
bool finish_tree(Model *model, SourceTree *tree);

// Whether a number or a condition is one that its field can hold, before any test.
TdbExprId possible_values(Model *model, const SourceTree *tree, const PatternNode *field);

// What the names stand for in a finished tree.
Scope scope_of_nodes(Model *model, const SourceTree *tree, NodeNames names);

static inline PatternNode *node_at(const SourceTree *tree, NodeId id) {
  return &tree->nodes.items[id];
}

static inline bool is_root(const SourceTree *tree, NodeId id) { return id < tree->root_count; }
static inline bool has_partners(const SourceTree *tree) { return tree->root_count > 1; }

// Whether it is a constant or a symbol.
static inline bool is_leaf_operation(const PatternNode *node) {
  return node->kind == NODE_OPERATION && held_role(node->opcode);
}

// Of an operation. Any other node has none of either.
TdbInstrFlags node_flags(const PatternNode *node);
unsigned node_result_count(const PatternNode *node);
// The node of an operation's operand, counting its results first.
NodeId operand_node(const SourceTree *tree, NodeId operation, unsigned index);

// The size from which the number in a field is kept sign-extended; 0 if it has none, or none yet.
unsigned constant_bits(const SourceTree *tree, const PatternNode *field);

// Null if there is none.
const NodeName *find_node_name(NodeNames names, const char *name);

// The nodes, each before its children, and root by root. No NODE_RESULT is among them.
typedef struct NodeOrder {
  NodeId items[MAX_NODES];
  uint32_t count;
} NodeOrder;

NodeOrder nodes_in_order(const SourceTree *tree);

// A part of a source, for messages. An anonymous leaf goes by its class: "UImm<i64, 2>:$n".
const char *source_text(const Model *model, const Value *value, const char *name);

// "(add i32:$a, (shl i32:$b, imm:$n))"
const char *tree_to_string(const Model *model, const SourceTree *tree);

#endif
