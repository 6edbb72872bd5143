// One instruction as MIR text. The verifier shows faulty ones, so nothing here trusts their shape.
#include <inttypes.h>

#include "mir/asm_template.h"
#include "mir/intrinsics.h"
#include "mir/text/printer.h"
#include "mir/text/words.h"
#include "mir/units.h"
#include "tdbackend/tables/assembly.h"
#include "tdbackend/tables/calls.h"
#include "tdbackend/tables/legality.h"

// MIR writes the names of registers, classes and banks so.
static void put_lower_case(Buffer *out, const char *name) {
  for (; *name; name++) put_char(out, lower_case(*name));
}

static void put_in_quotes(Buffer *out, Text name) {
  put_char(out, '"');
  for (size_t i = 0; i < name.size; i++) {
    unsigned char c = (unsigned char)name.bytes[i];
    if (c < ' ' || c > '~' || c == '"' || c == '\\')
      put_format(out, "\\%02X", c);
    else
      put_char(out, (char)c);
  }
  put_char(out, '"');
}

void put_mir_name(Buffer *out, Text name) {
  bool is_plain = name.size;
  for (size_t i = 0; i < name.size; i++) is_plain &= is_name_byte(name.bytes[i]);
  (is_plain ? put_text : put_in_quotes)(out, name);
}

void put_mir_type(Buffer *out, Type type) {
  if (type.lanes)
    put_format(out, "<%u x s%u>", type.lanes, type.bits);
  else
    put_format(out, "s%u", type.bits);
}

// Registers

void put_mir_register(Buffer *out, const Function *function, Register reg) {
  put_char(out, is_virtual(reg) ? '%' : '$');
  if (is_virtual(reg))
    put_unsigned(out, virtual_index(reg));
  else
    put_lower_case(out, reg ? register_info(function->target, reg)->name : "noreg");
}

static void put_class_and_type(Buffer *out, const Function *function, const VirtualRegister *info) {
  const TdbRegisterTables *tables = function->target->registers;
  put_char(out, ':');
  put_lower_case(out, info->reg_class ? tables->classes[info->reg_class].name
                      : info->bank    ? tables->banks[info->bank].name
                                      : "_");
  if (!info->type || (info->reg_class && function->progress >= PROGRESS_SELECTED)) return;
  put_char(out, '(');
  put_mir_type(out, type_in(function, info));
  put_char(out, ')');
}

static void put_register_operand(Buffer *out, const Function *function, const Operand *operand) {
  const VirtualRegister *info =
      is_virtual(operand->reg) ? virtual_of(function, operand->reg) : NULL;
  if (operand->is_implicit) put_string(out, operand->is_def ? "implicit-def " : "implicit ");
  if (operand->is_dead) put_string(out, "dead ");
  if (operand->is_undef) put_string(out, "undef ");
  if (operand->is_early_clobber) put_string(out, "early-clobber ");
  if (operand->is_tied) put_string(out, "tied ");
  if (operand->is_sign_extended || operand->is_zero_extended)
    put_format(out, "%s(%" PRId64 ") ", operand->is_sign_extended ? "signext" : "zeroext",
               operand->value);
  if (info && operand->is_def && info->is_divergent) put_string(out, "divergent ");
  put_mir_register(out, function, operand->reg);
  if (operand->sub_index)
    put_format(out, ".%s", function->target->registers->sub_indices[operand->sub_index].name);
  if (info && (operand->is_def || !info->def)) put_class_and_type(out, function, info);
}

static void put_clobbers(Buffer *out, const Function *function, const BitWord *preserved) {
  const TdbTarget *target = function->target;
  if (preserved == target->calls->preserved) {
    put_string(out, "csr");
    return;
  }
  const char *separator = "";
  put_string(out, "CustomRegMask(");
  for (Register reg = 1; reg < target->registers->register_count; reg++) {
    if (!has_all_units(target, preserved, reg)) continue;
    put_string(out, separator);
    put_mir_register(out, function, reg);
    separator = ",";
  }
  put_char(out, ')');
}

// Other operands

static void put_offset(Buffer *out, int64_t offset) {
  if (!offset) return;
  put_string(out, offset < 0 ? " - " : " + ");
  put_unsigned(out, offset < 0 ? -(uint64_t)offset : (uint64_t)offset);
}

static void put_symbol(Buffer *out, const Function *function, SymbolId id) {
  const Symbol *symbol = symbol_of(function->module, id);
  if (symbol->kind == SYMBOL_POOL_ENTRY) {
    put_format(out, "%%const.%u", symbol->number);
  } else if (symbol->kind == SYMBOL_JUMP_TABLE) {
    put_format(out, "%%jump-table.%u", symbol->number);
  } else if (symbol->kind == SYMBOL_BLOCK) {
    put_format(out, "%%block-address.%u", symbol->number);
  } else {
    put_char(out, symbol->kind == SYMBOL_EXTERNAL ? '&' : '@');
    put_mir_name(out, symbol->name);
  }
}

static unsigned result_bits(const Function *function, const Instr *instr) {
  const Operand *result = &instr->operands[0];
  return is_virtual_operand(result) ? type_of(function, result->reg).bits : 0;
}

