// The section .eh_frame. Each entry is an FDE, whose rules start from those of a CIE. Entries with
// the same traits share one. The format is that of DWARF's call frame information, with the
// augmentations of the Linux Standard Base.
#include "output/elf/dwarf.h"
#include "output/elf/numbers.h"
#include "output/object/object.h"
#include "tdbackend/tables/frame.h"

enum { LENGTH_SIZE = 4, CODE_POINTER = DW_EH_PE_pcrel | DW_EH_PE_signed | DW_EH_PE_udata4 };

// Events

static UnwindEntry *open_entry(Object *object) {
  if (!object->unwind_entries.count || LAST(object->unwind_entries).end.section)
    fail_module(object->module, "there is an unwind directive outside of any entry");
  UnwindEntry *entry = &LAST(object->unwind_entries);
  if (entry->start.section != object->current->id)
    fail_module(object->module,
                "an unwind entry starts in the section '%.*s' and goes on in '%.*s'",
                TEXT_ARGS(section_at(object, entry->start.section)->header.name),
                TEXT_ARGS(object->current->header.name));
  return entry;
}

static void require_closed(const Object *object) {
  if (object->unwind_entries.count && !LAST(object->unwind_entries).end.section)
    fail_module(object->module, "an unwind entry starts and never ends");
}

static void begin_unwind(Streamer *out) {
  Object *object = object_of(out);
  require_closed(object);
  UnwindEntry entry = {end_of(object->current), .first_step = object->unwind_steps.count};
  PUSH(object->arena, object->unwind_entries, entry);
}

static void end_unwind(Streamer *out) {
  Object *object = object_of(out);
  open_entry(object)->end = end_of(object->current);
}

static void add_step(Object *object, UnwindStep step) {
  open_entry(object)->step_count++;
  step.spot = end_of(object->current);
  PUSH(object->arena, object->unwind_steps, step);
}

static void add_rule(Streamer *out, const UnwindRule *rule) {
  add_step(object_of(out), (UnwindStep){.rule = *rule});
}

static void add_rule_bytes(Streamer *out, Text bytes) {
  Object *object = object_of(out);
  bytes = copy_text(object->arena, bytes);
  if (bytes.size) add_step(object, (UnwindStep){.bytes = bytes});
}

static void set_traits(Streamer *out, const UnwindTraits *traits) {
  Object *object = object_of(out);
  open_entry(object)->traits = *traits;
  // The table is made after the symbols are checked.
  const SymbolId named[] = {traits->personality.symbol, traits->language_data.symbol};
  for (size_t i = 0; i < COUNT_OF(named); i++)
    if (named[i]) symbol_for(object, symbol_label(named[i]), (Spot){0}, NO_SOURCE);
}

void set_unwind_events(Streamer *out) {
  out->begin_unwind = begin_unwind;
  out->end_unwind = end_unwind;
  out->unwind_rule = add_rule;
  out->unwind_bytes = add_rule_bytes;
  out->unwind_traits = set_traits;
}

// Rules

typedef struct UnwindTable {
  Object *object;
  Buffer *bytes; // the section's
  ByteOrder order;
  unsigned pointer_size;
  size_t start; // among the bytes, after any that the input put there
  NameMap cies; // from their keys to one more than their offsets
} UnwindTable;

static void put_opcode(Buffer *bytes, CallFrameOpcode opcode) { put_char(bytes, (char)opcode); }

// Offsets are stored divided by minus this. Bytes that the input gives count on the usual one.
static int64_t offset_factor(const UnwindTable *table, const UnwindEntry *entry) {
  uint64_t offsets = table->pointer_size;
  for (uint32_t i = 0; i < entry->step_count; i++) {
    const UnwindRule *rule = &table->object->unwind_steps.items[entry->first_step + i].rule;
    if (rule->kind == CFI_OFFSET || rule->offset < 0) offsets |= (uint64_t)rule->offset;
  }
  return (int64_t)(offsets & -offsets);
}

