#include "translate/intrinsic_table.h"

#include "mir/signatures.h"

static const IntrinsicSignature IGNORES_ALL = {NO_PARAMETER, {ANY_FURTHER}};
static const IntrinsicSignature GIVES_FIRST = {ANY_TYPE, {ANY_TYPE, ANY_FURTHER}};
static const IntrinsicSignature FLOAT_FROM_ONE = {FLOATS, {FLOATS}};
static const IntrinsicSignature FLOAT_FROM_TWO = {FLOATS, {FLOATS, FLOATS}};
static const IntrinsicSignature INTEGER_FROM_FLOAT = {INTEGER_LANES, {FLOATS}};
static const IntrinsicSignature REDUCES_IN_ORDER = {ITS_LANE, {ITS_LANE, FLOATS}};
static const IntrinsicSignature COPIES_BLOCK = {NO_PARAMETER,
                                                {A_POINTER, A_POINTER, AN_INTEGER, A_CONSTANT}};
static const IntrinsicSignature SPLITS_FLOAT = {TWO_FLOATS, {FLOATS}};
static const IntrinsicSignature REDUCES_INTEGERS = {ITS_LANE, {INTEGERS}};
static const IntrinsicSignature REDUCES_FLOATS = {ITS_LANE, {FLOATS}};

#define SIGNATURE(result, ...) (&(const IntrinsicSignature){result, {__VA_ARGS__}})