static void put_immediate(Buffer *out, const Function *function, const Instr *instr,
                          const Operand *operand) {
  const TdbRegisterTables *tables = function->target->registers;
  const TdbVectorTables *vectors = &function->target->legality->vectors;
  OperandRole role = operand_role(instr->opcode, (uint32_t)(operand - instr->operands));
  uint64_t value = (uint64_t)operand->value;
  unsigned bits = result_bits(function, instr);
  if (instr->opcode == TDB_G_CONSTANT)
    put_format(out, "i%u %" PRId64, bits, operand->value);
  else if (instr->opcode == TDB_G_FCONSTANT && bits)
    put_format(out, "%s f0x%0*" PRIX64, float_type_word(bits), bits < 64 ? (int)bits / 4 : 16,
               zero_extend(value, bits));
  else if (instr->opcode == TDB_G_ICMP && condition_word(value, false))
    put_format(out, "intpred(%s)", condition_word(value, false));
  else if (instr->opcode == TDB_G_FCMP && condition_word(value, true))
    put_format(out, "floatpred(%s)", condition_word(value, true));
  else if (role == ROLE_LANE_ORDER && value / TDB_LANE_ORDER_CHOICES < vectors->order_count)
    put_format(out, "lanes(%s, %u)", vectors->orders[value / TDB_LANE_ORDER_CHOICES].name,
               (unsigned)(value % TDB_LANE_ORDER_CHOICES));
  else if (role == ROLE_SUB_INDEX && value && value < tables->sub_index_count)
    put_format(out, "%%subreg.%s", tables->sub_indices[value].name);
  else
    put_signed(out, operand->value);
}

static void put_template(Buffer *out, const Function *function, const AsmTemplate *template) {
  Buffer text = {.arena = function->arena};
  put_asm_template(&text, template);
  if (template->aligns_stack) put_string(out, "alignstack ");
  put_in_quotes(out, buffer_text(&text));
}

static void put_operand(Buffer *out, const Function *function, const Instr *instr,
                        const Operand *operand) {
  if (operand->kind != OPERAND_REGISTER && operand->relocation)
    put_format(out, "target-flags(%s) ",
               function->target->assembly->relocations[operand->relocation].mir_name);
  switch (operand->kind) {
  case OPERAND_REGISTER: put_register_operand(out, function, operand); break;
  case OPERAND_IMMEDIATE: put_immediate(out, function, instr, operand); break;
  case OPERAND_BLOCK: put_format(out, "%%bb.%u", operand->block->id); break;
  case OPERAND_CLOBBERS: put_clobbers(out, function, operand->preserved); break;
  case OPERAND_TEMPLATE: put_template(out, function, operand->template); break;
  case OPERAND_SYMBOL:
    put_symbol(out, function, operand->symbol);
    put_offset(out, operand->value);
    break;
  case OPERAND_FRAME_OBJECT:
    put_format(out, "%%stack.%u", operand->frame_object);
    put_offset(out, operand->value);
    break;
  }
}

// Instructions

static void put_memory_access(Buffer *out, TdbInstrFlags flags, MemoryAccess access) {
  if (!memcmp(&access, &(MemoryAccess){0}, sizeof access)) return;
  put_string(out, " :: (");
  if (access.is_volatile) put_string(out, "volatile ");
  if (access.is_invariant) put_string(out, "invariant ");
  if (flags & TDB_MAY_LOAD || !(flags & TDB_MAY_STORE)) put_string(out, "load ");
  if (flags & TDB_MAY_STORE) put_string(out, "store ");
  if (access.ordering) put_format(out, "%s ", ORDERING_WORDS[access.ordering]);
  if (access.size)
    put_format(out, "(s%u)", 8U * access.size);
  else
    put_string(out, "unknown-size");
  uint64_t alignment = (uint64_t)1 << access.alignment_log2;
  if (alignment != access.size) put_format(out, ", align %" PRIu64, alignment);
  if (access.address_space) put_format(out, ", addrspace %u", access.address_space);
  if (access.source_address_space)
    put_format(out, ", source-addrspace %u", access.source_address_space);
  put_char(out, ')');
}

static void put_cfi(Buffer *out, const Function *function, const Instr *instr) {
  const CfiForm *form = &CFI_FORMS[instr->operands[0].value];
  put_format(out, " %s", form->name);
  if (form->has_register) {
    put_char(out, ' ');
    put_mir_register(out, function, instr->operands[1].reg);
  }
  if (form->has_offset)
    put_format(out, "%s %" PRId64, form->has_register ? "," : "", instr->operands[2].value);
}

void put_mir_instr(Buffer *out, const Function *function, const Instr *instr) {
  const TdbInstrInfo *info = info_of(function, instr);
  uint32_t results = result_count(instr), inputs = instr->operand_count - results;
  for (uint32_t i = 0; i < results; i++) {
    put_operand(out, function, instr, &instr->operands[i]);
    put_string(out, i + 1 < results ? ", " : " = ");
  }
  put_string(out, info->name);
  if (instr->opcode == TDB_CFI_INSTRUCTION) {
    put_cfi(out, function, instr);
    return;
  }
  if (instr->intrinsic)
    put_format(out, " intrinsic(@%s)%s", intrinsic_info(function->target, instr->intrinsic)->name,
               inputs ? "," : "");
  // The text has a comparison's condition first, and the instruction has it last.
  bool compares = instr->opcode == TDB_G_ICMP || instr->opcode == TDB_G_FCMP;
  for (uint32_t i = 0; i < inputs; i++) {
    put_string(out, i ? ", " : " ");
    uint32_t input = compares ? (i + inputs - 1) % inputs : i;
    put_operand(out, function, instr, &instr->operands[results + input]);
  }
  put_memory_access(out, info->flags, instr->memory);
}
