// The steps of recipes, made of streamed operands and matched against them.
#include "mir/registers.h"
#include "output/encode/operands.h"

static bool rescale(StreamOperand *operand, unsigned from, unsigned to) {
  if (operand->kind != STREAM_NUMBER || from == to) return true;
  int64_t value;
  if (__builtin_mul_overflow(operand->number, (int64_t)from, &value) || value % to) return false;
  operand->number = value / to;
  return true;
}

static StreamOperand address_of(Label label) {
  return (StreamOperand){STREAM_ADDRESS, .address = {.label = label}};
}

static StreamOperand unchanged_source(Encoder *encoder, const TdbSource *source,
                                      const BoundOperands *bound) {
  switch (source->kind) {
  case TDB_FROM_BOUND: return bound->operands[source->index];
  case TDB_FROM_EXPRESSION:
    return number_operand(evaluate_over(&encoder->scope, source->expression, bound->operands));
  case TDB_FROM_LABEL:
    return address_of(bound->labels ? symbol_label(bound->labels[source->index])
                                    : (Label){LABEL_HERE, {0}});
  case TDB_FROM_EXTERNAL: return address_of(symbol_label(external_symbol(encoder->module, source)));
  default: return register_operand(source->index);
  }
}

// A number that is worked out from a symbol would take its offset for its value.
static const StreamOperand *symbol_read_by(const Encoder *encoder, TdbExprId id,
                                           const StreamOperand *operands) {
  const TdbExpr *expr = &encoder->scope.scope.expressions[id];
  if (expr->op == TDB_EXPR_OPERAND)
    return operands[expr->a].kind == STREAM_ADDRESS ? &operands[expr->a] : NULL;
  if (expr->op < TDB_EXPR_ADD) return NULL;
  const StreamOperand *found = symbol_read_by(encoder, expr->a, operands);
  if (!found) found = symbol_read_by(encoder, expr->b, operands);
  return found || expr->op != TDB_EXPR_SELECT ? found : symbol_read_by(encoder, expr->c, operands);
}

static bool take_part(Encoder *encoder, const TdbSource *source, const TdbOperandInfo *slot,
                      StreamOperand *operand) {
  const TdbTarget *target = encoder->module->target;
  Register reg =
      source->reg_class ? super_register(target, operand->reg, source->reg_class) : operand->reg;
  if (reg) reg = sub_register(target, reg, source->sub_index);
  if (!reg) return refuse_operand(encoder, FAULT_CLASS, slot, operand);
  operand->reg = (TdbRegister)reg;
  return true;
}

static bool build_operand(Encoder *encoder, const TdbSource *source, const BoundOperands *bound,
                          const TdbOperandInfo *slot, StreamOperand *operand) {
  if (source->kind == TDB_FROM_POOL || source->kind == TDB_FROM_TEMPORARY)
    return refuse_instruction(encoder, FAULT_NO_BITS, 0);
  const StreamOperand *symbol = source->kind == TDB_FROM_EXPRESSION
                                    ? symbol_read_by(encoder, source->expression, bound->operands)
                                    : NULL;
  if (symbol) return refuse_operand(encoder, FAULT_SYMBOL, slot, symbol);

  *operand = unchanged_source(encoder, source, bound);
  if (operand->kind == STREAM_REGISTER)
    return !operand->reg || !(source->reg_class | source->sub_index) ||
           take_part(encoder, source, slot, operand);
  if (source->kind == TDB_FROM_BOUND && source->expression) {
    int64_t *offset = operand->kind == STREAM_NUMBER ? &operand->number : &operand->address.addend;
    *offset = apply_operator(TDB_EXPR_ADD, *offset,
                             evaluate_over(&encoder->scope, source->expression, bound->operands));
  }
  if (!source->relocation)
    return source->kind != TDB_FROM_BOUND || !bound->slots ||
           rescale(operand, bound->slots[source->index].scale, slot->scale) ||
           refuse_operand(encoder, FAULT_RANGE, slot, operand);
  // A macro must not drop a modifier that its user wrote.
  if (bound->slots && operand->kind == STREAM_ADDRESS &&
      operand->address.relocation != source->relocation &&
      written_modifier(encoder, operand->address.relocation))
    return refuse_operand(encoder, FAULT_MODIFIER, slot, operand);
  if (operand->kind == STREAM_NUMBER)
    *operand = (StreamOperand){STREAM_ADDRESS, .address = {.addend = operand->number}};
  operand->address.relocation = source->relocation;
  return true;
}

