// pattern-shadowed, on one of LLVM's descriptions: a pattern that repeats an earlier one exactly.
#include "tdgen/audit/patterns.h"
#include "tdgen/check/checks.h"

void check_repeated_patterns(Checker *checker) {
  const Model *model = checker->model;
  RepeatedPatternsArray found = find_repeated_llvm_patterns(model);
  FOR_EACH (const RepeatedPatterns, repeats, found) {
    if (is_waived(checker, repeats->repeat)) continue;
    const char *source = value_to_string(model->arena, repeats->source);
    if (repeats->count == 1)
      report_finding_at(checker, repeats->at, NULL,
                        "the pattern for %s repeats an earlier one exactly", source);
    else
      report_finding_at(checker, repeats->at, NULL,
                        "%u patterns repeat earlier ones exactly; the first is for %s",
                        repeats->count, source);
    if (repeats->original_at == repeats->at)
      add_note_at(checker, repeats->at, "a loop or a list here makes the same pattern twice");
    else
      add_note_at(checker, repeats->original_at, "the earlier one comes from here");
    add_fix(checker, "remove one, or change what was meant to differ");
  }
}
