#include "tdgen/check/expansion_effects.h"

#include <inttypes.h>

#include "tdgen/check/checks.h"

// What has been declared for one pseudo, or reported of it, so that each fault is told once.
typedef struct Declared {
  BitWord *defs, *uses; // by unit
  TdbInstrFlags flags;
  bool is_size_reported;
} Declared;

static bool has_units(const Model *model, const BitWord *units, TdbRegister reg) {
  FOR_EACH (const TdbUnit, unit, model->registers.items[reg].units)
    if (!bitset_has(units, *unit)) return false;
  return true;
}

static Declared declared_by(const Model *model, const Instruction *pseudo) {
  Declared declared = {.defs = bitset_new(model->arena, model->unit_count),
                       .uses = bitset_new(model->arena, model->unit_count),
                       .flags = pseudo->flags | pseudo->unstated};
  FOR_EACH (const TdbRegister, reg, pseudo->implicit_defs) add_units_of(model, declared.defs, *reg);
  FOR_EACH (const TdbRegister, reg, pseudo->implicit_uses) add_units_of(model, declared.uses, *reg);
  // An operand whose class has one member declares that register.
  for (uint32_t i = 0; i < pseudo->slots.count; i++) {
    TdbRegister only = only_member(pseudo->slots.items[i].type->reg_class);
    if (only) add_units_of(model, i < pseudo->result_count ? declared.defs : declared.uses, only);
  }
  return declared;
}

static bool can_run(Model *model, const RecipeUse *use, const Step *step) {
  return find_witness(model, step_runs(model, use, step), 0) != NULL;
}

// A result whose class has one member is that register.
static void add_written_operands(const Model *model, const RecipeUse *use, const Step *step,
                                 BitWord *written) {
  for (unsigned i = 0; i < opcode_result_count(model, step->opcode); i++) {
    TdbSource source = step->sources.items[i];
    if (source.kind != TDB_FROM_BOUND) continue;
    TdbRegister only = only_member(use->slots[source.index].type->reg_class);
    if (only) add_units_of(model, written, source_register(model, source, only));
  }
}

static void check_registers(Checker *checker, const Duties *duties, const RecipeUse *use,
                            Declared *declared) {
  Model *model = checker->model;
  BitWord *written = bitset_new(model->arena, model->unit_count);
  FOR_EACH (const Step, step, use->recipe->steps) {
    RegisterAccesses accesses = fixed_registers_of(model, step);
    FOR_EACH (const RegisterAccess, access, accesses) {
      BitWord *listed = access->is_write ? declared->defs : declared->uses;
      bool is_covered = has_units(model, listed, access->reg) ||
                        (!access->is_write && has_units(model, written, access->reg));
      if (access->is_write) add_units_of(model, written, access->reg);
      const Register *reg = &model->registers.items[access->reg];
      if (is_covered || reg->is_constant || !duties->lists_register(model, use, step, *access) ||
          !can_run(model, use, step))
        continue;

      const char *name = reg->name;
      const char *field = access->is_write ? "Defs" : "Uses";
      report_joint_finding(checker, use->declarer, use->recipe->origin,
                           "%s expands to %s, which %s %s, but its %s do not list %s", use->name,
                           opcode_name(model, step->opcode), access->is_write ? "writes" : "reads",
                           name, field, name);
      note_step(checker, use->recipe, step);
      if (access->is_named && reg->is_reserved)
        add_note_at(checker, NOWHERE,
                    "%s is reserved, but it overlaps a register that is callee-saved or not "
                    "reserved",
                    name);
      add_fix(checker, "add %s to the %s of %s", name, field, use->name);
      add_units_of(model, listed, access->reg);
    }
    add_written_operands(model, use, step, written);
  }
}

