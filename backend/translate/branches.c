// Branches, and the phis at their ends.
#include "translate/translator.h"

Block *new_part(Translator *translator) {
  Block *part = new_block(translator->function, translator->builder.block);
  part->is_unlikely = translator->builder.block->is_unlikely;
  PUSH(translator->function->arena, translator->origins, translator->block->index);
  return part;
}

void enter_block(Translator *translator, Block *block) {
  translator->builder.block = block;
  translator->builder.before = NULL;
  forget_cheap_values(translator);
}

// A condition made of && and || becomes a branch for each comparison, which costs less than turning
// each into a number.

typedef struct Junction {
  const IrValue *first, *second; // null if the instruction is none
  bool is_and;
} Junction;

static Junction junction_of(const IrInstr *instr) {
  IrValue *const *operands = instr->operands;
  if (instr->operation == IR_ARITHMETIC &&
      (instr->opcode == TDB_G_AND || instr->opcode == TDB_G_OR))
    return (Junction){operands[0], operands[1], instr->opcode == TDB_G_AND};
  if (instr->operation != IR_SELECT) return (Junction){0};
  if (operands[2]->kind == IR_NUMBER && !operands[2]->number)
    return (Junction){operands[0], operands[1], true};
  if (operands[1]->kind == IR_NUMBER && operands[1]->number)
    return (Junction){operands[0], operands[2], false};
  return (Junction){0};
}

static void defer_junctions(Translator *translator, const IrValue *condition, unsigned depth) {
  enum { DEEPEST = 8 };
  const IrInstr *def = ir_def(condition);
  if (!def || def->block != translator->block || condition->use_count != 1) return;
  Junction junction = junction_of(def);
  if (junction.first && depth < DEEPEST) {
    local_of(translator, condition)->is_deferred = true;
    defer_junctions(translator, junction.first, depth + 1);
    defer_junctions(translator, junction.second, depth + 1);
  }
}

void defer_condition(Translator *translator, const IrInstr *branch) {
  if (translator->ir->module->optimize) defer_junctions(translator, branch->operands[0], 0);
}

static void branch_on(Translator *translator, const IrValue *condition, Block *if_true,
                      Block *if_false) {
  const IrInstr *def = ir_def(condition);
  if (def && local_of(translator, condition)->is_deferred) {
    Junction junction = junction_of(def);
    Block *second = new_part(translator);
    branch_on(translator, junction.first, junction.is_and ? second : if_true,
              junction.is_and ? if_false : second);
    enter_block(translator, second);
    branch_on(translator, junction.second, if_true, if_false);
    return;
  }
  // A comparison from elsewhere is repeated here, where the branch can take it in.
  Register reg = register_of(translator, condition);
  if (def && def->operation == IR_COMPARE &&
      def_of(translator->function, reg)->block != translator->builder.block &&
      (def->block == translator->block || def->opcode == TDB_G_ICMP))
    reg = translate_compare(translator, def);
  build_branch(&translator->builder, reg, if_true, if_false);
}

void translate_branch(Translator *translator, const IrInstr *instr) {
  branch_on(translator, instr->operands[0], block_of(translator, instr->operands[1]),
            block_of(translator, instr->operands[2]));
}

void translate_indirect_branch(Translator *translator, const IrInstr *instr) {
  Builder *builder = &translator->builder;
  Register address = operand_register(translator, instr, 0);
  BUILD(builder, TDB_G_BRINDIRECT, use_operand(address));
  for (uint32_t i = 1; i < instr->operand_count; i++) {
    // The branch cannot reach a block whose address nothing takes.
    Block *target = block_of(translator, instr->operands[i]);
    if (target->address)
      add_edge(translator->function, builder->block, target);
    else
      translator->has_dropped_edges = true;
  }
}

// `inputs` has the phi's value for each of the input's blocks. Constants are made at the end of the
// predecessor. Returns the block's last phi.
static Instr *complete_phi(Translator *translator, const IrInstr *phi, Block *block,
                           Instr *last_phi, const IrValue **inputs) {
  Function *function = translator->function;
  uint32_t member_count = phi->result->type->member_count;
  for (uint32_t i = 0; i < phi->operand_count; i += 2)
    inputs[phi->operands[i + 1]->block->index] = phi->operands[i];
  const Register *results = members_of(translator, phi->result);
  Instr **phis = arena_alloc(function->arena, member_count * sizeof *phis);
  for (uint32_t member = 0; member < member_count; member++) {
    phis[member] = new_instr(function, TDB_G_PHI, 1 + 2 * block->predecessors.count);
    phis[member]->operands[0] = def_operand(results[member]);
    phis[member]->source = phi->source;
  }
  for (uint32_t i = 0; i < block->predecessors.count; i++) {
    Block *from = block->predecessors.items[i];
    translator->builder = builder_before_terminators(function, from);
    forget_cheap_values(translator);
    const Register *members = members_of(translator, inputs[translator->origins.items[from->id]]);
    for (uint32_t member = 0; member < member_count; member++) {
      phis[member]->operands[1 + 2 * i] = use_operand(members[member]);
      phis[member]->operands[2 + 2 * i] = block_operand(from);
    }
  }
  for (uint32_t member = 0; member < member_count; last_phi = phis[member++])
    insert_instr(function, block, last_phi ? last_phi->next : block->first, phis[member]);
  return last_phi;
}

void complete_phis(Translator *translator) {
  const IrValue **inputs =
      NEW_ARRAY(translator->function->arena, const IrValue *, translator->blocks.count);
  FOR_EACH (Block *const, block, translator->order) {
    const IrInstr *phi = translator->body->blocks.items[(*block)->id]->first;
    for (Instr *last_phi = NULL; phi->operation == IR_PHI; phi = phi->next)
      last_phi = complete_phi(translator, phi, *block, last_phi, inputs);
  }
}
