// convention-gap, on one of LLVM's descriptions.
#include "tdgen/audit/conventions.h"
#include "tdgen/check/checks.h"

void check_llvm_convention_gap(Checker *checker) {
  const Model *model = checker->model;
  LlvmConventionGaps gaps = find_llvm_convention_gaps(model);
  FOR_EACH (const LlvmConventionGap, gap, gaps) {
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