// Those that are more or less than one operation. td/tdgen/Operations.td names the others.
static const Intrinsic INTRINSICS[] = {
    {"lifetime.start", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"lifetime.end", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"assume", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"dbg.declare", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"dbg.value", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"dbg.assign", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"dbg.label", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"donothing", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"sideeffect", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"fake.use", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"prefetch", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"va_end", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"var.annotation", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"experimental.noalias.scope.decl", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"invariant.end", INTRINSIC_HINT, 0, &IGNORES_ALL},
    {"invariant.start", INTRINSIC_ZERO, 0, SIGNATURE(A_POINTER, A_CONSTANT, A_POINTER)},
    {"allow.runtime.check", INTRINSIC_TRUE, 0, SIGNATURE(AN_INTEGER, ANY_FURTHER)},
    {"allow.ubsan.check", INTRINSIC_TRUE, 0, SIGNATURE(AN_INTEGER, A_CONSTANT)},
    {"experimental.widenable.condition", INTRINSIC_TRUE, 0, SIGNATURE(AN_INTEGER, NO_PARAMETER)},
    {"expect", INTRINSIC_IDENTITY, 0, &GIVES_FIRST},
    {"expect.with.probability", INTRINSIC_IDENTITY, 0, &GIVES_FIRST},
    {"annotation", INTRINSIC_IDENTITY, 0, &GIVES_FIRST},
    {"ptr.annotation", INTRINSIC_IDENTITY, 0, &GIVES_FIRST},
    {"threadlocal.address", INTRINSIC_IDENTITY, 0, &GIVES_FIRST},
    {"launder.invariant.group", INTRINSIC_IDENTITY, 0, &GIVES_FIRST},
    {"strip.invariant.group", INTRINSIC_IDENTITY, 0, &GIVES_FIRST},
    {"arithmetic.fence", INTRINSIC_IDENTITY, 0, &GIVES_FIRST},

    {"ptrmask", INTRINSIC_OPERATION, TDB_G_AND, SIGNATURE(ANY_TYPE, ANY_TYPE, INTEGERS_AS_WIDE)},

    {"minimumnum", INTRINSIC_CHOOSE_NUMBER, TDB_G_FMINIMUM, NULL},
    {"maximumnum", INTRINSIC_CHOOSE_NUMBER, TDB_G_FMAXIMUM, NULL},
    {"fmuladd", INTRINSIC_MULTIPLY_ADD, TDB_G_FMA, NULL},
    {"canonicalize", INTRINSIC_CANONICALIZE, 0, &FLOAT_FROM_ONE},
    {"is.fpclass", INTRINSIC_CLASSIFY, TDB_G_IS_FPCLASS, NULL},

    {"sin", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"cos", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"tan", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"asin", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"acos", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"atan", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"sinh", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"cosh", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"tanh", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"exp", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"exp2", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"exp10", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"log", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"log2", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"log10", INTRINSIC_MATH, 0, &FLOAT_FROM_ONE},
    {"pow", INTRINSIC_MATH, 0, &FLOAT_FROM_TWO},
    {"atan2", INTRINSIC_MATH, 0, &FLOAT_FROM_TWO},
    {"ldexp", INTRINSIC_MATH, 0, SIGNATURE(FLOATS, FLOATS, INTEGER_LANES)},
    {"powi", INTRINSIC_MATH, 0, SIGNATURE(FLOATS, FLOATS, AN_INTEGER)},
    {"lround", INTRINSIC_MATH, 0, &INTEGER_FROM_FLOAT},
    {"llround", INTRINSIC_MATH, 0, &INTEGER_FROM_FLOAT},
    {"lrint", INTRINSIC_MATH, 0, &INTEGER_FROM_FLOAT},
    {"llrint", INTRINSIC_MATH, 0, &INTEGER_FROM_FLOAT},
    {"frexp", INTRINSIC_MATH, 0, SIGNATURE(WITH_INTEGERS, FLOATS)},
    {"modf", INTRINSIC_MATH, 0, &SPLITS_FLOAT},
    {"sincos", INTRINSIC_MATH, 0, &SPLITS_FLOAT},

    {"vector.reduce.fadd", INTRINSIC_REDUCTION, TDB_G_FADD, &REDUCES_IN_ORDER},
    {"vector.reduce.fmul", INTRINSIC_REDUCTION, TDB_G_FMUL, &REDUCES_IN_ORDER},
    {"vector.partial.reduce.add", INTRINSIC_PARTIAL_REDUCTION, TDB_G_ADD,
     SIGNATURE(INTEGERS, INTEGERS, ANY_LENGTH)},
    {"vector.partial.reduce.fadd", INTRINSIC_PARTIAL_REDUCTION, TDB_G_FADD,
     SIGNATURE(FLOATS, FLOATS, ANY_LENGTH)},
    {"experimental.cttz.elts", INTRINSIC_FIRST_LANE, 0,
     SIGNATURE(AN_INTEGER, INTEGERS, A_CONSTANT)},

    {"memcpy", INTRINSIC_BLOCK_ACCESS, TDB_G_MEMCPY, &COPIES_BLOCK},
    {"memmove", INTRINSIC_BLOCK_ACCESS, TDB_G_MEMMOVE, &COPIES_BLOCK},
    {"memset", INTRINSIC_BLOCK_ACCESS, TDB_G_MEMSET,
     SIGNATURE(NO_PARAMETER, A_POINTER, A_BYTE, AN_INTEGER, A_CONSTANT)},
    {"masked.load", INTRINSIC_MASKED_ACCESS, 0,
     SIGNATURE(ANY_TYPE, A_POINTER, BIT_LANES, ANY_TYPE)},
    {"masked.gather", INTRINSIC_MASKED_ACCESS, 0,
     SIGNATURE(ANY_TYPE, POINTER_LANES, BIT_LANES, ANY_TYPE)},
    {"masked.store", INTRINSIC_MASKED_ACCESS, 0,
     SIGNATURE(NO_PARAMETER, ANY_TYPE, A_POINTER, BIT_LANES)},
    {"masked.scatter", INTRINSIC_MASKED_ACCESS, 0,
     SIGNATURE(NO_PARAMETER, ANY_TYPE, POINTER_LANES, BIT_LANES)},
    {"load.relative", INTRINSIC_LOAD_RELATIVE, 0, SIGNATURE(A_POINTER, A_POINTER, AN_INTEGER)},
    {"objectsize", INTRINSIC_OBJECT_SIZE, 0,
     SIGNATURE(AN_INTEGER, A_POINTER, A_CONSTANT, A_CONSTANT, A_CONSTANT)},
    {"is.constant", INTRINSIC_IS_CONSTANT, 0, SIGNATURE(AN_INTEGER, ANY_TYPE)},
    {"trap", INTRINSIC_TRAP, TDB_G_TRAP, &IGNORES_ALL},
    {"debugtrap", INTRINSIC_TRAP, TDB_G_DEBUGTRAP, &IGNORES_ALL},
    {"ubsantrap", INTRINSIC_TRAP, TDB_G_TRAP, &IGNORES_ALL},
    {"clear_cache", INTRINSIC_CLEAR_CACHE, 0, SIGNATURE(NO_PARAMETER, A_POINTER, A_POINTER)},
    {"va_start", INTRINSIC_VA_START, 0, SIGNATURE(NO_PARAMETER, A_POINTER)},
    {"va_copy", INTRINSIC_VA_COPY, 0, SIGNATURE(NO_PARAMETER, A_POINTER, A_POINTER)},
    {"stacksave", INTRINSIC_STACK_SAVE, 0, SIGNATURE(A_POINTER, NO_PARAMETER)},
    {"stackrestore", INTRINSIC_STACK_RESTORE, 0, SIGNATURE(NO_PARAMETER, A_POINTER)},
    {"frameaddress", INTRINSIC_FRAME_ADDRESS, 0, SIGNATURE(A_POINTER, A_CONSTANT)},
    {"returnaddress", INTRINSIC_RETURN_ADDRESS, 0, SIGNATURE(A_POINTER, A_CONSTANT)},
    {"thread.pointer", INTRINSIC_THREAD_POINTER, 0, SIGNATURE(A_POINTER, NO_PARAMETER)},
};