static void put_rule(Buffer *bytes, UnwindRule rule, int64_t factor) {
  int64_t factored = wrapping_sum(0, -(uint64_t)(rule.offset / factor));
  bool is_embedded = rule.dwarf_register < EMBEDDED_LIMIT &&
                     (rule.kind == CFI_RESTORE || (rule.kind == CFI_OFFSET && factored >= 0));
  bool is_signed = rule.kind == CFI_OFFSET ? factored < 0 : rule.offset < 0;
  static const struct {
    CallFrameOpcode plain, with_sign, embedding;
  } OPCODES[CFI_KIND_COUNT] = {
      [CFI_DEF_CFA] = {DW_CFA_def_cfa, .with_sign = DW_CFA_def_cfa_sf},
      [CFI_DEF_CFA_OFFSET] = {DW_CFA_def_cfa_offset, .with_sign = DW_CFA_def_cfa_offset_sf},
      [CFI_OFFSET] = {DW_CFA_offset_extended, DW_CFA_offset_extended_sf, DW_CFA_offset},
      [CFI_RESTORE] = {DW_CFA_restore_extended, .embedding = DW_CFA_restore},
      [CFI_REMEMBER_STATE] = {.plain = DW_CFA_remember_state},
      [CFI_RESTORE_STATE] = {.plain = DW_CFA_restore_state},
  };
  const CfiForm *form = &CFI_FORMS[rule.kind];
  is_signed &= form->has_offset;
  if (is_embedded) {
    put_char(bytes, (char)(OPCODES[rule.kind].embedding | rule.dwarf_register));
  } else {
    put_opcode(bytes, is_signed ? OPCODES[rule.kind].with_sign : OPCODES[rule.kind].plain);
    if (form->has_register) put_unsigned_leb(bytes, rule.dwarf_register);
  }
  if (is_signed)
    put_signed_leb(bytes, factored);
  else if (form->has_offset)
    put_unsigned_leb(bytes, (uint64_t)(rule.kind == CFI_OFFSET ? factored : rule.offset));
}

static void put_advance(const UnwindTable *table, uint64_t distance) {
  if (distance < EMBEDDED_LIMIT) {
    if (distance) put_char(table->bytes, (char)(DW_CFA_advance_loc | distance));
    return;
  }
  unsigned size = distance <= UINT8_MAX ? 1 : distance <= UINT16_MAX ? 2 : 4;
  put_opcode(table->bytes, size == 1   ? DW_CFA_advance_loc1
                           : size == 2 ? DW_CFA_advance_loc2
                                       : DW_CFA_advance_loc4);
  put_sized_number(table->bytes, distance, size, table->order);
}

// Records

static unsigned size_of_pointer(const UnwindTable *table, uint8_t encoding) {
  unsigned form = encoding & DW_EH_PE_size_bits;
  return form ? 1U << (form - 1) : table->pointer_size;
}

static void put_pointer(const UnwindTable *table, ObjectSymbolId symbol, uint8_t encoding) {
  Object *object = table->object;
  Spot here = end_of(object->current);
  PendingFixup fixup = {
      {.symbol = symbol}, here, NO_SOURCE, .size = (uint8_t)size_of_pointer(table, encoding)};
  if (encoding & DW_EH_PE_pcrel) fixup.value.base = new_label_at(object, here);
  PUSH(object->arena, object->current->fixups, fixup);
  put_zeros(table->bytes, fixup.size);
}

static void put_named_pointer(const UnwindTable *table, UnwindPointer pointer) {
  put_pointer(table, symbol_for(table->object, symbol_label(pointer.symbol), (Spot){0}, NO_SOURCE),
              pointer.encoding);
}

static size_t begin_record(const UnwindTable *table) {
  put_zeros(table->bytes, LENGTH_SIZE);
  return table->bytes->size - LENGTH_SIZE;
}

// A zero is DW_CFA_nop.
static void end_record(const UnwindTable *table, size_t start, unsigned alignment) {
  Buffer *bytes = table->bytes;
  put_zeros(bytes, (table->start - bytes->size) % alignment);
  store_number((uint8_t *)bytes->bytes + start, bytes->size - start - LENGTH_SIZE, LENGTH_SIZE,
               table->order);
}

static uint32_t dwarf_number(const Object *object, TdbRegister reg, const char *role) {
  const TdbTarget *target = object->module->target;
  const TdbRegisterInfo *info = &target->registers->registers[reg];
  if (!reg)
    fail_module(object->module, "%s has no %s, which unwind tables need", target->name, role);
  if (info->dwarf_number < 0)
    fail_module(object->module, "%s has no DwarfNumbers, which unwind tables need", info->name);
  return (uint32_t)info->dwarf_number;
}

// On entry, the caller's stack pointer is this one, or lies above the address that the call pushed.
static void put_initial_rules(const UnwindTable *table, uint32_t usual_column, int64_t factor) {
  const TdbFrameTables *frame = table->object->module->target->frame;
  int64_t pushed = frame->return_address ? 0 : table->pointer_size;
  uint32_t stack_pointer = dwarf_number(table->object, frame->stack_pointer, "Frame");
  put_rule(table->bytes, (UnwindRule){CFI_DEF_CFA, stack_pointer, pushed}, factor);
  if (pushed) put_rule(table->bytes, (UnwindRule){CFI_OFFSET, usual_column, -pushed}, factor);
}

