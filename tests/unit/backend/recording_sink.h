// A sink that writes a line for each event. It is also the least that a new sink has to be.
#ifndef TESTS_RECORDING_SINK_H
#define TESTS_RECORDING_SINK_H

#include <inttypes.h>

#include "output/streamer.h"

typedef struct Recorder {
  Streamer streamer;
  Buffer *lines;
} Recorder;

PRINTF_LIKE(2) static void note(Streamer *out, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  put_vformat(((Recorder *)out)->lines, format, arguments);
  va_end(arguments);
}

static const char *name_of(const Streamer *out, SymbolId symbol) {
  return text_to_string(out->module->arena, symbol_of(out->module, symbol)->name);
}

static void note_label(Streamer *out, const char *before, Label label) {
  if (label.kind == LABEL_SYMBOL) note(out, "%s%s", before, name_of(out, label.symbol));
  if (label.kind == LABEL_LOCAL_ALIAS) note(out, "%slocal(%s)", before, name_of(out, label.symbol));
  if (label.kind == LABEL_BLOCK) note(out, "%sblock(%" PRIu32 ")", before, label.block);
  if (label.kind == LABEL_HERE) note(out, "%shere", before);
}

static void note_value(Streamer *out, const SymbolicValue *value) {
  note_label(out, " ", value->label);
  if (value->addend) note(out, " %+" PRId64, value->addend);
  note_label(out, " - ", value->base);
  if (value->relocation) note(out, " relocated");
}

static void record_section(Streamer *out, const Section *section) {
  static const char *const FLAGS[] = {"loaded",    "writable", "executable", "thread-local",
                                      "mergeable", "strings",  "retained",   "excluded"};
  static const char *const KINDS[] = {
      "bytes", "zeros", "notes", "constructors", "destructors", "early-constructors", "numbered"};
  note(out, "section %.*s %s", TEXT_ARGS(section->name), KINDS[section->kind]);
  for (size_t bit = 0; bit < COUNT_OF(FLAGS); bit++)
    if (section->flags >> bit & 1) note(out, " %s", FLAGS[bit]);
  if (section->entry_size) note(out, " entries=%" PRIu32, section->entry_size);
  if (section->comdat.size) note(out, " comdat=%.*s", TEXT_ARGS(section->comdat));
  if (section->linked_to) note(out, " linked-to=%s", name_of(out, section->linked_to));
  note(out, section->instance ? " apart\n" : "\n");
}

static void record_align(Streamer *out, uint64_t bytes) { note(out, "align %" PRIu64 "\n", bytes); }

static void note_gap(Streamer *out, const char *event, const Gap *gap) {
  note(out, "%s %" PRIu64, event, gap->bytes);
  if (gap->has_filler) note(out, " filler=%u", gap->filler);
  if (gap->most_bytes) note(out, " most=%" PRIu64, gap->most_bytes);
  note(out, "\n");
}

static void record_align_with(Streamer *out, const Gap *gap) { note_gap(out, "align_with", gap); }
static void record_advance(Streamer *out, const Gap *gap) { note_gap(out, "advance", gap); }

static void record_label(Streamer *out, Label label) {
  note_label(out, "label ", label);
  note(out, "\n");
}

static void record_binding(Streamer *out, SymbolId symbol, Binding binding) {
  static const char *const NAMES[] = {"global", "weak", "unique"};
  note(out, "binding %s %s\n", name_of(out, symbol), NAMES[binding]);
}

static void record_visibility(Streamer *out, SymbolId symbol, Visibility visibility) {
  static const char *const NAMES[] = {"default", "hidden", "protected", "internal"};
  note(out, "visibility %s %s\n", name_of(out, symbol), NAMES[visibility]);
}

static void record_symbol_type(Streamer *out, SymbolId symbol, SymbolType type) {
  static const char *const NAMES[] = {"function", "object", "thread-local", "indirect", "none"};
  note(out, "symbol_type %s %s\n", name_of(out, symbol), NAMES[type]);
}

static void record_symbol_size(Streamer *out, SymbolId symbol, const SymbolicValue *size) {
  note(out, "symbol_size %s", name_of(out, symbol));
  note_value(out, size);
  note(out, "\n");
}

static void record_common(Streamer *out, SymbolId symbol, uint64_t size, uint32_t alignment) {
  note(out, "common %s %" PRIu64 " %" PRIu32 "\n", name_of(out, symbol), size, alignment);
}

static void record_alias(Streamer *out, Label label, const SymbolicValue *value) {
  note_label(out, "alias ", label);
  note_value(out, value);
  note(out, "\n");
}

static void record_file_symbol(Streamer *out, Text name) {
  note(out, "file_symbol %.*s\n", TEXT_ARGS(name));
}

static void record_bytes(Streamer *out, Text bytes) { note(out, "bytes %.*s\n", TEXT_ARGS(bytes)); }

static void record_integers(Streamer *out, const Integers *integers) {
  note(out, "integers of %u:", integers->size);
  for (uint32_t i = 0; i < integers->count; i++) note(out, " %" PRIu64, integers->values[i]);
  note(out, "\n");
}

