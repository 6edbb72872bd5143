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

static bool has_decoded_instruction(const Model *model) {
  FOR_EACH (const Instruction, instruction, model->instructions)
    if (encoding_of(model, instruction)->is_decoded) return true;
  return false;
}

static void read_for_decoding(Model *model, const char *byte_order) {
  read_llvm_encodings(model, byte_order ? byte_order : "little");
  if (model->diagnostics->error_count) return;
  if (!read_llvm_features(model))
    report_warning(model->diagnostics, record_location(model->record),
                   "the instructions of %s test more than the %u features that the tables can tell "
                   "apart, so the rest count as on",
                   model->name, model->features.count);
  if (!has_decoded_instruction(model))
    error_at(model, model->record,
             "%s leaves its bits to C++: no instruction has both an Inst and a Size, so there is "
             "nothing to decode by; use --gen-c=registers,instrs",
             model->name);
  else if (!byte_order)
    report_note(model->diagnostics, NOWHERE,
                "LLVM's files state no byte order, so these tables are little-endian; "
                "--byte-order chooses");
}

// The checks do not run: their findings are warnings, which someone who wants only tables cannot
// mend.
static bool has_tables(Model *model, TableChoice tables) {
  bool decodes = false;
  FOR_EACH (const char *const, part, tables.parts) {
    decodes |= !strcmp(*part, "encodings");
    if (!strcmp(*part, "registers") || !strcmp(*part, "instrs") || !strcmp(*part, "encodings"))
      continue;
    error_at(model, model->record,
             "%s is written on LLVM's Target.td, which leaves the part '%s' to C++; use "
             "--gen-c=registers,instrs or --gen-c=encodings",
             model->name, *part);
    return false;
  }
  if (decodes) read_for_decoding(model, tables.byte_order);
  return !model->diagnostics->error_count;
}

static bool is_fit(Model *model, Purpose purpose, TableChoice tables) {
  switch (purpose) {
  case TO_WRITE_TABLES: return has_tables(model, tables);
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
