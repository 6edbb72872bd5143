// The combiner that runs after the legalizer. It removes the extensions and masks that widening
// left, and gives each narrow load one extension that the selector can fold into it.
#include "passes/legalizer/legalizer.h"
#include "passes/passes.h"

static bool is_extension(const Instr *instr) {
  return instr->opcode == TDB_G_ZEXT || instr->opcode == TDB_G_SEXT;
}

// The load gets an extension right after it as its only use. Its other readers truncate that.
static Register extend_at_load(Rewriter *rewriter, const Instr *extension) {
  Function *function = rewriter->function;
  Register narrow = extension->operands[1].reg;
  Instr *load = def_if(rewriter, narrow, TDB_G_LOAD);
  if (!load || !extension->block || load->memory.ordering ||
      (load->next == extension && has_one_use(rewriter, narrow)))
    return NO_REGISTER;

  Builder after = builder_after_def(function, load);
  Register loaded = new_value(function, type_of(function, narrow));
  set_register(function, load, &load->operands[0], loaded);
  Register wide =
      build_unary(&after, extension->opcode, type_of(function, extension->operands[0].reg), loaded);
  BUILD(&after, TDB_G_TRUNC, def_operand(narrow), use_operand(wide));
  virtual_of(function, loaded)->is_divergent = virtual_of(function, wide)->is_divergent =
      virtual_of(function, narrow)->is_divergent;
  return wide;
}

static Register improve_legal(Rewriter *rewriter, Instr *instr) {
  Register value = legalize_instr(rewriter, instr);
  return value || !is_extension(instr) ? value : extend_at_load(rewriter, instr);
}

// The legalizer has simplified all that it emitted, but could not see through phis that it had yet
// to connect, nor through the loads that this pass extends.
static bool may_be_redundant(Rewriter *rewriter, const Instr *instr) {
  if (instr->opcode != TDB_G_ANYEXT)
    return is_extension(instr) || instr->opcode == TDB_G_PHI || instr->opcode == TDB_COPY;
  return def_if(rewriter, instr->operands[1].reg, TDB_G_TRUNC);
}

void combine_legal(Function *function) { run_legalizer(function, improve_legal, may_be_redundant); }
