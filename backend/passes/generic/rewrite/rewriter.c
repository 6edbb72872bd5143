// One walk, with constants written in place for short:
//
//   comes to              reads it as       and
//   %a = G_MUL %x, 8                        emits %t = G_SHL %x, 3, and notes that %a is %t
//   %b = G_SHL %x, 3                        finds the same among the recent ones: %b is %t
//   %c = G_XOR %a, 0      G_XOR %t, 0       simplifies it: %c is %t
//   %d = G_UDIV %c, %b    G_UDIV %t, %t     keeps it
//
// The G_SHL is first a draft on the C stack, and is itself rewritten before it is inserted. So a
// lowering that emits illegal operations recurses until all are legal, and no list of work is kept.
// Only a phi can read a value that the walk has not come to, so phis are mended at the end.
#include "passes/generic/rewrite/rewriter.h"

#include "mir/cfg.h"
#include "passes/generic/rewrite/simplify.h"

// Common subexpressions

static bool is_pure_value(const Instr *instr) {
  return has_property(instr->opcode, OPERATION_PURE) &&
         common_instrs[instr->opcode].result_count == 1;
}

static Instr **recent_place(Rewriter *rewriter, const Instr *instr) {
  uint64_t hash =
      instr->opcode + ((uint64_t)type_id_of(rewriter->function, instr->operands[0].reg) << 8);
  for (uint32_t i = 1; i < instr->operand_count; i++)
    hash = hash * 8191 + instr->operands[i].reg + (uint64_t)instr->operands[i].value;
  return &rewriter->recent[(hash * HASH_MULTIPLIER >> 32) % RECENT_COUNT];
}

static bool computes_the_same(const Rewriter *rewriter, const Instr *earlier, const Instr *instr) {
  if (!earlier || earlier == instr || earlier->block != rewriter->at.block ||
      earlier->opcode != instr->opcode || earlier->operand_count != instr->operand_count)
    return false;
  for (uint32_t i = 1; i < instr->operand_count; i++) {
    const Operand *a = &earlier->operands[i], *b = &instr->operands[i];
    if (a->reg != b->reg || a->value != b->value) return false;
  }
  return type_id_of(rewriter->function, earlier->operands[0].reg) ==
         type_id_of(rewriter->function, instr->operands[0].reg);
}

// If the instruction is kept and could serve again, `place` is where to remember it.
static inline Register find_recent(Rewriter *rewriter, Instr *instr, Instr ***place) {
  if (!is_pure_value(instr)) return NO_REGISTER;
  *place = recent_place(rewriter, instr);
  return computes_the_same(rewriter, **place, instr) ? (**place)->operands[0].reg : NO_REGISTER;
}

static Register rewrite(Rewriter *rewriter, Instr *instr, Instr ***place) {
  Register value = simplify(rewriter, instr);
  if (!value) value = find_recent(rewriter, instr, place);
  return value ? value : rewriter->transform(rewriter, instr);
}

void move_back(Rewriter *rewriter, Builder place) {
  memset(rewriter->recent, 0, sizeof rewriter->recent);
  rewriter->at = place;
}

// Emitting

static Register fresh_value(Rewriter *rewriter, TdbTypeId type) {
  if (!rewriter->spare_values.count) return new_value_with_id(rewriter->function, type);
  Register reg = POP(rewriter->spare_values);
  *virtual_of(rewriter->function, reg) = (VirtualRegister){.type = type};
  return reg;
}

typedef Register Rewrite(Rewriter *rewriter, Instr *instr, Instr ***place);

__attribute__((always_inline)) static inline Register
emit_through(Rewriter *rewriter, Rewrite *improve, TdbOpcode opcode, TdbTypeId type,
             const Operand *inputs, uint32_t input_count, MemoryAccess memory) {
  Function *function = rewriter->function;
  Operand operands[1 + TDB_MAX_INPUTS];
  Instr draft = {
      .operands = operands, .opcode = opcode, .source = rewriter->at.source, .memory = memory};
  Register result = type ? fresh_value(rewriter, type) : REPLACED;
  if (type) operands[draft.operand_count++] = def_operand(result);
  for (uint32_t i = 0; i < input_count; i++) {
    operands[draft.operand_count++] = inputs[i];
    if (type && is_virtual_operand(&inputs[i]) && virtual_of(function, inputs[i].reg)->is_divergent)
      virtual_of(function, result)->is_divergent = true;
  }

  Instr **place = NULL;
  Register value = improve(rewriter, &draft, &place);
  if (value) {
    if (type) PUSH(function->arena, rewriter->spare_values, result);
    return value;
  }
  Instr *instr = build_instr(&rewriter->at, draft.opcode, operands, draft.operand_count);
  instr->memory = draft.memory;
  if (place) *place = instr;
  if (type) PUSH(function->arena, rewriter->maybe_dead, instr);
  return result;
}

static Register emit_typed(Rewriter *rewriter, TdbOpcode opcode, TdbTypeId type,
                           const Operand *inputs, uint32_t input_count, MemoryAccess memory) {
  return emit_through(rewriter, rewrite, opcode, type, inputs, input_count, memory);
}

