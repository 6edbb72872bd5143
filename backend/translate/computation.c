// Arithmetic, comparisons, and taking vectors and aggregates apart.
#include "translate/translator.h"

Register translate_compare(Translator *translator, const IrInstr *instr) {
  Register left = operand_register(translator, instr, 0);
  return build_compare(&translator->builder, instr->opcode, instr->condition, left,
                       operand_register(translator, instr, 1));
}

static Register translate_arithmetic(Translator *translator, const IrInstr *instr) {
  Builder *builder = &translator->builder;
  Register left = operand_register(translator, instr, 0);
  if (instr->operand_count == 1)
    return build_unary(builder, instr->opcode, instr->result->type->shape, left);
  // A sum can become a part of an address.
  bool adds = instr->is_disjoint && instr->operands[1]->kind == IR_NUMBER;
  return build_binary(builder, adds ? TDB_G_ADD : instr->opcode, left,
                      operand_register(translator, instr, 1));
}

static bool is_number(const IrValue *value, int64_t number) {
  return value->kind == IR_NUMBER && value->number == number;
}

static void translate_select(Translator *translator, const IrInstr *instr) {
  Builder *builder = &translator->builder;
  const IrType *type = instr->result->type;
  Register condition = operand_register(translator, instr, 0);
  // This is how the optimiser writes && and ||.
  bool is_and = is_number(instr->operands[2], 0), is_or = is_number(instr->operands[1], -1);
  if (type == translator->ir->types.i1 && (is_and || is_or)) {
    Register other = operand_register(translator, instr, is_and ? 1 : 2);
    bind(translator, instr, build_binary(builder, is_and ? TDB_G_AND : TDB_G_OR, condition, other));
    return;
  }
  const Register *if_true = members_of(translator, instr->operands[1]);
  const Register *if_false = members_of(translator, instr->operands[2]);
  Register *members = new_registers(translator, type->member_count);
  for (uint32_t i = 0; i < type->member_count; i++)
    members[i] = build_select(builder, condition, if_true[i], if_false[i]);
  bind_members(translator, instr->result, members);
}

static Register translate_element_access(Translator *translator, const IrInstr *instr) {
  const IrValue *index = instr->operands[instr->operand_count - 1];
  Type type = instr->result->type->shape;
  bool fills_undefined =
      instr->operation == IR_INSERT_ELEMENT && instr->operands[0]->kind == IR_UNDEF;
  Register vector = fills_undefined ? make_splat(translator, type.lanes,
                                                 make_undefined_lane(translator, type.bits))
                                    : operand_register(translator, instr, 0);
  Register element =
      instr->operation == IR_INSERT_ELEMENT ? operand_register(translator, instr, 1) : NO_REGISTER;
  Register position;
  if (index->kind == IR_NUMBER) {
    uint64_t lane = zero_extend((uint64_t)index->number, index->type->shape.bits);
    if (lane >= instr->operands[0]->type->count) return make_zero(translator, instr->result->type);
    if (!element) return extract_lane(translator, vector, (unsigned)lane);
    position = make_number(translator, scalar(32), (int64_t)lane);
  } else {
    position = build_resize(&translator->builder, TDB_G_ZEXT, 32, register_of(translator, index));
  }
  Register result = new_value(translator->function, type);
  if (element)
    BUILD(&translator->builder, TDB_G_INSERT_VECTOR_ELT, def_operand(result), use_operand(vector),
          use_operand(element), use_operand(position));
  else
    BUILD(&translator->builder, TDB_G_EXTRACT_VECTOR_ELT, def_operand(result), use_operand(vector),
          use_operand(position));
  return result;
}

static Register translate_shuffle(Translator *translator, const IrInstr *instr) {
  const IrValue *mask = instr->operands[2];
  Type type = instr->result->type->shape;
  unsigned width = instr->operands[0]->type->shape.lanes;
  Register sources[2] = {0}, undefined = NO_REGISTER,
           *lanes = new_registers(translator, type.lanes);
  for (unsigned i = 0; i < type.lanes; i++) {
    const IrValue *choice = mask->kind == IR_ELEMENTS ? mask->elements[i]
                            : mask->kind == IR_SPLAT  ? mask->elements[0]
                                                      : mask;
    unsigned lane = choice->kind == IR_NUMBER ? (unsigned)choice->number : 0, side = lane >= width;
    if (choice->kind == IR_UNDEF || instr->operands[side]->kind == IR_UNDEF) {
      lanes[i] = undefined = undefined ? undefined : make_undefined_lane(translator, type.bits);
      continue;
    }
    if (!sources[side]) sources[side] = operand_register(translator, instr, side);
    lanes[i] = move_lane(translator, sources[side], lane - side * width);
  }
  return make_vector(translator, type, lanes);
}

// undef is 0 here, and an operation that makes poison gives some one number. So only the undefined
// lanes of vectors are left to settle.
static const Register *translate_freeze(Translator *translator, const IrValue *value) {
  const Register *members = members_of(translator, value);
  Register *frozen = new_registers(translator, value->type->member_count);
  for (uint32_t i = 0; i < value->type->member_count; i++) {
    Type type = type_of(translator->function, members[i]);
    frozen[i] = members[i];
    if (!type.lanes || type.bits == 1) continue;
    Register *lanes = new_registers(translator, type.lanes);
    for (unsigned lane = 0; lane < type.lanes; lane++)
      lanes[lane] = extract_lane(translator, members[i], lane);
    frozen[i] = make_vector(translator, type, lanes);
  }
  return frozen;
}

static const Register *translate_insert_value(Translator *translator, const IrInstr *instr) {
  const IrValue *whole = instr->operands[0], *part = instr->operands[1];
  Register *members = new_registers(translator, whole->type->member_count);
  memcpy(members, members_of(translator, whole), whole->type->member_count * sizeof *members);
  memcpy(members + instr->first_member, members_of(translator, part),
         part->type->member_count * sizeof *members);
  return members;
}

void translate_computation(Translator *translator, const IrInstr *instr) {
  const IrValue *result = instr->result;
  Local *local = local_of(translator, result);
  if (local->is_deferred) return;
  switch (instr->operation) {
  case IR_ARITHMETIC: local->reg = translate_arithmetic(translator, instr); break;
  case IR_COMPARE: local->reg = translate_compare(translator, instr); break;
  case IR_CAST:
    local->reg = make_cast(translator, instr->opcode, result->type->shape,
                           operand_register(translator, instr, 0));
    break;
  case IR_SELECT: translate_select(translator, instr); break;
  case IR_FREEZE:
    bind_members(translator, result, translate_freeze(translator, instr->operands[0]));
    break;
  case IR_PHI: bind_members(translator, result, new_members(translator, result->type)); break;
  case IR_SHUFFLE: local->reg = translate_shuffle(translator, instr); break;
  case IR_EXTRACT_VALUE:
    bind_members(translator, result,
                 members_of(translator, instr->operands[0]) + instr->first_member);
    break;
  case IR_INSERT_VALUE: local->members = translate_insert_value(translator, instr); break;
  default: local->reg = translate_element_access(translator, instr);
  }
}
