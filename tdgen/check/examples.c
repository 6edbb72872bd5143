#include "tdgen/check/examples.h"

#include <inttypes.h>

#include "tdgen/semantics/meanings/operations.h"

typedef struct Example {
  Checker *checker;
  Terms *terms;
  const Assignment *values;
  Buffer text;
} Example;

// Values

static void put_bits(Buffer *out, Wide value) {
  unsigned top = WIDE_WORDS - 1;
  while (top && !value.words[top]) top--;
  put_format(out, !top && value.words[0] < 10 ? "%" PRIu64 : "0x%" PRIx64, value.words[top]);
  while (top--) put_format(out, "%016" PRIx64, value.words[top]);
}

static void put_float(Buffer *out, Wide value, unsigned bits) {
  enum { DOUBLE_BITS = 64 };
  if (bits != DOUBLE_BITS)
    value =
        compute((Computation){PRIMITIVE_FRESIZE, .bits = DOUBLE_BITS, .input_bits = (uint16_t)bits},
                &value);
  double number;
  memcpy(&number, value.words, sizeof number);
  put_format(out, " (%.9g)", number);
}

// Whether the value is that number, and reads best in decimal.
static bool is_small(int64_t number, Wide value, unsigned bits) {
  enum { LIMIT = 1 << 16 };
  return number > -LIMIT && number < LIMIT && wide_equals(value, wide_of_signed(number, bits));
}

static void put_shown(Example *example, Shown item);

// "<1, 0x20>", the first lane first.
static void put_lanes(Example *example, Shown vector) {
  for (unsigned i = 0; i < size_of(vector.term) / vector.lane_bits; i++) {
    put_string(&example->text, i ? ", " : "<");
    const Term *lane = lane_term(example->terms, vector.term, vector.lane_bits, i);
    put_shown(example, shown_as(NULL, lane, vector.is_float));
  }
  put_char(&example->text, '>');
}

static void put_shown(Example *example, Shown item) {
  Buffer *out = &example->text;
  unsigned bits = size_of(item.term);
  Wide value = value_of_term(example->terms, item.term, example->values);
  int64_t number = sign_extend(value.words[0], bits);
  if (item.lane_bits) {
    put_lanes(example, item);
  } else {
    put_bits(out, value);
    if (item.is_float && fraction_bits(bits))
      put_float(out, value, bits);
    else if (bits >= 8 && number < 0 && is_small(number, value, bits))
      put_format(out, " (%" PRId64 ")", number);
  }
  Wide holder = item.holder ? value_of_term(example->terms, item.holder, example->values) : value;
  if (wide_equals(holder, value)) return;
  put_string(out, " in a register that holds ");
  put_bits(out, holder);
}

// Says which bits are undefined, since the example gives them some value.
static void put_result(Example *example, Shown item) {
  const Term *mask = settled_bits(example->terms, item.term, VARIABLE_UNDEFINED);
  Wide open = value_of_term(example->terms, not_term(example->terms, mask), example->values);
  if (wide_is_zero(value_of_term(example->terms, mask, example->values))) {
    put_string(&example->text, "undefined");
    return;
  }
  put_shown(example, item);
  if (wide_is_zero(open)) return;
  put_string(&example->text, " (but for the undefined bits ");
  put_bits(&example->text, open);
  put_char(&example->text, ')');
}

static void end_note(Example *example) {
  if (example->text.size) add_fix(example->checker, "%s", buffer_string(&example->text));
  example->text.size = 0;
}

// Notes

static void start_item(Example *example) {
  put_string(&example->text, example->text.size ? ", " : "with ");
}

static bool depends_on(const Example *example, const Claim *claim, const Term *term,
                       TermArray variables) {
  TermArray own = {0};
  collect_variables(example->terms, term, claim->arena, &own);
  FOR_EACH (const Term *const, variable, own)
    if (has_term(variables, *variable)) return true;
  return false;
}

// Beside the rule's own inputs, the fixed registers and the ordering, where they matter.
static void note_inputs(Example *example, const Claim *claim, const Demand *demanded) {
  static const char *const ORDERINGS[1 << ORDERING_BITS] = {
      "NotAtomic", "Monotonic", "Acquire", "Release", "AcquireRelease", "SequentiallyConsistent"};
  TermArray matter = {0};
  collect_variables(example->terms,
                    is_constant(demanded->goal) && claim->premises.count ? LAST(claim->premises)
                                                                         : demanded->goal,
                    claim->arena, &matter);
  FOR_EACH (const Shown, input, claim->inputs) {
    if (input->is_incidental && !depends_on(example, claim, input->term, matter)) continue;
    start_item(example);
    put_format(&example->text, input->term ? "%s = " : "%s", input->name);
    if (input->term) put_shown(example, *input);
  }
  FOR_EACH (const Cell, cell, claim->cells) {
    if (!cell->reg || !has_term(matter, cell->initial)) continue;
    start_item(example);
    put_format(&example->text, "%s = ", cell->name);
    put_shown(example, (Shown){.term = cell->initial});
  }
  FOR_EACH (const Term *const, variable, matter) {
    if (strcmp((*variable)->name, "memory_ordering") != 0) continue;
    start_item(example);
    put_format(&example->text, "the ordering %s",
               ORDERINGS[value_of_term(example->terms, *variable, example->values).words[0]]);
  }
  end_note(example);
}

static void note_values(Example *example, const Demand *demanded) {
  if (!demanded->wanted.term) return;
  put_format(&example->text, "%s should be ", demanded->wanted.name);
  put_result(example, demanded->wanted);
  put_string(&example->text, ", and is ");
  put_result(example, demanded->got);
  end_note(example);
}

static void put_operand(Example *example, Shown operand) {
  if (operand.name) {
    put_string(&example->text, operand.name);
    return;
  }
  Wide value = value_of_term(example->terms, operand.term, example->values);
  int64_t number = sign_extend(value.words[0], size_of(operand.term));
  if (size_of(operand.term) > 1 && is_small(number, value, size_of(operand.term)))
    put_signed(&example->text, number);
  else
    put_bits(&example->text, value);
}

// An address goes on the phrase before it: "stores 1 at 0x10".
static const char *separator_before(const Shown *output) {
  return strcmp(output->name, "at") ? ", " : " ";
}

// "  SUB %1, $a, 7: %1 = 0x10, Zero = 0"
static void note_steps(Example *example, const Claim *claim) {
  Buffer *out = &example->text;
  FOR_EACH (const TracedStep, step, claim->trace) {
    put_format(out, "%*s%s", 2 + 2 * (int)step->depth, "", step->name);
    FOR_EACH (const Shown, operand, step->operands) {
      put_string(out, operand == step->operands.items ? " " : ", ");
      put_operand(example, *operand);
    }
    FOR_EACH (const Shown, output, step->outputs) {
      put_string(out, output == step->outputs.items ? ": " : separator_before(output));
      put_string(out, output->name);
      if (output->is_register) put_string(out, " =");
      if (output->is_register || output->term) put_char(out, ' ');
      if (output->term) put_result(example, *output);
    }
    end_note(example);
  }
}

void note_example(Checker *checker, const Claim *claim, const Demand *demanded,
                  const Assignment *values) {
  Example example = {checker, claim->terms, values, {.arena = checker->model->arena}};
  note_inputs(&example, claim, demanded);
  note_values(&example, demanded);
  note_steps(&example, claim);
}