Register emit_operation(Rewriter *rewriter, TdbOpcode opcode, unsigned bits, const Operand *inputs,
                        uint32_t input_count, MemoryAccess memory) {
  Function *function = rewriter->function;
  TdbTypeId type = scalar_id(bits);
  const Operand *value = input_count ? &inputs[opcode == TDB_G_SELECT] : NULL;
  if (bits && value && is_virtual_operand(value) && holds_vector(function, value->reg))
    type = id_of_type(&function->module->types,
                      with_lanes(scalar(bits), type_of(function, value->reg).lanes));
  return emit_typed(rewriter, opcode, type, inputs, input_count, memory);
}

Register emit_constant_like(Rewriter *rewriter, Register other, int64_t value) {
  Operand number = immediate_operand(sign_extend((uint64_t)value, bits_of(rewriter, other)));
  return emit_typed(rewriter, TDB_G_CONSTANT, type_id_of(rewriter->function, other), &number, 1,
                    (MemoryAccess){0});
}

Register emit_as_is(Rewriter *rewriter, TdbOpcode opcode, Type type, const Operand *inputs,
                    uint32_t input_count, MemoryAccess memory) {
  return emit_through(rewriter, find_recent, opcode,
                      id_of_type(&rewriter->function->module->types, type), inputs, input_count,
                      memory);
}

Register emit_with_flag(Rewriter *rewriter, TdbOpcode opcode, const Operand *inputs,
                        uint32_t input_count, Register *flag) {
  Function *function = rewriter->function;
  Operand operands[2 + TDB_MAX_INPUTS] = {
      def_operand(new_value_with_id(function, type_id_of(function, inputs[0].reg))),
      def_operand(
          new_value(function, with_lanes(scalar(1), type_of(function, inputs[0].reg).lanes)))};
  memcpy(operands + 2, inputs, input_count * sizeof *inputs);
  Instr draft = {.operands = operands,
                 .operand_count = 2 + input_count,
                 .opcode = opcode,
                 .source = rewriter->at.source};
  for (uint32_t i = 0; i < input_count; i++)
    if (virtual_of(function, inputs[i].reg)->is_divergent)
      virtual_of(function, operands[0].reg)->is_divergent =
          virtual_of(function, operands[1].reg)->is_divergent = true;
  Register value = rewrite(rewriter, &draft, &(Instr **){NULL});
  *flag = resolve(rewriter, operands[1].reg);
  if (value) return value;
  PUSH(function->arena, rewriter->maybe_dead,
       build_instr(&rewriter->at, opcode, operands, draft.operand_count));
  return operands[0].reg;
}

// Replacing and removing

static void make_all_replaceable(Rewriter *rewriter) {
  RegisterArray *replacements = &rewriter->replacements;
  uint32_t count = rewriter->function->virtuals.count;
  RESERVE(rewriter->function->arena, *replacements, count);
  memset(replacements->items + replacements->count, 0,
         (count - replacements->count) * sizeof(Register));
  replacements->count = count;
}

// The uses move at once, so that the counts are true before the readers are visited.
void replace_value(Rewriter *rewriter, Register old, Register value) {
  VirtualRegister *replaced = virtual_of(rewriter->function, old);
  virtual_of(rewriter->function, value)->use_count += replaced->use_count;
  rewriter->stale_reads += replaced->use_count;
  replaced->use_count = 0;
  if (virtual_index(old) >= rewriter->replacements.count) make_all_replaceable(rewriter);
  rewriter->replacements.items[virtual_index(old)] = value;
}

static bool resolve_inputs(Rewriter *rewriter, Instr *instr) {
  bool changed = false;
  FOR_EACH_OPERAND (operand, instr) {
    if (operand->kind != OPERAND_REGISTER || operand->is_def) continue;
    Register value = resolve(rewriter, operand->reg);
    if (value == operand->reg) continue;
    operand->reg = value;
    rewriter->stale_reads--;
    changed = true;
  }
  return changed;
}

void erase_instr(Rewriter *rewriter, Instr *instr) {
  Function *function = rewriter->function;
  remove_instr(function, instr);
  FOR_EACH_OPERAND (operand, instr) {
    if (!is_virtual_operand(operand) || operand->is_def) continue;
    const VirtualRegister *input = virtual_of(function, operand->reg);
    if (!input->use_count && input->def) PUSH(function->arena, rewriter->maybe_dead, input->def);
  }
}

// A phi may read what the walk has yet to reach, so it is spared until the walk is over.
static void erase_dead(Rewriter *rewriter, bool spares_phis) {
  while (rewriter->maybe_dead.count) {
    Instr *instr = POP(rewriter->maybe_dead);
    if (instr->block && !(spares_phis && is_phi(instr)) && is_dead(rewriter->function, instr))
      erase_instr(rewriter, instr);
  }
}

// The walk

