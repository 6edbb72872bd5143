// Prints an instruction as people would write it.
#include "disassembler/decoder.h"
#include "output/encode/operands.h"
#include "output/text/sink.h"

static bool print_as_alias(Encoder *encoder, Streamer *text_sink, const StreamInstr *instr) {
  const TdbAliasTables *tables = encoder->module->target->aliases;
  const TdbInstructionAliases *own = aliases_for(encoder, instr->opcode);
  for (unsigned i = 0; i < own->printed_count; i++) {
    const TdbAlias *alias = &tables->aliases[tables->alias_lists[own->first_printed + i]];
    StreamOperand operands[TDB_MAX_ALIAS_OPERANDS];
    if (!match_step(encoder, alias, steps_of(encoder, alias->recipe), instr, operands)) continue;
    print_with_text(text_sink, alias->text,
                    &(StreamInstr){instr->opcode, instr->source, operands, instr->memory});
    return true;
  }
  return false;
}

void print_preferred(Encoder *encoder, Streamer *text_sink, const StreamInstr *instr,
                     bool uses_aliases) {
  TdbAliasId form = uses_aliases ? aliases_for(encoder, instr->opcode)->longer_form : 0;
  BuiltInstr longer;
  text_sink->features(text_sink, encoder->scope.scope.features);
  if (form && to_other_side(encoder, &encoder->module->target->aliases->aliases[form], LONG_SIDE,
                            instr, &longer))
    instr = &longer.instr;
  if (!uses_aliases || !print_as_alias(encoder, text_sink, instr))
    text_sink->instruction(text_sink, instr);
}
