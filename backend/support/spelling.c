#include "support/spelling.h"

#include <ctype.h>

// A slip of case is nearer than any other edit.
enum { CASE_COST = 1, EDIT_COST = 3, LONGEST_NAME = 96 };

Speller speller_for(Text typed) {
  unsigned edits = (unsigned)(typed.size + 1) / 4;
  if (typed.size > LONGEST_NAME) return (Speller){.typed = typed};
  return (Speller){.typed = typed, .cost = (edits + 1) * EDIT_COST};
}

static unsigned smaller(unsigned a, unsigned b) { return a < b ? a : b; }

static unsigned replacement_cost(char a, char b) {
  if (a == b) return 0;
  return tolower((unsigned char)a) == tolower((unsigned char)b) ? CASE_COST : EDIT_COST;
}

// Insertions, deletions, replacements and swaps of neighbours. Only the last three rows are kept.
static unsigned edit_cost(Text from, Text to) {
  unsigned rows[3][LONGEST_NAME + 1];
  for (size_t j = 0; j <= to.size; j++) rows[0][j] = (unsigned)j * EDIT_COST;
  for (size_t i = 1; i <= from.size; i++) {
    unsigned *row = rows[i % 3];
    const unsigned *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
    row[0] = (unsigned)i * EDIT_COST;
    for (size_t j = 1; j <= to.size; j++) {
      row[j] = smaller(smaller(above[j], row[j - 1]) + EDIT_COST,
                       above[j - 1] + replacement_cost(from.bytes[i - 1], to.bytes[j - 1]));
      if (i > 1 && j > 1 && from.bytes[i - 1] == to.bytes[j - 2] &&
          from.bytes[i - 2] == to.bytes[j - 1])
        row[j] = smaller(row[j], two_above[j - 2] + EDIT_COST);
    }
  }
  return rows[from.size % 3][to.size];
}

void speller_consider(Speller *speller, Text candidate) {
  Text typed = speller->typed;
  size_t gap =
      typed.size > candidate.size ? typed.size - candidate.size : candidate.size - typed.size;
  if (gap * EDIT_COST >= speller->cost) return;
  unsigned cost = edit_cost(candidate, typed);
  if (!cost || cost >= speller->cost) return;
  speller->best = candidate;
  speller->cost = cost;
}
