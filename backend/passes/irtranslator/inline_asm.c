// Inline assembly with an empty template. No instruction runs, so an output is the input that
// shares its register. The INLINEASM keeps the inputs alive and hides the outputs' values.
#include <stdlib.h>
#include <strings.h>

#include "mir/registers.h"
#include "passes/irtranslator/translator.h"

enum { MOST_CONSTRAINTS = 256 };

typedef struct AsmOutput {
  Text code;
  const IrType *type;   // null if it is in memory
  const IrValue *place; // its address, if it is
  RegisterArray pieces; // empty unless an input is tied to it
} AsmOutput;

typedef struct Assembly {
  Translator *translator;
  const IrInstr *instr;
  ARRAY(Operand) operands;
  ARRAY(AsmOutput) outputs;
  uint32_t member_count, argument_count; // that constraints have described so far
} Assembly;

static noreturn void refuse_constraints(const Assembly *assembly) {
  REFUSE(assembly->translator,
         "the constraints of this inline assembly do not fit its operands and results");
}

static void add_operand(Assembly *assembly, Operand operand) {
  operand.is_implicit = true;
  PUSH(assembly->translator->function->arena, assembly->operands, operand);
}

static const IrValue *next_argument(Assembly *assembly) {
  if (assembly->argument_count == assembly->instr->operand_count) refuse_constraints(assembly);
  const IrValue *argument = assembly->instr->operands[assembly->argument_count++];
  if (!is_scalar(lane_type(argument->type))) refuse_constraints(assembly);
  return argument;
}

// What stands between the braces of "{name}".
static Text register_name(Text code) {
  take_until(&code, '{');
  return take_until(&code, '}');
}

static bool is_spelled(Text name, const char *spelling) {
  return spelling && strlen(spelling) == name.size && !strncasecmp(name.bytes, spelling, name.size);
}

// A name such as "memory" or "cc" is no register of the target's, and nothing writes it anyway.
static void add_clobber(Assembly *assembly, Text name) {
  const TdbTarget *target = assembly->translator->function->target;
  for (Register reg = 1; name.size && reg < target->registers->register_count; reg++) {
    const TdbRegisterInfo *info = register_info(target, reg);
    if (info->is_reserved || !(is_spelled(name, info->name) || is_spelled(name, info->asm_name)))
      continue;
    Operand clobber = def_operand(info->super_count ? info->supers[info->super_count - 1] : reg);
    clobber.is_dead = true;
    add_operand(assembly, clobber);
    return;
  }
}

static void add_output(Assembly *assembly, Text code) {
  const IrValue *result = assembly->instr->result;
  AsmOutput output = {.code = code};
  if (memchr(code.bytes, '*', code.size)) {
    output.place = next_argument(assembly);
    if (output.place->type->kind != IR_TYPE_POINTER) refuse_constraints(assembly);
  } else {
    if (!result || assembly->member_count == result->type->member_count)
      refuse_constraints(assembly);
    output.type = leaves_of(assembly->translator, result->type)[assembly->member_count++].type;
  }
  PUSH(assembly->translator->function->arena, assembly->outputs, output);
}

// By its number, or by the register that both name.
static AsmOutput *tied_output(Assembly *assembly, Text code) {
  if (code.size && is_digit(code.bytes[0])) {
    unsigned long position =
        strtoul(text_to_string(assembly->translator->function->arena, code), NULL, 10);
    if (position >= assembly->outputs.count) refuse_constraints(assembly);
    return &assembly->outputs.items[position];
  }
  Text name = register_name(code);
  FOR_EACH (AsmOutput, output, assembly->outputs)
    if (name.size && output->type && text_equal(name, register_name(output->code))) return output;
  return NULL;
}

// Any value travels as integers as wide as a pointer, which every target has registers for.
static void add_input(Assembly *assembly, Text code) {
  Translator *translator = assembly->translator;
  Builder *builder = &translator->builder;
  const IrValue *argument = next_argument(assembly);
  AsmOutput *tied = tied_output(assembly, code);
  // The output of "+g" or "+rm" is in memory, so that is where its input goes.
  if (tied && tied->place) {
    Register value = make_cast(translator, TDB_G_BITCAST, scalar(total_bits(argument->type->shape)),
                               register_of(translator, argument));
    build_store(builder, value, register_of(translator, tied->place),
                (MemoryAccess){.address_space = tied->place->type->address_space});
    return;
  }
  if (tied && tied->pieces.count) refuse_constraints(assembly);
  if (!tied && (argument->kind != IR_LOCAL || memchr(code.bytes, '*', code.size))) return;
  unsigned bits = total_bits(argument->type->shape),
           piece_bits = translator->ir->types.pointer->shape.bits;
  Register whole =
      make_cast(translator, TDB_G_BITCAST, scalar(bits), register_of(translator, argument));
  for (unsigned low = 0; low < bits; low += piece_bits) {
    Register rest = low ? build_binary_constant(builder, TDB_G_LSHR, whole, low) : whole;
    Operand input = use_operand(build_resize(builder, TDB_G_ANYEXT, piece_bits, rest));
    input.is_tied = tied;
    add_operand(assembly, input);
    if (!tied) continue;
    Operand output = def_operand(new_value(translator->function, scalar(piece_bits)));
    output.is_tied = true;
    add_operand(assembly, output);
    PUSH(translator->function->arena, tied->pieces, output.reg);
  }
}

static Register output_value(Translator *translator, const AsmOutput *output) {
  Builder *builder = &translator->builder;
  Type type = output->type->shape;
  if (!output->pieces.count) {
    if (register_name(output->code).size)
      REFUSE(translator, "inline assembly that reads a register ('%.*s') is not supported",
             TEXT_ARGS(output->code));
    return build_undef(builder, type);
  }
  unsigned bits = total_bits(type), piece_bits = translator->ir->types.pointer->shape.bits;
  Register whole = build_resize(builder, TDB_G_ZEXT, bits, output->pieces.items[0]);
  for (unsigned i = 1; i < output->pieces.count && i * piece_bits < bits; i++) {
    Register piece = build_resize(builder, TDB_G_ZEXT, bits, output->pieces.items[i]);
    whole = build_binary(builder, TDB_G_OR, whole,
                         build_binary_constant(builder, TDB_G_SHL, piece, i * piece_bits));
  }
  return make_cast(translator, TDB_G_BITCAST, type, whole);
}

void translate_inline_asm(Translator *translator, const IrInstr *instr) {
  Assembly assembly = {.translator = translator, .instr = instr};
  Text rest = instr->call->constraints;
  for (unsigned count = 0; rest.size; count++) {
    if (count == MOST_CONSTRAINTS)
      REFUSE(translator, "more than %d constraints are not supported", MOST_CONSTRAINTS);
    Text code = take_until(&rest, ',');
    if (text_starts_with(code, "~"))
      add_clobber(&assembly, register_name(code));
    else if (text_starts_with(code, "="))
      add_output(&assembly, code);
    else
      add_input(&assembly, code);
  }
  if (assembly.argument_count != instr->operand_count ||
      assembly.member_count != (instr->result ? instr->result->type->member_count : 0))
    refuse_constraints(&assembly);
  build_instr(&translator->builder, TDB_INLINEASM, assembly.operands.items,
              assembly.operands.count);

  Register *members = new_registers(translator, assembly.member_count), *next = members;
  FOR_EACH (const AsmOutput, output, assembly.outputs)
    if (output->type) *next++ = output_value(translator, output);
  if (instr->result) bind_members(translator, instr->result, members);
}
