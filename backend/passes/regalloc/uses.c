// One walk over the function that finds its variables, their uses and the fixed registers. In
// regalloc.c's example:
//
//   k    written at 3, by a move from R0   read at 5, by the phi   read at 8, from a register
//   R0   fixed over [0, 3), where it holds the argument, and over [25, 27), for the result
//   R0 and R1 are clobbered at 15
//
// A phi reads at the end of each predecessor, and writes at the start of its own block. A use that
// is one end of a move names the other end as its partner, which later hints at a register.
//
// A copy between virtual registers that are each written once, as in `%b = COPY %a`, is removed
// here, and only gives a's variable a second name. Neither can change, so they can share a register
// even while both live.
#include "mir/units.h"
#include "passes/regalloc/allocator.h"
#include "passes/regalloc/forms.h"
#include "passes/regalloc/ties.h"

typedef struct Collector {
  Allocator *allocator;
  const Span *span;
  Position *unit_since; // by unit: how far its present value is marked as fixed
} Collector;

// Variables

static Variable *new_variable(Allocator *allocator, Register reg) {
  Variable **variable = &allocator->variable_of[virtual_index(reg)];
  *variable = NEW(allocator->scratch, Variable);
  (*variable)->reg_class = class_of(allocator->function, reg);
  PUSH(allocator->scratch, allocator->variables, *variable);
  return *variable;
}

static inline Variable *variable_for(Allocator *allocator, Register reg) {
  Variable *variable = allocator->variable_of[virtual_index(reg)];
  return variable ? variable : new_variable(allocator, reg);
}

static bool has_one_def(const Collector *collector, Register reg) {
  return virtual_of(collector->allocator->function, reg)->def_count < 2;
}

static bool is_undefined(const Allocator *allocator, const Operand *operand) {
  if (operand->is_undef) return true;
  if (!is_virtual(operand->reg)) return false;
  const Variable *variable = allocator->variable_of[virtual_index(operand->reg)];
  return variable && variable->is_undefined;
}

// The input whose bits are the low bits of the result, where the rest do not matter.
static const Operand *copied_operand(const Allocator *allocator, const Instr *instr) {
  const Operand *operands = instr->operands;
  if (instr->opcode == TDB_COPY) return &operands[1];
  bool widens = instr->opcode == TDB_SUBREG_TO_REG ||
                (instr->opcode == TDB_INSERT_SUBREG && is_undefined(allocator, &operands[1]));
  return widens && is_low_part(allocator, operands[3].value) ? &operands[2] : NULL;
}

static bool try_renaming(const Collector *collector, const Instr *instr) {
  Allocator *allocator = collector->allocator;
  const Operand *to = &instr->operands[0], *from = copied_operand(allocator, instr);
  if (!from || !is_virtual(to->reg) || !is_virtual(from->reg) || to->sub_index || from->is_undef ||
      !is_low_part(allocator, from->sub_index) || !has_one_def(collector, to->reg) ||
      !has_one_def(collector, from->reg) || allocator->variable_of[virtual_index(to->reg)])
    return false;
  Variable *variable = variable_for(allocator, from->reg);
  TdbClass joined =
      join_classes(allocator->file, variable->reg_class, class_of(allocator->function, to->reg));
  if (!joined) return false;
  variable->reg_class = joined;
  allocator->variable_of[virtual_index(to->reg)] = variable;
  return true;
}

static inline Use *add_use(const Collector *collector, Register reg, Position position,
                           bool is_def) {
  Allocator *allocator = collector->allocator;
  Variable *variable = variable_for(allocator, reg);
  uint32_t row = allocator->uses.count;
  PUSH(allocator->scratch, allocator->uses,
       (Use){variable, position, .frequency = collector->span->frequency, .is_def = is_def});
  *(variable->last_use ? &allocator->uses.items[variable->last_use].next : &variable->first_use) =
      row;
  variable->last_use = row;
  return &allocator->uses.items[row];
}

// Fixed registers

static void read_fixed(const Collector *collector, Register reg, Position end) {
  const TdbRegisterInfo *info = register_info(collector->allocator->target, reg);
  if (info->is_reserved) return;
  for (unsigned i = 0; i < info->unit_count; i++) {
    TdbUnit unit = info->units[i];
    Position *since = &collector->unit_since[unit];
    if (*since < collector->span->start) *since = collector->span->start;
    if (*since >= end) continue;
    take_units(&collector->allocator->fixed, unit / WORD_BITS, unit_bit(unit),
               (Segment){*since, end});
    *since = end;
  }
}

static void write_fixed(const Collector *collector, Register reg, Segment segment) {
  const TdbRegisterInfo *info = register_info(collector->allocator->target, reg);
  if (info->is_reserved) return;
  take_register(&collector->allocator->fixed, info, segment);
  for (unsigned i = 0; i < info->unit_count; i++)
    collector->unit_since[info->units[i]] = segment.end;
}

static void clobber(Timeline *fixed, const BitWord *preserved, Position position) {
  for (uint32_t word = 0; word < fixed->word_count; word++)
    take_units(fixed, word, ~preserved[word], (Segment){position, position + 1});
}

