// Inline assembly with an empty template. No instruction runs, so an output is the input that
// shares its place, and an output without one may be anything. INLINEASM keeps the inputs alive and
// hides the outputs' values.
#include "mir/registers.h"
#include "translate/asm_constraints.h"
#include "translate/translator.h"

enum { MOST_CONSTRAINTS = 256 };
// Operands that may be anywhere go to several INLINEASMs, so that they need few registers at once.
enum { MOST_FREE_OPERANDS = 4 };

typedef struct AsmOperand AsmOperand;
struct AsmOperand {
  Constraint constraint;
  const IrValue *argument; // null for an output that is a result
  const IrType *type;      // of the result, or of what an indirect one points to if that is stated
  AsmOperand *partner;     // the input and the output that share a place name each other
  Register value;          // a scalar that holds an output, once it has been made
  Register held_in;        // the register of the value's size, if the constraint names one
};

typedef struct Assembly {
  Translator *translator;
  const IrInstr *instr;
  ARRAY(AsmOperand) outputs, inputs;
  RegisterArray clobbers;
  uint32_t member_count, argument_count; // that constraints have described so far
  ARRAY(Operand) pending;                // for the next INLINEASM
  bool has_barrier;
} Assembly;

// Matching the constraints with the arguments and the results

static noreturn void fail_to_fit(const Assembly *assembly) {
  REFUSE(assembly->translator,
         "the constraints of this inline assembly do not fit its operands and results");
}

static noreturn void refuse_operand(const Assembly *assembly, const AsmOperand *operand,
                                    const char *reason) {
  refuse_constraint(&assembly->translator->builder, operand->constraint.text, reason);
}

static void take_argument(Assembly *assembly, AsmOperand *operand) {
  const IrInstr *instr = assembly->instr;
  if (assembly->argument_count == instr->operand_count) fail_to_fit(assembly);
  operand->type = instr->call->signature.parameters[assembly->argument_count].element_type;
  operand->argument = instr->operands[assembly->argument_count++];
  if (operand->constraint.is_indirect && operand->argument->type->kind != IR_TYPE_POINTER)
    fail_to_fit(assembly);
  if (!is_scalar(lane_type(operand->argument->type)))
    refuse_operand(assembly, operand, "its operand is no scalar and no vector");
}

static uint64_t result_count_of(const IrInstr *instr) {
  if (!instr->result) return 0;
  return instr->result->type->kind == IR_TYPE_STRUCT ? instr->result->type->count : 1;
}

static void take_result(Assembly *assembly, AsmOperand *operand) {
  if (assembly->member_count == result_count_of(assembly->instr)) fail_to_fit(assembly);
  const IrType *type = assembly->instr->result->type;
  operand->type = type->kind == IR_TYPE_STRUCT ? type->fields[assembly->member_count] : type;
  assembly->member_count++;
  if (is_aggregate(operand->type))
    refuse_operand(assembly, operand, "its result is no scalar and no vector");
}

static void read_operands(Assembly *assembly) {
  Translator *translator = assembly->translator;
  Arena *arena = translator->function->arena;
  Text rest = assembly->instr->call->constraints;
  for (unsigned count = 0; rest.size; count++) {
    if (count == MOST_CONSTRAINTS)
      REFUSE(translator, "more than %d constraints are not supported", MOST_CONSTRAINTS);
    AsmOperand operand = {.constraint =
                              read_constraint(&translator->builder, take_until(&rest, ','))};
    Constraint constraint = operand.constraint;
    if (constraint.role == CONSTRAINT_CLOBBER) {
      // No value is in what the description does not name, nor in a reserved register.
      if (constraint.reg) PUSH(arena, assembly->clobbers, constraint.reg);
    } else if (constraint.role == CONSTRAINT_INPUT) {
      take_argument(assembly, &operand);
      PUSH(arena, assembly->inputs, operand);
    } else {
      (constraint.is_indirect ? take_argument : take_result)(assembly, &operand);
      PUSH(arena, assembly->outputs, operand);
    }
  }
  if (assembly->argument_count != assembly->instr->operand_count ||
      assembly->member_count != result_count_of(assembly->instr))
    fail_to_fit(assembly);
}