static void check_flags(Checker *checker, const Duties *duties, const RecipeUse *use,
                        Declared *declared) {
  Model *model = checker->model;
  FOR_EACH (const Step, step, use->recipe->steps) {
    TdbInstrFlags needed = opcode_flags(model, step->opcode) & duties->shared_flags(use, step);
    for (const InstructionFlag *row = INSTRUCTION_FLAGS; row->field; row++) {
      if (!(needed & row->flag & ~declared->flags) || !can_run(model, use, step)) continue;
      report_joint_finding(checker, use->declarer, use->recipe->origin,
                           "%s of %s is false, but it expands to %s, for which it is true",
                           row->field, use->name, opcode_name(model, step->opcode));
      note_step(checker, use->recipe, step);
      add_fix(checker, "set %s to true%s", row->field,
              row->flag & INFERRED_FLAGS && duties->can_leave_unstated
                  ? ", or leave it unset to have it inferred"
                  : "");
      declared->flags |= row->flag;
    }
  }
}

static void check_size(Checker *checker, const Duties *duties, const RecipeUse *use,
                       Declared *declared) {
  Model *model = checker->model;
  const Instruction *pseudo = use->pseudo;
  // A real instruction's Size is that of its own encoding.
  if (!pseudo->size || !(pseudo->flags & TDB_PSEUDO) || use->is_before_allocation ||
      declared->is_size_reported)
    return;
  TdbExprId size = EXPR_FALSE;
  FOR_EACH (const Step, step, use->recipe->steps) {
    const Instruction *instruction = instruction_at(model, step->opcode);
    TdbExprId bytes = constant_expr(model, instruction ? instruction->size : 0);
    size = operator_expr(model, TDB_EXPR_ADD, size,
                         select_expr(model, step->guard, bytes, EXPR_FALSE));
  }
  TdbExprId is_over = operator_expr(model, TDB_EXPR_LT, constant_expr(model, pseudo->size), size);
  const Witness *witness =
      find_witness(model,
                   with_valid_operands(model, use->slots, use->slot_count,
                                       both_expr(model, use->applies, is_over)),
                   0);
  if (!witness) return;

  report_joint_finding(checker, use->declarer, use->recipe->origin,
                       "the Size of %s is %u, but its expansion takes %" PRId64 " bytes%s",
                       use->name, pseudo->size, evaluate_in_witness(model, witness, size),
                       when_clause(model, &use->recipe->scope, witness));
  if (use->recipe->origin != use->declarer)
    add_note(checker, use->recipe->origin, "the expansion is here");
  add_fix(checker, "raise Size, on which the reach of branches depends%s",
          duties->can_leave_unstated ? ", or leave it 0 to have it inferred" : "");
  declared->is_size_reported = true;
}

void find_undeclared_effects(Checker *checker, const Duties *duties) {
  RecipeUses uses = list_recipe_uses(checker->model);
  const Instruction *pseudo = NULL;
  Declared declared = {0};
  FOR_EACH (const RecipeUse, use, uses) {
    if (!use->pseudo) continue;
    if (use->pseudo != pseudo) declared = declared_by(checker->model, use->pseudo);
    pseudo = use->pseudo;
    check_registers(checker, duties, use, &declared);
    check_flags(checker, duties, use, &declared);
    check_size(checker, duties, use, &declared);
  }
}

static bool lists_register(const Model *model, const RecipeUse *use, const Step *step,
                           RegisterAccess access) {
  (void)step;
  const Register *reg = &model->registers.items[access.reg];
  // The allocator will see the steps themselves.
  if (use->is_before_allocation && is_in_allocatable_class(reg) && !reg->is_reserved) return false;
  // Naming a reserved register is how steps get scratch space.
  if (!access.is_named || !reg->is_reserved) return true;
  return access.is_write && !use->is_before_allocation && !is_free_for_steps(model, reg);
}

static bool branches_out(const Step *step) {
  FOR_EACH (const TdbSource, source, step->sources)
    if (source->kind == TDB_FROM_LABEL) return false;
  return true;
}

static TdbInstrFlags shared_flags(const RecipeUse *use, const Step *step) {
  TdbInstrFlags flags = ACCESS_FLAGS | TDB_SIDE_EFFECTS;
  if (!use->is_before_allocation && !(use->pseudo->flags & TDB_RETURN))
    flags |= TDB_CALL | TDB_RETURN | (branches_out(step) ? TDB_BRANCH : 0);
  return flags;
}

void check_expansion_effects(Checker *checker) {
  static const Duties DUTIES = {lists_register, shared_flags, .can_leave_unstated = true};
  find_undeclared_effects(checker, &DUTIES);
}