// Such as ".p0.i64". Each type's name ends with a digit.
static bool is_type_suffix(Text suffix) {
  if (take_until(&suffix, '.').size) return false;
  while (suffix.size) {
    Text type = take_until(&suffix, '.');
    if (!type.size || !is_digit(type.bytes[type.size - 1])) return false;
  }
  return true;
}

static bool is_called(Text name, const char *stem) {
  return stem && text_starts_with(name, stem) && is_type_suffix(text_after(name, strlen(stem)));
}

static Intrinsic intrinsic_of_operation(Text name, TdbOpcode opcode) {
  static const char REDUCE[] = "vector.reduce.";
  const OperationInfo *operation = &operation_table[opcode];
  if (is_called(name, operation->intrinsic))
    return (Intrinsic){operation->intrinsic, INTRINSIC_OPERATION, opcode, NULL};
  if (!text_starts_with(name, REDUCE) ||
      !is_called(text_after(name, strlen(REDUCE)), operation->reduction))
    return (Intrinsic){0};
  return (Intrinsic){operation->reduction, INTRINSIC_REDUCTION, opcode,
                     has_property(opcode, OPERATION_HAS_FLOATS) ? &REDUCES_FLOATS
                                                                : &REDUCES_INTEGERS};
}

const Intrinsic *find_intrinsic(Arena *arena, Text name) {
  name = text_after(name, strlen("llvm."));
  for (const Intrinsic *row = INTRINSICS; row < INTRINSICS + COUNT_OF(INTRINSICS); row++)
    if (is_called(name, row->name)) return row;
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++) {
    Intrinsic found = intrinsic_of_operation(name, (TdbOpcode)opcode);
    if (found.name) return arena_copy(arena, &found, sizeof found);
  }
  return NULL;
}

TdbOpcode called_operation(const Intrinsic *intrinsic, const IrInstr *call) {
  const OperationInfo *named = &operation_table[intrinsic->opcode];
  if (!named->intrinsic_flag) return intrinsic->opcode;
  bool is_set = call->operands[named->signature.input_count]->number;
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++) {
    const OperationInfo *other = &operation_table[opcode];
    if (other->intrinsic_flag == (is_set ? WITH_TRUE_FLAG : WITH_FALSE_FLAG) &&
        !strcmp(other->intrinsic, named->intrinsic))
      return (TdbOpcode)opcode;
  }
  return intrinsic->opcode;
}

// Types

