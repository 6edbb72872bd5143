#include "output/assembly/printer.h"

#include <inttypes.h>

#include "mir/registers.h"
#include "mir/settings.h"
#include "output/assembly/directives.h"
#include "output/assembly/instructions.h"
#include "tdbackend/tables/assembly.h"
#include "tdbackend/tables/frame.h"

AssemblyPrinter *start_assembly(Module *module) {
  AssemblyPrinter *printer = NEW(module->arena, AssemblyPrinter);
  printer->module = module;
  printer->register_names =
      NEW_ARRAY(module->arena, ShortName, module->target->registers->register_count);
  printer->label_prefix.arena = module->arena;
  printer->has_printed_preamble =
      NEW_ARRAY(module->arena, bool, module->target->assembly->guarded_preamble_count);
  put_string(&module->output, module->target->assembly->preamble);
  return printer;
}

static void print_guarded_preambles(AssemblyPrinter *printer, TdbFeatures features) {
  const TdbTarget *target = printer->module->target;
  for (unsigned i = 0; i < target->assembly->guarded_preamble_count; i++) {
    const TdbGuardedLines *preamble = &target->assembly->guarded_preambles[i];
    if (printer->has_printed_preamble[preamble->topic] ||
        !holds_for_features(target, preamble->guard, features))
      continue;
    printer->has_printed_preamble[preamble->topic] = true;
    put_string(&printer->module->output, preamble->lines);
  }
}

// Code

static void print_cfi(const Function *function, const Instr *instr) {
  Buffer *out = &function->module->output;
  const CfiForm *form = &CFI_FORMS[instr->operands[0].value];
  put_string(out, "\t.cfi_");
  put_string(out, form->name);
  if (form->has_register) {
    const TdbRegisterInfo *reg = register_info(function->target, instr->operands[1].reg);
    if (reg->dwarf_number < 0)
      fail_in(function, instr->source, "%s has no DwarfNumbers, which unwind tables need",
              reg->name);
    put_char(out, ' ');
    put_unsigned(out, (uint64_t)reg->dwarf_number);
    if (form->has_offset) put_char(out, ',');
  }
  if (form->has_offset) {
    put_char(out, ' ');
    put_signed(out, instr->operands[2].value);
  }
  put_char(out, '\n');
}

static void print_block(AssemblyPrinter *printer, const Block *block) {
  const Function *function = printer->function;
  Module *module = printer->module;
  if (block->previous) {
    print_alignment(module, (uint64_t)1 << block->alignment_log2);
    put_block_label(printer, block);
    put_text(&module->output, TEXT(":\n"));
  }
  if (block->address) print_label(module, block->address);
  for (const Instr *instr = block->first; instr; instr = instr->next) {
    if (instr->opcode >= TDB_FIRST_TARGET_OPCODE && !has_flag(function, instr, TDB_PSEUDO))
      print_instruction(printer, instr);
    else if (instr->opcode == TDB_CFI_INSTRUCTION)
      print_cfi(function, instr);
    else if (instr->opcode == TDB_INLINEASM)
      put_format(&module->output, "\t%s empty inline assembly\n",
                 module->target->assembly->comment);
    else if (instr->opcode != TDB_IMPLICIT_DEF)
      fail_in(function, instr->source, "%s has no assembly, and no pass has replaced it",
              info_of(function, instr)->name);
  }
}

static void print_jump_table(AssemblyPrinter *printer, const JumpTable *table) {
  Module *module = printer->module;
  // The linker must drop the table together with its function.
  const Symbol *owner = symbol_of(module, printer->function->symbol);
  Section section = {TEXT(".rodata"), "a", "progbits", .comdat = owner->comdat};
  if (module->has_function_sections) section.name = section_name_for(module, section.name, owner);
  print_section(module, section);
  print_alignment(module, sizeof(int32_t));
  print_label(module, table->symbol);
  FOR_EACH (Block *const, target, table->targets) {
    put_data_directive(module, sizeof(int32_t));
    put_block_label(printer, *target);
    put_char(&module->output, '-');
    put_symbol_name(module, table->symbol);
    put_char(&module->output, '\n');
  }
}

