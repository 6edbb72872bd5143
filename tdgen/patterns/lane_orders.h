// The operators that move lanes, which a description defines by formulas.
#ifndef TDGEN_PATTERNS_LANE_ORDERS_H
#define TDGEN_PATTERNS_LANE_ORDERS_H

#include "tdbackend/tables/vectors.h"
#include "tdgen/patterns/tree.h"

struct LaneOrder {
  const Record *record;
  uint32_t id;
  TdbOpcode opcode;      // G_PERMUTE_LANES for one input, and G_SHUFFLE_LANES for two
  TdbExprId lane;        // over the operands of TdbLaneOrderOperand
  uint32_t choice_count; // the values of $x: 1 if it reads none
};

void read_lane_orders(Model *model);
// Null if the def is none.
const LaneOrder *lane_order_of(const Model *model, const Record *def);

// The value of its formula for that lane of a vector that has `count`.
int64_t lane_named_by(const Model *model, const LaneOrder *order, unsigned count, unsigned x,
                      unsigned lane);
// The first lane for which it names one that does not exist; `count` if there is none.
unsigned first_missing_lane(const Model *model, const LaneOrder *order, unsigned count, unsigned x);

static inline unsigned order_input_count(const LaneOrder *order) {
  return order->opcode == TDB_G_PERMUTE_LANES ? 1 : 2;
}

// What stands in the instruction for it, where $x is 0.
static inline int32_t first_number_of(const LaneOrder *order) {
  return (int32_t)(order->id * TDB_LANE_ORDER_CHOICES);
}

static inline bool moves_lanes(TdbOpcode opcode) {
  return opcode == TDB_G_PERMUTE_LANES || opcode == TDB_G_SHUFFLE_LANES;
}

#endif
