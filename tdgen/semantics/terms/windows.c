// The lanes of a vector mostly ask one question:
//
//   a[31:0] + b[31:0] != b[31:0] - ~a[31:0]
//   a[63:32] + b[63:32] != b[63:32] - ~a[63:32]      are both      w0 + w1 != w1 - ~w0
#include "tdgen/semantics/terms/windows.h"

#include "tdgen/semantics/terms/pool.h"

// It takes in each window that it touches, and has the place of the earliest.
static void add_window(Arena *arena, Windows *windows, Window added) {
  Window *place = NULL;
  uint32_t kept = 0;
  FOR_EACH (const Window, window, *windows) {
    if (window->variable == added.variable && window->offset <= added.end &&
        added.offset <= window->end) {
      if (window->offset < added.offset) added.offset = window->offset;
      if (window->end > added.end) added.end = window->end;
      if (!place) place = &windows->items[kept++];
    } else {
      windows->items[kept++] = *window;
    }
  }
  windows->count = kept;
  if (place)
    *place = added;
  else
    PUSH(arena, *windows, added);
}

static void find_windows(Terms *terms, Arena *arena, const Term *term, Windows *windows,
                         TermArray *readers) {
  if (note_on(&terms->visits, term)) return;
  set_note(terms, &terms->visits, term, term);
  bool is_slice = is_primitive(term, PRIMITIVE_SLICE);
  const Term *whole = is_slice ? term->inputs[0] : term;
  if (whole->kind == TERM_VARIABLE) {
    unsigned offset = is_slice ? term->computation.offset : 0;
    add_window(arena, windows, (Window){whole, NULL, offset, offset + size_of(term)});
    PUSH(arena, *readers, term);
    return;
  }
  for (unsigned i = 0; i < term->input_count; i++)
    find_windows(terms, arena, term->inputs[i], windows, readers);
}

static const Term *through_window(Terms *terms, Windows windows, const Term *reader) {
  bool is_slice = reader->kind != TERM_VARIABLE;
  const Term *whole = is_slice ? reader->inputs[0] : reader;
  unsigned offset = is_slice ? reader->computation.offset : 0;
  const Window *window = windows.items;
  while (window->variable != whole || offset < window->offset || offset >= window->end) window++;
  return slice_term(terms, window->stand_in, offset - window->offset, size_of(reader));
}

const Term *over_windows(Terms *terms, Arena *arena, const Term *truth, Windows *windows) {
  TermArray readers = {0};
  terms->visits.round++;
  find_windows(terms, arena, truth, windows, &readers);
  FOR_EACH (Window, window, *windows)
    window->stand_in =
        variable_term(terms, (VariableKind)window->variable->variable_kinds, "window",
                      (uint32_t)(window - windows->items), window->end - window->offset);
  start_substitution(terms);
  FOR_EACH (const Term *const, reader, readers)
    set_note(terms, &terms->replacements, *reader, through_window(terms, *windows, *reader));
  return substituted(terms, truth);
}

const Assignment *assignment_behind(Terms *terms, Arena *arena, Windows windows,
                                    const Assignment *values) {
  Assignment *behind = NEW(arena, Assignment);
  FOR_EACH (const Window, window, windows) {
    uint32_t row = 0;
    while (row < behind->count && behind->items[row].variable != window->variable) row++;
    if (row == behind->count) PUSH(arena, *behind, (VariableValue){.variable = window->variable});
    const Term *whole = constant_term(terms, behind->items[row].value, size_of(window->variable));
    const Term *part = constant_term(terms, value_of_term(terms, window->stand_in, values),
                                     size_of(window->stand_in));
    behind->items[row].value = inserted_term(terms, whole, window->offset, part)->value;
  }
  return behind;
}
