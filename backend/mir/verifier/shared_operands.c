// The operands of the instructions that every target has, against their signatures.
#include "mir/registers.h"
#include "mir/signatures.h"
#include "mir/vector_unit.h"
#include "mir/verifier/rules.h"
#include "support/operation_key.h"

static void verify_value(const Verifier *verifier, uint32_t index, const OperandShape *shape,
                         BoundTypes *bound) {
  const Operand *operand = &verifier->instr->operands[index];
  Type type = is_virtual_operand(operand) ? type_of(verifier->function, operand->reg) : (Type){0};
  if (!type.bits || operand->sub_index || operand->is_undef)
    refuse_function(verifier, "operand %u must be a whole, defined virtual register with a type",
                    index);
  if (!bind_type(bound, shape, type))
    refuse_function(verifier, "the type of operand %u differs from that of an operand before it",
                    index);
}

// What an operand that is no value fails to be, or null.
static const char *unmet_kind(const Operand *operand, OperandRole role) {
  switch (role) {
  case ROLE_REGISTER: return is_register(operand) ? NULL : "a register";
  case ROLE_SYMBOL: return operand->kind == OPERAND_SYMBOL ? NULL : "a symbol";
  case ROLE_FRAME_OBJECT: return operand->kind == OPERAND_FRAME_OBJECT ? NULL : "a frame object";
  case ROLE_BLOCK: return operand->kind == OPERAND_BLOCK ? NULL : "a block";
  default: return operand->kind == OPERAND_IMMEDIATE ? NULL : "an immediate";
  }
}

// The same for a number. The values stand before it, so their types are known.
static const char *unmet_range(const Verifier *verifier, uint64_t number, OperandRole role,
                               const Type *types) {
  const OperandShape *shapes = signature_of(verifier->instr->opcode)->operands;
  switch (role) {
  case ROLE_BIT_COUNT: return number && number <= types[0].bits ? NULL : "a width within the value";
  case ROLE_BIT_OFFSET:
    return number <= UINT32_MAX && number + total_bits(types[0]) <= total_bits(types[1])
               ? NULL
               : "the place of bits within the value";
  case ROLE_CONDITION:
    return condition_word(number, shapes[1].reading == READS_FLOAT) ? NULL
                                                                    : "a condition of its kind";
  case ROLE_ORDERING: return number <= TDB_SEQ_CST ? NULL : "an ordering";
  case ROLE_LANE_ORDER:
    return number / TDB_LANE_ORDER_CHOICES <
                   verifier->function->target->legality->vectors.order_count
               ? NULL
               : "an order of lanes";
  case ROLE_SUB_INDEX:
    return number && number < verifier->function->target->registers->sub_index_count
               ? NULL
               : "a sub-register index";
  default: return NULL;
  }
}

static void verify_counts(const Verifier *verifier, const char *name) {
  const Instr *instr = verifier->instr;
  const OperationSignature *signature = signature_of(instr->opcode);
  uint32_t results = result_count(instr), inputs = explicit_operand_count(instr) - results;
  uint32_t listed = signature->input_count + (held_role(instr->opcode) != ROLE_NONE);
  uint32_t group = signature->repeated_inputs;
  if (signature->repeats_result && !results) refuse_function(verifier, "%s has results", name);
  if (!signature->repeats_result && results != signature->result_count)
    refuse_function(verifier, "%s has %u result%s", name, signature->result_count,
                    signature->result_count == 1 ? "" : "s");
  if (group ? inputs < signature->least_inputs || (inputs + group - listed) % group
            : inputs < listed)
    refuse_function(verifier, "%s has too few operands", name);
  if (!group && inputs > listed) refuse_function(verifier, "%s has too many operands", name);
}

static BoundTypes verify_signature(const Verifier *verifier) {
  const Instr *instr = verifier->instr;
  uint32_t repeats = result_count(instr) - signature_of(instr->opcode)->result_count;
  uint32_t count = explicit_operand_count(instr);
  BoundTypes bound = {0};
  for (uint32_t i = 0; i < count; i++) {
    const Operand *operand = &instr->operands[i];
    const OperandShape *shape = operand_shape(instr->opcode, i > repeats ? i - repeats : 0);
    if (shape->role == ROLE_VALUE) {
      verify_value(verifier, i, shape, &bound);
      continue;
    }
    const char *wanted = unmet_kind(operand, shape->role);
    if (!wanted) wanted = unmet_range(verifier, (uint64_t)operand->value, shape->role, bound.types);
    if (wanted) refuse_function(verifier, "operand %u must be %s", i, wanted);
  }
  return bound;
}

