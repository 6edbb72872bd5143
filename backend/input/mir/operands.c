// One operand of an instruction.
#include <stdlib.h>

#include "input/mir/parser.h"
#include "mir/text/words.h"
#include "mir/units.h"
#include "tdbackend/tables/calls.h"
#include "tdbackend/tables/extensions.h"
#include "tdbackend/tables/vectors.h"

// Types

static unsigned read_scalar_bits(Cursor *cursor) {
  Cursor start = *cursor;
  if (mir_accept(cursor, "p"))
    return pointer_bits(cursor->module, (unsigned)mir_read_unsigned(cursor, UINT8_MAX));
  bool is_sized = mir_accept(cursor, "s") || mir_accept(cursor, "i") || mir_accept(cursor, "f");
  unsigned bits = is_sized ? (unsigned)mir_read_unsigned(cursor, UINT16_MAX) : 0;
  if (!bits) mir_fail_expecting(&start, "a type such as s32, p0 or <4 x s32>");
  return bits;
}

Type read_mir_type(Cursor *cursor) {
  Cursor start = *cursor;
  if (!mir_accept(cursor, "<")) return scalar(read_scalar_bits(cursor));
  Type type = {.lanes = (uint16_t)mir_read_unsigned(cursor, UINT16_MAX)};
  mir_expect(cursor, "x");
  type.bits = (uint16_t)read_scalar_bits(cursor);
  mir_expect(cursor, ">");
  if (!type.lanes || total_bits(type) > UINT16_MAX)
    mir_fail_expecting(&start, "a vector of 1 to 65535 bits");
  return type;
}

// Registers

static void read_register_type(MirParser *parser, Cursor *cursor, Register reg) {
  SourceOffset at = mir_offset(cursor);
  // The tables say which operands are tied.
  if (mir_accept_word(cursor, "tied-def")) {
    mir_read_group(cursor);
    return;
  }
  if (!is_virtual(reg)) fail_at(parser->module, at, "a physical register has no type");
  TdbTypeId type = id_of_type(&parser->module->types, read_mir_type(cursor));
  VirtualRegister *info = virtual_of(parser->function, reg);
  if (info->type && info->type != type)
    fail_at(parser->module, at, "the register has another type already");
  info->type = type;
  mir_expect(cursor, ")");
}

// These say what the engine works out for itself.
static const char *const IGNORED_MARKS[] = {"killed", "renamable", "internal", "debug-use", NULL};

static bool read_extension(Cursor *cursor, Operand *operand, bool is_signed) {
  operand->is_sign_extended = is_signed;
  operand->is_zero_extended = !is_signed;
  mir_expect(cursor, "(");
  operand->value = (int64_t)mir_read_unsigned(cursor, TDB_MAX_EXTENDED_BITS);
  mir_expect(cursor, ")");
  return true;
}

static bool accept_mark(Cursor *cursor, Operand *operand, bool *is_divergent) {
  if (mir_accept_word(cursor, "implicit-def")) return operand->is_implicit = operand->is_def = true;
  if (mir_accept_word(cursor, "implicit")) return operand->is_implicit = true;
  if (mir_accept_word(cursor, "def")) return operand->is_def = true;
  if (mir_accept_word(cursor, "dead")) return operand->is_dead = true;
  if (mir_accept_word(cursor, "undef")) return operand->is_undef = true;
  if (mir_accept_word(cursor, "early-clobber")) return operand->is_early_clobber = true;
  if (mir_accept_word(cursor, "tied")) return operand->is_tied = true;
  if (mir_accept_word(cursor, "signext")) return read_extension(cursor, operand, true);
  if (mir_accept_word(cursor, "zeroext")) return read_extension(cursor, operand, false);
  if (mir_accept_word(cursor, "divergent")) return *is_divergent = true;
  return mir_accept_any(cursor, IGNORED_MARKS) >= 0;
}

