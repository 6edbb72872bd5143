// regbankselect: puts each value in a bank.
//
// Most values can be defined in one bank only. The others form webs, through phis, copies and
// selects, and each web takes the bank that needs the cheapest copies. The selector makes those.
//
//   %a = G_LOAD %p        integer or float
//   %b = G_LOAD %q        integer or float
//   %v = G_PHI %a, %b     either, so it joins %a and %b in one web
//   %r = G_FADD %v, %z    wants %v as a float, so the web's integer bank is charged a copy
//
// All three go in the float bank. Deciding for each load alone could not have seen that.
#include "mir/cfg.h"
#include "mir/intrinsics.h"
#include "mir/registers.h"
#include "mir/restrictions.h"
#include "mir/vector_unit.h"
#include "passes/passes.h"
#include "tdbackend/tables/selector.h"

// A value that has a choice of banks.
typedef struct Choice {
  uint32_t leader; // of its web
  TdbBankSet candidates;
} Choice;

typedef struct Chooser {
  Function *function;
  const TdbSelectorTables *tables;
  unsigned bank_count;
  TdbBankSet holding[TDB_SIZE_COUNT]; // by size
  TdbBankSet uniform_banks, boxing_banks, lost_banks;
  Choice *choices; // by virtual register
  uint32_t *costs; // by virtual register, then bank
} Chooser;

static bool is_one_bank(TdbBankSet banks) { return !(banks & (banks - 1)); }
static TdbBank first_bank(TdbBankSet banks) { return (TdbBank)__builtin_ctz(banks); }
static TdbBankSet only_bank(unsigned bank) { return (TdbBankSet)(1U << bank); }

static TdbBankSet banks_holding(const TdbTarget *target, unsigned bits) {
  TdbBankSet banks = 0;
  for (unsigned bank = 1; bank < target->registers->bank_count; bank++)
    if (target->registers->banks[bank].kind == TDB_BANK_LANE_MASK
            ? bits == 1
            : holder_class(target, bank, bits))
      banks |= only_bank(bank);
  return banks;
}

static TdbBankSet banks_for_size(const Chooser *chooser, unsigned bits) {
  return bits > 128 ? banks_holding(chooser->function->target, bits)
                    : chooser->holding[tdb_size_index(bits)];
}

static TdbBank bank_of_physical(const TdbTarget *target, Register reg) {
  for (unsigned bank = 1; bank < target->registers->bank_count; bank++) {
    const TdbBankInfo *info = &target->registers->banks[bank];
    for (unsigned i = 0; i < info->holder_count; i++)
      if (class_has(target, info->holders[i], reg)) return (TdbBank)bank;
  }
  return class_info(target, register_info(target, reg)->base_class)->bank;
}

static inline TdbBankSet banks_in_patterns(const Chooser *chooser, const Instr *instr,
                                           uint32_t operand, unsigned bits) {
  if (instr->intrinsic)
    return intrinsic_info(chooser->function->target, instr->intrinsic)->operands[operand].banks;
  if (!is_generic(instr->opcode) || operand >= TDB_BANKED_OPERANDS) return 0;
  return chooser->tables->roots[instr->opcode].banks[operand][tdb_size_index(bits)];
}

// Those in which the selector can join or take apart a value without a pattern.
static TdbBankSet banks_with_part(const Chooser *chooser, unsigned whole, unsigned offset,
                                  unsigned part) {
  const TdbTarget *target = chooser->function->target;
  TdbBankSet banks = 0;
  for (unsigned bank = 1; bank < chooser->bank_count; bank++)
    if (part_at(target, holder_class(target, bank, whole), offset, part)) banks |= only_bank(bank);
  return banks;
}

static bool is_move(TdbOpcode opcode) {
  return opcode == TDB_COPY || opcode == TDB_G_PHI || opcode == TDB_G_TRUNC ||
         opcode == TDB_G_ANYEXT || opcode == TDB_G_BITCAST || opcode == TDB_G_LOW_BITS;
}

static TdbBankSet defining_banks(const Chooser *chooser, const VirtualRegister *value) {
  const Function *function = chooser->function;
  const Instr *def = value->def;
  if (def->opcode == TDB_COPY && is_physical(def->operands[1].reg))
    return only_bank(bank_of_physical(function->target, def->operands[1].reg));
  if (def->opcode == TDB_G_TRUNC) return (TdbBankSet)~chooser->boxing_banks;
  if (is_move(def->opcode)) return 0;
  unsigned bits = bits_in(function, value);
  uint32_t result = 0;
  while (virtual_of(function, def->operands[result].reg) != value) result++;
  TdbBankSet banks = banks_in_patterns(chooser, def, result, bits);
  if (def->opcode == TDB_G_MERGE_VALUES) {
    unsigned part = type_of(function, def->operands[1].reg).bits;
    banks |= banks_with_part(chooser, bits, part, part);
  } else if (def->opcode == TDB_G_EXTRACT && banks) {
    banks |= banks_with_part(chooser, type_of(function, def->operands[1].reg).bits, bits, bits);
  }
  return banks;
}

