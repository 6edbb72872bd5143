// One case of a rule: its inputs, what is given about them, and what must then hold.
//
// A rule states a case by plain code, and calls `choose` or `decide` wherever it could go several
// ways: a form, a condition, a branch. It is run again for each sequence of answers, which count up
// like an odometer.
#ifndef TDGEN_SEMANTICS_RULES_CLAIM_H
#define TDGEN_SEMANTICS_RULES_CLAIM_H

#include "tdgen/semantics/meanings/vector_operations.h"

typedef struct Choice {
  uint32_t taken, count;
} Choice;

typedef ARRAY(Choice) Choices;

// A term that a finding shows the value of.
typedef struct Shown {
  const char *name;
  const Term *term;
  bool is_float;
  unsigned lane_bits; // of a vector
  const Term *holder; // the register in which it lies, if that is wider; or null
  bool is_register;   // of a step's output: the name is a place's, and no verb
  bool is_incidental; // of an input: it is shown only if the fault depends on it
} Shown;

static inline Shown shown(const char *name, const Term *term) {
  return (Shown){.name = name, .term = term};
}
static inline Shown shown_as(const char *name, const Term *term, bool is_float) {
  return (Shown){.name = name, .term = term, .is_float = is_float};
}

static inline Shown shown_of_type(const char *name, const Term *term, const ValueType *type) {
  return (Shown){name, term, is_float_type(type), .lane_bits = vector_lane_bits(type)};
}

typedef ARRAY(Shown) ShownArray;

typedef struct Demand {
  const Term *goal;
  // Where it fails, the rule is not wrong but beyond proof, and `text` says why.
  bool is_assumption;
  bool is_of_lane;   // so others are likely to ask the same of other bits
  const char *text;  // "gives the wrong value"
  Shown wanted, got; // or no terms
} Demand;

typedef struct TracedStep {
  const char *name;
  unsigned depth; // within other steps
  ShownArray operands, outputs;
} TracedStep;

// A register, whole.
typedef struct Cell {
  const char *name;
  const Term *initial;
  TdbRegister reg; // 0 if it is an operand's, and may be any
  bool is_temporary;
  bool is_borrowed;       // the allocator keeps it free for an operand, so its value does not count
  bool is_per_lane;       // the other lanes may start with other values
  const char *shown_name; // as an input
} Cell;

// Memory that is the rule's own to use: a stack slot, a constant's place, an entry of a table. An
// access belongs to it if its address depends on `anchor`, or without one, if it is `address`.
typedef struct Region {
  const char *name;
  const Term *anchor, *address, *initial;
  bool is_writable;
  unsigned alignment; // of `address`, in bytes; 0 if none is promised
} Region;

// A lane mask in which each running lane has `bit`.
typedef struct UniformMask {
  const Term *mask, *bit;
} UniformMask;

// A symbol that a pattern's source names.
typedef struct MatchedSymbol {
  const Term *address;
  const struct Match *match; // of the pattern or the form that has it
  TdbOpcode opcode;          // of its leaf
  bool is_callee;
} MatchedSymbol;

enum { MAX_PARTS = 4 };

// The forms and expansions that a case has gone through, as far as there is room.
typedef struct Parts {
  const Record *records[MAX_PARTS];
} Parts;

typedef struct Claim {
  Model *model;
  Terms *terms;
  Arena *arena;     // lasts for this case
  bool is_thorough; // or else it may leave out cases that are much like others
  bool is_traced;   // only then are `inputs`, `trace` and the demands' texts filled in

  Choices *choices;
  Arena *choice_arena;
  uint32_t choices_made, step_count;

  TermArray premises, variables;
  ARRAY(Demand) demands;
  ARRAY(Cell) cells;
  ARRAY(Region) regions;
  ARRAY(MatchedSymbol) symbols;
  Parts parts;
  unsigned bits;                // the size that it is about, if the rule has others
  bool is_over;                 // nothing that follows counts
  bool is_void;                 // nor does anything before: there is no such case
  const ValueType *stored_type; // of what a pattern's source stores, or null
  bool restates;                // the rule is its instruction's own meaning

  bool has_lane;
  unsigned lane; // the running lane that it is about
  ARRAY(UniformMask) uniform_masks;

  ShownArray inputs;
  ARRAY(TracedStep) trace;
} Claim;

// From 0 to `count` - 1.
uint32_t choose(Claim *claim, uint32_t count);
// Goes each way that is possible, and takes that as given.
bool decide(Claim *claim, const Term *truth);
// False when every sequence has been run.
bool advance_choices(Choices *choices);

void assume(Claim *claim, const Term *truth);
// Whether it is one of the premises, as it stands.
bool is_given(const Claim *claim, const Term *truth);
void drop_case(Claim *claim);
void note_part(Claim *claim, const Record *part);

// The texts continue "this pattern ...".
PRINTF_LIKE(3) void demand(Claim *claim, const Term *goal, const char *format, ...);
// Undefined bits of `wanted` may be any. A vector makes a demand of each lane.
PRINTF_LIKE(4)
void demand_value(Claim *claim, Shown wanted, const Term *got, const char *format, ...);
// Ends the case, which cannot be checked. The text is the reason, and always lasts.
PRINTF_LIKE(2) void give_up(Claim *claim, const char *format, ...);
// The same where the truth fails. Elsewhere the case goes on.
PRINTF_LIKE(3) void give_up_unless(Claim *claim, const Term *truth, const char *format, ...);

// The name must outlive the terms. Equal cases of different rules get equal variables, and so are
// solved once.
const Term *new_input(Claim *claim, const char *name, unsigned bits);
// "$a", and "$a'" for the next of that name, as where a pattern and its form each have one.
// `variable` is from new_input.
const char *name_of_input(const Claim *claim, const Term *variable);
void show_input(Claim *claim, Shown input);
// The text is made only if it will be shown.
PRINTF_LIKE(2) const char *traced_text(const Claim *claim, const char *format, ...);

#endif
