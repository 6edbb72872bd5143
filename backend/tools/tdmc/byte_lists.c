// Numbers are parted by blanks or commas, and `#` starts a comment. Outside brackets they run on
// over the lines, and decoding goes on after bytes that are no instruction. A group between
// brackets stands alone, and ends at such bytes.
#include "tools/tdmc/byte_lists.h"

#include "assembler/expressions.h"
#include "disassembler/decoder.h"
#include "output/text/sink.h"

typedef struct ByteReader {
  Encoder *encoder;
  const CodePrinter *printer;
  Streamer *text_sink;
  Buffer bytes;       // of the run or the group so far
  IndexArray sources; // for each of them
} ByteReader;

// False if some were no instruction.
static bool disassemble_bytes(ByteReader *reader, bool is_group) {
  Encoder *encoder = reader->encoder;
  Text bytes = buffer_text(&reader->bytes);
  bool is_whole = true;
  for (size_t at = 0; at < bytes.size && (is_whole || !is_group);) {
    Decoded decoded;
    SourceOffset source = reader->sources.items[at];
    if (!decode_instruction(encoder, text_after(bytes, at), &decoded)) {
      warn_at(encoder->module, source, "invalid instruction encoding");
      is_whole = false;
      at += encoder->tables->unit;
      continue;
    }
    MachineCode code = {.size = decoded.size};
    memcpy(code.bytes, bytes.bytes + at, decoded.size);
    StreamInstr instr = {decoded.opcode, source, .operands = decoded.operands};
    print_with_codes(reader->printer, encoder, reader->text_sink, &instr, &code, 1);
    at += decoded.size;
  }
  reader->bytes.size = reader->sources.count = 0;
  return is_whole;
}

static void take_byte(ByteReader *reader, Cursor *rest, SourceOffset source) {
  Module *module = reader->encoder->module;
  Cursor digits = cursor_over(take_word(rest));
  bool is_empty = is_at_end(digits);
  unsigned base = take_base(&digits), value = 0;
  while (value <= UINT8_MAX && digit_value(peek(digits)) < base)
    value = value * base + digit_value(*digits.at++);
  if (is_empty || !is_at_end(digits) || value > UINT8_MAX)
    fail_at(module, source, "expected a byte, as a number such as 0x1f or 31");
  put_char(&reader->bytes, (char)value);
  PUSH(module->arena, reader->sources, source);
}

bool disassemble_byte_lists(Encoder *encoder, const CodePrinter *printer) {
  Module *module = encoder->module;
  if (!encoder->tables->unit)
    fail_module(module, "no instruction of %s has an encoding", module->target->name);
  ByteReader reader = {encoder, printer, open_text_sink(module, printer->text),
                       .bytes.arena = module->arena};
  reader.text_sink->features(reader.text_sink, module->features);
  SourceOffset bracket = NO_SOURCE;
  bool are_groups_whole = true;
  for (Cursor rest = cursor_over(module->source); !is_at_end(rest);) {
    SourceOffset source = (SourceOffset)(rest.at - module->source.bytes);
    char c = *rest.at;
    if (c == '#') {
      while (!is_at_end(rest) && *rest.at != '\n') rest.at++;
    } else if (c == '[' || c == ']') {
      bool is_group = bracket != NO_SOURCE;
      if (is_group != (c == ']'))
        fail_at(module, source, is_group ? "a group cannot hold another" : "no group is open");
      are_groups_whole &= disassemble_bytes(&reader, is_group) || !is_group;
      bracket = is_group ? NO_SOURCE : source;
      rest.at++;
    } else if (is_blank(c) || c == '\n' || c == ',') {
      rest.at++;
    } else {
      take_byte(&reader, &rest, source);
    }
  }
  if (bracket != NO_SOURCE) fail_at(module, bracket, "this group has no closing bracket");
  disassemble_bytes(&reader, false);
  return are_groups_whole;
}
