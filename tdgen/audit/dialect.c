#include "tdgen/audit/dialect.h"

#include "tdgen/audit/checks.h"
#include "tdgen/audit/readers.h"

static Reader *const READERS[] = {
    start_expressions,       read_llvm_value_types,
    read_llvm_registers,     read_llvm_register_classes,
    read_llvm_operand_types, read_llvm_instructions,
    read_llvm_expansions,    NULL,
};

// Predicates are C++, so every instruction and rule counts as one that can apply.
static TdbExprId assume_predicates(Model *model, const Scope *scope, const Record *record) {
  (void)model, (void)scope, (void)record;
  return EXPR_TRUE;
}

// The checks do not run: their findings are warnings, which someone who wants only tables cannot
// mend.
static bool has_tables(const Model *model, StringList parts) {
  FOR_EACH (const char *const, part, parts) {
    if (!strcmp(*part, "registers") || !strcmp(*part, "instrs")) continue;
    error_at(model, model->record,
             "%s is written on LLVM's Target.td, which leaves the part '%s' to C++; use "
             "--gen-c=registers,instrs",
             model->name, *part);
    return false;
  }
  return true;
}

static bool is_fit(Model *model, Purpose purpose, StringList parts) {
  switch (purpose) {
  case TO_WRITE_TABLES: return has_tables(model, parts);
  case TO_WRITE_TESTS:
    error_at(model, model->record,
             "%s is written on LLVM's Target.td, whose patterns need C++; --gen-tests takes "
             "descriptions that include \"tdgen/Target.td\"",
             model->name);
    break;
  case TO_EXPLAIN_LEGALITY:
    error_at(model, model->record,
             "%s is written on LLVM's Target.td, which leaves legality to C++", model->name);
    break;
  }
  return false;
}

const Dialect AUDITED_DIALECT = {.prelude = "LLVM's Target.td",
                                 .readers = READERS,
                                 .slot_type = llvm_slot_type,
                                 .compile_predicates = assume_predicates,
                                 .tolerates_engine_faults = true,
                                 .check = run_audit,
                                 .is_fit = is_fit};

bool is_audited(const Record *target) { return record_field(target, "InstructionSet"); }
