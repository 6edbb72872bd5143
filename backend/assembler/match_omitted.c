// Fills in the operands that a spelling leaves out or prints only in part, by trying values for
// them. Given Spelling<"$0 #$1", ?, [(kind (srl $x, 6)), (and $x, 63)]> and "lsr #3", it looks for
// the $x with $x >> 6 == 1 and $x & 63 == 3.
//
// Inner spellings were chosen later, so the last choice is filled in first.
#include "assembler/match_state.h"
#include "mir/registers.h"

enum { WIDEST_ENUMERATED = 12, USUALLY_ENUMERATED = 256, MOST_TRIALS = 1 << 16 };

typedef struct Search {
  Matcher *matcher;
  Headway headway;
  unsigned choice;
  uint32_t omitted; // a bit for each of the choice's slots
  bool prints_values;
  uint32_t *trials_left;
} Search;

static bool fill_choices(Matcher *matcher, Headway headway, unsigned count, uint32_t *trials_left);

static const ChosenSpelling *chosen(const Search *search) {
  return &search->matcher->choices[search->choice];
}

static int64_t evaluate_for(const Search *search, TdbExprId expression) {
  Matcher *matcher = search->matcher;
  return evaluate_over(&matcher->encoder->scope, expression,
                       &matcher->operands[chosen(search)->base]);
}

static bool values_agree(const Search *search) {
  const Matcher *matcher = search->matcher;
  for (unsigned i = 0; i < search->headway.value_count; i++) {
    const PrintedValue *value = &matcher->printed[i];
    if (value->choice == search->choice &&
        evaluate_for(search, value->expression) != matcher->operands[value->slot].number)
      return false;
  }
  return true;
}

// A guard counts only as far as it speaks of what was left out. So "[r1, 0]" is read, though it
// would be printed as "[r1]".
static bool guards_agree(const Search *search) {
  const TdbSpelling *own = chosen(search)->spelling;
  if ((own->needs_guard || own->guard_reads & search->omitted) && !evaluate_for(search, own->guard))
    return false;
  if (search->prints_values || !own->is_printed) return true;
  for (const TdbSpelling *earlier = chosen(search)->first; earlier < own; earlier++)
    if (earlier->guard_reads && !(earlier->guard_reads & ~search->omitted) &&
        evaluate_for(search, earlier->guard))
      return false;
  return true;
}

static bool fill_slots(const Search *search, uint32_t left);

static unsigned first_slot_of(const Search *search, uint32_t left) {
  return chosen(search)->base + (unsigned)__builtin_ctz(left);
}

// As the first of the slots that are `left`.
static bool try_operand(const Search *search, uint32_t left, StreamOperand operand) {
  Matcher *matcher = search->matcher;
  unsigned slot = first_slot_of(search, left);
  if (!*search->trials_left) return false;
  --*search->trials_left;
  matcher->operands[slot] = operand;
  return operand_fits(matcher->encoder, match_slot(matcher, slot), &operand) &&
         fill_slots(search, left & (left - 1));
}

// The constants in a guard are the likeliest values of what it tests.
static bool try_constants_in(const Search *search, uint32_t left, TdbExprId id) {
  const Matcher *matcher = search->matcher;
  const TdbTarget *target = matcher->encoder->module->target;
  const TdbExpr *expr = &target->expressions[id];
  const TdbOperandInfo *slot = match_slot(matcher, first_slot_of(search, left));
  if (expr->op >= TDB_EXPR_ADD)
    return try_constants_in(search, left, expr->a) || try_constants_in(search, left, expr->b);
  if (expr->op != TDB_EXPR_CONSTANT || !id) return false;
  if (takes_numbers(slot)) return try_operand(search, left, number_operand(expr->value));
  return expr->value > 0 && expr->value < target->registers->register_count &&
         try_operand(search, left, register_operand((TdbRegister)expr->value));
}

