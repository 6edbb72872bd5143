#include "passes/select/replace.h"

#include "mir/registers.h"

typedef struct Replacer {
  const Matcher *matcher;
  Builder builder;
  Instr *folded[TDB_MAX_SLOTS]; // each before the operations that it uses
  uint32_t folded_count;
} Replacer;

Register value_in_bank(Function *function, Register original, TdbBank bank) {
  Register copy = new_value(function, type_of(function, original));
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

static MemoryAccess joined(MemoryAccess access, MemoryAccess other) {
  if (!access.size) return other;
  access.is_volatile |= other.is_volatile;
  access.is_invariant &= !other.size || other.is_invariant;
  if (other.ordering > access.ordering) access.ordering = other.ordering;
  return access;
}

static MemoryAccess emit_form(Replacer *replacer, Match *outer, const TdbMatchRow *row);

// Does what the rows on the way to the pattern call for, and gives the access that they folded.
static MemoryAccess prepare_slots(Replacer *replacer, Match *match, MemoryAccess memory) {
  const Matcher *matcher = replacer->matcher;
  for (unsigned depth = 0; depth < match->accepted->depth; depth++) {
    const TdbMatchRow *row = &matcher->tables->rows[match->passed[depth]];
    if (row->op == TDB_MATCH_OPERATION) {
      Instr *def = def_of(matcher->function, match->slots[row->slot].reg);
      if (def->memory.size) memory = joined(memory, def->memory);
      if (replacer->folded_count == TDB_MAX_SLOTS)
        fail_in(matcher->function, matcher->root->source,
                "a pattern and its forms fold more than %d operations", TDB_MAX_SLOTS);
      replacer->folded[replacer->folded_count++] = def;
    } else if (row->op == TDB_MATCH_COMPLEX) {
      memory = joined(memory, emit_form(replacer, match, row));
    } else if (row->op == TDB_MATCH_BANK && matcher->leniency) {
      change_bank(replacer, &match->slots[row->slot], row->operand);
    }
  }
  return memory;
}

static MemoryAccess emit_form(Replacer *replacer, Match *outer, const TdbMatchRow *row) {
  const TdbSelectorTables *tables = replacer->matcher->tables;
  Function *function = replacer->builder.function;
  Match *match = outer->inner[row->slot];
  const TdbPattern *form = &tables->patterns[match->accepted->operand];
  Bindings bindings = {match->slots, prepare_slots(replacer, match, (MemoryAccess){0}), NULL};
  for (unsigned i = 0; i < tables->complex_patterns[row->operand].output_count; i++) {
    TdbSource output = tables->outputs[form->first_output + i];
    if (output.kind == TDB_FROM_TEMPORARY) {
      if (output.reg_class)
        match->slots[output.index] = use_operand(new_virtual(function, output.reg_class));
      output = (TdbSource){TDB_FROM_BOUND, output.index, .sub_index = output.sub_index};
    }
    outer->slots[row->inner + i] = resolve_source(&replacer->builder, &output, &bindings);
  }
  emit_recipe(&replacer->builder, form->recipe, &bindings);
  return bindings.memory;
}

void replace_root(const Matcher *matcher, Match *match) {
  Function *function = matcher->function;
  Instr *root = matcher->root;
  Replacer replacer;
  replacer.matcher = matcher;
  replacer.builder = (Builder){function, root->block, root, root->source};
  replacer.folded_count = 0;
  MemoryAccess memory = prepare_slots(&replacer, match, root->memory);
  emit_recipe(&replacer.builder, matcher->tables->patterns[match->accepted->operand].recipe,
              &(Bindings){match->slots, memory, root});
  remove_instr(function, root);
  // A folded access goes even if it is volatile, since the new instruction performs it.
  for (uint32_t i = 0; i < replacer.folded_count; i++) {
    Instr *folded = replacer.folded[i];
    if (folded->block && !virtual_of(function, folded->operands[0].reg)->use_count)
      remove_instr(function, folded);
  }
}
