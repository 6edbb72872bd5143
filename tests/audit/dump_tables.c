// Prints the register and instruction tables of the target TARGET, one fact a line: key, tab,
// value.

#include <stdio.h>

#include "tdbackend/tables.h"

#ifndef TARGET
#define TARGET tdb_target_tiny
#endif

extern const TdbTarget TARGET;

static void print_registers(const TdbRegister *list, unsigned count) {
  for (unsigned i = 0; i < count; i++) printf(" %s", TARGET.registers->registers[list[i]].name);
  puts("");
}

static void print_register(const TdbRegisterTables *tables, const TdbRegisterInfo *reg) {
  printf("encoding %s\t%u\nparts %s\t", reg->name, reg->encoding, reg->name);
  for (unsigned i = 0; i < reg->sub_count; i++)
    printf(" %s=%s", tables->sub_indices[reg->subs[i].index].name,
           tables->registers[reg->subs[i].reg].name);
  puts("");
}

static void print_instruction(const TdbRegisterTables *tables, const TdbInstrInfo *instr) {
  printf("shape %s\t%u %u %u\n", instr->name, instr->operand_count, instr->result_count,
         instr->size);
  printf("operands %s\t", instr->name);
  for (unsigned i = 0; i < instr->operand_count; i++) {
    const TdbOperandInfo *operand = &instr->operands[i];
    printf(" %s", operand->reg_class ? tables->classes[operand->reg_class].name : "-");
    if (operand->tied_to >= 0 && operand->tied_to < (int)i) printf("=%d", operand->tied_to);
    if (operand->is_early_clobber) printf("!");
  }
  printf("\nreads %s\t", instr->name);
  print_registers(instr->implicit_uses, instr->implicit_use_count);
  printf("writes %s\t", instr->name);
  print_registers(instr->implicit_defs, instr->implicit_def_count);
  printf("control %s\t%s%s%s%s%s\n", instr->name, instr->flags & TDB_BARRIER ? " Barrier" : "",
         instr->flags & TDB_BRANCH ? " Branch" : "", instr->flags & TDB_CALL ? " Call" : "",
         instr->flags & TDB_RETURN ? " Return" : "",
         instr->flags & TDB_TERMINATOR ? " Terminator" : "");
}

int main(void) {
  const TdbRegisterTables *tables = TARGET.registers;
  for (unsigned i = 1; i < tables->class_count; i++) {
    printf("order %s\t", tables->classes[i].name);
    print_registers(tables->classes[i].members, tables->classes[i].member_count);
  }
  for (unsigned i = 1; i < tables->register_count; i++)
    print_register(tables, &tables->registers[i]);
  for (unsigned i = 0; i < TARGET.instructions->count; i++)
    print_instruction(tables, &TARGET.instructions->instrs[i]);
  return 0;
}
