// convention-gap, as far as LLVM's conventions tell without their C++. A test of the subtarget may
// go either way, and custom code is taken to place what it is given, so a gap is one on every
// subtarget.
#include "tdgen/audit/checks.h"

enum { MAX_NESTING = 64, MAX_ACTIONS = 20000 };

typedef enum ActionKind {
  ACTION_LIST, // a convention
  ACTION_IF_TYPE,
  ACTION_IF_FLAG,    // about the argument or the call: false for a plain one
  ACTION_IF_UNKNOWN, // any other C++
  ACTION_CONVERT,
  ACTION_REGISTERS,
  ACTION_STACK,
  ACTION_CUSTOM,
} ActionKind;

// A node of an entry convention's tree, in which delegations are spelt out.
typedef struct Action Action;
struct Action {
  ActionKind kind;
  const Record *record;
  const Action *parent;
  ARRAY(const Action *) inner;
  BitWord *types;   // those that it tests for or converts to, by row
  const char *test; // the C++
};

typedef struct Tree {
  const Model *model;
  ARRAY(const Action *) register_actions;
  BitWord *tested_types;
  uint32_t action_count;
  bool uses_stack, is_too_large;
} Tree;

static bool is_about_the_call(const char *test) {
  static const char *const QUESTIONS[] = {"ArgFlags.", "(ArgFlags.",
                                          "State.getCallingConv() ==", "State.isVarArg()"};
  for (size_t i = 0; i < COUNT_OF(QUESTIONS); i++)
    if (text_starts_with(text_of(test), QUESTIONS[i])) return true;
  return false;
}

static ActionKind kind_of(const Record *def) {
  if (record_is_a(def, "CallingConv"))
    return flag_field(def, "Custom") ? ACTION_CUSTOM : ACTION_LIST;
  if (record_is_a(def, "CCIfType")) return ACTION_IF_TYPE;
  const char *test = value_string(record_field(def, "Predicate"));
  if (test) return is_about_the_call(test) ? ACTION_IF_FLAG : ACTION_IF_UNKNOWN;
  if (record_field(def, "DestTy")) return ACTION_CONVERT;
  if (record_field(def, "RegList")) return ACTION_REGISTERS;
  return record_field(def, "Align") ? ACTION_STACK : ACTION_CUSTOM;
}

static void add_type(const Model *model, BitWord *types, const Value *value) {
  const ValueType *type = value_type_of(model, value_def(value));
  if (type) bitset_add(types, type->row);
}

static BitWord *no_types(const Model *model) {
  return bitset_new(model->arena, model->value_types.count);
}

static void add_action(Tree *tree, Action *parent, const Record *def, unsigned depth) {
  const Model *model = tree->model;
  if (def && record_is_a(def, "CCDelegateTo")) def = value_def(record_field(def, "CC"));
  tree->is_too_large |= depth == MAX_NESTING || ++tree->action_count > MAX_ACTIONS;
  if (!def || tree->is_too_large) return;

  Action *action = NEW(model->arena, Action);
  *action = (Action){.kind = kind_of(def),
                     .record = def,
                     .parent = parent,
                     .types = no_types(model),
                     .test = value_string(record_field(def, "Predicate"))};
  PUSH(model->arena, parent->inner, action);
  ValueList tested = value_list(record_field(def, "VTs"));
  FOR_EACH (const Value *const, type, tested) {
    add_type(model, action->types, *type);
    add_type(model, tree->tested_types, *type);
  }
  add_type(model, action->types, record_field(def, "DestTy"));
  // A lone register is for one special argument, such as a static chain.
  if (action->kind == ACTION_REGISTERS && value_list(record_field(def, "RegList")).count > 1)
    PUSH(model->arena, tree->register_actions, action);
  tree->uses_stack |= action->kind == ACTION_STACK && !record_is_a(def, "CCPassByVal");

  ValueList actions = value_list(record_field(def, "Actions"));
  FOR_EACH (const Value *const, inner, actions)
    add_action(tree, action, value_def(*inner), depth + 1);
  if (field_is_set(def, "SubAction"))
    add_action(tree, action, value_def(record_field(def, "SubAction")), depth + 1);
}

// One argument's way through the actions when every register is taken. The tests on the way to
// `goal` hold.
typedef struct Walk {
  const Model *model;
  const Action *goal;
  bool has_met_goal, may_be_placed;
} Walk;

static bool is_assumed(const Walk *walk, const char *test) {
  for (const Action *outer = walk->goal; outer; outer = outer->parent)
    if (outer->test && !strcmp(outer->test, test)) return true;
  return false;
}

static void walk_action(Walk *walk, const Action *action, BitWord *types);

static void walk_inner(Walk *walk, const Action *action, BitWord *chosen) {
  FOR_EACH (const Action *const, inner, action->inner) walk_action(walk, *inner, chosen);
}

