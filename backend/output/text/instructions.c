// The interpreter of the tables' instruction texts.
#include "output/text/printer.h"
#include "output/text/sink.h"

// Copies all of `capacity` and keeps `size`: a constant length needs no call.
static inline void put_padded(Buffer *text, const void *bytes, size_t capacity, size_t size) {
  if (capacity >= text->capacity - text->size) buffer_grow(text, capacity);
  char *end = text->bytes + text->size;
  text->size += size;
  memcpy(end, bytes, capacity);
}

static void put_new_register(Printer *printer, TdbRegister reg) {
  Buffer *text = printer->text;
  size_t start = text->size;
  put_string(text, printer->syntax->register_prefix);
  put_string(text, printer->streamer.module->target->registers->registers[reg].asm_name);
  ShortName *name = &printer->register_names[reg];
  if (text->size - start > sizeof name->bytes) return;
  name->size = (uint8_t)(text->size - start);
  memcpy(name->bytes, text->bytes + start, name->size);
}

static void put_number(Printer *printer, const TdbPiece *piece, int64_t value) {
  if ((uint64_t)value < piece->name_count)
    put_string(printer->text, printer->syntax->names[piece->first_name + value]);
  else if (piece->decimals)
    put_decimal(printer->text, value, piece->decimals);
  else
    put_signed(printer->text, piece->scale ? (int64_t)((uint64_t)value * piece->scale) : value);
}

static inline void put_operand(Printer *printer, const TdbPiece *piece,
                               const StreamOperand *operand) {
  if (operand->kind == STREAM_REGISTER) {
    const ShortName *name = &printer->register_names[operand->reg];
    if (name->size)
      put_padded(printer->text, name, sizeof *name, name->size);
    else if (operand->reg)
      put_new_register(printer, operand->reg);
  } else if (operand->kind == STREAM_NUMBER) {
    put_number(printer, piece, operand->number);
  } else {
    put_value_in_code(printer, &operand->address, printer->scope.instr->source);
  }
}

static void put_pieces(Printer *printer, TdbPieceId first, const StreamOperand *operands);

static void put_spelled_operand(Printer *printer, TdbSpellingId first,
                                const StreamOperand *operand) {
  const TdbSpelling *spelling = &printer->syntax->spellings[first];
  while (spelling->guard && !evaluate_over(&printer->scope, spelling->guard, operand)) spelling++;
  put_pieces(printer, spelling->pieces, operand);
}

static inline void put_hole(Printer *printer, const TdbPiece *piece, const StreamOperand *operand) {
  if (piece->spellings)
    put_spelled_operand(printer, piece->spellings, operand);
  else
    put_operand(printer, piece, operand);
}

static void put_pieces(Printer *printer, TdbPieceId first, const StreamOperand *operands) {
  Buffer *text = printer->text;
  for (const TdbPiece *piece = &printer->syntax->pieces[first];; piece++) {
    put_padded(text, piece->text, sizeof piece->text, piece->text_size);
    if (piece->kind == TDB_PIECE_OPERAND) {
      put_hole(printer, piece, &operands[piece->operand]);
    } else if (piece->kind == TDB_PIECE_END) {
      return;
    } else if (piece->kind == TDB_PIECE_VALUE) {
      int64_t value = evaluate_over(&printer->scope, piece->expression, operands);
      put_hole(printer, piece, &(StreamOperand){STREAM_NUMBER, .number = value});
    }
  }
}

void print_with_text(Streamer *out, TdbPieceId text, const StreamInstr *instr) {
  Printer *printer = printer_of(out);
  printer->scope.instr = instr;
  put_pieces(printer, text, instr->operands);
}

void print_instruction(Streamer *out, const StreamInstr *instr) {
  const TdbPieceId *texts = printer_of(out)->syntax->instructions;
  print_with_text(out, texts[instr->opcode - TDB_FIRST_TARGET_OPCODE], instr);
}
