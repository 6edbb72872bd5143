// What the register allocator's steps share. regalloc.c lists the steps, with an example.
//
//   position   a moment in the function: each instruction has one to read and one to write
//   segment    a stretch of positions
//   span       a block and its segment
//   variable   the virtual registers that are allocated as one, and the segments in which it lives
//   piece      some of a variable's segments, which get one register or none
#ifndef PASSES_REGALLOC_ALLOCATOR_H
#define PASSES_REGALLOC_ALLOCATOR_H

#include "mir/cfg.h"
#include "mir/units.h"
#include "passes/regalloc/register_file.h"
#include "passes/regalloc/timeline.h"

typedef ARRAY(Segment) SegmentArray;
typedef struct Variable Variable;

// A block is numbered with one more instruction before its own, where its phis write. Its
// terminators count as one instruction, which is there even if it has none.
typedef struct Span {
  Block *block;
  const Loop *loop;
  Position start, end;
  float frequency;
  uint32_t first_phi_input; // of those that its successors take from it
} Span;

typedef struct PhiInput {
  Register result;
  const Operand *value;
  const Span *into;
  uint32_t next;
} PhiInput;

typedef enum __attribute__((packed)) UseKind {
  USE_REGISTER, // the instruction needs a register, unless it has a memory form
  USE_MOVE,     // one end of a move, so a stack slot will do
  USE_TIED,     // the same, into the result's register
  USE_PHI,      // the same, on an edge
} UseKind;

// One read or write of a variable.
typedef struct Use {
  Variable *variable;
  Position position;
  uint32_t next;    // the variable's next, until the uses are grouped
  Register partner; // sharing a register with this one saves a move
  float frequency;
  uint16_t operand;
  UseKind kind;
  bool is_def;
  bool is_long; // it takes both of its instruction's positions
} Use;

static inline Position end_of_use(const Use *use) { return use->position + 1 + use->is_long; }

// How a piece is split if it finds no register. Its parts go on to later stages.
typedef enum __attribute__((packed)) Stage {
  STAGE_FRAME,
  STAGE_LOOPS,
  STAGE_REGION,
  STAGE_SECOND_REGION,
  STAGE_BLOCKS,
  STAGE_GAPS,
  STAGE_INSTRUCTION, // it cannot be split
} Stage;

// A part of a variable's life that is to have one register.
typedef struct Piece Piece;
struct Piece {
  Variable *variable;
  Piece *next; // of the variable's
  const Segment *segments;
  const Use *uses;
  uint32_t segment_count, use_count, length;
  float benefit; // the estimated loads and stores that a register saves
  float density; // the same for each position; only a denser piece may take its register
  Register reg;
  uint32_t evictions;
  uint32_t visit; // marks it in a search
  Stage stage;
  bool avoids_saved; // it takes no hint to a callee-saved register
  bool is_listed;    // among the holders of its chunks
  bool is_dirty;     // it may hold a value that the stack slot does not
};

// A stretch of a variable's life in one piece's register.
typedef struct Stay {
  Segment segment;
  Piece *piece;
} Stay;

// Virtual registers that are allocated as one, each in the low bits of its register. Wherever no
// piece with a register covers it, it is in its stack slot, or is recomputed.
struct Variable {
  Variable *merged_into;
  SegmentArray segments;
  uint32_t front_room; // for more segments, before the first
  uint32_t first_use, last_use, use_count;
  const Instr *recomputation; // its only definition, if that can be repeated anywhere
  Piece *pieces;
  ARRAY(Stay) stays;      // in order; only if it is split
  Register reg;           // its register, or if it is split the latest that a piece got
  Register fixed_partner; // a physical register that it is copied to or from
  float def_frequency;    // of all its writes
  float store_balance;  // how much more often stores after writes would run than stores on leaving
  IndexArray phi_spans; // where phis write it; only if it is split
  uint32_t slot;
  TdbClass reg_class, recomputed_class;
  bool is_split, has_slot;
  bool is_local; // it is live into no block
  bool is_undefined;
  bool is_memory_resident; // its liveness is unknown: its segments join its uses in each block
};

// A tied result and input, by their rows in `uses`. `other` is the input that they commute with.
typedef struct Tie {
  Instr *instr;
  uint32_t result, input, other;
} Tie;

typedef struct Allocator {
  Function *function;
  const TdbTarget *target;
  Arena *scratch; // gone after this pass, so nothing that the function keeps may lie in it
  RegisterFile *file;
  Cfg cfg;
  // Several computed gotos lead to one block, so no move can be put on an edge.
  bool has_rigid_edges;
  bool copies_constants; // some variable is a copy of a constant register

  Span *spans; // in reverse post-order
  uint32_t span_count;
  Position end;
  Instr **instr_at; // by instruction number
  uint32_t *span_at;
  bool *has_tie;
  bool *is_folded; // an operand of the instruction is to stay in memory

  Variable **variable_of; // by virtual register; null if nothing names it
  ARRAY(Variable *) variables;
  ARRAY(Use) uses;         // row 0 is none
  const Use *grouped_uses; // once variables are merged; `first_use` then counts in this
  ARRAY(PhiInput) phi_inputs;
  ARRAY(Tie) ties;

  BlockArray needy_blocks; // those that call, or name a frame object
  BitWord *excluded;       // units that the frame needs or the features reserve
  Timeline fixed;          // physical registers that instructions name or clobber
  Timeline taken;          // those and the pieces' registers
} Allocator;

static inline const Span *span_at(const Allocator *allocator, Position position) {
  return &allocator->spans[allocator->span_at[position / 2]];
}

static inline Span *span_of(const Allocator *allocator, const Block *block) {
  return &allocator->spans[allocator->cfg.facts[block->id].order - 1];
}

static inline Variable *leader_of(Variable *variable) {
  while (variable->merged_into) {
    Variable *above = variable->merged_into;
    if (above->merged_into) variable->merged_into = above->merged_into;
    variable = above;
  }
  return variable;
}

static inline Variable *variable_of(const Allocator *allocator, Register reg) {
  Variable *variable = allocator->variable_of[virtual_index(reg)];
  return variable ? leader_of(variable) : NULL;
}

static inline bool is_low_part(const Allocator *allocator, int64_t index) {
  return !index || !allocator->target->registers->sub_indices[index].offset;
}

// The first of the ordered segments that ends after the position, or `count`.
static inline uint32_t find_segment(const Segment *segments, uint32_t count, Position position) {
  uint32_t low = 0;
  while (low < count) {
    uint32_t middle = (low + count) / 2;
    if (segments[middle].end <= position)
      low = middle + 1;
    else
      count = middle;
  }
  return low;
}

static inline bool is_live_at(const Variable *variable, Position position) {
  SegmentArray segments = variable->segments;
  uint32_t at = find_segment(segments.items, segments.count, position);
  return at < segments.count && segments.items[at].start <= position;
}

// Segments that touch become one.
static inline void append_segment(Arena *arena, SegmentArray *segments, Segment segment) {
  if (!segments->count || LAST(*segments).end < segment.start)
    PUSH(arena, *segments, segment);
  else if (LAST(*segments).end < segment.end)
    LAST(*segments).end = segment.end;
}

void collect_uses(Allocator *allocator);
void compute_liveness(Allocator *allocator);
void coalesce_variables(Allocator *allocator);
void assign_registers(Allocator *allocator);
void apply_assignment(Allocator *allocator);

#endif
