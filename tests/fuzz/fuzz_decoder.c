// What decodes is printed as a line that the assembler reads as the same instruction: one that has
// the same bytes or, where a text has several encodings, the same text. The first byte chooses the
// target, and whether aliases are printed.
#include <stdio.h>
#include <stdlib.h>

#include "api/compilation.h"
#include "assembler/assembler.h"
#include "disassembler/decoder.h"
#include "output/text/sink.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

typedef struct Forms {
  Text text, code;
} Forms;

typedef struct Comparer {
  InstrPrinter printer;
  CodeSink sink;
  bool uses_aliases;
  Streamer *text_sink;
  Buffer text, code;
  ARRAY(Forms) decoded;
  uint32_t read_count;
} Comparer;

static void keep_code(CodeSink *sink, const MachineCode *code) {
  Comparer *comparer = (Comparer *)((char *)sink - offsetof(Comparer, sink));
  put_bytes(&comparer->code, (const char *)code->bytes, code->size);
}

static Text taken_from(Buffer *buffer) {
  Text text = {text_to_string(buffer->arena, buffer_text(buffer)), buffer->size};
  buffer->size = 0;
  return text;
}

static Forms forms_of(Comparer *comparer, Encoder *encoder, const StreamInstr *instr) {
  print_preferred(encoder, comparer->text_sink, instr, comparer->uses_aliases);
  if (!encode_instruction(encoder, instr, &comparer->sink)) {
    fprintf(stderr, "this does not encode: %s", buffer_string(&comparer->text));
    abort();
  }
  return (Forms){taken_from(&comparer->text), taken_from(&comparer->code)};
}

static void compare(InstrPrinter *printer, Encoder *encoder, Streamer *text_sink,
                    const StreamInstr *instr) {
  (void)text_sink;
  Comparer *comparer = (Comparer *)printer;
  if (comparer->read_count == comparer->decoded.count) abort();
  Forms decoded = comparer->decoded.items[comparer->read_count++];
  Forms read = forms_of(comparer, encoder, instr);
  if (text_equal(read.code, decoded.code) || text_equal(read.text, decoded.text)) return;
  fprintf(stderr, "%sis read as\n%s", decoded.text.bytes, read.text.bytes);
  abort();
}

static void decode_and_read(Compilation *compilation, Text bytes, bool uses_aliases) {
  Module *module = &compilation->module;
  Encoder encoder = new_encoder(module);
  Comparer comparer = {{compare},
                       {.code = keep_code},
                       uses_aliases,
                       .text.arena = module->arena,
                       .code.arena = module->arena};
  comparer.text_sink = open_text_sink(module, &comparer.text);
  comparer.text_sink->features(comparer.text_sink, module->features);
  Buffer lines = {.arena = module->arena};
  for (size_t at = 0, unit = encoder.tables->unit; unit && at < bytes.size;) {
    Decoded decoded;
    if (!decode_instruction(&encoder, text_after(bytes, at), &decoded)) {
      at += unit;
      continue;
    }
    at += decoded.size;
    StreamInstr instr = {decoded.opcode, NO_SOURCE, .operands = decoded.operands};
    Forms forms = forms_of(&comparer, &encoder, &instr);
    PUSH(module->arena, comparer.decoded, forms);
    put_text(&lines, forms.text);
  }
  module->source = text_of(buffer_string(&lines));
  assemble_source(module, &(AssemblyOptions){.printer = &comparer.printer}, &compilation->output);
  if (comparer.read_count != comparer.decoded.count) abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static Compilation compilation;
  size_t count = 1;
  while (tdb_targets[count]) count++;
  if (!size) return 0;
  TdbOptions options = {.target = tdb_targets[*data / 2 % count]};
  init_compilation(&compilation);
  if (setjmp(compilation.escape)) {
    fprintf(stderr, "%.*s", TEXT_ARGS(buffer_text(&compilation.module.error)));
    abort();
  }
  choose_options(&compilation, &options);
  compilation.module.features = ~(TdbFeatures)0;
  decode_and_read(&compilation, (Text){(const char *)data + 1, size - 1}, *data % 2);
  release_compilation(&compilation);
  return 0;
}
