// pattern-flag: a value in a flag that cannot get there, or cannot get out.
//
//   [(set GPR:$sum, Carry, (uaddo GPR:$a, GPR:$b))]
//
// A program may store that carry or return it, so some pattern must copy Carry to a register.
#include "tdgen/check/checks.h"
#include "tdgen/check/recipe_uses.h"
#include "tdgen/patterns/flags.h"

typedef struct TakenFlags {
  const Flag *one;
  unsigned most; // that one match can take, with the forms that take most
} TakenFlags;

static TakenFlags flags_taken_by(const Pattern *pattern) {
  TakenFlags taken = {0};
  FOR_EACH (const PatternNode, node, pattern->tree.nodes) {
    TakenFlags here = {node->flag, node->flag != NULL};
    for (uint32_t i = 0; node->complex && i < node->complex->forms.count; i++) {
      TakenFlags by_form = flags_taken_by(node->complex->forms.items[i]);
      if (by_form.most > here.most) here = by_form;
    }
    taken = (TakenFlags){here.one ? here.one : taken.one, taken.most + here.most};
  }
  return taken;
}

static bool is_covered(const Model *model, TdbOpcode opcode) {
  FOR_EACH (const Coverage, coverage, model->patterns->coverage)
    if (coverage->opcode == opcode) return true;
  return false;
}

static bool reports_leaf(Checker *checker, const Pattern *pattern, const PatternNode *leaf) {
  const Model *model = checker->model;
  const Flag *flag = leaf->flag;
  TdbOpcode root = node_at(&pattern->tree, ROOT_NODE)->opcode;
  if (values_read_by(model, pattern) >> leaf->slot & 1) {
    report_finding(checker, pattern->record, "the value in %s is used as if it were in a register",
                   flag->name);
    add_fix(checker, "leave it without a name; an instruction reads it through its Uses");
    return true;
  }
  FOR_EACH (const Step, step, recipe_of(model, pattern)->steps) {
    if (step_accesses(model, step, flag->reg->id, false)) break;
    if (!step_overwrites(model, step, flag->reg->id)) continue;
    report_finding(checker, pattern->record, "%s overwrites %s before anything has read %s",
                   opcode_name(model, step->opcode), flag->reg->name, flag->name);
    add_fix(checker, "add %s to the Uses of the instruction that reads it, and put that first",
            flag->reg->name);
    return true;
  }
  if (record_is_a(pattern->record, "Form") || root == TDB_G_FLAG_COPY || is_covered(model, root) ||
      can_set_flag(model, flag))
    return false;
  report_finding(checker, pattern->record,
                 "%s takes an i1 in %s, and no pattern puts one there from a register",
                 tree_to_string(model, &pattern->tree), flag->name);
  add_fix(checker, "add a Pat<(set %s, i1:$bit), ...>", flag->name);
  return true;
}

static bool can_read_flag(const Model *model, const Flag *flag) {
  FOR_EACH (const Pattern *const, pattern, model->patterns->by_root[TDB_G_FLAG_COPY]) {
    const SourceTree *tree = &(*pattern)->tree;
    if (!given_flag(tree) && node_at(tree, node_at(tree, ROOT_NODE)->children[0])->flag == flag)
      return true;
  }
  return false;
}

static bool reports_result(Checker *checker, const Pattern *pattern, const Flag *flag) {
  const Model *model = checker->model;
  bool is_written = false;
  FOR_EACH (const Step, step, recipe_of(model, pattern)->steps)
    is_written |= step_accesses(model, step, flag->reg->id, true);
  if (!is_written) {
    report_finding(checker, pattern->record, "a result goes to %s, and no instruction writes %s",
                   flag->name, flag->reg->name);
    add_fix(checker, "add %s to the Defs of the instruction that sets it", flag->reg->name);
    return true;
  }
  if (node_at(&pattern->tree, ROOT_NODE)->opcode == TDB_G_FLAG_COPY || can_read_flag(model, flag))
    return false;
  report_finding(checker, pattern->record,
                 "a result goes to %s, and no pattern copies that to a register", flag->name);
  add_fix(checker, "add a Pat<(i1 %s), ...>", flag->name);
  return true;
}

static bool reports_pattern(Checker *checker, const Pattern *pattern) {
  TakenFlags taken = flags_taken_by(pattern);
  if (taken.most > !has_partners(&pattern->tree)) {
    report_finding(checker, pattern->record, "%s may take a value in %s, and %s",
                   tree_to_string(checker->model, &pattern->tree), taken.one->name,
                   has_partners(&pattern->tree) ? "together takes none in a flag"
                                                : "another in a flag; one would spoil the other");
    add_fix(checker, "match that operand as a value in a register");
    return true;
  }
  FOR_EACH (const PatternNode, node, pattern->tree.nodes)
    if (node->flag && reports_leaf(checker, pattern, node)) return true;
  return given_flag(&pattern->tree) && reports_result(checker, pattern, given_flag(&pattern->tree));
}

void check_pattern_flag(Checker *checker) {
  if (checker->model->patterns->flags.count) check_each_pattern(checker, reports_pattern);
}