// Instructions

static bool is_constant_register(const Allocator *allocator, const Operand *operand) {
  return is_physical_operand(operand) &&
         register_info(allocator->target, operand->reg)->is_constant;
}

// A register that always holds the value is read in place of a copy of it.
static void read_constant_directly(Allocator *allocator, Instr *instr, uint32_t index) {
  Operand *operand = &instr->operands[index];
  const Variable *variable = allocator->variable_of[virtual_index(operand->reg)];
  const Instr *def = variable ? variable->recomputation : NULL;
  const TdbInstrInfo *info = info_of(allocator->function, instr);
  if (!def || def->opcode != TDB_COPY || index >= info->operand_count) return;
  const TdbOperandInfo *slot = &info->operands[index];
  Register reg = fit_register(allocator->file, def->operands[1].reg, slot->reg_class);
  if (reg && slot->tied_to < 0 && register_info(allocator->target, reg)->is_constant)
    *operand = use_operand(reg);
}

// Whether the other end of a copy can be loaded or stored in place of the virtual register.
static bool is_plain_move(const Allocator *allocator, const Instr *instr, uint32_t index) {
  const Operand *own = &instr->operands[index], *other = &instr->operands[1 - index];
  if (instr->opcode != TDB_COPY || !is_physical(other->reg) || own->sub_index) return false;
  const TdbRegisterInfo *named = register_info(allocator->target, other->reg);
  Register fitted =
      fit_register(allocator->file, other->reg, class_of(allocator->function, own->reg));
  return fitted && !named->is_reserved &&
         register_info(allocator->target, fitted)->unit_count == named->unit_count;
}

static void describe_copy(const Allocator *allocator, const Instr *instr, Use *use) {
  const Operand *from = copied_operand(allocator, instr);
  if (instr->opcode == TDB_REG_SEQUENCE && is_low_part(allocator, instr->operands[2].value))
    from = &instr->operands[1];
  if (!from || !is_low_part(allocator, from->sub_index)) return;
  if (use->is_def)
    use->partner = from->reg;
  else if (from == &instr->operands[use->operand])
    use->partner = instr->operands[0].reg;
  if (is_physical(use->partner)) use->variable->fixed_partner = use->partner;
  if (use->operand < 2 && is_plain_move(allocator, instr, use->operand)) use->kind = USE_MOVE;
}

static void note_frame_need(Allocator *allocator, const Instr *instr) {
  BlockArray *needy = &allocator->needy_blocks;
  if ((!needy->count || LAST(*needy) != instr->block) &&
      !has_flag(allocator->function, instr, TDB_RETURN))
    PUSH(allocator->scratch, *needy, instr->block);
}

// Only now is it known which registers the frame needs.
static void require_allocatable(const Allocator *allocator, const Instr *assembly, Register reg) {
  if (has_any_unit(allocator->target, allocator->excluded, reg))
    fail_in(allocator->function, assembly->source,
            "an operand of inline assembly in %s is not supported: the frame needs that register",
            register_info(allocator->target, reg)->asm_name);
}

// A tied input is moved into the result's register first, so the other inputs must be elsewhere.
static void collect_reads(const Collector *collector, Instr *instr, bool has_tie) {
  Allocator *allocator = collector->allocator;
  for (uint32_t i = 0; i < instr->operand_count; i++) {
    Operand *operand = &instr->operands[i];
    if (!is_register(operand)) {
      if (operand->kind == OPERAND_FRAME_OBJECT || operand->kind == OPERAND_CLOBBERS)
        note_frame_need(allocator, instr);
      continue;
    }
    if (operand->is_def) {
      bool keeps_rest = operand->sub_index && !operand->is_undef &&
                        allocator->variable_of[virtual_index(operand->reg)];
      if (keeps_rest) add_use(collector, operand->reg, instr->position, false)->operand = i;
      continue;
    }
    if (allocator->copies_constants && is_virtual(operand->reg))
      read_constant_directly(allocator, instr, i);
    if (is_undefined(allocator, operand)) {
      operand->is_undef = true;
    } else if (is_physical(operand->reg)) {
      if (is_inline_asm(instr)) require_allocatable(allocator, instr, operand->reg);
      read_fixed(collector, operand->reg, instr->position + 1 + has_tie);
    } else {
      Use *use = add_use(collector, operand->reg, instr->position, false);
      use->operand = (uint16_t)i;
      use->is_long = has_tie;
      if (instr->opcode < TDB_FIRST_TARGET_OPCODE) describe_copy(allocator, instr, use);
    }
  }
}

