// The legalizer's work on vectors. With registers of 128 bits, a vector that has been visited is
// defined in one of these ways:
//
//   <4 x s32>    by any instruction: it is a *part*, which a register holds
//   <8 x s32>    by a G_CONCAT_VECTORS of two parts
//   <3 x s32>    by a G_CONCAT_VECTORS of one part, whose last lane is spare
//   <4 x s1>     by a G_TRUNC of a *mask*, such as a <4 x s32> of all ones and all zeros
//   <4 x s128>   by a G_BUILD_VECTOR of scalars, as any vector may be
//
// Readers look through all but the first, which then die.
//
// No rule moves lanes by itself. Whatever does, be it a shuffle, a split or a widening, takes lanes
// out with G_EXTRACT_VECTOR_ELT and makes a G_BUILD_VECTOR of them. So moves in a row come down to
// one. When the walk is over, `settle_vectors` finds instructions for those that are still read.
#ifndef PASSES_GENERIC_LEGALIZER_VECTORS_VECTORS_H
#define PASSES_GENERIC_LEGALIZER_VECTORS_VECTORS_H

#include "mir/vector_unit.h"
#include "passes/generic/legalizer/legalizer.h"

static inline Type type_at(const Rewriter *rewriter, Register value) {
  return type_of(rewriter->function, value);
}
static inline Type vector_of(unsigned lanes, unsigned bits) {
  return with_lanes(scalar(bits), lanes);
}
static inline Register *new_lanes(const Rewriter *rewriter, unsigned count) {
  return NEW_ARRAY(rewriter->function->arena, Register, count);
}

// Parts

// The type of its parts. All zeros if its lanes are kept as scalars.
Type part_type(const Rewriter *rewriter, Type type);
static inline bool has_parts(const Rewriter *rewriter, Type type) {
  return part_type(rewriter, type).lanes;
}
static inline bool is_part(const Rewriter *rewriter, Type type) {
  return type.lanes && same_type(part_type(rewriter, type), type);
}
// How many groups of `each` hold so many lanes.
static inline unsigned group_count(unsigned lanes, unsigned each) {
  return (lanes + each - 1) / each;
}
Register part_of(Rewriter *rewriter, Register vector, unsigned index);
Register join_parts(Rewriter *rewriter, Type type, const Register *parts);
// As it is, with any number of inputs. It serves outside the legalizer too.
Register emit_from_list(Rewriter *rewriter, TdbOpcode opcode, Type type, const Register *inputs,
                        uint32_t count);
// One that only stands for its inputs, and that nothing may read in the end.
Register emit_wrapper(Rewriter *rewriter, TdbOpcode opcode, Type type, const Register *inputs,
                      uint32_t count);

// NO_REGISTER stands for an undefined lane, in these and wherever lanes are listed.
Register lane_if_defined(Rewriter *rewriter, Register vector, unsigned lane);
// An undefined lane reads as 0, so that all its readers agree.
Register lane_of(Rewriter *rewriter, Register vector, unsigned lane);
Register build_vector(Rewriter *rewriter, Type type, const Register *lanes);
Register spread(Rewriter *rewriter, Register value, unsigned lanes);
// A vector of `length` lanes, which starts with `count` of that one's from `first` on.
Register take_lanes(Rewriter *rewriter, Register vector, unsigned first, unsigned count,
                    unsigned length);
// A vector from pieces, each of which has the next `count` lanes as its lowest.
Register join_lanes(Rewriter *rewriter, Type type, const Register *pieces, unsigned count);

// The bits of a constant, integer or float.
bool is_number(const Rewriter *rewriter, Register value, int64_t *number);
// The part that the scalar is a lane of; NO_REGISTER if it is none.
Register source_of_lane(const Rewriter *rewriter, Register value, unsigned *lane);
// Whether every lane is one number; and the scalar that is in every lane, or NO_REGISTER.
bool is_uniform_number(Rewriter *rewriter, Register vector, int64_t *number);
Register spread_scalar(Rewriter *rewriter, Register vector);

// Casts

// A part or a scalar that a register holds, as another type of any size.
Register emit_cast(Rewriter *rewriter, Register value, Type type);
// The bits of any value from `offset` up.
Register reinterpret(Rewriter *rewriter, Type type, Register value, unsigned offset);
Register flatten(Rewriter *rewriter, Register value);

// Rules

// One that takes any values at exactly these types, where all zeros is no vector; or null.
const TdbVectorRule *exact_rule(const Rewriter *rewriter, TdbOpcode opcode, Type result,
                                Type input);
// The same for one that takes these inputs, which may be constants, and this access.
const TdbVectorRule *rule_taking(Rewriter *rewriter, const Instr *instr, Type result, Type input);
bool takes_inputs(Rewriter *rewriter, const TdbVectorRule *rule, const Instr *instr);
Type rule_result(const Rewriter *rewriter, const TdbVectorRule *rule);
Type rule_input(const Rewriter *rewriter, const TdbVectorRule *rule);
// How many lanes it works on.
unsigned rule_lanes(const Rewriter *rewriter, const TdbVectorRule *rule);
// Does the instruction by the rule, on as many lanes at a time as that takes.
Register apply_rule(Rewriter *rewriter, const TdbVectorRule *rule, const Instr *instr, Type type);

// Operations. Each returns as a Transform does.

Register map_lanes(Rewriter *rewriter, const Instr *instr);
Register compute_lanes(Rewriter *rewriter, Instr *instr);
Register resize_lanes(Rewriter *rewriter, const Instr *instr);
Register choose_lanes(Rewriter *rewriter, const Instr *select);
Register reduce_lanes_of(Rewriter *rewriter, TdbOpcode reduction, Register vector);
Register load_vector(Rewriter *rewriter, Type type, Register address, MemoryAccess memory);
void store_vector(Rewriter *rewriter, Register vector, Register address, MemoryAccess memory);
// Each lane of `low` beside that of `high`, as lanes of twice the width. Either may be NO_REGISTER.
Register interleave(Rewriter *rewriter, Register low, Register high);

// By way of the stack, for vectors that have parts.
Register extract_from_stack(Rewriter *rewriter, Register vector, Register index);
// For the last walk, which comes to a block's reads in their order. They share one store.
Register read_lane_on_stack(Rewriter *rewriter, Register part, unsigned lane);
Register insert_on_stack(Rewriter *rewriter, Register vector, Register lane, Register index);
Register build_on_stack(Rewriter *rewriter, Type type, const Register *lanes);

// Masks

// The mask that a vector of s1 stands for; NO_REGISTER if it has none.
Register mask_behind(const Rewriter *rewriter, Register truths);
Register truths_of(Rewriter *rewriter, Register mask);
Register mask_of(Rewriter *rewriter, Register truths, unsigned bits);
// For a vector of s1 that has no mask yet; 0 if no mask has that many lanes.
unsigned usual_mask_bits(const Rewriter *rewriter, unsigned lanes);
Register combine_truths(Rewriter *rewriter, const Instr *instr);
// A scalar with a bit for each lane. NO_REGISTER if that is best made lane by lane.
Register pack_truths(Rewriter *rewriter, Register truths);

// Settling. Each gives what the selector takes.

Register place_lanes(Rewriter *rewriter, Type type, const Register *lanes);
Register read_lane(Rewriter *rewriter, Register part, unsigned lane);

#endif
