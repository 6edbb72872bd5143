#include "output/assembly/instructions.h"

#include "mir/recipe.h"
#include "mir/registers.h"
#include "output/assembly/directives.h"
#include "tdbackend/tables/assembly.h"

// Copies all of `capacity` and keeps `size`: a constant length needs no call.
static inline void put_padded(Buffer *out, const void *bytes, size_t capacity, size_t size) {
  if (capacity >= out->capacity - out->size) buffer_grow(out, capacity);
  memcpy(out->bytes + out->size, bytes, capacity);
  out->size += size;
}

static void put_new_register(AssemblyPrinter *printer, Register reg) {
  const TdbTarget *target = printer->module->target;
  Buffer *out = &printer->module->output;
  size_t start = out->size;
  put_string(out, target->assembly->register_prefix);
  put_string(out, register_info(target, reg)->asm_name);
  ShortName *name = &printer->register_names[reg];
  if (out->size - start > sizeof name->bytes) return;
  name->size = (uint8_t)(out->size - start);
  memcpy(name->bytes, out->bytes + start, name->size);
}

void put_block_label(AssemblyPrinter *printer, const Block *block) {
  put_text(&printer->module->output, buffer_text(&printer->label_prefix));
  put_unsigned(&printer->module->output, block->id);
}

// The GNU assembler splits an instruction at these bytes, even between quotes.
void put_symbol_in_code(AssemblyPrinter *printer, SourceOffset source, SymbolId symbol,
                        int64_t offset) {
  Module *module = printer->module;
  size_t start = module->output.size;
  put_symbol_plus(module, symbol, offset);
  if (module->output.bytes[start] != '"') return;
  Text name = symbol_of(module, symbol)->name;
  for (const char *byte = "\"\\,;@"; *byte; byte++)
    if (memchr(name.bytes, *byte, name.size))
      fail_in(printer->function, source,
              "the name '%.*s' holds '%c', which the assembler cannot read in an instruction; "
              "that is not supported",
              TEXT_ARGS(name), *byte);
}

static void put_address(AssemblyPrinter *printer, const Instr *instr, const Operand *operand) {
  Module *module = printer->module;
  const TdbRelocationInfo *relocation = &module->target->assembly->relocations[operand->relocation];
  if (operand->relocation) put_string(&module->output, relocation->before);
  if (operand->kind == OPERAND_BLOCK)
    put_block_label(printer, operand->block);
  else
    put_symbol_in_code(printer, instr->source, operand->symbol, operand->value);
  if (operand->relocation) put_string(&module->output, relocation->after);
}

static void put_number(Module *module, const TdbPiece *piece, int64_t value) {
  if ((uint64_t)value < piece->name_count)
    put_string(&module->output, module->target->assembly->names[piece->first_name + value]);
  else
    put_signed(&module->output, piece->scale ? (int64_t)((uint64_t)value * piece->scale) : value);
}

static inline void put_operand(AssemblyPrinter *printer, const Instr *instr, const TdbPiece *piece,
                               const Operand *operand) {
  if (operand->kind == OPERAND_REGISTER && !is_virtual(operand->reg)) {
    const ShortName *name = &printer->register_names[operand->reg];
    if (name->size)
      put_padded(&printer->module->output, name, sizeof *name, name->size);
    else if (operand->reg)
      put_new_register(printer, operand->reg);
  } else if (operand->kind == OPERAND_IMMEDIATE) {
    put_number(printer->module, piece, operand->value);
  } else if (operand->kind == OPERAND_SYMBOL || operand->kind == OPERAND_BLOCK) {
    put_address(printer, instr, operand);
  } else {
    fail_in(printer->function, instr->source, "%s still names a %s, which assembly cannot",
            info_of(printer->function, instr)->name,
            operand->kind == OPERAND_REGISTER ? "virtual register" : "frame object");
  }
}

static void put_pieces(AssemblyPrinter *printer, const Instr *instr, TdbPieceId first,
                       const Operand *operands) {
  const TdbAssemblyTables *tables = printer->module->target->assembly;
  for (const TdbPiece *piece = &tables->pieces[first];; piece++) {
    put_padded(&printer->module->output, piece->text, sizeof piece->text, piece->text_size);
    if (piece->kind == TDB_PIECE_END) return;
    if (piece->kind == TDB_PIECE_MORE) continue;

    const Operand *operand = &operands[piece->operand];
    Operand value;
    if (piece->kind == TDB_PIECE_VALUE) {
      Bindings bindings = {.operands = operands, .memory = instr->memory};
      value = immediate_operand(evaluate(printer->function, piece->expression, &bindings));
      operand = &value;
    }
    if (!piece->spellings) {
      put_operand(printer, instr, piece, operand);
      continue;
    }
    Bindings bindings = {.operands = operand, .memory = instr->memory};
    const TdbSpelling *spelling = &tables->spellings[piece->spellings];
    while (spelling->guard && !evaluate(printer->function, spelling->guard, &bindings)) spelling++;
    put_pieces(printer, instr, spelling->pieces, operand);
  }
}

void print_instruction(AssemblyPrinter *printer, const Instr *instr) {
  const TdbAssemblyTables *tables = printer->module->target->assembly;
  put_pieces(printer, instr, tables->instructions[instr->opcode - TDB_FIRST_TARGET_OPCODE],
             instr->operands);
}
