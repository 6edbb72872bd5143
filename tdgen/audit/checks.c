#include "tdgen/audit/checks.h"

#include "tdgen/check/checks.h"

static const Check ROWS[] = {
    {"expansion-class", audit_expansion_class},
    {"expansion-effects", audit_expansion_effects},
    {"expansion-clobber", check_expansion_clobber},

    {"pattern-shadowed", audit_pattern_shadowed},
    {"convention-gap", audit_convention_gap},

    {"dead-let", check_dead_let},

    {"encoding-size", audit_encoding_size},
    {"encoding-unset", audit_encoding_unset},
    {"encoding-operand", audit_encoding_operand},
    {"encoding-range", check_encoding_range},
    {"decode-conflict", audit_decode_conflict},
};

static const CheckTable AUDITS = {ROWS, COUNT_OF(ROWS)};

static bool is_audit(const char *name) {
  FOR_EACH (const Check, audit, AUDITS)
    if (!strcmp(audit->name, name)) return true;
  return false;
}

void run_audit(Model *model) {
  prepare_encoding_checks(model);
  run_check_table(model, AUDITS, SEVERITY_WARNING);
  Buffer skipped = {.arena = model->arena};
  FOR_EACH (const Check, check, CHECKS)
    if (!is_audit(check->name)) put_format(&skipped, "%s%s", skipped.size ? ", " : "", check->name);
  report_note(model->diagnostics, NOWHERE,
              "%s is written on LLVM's Target.td, which leaves to C++ the facts that these checks "
              "need, so they did not run: %s",
              model->name, buffer_string(&skipped));
}
