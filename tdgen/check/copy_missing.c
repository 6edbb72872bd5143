// copy-missing: a copy, a spill or a reload that can be needed and has no rule.
#include "tdgen/check/checks.h"
#include "tdgen/check/copy_needs.h"
#include "tdgen/check/recipe_uses.h"
#include "tdgen/legality/vectors.h"
#include "tdgen/model/recipes/frame.h"
#include "tdgen/patterns/patterns.h"

// Bit sets by register: the sources that are known to need no further look, for each destination.
typedef struct Settled {
  Model *model;
  BitWord **sources;
  TdbExprId refuted; // the last claim of a gap, which a class's next pair mostly makes again
} Settled;

static BitWord *settled_sources(Settled *settled, TdbRegister to) {
  const Model *model = settled->model;
  if (!settled->sources[to])
    settled->sources[to] = bitset_new(model->arena, model->registers.count);
  return settled->sources[to];
}

static void settle(Settled *settled, const RegisterClass *to, const RegisterClass *from) {
  size_t words = bitset_words(settled->model->registers.count);
  FOR_EACH (const TdbRegister, member, to->members) {
    BitWord *sources = settled_sources(settled, *member);
    for (size_t i = 0; i < words; i++) sources[i] |= from->member_set[i];
  }
}

static Settled settle_what_is_stated(Model *model) {
  Settled settled = {model, NEW_ARRAY(model->arena, BitWord *, model->registers.count), EXPR_FALSE};
  FOR_EACH (const CopyRule, rule, model->rewrites.copies)
    if (rule->guard == EXPR_TRUE) settle(&settled, rule->to, rule->from);
  FOR_EACH (const ImpossibleCopy, excuse, model->rewrites.impossible_copies)
    settle(&settled, excuse->to, excuse->from);
  return settled;
}

static uint32_t base_class_bits(const Model *model, TdbRegister reg) {
  const RegisterClass *base = model->registers.items[reg].base_class;
  return base ? base->bits : 0;
}

// The engine copies between two sizes through the wider register's low part.
static TdbRegister narrowed(const Model *model, TdbRegister reg, TdbRegister other) {
  FOR_EACH (const TdbSubRegister, sub, model->registers.items[reg].subs) {
    const SubIndex *index = &model->sub_indices.items[sub->index];
    if (sub->index && !index->offset && index->bits == base_class_bits(model, other))
      return sub->reg;
  }
  return reg;
}

static TdbExprId some_rule_applies(Model *model, TdbRegister to, TdbRegister from) {
  TdbExprId applies = to == from ? EXPR_TRUE : EXPR_FALSE;
  IndexArray rows = copies_to_try(model, to, from);
  FOR_EACH (const uint32_t, row, rows) {
    const CopyRule *rule = &model->rewrites.copies.items[*row];
    if (class_has(rule->to, to) && class_has(rule->from, from))
      applies = either_expr(model, applies, rule->guard);
  }
  return applies;
}

// The case in which no rule takes the pair, or null.
static const Witness *find_gap(Settled *settled, TdbRegister to, TdbRegister from) {
  Model *model = settled->model;
  if (bitset_has(settled_sources(settled, to), from)) return NULL;
  bitset_add(settled_sources(settled, to), from);
  TdbRegister low_to = narrowed(model, to, from), low_from = narrowed(model, from, to);
  if ((low_to != to || low_from != from) && bitset_has(settled_sources(settled, low_to), low_from))
    return NULL;
  TdbExprId applies = either_expr(model, some_rule_applies(model, to, from),
                                  some_rule_applies(model, low_to, low_from));
  const Register *registers = model->registers.items;
  TdbExprId is_asked = both_expr(model, where_class_is_used(model, registers[to].base_class),
                                 where_class_is_used(model, registers[from].base_class));
  TdbExprId claim = both_expr(model, is_asked, not_expr(model, applies));
  if (claim == settled->refuted) return NULL;
  const Witness *witness = find_witness(model, claim, baseline_features(model));
  if (!witness) settled->refuted = claim;
  return witness;
}

static const RegisterClass *class_to_suggest(const Model *model, CopyEnd end, TdbRegister reg) {
  const RegisterClass *named = class_of(model, find_latest_def(model->records, text_of(end.name)));
  return named ? named : model->registers.items[reg].base_class;
}

static void report_gap(Checker *checker, Settled *settled, const CopyNeed *need, TdbRegister to,
                       TdbRegister from, const Witness *witness) {
  const Model *model = checker->model;
  const Register *registers = model->registers.items;

  report_finding(checker, need->record, "no Copy takes %s to %s%s, but %s", need->from.name,
                 need->to.name, when_clause(model, NULL, witness), need->reason);
  add_note_at(checker, NOWHERE, "for one, %s may have to be copied to %s", registers[from].name,
              registers[to].name);
  const RegisterClass *to_class = class_to_suggest(model, need->to, to);
  const RegisterClass *from_class = class_to_suggest(model, need->from, from);
  if (!to_class || !from_class) {
    add_fix(checker, "put %s in a class, and give that a Copy",
            registers[to_class ? from : to].name);
    return;
  }
  add_fix(checker, "add 'def : Copy<%s, %s, [steps]>;', or a NoCopy that says why none is needed",
          to_class->name, from_class->name);
  if (!checker->is_muted) settle(settled, to_class, from_class);
}

