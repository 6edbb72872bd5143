// Warnings and errors, and their places in the source.
#include "mir/function.h"

enum { LONGEST_EXCERPT = 200 };

// The line around `column`, cut short if it is long, and a caret under that column.
static void put_excerpt(Buffer *error, Text line, size_t column) {
  if (line.size && line.bytes[line.size - 1] == '\r') line.size--;
  if (column > line.size) column = line.size;
  if (column > LONGEST_EXCERPT) {
    line = text_after(line, column - LONGEST_EXCERPT / 2);
    column = LONGEST_EXCERPT / 2;
  }
  if (line.size > column + LONGEST_EXCERPT) line.size = column + LONGEST_EXCERPT;
  for (size_t i = 0; i < line.size; i++) {
    unsigned char c = (unsigned char)line.bytes[i];
    put_char(error, c < ' ' && c != '\t' ? '?' : (char)c);
  }
  put_char(error, '\n');
  for (size_t i = 0; i < column; i++) {
    bool continues_character = (line.bytes[i] & 0xc0) == 0x80;
    if (!continues_character) put_char(error, line.bytes[i] == '\t' ? '\t' : ' ');
  }
  put_string(error, "^\n");
}

SourceOffset add_source_part(Module *module, SourcePart part) {
  const SourcePart *last = module->source_parts.count ? &LAST(module->source_parts) : NULL;
  uint64_t start = 1 + (last ? last->start + last->text.size : module->source.size);
  if (start + part.text.size >= NO_SOURCE) fail_module(module, "the input is larger than 4 GiB");
  part.start = (SourceOffset)start;
  PUSH(module->arena, module->source_parts, part);
  return part.start;
}

static const SourcePart *find_part(const Module *module, SourceOffset at) {
  uint32_t low = 0, high = module->source_parts.count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (module->source_parts.items[middle].start <= at)
      low = middle + 1;
    else
      high = middle;
  }
  return low ? &module->source_parts.items[low - 1] : NULL;
}

SourceLine find_source_line(Module *module, SourceOffset at) {
  const SourcePart *part = find_part(module, at);
  SourceLine line = {part ? part->name : module->source_name, .part = part};
  Text whole = part ? part->text : module->source, rest = whole;
  size_t offset = at - (part ? part->start : 0);
  const char *place = whole.bytes + (offset < whole.size ? offset : whole.size);
  if (module->last_line.text == whole.bytes && module->last_line.start <= place) {
    rest = text_after(whole, (size_t)(module->last_line.start - whole.bytes));
    line.number = module->last_line.number - 1;
  }
  do {
    line.text = take_until(&rest, '\n');
    line.number++;
  } while (rest.size && rest.bytes <= place);
  line.column = (size_t)(place - line.text.bytes);
  module->last_line.text = whole.bytes;
  module->last_line.start = line.text.bytes;
  module->last_line.number = line.number;
  if (!part || part->origin == NO_SOURCE) return line;
  SourceLine body = find_source_line(module, part->origin);
  line.file = body.file;
  line.number += body.number - 1;
  return line;
}

static bool is_located(const Module *module, SourceOffset at) {
  return at != NO_SOURCE && (module->source.size || find_part(module, at));
}

// Of a long chain, only the first links and the last.
static void put_callers(Buffer *error, Module *module, const SourcePart *part) {
  enum { MOST_SHOWN = 4 };
  for (unsigned count = 0; part && is_located(module, part->caller); count++) {
    const SourcePart *outer = find_part(module, part->caller);
    if (count < MOST_SHOWN || !outer) {
      SourceLine line = find_source_line(module, part->caller);
      put_format(error, "%s:%zu:%zu: note: %s here\n", line.file, line.number, line.column + 1,
                 part->name ? "included" : "expanded");
      put_excerpt(error, line.text, line.column);
    }
    part = outer;
  }
}

// The statement whose inline assembly holds the place, or has a macro that does; or NO_SOURCE.
static SourceOffset find_inline_statement(Module *module, SourceOffset at) {
  const SourcePart *part;
  while (at != NO_SOURCE && (part = find_part(module, at))) {
    if (!part->is_inline) {
      at = part->caller;
    } else {
      return part->line_callers ? part->line_callers[find_source_line(module, at).number - 1]
                                : part->caller;
    }
  }
  return NO_SOURCE;
}

__attribute__((format(printf, 6, 0))) static void put_report(Buffer *error, Module *module,
                                                             SourceOffset at, const char *severity,
                                                             Text subject, const char *format,
                                                             va_list arguments) {
  SourceOffset statement = find_inline_statement(module, at), in_assembly = at;
  if (statement != NO_SOURCE) at = statement;
  SourceLine line = is_located(module, at) ? find_source_line(module, at)
                                           : (SourceLine){.file = module->source_name};
  put_string(error, line.file);
  if (line.number) put_format(error, ":%zu:%zu", line.number, line.column + 1);
  put_format(error, "%s%s: ", line.number || *line.file ? ": " : "", severity);
  if (subject.size) put_format(error, "in function '%.*s': ", TEXT_ARGS(subject));
  if (statement != NO_SOURCE) put_string(error, "in inline assembly: ");
  put_vformat(error, format, arguments);
  put_char(error, '\n');
  if (line.number) put_excerpt(error, line.text, line.column);
  put_callers(error, module, line.part);
  if (statement == NO_SOURCE) return;
  line = find_source_line(module, in_assembly);
  put_format(error, "%s:%zu:%zu: note: here%s\n", line.file, line.number, line.column + 1,
             error == &module->error
                 ? "; -filetype=asm leaves it to an assembler that may know more"
                 : "");
  put_excerpt(error, line.text, line.column);
}

void record_error(Module *module, SourceOffset at, Text subject, const char *format,
                  va_list arguments) {
  put_report(&module->error, module, at, "error", subject, format, arguments);
}

void warn_at(Module *module, SourceOffset at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  put_report(&module->log, module, at, "warning", TEXT(""), format, arguments);
  va_end(arguments);
}

void leave_compilation(Module *module) { longjmp(*module->arena->escape, COMPILATION_FAILED); }

void fail_at(Module *module, SourceOffset at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record_error(module, at, TEXT(""), format, arguments);
  va_end(arguments);
  leave_compilation(module);
}

void fail_in_symbol(Module *module, SymbolId function, SourceOffset at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record_error(module, at, symbol_of(module, function)->name, format, arguments);
  va_end(arguments);
  leave_compilation(module);
}

void fail_module(Module *module, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record_error(module, NO_SOURCE, TEXT(""), format, arguments);
  va_end(arguments);
  leave_compilation(module);
}

void fail_in(const Function *function, SourceOffset at, const char *format, ...) {
  Module *module = function->module;
  va_list arguments;
  va_start(arguments, format);
  record_error(module, at ? at : function->source, symbol_of(module, function->symbol)->name,
               format, arguments);
  va_end(arguments);
  leave_compilation(module);
}
