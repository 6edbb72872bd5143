// Going on after an error, without reporting what merely follows from it.
#include "tdgen/records/bind/binder.h"
#include "tdgen/records/suggest.h"

typedef struct Checkpoint {
  Activity activity;
  Scope scope;
  Defset *defset;
  uint32_t stack, runs, bindings, drafts, locals;
} Checkpoint;

static Checkpoint checkpoint(const Binder *binder) {
  const Records *records = binder->records;
  return (Checkpoint){records->activity,      binder->scope,       records->defset,
                      records->stack.count,   records->runs.count, records->bindings.count,
                      records->drafts_in_use, binder->locals.count};
}

static void restore(Binder *binder, const Checkpoint *saved) {
  Records *records = binder->records;
  records->activity = saved->activity;
  records->defset = saved->defset;
  records->stack.count = saved->stack;
  records->runs.count = saved->runs;
  records->bindings.count = saved->bindings;
  records->drafts_in_use = saved->drafts;
  binder->scope = saved->scope;
  drop_locals(binder, saved->locals);
}

// The text that a name is known to start with.
static Text known_start(const Value *name) {
  while (is_form(name, BANG_STRCONCAT)) name = name->operands[0];
  return name->kind == VALUE_STRING ? text_in(name) : TEXT("");
}

static void mark_defs_faulty(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  const Value *name = binder->defined_name;
  // A fault in a multiclass makes the whole of it faulty.
  if (!name || binder->scope.multiclass) return;
  if (statement->kind == STATEMENT_DEF && name->kind == VALUE_STRING)
    declare(records, intern_name(&records->names, text_in(name)))->is_faulty = true;
  else
    mark_faulty_prefix(records, known_start(name));
}

// Values that were bound earlier may still lead to it, so it has to be safe to read.
static void empty_unclosed_class(Records *records, Record *record) {
  if (!record || !record->as_class->draft) return;
  record->layout = records->shapes.no_fields;
  record->as_class->draft = NULL;
  record->as_class->unfinished = (Unfinished){0};
}

static void mark_faulty(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  switch (statement->kind) {
  case STATEMENT_DEF:
  case STATEMENT_DEFM: mark_defs_faulty(binder, statement); break;
  case STATEMENT_FOREACH:
  case STATEMENT_IF:
  case STATEMENT_LET_IN:
  case STATEMENT_LET_START:
    // There is no telling which defs it would have made.
    if (!binder->scope.multiclass) mark_faulty_prefix(records, TEXT(""));
    break;
  case STATEMENT_LET: break;
  default:
    if (statement->kind == STATEMENT_CLASS)
      empty_unclosed_class(records, declared_as(records, statement->name)->as_class);
    if (statement->name) declare(records, statement->name)->is_faulty = true;
  }
}

// Binds from *next on, until one fails. *next is then that one.
static bool bind_until_failure(Binder *binder, const Statement **next, Checkpoint *saved) {
  Records *records = binder->records;
  jmp_buf recovery;
  if (setjmp(recovery)) return false;
  records->activity.recovery = &recovery;
  descend(records);
  for (; *next && !must_stop(records); *next = (*next)->next) {
    saved->locals = binder->locals.count;
    if (!binder->scope.draft) binder->defined_name = NULL;
    bind_statement(binder, *next);
    if (binder->scope.draft || binder->scope.loop) continue;
    arena_reset(&binder->scratch);
    records->waiting_count = 0;
  }
  records->activity = saved->activity;
  return true;
}

bool bind_statements(Binder *binder, const Statement *first) {
  Checkpoint saved = checkpoint(binder);
  bool is_sound = true;
  while (first && !bind_until_failure(binder, &first, &saved)) {
    restore(binder, &saved);
    mark_faulty(binder, first);
    binder->failure_count++;
    is_sound = false;
    first = first->next;
  }
  return is_sound && !must_stop(binder->records);
}

bool bind_top_statement(Binder *binder, const Statement *statement) {
  bool is_bound = !binder->skipped_blocks && bind_statements(binder, statement);
  if (!is_bound && statement->kind == STATEMENT_LET_START) binder->skipped_blocks++;
  if (binder->skipped_blocks && statement->kind == STATEMENT_LET_END) binder->skipped_blocks--;
  return !must_stop(binder->records);
}
