// One line of a block: results, `=`, the opcode, inputs, and the memory access.
#include "input/mir/parser.h"
#include "mir/asm_template.h"
#include "mir/intrinsics.h"

// What they promise may always be forgotten.
static const char *const IGNORED_FLAGS[] = {
    "frame-setup", "frame-destroy", "nsw",      "nuw",        "nusw",    "exact", "disjoint",
    "nneg",        "samesign",      "inbounds", "nnan",       "ninf",    "nsz",   "arcp",
    "contract",    "afn",           "reassoc",  "nofpexcept", "nomerge", NULL};

static void read_cfi(const MirParser *parser, Cursor *cursor, Builder *builder) {
  CfiKind kind = 0;
  while (kind < CFI_KIND_COUNT && !mir_accept_word(cursor, CFI_FORMS[kind].name)) kind++;
  if (kind == CFI_KIND_COUNT) mir_fail_expecting(cursor, "a directive such as def_cfa or offset");
  const CfiForm *form = &CFI_FORMS[kind];
  Operand reg = use_operand(NO_REGISTER);
  if (form->has_register) {
    mir_expect(cursor, "$");
    reg.reg = read_physical_register(parser, cursor);
    reg.is_undef = true;
    if (form->has_offset) mir_expect(cursor, ",");
  }
  int64_t offset = form->has_offset ? mir_read_integer(cursor) : 0;
  BUILD(builder, TDB_CFI_INSTRUCTION, immediate_operand(kind), reg, immediate_operand(offset));
}

static TdbIntrinsicId read_intrinsic(const MirParser *parser, Cursor *cursor) {
  const TdbTarget *target = parser->module->target;
  mir_expect(cursor, "intrinsic(");
  SourceOffset at = mir_offset(cursor);
  mir_expect(cursor, "@");
  Text name = mir_read_name(cursor);
  TdbIntrinsicId id = intrinsic_named(target, name);
  if (!id)
    fail_at(parser->module, at, "%s",
            unknown_intrinsic_text(parser->function->arena, target, name));
  mir_expect(cursor, ")");
  if (!at_line_end(cursor) && mir_peek(cursor) != ':') mir_expect(cursor, ",");
  return id;
}

static bool has_results(Cursor cursor) {
  for (; !at_line_end(&cursor) && *cursor.at != '"'; mir_skip_byte(&cursor))
    if (*cursor.at == '=') return true;
  return false;
}

static void read_operands(MirParser *parser, Cursor *cursor, OperandArray *operands,
                          bool are_results) {
  do {
    if (mir_accept_word(cursor, "debug-location")) {
      mir_expect(cursor, "!");
      mir_read_unsigned(cursor, UINT32_MAX);
      continue;
    }
    Operand operand = read_mir_operand(parser, cursor, are_results);
    PUSH(parser->function->arena, *operands, operand);
  } while (mir_accept(cursor, ","));
}

static void accept_template(Cursor *cursor, const Builder *builder, OperandArray *operands) {
  bool aligns_stack = mir_accept_word(cursor, "alignstack");
  if (mir_peek(cursor) != '"' && aligns_stack) mir_fail_expecting(cursor, "a template in quotes");
  if (mir_peek(cursor) != '"') return;
  Text text = mir_accept(cursor, "\"\"") ? TEXT("") : mir_read_name(cursor);
  AsmTemplate *template = read_asm_template(builder, text, TEMPLATE_OF_MIR);
  template->aligns_stack = aligns_stack;
  PUSH(builder->function->arena, *operands, (Operand){OPERAND_TEMPLATE, .template = template});
  if (!at_line_end(cursor)) mir_expect(cursor, ",");
}

static void add_implicit_operands(Function *function, Instr *instr, const TdbRegister *registers,
                                  unsigned count, bool is_def) {
  for (unsigned i = 0; i < count; i++) {
    Operand operand = implicit_operand(registers[i], is_def);
    if (!find_implicit_operand(instr, registers[i], is_def))
      append_operands(function, instr, &operand, 1);
  }
}

// The text may leave out what the instruction's row says.
static void complete_from_row(Function *function, Instr *instr) {
  const TdbInstrInfo *info = info_of(function, instr);
  for (uint32_t i = 0; i < info->operand_count && i < instr->operand_count; i++)
    instr->operands[i].is_early_clobber |= info->operands[i].is_early_clobber;
  add_implicit_operands(function, instr, info->implicit_defs, info->implicit_def_count, true);
  add_implicit_operands(function, instr, info->implicit_uses, info->implicit_use_count, false);
}

// From the way that LLVM writes a generic instruction's operands to the way of its signature.
static void adapt_operands(const Function *function, TdbOpcode opcode, OperandArray *operands) {
  Operand *items = operands->items;
  bool is_block_operation = has_property(opcode, OPERATION_BLOCK_ACCESS);
  if (operand_role(opcode, 3) == ROLE_CONDITION && operands->count == 4) {
    Operand condition = items[1];
    memmove(&items[1], &items[2], 2 * sizeof *items);
    items[3] = condition;
  } else if (is_block_operation && operands->count == 4 && items[3].kind == OPERAND_IMMEDIATE) {
    operands->count--; // whether it may become a tail call
  } else if (opcode == TDB_G_CONSTANT && operands->count == 2 && is_virtual_operand(&items[0]) &&
             items[1].kind == OPERAND_IMMEDIATE && type_of(function, items[0].reg).bits) {
    items[1].value = sign_extend((uint64_t)items[1].value, type_of(function, items[0].reg).bits);
  }
}

void read_mir_instruction(MirParser *parser, Cursor *cursor, Block *block) {
  Function *function = parser->function;
  Builder builder = {function, block, NULL, mir_offset(cursor)};
  OperandArray operands = {0};
  if (has_results(*cursor)) {
    read_operands(parser, cursor, &operands, true);
    mir_expect(cursor, "=");
  }
  while (mir_accept_any(cursor, IGNORED_FLAGS) >= 0) continue;
  TdbOpcode opcode = (TdbOpcode)read_known_word(cursor, &parser->vocabulary.opcodes, "instruction");
  if (opcode == TDB_CFI_INSTRUCTION) {
    if (operands.count) fail_at(parser->module, builder.source, "a directive has no result");
    read_cfi(parser, cursor, &builder);
    return;
  }
  TdbIntrinsicId intrinsic = calls_intrinsic(opcode) ? read_intrinsic(parser, cursor) : 0;
  if (opcode == TDB_INLINEASM || opcode == TDB_INLINEASM_BR) {
    if (operands.count)
      fail_at(parser->module, builder.source, "the results of inline assembly are implicit-defs");
    accept_template(cursor, &builder, &operands);
  }
  if (!at_line_end(cursor) && mir_peek(cursor) != ':')
    read_operands(parser, cursor, &operands, false);
  adapt_operands(function, opcode, &operands);
  Instr *instr = build_instr(&builder, opcode, operands.items, operands.count);
  instr->intrinsic = intrinsic;
  if (mir_accept(cursor, "::")) instr->memory = read_memory_access(cursor);
  complete_from_row(function, instr);
}
