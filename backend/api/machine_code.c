// One instruction at a time.
#include "tdbackend/machine_code.h"

#include <stdlib.h>

#include "api/compilation.h"
#include "disassembler/decoder.h"
#include "output/encode/operands.h"
#include "output/text/sink.h"

_Static_assert((int)TDB_MAX_OPERANDS == (int)MAX_ENCODED_OPERANDS &&
                   (int)TDB_MAX_OPERANDS == (int)MAX_DECODED_OPERANDS,
               "an instruction passes through the coder whole");

struct TdbCoder {
  Compilation compilation;
  Encoder encoder;
  Streamer *text_sink; // null if the options were wrong
  Buffer text;         // an instruction's, its bytes, or a fault
  const char *error;
};

// What a call is given and gives.
typedef struct Call {
  TdbCoder *coder;
  const TdbOptions *options;
  const TdbInstruction *instruction;
  TdbPrintStyle style;
} Call;

static const char OUT_OF_MEMORY[] = "out of memory";

// Names

const TdbInstrInfo *tdb_describe_opcode(const TdbTarget *target, TdbOpcode opcode) {
  uint32_t row = (uint32_t)opcode - TDB_FIRST_TARGET_OPCODE;
  return row < target->instructions->count ? &target->instructions->instrs[row] : NULL;
}

TdbOpcode tdb_find_opcode(const TdbTarget *target, const char *name) {
  for (uint32_t row = 0; row < target->instructions->count; row++)
    if (!strcmp(target->instructions->instrs[row].name, name))
      return (TdbOpcode)(TDB_FIRST_TARGET_OPCODE + row);
  return TDB_NO_OPCODE;
}

TdbRegister tdb_find_register(const TdbTarget *target, const char *name) {
  for (TdbRegister reg = 1; reg < target->registers->register_count; reg++)
    if (!strcmp(target->registers->registers[reg].name, name)) return reg;
  return 0;
}

// Calls

static bool perform(Call *call, void work(Call *call)) {
  TdbCoder *coder = call->coder;
  Buffer *error = &coder->compilation.module.error;
  coder->error = NULL;
  coder->text.size = error->size = 0;
  switch (setjmp(coder->compilation.escape)) {
  case 0: work(call); return true;
  case ARENA_EXHAUSTED: call->coder->error = OUT_OF_MEMORY; return false;
  default: break;
  }
  // A message ends its line, which leaves room for the zero byte.
  error = &call->coder->compilation.module.error;
  error->bytes[error->size - 1] = '\0';
  const char *cause = strstr(error->bytes, "error: ");
  call->coder->error = cause ? cause + strlen("error: ") : error->bytes;
  return false;
}

static bool is_usable(const TdbCoder *coder) { return coder && coder->text_sink; }

static void start_coder(Call *call) {
  TdbCoder *coder = call->coder;
  Module *module = &coder->compilation.module;
  TdbOptions options = {.target = call->options->target,
                        .cpu = call->options->cpu,
                        .features = call->options->features};
  choose_options(&coder->compilation, &options);
  add_assembler_features(module);
  coder->encoder = new_encoder(module);
  coder->text_sink = open_text_sink(module, &coder->text);
}

TdbCoder *tdb_new_coder(const TdbOptions *options) {
  TdbCoder *coder = calloc(1, sizeof *coder);
  if (!coder) return NULL;
  init_compilation(&coder->compilation);
  coder->text.arena = &coder->compilation.arena;
  perform(&(Call){coder, .options = options}, start_coder);
  return coder;
}

void tdb_free_coder(TdbCoder *coder) {
  if (coder) release_compilation(&coder->compilation);
  free(coder);
}

const char *tdb_coder_error(const TdbCoder *coder) { return coder ? coder->error : OUT_OF_MEMORY; }

static noreturn void fail_with_fault(TdbCoder *coder) {
  coder->text.size = 0;
  put_encoding_fault(&coder->text, &coder->encoder);
  fail_module(coder->encoder.module, "%s", buffer_string(&coder->text));
}

