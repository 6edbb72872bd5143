// What the checks of encodings share: how grave a fault is, and what it does to its instruction.
#ifndef TDGEN_CHECK_ENCODING_FAULTS_H
#define TDGEN_CHECK_ENCODING_FAULTS_H

#include "tdgen/check/check.h"
#include "tdgen/model/encodings/encodings.h"

// Makes the check's findings warnings, unless the description's encodings are binding.
void begin_encoding_check(Checker *checker);

// After a finding that was not waived, the instruction has no bits. So no table holds a wrong
// encoding, and no later check reports a consequence.
void take_bits_away(Checker *checker, Encoding *encoding);

// Begins the check, and tries each instruction that has bits.
typedef bool EncodingCheck(Checker *checker, const Encoding *encoding); // true if it reported one
void check_each_encoding(Checker *checker, EncodingCheck *reports);

// The part of encoding-size that needs only the bits.
EncodingCheck reports_other_size;

// For a mask that is not 0, as a description would select them: "bit 7", "bits 14-12, 7".
const char *describe_bits(const Model *model, uint64_t mask, uint32_t first_bit);

#endif