static bool fits_parameter(Parameter parameter, const IrType *type, const IrType *overloaded) {
  bool has_its_lanes = overloaded && type->shape.lanes == overloaded->shape.lanes;
  bool is_vector = overloaded && overloaded->kind == IR_TYPE_VECTOR;
  IrTypeKind lane = lane_type(type)->kind;
  switch (parameter) {
  case NO_PARAMETER: return type->kind == IR_TYPE_VOID;
  case ANY_FURTHER: break;
  case INTEGERS: return type == overloaded && lane == IR_TYPE_INTEGER;
  case FLOATS: return type == overloaded && lane == IR_TYPE_FLOAT;
  case ANY_TYPE: return type == overloaded && type->is_laid_out;
  case INTEGER_LANES: return has_its_lanes && lane == IR_TYPE_INTEGER;
  case BIT_LANES: return has_its_lanes && lane == IR_TYPE_INTEGER && type->shape.bits == 1;
  case POINTER_LANES: return has_its_lanes && lane == IR_TYPE_POINTER;
  case INTEGERS_AS_WIDE:
    return overloaded && same_type(type->shape, overloaded->shape) && lane == IR_TYPE_INTEGER;
  case ITS_LANE: return is_vector && type == overloaded->element;
  case ANY_LENGTH:
    return is_vector && type->kind == IR_TYPE_VECTOR && type->element == overloaded->element;
  case WITH_INTEGERS:
  case TWO_FLOATS:
    return type->kind == IR_TYPE_STRUCT && type->count == 2 && type->fields[0] == overloaded &&
           fits_parameter(parameter == TWO_FLOATS ? FLOATS : INTEGER_LANES, type->fields[1],
                          overloaded);
  case A_POINTER: return type->kind == IR_TYPE_POINTER;
  case A_BYTE: return type->kind == IR_TYPE_INTEGER && type->shape.bits == 8;
  case AN_INTEGER:
  case A_CONSTANT: return type->kind == IR_TYPE_INTEGER;
  }
  return true;
}

static bool is_constant_integer(const IrValue *argument) {
  return argument->kind == IR_NUMBER && argument->type->kind == IR_TYPE_INTEGER;
}

static bool fits_signature(const IntrinsicSignature *signature, const IrInstr *call) {
  const Parameter *parameters = signature->parameters;
  const IrType *overloaded = NULL;
  uint32_t given = call->operand_count - 1, fixed = 0;
  for (; parameters[fixed] && parameters[fixed] != ANY_FURTHER; fixed++) {
    Parameter parameter = parameters[fixed];
    if (fixed == given) return false;
    if (!overloaded && (parameter == INTEGERS || parameter == FLOATS || parameter == ANY_TYPE))
      overloaded = call->operands[fixed]->type;
  }
  if (given > fixed && !parameters[fixed]) return false;
  for (uint32_t i = 0; i < fixed; i++)
    if (!fits_parameter(parameters[i], call->operands[i]->type, overloaded) ||
        (parameters[i] == A_CONSTANT && !is_constant_integer(call->operands[i])))
      return false;
  return fits_parameter(signature->result, call->call->signature.type->element, overloaded);
}

static bool fits_reading(ValueReading reading, const IrType *type) {
  return reading ? lane_type(type)->kind == kind_read(reading) : is_scalar(lane_type(type));
}

// Several results come back as a struct.
static bool fits_operation(const OperationInfo *operation, const IrInstr *call) {
  const OperationSignature *signature = &operation->signature;
  const IrType *returned = call->call->signature.type->element;
  uint32_t results = signature->result_count, inputs = signature->input_count;
  if (call->operand_count - 1 != inputs + (operation->intrinsic_flag != WITHOUT_FLAG) ||
      (operation->intrinsic_flag && !is_constant_integer(call->operands[inputs])) ||
      (!results && returned->kind != IR_TYPE_VOID) ||
      (results > 1 && (returned->kind != IR_TYPE_STRUCT || returned->count != results)))
    return false;
  const IrType *types[MAX_SIGNATURE_OPERANDS] = {0};
  BoundTypes bound = {0};
  for (uint32_t i = 0; i < results + inputs; i++) {
    const OperandShape *operand = &signature->operands[i];
    if (i >= results && is_immediate_shape(operand)) {
      if (!is_constant_integer(call->operands[i - results])) return false;
      continue;
    }
    types[i] = i >= results  ? call->operands[i - results]->type
               : results > 1 ? returned->fields[i]
                             : returned;
    if (types[i] != types[operand->same_as] || !fits_reading(operand->reading, types[i]))
      return false;
    bind_type(&bound, operand, types[i]->shape);
  }
  return !unmet_type_rule(signature, &bound);
}

bool fits_intrinsic(const Intrinsic *intrinsic, const IrInstr *call) {
  return intrinsic->signature ? fits_signature(intrinsic->signature, call)
                              : fits_operation(&operation_table[intrinsic->opcode], call);
}
