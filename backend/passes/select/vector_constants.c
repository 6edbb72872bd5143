#include "passes/select/vector_constants.h"

#include "mir/builder.h"
#include "mir/vector_unit.h"
#include "tdbackend/tables/legality.h"
#include "tdbackend/tables/selector.h"

static uint64_t repeated(int64_t number, unsigned bits) {
  return zero_extend((uint64_t)number, bits) * (UINT64_MAX / low_ones(bits));
}

static uint64_t word_of(const Function *function, const Instr *constant) {
  return repeated(constant->operands[1].value, type_of(function, constant->operands[0].reg).bits);
}

bool recut_constant(Function *function, Instr *constant, unsigned lane_bits) {
  VirtualRegister *value = virtual_of(function, constant->operands[0].reg);
  uint64_t word = word_of(function, constant);
  unsigned lanes = bits_in(function, value) / lane_bits;
  if (lanes < 2 || repeated((int64_t)word, lane_bits) != word) return false;
  value->type = id_of_type(&function->module->types, with_lanes(scalar(lane_bits), lanes));
  constant->operands[1].value = sign_extend(word, lane_bits);
  return true;
}

void replace_vector_constant(Function *function, Instr *constant) {
  VirtualRegister *value = virtual_of(function, constant->operands[0].reg);
  unsigned bits = bits_in(function, value);
  uint64_t words[MAX_VECTOR_BYTES / sizeof(uint64_t)];
  for (size_t i = 0; i < COUNT_OF(words); i++) words[i] = word_of(function, constant);
  if (bits <= function->target->legality->widest_integer && bits <= 64) {
    value->type = scalar_id(bits);
    constant->operands[1].value = sign_extend(words[0], bits);
    return;
  }
  Builder builder = builder_before(function, constant);
  Type pointer = scalar(pointer_bits(function->module, 0));
  Register address =
      build_symbol_address(&builder, pointer, pool_words(function->module, words, bits / 8));
  TdbBankSet banks =
      function->target->selector->roots[TDB_G_CONSTANT_POOL].banks[0][tdb_size_index(pointer.bits)];
  if (!banks)
    fail_in(function, constant->source,
            "this vector constant is not supported on %s: no pattern takes it, nor constpool",
            function->target->name);
  virtual_of(function, address)->bank = (TdbBank)__builtin_ctz(banks);
  BUILD(&builder, TDB_G_LOAD, constant->operands[0], use_operand(address))->memory =
      (MemoryAccess){.size = (uint16_t)(bits / 8),
                     .alignment_log2 = (uint8_t)ceiling_log2(bits / 8),
                     .is_invariant = true};
  remove_instr(function, constant);
}
