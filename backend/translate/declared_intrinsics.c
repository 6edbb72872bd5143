// Calls of the intrinsics that the target's description declares.
#include "mir/intrinsics.h"
#include "translate/translator.h"

static bool is_exactly(const TdbIntrinsicOperand *operand, const IrType *type) {
  if (operand->is_pointer)
    return type->kind == IR_TYPE_POINTER && type->address_space == operand->address_space;
  IrTypeKind lane = operand->type.kind == TDB_KIND_FLOAT ? IR_TYPE_FLOAT : IR_TYPE_INTEGER;
  return lane_type(type)->kind == lane && !type->unsupported &&
         same_type(type->shape, held_type(operand));
}

// A convention of C may pass a vector as the scalar of its size.
static bool is_packed_vector(const TdbIntrinsicOperand *operand, const IrType *type) {
  return operand->type.lanes && is_scalar(type) && type->kind != IR_TYPE_POINTER &&
         !type->unsupported && type->shape.bits == total_bits(operand->type);
}

static bool is_type_of(const TdbIntrinsicOperand *operand, const IrType *type) {
  return is_exactly(operand, type) || is_packed_vector(operand, type);
}

static Register as_type(Translator *translator, Register value, Type type) {
  return same_type(type_of(translator->function, value), type)
             ? value
             : build_unary(&translator->builder, TDB_G_BITCAST, type, value);
}

// Several come back as a struct, or as the array that clang may make of one.
static bool has_results_of(const TdbIntrinsic *intrinsic, const IrType *type) {
  if (!intrinsic->result_count) return type->kind == IR_TYPE_VOID;
  if (intrinsic->result_count == 1) return is_type_of(&intrinsic->operands[0], type);
  if (!is_aggregate(type) || type->count != intrinsic->result_count) return false;
  for (unsigned i = 0; i < intrinsic->result_count; i++)
    if (!is_type_of(&intrinsic->operands[i], element_type(type, i))) return false;
  return true;
}

static Operand argument_operand(Translator *translator, const IrInstr *call,
                                const TdbIntrinsic *intrinsic, unsigned index) {
  Arena *arena = translator->function->arena;
  const TdbIntrinsicOperand *wanted = &intrinsic->operands[intrinsic->result_count + index];
  const IrValue *given = call->operands[index];
  if (!is_type_of(wanted, given->type))
    REFUSE(translator, "argument %u of '%s' must be %s, and is %s", index + 1, intrinsic->name,
           intrinsic_type_text(arena, wanted), spell_type(arena, given->type));
  if (!wanted->is_immediate)
    return use_operand(
        as_type(translator, operand_register(translator, call, index), held_type(wanted)));
  if (given->kind != IR_NUMBER)
    REFUSE(translator, "argument %u of '%s' must be a constant, since it stands in the instruction",
           index + 1, intrinsic->name);
  return immediate_operand(sign_extend((uint64_t)given->number, wanted->type.bits));
}

void call_declared_intrinsic(Translator *translator, const IrInstr *call, TdbIntrinsicId id) {
  Arena *arena = translator->function->arena;
  const TdbIntrinsic *intrinsic = intrinsic_info(translator->function->target, id);
  const IrType *returned = call->call->signature.type->element;
  unsigned results = intrinsic->result_count, arguments = intrinsic->argument_count;
  require_argument_count(&translator->builder, intrinsic, call->operand_count - 1);
  if (!has_results_of(intrinsic, returned))
    REFUSE(translator, "'%s' gives %s, and is called for %s", intrinsic->name,
           intrinsic_results_text(arena, intrinsic->operands, results),
           spell_type(arena, returned));

  Operand operands[TDB_MAX_INTRINSIC_RESULTS + TDB_MAX_INTRINSIC_ARGUMENTS];
  for (unsigned i = 0; i < arguments; i++)
    operands[results + i] = argument_operand(translator, call, intrinsic, i);
  for (unsigned i = 0; i < results; i++)
    operands[i] = def_operand(new_value(translator->function, held_type(&intrinsic->operands[i])));
  const Instr *instr = build_intrinsic(&translator->builder, id, operands);
  Register *members = new_registers(translator, results);
  for (unsigned i = 0; i < results; i++)
    members[i] = as_type(translator, instr->operands[i].reg,
                         (results > 1 ? element_type(returned, i) : returned)->shape);
  if (results) bind_members(translator, call->result, members);
}
