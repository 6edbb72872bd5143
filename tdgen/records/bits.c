// An encoding is a few stretches of bits, so it is kept as those and not bit by bit:
//
//   bits<16> Inst;                   runs, from bit 0 up    once Rd is 3
//   let Inst{4-0} = Rd;              5 of Rd, from 0        5 constant: 0b00011
//                                    3 unset                3 unset
//   let Inst{11-8} = 0b1010;         8 constant: 0x3a       8 constant: 0x3a
//   let Inst{15-12} = 0b0011;
//
// A builder joins each run to the one before where it can, as the last two here. Bits therefore
// have one spelling however they were assigned, which the hash-consing of values needs.
#include "tdgen/records/bits.h"

#include "tdgen/records/store.h"

static uint64_t low_bits(uint64_t word, uint32_t width) {
  return width < WORD_BITS ? word & (((uint64_t)1 << width) - 1) : word;
}

// The part of a run that starts `skipped` bits into it.
static BitRun part_of(BitRun run, uint32_t skipped, uint32_t width) {
  if (run.kind == RUN_CONSTANT) run.word = low_bits(run.word >> skipped, width);
  if (run.kind == RUN_SLICE) run.first += skipped;
  run.width = width;
  return run;
}

static BitRun run_from(RunKind kind, const Value *source, uint32_t first, uint32_t width) {
  BitRun run = {.word = 0, .first = first, .width = width, .kind = kind};
  run.source = source;
  return run;
}

BitsBuilder start_bits(Records *records) { return (BitsBuilder){records, records->runs.count}; }

// Moves as much as it can from the start of `run` to the end of `last`. Returns the rest.
static BitRun join(BitRun *last, BitRun run) {
  uint32_t moved = run.width;
  if (run.kind == RUN_CONSTANT) {
    if (last->width == WORD_BITS) return run;
    if (moved > (uint32_t)WORD_BITS - last->width) moved = WORD_BITS - last->width;
    last->word |= run.word << last->width;
  } else if (run.kind == RUN_WHOLE ||
             (run.kind == RUN_SLICE &&
              (run.source != last->source || run.first != last->first + last->width))) {
    return run;
  }
  last->width += moved;
  return moved == run.width ? (BitRun){.width = 0} : part_of(run, moved, run.width - moved);
}

void append_run(BitsBuilder *builder, BitRun run) {
  Records *records = builder->records;
  if (records->runs.count > builder->base && LAST(records->runs).kind == run.kind) {
    check_bits_width(records, LAST(records->runs).width);
    run = join(&LAST(records->runs), run);
  }
  if (!run.width) return;
  // Each run has at least one bit.
  check_bits_width(records, records->runs.count - builder->base);
  PUSH(records->arena, records->runs, run);
}

// Bits past the 64th are 0, also for a negative number.
static void append_integer(BitsBuilder *builder, uint64_t word, uint32_t first, uint32_t width) {
  word = first < WORD_BITS ? word >> first : 0;
  while (width) {
    uint32_t taken = width < WORD_BITS ? width : WORD_BITS;
    append_run(builder, (BitRun){.word = low_bits(word, taken), .width = taken});
    width -= taken;
    word = 0;
  }
}

// Where the bits are `?` or missing, it takes those of `fallback`, which is as wide as the range.
static void append_range(BitsBuilder *builder, const Value *bits, uint32_t first, BitRun fallback) {
  uint32_t done = 0, width = fallback.width, start = 0;
  const BitRun *runs = runs_of(bits);
  for (const BitRun *run = runs; run < runs + bits->count && done < width; start += run++->width) {
    if (start + run->width <= first + done) continue;
    uint32_t skipped = first + done - start, taken = run->width - skipped;
    if (taken > width - done) taken = width - done;
    append_run(builder, run->kind == RUN_UNSET ? part_of(fallback, done, taken)
                                               : part_of(*run, skipped, taken));
    done += taken;
  }
  if (done < width) append_run(builder, part_of(fallback, done, width - done));
}

void append_bit(BitsBuilder *builder, const Value *bit) {
  if (is_finished(bit))
    append_bits_of(builder, bit, 0, 1);
  else if (is_form(bit, FORM_BIT))
    append_run(builder, run_from(RUN_SLICE, bit->operands[0], (uint32_t)bit->as.integer, 1));
  else
    append_run(builder, run_from(RUN_WHOLE, bit, 0, 1));
}

void append_bits_of(BitsBuilder *builder, const Value *value, uint32_t first, uint32_t width) {
  BitRun unset = {.width = width, .kind = RUN_UNSET};
  switch (value->kind) {
  case VALUE_UNSET: append_run(builder, unset); break;
  case VALUE_BITS: append_range(builder, value, first, unset); break;
  case VALUE_INT: append_integer(builder, (uint64_t)value->as.integer, first, width); break;
  case VALUE_BIT:
    while (width--) append_integer(builder, (uint64_t)value->as.integer, 0, 1);
    break;
  default:
    if (is_finished(value))
      fail(builder->records, "%s has no bits", show_value(builder->records, value));
    if (!is_its_own_bit(value))
      append_run(builder, run_from(RUN_SLICE, value, first, width));
    else
      while (width--) append_bit(builder, value);
  }
}

void append_set_bits_of(BitsBuilder *builder, const Value *value, BitRun slice) {
  if (value->kind == VALUE_UNSET)
    append_run(builder, slice);
  else if (value->kind == VALUE_BITS)
    append_range(builder, value, slice.first, slice);
  else
    append_bits_of(builder, value, slice.first, slice.width);
}

const Value *finish_bits(BitsBuilder *builder) {
  Records *records = builder->records;
  uint32_t count = records->runs.count - builder->base;
  records->runs.count = builder->base;
  return make_bits(records, records->runs.items + builder->base, count);
}

const Value *spread_to_bits(Records *records, const Value *value, const Type *type) {
  bool is_unset = value->kind == VALUE_UNSET;
  if (is_unset && type->unset_bits) return type->unset_bits;
  BitsBuilder builder = start_bits(records);
  append_bits_of(&builder, value, 0, type->width);
  const Value *bits = finish_bits(&builder);
  if (is_unset) ((Type *)type)->unset_bits = bits;
  return bits;
}

static const Value *run_as_bit(Records *records, BitRun run) {
  switch (run.kind) {
  case RUN_CONSTANT: return records->values.bit[run.word];
  case RUN_UNSET: return records->values.unset;
  case RUN_WHOLE: return run.source;
  default:
    return make_expression(records, FORM_BIT, records->types.bit, (Payload){.integer = run.first},
                           OPERANDS(run.source));
  }
}

const Value *bit_of(Records *records, const Value *value, uint32_t index) {
  BitsBuilder builder = start_bits(records);
  append_bits_of(&builder, value, index, 1);
  return run_as_bit(records, POP(records->runs));
}

uint32_t bits_width(const Value *value) {
  return value_kind(value) == VALUE_BITS ? value->type->width : 0;
}

Bit bits_at(const Value *value, uint32_t index) {
  const BitRun *run = runs_of(value);
  for (; index >= run->width; run++) index -= run->width;
  switch (run->kind) {
  case RUN_CONSTANT: return (Bit){.state = run->word >> index & 1 ? BIT_ONE : BIT_ZERO};
  case RUN_UNSET: return (Bit){.state = BIT_UNSET};
  case RUN_WHOLE: return (Bit){BIT_REFERENCE, run->source, WHOLE_SOURCE};
  default: return (Bit){BIT_REFERENCE, run->source, (int32_t)(run->first + index)};
  }
}
