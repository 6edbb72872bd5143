// The builder's functions that follow a calling convention.
#include "api/builder.h"

static PassedValue passed_value(TdbBuilder *builder, TdbType type, Register reg) {
  if (type == TDB_VOID && !reg) return (PassedValue){0};
  Function *function = builder->at.function;
  Type shape = shape_of(builder, type);
  if (reg && !same_type(shape, type_of(function, reg)))
    fail_in(function, NO_SOURCE, "a value of %u bits is passed where the signature has %u",
            type_of(function, reg).bits, shape.bits);
  Member *member = NEW(function->arena, Member);
  *member = (Member){.reg = reg ? reg : new_value(function, shape),
                     .is_float = type == TDB_F32 || type == TDB_F64,
                     .is_pointer = type == TDB_POINTER};
  bool is_unsigned = type == TDB_I1 || type == TDB_U8 || type == TDB_U16;
  bool is_signed = type == TDB_I8 || type == TDB_I16 || type == TDB_I32;
  uint32_t size = whole_bytes(shape.bits);
  return (PassedValue){.members = member,
                       .member_count = 1,
                       .extension = is_unsigned ? EXTEND_ZERO
                                    : is_signed ? EXTEND_SIGN
                                                : EXTEND_ANY,
                       .size = size,
                       .alignment = size};
}

// Without `arguments`, each parameter gets a new register.
static Signature lowered_signature(TdbBuilder *builder, TdbSignature signature,
                                   const TdbValue *arguments) {
  const Function *function = builder->at.function;
  size_t count = signature.parameter_count;
  if (count > UINT16_MAX || signature.unnamed_count > (signature.is_variadic ? count : 0))
    fail_in(function, NO_SOURCE, "a signature has too many parameters, or too many unnamed ones");
  if (count && !signature.parameters)
    fail_in(function, NO_SOURCE, "a signature has a parameter_count and no parameters");
  PassedValue *passed = NEW_ARRAY(function->arena, PassedValue, count);
  for (size_t i = 0; i < count; i++) {
    Register reg =
        arguments ? register_of_value(builder, arguments[i])
                  : new_value(builder->at.function, shape_of(builder, signature.parameters[i]));
    passed[i] = passed_value(builder, signature.parameters[i], reg);
  }
  return (Signature){.result = passed_value(builder, signature.result, NO_REGISTER),
                     .arguments = passed,
                     .argument_count = (uint32_t)count,
                     .fixed_count = (uint32_t)(count - signature.unnamed_count),
                     .is_variadic = signature.is_variadic};
}

TdbBlock tdb_begin_function(TdbBuilder *builder, const char *name, TdbSignature signature) {
  ENTER(builder, NO_BLOCK);
  begin_function(builder, name);
  if (signature.is_variadic)
    fail_in(builder->at.function, NO_SOURCE, "a variadic function can be called, but not built");
  builder->signature = lowered_signature(builder, signature, NULL);
  builder->incoming = lower_arguments(&builder->at, &builder->signature, false);
  return (TdbBlock){builder->first_block + 1};
}

TdbValue tdb_parameter(TdbBuilder *builder, size_t index) {
  ENTER(builder, NO_VALUE);
  const Function *function = current_function(builder);
  if (index >= builder->signature.argument_count)
    fail_in(function, NO_SOURCE, "there is no parameter %zu", index);
  return value_of_register(builder, builder->signature.arguments[index].members->reg);
}

static Call described_call(TdbBuilder *builder, TdbValue callee, TdbSignature signature,
                           const TdbValue *arguments) {
  if (signature.parameter_count && !arguments)
    fail_in(builder->at.function, NO_SOURCE, "a call has parameters and no arguments");
  Signature lowered = lowered_signature(builder, signature, arguments);
  return (Call){.signature = lowered, .callee = address_register(builder, callee)};
}

static TdbValue build_call(TdbBuilder *builder, TdbValue callee, TdbSignature signature,
                           const TdbValue *arguments) {
  Builder *place = open_place(builder);
  Call call = described_call(builder, callee, signature, arguments);
  lower_call(place, &call);
  const Member *result = call.signature.result.members;
  return result ? value_of_register(builder, result->reg) : NO_VALUE;
}

TdbValue tdb_call(TdbBuilder *builder, TdbValue callee, TdbSignature signature,
                  const TdbValue *arguments) {
  ENTER(builder, NO_VALUE);
  return build_call(builder, callee, signature, arguments);
}

static bool passes_stack_slot(const Function *function, const Signature *signature) {
  for (uint32_t i = 0; i < signature->argument_count; i++)
    if (def_of(function, signature->arguments[i].members->reg)->opcode == TDB_G_FRAME_INDEX)
      return true;
  return false;
}

static void build_tail_call(TdbBuilder *builder, TdbValue callee, TdbSignature signature,
                            const TdbValue *arguments) {
  Builder *place = closing_place(builder);
  Call call = described_call(builder, callee, signature, arguments);
  call.must_jump = builder->has_tail_call = true;
  const char *obstacle = passes_stack_slot(place->function, &call.signature)
                             ? "an argument is a stack slot, which ends with the frame"
                             : lower_tail_call(place, builder->incoming, &call);
  if (obstacle) fail_in(place->function, NO_SOURCE, "a tail call cannot be made: %s", obstacle);
}

void tdb_tail_call(TdbBuilder *builder, TdbValue callee, TdbSignature signature,
                   const TdbValue *arguments) {
  ENTER(builder, );
  build_tail_call(builder, callee, signature, arguments);
}

// lower_arguments could not know, and took its loads for ones that may be repeated anywhere.
void expect_overwritten_arguments(Function *function) {
  FOR_EACH_INSTR (instr, function->first_block) instr->memory.is_invariant = false;
}

void tdb_return(TdbBuilder *builder, TdbValue value) {
  ENTER(builder, );
  Builder *place = closing_place(builder);
  const Member *wanted = builder->signature.result.members;
  if (!wanted && !value.id) {
    lower_return(place, builder->incoming, NULL);
    return;
  }
  Register reg = register_of_value(builder, value);
  if (!wanted || type_id_of(place->function, reg) != type_id_of(place->function, wanted->reg))
    fail_in(place->function, NO_SOURCE, "the returned value is not of the signature's result type");
  Member returned = *wanted;
  returned.reg = reg;
  lower_return(place, builder->incoming, &returned);
}
