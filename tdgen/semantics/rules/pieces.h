// An access that is neither volatile nor atomic may be made in smaller pieces, and a load may leave
// some out:
//
//   (and (i64 (load $p)), 255)      (LBU $p, 0)
//   (store i16:$v, $p)              (SB $v, $p, 0), (SB (SRLI $v, 8), $p, 1)
#ifndef TDGEN_SEMANTICS_RULES_PIECES_H
#define TDGEN_SEMANTICS_RULES_PIECES_H

#include "tdgen/semantics/rules/side.h"

// What the load reads, if it is a piece of the one access that is wanted; or null.
const Term *loaded_piece(const Side *got, const Term *address, unsigned bits);
// Compares the sides' accesses if those made are pieces of the one that is wanted, and says so.
bool compare_pieces(Side *got);
// The other way round: where an access of `bits` serves for several smaller ones that are wanted,
// their size. Otherwise 0.
unsigned size_of_joined_pieces(const Side *got, EffectKind kind, unsigned bits);
// Demands that a guard allows `piece`, which is smaller, in place of `whole`.
void demand_plain_access(Side *got, const Effect *whole, const Effect *piece);

static inline bool is_access(const Effect *effect) {
  return effect->kind == EFFECT_LOAD || effect->kind == EFFECT_STORE;
}

#endif
