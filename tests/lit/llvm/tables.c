// The tables of a target on LLVM's Target.td compile with only the table header.
//
// RUN: tdgen --gen-c=registers,instrs -I %llvm_include %S/Inputs/Tiny.td -o %t.c
// RUN: clang -std=c11 -Wall -Wextra -Werror -I %root/backend/include %s %t.c -o %t
// RUN: %t | FileCheck --match-full-lines %s
// RUN: not tdgen --gen-c -I %llvm_include %S/Inputs/Tiny.td 2>&1 | FileCheck --check-prefix=ALL %s
// ALL: error: Tiny is written on LLVM's Target.td, {{.*}} use --gen-c=registers,instrs

#include <stdio.h>

#include "tdbackend/tables.h"

extern const TdbTarget tdb_target_tiny;

// CHECK:      GPRz, 32 bits: R0=0 R1=1 R2=2 R3=3 R4=4 R5=5 R6=6 R7=7 ZERO=15
// CHECK-NEXT: GPR, 32 bits: R0=0 R1=1 R2=2 R3=3 R4=4 R5=5 R6=6 R7=7
// CHECK-NEXT: Pair, 64 bits: R2_R3=2 R4_R5=4 R6_R7=6 R0_R1=0
// CHECK-NEXT: Long, 64 bits: R7_64=7
static void print_class(const TdbRegisterTables *tables, const TdbClassInfo *reg_class) {
  printf("%s, %u bits:", reg_class->name, reg_class->bits);
  for (unsigned i = 0; i < reg_class->member_count; i++) {
    const TdbRegisterInfo *member = &tables->registers[reg_class->members[i]];
    printf(" %s=%u", member->name, member->encoding);
  }
  puts("");
}

// CHECK-NEXT: R6_R7 has lo=R6 hi=R7
static void print_parts(const TdbRegisterTables *tables, const TdbRegisterInfo *whole) {
  printf("%s has", whole->name);
  for (const TdbSubRegister *sub = whole->subs; sub < whole->subs + whole->sub_count; sub++)
    printf(" %s=%s", tables->sub_indices[sub->index].name, tables->registers[sub->reg].name);
  puts("");
}

// CHECK-NEXT: ADD GPR:dst(tied) GPR:a(tied) GPRz:b writes FLAGS
// CHECK:      LOAD Pair:dst GPR:from.base :from.offset loads
static void print_instruction(const TdbRegisterTables *tables, const TdbInstrInfo *instr) {
  printf("%s", instr->name);
  for (unsigned i = 0; i < instr->operand_count; i++) {
    const TdbOperandInfo *operand = &instr->operands[i];
    printf(" %s:%s%s", tables->classes[operand->reg_class].name, operand->name,
           operand->tied_to < 0 ? "" : "(tied)");
  }
  for (unsigned i = 0; i < instr->implicit_def_count; i++)
    printf(" writes %s", tables->registers[instr->implicit_defs[i]].name);
  puts(instr->flags & TDB_MAY_LOAD ? " loads" : "");
}

int main(void) {
  const TdbRegisterTables *registers = tdb_target_tiny.registers;
  for (unsigned i = 1; i < registers->class_count; i++)
    print_class(registers, &registers->classes[i]);
  print_parts(registers, &registers->registers[registers->register_count - 1]);
  for (unsigned i = 0; i < tdb_target_tiny.instructions->count; i++)
    print_instruction(registers, &tdb_target_tiny.instructions->instrs[i]);
  return 0;
}
