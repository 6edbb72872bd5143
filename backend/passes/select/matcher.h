// The interpreter of the match table.
#ifndef PASSES_SELECT_MATCHER_H
#define PASSES_SELECT_MATCHER_H

#include "mir/intrinsics.h"
#include "mir/recipe.h"
#include "tdbackend/tables/selector.h"

// Which values a pattern may take in another bank than theirs, at the price of a copy.
typedef enum Leniency { EXACT_BANKS, COPY_INPUTS, COPY_RESULT_TOO } Leniency;

// The state of matching one instruction, or one value against a ComplexPattern.
typedef struct Match Match;
struct Match {
  Operand slots[TDB_MAX_SLOTS];
  uint64_t shared_slots; // a bit for each that is an input of an operation which stays in place
  bool repeats;
  bool is_joint; // the pattern has several roots, and so may run elsewhere than at the first
  uint8_t partner_count, distances[TDB_MAX_ROOTS - 1]; // of each partner, from the root
  Instr *partners[TDB_MAX_ROOTS - 1];
  Instr *place; // the steps go before this
  const TdbMatchRow *accepted;
  const TdbMatchRow *passed[TDB_MAX_DEPTH]; // the way to `accepted`, by depth
  Match *inner[TDB_MAX_SLOTS]; // for a ComplexPattern in each slot; kept for the next use
};

typedef struct FlagValue {
  Register value;
  TdbFlag flag;
} FlagValue;

// The first results of an operation, and of its twin that only gives a flag.
typedef struct Repeat {
  Register original, twin;
} Repeat;

typedef struct Matcher {
  Function *function;
  const TdbSelectorTables *tables;
  Instr *root;
  Leniency leniency;
  FlagValue wanted; // the latest that selected code takes in a flag
  ARRAY(Repeat) repeats;
  bool is_probe; // it only asks whether some pattern is sure to match
} Matcher;

Match *new_match(Arena *arena);

// Puts the root's operands in their slots.
void start_match(const Matcher *matcher, Match *match);
// The same for the patterns that have several roots. What those fold may have other uses.
void start_joint_match(const Matcher *matcher, Match *match);
// Whether the tree that starts at the row accepts.
bool run_match(const Matcher *matcher, Match *match, TdbMatchRowId first);
// One row, which may fill further slots.
bool passes_row(const Matcher *matcher, Match *match, const TdbMatchRow *row);
Match *inner_match(const Matcher *matcher, Match *match, unsigned slot);
// The match for the ComplexPattern of a row, with its value in place.
Match *start_inner_match(const Matcher *matcher, Match *match, const TdbMatchRow *row);

// The rows that lead to a pattern, without the one that accepts it.
typedef struct Path {
  const TdbMatchRow *rows[TDB_MAX_DEPTH];
  unsigned count;
} Path;

Path path_to(const TdbSelectorTables *tables, const TdbPattern *pattern);

typedef enum Obstacle {
  NO_OBSTACLE,
  OBSTACLE_OTHER_USES,
  OBSTACLE_OTHER_BLOCK,
  OBSTACLE_REPEATED_USER, // it accesses memory, and what uses it stays in place
  OBSTACLE_EFFECT_BETWEEN,
  OBSTACLE_TOO_FAR,
} Obstacle;

// What keeps the definition of the slot's value from being folded into the root.
Obstacle obstacle_to_folding(const Matcher *matcher, const Match *match, unsigned slot);

// Of `banks`, the cheapest through which the slot's value can pass; 0 if there is none.
TdbBank bank_to_copy_through(const Matcher *matcher, const Operand *value, TdbBankSet banks);

// Where the tree of its patterns starts; 0 if it has none.
static inline TdbMatchRowId first_row_for(const TdbSelectorTables *tables, const Instr *instr) {
  return instr->intrinsic ? tables->intrinsics[instr->intrinsic].first_row
                          : tables->roots[instr->opcode].first_row;
}

#endif
