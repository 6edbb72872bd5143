// A conditional branch that cannot reach its label goes there by way of a jump:
//
//     branch_if far        branch_unless next
//                          jump far
//                    next:
#ifndef OUTPUT_ENCODE_DETOUR_H
#define OUTPUT_ENCODE_DETOUR_H

#include "output/encode/encoder.h"

// The most bytes that a detour adds to the branch. 0 if the description gives it none.
unsigned detour_size(const Encoder *encoder, TdbOpcode branch);

// As `encode_branch`, for a branch that has a detour.
bool encode_detour(Encoder *encoder, const StreamInstr *instr, int64_t distance,
                   unsigned least_size, MachineCode *code);

#endif