static void find_candidates(Chooser *chooser, uint32_t index) {
  Function *function = chooser->function;
  VirtualRegister *value = &function->virtuals.items[index];
  if (value->reg_class) value->bank = class_info(function->target, value->reg_class)->bank;
  if (!is_scalar_id(value->type) && !value->bank)
    value->bank = vector_bank(function->target, bits_in(function, value));
  TdbBankSet banks = only_bank(value->bank);
  if (!value->bank && !value->reg_class && (value->def || value->use_count)) {
    banks = banks_for_size(chooser, bits_in(function, value));
    if (value->is_divergent) banks &= ~chooser->uniform_banks;
    if (!banks)
      fail_in(function, value->def ? value->def->source : function->source,
              "no register bank can hold a%s value of %u bits",
              value->is_divergent ? " divergent" : "", bits_in(function, value));
    TdbBankSet defining = value->def ? defining_banks(chooser, value) & banks : 0;
    if (defining) banks = defining;
    if (banks & ~chooser->lost_banks) banks &= ~chooser->lost_banks;
  }
  chooser->choices[index] = (Choice){index, banks};
}

// Uniform banks

static bool can_reach(const Chooser *chooser, TdbBankSet to, TdbBankSet from) {
  for (; to; to &= to - 1)
    for (TdbBankSet rest = from; rest; rest &= rest - 1)
      if (chooser->tables->copy_costs[first_bank(to)].from[first_bank(rest)] != TDB_NO_COPY)
        return true;
  return false;
}

// Whether the result had to give up the uniform banks, because an input cannot be brought there.
static bool leaves_uniform_banks(Chooser *chooser, const Instr *instr) {
  if (!has_virtual_result(instr)) return false;
  TdbBankSet candidates = chooser->choices[virtual_index(instr->operands[0].reg)].candidates;
  TdbBankSet uniform = candidates & chooser->uniform_banks;
  if (!uniform || uniform == candidates) return false;
  bool must_leave = false;
  FOR_EACH_OPERAND (input, instr)
    must_leave |=
        is_virtual_operand(input) && !input->is_def &&
        !can_reach(chooser, uniform, chooser->choices[virtual_index(input->reg)].candidates);
  FOR_EACH_OPERAND (result, instr) {
    if (!must_leave || !result->is_def || !is_virtual_operand(result)) continue;
    Choice *choice = &chooser->choices[virtual_index(result->reg)];
    if (choice->candidates & ~uniform) choice->candidates &= ~uniform;
  }
  return must_leave;
}

// One register for all lanes is the cheapest place, so a value that can be there is.
static void prefer_uniform_banks(Chooser *chooser) {
  BlockArray order = reverse_post_order(chooser->function);
  for (bool has_changed = true; has_changed;) {
    has_changed = false;
    FOR_EACH (Block *const, block, order)
      FOR_EACH_INSTR (instr, *block) has_changed |= leaves_uniform_banks(chooser, instr);
  }
  for (uint32_t i = 0; i < chooser->function->virtuals.count; i++)
    if (chooser->choices[i].candidates & chooser->uniform_banks)
      chooser->choices[i].candidates &= chooser->uniform_banks;
}

// Webs

static uint32_t leader_of(const Chooser *chooser, uint32_t index) {
  Choice *choices = chooser->choices;
  while (choices[index].leader != index)
    index = choices[index].leader = choices[choices[index].leader].leader;
  return index;
}

static uint32_t *costs_of(const Chooser *chooser, uint32_t index) {
  return &chooser->costs[(size_t)index * chooser->bank_count];
}

typedef enum Direction { TO_BANKS, FROM_BANKS } Direction;

// Charges each bank for the cheapest copy between it and any of `banks`.
static void charge(const Chooser *chooser, uint32_t web, Direction direction, TdbBankSet banks) {
  const TdbCopyCosts *copies = chooser->tables->copy_costs;
  for (TdbBankSet own = chooser->choices[web].candidates & ~banks; own && banks; own &= own - 1) {
    unsigned least = TDB_NO_COPY;
    for (TdbBankSet other = banks; other; other &= other - 1) {
      unsigned cost = direction == TO_BANKS ? copies[first_bank(other)].from[first_bank(own)]
                                            : copies[first_bank(own)].from[first_bank(other)];
      if (cost < least) least = cost;
    }
    costs_of(chooser, web)[first_bank(own)] += least;
  }
}