static void take_instruction(const Call *call, BuiltInstr *built) {
  Module *module = call->coder->encoder.module;
  const TdbInstruction *given = call->instruction;
  const TdbInstrInfo *info = tdb_describe_opcode(module->target, given->opcode);
  if (!info) fail_module(module, "%s has no opcode %u", module->target->name, given->opcode);
  if (given->operand_count != info->operand_count || given->operand_count > TDB_MAX_OPERANDS)
    fail_module(module, "%s has %u operands, not %u", info->name, info->operand_count,
                given->operand_count);
  built->instr = (StreamInstr){given->opcode, NO_SOURCE, built->operands, NULL};
  for (unsigned i = 0; i < given->operand_count; i++) {
    TdbOperand operand = given->operands[i];
    bool is_register = operand.kind == TDB_OPERAND_REGISTER;
    if (is_register && (uint64_t)operand.value >= module->target->registers->register_count)
      fail_module(module, "$%s of %s is no register of %s", info->operands[i].name, info->name,
                  module->target->name);
    built->operands[i] =
        is_register ? register_operand((TdbRegister)operand.value) : number_operand(operand.value);
  }
  if (!instruction_fits(&call->coder->encoder, &built->instr)) fail_with_fault(call->coder);
}

// Encoding

typedef struct ByteSink {
  CodeSink sink;
  const Call *call;
} ByteSink;

static noreturn void refuse_symbols(const ByteSink *bytes) {
  Module *module = bytes->call->coder->encoder.module;
  fail_module(module, "%s needs a relocation or a label, which only tdb_assemble can give it",
              tdb_describe_opcode(module->target, bytes->call->instruction->opcode)->name);
}

static void take_code(CodeSink *sink, const MachineCode *code) {
  const ByteSink *bytes = (const ByteSink *)sink;
  if (code->fixup_count) refuse_symbols(bytes);
  put_bytes(&bytes->call->coder->text, (const char *)code->bytes, code->size);
}

static void take_label(CodeSink *sink, SymbolId symbol) {
  (void)symbol;
  refuse_symbols((const ByteSink *)sink);
}

static void encode(Call *call) {
  BuiltInstr built;
  ByteSink bytes = {{.code = take_code, .label = take_label}, call};
  take_instruction(call, &built);
  if (!encode_instruction(&call->coder->encoder, &built.instr, &bytes.sink))
    fail_with_fault(call->coder);
}

size_t tdb_encode(TdbCoder *coder, const TdbInstruction *instruction, uint8_t *bytes,
                  size_t capacity) {
  if (!is_usable(coder) || !perform(&(Call){coder, .instruction = instruction}, encode)) return 0;
  if (coder->text.size > capacity) {
    coder->error = "the instruction's bytes do not fit the room that is given";
    return 0;
  }
  if (coder->text.size) memcpy(bytes, coder->text.bytes, coder->text.size);
  return coder->text.size;
}

// Decoding, which allocates nothing

size_t tdb_decode(TdbCoder *coder, const uint8_t *bytes, size_t size, TdbInstruction *instruction) {
  Decoded decoded;
  if (!is_usable(coder)) return 0;
  if (!decode_instruction(&coder->encoder, (Text){(const char *)bytes, size}, &decoded)) {
    coder->error = "the bytes start with no instruction that the features allow";
    return 0;
  }
  coder->error = NULL;
  instruction->opcode = decoded.opcode;
  instruction->operand_count = instr_info(&coder->encoder, decoded.opcode)->operand_count;
  for (unsigned i = 0; i < instruction->operand_count; i++) {
    const StreamOperand *operand = &decoded.operands[i];
    instruction->operands[i] = operand->kind == STREAM_REGISTER
                                   ? (TdbOperand){TDB_OPERAND_REGISTER, operand->reg}
                                   : (TdbOperand){TDB_OPERAND_NUMBER, operand->number};
  }
  return decoded.size;
}

// Printing

static void print(Call *call) {
  TdbCoder *coder = call->coder;
  BuiltInstr built;
  take_instruction(call, &built);
  print_preferred(&coder->encoder, coder->text_sink, &built.instr, call->style != TDB_PRINT_EXACT);
  if (!coder->text.size)
    fail_module(coder->encoder.module, "%s has no text",
                instr_info(&coder->encoder, built.instr.opcode)->name);
  coder->text.size--;
  buffer_string(&coder->text);
}

const char *tdb_print(TdbCoder *coder, const TdbInstruction *instruction, TdbPrintStyle style) {
  if (!is_usable(coder) ||
      !perform(&(Call){coder, .instruction = instruction, .style = style}, print))
    return NULL;
  return coder->text.bytes + strspn(coder->text.bytes, "\t");
}