// What the instruction says beside its operands fails to be, or null. `type` is that of operand 0.
static const char *unmet_contents(const Instr *instr, Type type) {
  if (instr->opcode == TDB_G_FCONSTANT && type.bits != 16 && type.bits != 32 && type.bits != 64)
    return "16, 32 or 64 bits";
  if ((instr->opcode == TDB_G_LOAD || instr->opcode == TDB_G_STORE) &&
      instr->memory.size != whole_bytes(total_bits(type)))
    return "a memory access as wide as its value, as in ':: (load (s32))'";
  return NULL;
}

// A physical register may be in classes of several sizes.
static bool can_hold(const Function *function, Register reg, unsigned bits) {
  const TdbTarget *target = function->target;
  if (is_virtual(reg)) return class_info(target, class_of(function, reg))->bits >= bits;
  for (TdbClass id = 1; id < target->registers->class_count; id++)
    if (class_info(target, id)->bits >= bits && class_has(target, id, reg)) return true;
  return false;
}

// The legalizer splits a value and its copies alike, and cannot split a physical register.
static void verify_generic_copy(const Verifier *verifier) {
  const Function *function = verifier->function;
  const Operand *operands = verifier->instr->operands;
  for (size_t side = 0; side < 2; side++) {
    Register reg = operands[side].reg, other = operands[!side].reg;
    if (!is_virtual(reg) || !type_of(function, reg).bits) continue;
    Type type = type_of(function, reg);
    bool other_has_type = is_virtual(other) && type_of(function, other).bits;
    if (other_has_type && !same_type(type, type_of(function, other)))
      refuse_function(verifier, "COPY needs one type on both sides");
    bool is_split = type.lanes && !holds_size(vector_unit(verifier->function), total_bits(type));
    if (!other_has_type && (is_split || !can_hold(function, other, total_bits(type))))
      refuse_function(verifier, "COPY needs a scalar that fits %s", register_text(verifier, other));
  }
}

// Once it is legal, a comparison of vectors gives a mask, and a conversion may leave lanes out.
static void allow_legal_lanes(TdbOpcode opcode, Type *types) {
  if (!types[0].lanes || !types[1].lanes) return;
  if (key_shape(opcode) == KEY_COMPARISON && same_type(types[0], types[1])) types[0].bits = 1;
  if (key_shape(opcode) == KEY_CONVERSION || opcode == TDB_G_TRUNC) types[0].lanes = types[1].lanes;
}

void verify_shared_operands(const Verifier *verifier) {
  const Function *function = verifier->function;
  const Instr *instr = verifier->instr;
  const char *name = info_of(function, instr)->name;
  if (instr->opcode == TDB_CFI_INSTRUCTION) return;
  if (is_generic(instr->opcode) && function->progress >= PROGRESS_SELECTED)
    refuse_function(verifier, "%s is left after instruction selection", name);
  if (is_phi(instr) && function->progress == PROGRESS_ALLOCATED)
    refuse_function(verifier, "a phi is left after register allocation");
  if (explicit_operand_count(instr) != instr->operand_count && is_phi(instr))
    refuse_function(verifier, "a phi has no implicit operands");
  if (calls_intrinsic(instr->opcode)) {
    verify_intrinsic(verifier);
    return;
  }

  verify_counts(verifier, name);
  BoundTypes bound = verify_signature(verifier);
  if (instr->opcode == TDB_COPY && function->progress == PROGRESS_GENERIC)
    verify_generic_copy(verifier);
  if (function->progress >= PROGRESS_LEGALIZED) allow_legal_lanes(instr->opcode, bound.types);
  const char *wanted = unmet_type_rule(signature_of(instr->opcode), &bound);
  if (!wanted) wanted = unmet_contents(instr, bound.types[0]);
  if (wanted) refuse_function(verifier, "%s needs %s", name, wanted);
}
