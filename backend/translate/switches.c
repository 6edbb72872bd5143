// A switch becomes a search tree whose leaves are jump tables, bit tests or a few comparisons.
//
//   cases                  code
//   0: A                   if x < 1000
//   1: B                     if x > 4, unsigned: default
//   2: C                     go to [A, B, C, default, A][x]
//   4: A                   else
//   1000 to 1002: D          if x - 1000 <= 2, unsigned: D
//   2000: E                  if x == 2000: E, else default
//
// Cases that lie within a word's bits and have few targets need no table. If 1, 4 and 9 go to A,
// the test is of bit x in 0b1000010010, once x is known to be at most 9.
#include <stdlib.h>

#include "translate/translator.h"

enum {
  MOST_COMPARISONS = 3, // in a row; more ranges get a table, a bit test or a split
  SPARSEST_TABLE = 10,  // entries for each range
  MOST_BIT_TEST_TARGETS = 2,
};

// Neighbouring cases with one target.
typedef struct Range {
  int64_t low, high;
  Block *target;
} Range;

typedef struct Switch {
  Translator *translator;
  Register value;
  Type type;
  Block *fallback;
  bool is_exhaustive; // the default is unreachable
} Switch;

// Some ranges in rising order, and what the comparisons so far have shown of the value.
typedef struct Span {
  const Range *ranges;
  uint32_t count;
  int64_t least, greatest;
} Span;

static uint64_t distance(int64_t low, int64_t high) { return (uint64_t)high - (uint64_t)low; }
static int64_t lowest(Span span) { return span.ranges[0].low; }
static int64_t highest(Span span) { return span.ranges[span.count - 1].high; }

static Register compare_with(const Switch *s, TdbCondition condition, Register value,
                             int64_t number) {
  Register constant = make_number(s->translator, type_of(s->translator->function, value), number);
  return build_compare(&s->translator->builder, TDB_G_ICMP, condition, value, constant);
}

static Register offset_from(const Switch *s, int64_t low) {
  if (!low) return s->value;
  return build_binary(&s->translator->builder, TDB_G_ADD, s->value,
                      make_number(s->translator, s->type, (int64_t)-(uint64_t)low));
}

// Goes on in a new block unless the condition holds.
static void leave_if(const Switch *s, Register condition, Block *target) {
  Block *next = new_part(s->translator);
  branch_if(s->translator, condition, target, next);
  enter_block(s->translator, next);
}

static void emit_comparisons(const Switch *s, Span span) {
  for (const Range *range = span.ranges; range < span.ranges + span.count; range++) {
    bool is_last = range == span.ranges + span.count - 1;
    if ((is_last && s->is_exhaustive) ||
        (range->low <= span.least && range->high >= span.greatest)) {
      build_jump(&s->translator->builder, range->target);
      return;
    }
    Register matches = range->low == range->high
                           ? compare_with(s, TDB_SETEQ, s->value, range->low)
                           : compare_with(s, TDB_SETULE, offset_from(s, range->low),
                                          (int64_t)distance(range->low, range->high));
    if (is_last)
      branch_if(s->translator, matches, range->target, s->fallback);
    else
      leave_if(s, matches, range->target);
  }
}

// The value's distance from `first`, once it is known not to lie beyond the span.
static Register checked_index(const Switch *s, Span span, int64_t first, unsigned bits) {
  Register index = offset_from(s, first);
  if (!s->is_exhaustive && (span.least < first || span.greatest > highest(span)))
    leave_if(s, compare_with(s, TDB_SETUGT, index, (int64_t)distance(first, highest(span))),
             s->fallback);
  return build_resize(&s->translator->builder, TDB_G_ZEXT, bits, index);
}

