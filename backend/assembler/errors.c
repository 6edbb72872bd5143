// The errors of a source, all of which are reported, and its limits.
#include <inttypes.h>

#include "assembler/state.h"

__attribute__((format(printf, 3, 0))) static void
count_error(Assembler *as, SourceOffset at, const char *format, va_list arguments) {
  if (shows_next_error(as)) record_error(as->module, at, TEXT(""), format, arguments);
  as->pass.error_count++;
}

void report(Assembler *as, SourceOffset at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  count_error(as, at, format, arguments);
  va_end(arguments);
}

void reject(Assembler *as, const char *at, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  count_error(as, offset_of(as, at), format, arguments);
  va_end(arguments);
  longjmp(as->next_statement, 1);
}

void abandon_pass(Assembler *as, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  count_error(as, as->statement_offset, format, arguments);
  va_end(arguments);
  as->pass.is_abandoned = true;
  as->pass.inputs.count = 0;
  longjmp(as->next_statement, 1);
}

void reject_for_want_of(Assembler *as, const char *what) {
  reject(as, as->rest.at, "expected %s", what);
}

void require_no_errors(Assembler *as) {
  uint32_t count = as->pass.error_count, shown = as->options.limits.shown_messages;
  if (count > shown)
    fail_module(as->module, "these are the first %" PRIu32 " of %" PRIu32 " errors", shown, count);
  if (count) leave_compilation(as->module);
}

void spend_text(Assembler *as, uint64_t bytes) {
  if (bytes > as->options.limits.added_text)
    abandon_pass(as,
                 "macros, repetitions and included files add more text than the limit of %" PRIu64
                 " MiB",
                 USUAL_ASSEMBLY_LIMITS.added_text >> 20);
  as->options.limits.added_text -= bytes;
}

void spend_filling(Assembler *as, uint64_t bytes) {
  if (bytes > as->options.limits.filled_bytes)
    reject(as, as->statement, "this fills more bytes than the limit of %" PRIu64 " MiB for a file",
           USUAL_ASSEMBLY_LIMITS.filled_bytes >> 20);
  as->options.limits.filled_bytes -= bytes;
}
