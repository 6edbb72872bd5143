// What replaces an instruction keeps its place in the input, and that ties the two together:
//
//   line 7   %c = G_ICMP %a, %b, SETEQ    is noted, and becomes
//   line 7   %x = G_XOR %a, %b
//   line 7   %c = G_ICMP %x, 1, SETULT    at which a row that asks for SETEQ fails
#include "passes/select/lowered.h"

// Where the operands of one operation of a pattern are.
typedef struct OperationSlots {
  TdbOpcode opcode;
  unsigned result, first_input;
} OperationSlots;

static OperationSlots slots_of_root(TdbOpcode opcode) {
  return (OperationSlots){opcode, 0, common_instrs[opcode].result_count};
}

static bool is_about(const TdbMatchRow *row, OperationSlots operation, unsigned operand) {
  unsigned results = common_instrs[operation.opcode].result_count;
  return row->slot == (operand < results ? operation.result + operand
                                         : operation.first_input + operand - results);
}

typedef enum Answer { NOT_ASKED, PASSES, FAILS } Answer;

// What the row would have said of the operation as it was.
static Answer answer_of(const TdbMatchRow *row, OperationSlots operation, OperationTypes types) {
  enum { CONDITION_OPERAND = 3 };
  if (row->op == TDB_MATCH_TYPE && is_about(row, operation, 0))
    return row->value == (int32_t)types.result ? PASSES : FAILS;
  if (row->op == TDB_MATCH_TYPE && types.input &&
      is_about(row, operation, keyed_input(operation.opcode)))
    return row->value == (int32_t)types.input ? PASSES : FAILS;
  if (row->op == TDB_MATCH_CONDITION && key_shape(operation.opcode) == KEY_COMPARISON &&
      is_about(row, operation, CONDITION_OPERAND))
    return row->value >> types.condition & 1 ? PASSES : FAILS;
  return NOT_ASKED;
}

static bool wants(const Path *path, OperationSlots operation, const LoweredOperation *lowered) {
  if (lowered->opcode != operation.opcode) return false;
  for (unsigned i = 0; i < path->count; i++)
    if (answer_of(path->rows[i], operation, lowered->types) == FAILS) return false;
  return true;
}

bool wants_as_root(const Path *path, const LoweredOperation *lowered) {
  return wants(path, slots_of_root(lowered->opcode), lowered);
}

// Whether `found`, at which the row has failed, stands for what the pattern wants there.
static bool has_replaced(const Instr *found, const LoweredOperation *lowered, const Path *path,
                         OperationSlots operation) {
  return found && found->source == lowered->source && wants(path, operation, lowered);
}

static bool explains(const Matcher *matcher, const Match *match, const Path *path, unsigned failed,
                     const LoweredOperation *lowered) {
  for (unsigned i = 0; i <= failed; i++) {
    const TdbMatchRow *row = path->rows[i];
    if (row->op != TDB_MATCH_OPERATION) continue;
    OperationSlots inner = {row->operand, row->slot, row->inner};
    Register value = match->slots[row->slot].reg;
    const Instr *found = def_of(matcher->function, value);
    if (!has_replaced(found, lowered, path, inner)) continue;
    if (i == failed ? found->opcode != inner.opcode &&
                          type_id_of(matcher->function, value) == lowered->types.result
                    : answer_of(path->rows[failed], inner, lowered->types) == PASSES)
      return true;
  }
  return false;
}

const LoweredOperation *lowering_behind(const Matcher *matcher, const Match *match,
                                        const Path *path, unsigned failed, bool is_form) {
  OperationSlots root = slots_of_root(matcher->root->opcode);
  FOR_EACH (const LoweredOperation, lowered, matcher->function->lowered) {
    if (!is_form && has_replaced(matcher->root, lowered, path, root) &&
        answer_of(path->rows[failed], root, lowered->types) == PASSES)
      return lowered;
    if (explains(matcher, match, path, failed, lowered)) return lowered;
  }
  return NULL;
}

// The words of a test of the features that keeps the pattern from taking it, or null.
static const char *missing_feature(const Function *function, const Path *path) {
  const TdbSelectorTables *tables = function->target->selector;
  for (unsigned i = 0; i < path->count; i++) {
    const TdbMatchRow *row = path->rows[i];
    if (row->op == TDB_MATCH_GUARD &&
        function->target->expressions[row->operand].op == TDB_EXPR_FEATURES &&
        !evaluate(function, row->operand, &(Bindings){0}))
      return tables->row_words[row - tables->rows];
  }
  return NULL;
}

const char *lowering_reason(const Function *function, const TdbPattern *pattern,
                            const LoweredOperation *lowered) {
  Buffer out = {.arena = function->arena};
  Path path = path_to(function->target->selector, pattern);
  const char *missing = missing_feature(function, &path);
  if (missing) put_format(&out, "%s is false, and ", missing);
  put_string(&out, "the legalizer has lowered ");
  put_operation_at(&out, function, lowered->opcode, lowered->types);
  if (key_shape(lowered->opcode) == KEY_COMPARISON)
    put_format(&out, " with %s", condition_table[lowered->types.condition].name);
  if (!missing) put_string(&out, ", since no pattern takes it alone");
  return buffer_string(&out);
}