static void replace_if_better(Rewriter *rewriter, Instr *instr) {
  Function *function = rewriter->function;
  rewriter->at = (Builder){function, instr->block, instr, instr->source};
  Instr **place = NULL;
  Register value = rewrite(rewriter, instr, &place);
  if (!value) {
    if (place) *place = instr;
    return;
  }
  if (value != REPLACED) replace_value(rewriter, instr->operands[0].reg, value);
  if (!is_phi(instr)) erase_instr(rewriter, instr);
}

static bool copies_value(const Instr *instr) {
  return instr->opcode == TDB_COPY && is_virtual(instr->operands[0].reg) &&
         is_virtual(instr->operands[1].reg);
}

// Most instructions need nothing, so this part is kept small.
__attribute__((always_inline)) static inline void visit(Rewriter *rewriter, Instr *instr) {
  Function *function = rewriter->function;
  bool changed = rewriter->stale_reads && resolve_inputs(rewriter, instr);
  if (is_phi(instr)) PUSH(function->arena, rewriter->phis, instr);
  if (is_dead_value(function, instr)) {
    PUSH(function->arena, rewriter->maybe_dead, instr);
  } else if (is_generic(instr->opcode)) {
    if (changed || !rewriter->needs_visit || rewriter->needs_visit(rewriter, instr))
      replace_if_better(rewriter, instr);
  } else if (copies_value(instr)) {
    replace_if_better(rewriter, instr);
  } else if (instr->opcode == TDB_CALL_FRAME_SETUP || instr->opcode == TDB_CALL_FRAME_DESTROY) {
    rewriter->is_in_call_frame = instr->opcode == TDB_CALL_FRAME_SETUP;
  }
}

static inline void pass_block_on(const Instr *instr) {
  if (instr->next) instr->next->block = instr->block;
}

// Telling each instruction of its new block here would take quadratic time over a run of splits.
// The walk tells them as it comes to them.
Block *split_before_unvisited(Function *function, Instr *first) {
  Block *head = first->block, *rest = split_block(function, head, NULL);
  rest->first = first;
  rest->last = head->last;
  head->last = first->previous;
  *(head->last ? &head->last->next : &head->first) = NULL;
  first->previous = NULL;
  first->block = rest;
  pass_block_on(first);
  return rest;
}

// Before `instr` is visited. What its block's phis are replaced by stands after them, and is
// skipped.
static inline Instr *next_to_visit(Rewriter *rewriter, const Instr *instr) {
  if (!is_phi(instr)) return instr->next;
  if (!instr->previous) rewriter->after_phis = first_non_phi(instr->block);
  return instr->next && is_phi(instr->next) ? instr->next : rewriter->after_phis;
}

InsertionMark mark_insertion(const Rewriter *rewriter) {
  return (InsertionMark){rewriter->at.block, instr_above(&rewriter->at)};
}

static void inherit_divergence(const Function *function, const Instr *instr) {
  if (!result_count(instr) || !is_virtual(instr->operands[0].reg)) return;
  FOR_EACH_OPERAND (operand, instr)
    if (is_virtual_operand(operand) && virtual_of(function, operand->reg)->is_divergent)
      virtual_of(function, instr->operands[0].reg)->is_divergent = true;
}

Register rewrite_inserted(Rewriter *rewriter, InsertionMark mark, Register result) {
  Function *function = rewriter->function;
  Instr *end = rewriter->at.before;
  // It has no reader yet, and must not be taken for dead.
  if (result) virtual_of(function, result)->use_count++;
  for (Instr *instr = mark.after ? mark.after->next : mark.block->first, *next; instr != end;
       instr = next) {
    pass_block_on(instr);
    next = instr->next ? next_to_visit(rewriter, instr) : instr->block->next->first;
    inherit_divergence(function, instr);
    visit(rewriter, instr);
  }
  pass_block_on(end);
  rewriter->at = builder_before(function, end);
  if (!result) return REPLACED;
  result = resolve(rewriter, result);
  virtual_of(function, result)->use_count--;
  PUSH(function->arena, rewriter->maybe_dead, def_of(function, result));
  return result;
}

void rewrite_function(Rewriter *rewriter) {
  Function *function = rewriter->function;
  BlockArray order = reverse_post_order(function);
  remove_unreachable_blocks(function, order);
  FOR_EACH (Block *, block, order) {
    // If a replacement splits the block, this goes on in its last piece.
    for (Instr *instr = (*block)->first, *next; instr; instr = next) {
      pass_block_on(instr);
      next = next_to_visit(rewriter, instr);
      rewriter->original = instr;
      visit(rewriter, instr);
      if (rewriter->maybe_dead.count) erase_dead(rewriter, true);
    }
  }
  rewriter->original = NULL;
}

void finish_rewriting(Rewriter *rewriter) {
  FOR_EACH (Instr *, phi, rewriter->phis) {
    resolve_inputs(rewriter, *phi);
    PUSH(rewriter->function->arena, rewriter->maybe_dead, *phi);
  }
  erase_dead(rewriter, false);
}