static bool name_one_register(const Assembly *assembly, const AsmOperand *a, const AsmOperand *b) {
  return a->constraint.reg && b->constraint.reg &&
         registers_overlap(assembly->translator->function->target, a->constraint.reg,
                           b->constraint.reg);
}

// By its number, or by the register that both name.
static AsmOperand *find_partner(const Assembly *assembly, const AsmOperand *input) {
  if (input->constraint.is_tied) {
    if (input->constraint.tie >= assembly->outputs.count) fail_to_fit(assembly);
    return &assembly->outputs.items[input->constraint.tie];
  }
  FOR_EACH (AsmOperand, output, assembly->outputs)
    if (name_one_register(assembly, input, output)) return output;
  return NULL;
}

static void pair_operands(Assembly *assembly) {
  FOR_EACH (AsmOperand, input, assembly->inputs) {
    AsmOperand *output = input->partner = find_partner(assembly, input);
    if (input->constraint.is_indirect && (output || input->constraint.reg))
      refuse_operand(assembly, input, "an indirect input can only be in memory");
    if (output && output->partner)
      refuse_operand(assembly, input, "an earlier input has the same place");
    if (output) output->partner = input;
    if (input->constraint.is_tied) input->constraint.reg = output->constraint.reg;
    for (const AsmOperand *earlier = assembly->inputs.items; earlier < input; earlier++)
      if (name_one_register(assembly, earlier, input))
        refuse_operand(assembly, input, "an earlier input has the same place");
  }
  FOR_EACH (const AsmOperand, output, assembly->outputs)
    if (output->constraint.reg && (!output->partner || output->partner->argument->kind == IR_UNDEF))
      REFUSE(assembly->translator,
             "inline assembly that reads a register ('%.*s') is not supported",
             TEXT_ARGS(output->constraint.text));
}

// The instructions

static void add_operand(Assembly *assembly, Operand operand) {
  operand.is_implicit = true;
  PUSH(assembly->translator->function->arena, assembly->pending, operand);
}

static void emit_barrier(Assembly *assembly) {
  if (assembly->has_barrier && !assembly->pending.count) return;
  build_instr(&assembly->translator->builder, TDB_INLINEASM, assembly->pending.items,
              assembly->pending.count);
  assembly->pending.count = 0;
  assembly->has_barrier = true;
}

static Register as_scalar(Translator *translator, const IrValue *value) {
  return make_cast(translator, TDB_G_BITCAST, scalar(total_bits(value->type->shape)),
                   register_of(translator, value));
}

// Any value travels as integers as wide as a pointer, which every target has registers for.
static void pass_freely(Assembly *assembly, const AsmOperand *input) {
  Translator *translator = assembly->translator;
  Builder *builder = &translator->builder;
  AsmOperand *output = input->partner;
  if (!output && (input->argument->kind != IR_LOCAL || input->constraint.is_indirect)) return;
  Register whole = as_scalar(translator, input->argument);
  unsigned bits = type_of(translator->function, whole).bits;
  unsigned piece_bits = translator->ir->types.pointer->shape.bits;
  for (unsigned low = 0; low < bits; low += piece_bits) {
    Register rest = low ? build_binary_constant(builder, TDB_G_LSHR, whole, low) : whole;
    Operand read = use_operand(build_resize(builder, TDB_G_ANYEXT, piece_bits, rest));
    read.is_tied = output;
    add_operand(assembly, read);
    if (!output) {
      if (assembly->pending.count == MOST_FREE_OPERANDS) emit_barrier(assembly);
      continue;
    }
    Operand written = def_operand(new_value(translator->function, scalar(piece_bits)));
    written.is_tied = true;
    add_operand(assembly, written);
    emit_barrier(assembly);
    Register piece = build_resize(builder, TDB_G_ZEXT, bits, written.reg);
    output->value = low ? build_binary(builder, TDB_G_OR, output->value,
                                       build_binary_constant(builder, TDB_G_SHL, piece, low))
                        : piece;
  }
}

