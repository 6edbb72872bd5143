// frame-register: a register of the Frame that is also put to a use which its role rules out.
#include "tdgen/check/checks.h"
#include "tdgen/check/pattern_steps.h"
#include "tdgen/check/recipe_uses.h"
#include "tdgen/model/calls/calls.h"
#include "tdgen/model/recipes/frame.h"

static const Register *register_at(const Model *model, TdbRegister reg) {
  return &model->registers.items[reg];
}

// Conventions

static void check_unshared_scratch(Checker *checker, const Register *scratch) {
  const Model *model = checker->model;
  if (is_free_for_steps(model, scratch)) return;
  report_finding(checker, model->frame->record,
                 "%s is the Scratch, which is written without being saved, but it overlaps a "
                 "register that is callee-saved or not reserved",
                 scratch->name);
  add_fix(checker, "choose one that is wholly in Reserved, and not in CalleeSavedRegs");
}

static void check_kept_by_callees(Checker *checker, const char *role, const Register *reg) {
  const Model *model = checker->model;
  bool has_calls = model->patterns->by_root[TDB_G_CALL].count;
  if (!has_calls || reg->is_reserved || bitset_has(model->calls->preserved_registers, reg->id))
    return;
  report_finding(checker, model->frame->record, "%s is the %s, but a call may overwrite it",
                 reg->name, role);
  add_fix(checker, "add %s to CalleeSavedRegs", reg->name);
}

static void check_not_passed_in(Checker *checker, const char *role, const Register *reg) {
  const Model *model = checker->model;
  FOR_EACH (const ActionList, list, model->calls->lists)
    for (uint32_t row = 0; row < list->actions.count; row++) {
      const TdbAction *action = &list->actions.items[row];
      const Record *written = list->origins.items[row].action;
      if (!record_is_a(written, "CCAssignToReg") && !record_is_a(written, "CCAssignToRegBlock"))
        continue;
      for (unsigned i = 0; i < action->register_count; i++) {
        if (!registers_overlap(model, reg->id, action->registers[i])) continue;
        const Record *convention = list->origins.items[row].convention;
        report_joint_finding(checker, convention, model->frame->record,
                             "%s passes a value in %s, which the frame's code overwrites",
                             describe_record(model, convention),
                             register_at(model, action->registers[i])->name);
        add_note(checker, model->frame->record, "%s is the %s", reg->name, role);
        add_fix(checker, "choose another register for one of the two");
        return;
      }
    }
}

// Instructions

static bool reports_silent_call(Checker *checker, const Pattern *pattern) {
  const Model *model = checker->model;
  const Register *link = register_at(model, model->frame->tables.return_address);
  FOR_EACH (const Step, step, recipe_of(model, pattern)->steps) {
    const Instruction *call = instruction_at(model, step->opcode);
    if (!call || (call->flags & (TDB_CALL | TDB_RETURN)) != TDB_CALL ||
        step_accesses(model, step, link->id, true))
      continue;
    report_joint_finding(checker, call->record, pattern->record,
                         "%s leaves the return address in %s, and the allocator would keep a value "
                         "there, since it is callee-saved",
                         call->name, link->name);
    add_fix(checker, "add %s to the Defs of %s, or take it out of CalleeSavedRegs", link->name,
            call->name);
    return true;
  }
  return false;
}

static bool reports_held_scratch(Checker *checker, const Recipe *recipe) {
  const Model *model = checker->model;
  const Register *scratch = register_at(model, model->frame->tables.scratch);
  bool is_set = false;
  FOR_EACH (const Step, step, recipe->steps) {
    if (is_set && step_accesses(model, step, scratch->id, false)) {
      report_finding(checker, recipe->origin,
                     "%s is the Scratch, so a reload between these steps may overwrite it",
                     scratch->name);
      note_step(checker, recipe, step);
      add_fix(checker, "use a new register, or a pseudo that expands after allocation");
      return true;
    }
    is_set |= step_accesses(model, step, scratch->id, true);
  }
  return false;
}

static bool reports_scratch_in_pattern(Checker *checker, const Pattern *pattern) {
  return reports_held_scratch(checker, recipe_of(checker->model, pattern));
}

