// The .cfi_ directives, which make the unwind table.
#include "assembler/directives/directives.h"
#include "assembler/expressions.h"
#include "assembler/symbols.h"
#include "output/elf/dwarf.h"
#include "output/elf/numbers.h"
#include "tdbackend/tables/frame.h"

static Frame *open_frame(Assembler *as) {
  Frame *frame = &as->pass.frame;
  if (!frame->is_open) reject(as, as->directive.bytes, "no .cfi_startproc is open");
  if (frame->section != as->pass.section.current)
    reject(as, as->directive.bytes, "this is not the section of the open .cfi_startproc");
  return frame;
}

static uint32_t expect_register(Assembler *as) {
  Cursor rest = as->rest;
  const char *start = rest.at;
  take_phrase(&rest, as->syntax->register_prefix);
  Text name = take_word(&rest);
  TdbRegister reg = name.size && !is_digit(*start) ? register_named(as->matcher, name) : 0;
  // Another view of a register has the same number.
  const TdbRegisterTables *tables = as->module->target->registers;
  for (unsigned i = 0; !reg && i < tables->alias_count; i++)
    if (text_is(name, tables->aliases[i].name)) reg = tables->aliases[i].reg;
  if (!reg) return (uint32_t)expect_number_within(as, "a register's number", 0, INT32_MAX);
  as->rest = rest;
  int32_t number = tables->registers[reg].dwarf_number;
  if (number < 0) reject(as, start, "the description gives this register no DWARF number");
  return (uint32_t)number;
}

static int64_t expect_offset(Assembler *as) {
  return expect_number_within(as, "the offset", -LARGEST_EMPTY_SPACE, LARGEST_EMPTY_SPACE);
}

// Entries

static Frame new_frame(const Assembler *as, SourceOffset source) {
  bool call_pushes = !as->module->target->frame->return_address;
  return (Frame){.is_open = true,
                 .is_omitted = as->pass.omits_unwind_table,
                 .source = source,
                 .section = as->pass.section.current,
                 .depth = call_pushes ? pointer_bits(as->module, 0) / 8 : 0};
}

void join_frame(Assembler *as) {
  if (!as->module->target->frame->stack_pointer) return;
  as->pass.frame = new_frame(as, NO_SOURCE);
  as->pass.frame.is_joined = true;
}

static void read_start(Assembler *as, int variant) {
  (void)variant;
  SourcePass *pass = &as->pass;
  if (pass->frame.is_open)
    reject(as, as->directive.bytes, "the .cfi_startproc before this one has no .cfi_endproc");
  pass->frame = new_frame(as, offset_of(as, as->directive.bytes));
  if (!pass->frame.is_omitted) pass->out->begin_unwind(pass->out);
  if (text_is(rest_of(as->rest), "simple"))
    reject(as, as->rest.at, "an entry without the target's initial rules is not supported");
}

static Frame *own_frame(Assembler *as) {
  Frame *frame = open_frame(as);
  if (frame->is_joined)
    reject(as, as->directive.bytes, "only rules can be added to the compiler's entry");
  return frame;
}

static void end_frame(Assembler *as) {
  Frame *frame = &as->pass.frame;
  Streamer *out = as->pass.out;
  frame->is_open = false;
  if (frame->is_omitted) return;
  if (frame->has_traits) out->unwind_traits(out, &frame->traits);
  out->end_unwind(out);
}

static void read_end(Assembler *as, int variant) {
  (void)variant;
  own_frame(as);
  end_frame(as);
}

void close_frame(Assembler *as) {
  if (!as->pass.frame.is_open) return;
  report(as, as->pass.frame.source, "this has no .cfi_endproc");
  end_frame(as);
}

static void read_sections(Assembler *as, int variant) {
  (void)variant;
  bool has_unwind_table = false, has_other = false;
  do {
    Text name = take_word(&as->rest);
    has_unwind_table |= text_is(name, ".eh_frame");
    has_other |= text_is(name, ".debug_frame");
    if (!text_is(name, ".eh_frame") && !text_is(name, ".debug_frame"))
      reject(as, name.bytes, "expected .eh_frame or .debug_frame");
  } while (take(&as->rest, ','));
  expect_end(as);
  as->pass.omits_unwind_table = !has_unwind_table;
  if (has_other) skip_debug_directive(as, 0);
}

// Rules

static void stream_rule(Assembler *as, Frame *frame, UnwindRule rule) {
  if (rule.kind == CFI_DEF_CFA || rule.kind == CFI_DEF_CFA_OFFSET) frame->depth = rule.offset;
  if (rule.kind == CFI_REMEMBER_STATE) PUSH(as->arena, frame->remembered_depths, frame->depth);
  if (rule.kind == CFI_RESTORE_STATE) {
    if (!frame->remembered_depths.count)
      reject(as, as->directive.bytes, "no .cfi_remember_state is open");
    frame->depth = POP(frame->remembered_depths);
  }
  if (!frame->is_omitted) as->pass.out->unwind_rule(as->pass.out, &rule);
}

static UnwindRule expect_rule(Assembler *as, CfiKind kind) {
  const CfiForm *form = &CFI_FORMS[kind];
  UnwindRule rule = {.kind = kind};
  if (form->has_register) rule.dwarf_register = expect_register(as);
  if (form->has_register && form->has_offset) expect_comma(as);
  if (form->has_offset) rule.offset = expect_offset(as);
  return rule;
}