static void check_need(Checker *checker, Settled *settled, const CopyNeed *need) {
  const Model *model = checker->model;
  BitWord *sources = bitset_new(model->arena, model->registers.count);
  FOR_EACH (const TdbRegister, from, need->from.registers) bitset_add(sources, *from);
  FOR_EACH (const TdbRegister, to, need->to.registers) {
    if (bitset_is_subset(sources, settled_sources(settled, *to), model->registers.count)) continue;
    FOR_EACH (const TdbRegister, from, need->from.registers) {
      const Witness *witness = find_gap(settled, *to, *from);
      if (!witness) continue;
      report_gap(checker, settled, need, *to, *from, witness);
      return;
    }
  }
}

// The NoCopy that keeps some of the registers in `given` from a slot, or null.
static const ImpossibleCopy *copy_ruled_out(const Model *model, const RegisterClass *taken,
                                            const RegisterClass *given, TdbSource source) {
  FOR_EACH (const ImpossibleCopy, copy, model->rewrites.impossible_copies) {
    if (first_member_outside(taken, copy->to)) continue;
    FOR_EACH (const TdbRegister, member, given->members) {
      TdbRegister reg = source_register(model, source, *member);
      if (class_has(copy->from, reg) && !class_has(copy->to, reg)) return copy;
    }
  }
  return NULL;
}

static bool reports_ruled_out(Checker *checker, const Pattern *pattern, const Step *step) {
  const Model *model = checker->model;
  const Instruction *instruction = instruction_at(model, step->opcode);
  for (uint32_t i = 0; instruction && i < instruction->slots.count; i++) {
    const RegisterClass *taken = instruction->slots.items[i].type->reg_class;
    FOR_EACH (const PatternNode, node, pattern->tree.nodes) {
      TdbSource source = step->sources.items[i];
      bool fills_slot = node->kind == NODE_VALUE && node->reg_class && taken &&
                        source.kind == TDB_FROM_BOUND && source.index == node->slot;
      const ImpossibleCopy *copy =
          fills_slot ? copy_ruled_out(model, taken, node->reg_class, source) : NULL;
      if (!copy) continue;
      report_finding(checker, pattern->record,
                     "a value in %s goes to $%s of %s (%s), which needs a copy from %s to %s",
                     node->reg_class->name, instruction->slots.items[i].name, instruction->name,
                     taken->name, copy->from->name, copy->to->name);
      add_note(checker, copy->record, "this says that there is none");
      add_fix(checker, "match the value in %s", taken->name);
      return true;
    }
  }
  return false;
}

static void check_ruled_out_copies(Checker *checker) {
  const Model *model = checker->model;
  const Record *reported = NULL;
  FOR_EACH (const Pattern *const, pattern, model->patterns->all)
    FOR_EACH (const Step, step, recipe_of(model, *pattern)->steps)
      if ((*pattern)->record != reported && reports_ruled_out(checker, *pattern, step))
        reported = (*pattern)->record;
}

static bool is_within_reported(const Model *model, const BitWord *reported,
                               const RegisterClass *reg_class) {
  FOR_EACH_BIT (id, reported, model->classes.count)
    if (is_subclass(reg_class, &model->classes.items[id])) return true;
  return false;
}

static void check_spills(Checker *checker) {
  const Model *model = checker->model;
  const Record *const *users = find_class_users(model);
  BitWord *reported = bitset_new(model->arena, model->classes.count);
  FOR_EACH (const RegisterClass, reg_class, model->classes) {
    const Record *user = users[reg_class->id];
    if (!user || find_spill_rule(model, reg_class) ||
        is_within_reported(model, reported, reg_class))
      continue;
    bitset_add(reported, reg_class->id);
    report_joint_finding(checker, reg_class->record, user,
                         "no Spill stores and reloads %s, but %s puts values there",
                         reg_class->name, describe_record(model, user));
    add_fix(checker, "add 'def : Spill<%s, store, load>;'", reg_class->name);
  }
}

void check_copy_missing(Checker *checker) {
  Model *model = checker->model;
  Settled settled = settle_what_is_stated(model);
  CopyNeeds needs = list_copy_needs(model);
  FOR_EACH (const CopyNeed, need, needs) check_need(checker, &settled, need);
  if (model->rewrites.impossible_copies.count) check_ruled_out_copies(checker);
  // Without a stack, a function that runs out of registers is refused.
  if (model->frame->record) check_spills(checker);
}