static void record_zeros(Streamer *out, uint64_t count) { note(out, "zeros %" PRIu64 "\n", count); }

static void record_fixup(Streamer *out, const Fixup *fixup) {
  note(out, "fixup of %u:", fixup->size);
  note_value(out, &fixup->value);
  note(out, "\n");
}

static void record_relocation(Streamer *out, const StatedRelocation *relocation) {
  note(out, "relocation %s at", out->module->target->encodings->relocations[relocation->type].name);
  note_value(out, &relocation->place);
  note(out, " of");
  note_value(out, &relocation->value);
  note(out, "\n");
}

static void record_begin_function(Streamer *out, SymbolId symbol) {
  note(out, "begin_function %s\n", name_of(out, symbol));
}

static void record_features(Streamer *out, TdbFeatures features) {
  note(out, "features %s\n", features == out->module->features ? "of the module" : "of its own");
}

static void record_instruction(Streamer *out, const StreamInstr *instr) {
  const TdbTarget *target = out->module->target;
  const TdbInstrInfo *info = &target->instructions->instrs[instr->opcode - TDB_FIRST_TARGET_OPCODE];
  note(out, "instruction %s", info->name);
  for (unsigned i = 0; i < info->operand_count; i++) {
    const StreamOperand *operand = &instr->operands[i];
    if (operand->kind == STREAM_REGISTER)
      note(out, " %s", target->registers->registers[operand->reg].name);
    if (operand->kind == STREAM_NUMBER) note(out, " %" PRId64, operand->number);
    if (operand->kind == STREAM_ADDRESS) note_value(out, &operand->address);
  }
  note(out, "\n");
}

static void note_bytes(Streamer *out, const char *event, Text bytes) {
  note(out, "%s", event);
  for (size_t i = 0; i < bytes.size; i++) note(out, " %02x", (uint8_t)bytes.bytes[i]);
  note(out, "\n");
}

static void record_machine_code(Streamer *out, Text code) { note_bytes(out, "machine_code", code); }
static void record_unwind_bytes(Streamer *out, Text rule) { note_bytes(out, "unwind_bytes", rule); }

static void record_unwind_traits(Streamer *out, const UnwindTraits *traits) {
  note(out, "unwind_traits");
  if (traits->personality.symbol)
    note(out, " personality=%s", name_of(out, traits->personality.symbol));
  if (traits->language_data.symbol)
    note(out, " language-data=%s", name_of(out, traits->language_data.symbol));
  if (traits->has_return_column) note(out, " return-column=%" PRIu32, traits->return_column);
  note(out, traits->is_signal_frame ? " signal\n" : "\n");
}

static void record_unwind_rule(Streamer *out, const UnwindRule *rule) {
  note(out, "unwind_rule %s %" PRIu32 " %" PRId64 "\n", CFI_FORMS[rule->kind].name,
       rule->dwarf_register, rule->offset);
}

static void record_source_file(Streamer *out, uint32_t number, Text path) {
  note(out, "source_file %" PRIu32 " %.*s\n", number, TEXT_ARGS(path));
}

static void record_source_position(Streamer *out, SourcePosition position) {
  note(out, "source_position %" PRIu32 " %" PRIu32 " %" PRIu32 "\n", position.file, position.line,
       position.column);
}

static void record_target_lines(Streamer *out, const TargetLines *lines) {
  note(out, "target_lines");
  for (const char *const *text = lines->texts; *text; text++) {
    note(out, "%s", *text);
    if (text[1]) note_label(out, "", lines->name);
  }
}

static void record_comment(Streamer *out, Text text) {
  note(out, "comment %.*s\n", TEXT_ARGS(text));
}

static void record_end_function(Streamer *out) { note(out, "end_function\n"); }
static void record_begin_unwind(Streamer *out) { note(out, "begin_unwind\n"); }
static void record_end_unwind(Streamer *out) { note(out, "end_unwind\n"); }
static void record_finish(Streamer *out) { note(out, "finish\n"); }

static Streamer *open_recording_sink(Module *module, Buffer *output) {
  Recorder *recorder = NEW(module->arena, Recorder);
  recorder->lines = output;
  // Without designators, so that the compiler warns of an event that is missing here.
  recorder->streamer = (Streamer){module,
                                  record_section,
                                  record_align,
                                  record_align_with,
                                  record_advance,
                                  record_label,
                                  record_binding,
                                  record_visibility,
                                  record_symbol_type,
                                  record_symbol_size,
                                  record_common,
                                  record_alias,
                                  record_file_symbol,
                                  record_bytes,
                                  record_integers,
                                  record_zeros,
                                  record_fixup,
                                  record_relocation,
                                  record_begin_function,
                                  record_end_function,
                                  record_features,
                                  record_instruction,
                                  record_machine_code,
                                  record_begin_unwind,
                                  record_end_unwind,
                                  record_unwind_rule,
                                  record_unwind_bytes,
                                  record_unwind_traits,
                                  record_source_file,
                                  record_source_position,
                                  record_target_lines,
                                  record_comment,
                                  NULL,
                                  record_finish};
  return &recorder->streamer;
}

#endif
