// From the names and numbers of MIR text to what they stand for.
#include "input/mir/parser.h"
#include "mir/registers.h"
#include "mir/text/words.h"
#include "support/spelling.h"
#include "tdbackend/tables/assembly.h"
#include "tdbackend/tables/legality.h"

// The target's names

static void learn(const Module *module, NameMap *map, const char *name, uint32_t value) {
  *name_map_slot(module->arena, map, text_of(name)) = value;
}

static void learn_lower_case(const Module *module, NameMap *map, const char *name, uint32_t value) {
  char *lower = text_to_string(module->arena, text_of(name));
  for (char *c = lower; *c; c++) *c = lower_case(*c);
  learn(module, map, lower, value);
}

// Pointers are integers here, so LLVM's opcodes for them are others' aliases.
static const struct {
  const char *name;
  TdbOpcode opcode;
} ALIASES[] = {{"G_PTR_ADD", TDB_G_ADD},
               {"G_PTRMASK", TDB_G_AND},
               {"G_PTRTOINT", TDB_COPY},
               {"G_INTTOPTR", TDB_COPY},
               {"G_FREEZE", TDB_COPY}};

Vocabulary learn_vocabulary(const Module *module) {
  const TdbTarget *target = module->target;
  const TdbRegisterTables *tables = target->registers;
  Vocabulary words = {0};
  for (size_t i = 0; i < COUNT_OF(ALIASES); i++)
    learn(module, &words.opcodes, ALIASES[i].name, ALIASES[i].opcode);
  for (uint32_t id = 1; id < TDB_FIRST_TARGET_OPCODE + target->instructions->count; id++)
    learn(module, &words.opcodes, opcode_info(target, (TdbOpcode)id)->name, id);
  for (uint32_t id = 1; id < tables->register_count; id++)
    learn_lower_case(module, &words.registers, tables->registers[id].name, id);
  for (uint32_t id = 1; id < tables->class_count; id++)
    learn_lower_case(module, &words.classes, tables->classes[id].name, id);
  for (uint32_t id = 1; id < tables->bank_count; id++)
    learn_lower_case(module, &words.banks, tables->banks[id].name, id);
  for (uint32_t id = 1; id < tables->sub_index_count; id++)
    learn(module, &words.sub_indices, tables->sub_indices[id].name, id);
  for (uint32_t id = 1; id < target->assembly->relocation_count; id++)
    learn(module, &words.relocations, target->assembly->relocations[id].mir_name, id);
  for (uint32_t row = 0; row < target->legality->vectors.order_count; row++)
    learn(module, &words.lane_orders, target->legality->vectors.orders[row].name, row + 1);
  return words;
}

uint32_t read_known_word(Cursor *cursor, const NameMap *map, const char *what) {
  Cursor start = *cursor;
  Module *module = cursor->module;
  Text word = mir_read_word(cursor, "");
  if (!word.size) mir_fail_expecting(&start, format_string(module->arena, "the %s's name", what));
  uint32_t value = name_map_find(map, word);
  if (value) return value;
  Speller speller = speller_for(word);
  for (uint32_t i = 0; i < map->capacity; i++)
    if (map->entries[i].value) speller_consider(&speller, map->entries[i].name);
  const char *hint = speller.best.size ? format_string(module->arena, "; did you mean '%.*s'?",
                                                       TEXT_ARGS(speller.best))
                                       : "";
  fail_at(module, mir_offset(&start), "%s has no %s '%.*s'%s", module->target->name, what,
          TEXT_ARGS(word), hint);
}

// Numbers

static const char *const NUMBERED_PREFIXES[] = {
    [NUMBERED_STACK] = "%stack",    [NUMBERED_FIXED_STACK] = "%fixed-stack",
    [NUMBERED_CONSTANT] = "%const", [NUMBERED_JUMP_TABLE] = "%jump-table",
    [NUMBERED_BLOCK] = "%bb",
};