static void read_rule(Assembler *as, int kind) {
  Frame *frame = open_frame(as);
  do stream_rule(as, frame, expect_rule(as, (CfiKind)kind));
  while (kind == CFI_RESTORE && take(&as->rest, ','));
}

// Its offset counts from the register that the frame's address is now reckoned by.
static void read_relative_rule(Assembler *as, int kind) {
  Frame *frame = open_frame(as);
  UnwindRule rule = expect_rule(as, (CfiKind)kind);
  rule.offset += kind == CFI_OFFSET ? -frame->depth : frame->depth;
  if (rule.offset < -LARGEST_EMPTY_SPACE || rule.offset > LARGEST_EMPTY_SPACE)
    reject(as, as->directive.bytes, "this makes the frame too large");
  stream_rule(as, frame, rule);
}

static void stream_rule_bytes(Assembler *as, const Frame *frame) {
  if (!frame->is_omitted) as->pass.out->unwind_bytes(as->pass.out, buffer_text(&as->bytes));
}

// A CallFrameOpcode that has no CfiKind.
static void read_rare_rule(Assembler *as, int rule) {
  const Frame *frame = open_frame(as);
  as->bytes.size = 0;
  do {
    put_char(&as->bytes, (char)rule);
    if (rule != DW_CFA_GNU_window_save) put_unsigned_leb(&as->bytes, expect_register(as));
  } while (rule == DW_CFA_undefined && take(&as->rest, ','));
  if (rule == DW_CFA_register) {
    expect_comma(as);
    put_unsigned_leb(&as->bytes, expect_register(as));
  }
  stream_rule_bytes(as, frame);
}

static void read_escape(Assembler *as, int variant) {
  (void)variant;
  const Frame *frame = open_frame(as);
  as->bytes.size = 0;
  do put_char(&as->bytes, (char)expect_number_within(as, "a byte", INT8_MIN, UINT8_MAX));
  while (take(&as->rest, ','));
  stream_rule_bytes(as, frame);
}

// Traits

typedef enum Trait { PERSONALITY, LANGUAGE_DATA, SIGNAL_FRAME, RETURN_COLUMN } Trait;

static UnwindPointer expect_pointer(Assembler *as) {
  const char *start = as->rest.at;
  UnwindPointer pointer = {.encoding =
                               (uint8_t)expect_number_within(as, "the encoding", 0, DW_EH_PE_omit)};
  if (pointer.encoding == DW_EH_PE_omit) return (UnwindPointer){0};
  unsigned format = pointer.encoding & ~(DW_EH_PE_indirect | DW_EH_PE_pcrel | DW_EH_PE_signed);
  if (format == DW_EH_PE_uleb128 || format > DW_EH_PE_udata8)
    reject(as, start, "only an encoding of a fixed size, absolute or from its place, is supported");
  expect_comma(as);
  start = as->rest.at;
  pointer.symbol = expect_symbol(as);
  SymbolicValue value = address_of_symbol(as, pointer.symbol, start);
  note_use(as, &value);
  return pointer;
}

static void read_trait(Assembler *as, int trait) {
  Frame *frame = own_frame(as);
  UnwindTraits *traits = &frame->traits;
  frame->has_traits = true;
  switch ((Trait)trait) {
  case PERSONALITY: traits->personality = expect_pointer(as); break;
  case LANGUAGE_DATA: traits->language_data = expect_pointer(as); break;
  case SIGNAL_FRAME: traits->is_signal_frame = true; break;
  case RETURN_COLUMN:
    traits->return_column = expect_register(as);
    traits->has_return_column = true;
    break;
  }
}

const Directive UNWIND_DIRECTIVES[] = {
    {".cfi_startproc", read_start, 0},
    {".cfi_endproc", read_end, 0},
    {".cfi_sections", read_sections, 0},
    {".cfi_def_cfa", read_rule, CFI_DEF_CFA},
    {".cfi_def_cfa_offset", read_rule, CFI_DEF_CFA_OFFSET},
    {".cfi_offset", read_rule, CFI_OFFSET},
    {".cfi_restore", read_rule, CFI_RESTORE},
    {".cfi_remember_state", read_rule, CFI_REMEMBER_STATE},
    {".cfi_restore_state", read_rule, CFI_RESTORE_STATE},
    {".cfi_adjust_cfa_offset", read_relative_rule, CFI_DEF_CFA_OFFSET},
    {".cfi_rel_offset", read_relative_rule, CFI_OFFSET},
    {".cfi_def_cfa_register", read_rare_rule, DW_CFA_def_cfa_register},
    {".cfi_undefined", read_rare_rule, DW_CFA_undefined},
    {".cfi_same_value", read_rare_rule, DW_CFA_same_value},
    {".cfi_register", read_rare_rule, DW_CFA_register},
    {".cfi_window_save", read_rare_rule, DW_CFA_GNU_window_save},
    {".cfi_negate_ra_state", read_rare_rule, DW_CFA_GNU_window_save},
    {".cfi_escape", read_escape, 0},
    {".cfi_personality", read_trait, PERSONALITY},
    {".cfi_lsda", read_trait, LANGUAGE_DATA},
    {".cfi_signal_frame", read_trait, SIGNAL_FRAME},
    {".cfi_return_column", read_trait, RETURN_COLUMN},
    {0},
};
