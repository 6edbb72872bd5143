// The operands of a blank template that may be anywhere. No instruction runs, so an output is the
// input that is tied to it. An INLINEASM of their own keeps the inputs alive and hides the outputs'
// values. So they may be of any size and number.
#include "translate/asm/statement.h"

// More go to another INLINEASM, so that they need few registers at once.
enum { MOST_FREE_OPERANDS = 4 };

static void emit_barrier(Translator *translator, OperandList *pending) {
  FOR_EACH (Operand, operand, *pending) operand->is_implicit = true;
  if (pending->count)
    build_instr(&translator->builder, TDB_INLINEASM, pending->items, pending->count);
  pending->count = 0;
}

// Any value travels as integers as wide as a pointer, which every target has registers for.
static void pass_in_pieces(Translator *translator, OperandList *pending, const IrValue *value,
                           AsmOperand *output) {
  Function *function = translator->function;
  Builder *builder = &translator->builder;
  Register whole = scalar_of(translator, value);
  unsigned bits = type_of(function, whole).bits;
  unsigned piece_bits = translator->ir->types.pointer->shape.bits;
  for (unsigned low = 0; low < bits; low += piece_bits) {
    Register rest = low ? build_binary_constant(builder, TDB_G_LSHR, whole, low) : whole;
    Operand read = use_operand(build_resize(builder, TDB_G_ANYEXT, piece_bits, rest));
    read.is_tied = output;
    PUSH(function->arena, *pending, read);
    if (!output) {
      if (pending->count == MOST_FREE_OPERANDS) emit_barrier(translator, pending);
      continue;
    }
    Operand written = def_operand(new_value(function, scalar(piece_bits)));
    written.is_tied = true;
    PUSH(function->arena, *pending, written);
    emit_barrier(translator, pending);
    Register piece = build_resize(builder, TDB_G_ZEXT, bits, written.reg);
    output->held = low ? build_binary(builder, TDB_G_OR, output->held,
                                      build_binary_constant(builder, TDB_G_SHL, piece, low))
                       : piece;
  }
}

void pass_freely(AsmStatement *statement) {
  OperandList pending = {0};
  FOR_EACH (const AsmOperand, input, statement->operands) {
    AsmOperand *output = input->allowed.tie;
    if (input->role != ASM_INPUT || (output ? output : input)->place.row) continue;
    if (output || (input->argument->kind == IR_LOCAL && !input->is_indirect))
      pass_in_pieces(statement->translator, &pending, input->argument, output);
  }
  emit_barrier(statement->translator, &pending);
}