// The printed value itself, as a number of the slot's type, and as if the expression were linear.
static bool try_inverses(const Search *search, uint32_t left, const PrintedValue *value) {
  Matcher *matcher = search->matcher;
  unsigned slot = first_slot_of(search, left), width = match_slot(matcher, slot)->type_bits;
  int64_t printed = matcher->operands[value->slot].number, at[2];
  for (unsigned i = 0; i < 2; i++) {
    matcher->operands[slot] = number_operand(i);
    at[i] = evaluate_for(search, value->expression);
  }
  int64_t linear = apply_operator(TDB_EXPR_SDIV, apply_operator(TDB_EXPR_SUB, printed, at[0]),
                                  apply_operator(TDB_EXPR_SUB, at[1], at[0]));
  return try_operand(search, left, number_operand(linear)) ||
         (printed != linear && try_operand(search, left, number_operand(printed))) ||
         (width &&
          try_operand(search, left, number_operand(sign_extend((uint64_t)printed, width))));
}

static bool try_numbers(const Search *search, uint32_t left) {
  const Matcher *matcher = search->matcher;
  const TdbOperandInfo *slot = match_slot(matcher, first_slot_of(search, left));
  for (unsigned i = 0; !(left & (left - 1)) && i < search->headway.value_count; i++)
    if (matcher->printed[i].choice == search->choice &&
        try_inverses(search, left, &matcher->printed[i]))
      return true;
  int64_t count =
      slot->bits && slot->bits <= WIDEST_ENUMERATED ? 1 << slot->bits : USUALLY_ENUMERATED;
  for (int64_t n = 1; n < count; n++)
    if (try_operand(search, left, number_operand(n)) ||
        (slot->is_signed && try_operand(search, left, number_operand(-n))))
      return true;
  return false;
}

// For a register that is printed only through a value, such as its number.
static bool try_members(const Search *search, uint32_t left, const TdbOperandInfo *slot) {
  const TdbClassInfo *info = class_info(search->matcher->encoder->module->target, slot->reg_class);
  for (unsigned i = 0; i < info->member_count; i++)
    if (try_operand(search, left, register_operand(info->members[i]))) return true;
  return false;
}

static bool fill_slots(const Search *search, uint32_t left) {
  Matcher *matcher = search->matcher;
  if (!left) {
    if (!values_agree(search) || !guards_agree(search)) return false;
    if (fill_choices(matcher, search->headway, search->choice, search->trials_left)) return true;
    // The least values are the ones that were meant, so others would not help.
    *search->trials_left = 0;
    return false;
  }
  const TdbOperandInfo *slot = match_slot(matcher, first_slot_of(search, left));
  const TdbSpelling *own = chosen(search)->spelling;
  bool is_tested = own->guard_reads & left & -left;
  if (takes_numbers(slot))
    return try_operand(search, left, number_operand(0)) ||
           (is_tested && try_constants_in(search, left, own->guard)) || try_numbers(search, left);
  if (search->prints_values && own->slot_count == 1) return try_members(search, left, slot);
  TdbRegister only = only_register(matcher->encoder, slot);
  bool may_be_absent = !only || is_coded_slot(matcher, first_slot_of(search, left));
  return (may_be_absent && try_operand(search, left, register_operand(0))) ||
         (only && try_operand(search, left, register_operand(only))) ||
         (is_tested && try_constants_in(search, left, own->guard));
}

static bool fill_choices(Matcher *matcher, Headway headway, unsigned count, uint32_t *trials_left) {
  if (!count) return finish_match(matcher, headway);
  Search search = {matcher, headway, count - 1, .trials_left = trials_left};
  uint64_t slots = low_ones(chosen(&search)->spelling->slot_count) << chosen(&search)->base;
  search.omitted = (uint32_t)((slots & ~headway.known) >> chosen(&search)->base);
  search.headway.known |= slots;
  for (unsigned i = 0; i < headway.value_count; i++)
    search.prints_values |= matcher->printed[i].choice == search.choice;
  if (fill_slots(&search, search.omitted)) return true;
  if (!matcher->is_diagnosing || !*trials_left) return false;

  const char *at = matcher->starts[chosen(&search)->base];
  for (unsigned i = 0; i < headway.value_count; i++)
    if (matcher->printed[i].choice == search.choice) at = matcher->starts[matcher->printed[i].slot];
  if (search.prints_values && is_nearest(matcher, MISFIT_OPERAND, 1, at))
    matcher->nearest.problem = "the instruction cannot encode this operand";
  return false;
}

bool fill_omitted(Matcher *matcher, Headway headway) {
  uint32_t trials_left = MOST_TRIALS;
  return fill_choices(matcher, headway, headway.fault_count ? 0 : headway.choice_count,
                      &trials_left);
}