// LLVM adds the IR's name after the number, as in %bb.1.loop, and it means nothing.
static Text read_key(MirParser *parser, Cursor *cursor, Numbered kind) {
  unsigned number = (unsigned)mir_read_unsigned(cursor, UINT32_MAX);
  if (mir_accept(cursor, ".")) mir_read_name(cursor);
  return text_of(format_string(parser->function->arena, "%s.%u", NUMBERED_PREFIXES[kind], number));
}

void define_numbered(MirParser *parser, Cursor *cursor, Numbered kind, uint32_t value) {
  SourceOffset at = mir_offset(cursor);
  Text key = read_key(parser, cursor, kind);
  uint32_t *slot = name_map_slot(parser->function->arena, &parser->numbered, key);
  if (*slot) fail_at(parser->module, at, "%s is defined twice", key.bytes);
  *slot = value;
}

uint32_t read_numbered(MirParser *parser, Cursor *cursor, Numbered kind) {
  SourceOffset at = mir_offset(cursor);
  Text key = read_key(parser, cursor, kind);
  uint32_t value = name_map_find(&parser->numbered, key);
  if (!value) fail_at(parser->module, at, "%s is not defined in this function", key.bytes);
  return value;
}

Block *read_block_reference(MirParser *parser, Cursor *cursor) {
  mir_expect(cursor, "%bb.");
  return parser->blocks.items[read_numbered(parser, cursor, NUMBERED_BLOCK) - 1];
}

// The IR's data may have named it already.
SymbolId read_block_address(MirParser *parser, Cursor *cursor) {
  Module *module = parser->module;
  mir_expect(cursor, "%block-address.");
  const char *key =
      format_string(module->arena, "%u", (unsigned)mir_read_unsigned(cursor, UINT32_MAX));
  uint32_t *slot = name_map_slot(module->arena, &parser->block_addresses, text_of(key));
  if (!*slot) *slot = new_private_symbol(module, SYMBOL_BLOCK);
  return *slot;
}

// Registers

Register read_virtual_register(MirParser *parser, Cursor *cursor) {
  Function *function = parser->function;
  Cursor start = *cursor;
  if (is_digit(mir_peek(cursor))) {
    uint64_t index = mir_read_unsigned(cursor, UINT32_MAX);
    if (index >= parser->numbered_register_count)
      fail_at(parser->module, mir_offset(&start), "the body has no register of this number");
    return FIRST_VIRTUAL + (Register)index;
  }
  Text name = mir_read_word(cursor, "-$");
  if (!name.size) mir_fail_expecting(&start, "a register's name or number");
  uint32_t *slot = name_map_slot(function->arena, &parser->named_registers, name);
  if (!*slot) *slot = new_value(function, (Type){0});
  return *slot;
}

Register read_physical_register(const MirParser *parser, Cursor *cursor) {
  if (mir_accept_word(cursor, "noreg")) return NO_REGISTER;
  return read_known_word(cursor, &parser->vocabulary.registers, "register");
}

void read_class_or_bank(MirParser *parser, Cursor *cursor, Register reg) {
  if (mir_accept_word(cursor, "_")) return;
  const Vocabulary *words = &parser->vocabulary;
  Cursor start = *cursor;
  Text word = mir_read_word(cursor, "");
  TdbBank bank = (TdbBank)name_map_find(&words->banks, word);
  // Where a class and a bank share a name, only a value in the bank has a type.
  bool is_bank = bank && (mir_peek(cursor) == '(' || !name_map_find(&words->classes, word));
  TdbClass reg_class = 0;
  if (!is_bank) {
    *cursor = start;
    reg_class = (TdbClass)read_known_word(cursor, &words->classes, "register class or bank");
    bank = class_info(parser->module->target, reg_class)->bank;
  }
  VirtualRegister *info = virtual_of(parser->function, reg);
  if ((info->reg_class || info->bank) && (info->reg_class != reg_class || info->bank != bank))
    fail_at(parser->module, mir_offset(&start), "the register has another class or bank already");
  info->reg_class = reg_class;
  info->bank = bank;
}