static void emit_table(const Switch *s, Span span) {
  enum { ENTRY_SIZE_LOG2 = 2, MOST_PADDING = 3 };
  Translator *translator = s->translator;
  Function *function = translator->function;
  Builder *builder = &translator->builder;
  Type pointer = translator->ir->types.pointer->shape;
  // A few more entries save the subtraction.
  int64_t first = lowest(span) > 0 && lowest(span) <= MOST_PADDING ? 0 : lowest(span);
  Register index = checked_index(s, span, first, pointer.bits);

  JumpTable *table = builder->block->jump_table = NEW(function->arena, JumpTable);
  table->symbol = new_private_symbol(function->module, SYMBOL_JUMP_TABLE);
  PUSH(function->arena, function->jump_tables, table);
  for (const Range *range = span.ranges; range < span.ranges + span.count; range++)
    while (table->targets.count <= distance(first, range->high)) {
      bool is_gap = table->targets.count < distance(first, range->low) && !s->is_exhaustive;
      Block *target = is_gap ? s->fallback : range->target;
      PUSH(function->arena, table->targets, target);
      // The only edge that can exist already is the last one into the target.
      if (!target->predecessors.count || LAST(target->predecessors) != builder->block)
        add_edge(function, builder->block, target);
    }

  Register start = build_symbol_address(builder, pointer, table->symbol);
  Register place = build_binary(builder, TDB_G_ADD, start,
                                build_binary_constant(builder, TDB_G_SHL, index, ENTRY_SIZE_LOG2));
  Register entry =
      build_load(builder, scalar(32), place, (MemoryAccess){.alignment_log2 = ENTRY_SIZE_LOG2});
  Register address = build_binary(builder, TDB_G_ADD, start,
                                  build_resize(builder, TDB_G_SEXT, pointer.bits, entry));
  BUILD(builder, TDB_G_BRINDIRECT, use_operand(address));
}

static bool try_bit_tests(const Switch *s, Span span) {
  unsigned bits = s->translator->ir->types.pointer->shape.bits, count = 0;
  if (distance(lowest(span), highest(span)) >= bits) return false;
  int64_t first = lowest(span) > 0 && highest(span) < bits ? 0 : lowest(span);
  Block *targets[MOST_BIT_TEST_TARGETS];
  uint64_t masks[MOST_BIT_TEST_TARGETS] = {0};
  for (const Range *range = span.ranges; range < span.ranges + span.count; range++) {
    unsigned i = 0;
    while (i < count && targets[i] != range->target) i++;
    if (i == MOST_BIT_TEST_TARGETS) return false;
    if (i == count) targets[count++] = range->target;
    masks[i] |= (((uint64_t)2 << distance(range->low, range->high)) - 1)
                << distance(first, range->low);
  }
  if (span.count < MOST_COMPARISONS + 2 * (count - 1)) return false;

  Builder *builder = &s->translator->builder;
  Register index = checked_index(s, span, first, bits);
  for (unsigned i = 0; i < count; i++) {
    Register shifted = build_binary(
        builder, TDB_G_LSHR, make_number(s->translator, scalar(bits), (int64_t)masks[i]), index);
    Register is_set =
        compare_with(s, TDB_SETNE, build_binary_constant(builder, TDB_G_AND, shifted, 1), 0);
    if (i + 1 < count)
      leave_if(s, is_set, targets[i]);
    else
      branch_if(s->translator, is_set, targets[i], s->fallback);
  }
  return true;
}

// At the widest gap, so that dense stretches stay whole, but not so far off the middle that the
// tree would grow deep.
static uint32_t split_point(Span span) {
  uint32_t best = span.count / 2;
  for (uint32_t i = span.count / 8 + 1; i < span.count - span.count / 8; i++)
    if (distance(span.ranges[i - 1].high, span.ranges[i].low) / 2 >
        distance(span.ranges[best - 1].high, span.ranges[best].low))
      best = i;
  return best;
}

static void emit_span(const Switch *s, Span span) {
  Translator *translator = s->translator;
  if (span.count >= MOST_COMPARISONS && try_bit_tests(s, span)) return;
  if (span.count <= MOST_COMPARISONS) {
    emit_comparisons(s, span);
  } else if (translator->allows_jump_tables &&
             distance(lowest(span), highest(span)) / SPARSEST_TABLE < span.count) {
    emit_table(s, span);
  } else {
    uint32_t split = split_point(span);
    int64_t pivot = span.ranges[split].low;
    Block *upper = new_part(translator), *lower = new_part(translator);
    branch_if(translator, compare_with(s, TDB_SETLT, s->value, pivot), lower, upper);
    enter_block(translator, lower);
    emit_span(s, (Span){span.ranges, split, span.least, pivot - 1});
    enter_block(translator, upper);
    emit_span(s, (Span){span.ranges + split, span.count - split, pivot, span.greatest});
  }
}

