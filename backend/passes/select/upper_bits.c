// Each value starts as extended from one bit, and its count rises until its instruction's
// statements allow it. Starting low is what carries a fact round a loop:
//
//   %start = COPY signext(32) $a0        32, by the convention
//   %sum   = PHI %start, %next           the larger of the two: 32
//   %byte  = LOAD_BYTE %p                8, by a statement
//   %next  = XOR %sum, %byte             like its inputs: 32, which changes nothing in the phi
//
// Only the values that the asked ones come from are visited. A count rises 64 times at most, so the
// work is linear.
#include "passes/select/upper_bits.h"

#include "mir/recipe.h"
#include "mir/registers.h"

static const ExtendedFrom UNKNOWN = {{TDB_MAX_EXTENDED_BITS, TDB_MAX_EXTENDED_BITS}};

// A value whose counts follow another's.
typedef struct Follower Follower;
struct Follower {
  Register reg;
  const Follower *next;
};

typedef struct Analysis {
  const Function *function;
  // These two go by virtual index. The counts are 0 until the value is found.
  ExtendedFrom *counts;
  const Follower **followers;
  RegisterArray found, risen;
} Analysis;

const Instr *whole_definition(const Function *function, const Operand *operand) {
  if (!is_virtual_operand(operand) || operand->sub_index || operand->is_undef) return NULL;
  const VirtualRegister *value = virtual_of(function, operand->reg);
  const Instr *def = value->def_count == 1 ? value->def : NULL;
  return def && def->operands[0].reg == operand->reg && !def->operands[0].sub_index ? def : NULL;
}

static const TdbClassInfo *class_holding(const Function *function, Register reg) {
  return class_info(function->target, class_of(function, reg));
}

// Whether the input's upper bits are where those of the instruction's result are.
static bool is_alike(const Function *function, const Instr *instr, const Operand *input) {
  if (!whole_definition(function, input)) return false;
  const TdbClassInfo *from = class_holding(function, input->reg);
  const TdbClassInfo *to = class_holding(function, instr->operands[0].reg);
  return from->bits == to->bits && from->bank == to->bank;
}

// What one instruction gives

static ExtendedFrom counts_of_number(int64_t number, unsigned bits) {
  number = sign_extend((uint64_t)number, bits);
  return (ExtendedFrom){{
      [TDB_ZERO_EXTENDED] = (uint8_t)bit_length(zero_extend((uint64_t)number, bits)),
      [TDB_SIGN_EXTENDED] = (uint8_t)(bit_length((uint64_t)(number < 0 ? ~number : number)) + 1),
  }};
}

static ExtendedFrom counts_of_input(const Analysis *analysis, const Instr *instr,
                                    const Operand *input) {
  const Function *function = analysis->function;
  if (input->kind == OPERAND_IMMEDIATE)
    return counts_of_number(input->value, class_holding(function, instr->operands[0].reg)->bits);
  if (is_alike(function, instr, input)) return analysis->counts[virtual_index(input->reg)];
  ExtendedFrom counts = UNKNOWN;
  if (is_physical_operand(input) && (input->is_sign_extended || input->is_zero_extended) &&
      class_holding(function, input->reg)->bits ==
          class_holding(function, instr->operands[0].reg)->bits)
    counts.bits[input->is_sign_extended ? TDB_SIGN_EXTENDED : TDB_ZERO_EXTENDED] =
        (uint8_t)input->value;
  return counts;
}

static int64_t clamped(int64_t count, unsigned bits) {
  return count < 1 ? 1 : count < bits ? count : bits;
}

static uint8_t stated_count(const Analysis *analysis, const Instr *instr,
                            const TdbResultStatement *statement) {
  unsigned bits = class_holding(analysis->function, instr->operands[0].reg)->bits;
  Operand bound[TDB_MAX_STATED_OPERANDS];
  for (uint32_t rest = statement->inputs | statement->numbers; rest; rest &= rest - 1) {
    unsigned i = (unsigned)__builtin_ctz(rest);
    bound[i] = instr->operands[i];
    if (statement->inputs >> i & 1)
      bound[i] = immediate_operand(
          clamped(counts_of_input(analysis, instr, &bound[i]).bits[statement->kind], bits));
    else if (bound[i].kind != OPERAND_IMMEDIATE)
      return (uint8_t)bits;
  }
  return (uint8_t)clamped(
      evaluate(analysis->function, statement->bits, &(Bindings){.operands = bound}), bits);
}

