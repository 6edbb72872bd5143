// Calls of intrinsics.
#include "mir/intrinsics.h"
#include "mir/legality.h"
#include "translate/intrinsic_table.h"
#include "translate/translator.h"

// The first arguments are the inputs.
static void emit_operation(Translator *translator, const IrInstr *call, TdbOpcode opcode) {
  const OperationSignature *signature = signature_of(opcode);
  Operand operands[MAX_SIGNATURE_OPERANDS];
  uint32_t results = signature->result_count;
  for (uint32_t i = 0; i < signature->input_count; i++)
    operands[results + i] = is_immediate_shape(input_shape(signature, i))
                                ? immediate_operand(call->operands[i]->number)
                                : use_operand(operand_register(translator, call, i));
  const Register *members = results ? new_members(translator, call->result->type) : NULL;
  for (uint32_t i = 0; i < results; i++) operands[i] = def_operand(members[i]);
  build_instr(&translator->builder, opcode, operands, results + signature->input_count);
  if (results) bind_members(translator, call->result, members);
}

static Register multiply_add(Translator *translator, const IrInstr *call) {
  Builder *builder = &translator->builder;
  Register left = operand_register(translator, call, 0),
           right = operand_register(translator, call, 1);
  Register addend = operand_register(translator, call, 2);
  Type type = call->result->type->shape;
  // Fusing is optional, so it is worth doing only in one instruction.
  if (!is_selectable(translator->function, TDB_G_FMA, giving(type.bits)))
    return build_binary(builder, TDB_G_FADD, build_binary(builder, TDB_G_FMUL, left, right),
                        addend);
  Register result = new_value(translator->function, type);
  BUILD(builder, TDB_G_FMA, def_operand(result), use_operand(left), use_operand(right),
        use_operand(addend));
  return result;
}

// Multiplying by 1 quiets a signalling NaN and changes nothing else.
static Register canonicalize(Translator *translator, const IrInstr *call) {
  Type type = call->result->type->shape;
  Register one = make_number(translator, with_lanes(scalar(32), type.lanes), 1);
  return build_binary(&translator->builder, TDB_G_FMUL, operand_register(translator, call, 0),
                      build_unary(&translator->builder, TDB_G_SITOFP, type, one));
}

// Each NaN gives way to the other input, and then `opcode` chooses.
static Register choose_number(Translator *translator, const IrInstr *call, TdbOpcode opcode) {
  Builder *builder = &translator->builder;
  Register sides[] = {operand_register(translator, call, 0), NO_REGISTER};
  sides[1] = operand_register(translator, call, 1);
  for (unsigned i = 0; i < 2; i++)
    sides[i] =
        build_select(builder, build_compare(builder, TDB_G_FCMP, TDB_SETUO, sides[i], sides[i]),
                     sides[!i], sides[i]);
  return build_binary(builder, opcode, sides[0], sides[1]);
}

static Register classify(Translator *translator, const IrInstr *call) {
  enum { ALL_CLASSES = 0x3ff };
  Register value = operand_register(translator, call, 0);
  Register result = new_value(translator->function, call->result->type->shape);
  BUILD(&translator->builder, TDB_G_IS_FPCLASS, def_operand(result), use_operand(value),
        immediate_operand(call->operands[1]->number & ALL_CLASSES));
  return result;
}

static uint8_t stated_alignment_log2(const IrInstr *call, uint32_t argument) {
  uint32_t alignment = call->call->signature.parameters[argument].alignment;
  return alignment ? (uint8_t)__builtin_ctz(alignment) : 0;
}

static void access_block(Translator *translator, const IrInstr *call, TdbOpcode opcode) {
  MemoryAccess access = {.alignment_log2 = stated_alignment_log2(call, 0),
                         .address_space = call->operands[0]->type->address_space,
                         .source_address_space = call->operands[1]->type->address_space,
                         .is_volatile = call->operands[3]->number};
  if (opcode != TDB_G_MEMSET && stated_alignment_log2(call, 1) < access.alignment_log2)
    access.alignment_log2 = stated_alignment_log2(call, 1);
  Register to = operand_register(translator, call, 0), from = operand_register(translator, call, 1);
  Register size = operand_register(translator, call, 2);
  BUILD(&translator->builder, opcode, use_operand(to), use_operand(from), use_operand(size))
      ->memory = access;
  if (call->operands[2]->kind != IR_NUMBER) forget_cheap_values(translator);
}

static Register load_relative(Translator *translator, const IrInstr *call) {
  Builder *builder = &translator->builder;
  unsigned bits = call->result->type->shape.bits;
  if (call->result->type != call->operands[0]->type)
    REFUSE(translator, "llvm.load.relative cannot change the address space");
  Register table = operand_register(translator, call, 0);
  Register offset = build_resize(builder, TDB_G_SEXT, bits, operand_register(translator, call, 1));
  MemoryAccess access = {.alignment_log2 = 2,
                         .address_space = call->operands[0]->type->address_space};
  Register entry =
      build_load(builder, scalar(32), build_binary(builder, TDB_G_ADD, table, offset), access);
  return build_binary(builder, TDB_G_ADD, table, build_resize(builder, TDB_G_SEXT, bits, entry));
}

static void clear_cache(Translator *translator, const IrInstr *call) {
  Register start = operand_register(translator, call, 0);
  lower_clear_cache(&translator->builder, start, operand_register(translator, call, 1));
}

