// An intrinsic without a Meaning does what the instruction does whose own Pattern it is. With
//
//   def MIX : ...[(set $rd, (int_mix i8:$rs1, uimm4:$n))]> { let Semantics = ...; }
//
// a call runs MIX on a register that holds the first argument, with zeros above it. So even this
// pattern can be refuted, if MIX reads more of $rs1 than 8 bits.
#include "tdgen/semantics/rules/intrinsics.h"

#include "tdgen/patterns/overloads.h"
#include "tdgen/semantics/meanings/expressions.h"
#include "tdgen/semantics/rules/matches.h"

// As an addressing mode does, which has a form for a bare register.
static bool takes_any_argument(const Model *model, const PatternNode *node) {
  if (node->kind != NODE_COMPLEX) return node->kind == NODE_VALUE || node->kind == NODE_FIELD;
  const Pattern *form = plain_form(node->complex);
  FOR_EACH (const Pattern *const, own, node->complex->forms)
    if (*own == form) return !recipe_of(model, form)->steps.count;
  return false;
}

bool defines_intrinsic(const Model *model, const Pattern *pattern) {
  const SourceTree *tree = &pattern->tree;
  const PatternNode *root = node_at(tree, ROOT_NODE);
  if (!root->intrinsic || states_meaning(root->intrinsic) || pattern->is_commuted ||
      !instruction_of(model, pattern->record))
    return false;
  for (unsigned i = 0; i < root->child_count; i++)
    if (!takes_any_argument(model, node_at(tree, root->children[i]))) return false;
  FOR_EACH (const PatternTest, test, tree->tests)
    if (test->kind == TEST_SAME) return false;
  return true;
}

static void bind_arguments(Side *wanted, const SourceTree *tree, const IntrinsicCall *call,
                           Argument *slots) {
  Claim *claim = wanted->claim;
  const PatternNode *root = node_at(tree, ROOT_NODE);
  for (unsigned i = 0; i < root->child_count && !claim->is_over; i++) {
    const PatternNode *node = node_at(tree, root->children[i]);
    if (node->kind == NODE_FIELD) {
      slots[node->slot] = number_argument(call->arguments[i]);
      continue;
    }
    const Pattern *form = node->complex ? plain_form(node->complex) : NULL;
    Argument reg = slots[node->slot] = new_temporary_register(
        claim, class_of_node(claim->model, form ? node_at(&form->tree, ROOT_NODE) : node));
    if (claim->is_over) return;
    RegisterPlace place = whole_place(reg);
    write_place(wanted, reg, place, zext_term(claim->terms, call->arguments[i], place.bits));
    for (uint32_t j = 0; form && j < form->outputs.count; j++)
      slots[node->first_inner_slot + j] = resolve_source(wanted, &reg, form->outputs.items[j]);
  }
}

// The features have no say in what a call means.
static bool takes_immediates(Side *wanted, const SourceTree *tree, const Argument *slots) {
  Claim *claim = wanted->claim;
  const Term *all = truth_term(claim->terms, true);
  FOR_EACH (const PatternTest, test, tree->tests)
    if (expr_inputs(claim->model, test->expression).values)
      all = and_term(claim->terms, all, holds_over(wanted, slots, test->expression));
  return decide(claim, all);
}

// False if the pattern does not take the call.
static bool run_definition(Side *wanted, const Pattern *pattern, IntrinsicCall *call) {
  Claim *claim = wanted->claim;
  const SourceTree *tree = &pattern->tree;
  Argument *slots = NEW_ARRAY(claim->arena, Argument, TDB_MAX_SLOTS);
  bind_arguments(wanted, tree, call, slots);
  if (claim->is_over || !takes_immediates(wanted, tree, slots)) return claim->is_over;
  unsigned count = call->overload->intrinsic->result_count;
  for (unsigned i = 0; i < count; i++) {
    const PatternNode *result = node_at(tree, operand_node(tree, ROOT_NODE, i));
    if (!result->result_flag)
      slots[i] = new_temporary_register(claim, class_of_node(claim->model, result));
  }
  wanted->is_before_allocation = true;
  run_recipe(wanted, recipe_of(claim->model, pattern), slots,
             (Span){NULL, new_input(claim, "InstructionEnd", ADDRESS_BITS)});
  for (unsigned i = 0; i < count && !claim->is_over; i++)
    call->results[i] = read_result(wanted, node_at(tree, operand_node(tree, ROOT_NODE, i)), slots);
  return true;
}

void run_intrinsic(Side *wanted, IntrinsicCall *call) {
  Claim *claim = wanted->claim;
  if (states_meaning(call->overload->intrinsic)) {
    apply_intrinsic_meaning(&wanted->builder, call);
    return;
  }
  PatternList patterns = patterns_of_overload(claim->model, call->overload);
  FOR_EACH (const Pattern *const, pattern, patterns)
    if (defines_intrinsic(claim->model, *pattern) && run_definition(wanted, *pattern, call)) return;
  give_up(claim, "%s has no Meaning, and no instruction has it as its whole Pattern",
          call->overload->name);
}
