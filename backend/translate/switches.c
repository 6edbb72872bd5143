// The input's switches, made ready for switch_tree.c.
#include "translate/switch_tree.h"
#include "translate/translator.h"

// A target with phis is reached through a block of its own. Their inputs are then made once, and
// only on the way there.
static Block *landing_for(Translator *translator, const IrValue *label) {
  Block *target = block_of(translator, label);
  if (label->block->first->operation != IR_PHI) return target;
  if (!translator->landings)
    translator->landings =
        NEW_ARRAY(translator->function->arena, Block *, translator->blocks.count);
  Block **landing = &translator->landings[label->block->index];
  if (!*landing || translator->origins.items[(*landing)->id] != translator->block->index) {
    *landing = new_part(translator);
    build_jump(&(Builder){translator->function, *landing, NULL, translator->builder.source},
               target);
  }
  return *landing;
}

static void compare_with_each(Translator *translator, const IrInstr *instr, const Switch *choice) {
  Builder *builder = &translator->builder;
  for (uint32_t i = 2; i < instr->operand_count; i += 2) {
    Register key = operand_register(translator, instr, i);
    Register matches = build_compare(builder, TDB_G_ICMP, TDB_SETEQ, choice->value, key);
    Block *target = landing_for(translator, instr->operands[i + 1]), *next = new_part(translator);
    build_branch(builder, matches, target, next);
    enter_block(translator, next);
  }
  build_jump(builder, choice->fallback);
}

void translate_switch(Translator *translator, const IrInstr *instr) {
  Function *function = translator->function;
  Switch choice = {.value = operand_register(translator, instr, 0),
                   .case_count = instr->operand_count / 2 - 1,
                   .fallback = landing_for(translator, instr->operands[1]),
                   .is_exhaustive = instr->operands[1]->block->first->operation == IR_UNREACHABLE,
                   .forbids_tables = translator->body->signature.traits.forbids_jump_tables};
  if (instr->operands[0]->type->shape.bits > WIDEST_SWITCH) {
    compare_with_each(translator, instr, &choice);
    return;
  }
  SwitchCase *cases = NEW_ARRAY(function->arena, SwitchCase, choice.case_count);
  for (uint32_t i = 0; i < choice.case_count; i++)
    cases[i] = (SwitchCase){instr->operands[2 + 2 * i]->number,
                            landing_for(translator, instr->operands[3 + 2 * i])};
  choice.cases = cases;
  lower_switch(&translator->builder, &choice);
  while (translator->origins.count < function->block_count)
    PUSH(function->arena, translator->origins, translator->block->index);
  translator->has_dropped_edges |= !choice.fallback->predecessors.count;
}