static Operand read_register(MirParser *parser, Cursor *cursor, bool is_result) {
  Cursor start = *cursor;
  Operand operand = {.kind = OPERAND_REGISTER, .is_def = is_result};
  bool is_divergent = false;
  while (accept_mark(cursor, &operand, &is_divergent)) continue;
  if (operand.is_dead && !operand.is_def) mir_fail_expecting(&start, "a result after 'dead'");
  if (mir_accept(cursor, "$")) {
    operand.reg = read_physical_register(parser, cursor);
  } else if (mir_accept(cursor, "%")) {
    operand.reg = read_virtual_register(parser, cursor);
    virtual_of(parser->function, operand.reg)->is_divergent |= is_divergent;
    if (mir_accept(cursor, "."))
      operand.sub_index = (TdbSubIndex)read_known_word(cursor, &parser->vocabulary.sub_indices,
                                                       "sub-register index");
    if (mir_peek(cursor) == ':' && cursor->at[1] != ':') {
      mir_skip_byte(cursor);
      read_class_or_bank(parser, cursor, operand.reg);
    }
  } else {
    mir_fail_expecting(cursor, is_result ? "a register" : "an operand");
  }
  while (mir_accept(cursor, "(")) read_register_type(parser, cursor, operand.reg);
  return operand;
}

static Operand read_custom_clobbers(MirParser *parser, Cursor *cursor) {
  BitWord *preserved = new_unit_set(parser->function);
  while (mir_accept(cursor, "$")) {
    add_units(parser->module->target, preserved, read_physical_register(parser, cursor));
    mir_accept(cursor, ",");
  }
  mir_expect(cursor, ")");
  return (Operand){.kind = OPERAND_CLOBBERS, .preserved = preserved};
}

// Numbers

unsigned accept_float_type(Cursor *cursor) {
  for (unsigned bits = 16; bits <= 64; bits *= 2)
    if (mir_accept_word(cursor, float_type_word(bits))) return bits;
  return 0;
}

// As LLVM writes a float or a double: a double's bits in hexadecimal, or a decimal.
static double read_double(Cursor *cursor) {
  Cursor start = *cursor;
  double value;
  if (mir_accept(&start, "0x")) {
    uint64_t bits = mir_read_unsigned(cursor, UINT64_MAX);
    memcpy(&value, &bits, sizeof value);
    return value;
  }
  char *end;
  value = at_line_end(cursor) ? 0 : strtod(cursor->at, &end);
  if (at_line_end(cursor) || end == cursor->at)
    mir_fail_expecting(cursor, "a floating-point number");
  cursor->at = end - 1;
  mir_skip_byte(cursor);
  return value;
}

int64_t read_float_bits(Cursor *cursor, unsigned bits) {
  if (mir_accept(cursor, "f0x") || (bits == 16 && mir_accept(cursor, "0xH"))) {
    const char *digits = text_to_string(cursor->module->function_arena, mir_read_word(cursor, ""));
    char *end;
    uint64_t value = strtoull(digits, &end, 16);
    if (*end || !*digits || strlen(digits) > bits / 4)
      mir_fail_expecting(cursor, "the float's bits");
    return sign_extend(value, bits);
  }
  if (bits == 16) mir_fail_expecting(cursor, "a half's bits, such as 0xH3C00");
  return float_immediate(read_double(cursor), bits);
}

static int64_t read_typed_integer(Cursor *cursor) {
  Cursor start = *cursor;
  unsigned bits = read_mir_type(cursor).bits;
  if (mir_accept_word(cursor, "true")) return -1;
  if (mir_accept_word(cursor, "false")) return 0;
  bool is_negative = mir_peek(cursor) == '-';
  int64_t value = mir_read_integer(cursor), kept = sign_extend((uint64_t)value, bits);
  bool fits = is_negative ? kept == value
                          : zero_extend((uint64_t)value, bits) == (uint64_t)value &&
                                (bits <= 64 || value >= 0);
  if (!fits) mir_fail_expecting(&start, "a number that fits its type and 64 signed bits");
  return kept;
}

static int64_t read_condition(Cursor *cursor, bool is_float) {
  for (unsigned condition = 0; condition < TDB_CONDITION_COUNT; condition++) {
    const char *word = condition_word(condition, is_float);
    if (!word || !mir_accept_word(cursor, word)) continue;
    mir_expect(cursor, ")");
    return condition;
  }
  mir_fail_expecting(cursor, "a condition");
}

static int64_t read_lane_order(const MirParser *parser, Cursor *cursor) {
  int64_t row = read_known_word(cursor, &parser->vocabulary.lane_orders, "order of lanes") - 1;
  mir_expect(cursor, ",");
  int64_t choice = (int64_t)mir_read_unsigned(cursor, TDB_LANE_ORDER_CHOICES - 1);
  mir_expect(cursor, ")");
  return row * TDB_LANE_ORDER_CHOICES + choice;
}

