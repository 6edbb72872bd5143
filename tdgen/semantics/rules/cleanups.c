// A Cleanup runs among the arguments of a call, or the results of a return, and must keep them.
#include "tdgen/model/instructions/hazards.h"
#include "tdgen/semantics/rules/comparison.h"
#include "tdgen/semantics/rules/rules.h"

static void state_cleanup(Claim *claim, const Rule *rule) {
  const Model *model = claim->model;
  const RegisterClass *after = &model->classes.items[rule->cleanup->after];
  Side wanted = start_side(claim, NULL), got = start_side(claim, &wanted);
  run_recipe(&got, &model->recipes.items[rule->cleanup->recipe], NULL, new_span(claim));
  if (!compare_events(&got)) return;
  BitWord *members = bitset_new(claim->arena, claim->cells.count);
  for (uint32_t i = 0; i < claim->cells.count; i++) {
    TdbRegister whole = claim->cells.items[i].reg;
    if (!class_has(after, whole)) continue;
    bitset_add(members, i);
    FOR_EACH (const TdbSubRegister, sub, model->registers.items[whole].subs) {
      Argument part = fixed_register(claim, sub->reg);
      if (sub->index)
        compare_register(&wanted, &got, part, part, false, model->registers.items[sub->reg].name);
    }
  }
  compare_cells(&got, members);
}

void add_cleanup_rules(Model *model, Rules *rules) {
  FOR_EACH (const TdbCleanup, cleanup, model->hazards->cleanups)
    add_recipe_rule(model, rules,
                    (Rule){"Cleanup", .state_case = state_cleanup, .cleanup = cleanup},
                    cleanup->recipe);
}
