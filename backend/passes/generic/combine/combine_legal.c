// The combiner that runs after the legalizer. It removes the extensions and masks that widening
// left, and moves an extension to where the selector can fold it into a load or an operation.
#include "passes/generic/legalizer/legalizer.h"
#include "passes/passes.h"

static bool is_extension(const Instr *instr) {
  return instr->opcode == TDB_G_ZEXT || instr->opcode == TDB_G_SEXT;
}

static bool is_free(const Rewriter *rewriter, const Instr *extension, const Instr *def) {
  const TdbLegalityTables *legality = rewriter->legality;
  TdbTypeId from = type_id_of(rewriter->function, extension->operands[1].reg);
  TdbTypeId to = type_id_of(rewriter->function, extension->operands[0].reg);
  for (unsigned i = 0; i < legality->free_extension_count; i++) {
    const TdbFreeExtension *row = &legality->free_extensions[i];
    if (row->operation == def->opcode && row->extension == extension->opcode && row->from == from &&
        row->to == to)
      return true;
  }
  return false;
}

// The value gets an extension right after its definition as its only use. Its other readers
// truncate that.
static Register extend_at_def(Rewriter *rewriter, const Instr *extension) {
  Function *function = rewriter->function;
  Register narrow = extension->operands[1].reg;
  Instr *def = def_of(function, narrow);
  if (!def || !extension->block || def->memory.ordering ||
      (def->next == extension && has_one_use(rewriter, narrow)) ||
      !is_free(rewriter, extension, def))
    return NO_REGISTER;

  Builder after = builder_after_def(function, def);
  Register computed = new_value_with_id(function, type_id_of(function, narrow));
  set_register(function, def, &def->operands[0], computed);
  Register wide = build_unary(&after, extension->opcode,
                              type_of(function, extension->operands[0].reg), computed);
  Instr *truncation = BUILD(&after, TDB_G_TRUNC, def_operand(narrow), use_operand(wide));
  PUSH(function->arena, rewriter->maybe_dead, truncation);
  virtual_of(function, computed)->is_divergent = virtual_of(function, wide)->is_divergent =
      virtual_of(function, narrow)->is_divergent;
  return wide;
}

static Register improve_legal(Rewriter *rewriter, Instr *instr) {
  // A phi that was kept whole for its floats may no longer show them.
  if (is_phi(instr)) return NO_REGISTER;
  Register value = legalize_instr(rewriter, instr);
  return value || !is_extension(instr) ? value : extend_at_def(rewriter, instr);
}

// The legalizer has simplified all that it emitted, but could not see through phis that it had yet
// to connect, nor through the extensions that this pass moves.
static bool may_be_redundant(const Rewriter *rewriter, const Instr *instr) {
  if (instr->opcode != TDB_G_ANYEXT) return is_extension(instr) || instr->opcode == TDB_G_PHI;
  return def_if(rewriter, instr->operands[1].reg, TDB_G_TRUNC);
}

void combine_legal(Function *function) { run_legalizer(function, improve_legal, may_be_redundant); }