bool build_step(Encoder *encoder, const TdbStep *step, const BoundOperands *bound,
                BuiltInstr *built) {
  const TdbSource *sources = &encoder->module->target->recipes->sources[step->first_source];
  const TdbInstrInfo *info = instr_info(encoder, step->opcode);
  built->instr =
      (StreamInstr){step->opcode, bound->origin->source, built->operands, bound->origin->memory};
  encoder->fault.opcode = step->opcode;
  if (info->operand_count > MAX_ENCODED_OPERANDS)
    return refuse_instruction(encoder, FAULT_NO_BITS, 0);
  for (unsigned i = 0; i < info->operand_count; i++)
    if (!build_operand(encoder, &sources[i], bound, &info->operands[i], &built->operands[i]))
      return false;
  return true;
}

// Matching

// Gives a bit for each operand that it has set, or false for a mismatch in what needs no others.
static bool read_plain_operands(Encoder *encoder, const TdbAlias *alias, const TdbStep *step,
                                const StreamInstr *instr, StreamOperand *operands,
                                uint32_t *found) {
  const TdbSource *sources = &encoder->module->target->recipes->sources[step->first_source];
  const TdbOperandInfo *slots = instr_info(encoder, step->opcode)->operands;
  for (unsigned i = 0; i < step->source_count; i++) {
    const TdbSource *source = &sources[i];
    StreamOperand given = instr->operands[i];
    if (source->kind == TDB_FROM_REGISTER &&
        (given.kind != STREAM_REGISTER || given.reg != source->index))
      return false;
    if (!is_plain_operand(source)) continue;
    if (!rescale(&given, slots[i].scale, alias->operands[source->index].scale)) return false;
    if (*found >> source->index & 1 && !same_operand(&given, &operands[source->index]))
      return false;
    operands[source->index] = given;
    *found |= 1U << source->index;
  }
  return true;
}

bool match_step(Encoder *encoder, const TdbAlias *alias, const TdbStep *step,
                const StreamInstr *instr, StreamOperand *operands) {
  uint32_t found = 0;
  if (!read_plain_operands(encoder, alias, step, instr, operands, &found)) return false;
  for (unsigned i = 0; i < alias->operand_count; i++) {
    if (alias->recovered && alias->recovered[i]) {
      if (symbol_read_by(encoder, alias->recovered[i], instr->operands)) return false;
      int64_t value = evaluate_over(&encoder->scope, alias->recovered[i], instr->operands);
      operands[i] = takes_numbers(&alias->operands[i]) ? number_operand(value)
                                                       : register_operand((TdbRegister)value);
    }
    if (!operand_fits(encoder, &alias->operands[i], &operands[i])) return false;
  }

  const TdbSource *sources = &encoder->module->target->recipes->sources[step->first_source];
  const TdbOperandInfo *slots = instr_info(encoder, step->opcode)->operands;
  BoundOperands bound = {operands, alias->operands, .origin = instr};
  for (unsigned i = 0; i < step->source_count; i++) {
    StreamOperand wanted;
    if (is_plain_operand(&sources[i]) || sources[i].kind == TDB_FROM_REGISTER) continue;
    if (!build_operand(encoder, &sources[i], &bound, &slots[i], &wanted) ||
        !same_operand(&wanted, &instr->operands[i]))
      return false;
  }
  return !alias->guard || evaluate_over(&encoder->scope, alias->guard, operands);
}

bool to_other_side(Encoder *encoder, const TdbAlias *form, FormSide to, const StreamInstr *instr,
                   BuiltInstr *built) {
  const TdbStep *steps = steps_of(encoder, form->recipe);
  StreamOperand operands[TDB_MAX_ALIAS_OPERANDS];
  return match_step(encoder, form, &steps[to == LONG_SIDE ? SHORT_SIDE : LONG_SIDE], instr,
                    operands) &&
         build_step(encoder, &steps[to],
                    &(BoundOperands){operands, form->operands, .origin = instr}, built) &&
         instruction_fits(encoder, &built->instr);
}
