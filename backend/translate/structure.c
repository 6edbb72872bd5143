// The rules of SSA form, which need the whole control-flow graph.
#include "mir/cfg.h"
#include "translate/translator.h"

static void make_blocks(Translator *translator) {
  Function *function = translator->function;
  const IrBody *body = translator->body;
  RESERVE(function->arena, translator->blocks, body->blocks.count);
  RESERVE(function->arena, translator->origins, 2 * (size_t)body->blocks.count);
  for (uint32_t i = 0; i < body->blocks.count; i++) {
    PUSH(function->arena, translator->blocks, new_block(function, NULL));
    PUSH(function->arena, translator->origins, i);
    function->last_block->address = body->blocks.items[i]->address;
  }
  FOR_EACH (IrBlock *const, block, body->blocks) {
    const IrInstr *terminator = (*block)->terminator;
    Block *from = translator->blocks.items[(*block)->index];
    for (uint32_t i = 0; i < terminator->operand_count; i++) {
      if (terminator->operands[i]->kind != IR_LABEL) continue;
      Block *to = block_of(translator, terminator->operands[i]);
      if (to == function->first_block)
        fail_in(function, terminator->source, "nothing may branch to the entry block");
      // The last predecessor is the only one that can be a repeat.
      if (to->predecessors.count && LAST(to->predecessors) == from) continue;
      PUSH(function->arena, from->successors, to);
      PUSH(function->arena, to->predecessors, from);
    }
  }
}

typedef struct Checker {
  Translator *translator;
  Cfg cfg;
  bool *is_passed;          // by local id: the walk has met its definition
  const IrInstr **expected; // by block index: the phi that is still to name that block
  const IrValue **inputs;   // by block index: what the current phi takes from there
} Checker;

// For a use at the walk's place in `block`, or anywhere after all of it if `is_at_end`.
static inline void require_dominance(const Checker *checker, const IrInstr *user,
                                     const IrValue *value, const IrBlock *block, bool is_at_end) {
  const IrInstr *def = ir_def(value);
  if (!def) return;
  Block *const *blocks = checker->translator->blocks.items;
  if (def->block == block
          ? is_at_end || checker->is_passed[value->id]
          : checker->cfg.facts[def->block->index].order &&
                dominates(&checker->cfg, blocks[def->block->index], blocks[block->index]))
    return;
  Text source = checker->translator->ir->module->source;
  Text name = {source.bytes + def->source, strcspn(source.bytes + def->source, " =\n")};
  fail_in(checker->translator->function, user->source,
          "the definition of '%.*s' does not dominate this use", TEXT_ARGS(name));
}

// Constants are not shared, and only the plain ones are worth comparing.
static bool may_be_equal(const IrValue *a, const IrValue *b) {
  if (a->kind != b->kind || a->kind == IR_LOCAL) return a == b;
  return (a->kind != IR_NUMBER && a->kind != IR_ADDRESS) ||
         (a->number == b->number && a->symbol == b->symbol);
}

static void check_phi(Checker *checker, const IrInstr *phi, BlockArray predecessors) {
  const Function *function = checker->translator->function;
  uint32_t missing = predecessors.count;
  FOR_EACH (Block *const, predecessor, predecessors) {
    checker->expected[(*predecessor)->id] = phi;
    checker->inputs[(*predecessor)->id] = NULL;
  }
  for (uint32_t i = 0; i < phi->operand_count; i += 2) {
    const IrValue *value = phi->operands[i];
    const IrBlock *from = phi->operands[i + 1]->block;
    const IrValue **input = &checker->inputs[from->index];
    if (checker->expected[from->index] != phi)
      fail_in(function, phi->source,
              "this phi's input %u comes from a block that does not branch here", i / 2 + 1);
    if (*input && !may_be_equal(*input, value))
      fail_in(function, phi->source, "this phi has different values for one predecessor");
    missing -= !*input;
    *input = value;
    if (ir_def(value) && value->def->block == from)
      local_of(checker->translator, value)->feeds_phi = true;
    if (checker->cfg.facts[from->index].order) require_dominance(checker, phi, value, from, true);
  }
  if (missing)
    fail_in(function, phi->source, "this phi has no value for %u of its block's predecessors",
            missing);
}

static void check_block(Checker *checker, const Block *start) {
  Translator *translator = checker->translator;
  const IrBlock *block = translator->body->blocks.items[start->id];
  for (const IrInstr *instr = block->first; instr; instr = instr->next) {
    if (instr->operation == IR_PHI)
      check_phi(checker, instr, start->predecessors);
    else
      for (uint32_t i = 0; i < instr->operand_count; i++)
        require_dominance(checker, instr, instr->operands[i], block, false);
    if (instr->result) checker->is_passed[instr->result->id] = true;
    if (instr->operation == IR_LOAD || instr->operation == IR_STORE) {
      const IrValue *address = instr->operands[instr->operand_count - 1];
      if (address->kind == IR_LOCAL) local_of(translator, address)->address_uses++;
    }
  }
  const IrInstr *last = block->terminator;
  if (last->operation == IR_BRANCH && last->unlikely_successor) {
    // Only a block that cannot be reached in another way is as unlikely as the edge.
    Block *unlikely = translator->blocks.items[last->unlikely_successor->index];
    unlikely->is_unlikely = unlikely->predecessors.count == 1;
  }
}

void check_structure(Translator *translator) {
  Function *function = translator->function;
  make_blocks(translator);
  Checker checker = {translator, analyze_dominance(function),
                     NEW_ARRAY(function->arena, bool, translator->body->local_count),
                     NEW_ARRAY(function->arena, const IrInstr *, function->block_count),
                     NEW_ARRAY(function->arena, const IrValue *, function->block_count)};
  translator->order = checker.cfg.order;
  FOR_EACH (Block *const, block, translator->order) check_block(&checker, *block);
  // Translation makes the edges anew, since it splits some blocks.
  FOR_EACH_BLOCK (block, function) block->predecessors.count = block->successors.count = 0;
}
