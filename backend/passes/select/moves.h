// Selects the instructions that only move bits, and so need no pattern.
#ifndef PASSES_SELECT_MOVES_H
#define PASSES_SELECT_MOVES_H

#include "mir/function.h"

// Gives each phi inputs in its own bank.
void repair_phis(Function *function);

// Rewrites G_PHI, G_IMPLICIT_DEF, G_TRUNC, G_ANYEXT, G_BITCAST, G_MERGE_VALUES, G_UNMERGE_VALUES or
// G_EXTRACT, perhaps into other generic instructions. False for any other, and where the registers
// lack the parts.
bool select_move(Function *function, Instr *instr);

// Makes a COPY between virtual registers of one bank but of different sizes move the low part.
void fit_copy(Function *function, Instr *copy);

#endif
