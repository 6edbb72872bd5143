#include "disassembler/decoder.h"

#include "output/encode/operands.h"

bool decode_instruction(Encoder *encoder, Text bytes, Decoded *decoded) {
  TdbDecoding decoding = {encoder->module->target, .features = encoder->scope.scope.features};
  TdbMatch match;
  if (!tdb_match_instruction(&decoding, (const uint8_t *)bytes.bytes, bytes.size, &match))
    return false;
  decoded->opcode = match.opcode;
  decoded->size = match.size;
  for (unsigned i = 0; i < match.info->operand_count; i++)
    decoded->operands[i] = match.registers >> i & 1
                               ? register_operand((TdbRegister)match.operands[i])
                               : number_operand(match.operands[i]);
  // The limits on operands are in tables that the match does without.
  return instruction_fits(encoder,
                          &(StreamInstr){match.opcode, NO_SOURCE, decoded->operands, NULL});
}

bool find_branch_target(const Encoder *encoder, const Decoded *decoded, uint64_t address,
                        uint64_t *target) {
  const TdbEncoding *encoding = encoding_for(encoder, decoded->opcode);
  if (encoding->relative_slot == TDB_NO_SLOT) return false;
  uint64_t scale = instr_info(encoder, decoded->opcode)->operands[encoding->relative_slot].scale;
  *target = address + (encoding->counts_from_end ? decoded->size : 0) +
            (uint64_t)decoded->operands[encoding->relative_slot].number * scale;
  return true;
}