static void collect_writes(const Collector *collector, Instr *instr, bool has_tie,
                           uint32_t first_row) {
  Allocator *allocator = collector->allocator;
  bool is_terminator = instr->position + 2 == collector->span->end;
  for (uint32_t i = 0; i < instr->operand_count; i++) {
    const Operand *operand = &instr->operands[i];
    if (operand->kind == OPERAND_CLOBBERS)
      clobber(&allocator->fixed, operand->preserved, instr->position + 1);
    if (!operand->is_def || !operand->reg) continue;
    // The long reads keep a tied result from the other inputs, and it should share with its own.
    bool is_early =
        (operand->is_early_clobber && tied_operand(allocator->function, instr, i) < 0) ||
        (is_terminator && is_virtual(operand->reg));
    Position start = instr->position + !is_early;
    if (is_physical(operand->reg)) {
      write_fixed(collector, operand->reg, (Segment){start, instr->position + 2});
      continue;
    }
    Use *use = add_use(collector, operand->reg, start, true);
    use->operand = (uint16_t)i;
    use->is_long = is_early;
    if (instr->opcode < TDB_FIRST_TARGET_OPCODE) describe_copy(allocator, instr, use);
    if (has_tie) note_tie(allocator, instr, first_row);
  }
}

static void collect_instr(const Collector *collector, Instr *instr) {
  Allocator *allocator = collector->allocator;
  const Operand *result = &instr->operands[0];
  bool has_own_result =
      has_virtual_result(instr) && !result->sub_index && has_one_def(collector, result->reg);
  if (has_own_result && instr->opcode < TDB_FIRST_TARGET_OPCODE) {
    if (instr->opcode == TDB_IMPLICIT_DEF)
      variable_for(allocator, result->reg)->is_undefined = true;
    if (instr->opcode == TDB_IMPLICIT_DEF || try_renaming(collector, instr)) {
      remove_instr(allocator->function, instr);
      return;
    }
  }
  allocator->instr_at[instr->position / 2] = instr;
  bool has_tie = allocator->has_tie[instr->position / 2] |=
      has_tied_result(allocator->function, instr);
  uint32_t first_row = allocator->uses.count;
  collect_reads(collector, instr, has_tie);
  collect_writes(collector, instr, has_tie, first_row);

  bool copies_constant =
      instr->opcode == TDB_COPY && is_constant_register(allocator, &instr->operands[1]);
  if (has_own_result &&
      (copies_constant || (has_flag(allocator->function, instr, TDB_REMATERIALIZABLE) &&
                           can_recompute(allocator->function, instr)))) {
    Variable *variable = variable_for(allocator, result->reg);
    if (variable->first_use != variable->last_use) return;
    allocator->copies_constants |= copies_constant;
    variable->recomputation = instr;
    variable->recomputed_class = class_of(allocator->function, result->reg);
    allocator->uses.items[variable->last_use].kind = USE_MOVE;
  }
}

// Blocks

static void collect_phi(const Collector *collector, const Instr *phi) {
  const Cfg *cfg = &collector->allocator->cfg;
  for (uint32_t i = 1; i < phi->operand_count; i += 2) {
    Use *use = add_use(collector, phi->operands[0].reg, collector->span->start, true);
    use->kind = USE_PHI;
    use->partner = phi->operands[i].reg;
    use->frequency = edge_frequency(cfg, phi->operands[i + 1].block, phi->block);
  }
}

static void collect_outgoing(const Collector *collector) {
  const Allocator *allocator = collector->allocator;
  const Span *span = collector->span;
  for (uint32_t row = span->first_phi_input; row; row = allocator->phi_inputs.items[row].next) {
    const PhiInput *input = &allocator->phi_inputs.items[row];
    if (is_undefined(allocator, input->value)) continue;
    if (is_physical(input->value->reg)) {
      read_fixed(collector, input->value->reg, span->end);
      continue;
    }
    Use *use = add_use(collector, input->value->reg, span->end - 1, false);
    use->kind = USE_PHI;
    use->partner = input->result;
    use->frequency = edge_frequency(&allocator->cfg, span->block, input->into->block);
  }
  FOR_EACH (Block *, successor, span->block->successors)
    FOR_EACH (const Register, reg, (*successor)->live_ins) read_fixed(collector, *reg, span->end);
}

void collect_uses(Allocator *allocator) {
  const Function *function = allocator->function;
  Arena *arena = allocator->scratch;
  uint32_t count = allocator->end / 2;
  allocator->instr_at = NEW_ARRAY(arena, Instr *, count);
  allocator->span_at = NEW_ARRAY(arena, uint32_t, count);
  allocator->has_tie = NEW_ARRAY(arena, bool, count);
  allocator->is_folded = NEW_ARRAY(arena, bool, count);
  allocator->variable_of = NEW_ARRAY(arena, Variable *, function->virtuals.count);
  allocator->fixed = new_timeline(function, allocator->end);
  RESERVE(arena, allocator->variables, count);
  RESERVE(arena, allocator->uses, allocator->end + 2 * allocator->phi_inputs.count);
  PUSH(arena, allocator->uses, (Use){0});

  Collector collector = {
      allocator, .unit_since = NEW_ARRAY(arena, Position, function->target->registers->unit_count)};
  for (uint32_t i = 0; i < allocator->span_count; i++) {
    const Span *span = collector.span = &allocator->spans[i];
    for (uint32_t n = span->start / 2; n < span->end / 2; n++) allocator->span_at[n] = i;
    FOR_EACH_INSTR (instr, span->block) {
      if (is_phi(instr))
        collect_phi(&collector, instr);
      else
        collect_instr(&collector, instr);
    }
    collect_outgoing(&collector);
  }
}
