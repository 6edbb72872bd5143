// What the patterns can do with vectors. From these the engine works out how to do the rest, once
// it knows a function's features.
#ifndef TDBACKEND_TABLES_VECTORS_H
#define TDBACKEND_TABLES_VECTORS_H

#include "tdbackend/tables/recipes.h"
#include "tdbackend/tables/types.h"

enum { TDB_MAX_VECTOR_BITS = 512 };

// Registers of `bank` hold vectors of this size, where the features hold.
typedef struct TdbVectorSize {
  uint16_t bits;
  TdbBank bank;
  TdbExprId features;
} TdbVectorSize;

// A pattern that takes one operation on vectors.
typedef struct TdbVectorRule {
  TdbOpcode opcode;
  // Of operand 0, and of the first input. Each is TDB_NO_TYPE where that is no vector.
  TdbTypeId result, input;
  // A bit for each operand that must be a constant, or a scalar that splat_vector spreads.
  uint8_t constants, splats;
  uint8_t cost;        // in instructions
  uint16_t order;      // of G_PERMUTE_LANES and G_SHUFFLE_LANES
  uint32_t conditions; // of a comparison: a bit for each
  TdbExprId features;
  TdbExprId guard; // bound to the operands, with the constants' values
} TdbVectorRule;

// An instruction names an order as its row times TDB_LANE_ORDER_CHOICES, plus its $x.
enum { TDB_LANE_ORDER_CHOICES = 256 };

// $i, $n and $x.
typedef enum TdbLaneOrderOperand {
  TDB_LANE_ORDER_LANE,
  TDB_LANE_ORDER_COUNT,
  TDB_LANE_ORDER_CHOICE,
} TdbLaneOrderOperand;

typedef struct TdbLaneOrder {
  const char *name;
  TdbExprId lane;
  bool has_choice;
} TdbLaneOrder;

typedef enum TdbWidening { TDB_WIDENS_NOTHING, TDB_WIDENS_RESULT, TDB_WIDENS_INPUT } TdbWidening;

// A lowering whose steps can be done on each lane.
typedef struct TdbLaneLowering {
  TdbOpcode opcode;
  uint16_t lowering;
  TdbWidening widening;
  uint8_t min_bits, max_bits;      // of a lane: the input's for a comparison, or else the result's
  uint8_t result_bits, input_bits; // or 0 for any
  uint32_t conditions;
} TdbLaneLowering;

typedef struct TdbVectorTables {
  const TdbVectorSize *sizes; // the smallest first
  const TdbVectorRule *rules; // by opcode
  const TdbLaneOrder *orders;
  const TdbLaneLowering *lowerings;
  uint16_t size_count, rule_count, order_count, lowering_count;
} TdbVectorTables;

#endif
