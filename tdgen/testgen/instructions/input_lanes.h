// Which lanes a meaning reads its inputs in, so that a test can give each lane its own edge values.
#ifndef TDGEN_TESTGEN_INSTRUCTIONS_INPUT_LANES_H
#define TDGEN_TESTGEN_INSTRUCTIONS_INPUT_LANES_H

#include "tdgen/testgen/instructions/inputs.h"

// Sets `has_vectors`, `float_sizes` and each input's `lane_sizes`, from the subject's paths.
void find_input_lanes(Arena *arena, Subject *subject);
// Of an input that has lanes. The inputs before it have their values.
Wide sample_lanes(const Inputs *inputs, uint32_t index);

#endif
