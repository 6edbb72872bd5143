#include "passes/generic/rewrite/known_bits.h"

enum { MAX_INSTRS_SEEN = 12, MAX_PHI_INPUTS = 4 };

typedef struct Query {
  const Rewriter *rewriter;
  unsigned instrs_left;
} Query;

static unsigned larger(unsigned a, unsigned b) { return a > b ? a : b; }

// Null once the query has seen enough.
static const Instr *next_def(Query *query, Register value) {
  if (!query->instrs_left) return NULL;
  query->instrs_left--;
  const Instr *def = def_of(query->rewriter->function, value);
  return def && def->opcode == TDB_G_PHI && def->operand_count > 1 + 2 * MAX_PHI_INPUTS ? NULL
                                                                                        : def;
}

static bool constant_shift(const Query *query, const Instr *shift, unsigned bits,
                           unsigned *amount) {
  int64_t value;
  if (!constant_in(query->rewriter, shift->operands[2].reg, &value) || (uint64_t)value >= bits)
    return false;
  *amount = (unsigned)value;
  return true;
}

static uint64_t ones_of(Query *query, Register value);

static uint64_t ones_of_input(Query *query, const Instr *def, uint32_t index) {
  return ones_of(query, def->operands[index].reg);
}

// Nothing below the lowest possible bit of either input can be set.
static uint64_t ones_of_arithmetic(Query *query, const Instr *def) {
  uint64_t left = ones_of_input(query, def, 1), right = ones_of_input(query, def, 2);
  uint64_t either = left | right;
  unsigned length =
      def->opcode == TDB_G_ADD ? bit_length(either) + 1 : bit_length(left) + bit_length(right);
  return low_ones(length) & (either | (0 - either));
}

static uint64_t ones_of_shift(Query *query, const Instr *def, unsigned bits) {
  uint64_t input = ones_of_input(query, def, 1);
  unsigned amount;
  if (!constant_shift(query, def, bits, &amount))
    return def->opcode == TDB_G_SHL ? input | (0 - input) : low_ones(bit_length(input));
  if (def->opcode == TDB_G_SHL) return input << amount;
  return def->opcode == TDB_G_LSHR ? input >> amount
                                   : (uint64_t)(sign_extend(input, bits) >> amount);
}

static uint64_t ones_of_def(Query *query, const Instr *def, unsigned bits) {
  uint64_t ones = 0;
  switch (def->opcode) {
  case TDB_G_CONSTANT: return (uint64_t)def->operands[1].value;
  case TDB_G_AND: ones = ones_of_input(query, def, 2); return ones & ones_of_input(query, def, 1);
  case TDB_G_OR:
  case TDB_G_XOR: ones = ones_of_input(query, def, 2); return ones | ones_of_input(query, def, 1);
  case TDB_G_SELECT:
    ones = ones_of_input(query, def, 2);
    return ones | ones_of_input(query, def, 3);
  case TDB_G_PHI:
    for (uint32_t i = 1; i < def->operand_count; i += 2) ones |= ones_of_input(query, def, i);
    return ones;
  case TDB_G_ADD:
  case TDB_G_MUL: return ones_of_arithmetic(query, def);
  case TDB_G_SHL:
  case TDB_G_LSHR:
  case TDB_G_ASHR: return ones_of_shift(query, def, bits);
  case TDB_G_UDIV:
  case TDB_G_UREM: return low_ones(bit_length(ones_of_input(query, def, 1)));
  case TDB_G_CTPOP:
  case TDB_G_CTLZ:
  case TDB_G_CTTZ: return low_ones(bit_length(bits));
  case TDB_G_TRUNC:
  case TDB_G_ZEXT: return ones_of_input(query, def, 1);
  case TDB_G_SEXT:
    return (uint64_t)sign_extend(ones_of_input(query, def, 1),
                                 bits_of(query->rewriter, def->operands[1].reg));
  default: return UINT64_MAX;
  }
}

// A phi that the legalizer has made lacks its inputs for a while.
static uint64_t ones_of(Query *query, Register value) {
  if (!value) return UINT64_MAX;
  value = resolve(query->rewriter, value);
  unsigned bits = bits_of(query->rewriter, value);
  const Instr *def = bits <= 64 ? next_def(query, value) : NULL;
  return zero_extend(def ? ones_of_def(query, def, bits) : UINT64_MAX, bits);
}

static unsigned significance_of(Query *query, Register value);

static unsigned widest_input(Query *query, const Instr *def, uint32_t first, uint32_t step) {
  unsigned widest = 1;
  for (uint32_t i = first; i < def->operand_count; i += step)
    widest = larger(widest, significance_of(query, def->operands[i].reg));
  return widest;
}

static unsigned significance_of_def(Query *query, const Instr *def, unsigned bits) {
  unsigned amount;
  switch (def->opcode) {
  case TDB_G_CONSTANT: {
    int64_t value = def->operands[1].value;
    return bit_length((uint64_t)(value < 0 ? ~value : value)) + 1;
  }
  case TDB_G_SEXT:
  case TDB_G_TRUNC:
  case TDB_G_OR:
  case TDB_G_XOR:
  case TDB_G_SMIN:
  case TDB_G_SMAX: return widest_input(query, def, 1, 1);
  case TDB_G_AND: {
    unsigned as_positive = bit_length(ones_of_input(query, def, 2)) + 1;
    return as_positive < bits ? as_positive : widest_input(query, def, 1, 1);
  }
  case TDB_G_ADD:
  case TDB_G_SUB: return widest_input(query, def, 1, 1) + 1;
  case TDB_G_SELECT: return widest_input(query, def, 2, 1);
  case TDB_G_PHI: return widest_input(query, def, 1, 2);
  case TDB_G_ASHR: {
    unsigned input = significance_of(query, def->operands[1].reg);
    if (!constant_shift(query, def, bits, &amount)) return input;
    return input > amount ? input - amount : 1;
  }
  default: return bit_length(zero_extend(ones_of_def(query, def, bits), bits)) + 1;
  }
}

static unsigned significance_of(Query *query, Register value) {
  if (!value) return 64;
  value = resolve(query->rewriter, value);
  unsigned bits = bits_of(query->rewriter, value);
  const Instr *def = bits <= 64 ? next_def(query, value) : NULL;
  unsigned found = def ? significance_of_def(query, def, bits) : bits;
  return found < bits ? found : bits;
}

uint64_t possible_ones(const Rewriter *rewriter, Register value) {
  return ones_of(&(Query){rewriter, MAX_INSTRS_SEEN}, value);
}

unsigned significant_bits(const Rewriter *rewriter, Register value) {
  return significance_of(&(Query){rewriter, MAX_INSTRS_SEEN}, value);
}