static void tie(const Chooser *chooser, Register result, Register input) {
  uint32_t to = leader_of(chooser, virtual_index(result));
  uint32_t from = leader_of(chooser, virtual_index(input));
  if (to == from) return;
  TdbBankSet to_banks = chooser->choices[to].candidates;
  TdbBankSet from_banks = chooser->choices[from].candidates;
  if (is_one_bank(to_banks & from_banks)) {
    charge(chooser, to, FROM_BANKS, from_banks);
    charge(chooser, from, TO_BANKS, to_banks);
    return;
  }
  chooser->choices[from].leader = to;
  chooser->choices[to].candidates &= from_banks;
  for (unsigned bank = 1; bank < chooser->bank_count; bank++)
    costs_of(chooser, to)[bank] += costs_of(chooser, from)[bank];
}

static bool has_choice(const Chooser *chooser, const Operand *operand) {
  return is_virtual_operand(operand) &&
         !is_one_bank(chooser->choices[virtual_index(operand->reg)].candidates);
}

static TdbBankSet wanted_banks(const Chooser *chooser, const Instr *instr, uint32_t position) {
  const Function *function = chooser->function;
  const TdbInstrInfo *info = info_of(function, instr);
  if (instr->opcode == TDB_COPY)
    return only_bank(bank_of_physical(function->target, instr->operands[0].reg));
  if (position < info->operand_count)
    return only_bank(class_info(function->target, info->operands[position].reg_class)->bank);
  return banks_in_patterns(chooser, instr, position,
                           type_of(function, instr->operands[position].reg).bits);
}

// An input is best in its result's bank if the instruction works alike in several.
static bool follows_result(const Chooser *chooser, const Instr *instr, uint32_t position) {
  const Operand *result = instr->operands;
  if (!result->is_def || !is_virtual(result->reg)) return false;
  if (is_move(instr->opcode)) return true;
  unsigned bits = type_of(chooser->function, instr->operands[position].reg).bits;
  TdbBankSet banks = banks_in_patterns(chooser, instr, position, bits);
  if (!banks) return is_generic(instr->opcode);
  return !is_one_bank(banks) && bits == type_of(chooser->function, result->reg).bits &&
         !instr->memory.size;
}

static void weigh(const Chooser *chooser, const Instr *instr) {
  bool result_has_choice = has_virtual_result(instr) && has_choice(chooser, &instr->operands[0]);
  for (uint32_t i = 0; i < instr->operand_count; i++) {
    const Operand *input = &instr->operands[i];
    if (input->is_def || !is_virtual_operand(input)) continue;
    bool input_has_choice = has_choice(chooser, input);
    if (!input_has_choice && !result_has_choice) continue;
    if (follows_result(chooser, instr, i))
      tie(chooser, instr->operands[0].reg, input->reg);
    else if (input_has_choice)
      charge(chooser, leader_of(chooser, virtual_index(input->reg)), TO_BANKS,
             wanted_banks(chooser, instr, i) & ~only_bank(0));
  }
}

static TdbBank cheapest_bank(const Chooser *chooser, uint32_t web) {
  TdbBankSet banks = chooser->choices[web].candidates;
  TdbBank best = first_bank(banks);
  while ((banks &= banks - 1))
    if (costs_of(chooser, web)[first_bank(banks)] < costs_of(chooser, web)[best])
      best = first_bank(banks);
  return best;
}

void select_banks(Function *function) {
  static const unsigned SIZES[TDB_SIZE_COUNT] = {1, 8, 16, 32, 64, 128};
  // The legalizer has made new values, and perhaps new branches.
  analyze_uniformity(function);
  const TdbRegisterTables *registers = function->target->registers;
  uint32_t count = function->virtuals.count;
  Arena *scratch = fresh_scratch(function->module);
  Chooser chooser = {
      .function = function,
      .tables = function->target->selector,
      .bank_count = registers->bank_count,
      .lost_banks = (TdbBankSet)function->restrictions->lost_banks,
      .choices = arena_alloc(scratch, count * sizeof(Choice)),
      .costs = NEW_ARRAY(scratch, uint32_t, (size_t)count * registers->bank_count),
  };
  for (unsigned size = 0; size < TDB_SIZE_COUNT; size++)
    chooser.holding[size] = banks_holding(function->target, SIZES[size]);
  for (unsigned bank = 1; bank < registers->bank_count; bank++) {
    if (registers->banks[bank].kind == TDB_BANK_UNIFORM) chooser.uniform_banks |= only_bank(bank);
    if (registers->banks[bank].boxes_values) chooser.boxing_banks |= only_bank(bank);
  }

  for (uint32_t i = 0; i < count; i++) find_candidates(&chooser, i);
  if (chooser.uniform_banks) prefer_uniform_banks(&chooser);
  FOR_EACH_BLOCK (block, function)
    for (const Instr *instr = block->first; instr; instr = instr->next) weigh(&chooser, instr);
  for (uint32_t i = 0; i < count; i++)
    function->virtuals.items[i].bank = cheapest_bank(&chooser, leader_of(&chooser, i));
}