// A target with phis is reached through a block of its own. Their inputs are then made once, and
// only on the way there.
static Block *landing_for(Translator *translator, const IrValue *label) {
  Block *target = block_of(translator, label);
  if (label->block->first->operation != IR_PHI) return target;
  if (!translator->landings)
    translator->landings =
        NEW_ARRAY(translator->function->arena, Block *, translator->blocks.count);
  Block **landing = &translator->landings[label->block->index];
  if (!*landing || translator->origins.items[(*landing)->id] != translator->block->index) {
    *landing = new_part(translator);
    build_jump(&(Builder){translator->function, *landing, NULL, translator->builder.source},
               target);
  }
  return *landing;
}

static void emit_wide_cases(const Switch *s, const IrInstr *instr) {
  Translator *translator = s->translator;
  for (uint32_t i = 2; i < instr->operand_count; i += 2) {
    Register key = operand_register(translator, instr, i);
    Register matches = build_compare(&translator->builder, TDB_G_ICMP, TDB_SETEQ, s->value, key);
    leave_if(s, matches, landing_for(translator, instr->operands[i + 1]));
  }
  build_jump(&translator->builder, s->fallback);
}

static int compare_ranges(const void *a, const void *b) {
  int64_t left = ((const Range *)a)->low, right = ((const Range *)b)->low;
  return (left > right) - (left < right);
}

// Values below 32 bits count as unsigned, and others as signed.
static Span sorted_cases(const Switch *s, const IrInstr *instr, unsigned bits) {
  Translator *translator = s->translator;
  uint32_t case_count = instr->operand_count / 2 - 1, count = 0;
  Range *ranges = NEW_ARRAY(translator->function->arena, Range, case_count);
  for (uint32_t i = 0; i < case_count; i++) {
    int64_t key = instr->operands[2 + 2 * i]->number;
    if (bits < 32) key = (int64_t)zero_extend((uint64_t)key, bits);
    ranges[i] = (Range){key, key, landing_for(translator, instr->operands[3 + 2 * i])};
  }
  qsort(ranges, case_count, sizeof *ranges, compare_ranges);
  for (uint32_t i = 1; i < case_count; i++)
    if (ranges[i].low == ranges[i - 1].low)
      REFUSE(translator, "this switch has two cases for %lld", (long long)ranges[i].low);
  for (uint32_t i = 0; i < case_count; i++) {
    if (ranges[i].target == s->fallback) continue;
    if (count && ranges[count - 1].target == ranges[i].target &&
        ranges[count - 1].high + 1 == ranges[i].low)
      ranges[count - 1].high++;
    else
      ranges[count++] = ranges[i];
  }
  int64_t greatest = (int64_t)low_ones(bits < 32 ? bits : bits - 1);
  return (Span){ranges, count, bits < 32 ? 0 : -greatest - 1, greatest};
}

void translate_switch(Translator *translator, const IrInstr *instr) {
  unsigned bits = instr->operands[0]->type->shape.bits;
  Switch s = {.translator = translator,
              .value = operand_register(translator, instr, 0),
              .type = scalar(bits <= 32   ? 32
                             : bits <= 64 ? 64
                                          : bits),
              .fallback = landing_for(translator, instr->operands[1]),
              .is_exhaustive = instr->operands[1]->block->first->operation == IR_UNREACHABLE};
  if (bits > 64) {
    emit_wide_cases(&s, instr);
    return;
  }
  s.value =
      build_resize(&translator->builder, bits < 32 ? TDB_G_ZEXT : TDB_G_SEXT, s.type.bits, s.value);
  Span span = sorted_cases(&s, instr, bits);
  if (span.count)
    emit_span(&s, span);
  else
    build_jump(&translator->builder, s.fallback);
  translator->has_dropped_edges |= !s.fallback->predecessors.count;
}
