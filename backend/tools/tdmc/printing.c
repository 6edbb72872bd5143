// The comments are in llvm-mc's form. A letter stands for the bits that a fixup will fill:
//
//     lui a0, %hi(x)    # encoding: [0x37,0bAAAA0101,A,A]
//                       #   fixup A - offset: 0, value: x, kind: R_HI20
#include "tools/tdmc/printing.h"

#include "disassembler/decoder.h"
#include "output/encode/operands.h"
#include "output/text/printer.h"

enum { COMMENT_COLUMN = 40, TAB_WIDTH = 8, LETTER_COUNT = 26 };

// On the line that has just been written, or on one of its own.
static void start_comment(const CodePrinter *printer, const Encoder *encoder, bool is_first) {
  Buffer *text = printer->text;
  size_t column = 0;
  if (is_first) {
    size_t start = --text->size;
    while (start && text->bytes[start - 1] != '\n') start--;
    for (; start < text->size; start++)
      column += text->bytes[start] == '\t' ? TAB_WIDTH - column % TAB_WIDTH : 1;
  }
  do put_char(text, ' ');
  while (++column < COMMENT_COLUMN);
  put_string(text, encoder->module->target->assembly->comment);
  put_char(text, ' ');
}

static char letter_of(unsigned fixup) { return (char)('A' + fixup % LETTER_COUNT); }

// For each bit of the byte, from the highest: its fixup's letter, or else its digit.
static void spell_bits(const Encoder *encoder, const MachineCode *code, unsigned byte,
                       unsigned first_fixup, char bits[8]) {
  const TdbEncodingTables *tables = encoder->tables;
  for (unsigned bit = 0; bit < 8; bit++)
    bits[7 - bit] = (char)('0' + (code->bytes[byte] >> bit & 1));
  for (unsigned i = 0; i < code->fixup_count; i++) {
    const TdbElfRelocation *relocation = &tables->relocations[code->fixups[i].relocation];
    unsigned within = byte - code->fixups[i].offset;
    if (within >= relocation->size) continue;
    unsigned lowest = 8 * (tables->is_big_endian ? relocation->size - 1 - within : within);
    for (unsigned row = 0; row < relocation->slice_count; row++) {
      TdbBitSlice slice = tables->slices[relocation->first_slice + row];
      for (unsigned bit = 0; bit < 8; bit++)
        if (lowest + bit - slice.piece_bit < slice.width)
          bits[7 - bit] = letter_of(first_fixup + i);
    }
  }
}

static void put_bytes_of(Buffer *text, const Encoder *encoder, const MachineCode *code,
                         unsigned first_fixup) {
  for (unsigned byte = 0; byte < code->size; byte++) {
    char bits[8 + 1] = {0};
    spell_bits(encoder, code, byte, first_fixup, bits);
    if (text->bytes[text->size - 1] != '[') put_char(text, ',');
    if (strspn(bits, "01") == 8)
      put_format(text, "0x%02x", code->bytes[byte]);
    else if (memcmp(bits, bits + 1, 7) == 0)
      put_char(text, *bits);
    else
      put_format(text, "0b%s", bits);
  }
}

static void put_encoding(const CodePrinter *printer, const Encoder *encoder, Streamer *text_sink,
                         const MachineCode *codes, uint32_t count) {
  Buffer *text = printer->text;
  put_string(text, "encoding: [");
  for (uint32_t i = 0, fixups = 0; i < count; fixups += codes[i++].fixup_count)
    put_bytes_of(text, encoder, &codes[i], fixups);
  put_string(text, "]\n");
  for (uint32_t i = 0, fixups = 0, offset = 0; i < count; offset += codes[i++].size) {
    for (const CodeFixup *fixup = codes[i].fixups; fixup < codes[i].fixups + codes[i].fixup_count;
         fixup++) {
      start_comment(printer, encoder, false);
      put_format(text, "  fixup %c - offset: %u, value: ", letter_of(fixups++),
                 offset + fixup->offset);
      put_value(printer_of(text_sink), &fixup->value);
      put_format(text, ", kind: %s\n",
                 fixup->relocation ? encoder->tables->relocations[fixup->relocation].name
                                   : "a distance within the section");
    }
  }
}

