#include "output/data/initializers.h"

#include "output/assembly/directives.h"

static uint64_t element_count(const IrValue *value) {
  if (value->kind == IR_EXPRESSION) return value->elements[1] ? 2 : 1;
  return value->kind == IR_ELEMENTS ? value->type->count : value->kind == IR_SPLAT;
}

static bool are_zero(const char *bytes, uint64_t size) {
  return !size || (!bytes[0] && !memcmp(bytes, bytes + 1, size - 1));
}

Contents contents_of(const IrValue *value) {
  if (value->kind == IR_ADDRESS) return CONTENTS_ADDRESSES;
  bool is_zero = value->kind == IR_NUMBER ? !value->number
                 : value->kind == IR_WIDE_NUMBER
                     ? are_zero((const char *)value->words,
                                bitset_words(value->type->shape.bits) * sizeof(uint64_t))
                 : value->kind == IR_STRING ? are_zero(value->bytes, value->type->count)
                                            : true;
  Contents contents = is_zero ? CONTENTS_ZERO : CONTENTS_NUMBERS;
  for (uint64_t i = 0; i < element_count(value) && contents != CONTENTS_ADDRESSES; i++) {
    Contents part = contents_of(value->elements[i]);
    if (part > contents) contents = part;
  }
  return contents;
}

// What a relocation can say: plus - minus + offset.
typedef struct Sum {
  SymbolId plus, minus;
  uint64_t offset;
} Sum;

static noreturn void refuse_expression(const IrModule *ir, const IrValue *value) {
  fail_at(ir->module, value->source,
          "this constant expression is not supported in data, which can hold an address or the "
          "difference of two, plus a number, in 1, 2, 4 or 8 bytes");
}

// Only the lowest `kept` bits of it count.
static Sum evaluate_sum(const IrModule *ir, const IrValue *value, unsigned kept) {
  if (value->type->shape.bits > 64 || value->type->shape.lanes) refuse_expression(ir, value);
  if (value->kind == IR_ADDRESS) {
    const IrGlobal *global = ir_global_of(ir, value->symbol);
    if (global && global->is_intrinsic)
      fail_at(ir->module, value->source, "an intrinsic has no address");
    return (Sum){.plus = value->symbol, .offset = (uint64_t)value->number};
  }
  if (value->kind != IR_EXPRESSION)
    return (Sum){.offset = value->kind == IR_NUMBER ? (uint64_t)value->number : 0};

  if (value->opcode == TDB_G_MUL || value->opcode == TDB_G_SEXT) refuse_expression(ir, value);
  const IrValue *first = value->elements[0];
  if (value->type->shape.bits < kept) kept = value->type->shape.bits;
  Sum left = evaluate_sum(ir, first, kept), right = {0};
  if (value->elements[1]) right = evaluate_sum(ir, value->elements[1], kept);
  if (value->opcode == TDB_G_SUB) right = (Sum){right.minus, right.plus, -right.offset};
  bool widens = kept > first->type->shape.bits;
  bool needs_numbers = widens || value->opcode == TDB_G_XOR;
  if ((left.plus && right.plus) || (left.minus && right.minus) ||
      (needs_numbers && (left.plus || left.minus || right.plus || right.minus)))
    refuse_expression(ir, value);
  if (widens) left.offset = zero_extend(left.offset, first->type->shape.bits);
  return (Sum){left.plus | right.plus, left.minus | right.minus,
               value->opcode == TDB_G_XOR ? left.offset ^ right.offset
                                          : left.offset + right.offset};
}

// Zeros and numbers wait here, so that a run of them takes one line.
typedef struct DataPrinter {
  const IrModule *ir;
  Buffer *out;
  uint64_t offset;        // of the first byte that is not printed yet
  unsigned size, in_line; // of the numbers in the unfinished line, and how many
} DataPrinter;

static void end_line(DataPrinter *printer) {
  if (printer->in_line) put_char(printer->out, '\n');
  printer->in_line = 0;
}

static void skip_to(DataPrinter *printer, uint64_t offset) {
  if (offset == printer->offset) return;
  end_line(printer);
  put_string(printer->out, "\t.zero\t");
  put_unsigned(printer->out, offset - printer->offset);
  put_char(printer->out, '\n');
  printer->offset = offset;
}

