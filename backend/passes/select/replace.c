#include "passes/select/replace.h"

#include "mir/registers.h"
#include "passes/select/flags.h"

typedef struct Replacer {
  Matcher *matcher;
  Builder builder;
  Instr *above;                 // the last instruction before the steps, or null
  Instr *folded[TDB_MAX_SLOTS]; // each before the operations that it uses
  uint32_t folded_count;
} Replacer;

Register value_in_bank(Function *function, Register original, TdbBank bank) {
  Register copy = new_value_with_id(function, type_id_of(function, original));
  virtual_of(function, copy)->bank = bank;
  virtual_of(function, copy)->is_divergent = virtual_of(function, original)->is_divergent;
  return copy;
}

static void change_bank(Replacer *replacer, Operand *value, TdbBankSet banks) {
  Function *function = replacer->builder.function;
  if (banks >> virtual_of(function, value->reg)->bank & 1) return;
  Register original = value->reg;
  value->reg =
      value_in_bank(function, original, bank_to_copy_through(replacer->matcher, value, banks));
  Builder after = replacer->builder;
  after.before = after.before->next;
  if (value->is_def)
    build_copy(&after, original, value->reg);
  else
    build_copy(&replacer->builder, value->reg, original);
}

// A pattern's steps have a single access, which stands for all that it has matched.
static void add_access(MemoryAccess *access, const MemoryAccess *other) {
  if (!other->size) return;
  if (!access->size) *access = *other;
  if (other->alignment_log2 < access->alignment_log2)
    access->alignment_log2 = other->alignment_log2;
  access->is_volatile |= other->is_volatile;
  access->is_invariant &= other->is_invariant;
  if (other->ordering > access->ordering) access->ordering = other->ordering;
}

static void note_folded(Replacer *replacer, const Operand *value, MemoryAccess *memory) {
  const Matcher *matcher = replacer->matcher;
  if (replacer->folded_count == TDB_MAX_SLOTS)
    fail_in(matcher->function, matcher->root->source,
            "a pattern and its forms fold more than %d operations", TDB_MAX_SLOTS);
  Instr *def = virtual_of(matcher->function, value->reg)->def;
  replacer->folded[replacer->folded_count++] = def;
  add_access(memory, &def->memory);
}

static void emit_form(Replacer *replacer, Match *outer, const TdbMatchRow *row,
                      MemoryAccess *memory);

// Does what the rows on the way to the pattern call for, and adds the accesses that they fold.
static inline const TdbPattern *prepare_slots(Replacer *replacer, Match *match,
                                              MemoryAccess *memory) {
  const TdbSelectorTables *tables = replacer->matcher->tables;
  for (unsigned depth = 0; replacer->matcher->leniency && depth < match->accepted->depth; depth++) {
    const TdbMatchRow *row = match->passed[depth];
    if (row->op == TDB_MATCH_BANK) change_bank(replacer, &match->slots[row->slot], row->operand);
  }
  const TdbPattern *pattern = &tables->patterns[match->accepted->operand];
  for (uint64_t depths = pattern->folding_depths; depths; depths &= depths - 1) {
    const TdbMatchRow *row = match->passed[__builtin_ctzll(depths)];
    if (row->op == TDB_MATCH_OPERATION)
      note_folded(replacer, &match->slots[row->slot], memory);
    else if (row->op == TDB_MATCH_FLAG)
      bring_into_flag(replacer->matcher, match, row, replacer->above, &replacer->builder);
    else
      emit_form(replacer, match, row, memory);
  }
  return pattern;
}

static void emit_form(Replacer *replacer, Match *outer, const TdbMatchRow *row,
                      MemoryAccess *memory) {
  const TdbSelectorTables *tables = replacer->matcher->tables;
  Function *function = replacer->builder.function;
  Match *match = outer->inner[row->slot];
  Bindings bindings = {.operands = match->slots};
  const TdbPattern *form = prepare_slots(replacer, match, &bindings.memory);
  const TdbSource *outputs = &tables->outputs[form->first_output];
  for (const TdbSource *new_one = outputs - form->temporary_count; new_one < outputs; new_one++)
    match->slots[new_one->index] = use_operand(new_virtual(function, new_one->reg_class));
  resolve_sources(&replacer->builder, outputs, tables->complex_patterns[row->operand].output_count,
                  &bindings, &outer->slots[row->inner]);
  if (function->target->recipes->recipes[form->recipe].step_count ||
      function->module->selection.recipe_runs)
    emit_recipe(&replacer->builder, form->recipe, &bindings);
  add_access(memory, &bindings.memory);
}

void replace_root(Matcher *matcher, Match *match) {
  Function *function = matcher->function;
  Instr *root = matcher->root;
  Replacer replacer;
  replacer.matcher = matcher;
  replacer.builder = (Builder){function, root->block, match->place, root->source};
  replacer.above = match->place->previous;
  replacer.folded_count = 0;
  bool passes_registers = common_instrs[root->opcode].flags & (TDB_CALL | TDB_RETURN);
  Bindings bindings = {match->slots, root->memory, passes_registers ? root : NULL};
  for (unsigned i = 0; i < match->partner_count; i++)
    add_access(&bindings.memory, &match->partners[i]->memory);
  const TdbPattern *pattern = prepare_slots(&replacer, match, &bindings.memory);
  emit_recipe(&replacer.builder, pattern->recipe, &bindings);
  remove_instr(function, root);
  for (unsigned i = 0; i < match->partner_count; i++) remove_instr(function, match->partners[i]);
  // A folded access goes even if it is volatile, since the new instruction performs it.
  for (uint32_t i = 0; i < replacer.folded_count; i++) {
    Instr *folded = replacer.folded[i];
    if (folded->block && !virtual_of(function, folded->operands[0].reg)->use_count)
      remove_instr(function, folded);
  }
}