void print_with_codes(const CodePrinter *printer, Encoder *encoder, Streamer *text_sink,
                      const StreamInstr *instr, const MachineCode *codes, uint32_t count) {
  InstrStyle style = printer->style;
  print_preferred(encoder, text_sink, instr, style.uses_aliases);
  if (style.shows_encoding) {
    start_comment(printer, encoder, true);
    put_encoding(printer, encoder, text_sink, codes, count);
  }
  if (!style.shows_opcode) return;
  start_comment(printer, encoder, !style.shows_encoding);
  put_format(printer->text, "<%s>\n", instr_info(encoder, instr->opcode)->name);
}

// What the assembler has read

typedef struct CodeList {
  CodeSink sink;
  CodePrinter *printer;
  Encoder *encoder;
  bool has_fault;
} CodeList;

static void list_code(CodeSink *sink, const MachineCode *code) {
  CodePrinter *printer = ((CodeList *)sink)->printer;
  PUSH(printer->text->arena, printer->codes, *code);
}

// One that no relocation serves can still reach a label nearby, and is shown with a distance of 0.
static void list_branch(CodeSink *sink, const StreamInstr *instr, unsigned slot) {
  CodeList *list = (CodeList *)sink;
  MachineCode code;
  if (!encode_exactly(list->encoder, instr, &code)) {
    BuiltInstr near;
    copy_instr(list->encoder, instr, &near);
    near.operands[slot] = number_operand(0);
    if (!encode_exactly(list->encoder, &near.instr, &code) || code.fixup_count == MAX_CODE_FIXUPS) {
      list->has_fault = true;
      return;
    }
    code.fixups[code.fixup_count++] = (CodeFixup){.value = instr->operands[slot].address};
  }
  list_code(sink, &code);
}

// A macro with a label is printed whole, and defines it again wherever that text is assembled.
static void pass_label(CodeSink *sink, SymbolId symbol) { (void)sink, (void)symbol; }

static bool decodes(Encoder *encoder, const MachineCode *code, Decoded *decoded) {
  return !code->fixup_count &&
         decode_instruction(encoder, (Text){(const char *)code->bytes, code->size}, decoded) &&
         decoded->size == code->size;
}

// Where it can, it prints what the bytes are: each step of a macro, in the form that was chosen.
static void print_assembled(InstrPrinter *base, Encoder *encoder, Streamer *text_sink,
                            const StreamInstr *instr) {
  CodePrinter *printer = (CodePrinter *)base;
  CodeList list = {{list_code, pass_label, list_branch}, printer, encoder, false};
  printer->codes.count = 0;
  bool has_steps = encode_instruction(encoder, instr, &list.sink) && !list.has_fault;
  if (!has_steps && printer->style.shows_encoding)
    fail_at(encoder->module, instr->source, "%s", describe_encoding_fault(encoder));
  Decoded decoded;
  FOR_EACH (const MachineCode, code, printer->codes) has_steps &= decodes(encoder, code, &decoded);
  if (!has_steps || !printer->codes.count) {
    print_with_codes(printer, encoder, text_sink, instr, printer->codes.items,
                     printer->codes.count);
    return;
  }
  FOR_EACH (const MachineCode, code, printer->codes) {
    decodes(encoder, code, &decoded);
    StreamInstr step = {decoded.opcode, instr->source, .operands = decoded.operands};
    print_with_codes(printer, encoder, text_sink, &step, code, 1);
  }
}

CodePrinter new_code_printer(InstrStyle style, Buffer *text) {
  return (CodePrinter){{print_assembled}, style, .text = text};
}
