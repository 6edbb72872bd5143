// intrinsic-pattern: an intrinsic, or an overload of one, whose calls no pattern selects.
//
//   def int_acme_mix : Intrinsic<[i64], [i64, i64], [IntrNoMem]>;
//   def : Pat<(add $c, (int_acme_mix $a, $b)), (MIXADD $a, $b, $c)>;     and a call by itself?
#include "tdgen/check/checks.h"
#include "tdgen/patterns/overloads.h"

void check_intrinsic_pattern(Checker *checker) {
  const Model *model = checker->model;
  const IntrinsicModel *intrinsics = model->intrinsics;
  bool *is_used = NEW_ARRAY(model->arena, bool, intrinsics->declared.count);
  FOR_EACH (const Overload *const, overload, intrinsics->overloads) {
    const Intrinsic *intrinsic = (*overload)->intrinsic;
    is_used[intrinsic - intrinsics->declared.items] = true;
    if (patterns_of_overload(model, *overload).count) continue;
    report_finding(checker, intrinsic->record,
                   "patterns have %s only within other operations, so a call that stands alone "
                   "cannot be selected",
                   (*overload)->name);
    add_fix(checker, "add a pattern that has %s at its root", record_name(intrinsic->record));
  }
  FOR_EACH (const Intrinsic, intrinsic, intrinsics->declared) {
    if (is_used[intrinsic - intrinsics->declared.items]) continue;
    report_finding(checker, intrinsic->record, "no pattern selects %s, so no program can call it",
                   intrinsic->name);
    add_fix(checker, "make (%s ...) the Pattern of an instruction, or remove the def",
            record_name(intrinsic->record));
  }
}
