// Instructions, and the lines whose machine code is known.
//
// Most lines of a compiler's output have stood in the file before. A line that holds one
// instruction without a symbol is therefore kept by its text, with its machine code.
#include "assembler/directives/directives.h"
#include "assembler/symbols.h"

// `lines` leads from a line to 1 + the place in `known_code` of its size, which its bytes follow.
typedef struct KnownLines {
  CodeOptions options;
  NameMap lines;
} KnownLines;

void set_code_options(Assembler *as, CodeOptions options) {
  as->pass.options = options;
  as->module->relocation_model = options.relocation_model;
  set_encoder_features(&as->encoder, options.features);
  as->pass.out->features(as->pass.out, options.features);
  as->lines = NULL;
  if (writes_text(as)) return;
  FOR_EACH (KnownLines, known, as->known_lines)
    if (known->options.features == options.features &&
        known->options.relocation_model == options.relocation_model)
      as->lines = &known->lines;
  if (as->lines) return;
  PUSH(as->arena, as->known_lines, (KnownLines){.options = options});
  as->lines = &LAST(as->known_lines).lines;
}

void forget_known_lines(Assembler *as) {
  FOR_EACH (KnownLines, known, as->known_lines) known->lines = (NameMap){0};
  as->known_code.size = 0;
}

static void stream_known_code(Assembler *as, uint32_t entry) {
  const char *code = as->known_code.bytes + entry;
  as->pass.out->machine_code(as->pass.out, (Text){code, (uint8_t)code[-1]});
}

bool repeat_known_line(Assembler *as, Input *input, Text *line) {
  enum { LONGEST_KNOWN_LINE = 200 };
  if (!as->lines || holds_only_zeros(as)) return false;
  size_t left = input->text.size - (size_t)(input->at - input->text.bytes);
  const char *end = memchr(input->at, '\n', left < LONGEST_KNOWN_LINE ? left : LONGEST_KNOWN_LINE);
  if (!end) return false;
  *line = text_between(input->at, end + 1);
  uint32_t entry = name_map_find(as->lines, *line);
  if (!entry) return false;
  stream_known_code(as, entry);
  input->at = end + 1;
  return true;
}

typedef struct CodeGatherer {
  CodeSink sink;
  Buffer *code;
  bool has_symbols;
} CodeGatherer;

static void gather_code(CodeSink *sink, const MachineCode *code) {
  CodeGatherer *gatherer = (CodeGatherer *)sink;
  gatherer->has_symbols |= code->fixup_count != 0;
  put_bytes(gatherer->code, (const char *)code->bytes, code->size);
}

static void gather_label(CodeSink *sink, SymbolId symbol) {
  (void)symbol;
  ((CodeGatherer *)sink)->has_symbols = true;
}

// False if its bytes are not all there is to it.
static bool learn_line(Assembler *as, Text line, const StreamInstr *instr) {
  Buffer *code = &as->known_code;
  CodeGatherer gatherer = {{gather_code, gather_label, NULL}, code, false};
  put_char(code, 0);
  size_t entry = code->size;
  if (!encode_instruction(&as->encoder, instr, &gatherer.sink) || gatherer.has_symbols ||
      code->size == entry || code->size - entry > UINT8_MAX) {
    code->size = entry - 1;
    return false;
  }
  code->bytes[entry - 1] = (char)(code->size - entry);
  *name_map_slot(as->arena, as->lines, line) = (uint32_t)entry;
  stream_known_code(as, (uint32_t)entry);
  return true;
}

void assemble_instruction(Assembler *as, Text whole_line) {
  const char *start = as->rest.at;
  require_room_for_data(as, start);
  as->depends_on_place = false;
  Match match = match_instruction(as->matcher, rest_of(as->rest));
  if (match.problem) reject(as, match.at, "%s", match.problem);
  StreamInstr *instr = &match.instr;
  instr->source = offset_of(as, start);
  const TdbInstructionTables *tables = as->module->target->instructions;
  for (unsigned i = 0; i < tables->instrs[instr->opcode - TDB_FIRST_TARGET_OPCODE].operand_count;
       i++) {
    if (instr->operands[i].kind != STREAM_ADDRESS) continue;
    note_use(as, &instr->operands[i].address);
    as->depends_on_place = true;
  }

  Streamer *out = as->pass.out;
  if (writes_text(as))
    as->options.printer->print(as->options.printer, &as->encoder, out, instr);
  else if (!whole_line.size || as->depends_on_place || !learn_line(as, whole_line, instr))
    out->instruction(out, instr);
}
