// What built_program.c builds from, and built_program_checks.c expects.
#ifndef BUILT_PROGRAM_H
#define BUILT_PROGRAM_H

#include <stdint.h>

enum { OUTCOMES = 5, CHOICES_IN_8_BITS = 15, CHOICES_IN_32_BITS = 22 };
enum { ZEROS_SIZE = 1 << 20, FIXED_SIZE = 23 };

// Enough for a jump table, a bit test, a range and single comparisons.
static const struct {
  int64_t key;
  unsigned outcome;
} CHOICES[] = {{3, 3},         {0, 0},         {1, 1},         {2, 2},         {4, 4},
               {6, 0},         {7, 2},         {9, 1},         {-1, 2},        {-2, 0},
               {-128, 3},      {127, 4},       {100, 1},       {101, 1},       {102, 1},
               {5001, 3},      {5004, 3},      {5009, 3},      {5020, 3},      {-70000, 0},
               {INT32_MIN, 1}, {INT32_MAX, 2}, {INT64_MIN, 4}, {INT64_MAX, 0}, {0x100000000, 3}};

#endif
