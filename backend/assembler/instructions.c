// Instructions, and the options that they are read under.
#include "assembler/directives/directives.h"
#include "assembler/symbols.h"

void set_code_options(Assembler *as, CodeOptions options) {
  as->pass.options = options;
  as->module->relocation_model = options.relocation_model;
  set_encoder_features(&as->encoder, options.features);
  as->pass.out->features(as->pass.out, options.features);
  choose_known_lines(as);
}

void assemble_instruction(Assembler *as, Text whole_line) {
  const char *start = as->rest.at;
  require_room_for_data(as, start);
  as->depends_on_place = false;
  as->last_name = NULL;
  Match match = match_instruction(as->matcher, rest_of(as->rest));
  if (match.problem) reject(as, match.at, "%s", match.problem);
  StreamInstr *instr = &match.instr;
  instr->source = offset_of(as, start);
  const TdbInstructionTables *tables = as->module->target->instructions;
  unsigned count = tables->instrs[instr->opcode - TDB_FIRST_TARGET_OPCODE].operand_count;
  for (unsigned i = 0; i < count; i++)
    if (instr->operands[i].kind == STREAM_ADDRESS) note_use(as, &instr->operands[i].address);

  if (whole_line.size && !as->depends_on_place) learn_line(as, whole_line, &match, count);

  Streamer *out = as->pass.out;
  if (writes_text(as))
    as->options.printer->print(as->options.printer, &as->encoder, out, instr);
  else if (match.code.size)
    out->machine_code(out, match.code);
  else
    out->instruction(out, instr);
}