// Addresses. Where an offset does not fit, the operand that had the frame object becomes Scratch.

// By instruction, a bit for each of its first slots.
typedef uint64_t SlotSet;

static void note_address(const Model *model, SlotSet *addresses, const Step *step, uint32_t slot) {
  const Instruction *instruction = instruction_at(model, step->opcode);
  if (instruction && slot <= LAST_OPERAND_BIT)
    addresses[instruction_row(instruction)] |= (SlotSet)1 << slot;
}

static const SlotSet *find_addresses(const Model *model, RecipeUses uses) {
  SlotSet *addresses = NEW_ARRAY(model->arena, SlotSet, model->instructions.count);
  FOR_EACH (const Pattern *const, pattern, model->patterns->all)
    FOR_EACH (const Step, step, recipe_of(model, *pattern)->steps)
      for (uint32_t i = 0; i < step->sources.count; i++)
        if (may_be_frame_object(*pattern, step->sources.items[i]))
          note_address(model, addresses, step, i);
  FOR_EACH (const RecipeUse, use, uses)
    FOR_EACH (const Step, step, use->recipe->steps)
      for (uint32_t i = 0; use->in_slot && i < step->sources.count; i++)
        if (step->sources.items[i].kind == TDB_FROM_BOUND &&
            step->sources.items[i].index == use->slot_count)
          note_address(model, addresses, step, i);
  return addresses;
}

static void check_lost_address(Checker *checker, const RecipeUse *use, SlotSet addresses) {
  Model *model = checker->model;
  const Register *scratch = register_at(model, model->frame->tables.scratch);
  TdbExprId is_lost = EXPR_FALSE;
  FOR_EACH (const Step, step, use->recipe->steps) {
    FOR_EACH (const TdbSource, source, step->sources) {
      if (source->kind != TDB_FROM_BOUND || source->index > LAST_OPERAND_BIT ||
          !(addresses >> source->index & 1))
        continue;
      TdbExprId claim = both_expr(model, is_lost, step_runs(model, use, step));
      claim = assuming_register(model, claim, source->index, scratch->id);
      if (!find_witness(model, claim, 0)) continue;
      report_joint_finding(
          checker, use->recipe->origin, use->declarer,
          "%s overwrites %s before it reads $%s, which is %s for a far frame object", use->name,
          scratch->name, use->slots[source->index].name, scratch->name);
      note_step(checker, use->recipe, step);
      add_fix(checker, "reserve another register for these steps, or give the pseudo a further "
                       "result that is an early clobber");
      return;
    }
    if (step_accesses(model, step, scratch->id, true))
      is_lost = either_expr(model, is_lost, step->guard);
  }
}

static void check_scratch(Checker *checker, const Register *scratch) {
  Model *model = checker->model;
  check_unshared_scratch(checker, scratch);
  check_not_passed_in(checker, "Scratch", scratch);
  check_each_pattern(checker, reports_scratch_in_pattern);
  RecipeUses uses = list_recipe_uses(model);
  const SlotSet *addresses = find_addresses(model, uses);
  FOR_EACH (const RecipeUse, use, uses) {
    if (use->is_before_allocation)
      reports_held_scratch(checker, use->recipe);
    else if (use->pseudo)
      check_lost_address(checker, use, addresses[instruction_row(use->pseudo)]);
  }
}

void check_frame_register(Checker *checker) {
  const Model *model = checker->model;
  const TdbFrameTables *frame = &model->frame->tables;
  if (!model->frame->record) return;
  check_kept_by_callees(checker, "FramePointer", register_at(model, frame->frame_pointer));
  check_kept_by_callees(checker, "BasePointer", register_at(model, frame->base_pointer));
  check_not_passed_in(checker, "FramePointer", register_at(model, frame->frame_pointer));
  check_not_passed_in(checker, "BasePointer", register_at(model, frame->base_pointer));
  if (frame->scratch) check_scratch(checker, register_at(model, frame->scratch));
  if (!frame->return_address) return;
  const Register *link = register_at(model, frame->return_address);
  check_not_passed_in(checker, "ReturnAddress", link);
  if (!link->is_reserved && bitset_has(model->calls->preserved_registers, link->id))
    check_each_pattern(checker, reports_silent_call);
}