// An unknown size is 0 where the least is asked for, and otherwise the greatest.
static int64_t object_size(const IrInstr *call) {
  const IrValue *pointer = call->operands[0];
  bool wants_least = call->operands[1]->number, is_null_unknown = call->operands[2]->number;
  bool is_null = pointer->kind == IR_NUMBER && !pointer->number && !pointer->type->address_space;
  return wants_least || (is_null && !is_null_unknown) ? 0 : -1;
}

// Whether its bits are known before linking.
static bool is_manifest(const IrValue *value) {
  uint64_t count = value->kind == IR_ELEMENTS     ? value->type->count
                   : value->kind == IR_EXPRESSION ? 1 + (value->elements[1] != NULL)
                                                  : value->kind == IR_SPLAT;
  for (uint64_t i = 0; i < count; i++)
    if (!is_manifest(value->elements[i])) return false;
  return value->kind != IR_LOCAL && value->kind != IR_ADDRESS;
}

// Returns the result, unless there is none or it is bound already.
static Register emit_intrinsic(Translator *translator, const IrInstr *call,
                               const Intrinsic *intrinsic) {
  Builder *builder = &translator->builder;
  TdbOpcode opcode = intrinsic->opcode;
  Type type = call->call->signature.type->element->shape;
  switch (intrinsic->kind) {
  case INTRINSIC_HINT: break;
  case INTRINSIC_ZERO: return make_number(translator, type, 0);
  case INTRINSIC_TRUE: return make_number(translator, type, 1);
  case INTRINSIC_IDENTITY:
    bind_members(translator, call->result, members_of(translator, call->operands[0]));
    break;
  case INTRINSIC_OPERATION:
    emit_operation(translator, call, called_operation(intrinsic, call));
    break;
  case INTRINSIC_CLASSIFY: return classify(translator, call);
  case INTRINSIC_MULTIPLY_ADD: return multiply_add(translator, call);
  case INTRINSIC_CANONICALIZE: return canonicalize(translator, call);
  case INTRINSIC_REDUCTION: return reduce_lanes(translator, call, opcode);
  case INTRINSIC_PARTIAL_REDUCTION: return reduce_lanes_partly(translator, call, opcode);
  case INTRINSIC_FIRST_LANE: return find_first_lane(translator, call);
  case INTRINSIC_CHOOSE_NUMBER: return choose_number(translator, call, opcode);
  case INTRINSIC_MATH: call_math_library(translator, call, intrinsic->name); break;
  case INTRINSIC_BLOCK_ACCESS: access_block(translator, call, opcode); break;
  case INTRINSIC_MASKED_ACCESS: return access_masked(translator, call);
  case INTRINSIC_LOAD_RELATIVE: return load_relative(translator, call);
  case INTRINSIC_OBJECT_SIZE: return make_number(translator, type, object_size(call));
  case INTRINSIC_IS_CONSTANT: return make_number(translator, type, is_manifest(call->operands[0]));
  case INTRINSIC_TRAP:
    if (!is_selectable(translator->function, opcode, (OperationTypes){0})) opcode = TDB_G_TRAP;
    build_instr(builder, opcode, NULL, 0);
    break;
  case INTRINSIC_CLEAR_CACHE: clear_cache(translator, call); break;
  case INTRINSIC_VA_START:
    if (!translator->body->signature.type->is_variadic)
      REFUSE(translator, "va_start needs a variadic function");
    lower_va_start(builder, translator->incoming, operand_register(translator, call, 0));
    break;
  case INTRINSIC_VA_COPY: {
    Register to = operand_register(translator, call, 0);
    lower_va_copy(builder, to, operand_register(translator, call, 1));
    break;
  }
  case INTRINSIC_STACK_SAVE: {
    Register address = new_value(translator->function, type);
    lower_stack_save(builder, address);
    return address;
  }
  case INTRINSIC_STACK_RESTORE:
    lower_stack_restore(builder, operand_register(translator, call, 0));
    break;
  case INTRINSIC_FRAME_ADDRESS:
    return make_frame_address(translator, (uint64_t)call->operands[0]->number);
  case INTRINSIC_RETURN_ADDRESS:
    return make_return_address(translator, (uint64_t)call->operands[0]->number);
  case INTRINSIC_THREAD_POINTER: return make_thread_pointer(translator);
  }
  return NO_REGISTER;
}

void translate_intrinsic(Translator *translator, const IrInstr *call, IrGlobal *callee) {
  Text name = symbol_of(translator->ir->module, callee->symbol)->name;
  const TdbTarget *target = translator->function->target;
  if (!callee->intrinsic && !callee->declared_intrinsic)
    callee->declared_intrinsic = intrinsic_named(target, name);
  if (callee->declared_intrinsic) {
    call_declared_intrinsic(translator, call, callee->declared_intrinsic);
    return;
  }
  if (!callee->intrinsic) callee->intrinsic = find_intrinsic(translator->ir->module->arena, name);
  if (!callee->intrinsic)
    REFUSE(translator, "%s", unknown_intrinsic_text(translator->function->arena, target, name));
  if ((callee->type && call->call->signature.type != callee->type) ||
      !fits_intrinsic(callee->intrinsic, call))
    REFUSE(translator, "'%.*s' is not supported with these types and arguments", TEXT_ARGS(name));
  Register result = emit_intrinsic(translator, call, callee->intrinsic);
  if (result) bind(translator, call, result);
}
