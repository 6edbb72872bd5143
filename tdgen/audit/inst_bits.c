#include "tdgen/audit/inst_bits.h"

enum { WIDEST_VARIABLE = 64, MOST_BITS = 4096 };

static void add_bits(const Model *model, const Value *value, InstBits *bits) {
  for (uint32_t i = 0; i < bits_width(value); i++) {
    Bit bit = bits_at(value, i);
    InstBit listed = {.state = bit.state};
    if (bit.state == BIT_REFERENCE) {
      listed.variable = value_variable_name(bit.source);
      listed.variable_bit = bit.source_bit == WHOLE_SOURCE ? 0 : (uint32_t)bit.source_bit;
      if (!listed.variable || listed.variable_bit >= WIDEST_VARIABLE) listed.state = BIT_UNSET;
    }
    PUSH(model->arena, *bits, listed);
  }
}

// (operand "$name", width) or (slice "$name", one end, the other), and then perhaps the methods.
static void add_operand(const Model *model, ValueList arguments, bool is_slice, InstBits *bits) {
  uint32_t plain_count = is_slice ? 3 : 2;
  const char *name = arguments.count >= plain_count ? value_string(arguments.items[0]) : NULL;
  if (!name) return;
  int64_t first = value_int_or(arguments.items[1], 0), low = 0, high = first - 1;
  if (is_slice) {
    int64_t second = value_int_or(arguments.items[2], 0);
    low = first < second ? first : second;
    high = first < second ? second : first;
  }
  for (int64_t bit = low; bit >= 0 && bit <= high && bit < WIDEST_VARIABLE; bit++)
    PUSH(model->arena, *bits,
         (InstBit){BIT_REFERENCE, name + (*name == '$'), (uint32_t)bit,
                   arguments.count > plain_count});
}

static void add_fragment(const Model *model, const Value *fragment, InstBits *bits) {
  if (bits->count > MOST_BITS) return;
  const Record *head = dag_head(fragment);
  ValueList arguments = dag_arguments(fragment);
  if (def_is(head, "operand") || def_is(head, "slice")) {
    add_operand(model, arguments, def_is(head, "slice"), bits);
  } else if (value_kind(fragment) == VALUE_BIT) {
    PUSH(model->arena, *bits, (InstBit){.state = value_int_or(fragment, 0) ? BIT_ONE : BIT_ZERO});
  } else {
    add_bits(model, fragment, bits);
    bool descends = def_is(head, "descend");
    for (uint32_t i = 0; i < arguments.count; i++)
      add_fragment(model, arguments.items[descends ? arguments.count - 1 - i : i], bits);
  }
}

void list_inst_bits(const Model *model, const Value *inst, InstBits *bits) {
  bits->count = 0;
  add_fragment(model, inst, bits);
}
