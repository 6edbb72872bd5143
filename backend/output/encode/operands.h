// Which operands a slot takes, and how they pass between instructions by way of steps.
#ifndef OUTPUT_ENCODE_OPERANDS_H
#define OUTPUT_ENCODE_OPERANDS_H

#include "output/encode/encoder.h"
#include "tdbackend/tables/aliases.h"

enum { MAX_ENCODED_OPERANDS = TDB_MAX_ALIAS_OPERANDS };

// An instruction with room for its operands. A copy still points to the original's.
typedef struct BuiltInstr {
  StreamInstr instr;
  StreamOperand operands[MAX_ENCODED_OPERANDS];
} BuiltInstr;

static inline const TdbInstrInfo *instr_info(const Encoder *encoder, TdbOpcode opcode) {
  return &encoder->module->target->instructions->instrs[opcode - TDB_FIRST_TARGET_OPCODE];
}
static inline void copy_instr(const Encoder *encoder, const StreamInstr *instr, BuiltInstr *copy) {
  size_t size = instr_info(encoder, instr->opcode)->operand_count * sizeof *instr->operands;
  copy->instr = *instr;
  copy->instr.operands = memcpy(copy->operands, instr->operands, size);
}

static inline const TdbEncoding *encoding_for(const Encoder *encoder, TdbOpcode opcode) {
  return &encoder->tables->encodings[opcode - TDB_FIRST_TARGET_OPCODE];
}
static inline const TdbInstructionAliases *aliases_for(const Encoder *encoder, TdbOpcode opcode) {
  return &encoder->module->target->aliases->by_instruction[opcode - TDB_FIRST_TARGET_OPCODE];
}
static inline const TdbStep *steps_of(const Encoder *encoder, TdbRecipeId recipe) {
  const TdbRecipeTables *tables = encoder->module->target->recipes;
  return &tables->steps[tables->recipes[recipe].first_step];
}

static inline StreamOperand register_operand(TdbRegister reg) {
  return (StreamOperand){STREAM_REGISTER, .reg = reg};
}
static inline StreamOperand number_operand(int64_t number) {
  return (StreamOperand){STREAM_NUMBER, .number = number};
}

static inline bool takes_numbers(const TdbOperandInfo *slot) {
  return !slot->reg_class || slot->bits || slot->test;
}

// 0 for one that assembly does not write.
static inline TdbRelocation written_modifier(const Encoder *encoder, TdbRelocation modifier) {
  const TdbRelocationInfo *info = &encoder->module->target->assembly->relocations[modifier];
  return *info->before || *info->after ? modifier : 0;
}

// 0 unless the slot's class has exactly one register.
TdbRegister only_register(const Encoder *encoder, const TdbOperandInfo *slot);
bool same_operand(const StreamOperand *a, const StreamOperand *b);
bool number_fits(Encoder *encoder, const TdbOperandInfo *slot, int64_t number);

// Each of these gives false, and sets the encoder's fault.
bool refuse_instruction(Encoder *encoder, FaultKind kind, TdbExprId guard);
bool refuse_operand(Encoder *encoder, FaultKind kind, const TdbOperandInfo *slot,
                    const StreamOperand *operand);

// These set the fault where they give false. An absent register, and any symbol in a number's
// slot, pass: only the bits can tell.
bool operand_fits(Encoder *encoder, const TdbOperandInfo *slot, const StreamOperand *operand);
// Also the ties, the OperandLimits and the instruction's Predicates.
bool instruction_fits(Encoder *encoder, const StreamInstr *instr);

// What a recipe's holes stand for.
typedef struct BoundOperands {
  const StreamOperand *operands;
  const TdbOperandInfo *slots; // unless null, a number keeps its value where the scales differ
  const SymbolId *labels;      // null for a trial, in which every label is here
  const StreamInstr *origin;   // gives the place in the input and the memory access
} BoundOperands;

// The step is an instruction of the target. False, with a fault, if an operand cannot be had.
bool build_step(Encoder *encoder, const TdbStep *step, const BoundOperands *bound,
                BuiltInstr *built);

// The reverse: the alias's operands for which the step is `instr`, if there are such, and the
// alias's guard holds for them.
bool match_step(Encoder *encoder, const TdbAlias *alias, const TdbStep *step,
                const StreamInstr *instr, StreamOperand *operands);

// A ShorterForm's side `to`, where `instr` fits its other side.
typedef enum FormSide { LONG_SIDE, SHORT_SIDE } FormSide;
bool to_other_side(Encoder *encoder, const TdbAlias *form, FormSide to, const StreamInstr *instr,
                   BuiltInstr *built);

// The bits of an instruction that fits.
bool pack_instruction(Encoder *encoder, const StreamInstr *instr, MachineCode *code);

#endif