// Up to where the item's text goes.
static void start_item(DataPrinter *printer, uint64_t offset, unsigned size) {
  enum { ITEMS_PER_LINE = 8 };
  skip_to(printer, offset);
  if (size != printer->size || printer->in_line == ITEMS_PER_LINE) end_line(printer);
  if (printer->in_line++)
    put_string(printer->out, ", ");
  else
    put_data_directive(printer->ir->module, size);
  printer->size = size;
  printer->offset += size;
}

// The lowest `bits` bits of the words, and zeros up to a whole byte.
static void print_bits(DataPrinter *printer, uint64_t offset, const uint64_t *words,
                       unsigned bits) {
  for (unsigned done = 0, size; done < bits; done += 8 * size) {
    unsigned left = bits - done;
    for (size = 8; size > whole_bytes(left);) size /= 2;
    uint64_t piece = zero_extend(words[done / 64] >> done % 64, left < 8 * size ? left : 8 * size);
    start_item(printer, offset + done / 8, size);
    put_unsigned(printer->out, piece);
  }
}

static void print_sum(DataPrinter *printer, uint64_t offset, const IrValue *value) {
  Module *module = printer->ir->module;
  unsigned bits = value->type->shape.bits;
  Sum sum = evaluate_sum(printer->ir, value, bits);
  if (!sum.plus && !sum.minus) {
    print_bits(printer, offset, &sum.offset, bits);
    return;
  }
  if (!sum.plus || bits < 8 || !is_power_of_two(bits)) refuse_expression(printer->ir, value);
  end_line(printer);
  start_item(printer, offset, bits / 8);
  put_symbol_plus(module, sum.plus, sign_extend(sum.offset, bits));
  if (sum.minus) {
    put_char(printer->out, '-');
    put_symbol_plus(module, sum.minus, 0);
  }
  end_line(printer);
}

static void print_string(DataPrinter *printer, uint64_t offset, Text bytes) {
  while (bytes.size && !bytes.bytes[bytes.size - 1]) bytes.size--;
  if (!bytes.size) return;
  skip_to(printer, offset);
  end_line(printer);
  put_string(printer->out, "\t.ascii\t");
  put_asm_string(printer->ir->module, bytes);
  put_char(printer->out, '\n');
  printer->offset += bytes.size;
}

static const IrValue *element_of(const IrValue *value, uint64_t index) {
  return value->elements[value->kind == IR_SPLAT ? 0 : index];
}

// Lanes that are not whole bytes follow each other bit by bit.
static void print_packed_lanes(DataPrinter *printer, uint64_t offset, const IrValue *vector) {
  Type type = vector->type->shape;
  BitWord *words = bitset_new(printer->ir->module->function_arena, total_bits(type));
  for (unsigned lane = 0; lane < type.lanes; lane++) {
    const IrValue *element = element_of(vector, lane);
    if (element->kind == IR_UNDEF) continue;
    if (element->kind != IR_NUMBER && element->kind != IR_WIDE_NUMBER)
      refuse_expression(printer->ir, element);
    const uint64_t *bits =
        element->kind == IR_NUMBER ? (const uint64_t *)&element->number : element->words;
    for (unsigned bit = 0; bit < type.bits; bit++)
      if (bitset_has(bits, bit)) bitset_add(words, lane * type.bits + bit);
  }
  print_bits(printer, offset, words, total_bits(type));
}

static void print_value(DataPrinter *printer, uint64_t offset, const IrValue *value) {
  const IrType *type = value->type;
  unsigned bits = type->shape.bits;
  switch (value->kind) {
  case IR_NUMBER: print_bits(printer, offset, (const uint64_t *)&value->number, bits); break;
  case IR_WIDE_NUMBER: print_bits(printer, offset, value->words, bits); break;
  case IR_ADDRESS:
  case IR_EXPRESSION: print_sum(printer, offset, value); break;
  case IR_STRING: print_string(printer, offset, (Text){value->bytes, type->count}); break;
  case IR_ELEMENTS:
  case IR_SPLAT:
    if (bits % 8) {
      print_packed_lanes(printer, offset, value);
      break;
    }
    for (uint64_t i = 0; i < type->count; i++)
      print_value(printer, offset + (is_aggregate(type) ? element_offset(type, i) : i * bits / 8),
                  element_of(value, i));
    break;
  default: break;
  }
}

void print_initializer(const IrModule *ir, const IrValue *value) {
  DataPrinter printer = {.ir = ir, .out = &ir->module->output};
  if (contents_of(value) != CONTENTS_ZERO) print_value(&printer, 0, value);
  skip_to(&printer, value->type->size);
  end_line(&printer);
}