static void put_cie(const UnwindTable *table, const UnwindTraits *traits, int64_t factor) {
  const Object *object = table->object;
  const TdbFrameTables *frame = object->module->target->frame;
  UnwindPointer personality = traits->personality, data = traits->language_data;
  uint32_t usual_column = dwarf_number(
      object, frame->return_address ? frame->return_address : object->format->program_counter,
      frame->stack_pointer ? "ProgramCounter in its ObjectFormat" : "Frame");
  uint32_t column = traits->has_return_column ? traits->return_column : usual_column;
  Buffer *bytes = table->bytes;
  size_t start = begin_record(table);
  put_zeros(bytes, LENGTH_SIZE);
  // Version 1 has the column in a byte, and version 3 in LEB128, which is the same if it is small.
  put_char(bytes, column < LEB_MORE ? 1 : 3);
  put_format(bytes, "z%s%sR%s%c", personality.symbol ? "P" : "", data.symbol ? "L" : "",
             traits->is_signal_frame ? "S" : "", 0);
  put_unsigned_leb(bytes, 1); // code is counted in bytes
  put_signed_leb(bytes, -factor);
  put_unsigned_leb(bytes, column);

  put_unsigned_leb(bytes,
                   (personality.symbol ? 1 + size_of_pointer(table, personality.encoding) : 0) +
                       (data.symbol != 0) + 1);
  if (personality.symbol) {
    put_char(bytes, (char)personality.encoding);
    put_named_pointer(table, personality);
  }
  if (data.symbol) put_char(bytes, (char)data.encoding);
  put_char(bytes, CODE_POINTER);
  put_initial_rules(table, usual_column, factor);
  end_record(table, start, LENGTH_SIZE);
}

static size_t offset_of_cie(UnwindTable *table, const UnwindTraits *traits, int64_t factor) {
  const uint32_t facts[] = {traits->personality.symbol,
                            traits->personality.encoding,
                            traits->language_data.symbol != 0,
                            traits->language_data.encoding,
                            traits->is_signal_frame,
                            traits->has_return_column,
                            traits->return_column,
                            (uint32_t)factor};
  Text key = TEXT_OF_OBJECT(facts);
  uint32_t found = name_map_find(&table->cies, key);
  if (found) return found - 1;
  size_t offset = table->bytes->size;
  key = copy_text(table->object->arena, key);
  *name_map_slot(table->object->arena, &table->cies, key) = (uint32_t)offset + 1;
  put_cie(table, traits, factor);
  return offset;
}

static void put_fde(UnwindTable *table, const UnwindEntry *entry, unsigned alignment) {
  Object *object = table->object;
  Buffer *bytes = table->bytes;
  UnwindPointer data = entry->traits.language_data;
  uint64_t address = address_of(object, entry->start);
  uint64_t size = address_of(object, entry->end) - address;
  int64_t factor = offset_factor(table, entry);
  size_t cie = offset_of_cie(table, &entry->traits, factor), start = begin_record(table);
  if (size > INT32_MAX) fail_module(object->module, "an unwind entry covers more than 2 GiB");

  put_sized_number(bytes, bytes->size - cie, LENGTH_SIZE, table->order);
  put_pointer(table, new_label_at(object, entry->start), CODE_POINTER);
  put_sized_number(bytes, size, size_of_pointer(table, CODE_POINTER), table->order);
  put_unsigned_leb(bytes, data.symbol ? size_of_pointer(table, data.encoding) : 0);
  if (data.symbol) put_named_pointer(table, data);
  for (uint32_t i = 0; i < entry->step_count; i++) {
    const UnwindStep *step = &object->unwind_steps.items[entry->first_step + i];
    put_advance(table, address_of(object, step->spot) - address);
    address = address_of(object, step->spot);
    if (step->bytes.size)
      put_text(bytes, step->bytes);
    else
      put_rule(bytes, step->rule, factor);
  }
  end_record(table, start, alignment);
}

void add_unwind_table(Object *object) {
  if (!object->unwind_entries.count) return;
  require_closed(object);
  enter_section(object, &(Section){.name = TEXT(".eh_frame"), .flags = SECTION_LOADED});
  UnwindTable table = {.object = object,
                       .bytes = &object->current->bytes,
                       .start = object->current->bytes.size,
                       .order = object->module->layout.byte_order,
                       .pointer_size = whole_bytes(pointer_bits(object->module, 0))};
  unsigned alignment = table.pointer_size > LENGTH_SIZE ? 2 * LENGTH_SIZE : LENGTH_SIZE;
  object->streamer.align(&object->streamer, alignment);
  start_filling(object, FILLED_WITH_DATA, NO_SOURCE);
  // The last takes in the padding before the next file's table, which would read as the end.
  FOR_EACH (const UnwindEntry, entry, object->unwind_entries)
    put_fde(&table, entry, entry == &LAST(object->unwind_entries) ? alignment : LENGTH_SIZE);
  lay_out_again(object->current);
}