// `types` are those that the argument can have by now.
static void walk_action(Walk *walk, const Action *action, BitWord *types) {
  const Model *model = walk->model;
  size_t words = bitset_words(model->value_types.count);
  switch (action->kind) {
  case ACTION_REGISTERS: walk->has_met_goal |= action == walk->goal; return;
  case ACTION_STACK:
  case ACTION_CUSTOM: walk->may_be_placed = true; return;
  case ACTION_CONVERT: memcpy(types, action->types, words * sizeof *types); return;
  case ACTION_IF_FLAG:
    if (is_assumed(walk, action->test)) walk_inner(walk, action, types);
    return;
  default: break;
  }

  BitWord is_met = 0;
  for (size_t i = 0; i < words; i++) is_met |= types[i] & action->types[i];
  if (walk->may_be_placed || (action->kind == ACTION_IF_TYPE && !is_met)) return;
  bool is_certain =
      action->kind == ACTION_IF_TYPE || (action->test && is_assumed(walk, action->test));
  BitWord *chosen = no_types(model);
  for (size_t i = 0; i < words; i++) {
    chosen[i] = action->kind == ACTION_IF_TYPE ? types[i] & action->types[i] : types[i];
    if (is_certain) types[i] &= ~chosen[i];
  }
  walk_inner(walk, action, chosen);
  // A convention that is delegated to converts only its own copy of the type.
  for (size_t i = 0; i < words && action->kind != ACTION_LIST; i++) types[i] |= chosen[i];
}

static bool falls_through(const Model *model, const Action *root, const Action *goal,
                          uint32_t type) {
  Walk walk = {.model = model, .goal = goal};
  BitWord *types = no_types(model);
  bitset_add(types, type);
  walk_inner(&walk, root, types);
  return walk.has_met_goal && !walk.may_be_placed;
}

// Types that an action gives registers to, and that no later action places, in a convention that
// passes other arguments on the stack.
typedef struct Gap {
  const Record *convention; // the one in which the action stands
  const Record *entry;      // where the assignment starts
  ValueList registers;
  ARRAY(const ValueType *) types;
} Gap;

typedef ARRAY(Gap) Gaps;

static bool is_known(const Gaps *gaps, const Record *convention, const ValueType *type) {
  FOR_EACH (const Gap, gap, *gaps)
    FOR_EACH (const ValueType *const, known, gap->types)
      if (gap->convention == convention && *known == type) return true;
  return false;
}

static void find_gaps_from(const Model *model, const Record *entry, Gaps *gaps) {
  Tree tree = {.model = model, .tested_types = no_types(model)};
  Action root = {0};
  add_action(&tree, &root, entry, 0);
  // A convention without a stack, as for results, is meant to run out.
  if (!tree.uses_stack || tree.is_too_large) return;

  FOR_EACH (const Action *const, goal, tree.register_actions) {
    const Action *holder = *goal;
    while (holder->kind != ACTION_LIST) holder = holder->parent;
    Gap gap = {.convention = holder->record,
               .entry = entry,
               .registers = value_list(record_field((*goal)->record, "RegList"))};
    FOR_EACH_BIT (row, tree.tested_types, model->value_types.count) {
      const ValueType *type = &model->value_types.items[row];
      if (!is_known(gaps, gap.convention, type) && falls_through(model, &root, *goal, row))
        PUSH(model->arena, gap.types, type);
    }
    if (gap.types.count) PUSH(model->arena, *gaps, gap);
  }
}

static Gaps find_gaps(const Model *model) {
  BitWord *is_helper = bitset_new(model->arena, all_defs(model->records).count);
  RecordList delegations = defs_derived_from(model->records, "CCDelegateTo");
  FOR_EACH (const Record *const, delegation, delegations) {
    const Record *helper = value_def(record_field(*delegation, "CC"));
    if (helper && !flag_field(helper, "Entry")) bitset_add(is_helper, record_index(helper));
  }

  Gaps gaps = {0};
  RecordList conventions = defs_derived_from(model->records, "CallingConv");
  FOR_EACH (const Record *const, convention, conventions)
    if (!bitset_has(is_helper, record_index(*convention)))
      find_gaps_from(model, *convention, &gaps);
  return gaps;
}

void audit_convention_gap(Checker *checker) {
  const Model *model = checker->model;
  Gaps gaps = find_gaps(model);
  FOR_EACH (const Gap, gap, gaps) {
    Buffer types = {.arena = model->arena};
    FOR_EACH (const ValueType *const, type, gap->types)
      put_format(&types, "%s%s", types.size ? ", " : "", (*type)->name);
    report_joint_finding(checker, gap->convention, gap->entry,
                         "%s gives %s the registers %s to %s, and no place once they are taken",
                         record_name(gap->convention), buffer_string(&types),
                         value_to_string(model->arena, gap->registers.items[0]),
                         value_to_string(model->arena, LAST(gap->registers)));
    if (gap->entry != gap->convention)
      add_note(checker, gap->entry, "where the assignment starts from %s", record_name(gap->entry));
    add_fix(checker, "add a CCAssignToStack for %s after the registers", buffer_string(&types));
  }
}