static ExtendedFrom counts_of_result(const Analysis *analysis, const Instr *instr) {
  if (instr->opcode == TDB_COPY) return counts_of_input(analysis, instr, &instr->operands[1]);
  ExtendedFrom counts = UNKNOWN;
  if (instr->opcode < TDB_FIRST_TARGET_OPCODE) return counts;
  const TdbInstrExtensions *known = extensions_of(analysis->function, instr);
  for (unsigned i = 0; i < known->statement_count; i++) {
    uint8_t *least = &counts.bits[known->statements[i].kind];
    uint8_t count = stated_count(analysis, instr, &known->statements[i]);
    if (count < *least) *least = count;
  }
  return counts;
}

// Rising

static void raise_to(Analysis *analysis, Register reg, ExtendedFrom counts) {
  // Above zeros, the sign is one of them.
  if (counts.bits[TDB_ZERO_EXTENDED] < counts.bits[TDB_SIGN_EXTENDED])
    counts.bits[TDB_SIGN_EXTENDED] = counts.bits[TDB_ZERO_EXTENDED] + 1;
  ExtendedFrom *held = &analysis->counts[virtual_index(reg)];
  bool has_risen = false;
  for (unsigned kind = 0; kind < TDB_EXTENSION_KIND_COUNT; kind++) {
    if (counts.bits[kind] <= held->bits[kind]) continue;
    held->bits[kind] = counts.bits[kind];
    has_risen = true;
  }
  if (has_risen) PUSH(analysis->function->arena, analysis->risen, reg);
}

static void raise_by_definition(Analysis *analysis, Register reg) {
  const Instr *def = def_of(analysis->function, reg);
  if (!is_phi(def)) raise_to(analysis, reg, counts_of_result(analysis, def));
  for (uint32_t i = 1; is_phi(def) && i < def->operand_count; i += 2)
    raise_to(analysis, reg, counts_of_input(analysis, def, &def->operands[i]));
}

// A phi may have thousands of inputs, so it looks only at the one that has risen.
static void raise_followers(Analysis *analysis, Register reg) {
  for (const Follower *follower = analysis->followers[virtual_index(reg)]; follower;
       follower = follower->next) {
    if (is_phi(def_of(analysis->function, follower->reg)))
      raise_to(analysis, follower->reg, analysis->counts[virtual_index(reg)]);
    else
      raise_by_definition(analysis, follower->reg);
  }
}

// Finding the values that matter

static void add_value(Analysis *analysis, Register reg) {
  ExtendedFrom *counts = &analysis->counts[virtual_index(reg)];
  if (counts->bits[TDB_SIGN_EXTENDED]) return;
  *counts = (ExtendedFrom){{1, 1}};
  PUSH(analysis->function->arena, analysis->found, reg);
}

static void follow(Analysis *analysis, const Instr *instr, const Operand *input) {
  if (!is_alike(analysis->function, instr, input)) return;
  const Follower **first = &analysis->followers[virtual_index(input->reg)];
  Follower *follower = NEW(analysis->function->arena, Follower);
  *follower = (Follower){instr->operands[0].reg, *first};
  *first = follower;
  add_value(analysis, input->reg);
}

static void follow_inputs(Analysis *analysis, const Instr *instr) {
  if (is_phi(instr) || instr->opcode == TDB_COPY)
    for (uint32_t i = 1; i < instr->operand_count; i += 2)
      follow(analysis, instr, &instr->operands[i]);
  if (instr->opcode < TDB_FIRST_TARGET_OPCODE) return;
  const TdbInstrExtensions *known = extensions_of(analysis->function, instr);
  uint32_t inputs = 0;
  for (unsigned i = 0; i < known->statement_count; i++) inputs |= known->statements[i].inputs;
  for (; inputs; inputs &= inputs - 1)
    follow(analysis, instr, &instr->operands[__builtin_ctz(inputs)]);
}

const ExtendedFrom *find_upper_bits(const Function *function, RegisterArray asked) {
  uint32_t count = function->virtuals.count;
  Analysis analysis = {.function = function,
                       .counts = NEW_ARRAY(function->arena, ExtendedFrom, count),
                       .followers = NEW_ARRAY(function->arena, const Follower *, count)};
  FOR_EACH (const Register, reg, asked) add_value(&analysis, *reg);
  for (uint32_t i = 0; i < analysis.found.count; i++)
    follow_inputs(&analysis, def_of(function, analysis.found.items[i]));
  while (analysis.found.count) raise_by_definition(&analysis, POP(analysis.found));
  while (analysis.risen.count) raise_followers(&analysis, POP(analysis.risen));
  return analysis.counts;
}