// "{ax}" stands for whichever register of that family has the value's size.
static void choose_register(const Assembly *assembly, AsmOperand *input) {
  Translator *translator = assembly->translator;
  const TdbTarget *target = translator->function->target;
  Register named = input->constraint.reg;
  TdbBank bank = class_info(target, register_info(target, named)->base_class)->bank;
  TdbClass holder = holder_class(target, bank, total_bits(input->argument->type->shape));
  input->held_in = holder ? fitting_register(target, named, holder) : NO_REGISTER;
  if (!input->held_in) refuse_operand(assembly, input, "its operand does not fit the register");
  input->value = build_resize(&translator->builder, TDB_G_ANYEXT, class_info(target, holder)->bits,
                              as_scalar(translator, input->argument));
}

static void add_clobber(Assembly *assembly, Register reg) {
  const TdbTarget *target = assembly->translator->function->target;
  FOR_EACH (const Operand, operand, assembly->pending)
    if (operand->is_def && is_physical(operand->reg) &&
        registers_overlap(target, operand->reg, reg))
      return;
  const TdbRegisterInfo *info = register_info(target, reg);
  Operand clobber = def_operand(info->super_count ? info->supers[info->super_count - 1] : reg);
  clobber.is_dead = true;
  add_operand(assembly, clobber);
}

// All the registers that are named hold their values at one instruction.
static void pass_in_named_registers(Assembly *assembly) {
  Builder *builder = &assembly->translator->builder;
  if (assembly->pending.count && assembly->clobbers.count) emit_barrier(assembly);
  FOR_EACH (AsmOperand, input, assembly->inputs) {
    if (!input->constraint.reg) continue;
    if (assembly->pending.count) emit_barrier(assembly);
    choose_register(assembly, input);
  }
  FOR_EACH (const AsmOperand, input, assembly->inputs) {
    if (!input->held_in) continue;
    build_copy(builder, input->held_in, input->value);
    add_operand(assembly, use_operand(input->held_in));
    if (input->partner) add_operand(assembly, def_operand(input->held_in));
  }
  FOR_EACH (const Register, reg, assembly->clobbers) add_clobber(assembly, *reg);
  emit_barrier(assembly);
  FOR_EACH (const AsmOperand, input, assembly->inputs)
    if (input->held_in && input->partner)
      input->partner->value =
          build_unary(builder, TDB_COPY, type_of(builder->function, input->value), input->held_in);
}

// An input may be wider than the object that its output is stored in.
static void store_output(Translator *translator, const AsmOperand *output) {
  uint64_t bits = total_bits(output->partner->argument->type->shape);
  const IrType *type = output->type;
  if (type && !lay_out_type(&translator->ir->types, type)) {
    uint64_t room = is_aggregate(type) ? 8 * type->size : total_bits(type->shape);
    if (room < bits) bits = room;
  }
  if (!bits) return;
  Register value = build_resize(&translator->builder, TDB_G_ZEXT, (unsigned)bits, output->value);
  build_store(&translator->builder, value, register_of(translator, output->argument),
              (MemoryAccess){.address_space = output->argument->type->address_space});
}

static Register result_of(Translator *translator, const AsmOperand *output) {
  if (!output->partner) return make_zero(translator, output->type);
  Type type = output->type->shape;
  return make_cast(translator, TDB_G_BITCAST, type,
                   build_resize(&translator->builder, TDB_G_ZEXT, total_bits(type), output->value));
}

void translate_inline_asm(Translator *translator, const IrInstr *instr) {
  Assembly assembly = {.translator = translator, .instr = instr};
  read_operands(&assembly);
  pair_operands(&assembly);
  FOR_EACH (const AsmOperand, input, assembly.inputs)
    if (!input->constraint.reg) pass_freely(&assembly, input);
  pass_in_named_registers(&assembly);

  Register *members = new_registers(translator, assembly.member_count), *next = members;
  FOR_EACH (const AsmOperand, output, assembly.outputs) {
    if (!output->argument)
      *next++ = result_of(translator, output);
    else if (output->partner)
      store_output(translator, output);
  }
  if (instr->result) bind_members(translator, instr->result, members);
}
