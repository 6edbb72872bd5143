// convention-gap: a type that gets argument registers, and has nowhere to go when they run out.
#include "tdgen/check/checks.h"
#include "tdgen/model/calls/trials.h"
#include "tdgen/model/recipes/frame.h"

static const Record *convention_of(const ActionList *list, const TdbAction *action) {
  return list->origins.items[action - list->actions.items].convention;
}

static void report_no_stack(Checker *checker, const ActionList *list, const Trial *trial) {
  const Model *model = checker->model;
  const TdbAction *culprit = trial->assignment.culprit;
  const Record *holder = convention_of(list, culprit);
  Portion left = trial->assignment.unplaced;
  left.flags = 0;
  report_joint_finding(checker, holder, list->record,
                       "%s passes a %s argument in %s and the registers after it, and has no place "
                       "for one when they run out",
                       describe_record(model, holder), describe_argument(model, &trial->argument),
                       model->registers.items[culprit->registers[0]].name);
  if (holder != list->record)
    add_note(checker, list->record, "%s delegates to it", describe_record(model, list->record));
  add_fix(checker, "add CCIfType<[%s], CCAssignToStack<0, 0>> after the registers",
          describe_argument(model, &left));
}

static void report_no_fit(Checker *checker, const ActionList *list, const Trial *trial) {
  const Model *model = checker->model;
  const TdbAction *culprit = trial->assignment.culprit;
  const Record *holder = convention_of(list, culprit);
  const char *fault = "converts it to a narrower type";
  if (culprit->kind == TDB_ASSIGN_TO_STACK) fault = "gives it a stack slot that is too small";
  if (culprit->kind >= TDB_PASS_BYVAL) fault = "passes it byval, though it is not marked so";
  if (culprit->kind == TDB_SPLIT || culprit->kind == TDB_SPLIT_LANES)
    fault = "splits it without end, or after CCPassIndirect";
  report_joint_finding(checker, holder, list->record, "a %s has no place, because %s %s",
                       describe_argument(model, &trial->argument), describe_record(model, holder),
                       fault);
  add_fix(checker, "test for the type before that action, with CCIfType or CCIfVector");
}

// The width of the widest class that holds the register.
static unsigned widest_class_bits(const Model *model, TdbRegister reg) {
  unsigned bits = 0;
  FOR_EACH (const RegisterClass, reg_class, model->classes)
    if (reg_class->id && class_has(reg_class, reg) && reg_class->bits > bits)
      bits = reg_class->bits;
  return bits;
}

static bool reports_narrow_register(Checker *checker, const ActionList *list, const Trial *trial) {
  const Model *model = checker->model;
  FOR_EACH (const Placement, place, trial->assignment.places) {
    if (place->kind != PLACE_REGISTER) continue;
    unsigned bits = widest_class_bits(model, place->reg);
    if (bits >= portion_bits(&place->portion)) continue;
    report_finding(checker, list->record, "%s puts %u bits of a %s in %s, which holds %u",
                   describe_record(model, list->record), portion_bits(&place->portion),
                   describe_argument(model, &trial->argument),
                   model->registers.items[place->reg].name, bits);
    add_fix(checker, "use a wider register, or CCSplitToType before it");
    return true;
  }
  return false;
}

static void check_list(Checker *checker, const ActionList *list, bool may_run_out) {
  const Model *model = checker->model;
  BitWord *reported = bitset_new(model->arena, list->actions.count);
  Trials trials = try_convention(model, list);
  FOR_EACH (const Trial, trial, trials) {
    if (reports_narrow_register(checker, list, trial)) return;
    const TdbAction *culprit = trial->assignment.culprit;
    // A type that no action knows is refused by name when a program passes it.
    if (!trial->has_failed || !culprit) continue;
    size_t row = (size_t)(culprit - list->actions.items);
    bool has_run_out =
        culprit->kind >= TDB_ASSIGN_TO_REGISTER && culprit->kind < TDB_ASSIGN_TO_STACK;
    if (bitset_has(reported, row) || (has_run_out && (may_run_out || !culprit->register_count)))
      continue;
    bitset_add(reported, row);
    (has_run_out ? report_no_stack : report_no_fit)(checker, list, trial);
  }
}

void check_convention_gap(Checker *checker) {
  const Model *model = checker->model;
  const CallModel *calls = model->calls;
  for (uint32_t row = 0; row < calls->lists.count; row++) {
    bool passes_arguments = false;
    FOR_EACH (const Convention, convention, calls->conventions)
      passes_arguments |= convention->arguments == row;
    // A result that runs out goes through memory, and a target without a Frame has no stack.
    check_list(checker, &calls->lists.items[row], !passes_arguments || !model->frame->record);
  }
}