static void print_function_head(Module *module, SymbolId symbol) {
  uint32_t usual = module->target->assembly->function_alignment;
  uint32_t own = symbol_of(module, symbol)->alignment;
  put_char(&module->output, '\n');
  print_section_of(module, symbol, (Section){TEXT(".text"), "ax", .type = "progbits"});
  print_linkage(module, symbol);
  print_alignment(module, own > usual ? own : usual);
  print_symbol_type(module, symbol, "function");
  const uint32_t *signature = symbol_of(module, symbol)->signature;
  if (signature[0]) {
    put_data_directive(module, sizeof *signature);
    put_format(&module->output, "0x%" PRIx32 ", 0x%" PRIx32 "\n", signature[0], signature[1]);
  }
  print_label(module, symbol);
}

static void print_function_start(AssemblyPrinter *printer, const Function *function) {
  for (const char *const *text = function->target->assembly->function_start; *text; text++) {
    put_string(&printer->module->output, *text);
    if (text[1]) put_symbol_in_code(printer, function->source, function->symbol, 0);
  }
}

static void print_function_size(Module *module, SymbolId symbol) {
  put_string(&module->output, "\t.size\t");
  put_symbol_name(module, symbol);
  put_string(&module->output, ", .-");
  put_symbol_name(module, symbol);
  put_char(&module->output, '\n');
}

void print_function(AssemblyPrinter *printer, const Function *function) {
  Module *module = printer->module;
  printer->function = function;
  printer->label_prefix.size = 0;
  put_string(&printer->label_prefix, module->target->assembly->private_prefix);
  put_string(&printer->label_prefix, "BB");
  put_unsigned(&printer->label_prefix, module->function_count++);
  put_char(&printer->label_prefix, '_');

  bool unwinds = module->target->frame->stack_pointer;
  print_guarded_preambles(printer, function->features);
  print_function_head(module, function->symbol);
  if (unwinds) put_string(&module->output, "\t.cfi_startproc\n");
  print_function_start(printer, function);
  FOR_EACH_BLOCK (block, function) print_block(printer, block);
  if (unwinds) put_string(&module->output, "\t.cfi_endproc\n");
  print_function_size(module, function->symbol);
  FOR_EACH (JumpTable *const, table, function->jump_tables) print_jump_table(printer, *table);
}

// The constant pool

static void print_pool_entry(Module *module, SymbolId id) {
  const Symbol *entry = symbol_of(module, id);
  unsigned size = (unsigned)entry->size, value_size = size & -size;
  if (value_size > sizeof entry->pool_value) value_size = sizeof entry->pool_value;
  // The linker merges the equal entries of a section whose entries have one size.
  const char *name = format_string(module->function_arena, ".rodata.cst%u", size);
  print_section(module, (Section){text_of(name), "aM", "progbits", .entry_size = size});
  print_alignment(module, entry->alignment);
  print_label(module, id);
  unsigned done = 0;
  for (; done < size && done < sizeof entry->pool_value; done += value_size) {
    put_data_directive(module, value_size);
    uint64_t part = zero_extend((uint64_t)entry->pool_value >> 8 * done, 8 * value_size);
    put_format(&module->output, "0x%" PRIx64 "\n", part);
  }
  if (done < size) put_format(&module->output, "\t.zero\t%u\n", size - done);
}

void finish_assembly(AssemblyPrinter *printer) {
  Module *module = printer->module;
  if (!module->function_count) print_guarded_preambles(printer, module->features);
  for (SymbolId id = 1; id < module->symbols.count; id++)
    if (symbol_of(module, id)->kind == SYMBOL_POOL_ENTRY) print_pool_entry(module, id);
  // Without it, the linker makes the stack executable.
  print_section(module, (Section){TEXT(".note.GNU-stack"), "", .type = "progbits"});
}