static bool accept_number(MirParser *parser, Cursor *cursor, int64_t *value) {
  unsigned float_bits = accept_float_type(cursor);
  char first = mir_peek(cursor);
  if (float_bits)
    *value = read_float_bits(cursor, float_bits);
  else if (first == '-' || is_digit(first))
    *value = mir_read_integer(cursor);
  else if (first == 'i' && is_digit(cursor->at[1]))
    *value = read_typed_integer(cursor);
  else if (mir_accept(cursor, "intpred("))
    *value = read_condition(cursor, false);
  else if (mir_accept(cursor, "floatpred("))
    *value = read_condition(cursor, true);
  else if (mir_accept(cursor, "lanes("))
    *value = read_lane_order(parser, cursor);
  else if (mir_accept(cursor, "%subreg."))
    *value = read_known_word(cursor, &parser->vocabulary.sub_indices, "sub-register index");
  else
    return false;
  return true;
}

// Addresses

// In a file without IR, a name is all there is of a symbol.
static SymbolId read_global(MirParser *parser, Cursor *cursor) {
  Module *module = parser->module;
  SourceOffset at = mir_offset(cursor);
  Text name = mir_read_name(cursor);
  if (parser->has_ir && !name_map_find(&module->symbols_by_name, name))
    fail_at(module, at, "the file's IR does not declare '@%.*s'", TEXT_ARGS(name));
  return intern_symbol(module, name, SYMBOL_VARIABLE);
}

static bool accept_address(MirParser *parser, Cursor *cursor, Operand *operand) {
  Cursor ahead = *cursor;
  if (mir_accept(&ahead, "%bb.")) {
    *operand = block_operand(read_block_reference(parser, cursor));
    return true;
  }
  if (mir_accept(&ahead, "%block-address."))
    *operand = symbol_operand(read_block_address(parser, cursor));
  else if (mir_accept(cursor, "@"))
    *operand = symbol_operand(read_global(parser, cursor));
  else if (mir_accept(cursor, "&"))
    *operand =
        symbol_operand(intern_symbol(parser->module, mir_read_name(cursor), SYMBOL_EXTERNAL));
  else if (mir_accept(cursor, "%const."))
    *operand = symbol_operand(read_numbered(parser, cursor, NUMBERED_CONSTANT));
  else if (mir_accept(cursor, "%jump-table."))
    *operand = symbol_operand(
        parser->function->jump_tables.items[read_numbered(parser, cursor, NUMBERED_JUMP_TABLE) - 1]
            ->symbol);
  else if (mir_accept(cursor, "%stack."))
    *operand = frame_operand(read_numbered(parser, cursor, NUMBERED_STACK) - 1);
  else if (mir_accept(cursor, "%fixed-stack."))
    *operand = frame_operand(read_numbered(parser, cursor, NUMBERED_FIXED_STACK) - 1);
  else
    return false;
  if (mir_accept(cursor, "+") || mir_peek(cursor) == '-') operand->value = mir_read_integer(cursor);
  return true;
}

static Operand read_relocated(MirParser *parser, Cursor *cursor) {
  Module *module = parser->module;
  SourceOffset at = mir_offset(cursor);
  Text flags = mir_read_group(cursor);
  TdbRelocation relocation = (TdbRelocation)name_map_find(&parser->vocabulary.relocations, flags);
  if (!relocation)
    fail_at(module, at, "%s has no relocation '%.*s'", module->target->name, TEXT_ARGS(flags));
  Cursor start = *cursor;
  Operand operand;
  if (!accept_address(parser, cursor, &operand) || operand.kind == OPERAND_FRAME_OBJECT)
    mir_fail_expecting(&start, "a symbol or a block");
  operand.relocation = relocation;
  return operand;
}

Operand read_mir_operand(MirParser *parser, Cursor *cursor, bool is_result) {
  Operand operand = immediate_operand(0);
  if (is_result) return read_register(parser, cursor, true);
  if (mir_accept(cursor, "target-flags(")) return read_relocated(parser, cursor);
  if (mir_accept(cursor, "CustomRegMask(")) return read_custom_clobbers(parser, cursor);
  // LLVM has a mask for each convention, each with its name, and a target here has one.
  if (mir_accept(cursor, "csr")) {
    mir_read_word(cursor, "");
    return (Operand){.kind = OPERAND_CLOBBERS,
                     .preserved = parser->module->target->calls->preserved};
  }
  if (accept_number(parser, cursor, &operand.value) || accept_address(parser, cursor, &operand))
    return operand;
  return read_register(parser, cursor, false);
}
