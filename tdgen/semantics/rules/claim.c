#include "tdgen/semantics/rules/claim.h"

// A rule with more choices than this in one case has too many cases.
enum { MAX_CHOICES = 24 };

uint32_t choose(Claim *claim, uint32_t count) {
  if (!count) drop_case(claim);
  if (claim->is_over || count == 1) return 0;
  if (claim->choices_made == MAX_CHOICES) {
    give_up(claim, "it can go too many ways");
    return 0;
  }
  if (claim->choices_made == claim->choices->count)
    PUSH(claim->choice_arena, *claim->choices, (Choice){0, count});
  return claim->choices->items[claim->choices_made++].taken;
}

bool advance_choices(Choices *choices) {
  while (choices->count && ++LAST(*choices).taken == LAST(*choices).count) choices->count--;
  return choices->count;
}

bool is_given(const Claim *claim, const Term *truth) {
  return is_true(truth) || has_term(claim->premises, truth);
}

bool decide(Claim *claim, const Term *truth) {
  if (is_constant(truth)) return is_true(truth);
  const Term *denial = not_term(claim->terms, truth);
  if (is_given(claim, truth) || is_given(claim, denial)) return is_given(claim, truth);
  bool holds = !choose(claim, 2);
  if (!claim->is_over) PUSH(claim->arena, claim->premises, holds ? truth : denial);
  if (holds && is_primitive(truth, PRIMITIVE_AND))
    for (unsigned i = 0; i < 2; i++) assume(claim, truth->inputs[i]);
  return holds;
}

void assume(Claim *claim, const Term *truth) {
  if (claim->is_over || is_given(claim, truth)) return;
  if (is_false(truth)) {
    drop_case(claim);
  } else if (is_primitive(truth, PRIMITIVE_AND)) {
    assume(claim, truth->inputs[0]);
    assume(claim, truth->inputs[1]);
  } else {
    PUSH(claim->arena, claim->premises, truth);
  }
}

void drop_case(Claim *claim) {
  claim->is_void |= !claim->is_over;
  claim->is_over = true;
}

void note_part(Claim *claim, const Record *part) {
  unsigned i = 0;
  while (i < MAX_PARTS && claim->parts.records[i] && claim->parts.records[i] != part) i++;
  if (i < MAX_PARTS && !claim->is_over) claim->parts.records[i] = part;
}

__attribute__((format(printf, 2, 0))) static const char *vformat(Arena *arena, const char *format,
                                                                 va_list arguments) {
  Buffer text = {.arena = arena};
  put_vformat(&text, format, arguments);
  return buffer_string(&text);
}

__attribute__((format(printf, 3, 0))) static void
add_demand(Claim *claim, Demand demanded, const char *format, va_list arguments) {
  if (claim->is_over || is_true(demanded.goal)) return;
  if (claim->is_traced || demanded.is_assumption)
    demanded.text = vformat(claim->arena, format, arguments);
  PUSH(claim->arena, claim->demands, demanded);
}

void demand(Claim *claim, const Term *goal, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_demand(claim, (Demand){.goal = goal}, format, arguments);
  va_end(arguments);
}

void demand_value(Claim *claim, Shown wanted, const Term *got, const char *format, ...) {
  if (claim->is_over || wanted.term == got) return;
  unsigned bits = wanted.lane_bits ? wanted.lane_bits : size_of(got);
  for (unsigned lane = 0; lane < size_of(got) / bits; lane++) {
    Demand demanded = {.is_of_lane = wanted.lane_bits, .wanted = wanted};
    demanded.wanted.term = lane_term(claim->terms, wanted.term, bits, lane);
    demanded.wanted.lane_bits = 0;
    if (wanted.lane_bits)
      demanded.wanted.name = traced_text(claim, "lane %u of %s", lane, wanted.name);
    demanded.got = shown_as(NULL, lane_term(claim->terms, got, bits, lane), wanted.is_float);
    demanded.goal = agreement_term(claim->terms, demanded.wanted.term, demanded.got.term);
    va_list arguments;
    va_start(arguments, format);
    add_demand(claim, demanded, format, arguments);
    va_end(arguments);
  }
}

__attribute__((format(printf, 2, 0))) static void end_with_reason(Claim *claim, const char *format,
                                                                  va_list arguments) {
  add_demand(claim, (Demand){truth_term(claim->terms, false), .is_assumption = true}, format,
             arguments);
  claim->is_over = true;
}

void give_up(Claim *claim, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  end_with_reason(claim, format, arguments);
  va_end(arguments);
}

void give_up_unless(Claim *claim, const Term *truth, const char *format, ...) {
  if (decide(claim, truth)) return;
  va_list arguments;
  va_start(arguments, format);
  end_with_reason(claim, format, arguments);
  va_end(arguments);
}

const Term *new_input(Claim *claim, const char *name, unsigned bits) {
  uint32_t copy = 0;
  FOR_EACH (const Term *const, earlier, claim->variables)
    copy += (*earlier)->name[0] == name[0] && !strcmp((*earlier)->name, name);
  const Term *input = variable_term(claim->terms, VARIABLE_INPUT, name, copy, bits);
  PUSH(claim->arena, claim->variables, input);
  return input;
}

const char *name_of_input(const Claim *claim, const Term *variable) {
  const char *name = traced_text(claim, "$%s", variable->name);
  for (uint32_t i = 0; claim->is_traced && i < variable->copy; i++)
    name = traced_text(claim, "%s'", name);
  return name;
}

void show_input(Claim *claim, Shown input) {
  if (claim->is_traced) PUSH(claim->arena, claim->inputs, input);
}

const char *traced_text(const Claim *claim, const char *format, ...) {
  if (!claim->is_traced) return "";
  va_list arguments;
  va_start(arguments, format);
  const char *text = vformat(claim->arena, format, arguments);
  va_end(arguments);
  return text;
}
