// What the files that read a pattern's result share.
#ifndef TDGEN_PATTERNS_RESULT_READER_H
#define TDGEN_PATTERNS_RESULT_READER_H

#include "tdgen/model/model.h"
#include "tdgen/patterns/results.h"

typedef struct ResultReader {
  Model *model;
  SourceTree *tree;
  PatternResult *result;
  Scope scope;
  TdbExprId guard; // of the steps being read
  unsigned nesting;
  bool has_failed;
} ResultReader;

// What is asked of a tree's value. Each field may be unset.
typedef struct Wish {
  const TdbSource *destination;
  const RegisterClass *reg_class;
  const ValueType *type;
  unsigned result; // among the instruction's explicit results, then its Defs
  bool is_unused;
} Wish;

typedef struct Product {
  TdbSource source;
  const RegisterClass *reg_class; // null if it is not known
  const Instruction *instruction; // null if it comes from a standard pseudo or a leaf
} Product;

// One of several results that are asked of an instruction, and what it has become.
typedef struct Outlet {
  Wish wish;
  Product product;
  const SourceResult *of_source; // or null
} Outlet;

typedef ARRAY(Outlet) Outlets;

// results.c: trees and steps

Product refuse_result(ResultReader *reader, const Value *tree, const char *fault);
void push_result_step(ResultReader *reader, TdbOpcode opcode, SourceArray sources);
Product deliver_product(ResultReader *reader, Product product, Wish wish);
void read_result_operand(ResultReader *reader, const Value *dag, uint32_t index, Wish wish,
                         SourceArray *sources);
Product read_result_argument(ResultReader *reader, const Value *dag, uint32_t index, Wish wish);
TdbSource destination_for(ResultReader *reader, Wish wish, const RegisterClass *reg_class);
Product read_result_tree(ResultReader *reader, const Value *tree, Wish wish);
// These two fill in the outlets' products.
void add_instruction(ResultReader *reader, const Instruction *instruction, SourceArray inputs,
                     Outlets outlets);
void read_instruction(ResultReader *reader, const Value *tree, Outlets outlets);

// result_outlets.c: the results of the source, and of an instruction that has several

void give_results(ResultReader *reader);
// (set $first, $second, (INSTRUCTION ...)), whose value is the first.
Product name_results(ResultReader *reader, const Value *set, Wish wish);

// result_classes.c: the classes and types of what is passed

// Null unless the source is one of the matched values or fields, as it is.
PatternNode *matched_node(const ResultReader *reader, TdbSource source);
void demand_type(ResultReader *reader, TdbSource source, TypeDemand wanted);
const RegisterClass *class_of_source(const ResultReader *reader, TdbSource source);
const RegisterClass *class_for_type(const Model *model, const ValueType *type);
void check_result_slot(ResultReader *reader, const Instruction *instruction,
                       const OperandSlot *slot, TdbSource source);

// result_pseudos.c: the standard pseudos

Product read_copy_result(ResultReader *reader, const Value *tree, Wish wish);
Product read_undefined_result(ResultReader *reader, const Value *tree, Wish wish);
Product read_extraction(ResultReader *reader, const Value *tree, Wish wish);
// INSERT_SUBREG and SUBREG_TO_REG.
Product read_insertion(ResultReader *reader, const Value *tree, Wish wish);
Product read_reg_sequence(ResultReader *reader, const Value *tree, Wish wish);

#endif
