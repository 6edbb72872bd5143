// `multiclass` and `defm`.
#include "tdgen/records/bind/binder.h"
#include "tdgen/records/define.h"
#include "tdgen/records/suggest.h"
#include "tdgen/records/takeover.h"

static const Multiclass *look_up_multiclass(Records *records, const TermSyntax *use) {
  const Declared *declared = declared_as(records, use->name);
  if (declared->is_faulty) abandon(records);
  if (!declared->as_multiclass)
    fail_at(records, use->at, "unknown multiclass '%s'%s", spelling_of(records, use->name),
            suggest_multiclass(records, use->name));
  return declared->as_multiclass;
}

static void expand_multiclass(Binder *binder, const TermSyntax *use, const Value *name,
                              Expansion expansion) {
  Records *records = binder->records;
  const Multiclass *multiclass = look_up_multiclass(records, use);
  uint32_t base = records->stack.count;
  ValueList arguments = bind_arguments(binder, &multiclass->head, use,
                                       expansion.defm ? TO_PARAMETER_TYPES : AS_WRITTEN);
  expansion.records = records;
  expansion.base = records->bindings.count;
  push_arguments(records, &multiclass->head, name, arguments);
  records->stack.count = base;
  expand_entries(expansion, multiclass->body.first);
  records->bindings.count = expansion.base;
}

static Multiclass *new_multiclass(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  free_multiclass_name(records, statement->name, statement->at);
  Declared *declared = declare(records, statement->name);
  if (declared->as_multiclass) {
    report_error(records->diagnostics, statement->at, "multiclass '%s' is already defined",
                 spelling_of(records, statement->name));
    report_note(records->diagnostics, declared->as_multiclass->at, "the first is here");
    abandon(records);
  }
  Multiclass *multiclass = NEW(records->arena, Multiclass);
  multiclass->at = statement->at;
  start_template(binder, &multiclass->head, statement->name, true);
  return declared->as_multiclass = multiclass;
}

// llvm-tblgen takes one only in a nested statement.
static void refuse_deftypes(Records *records, const Statement *first) {
  for (const Statement *statement = first; statement; statement = statement->next)
    if (statement->kind == STATEMENT_DEFTYPE)
      fail_at(records, statement->at,
              "llvm-tblgen takes no deftype in a multiclass; put it before the multiclass");
}

void bind_multiclass(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  Multiclass *multiclass = new_multiclass(binder, statement);
  Scope outer = enter_scope(binder);
  binder->scope.multiclass = multiclass;
  binder->scope.first_local_of_multiclass = binder->locals.count;
  bind_parameters(binder, &multiclass->head, statement->header);
  for (const TermSyntax *use = statement->parents; use; use = use->next) {
    if (use->name == statement->name && multiclass->body.first)
      fail_at(records, use->at, "a multiclass cannot derive from itself");
    expand_multiclass(binder, use, multiclass->head.name_variable,
                      (Expansion){.output = &multiclass->body, .arena = records->arena});
  }
  if (statement->body && !statement->body->body)
    fail_at(records, statement->body->at, "the body of a multiclass cannot be empty");
  if (statement->body && binder->options->mirrors_tblgen)
    refuse_deftypes(records, statement->body->body);
  uint32_t failures = binder->failure_count;
  if (statement->body) bind_statements(binder, statement->body->body);
  if (binder->failure_count != failures) abandon(records);
  leave_scope(binder, outer);
  warn_of_unused_parameters(binder, &multiclass->head);
}

// Gives each def a parent; or without one, the `let`s in force.
static void amend(Binder *binder, Entry *first, const Record *parent, ValueList arguments) {
  for (Entry *entry = first; entry; entry = entry->next) {
    if (entry->kind == ENTRY_LOOP) amend(binder, entry->loop.body.first, parent, arguments);
    if (entry->kind != ENTRY_DEF) continue;
    Record copy;
    Draft *draft = open_copy(&copy, &entry->def);
    if (parent)
      derive(draft, parent, arguments);
    else
      apply_outer_lets(binder, draft, true);
    close_as_prototype(draft, &entry->def, &binder->scratch);
  }
}

static void emit_entry(Binder *binder, const Entry *entry) {
  if (entry->kind == ENTRY_ASSERTION) {
    emit_assertion(binder, entry->assertion);
  } else if (entry->kind == ENTRY_LOOP) {
    amend(binder, entry->loop.body.first, NULL, (ValueList){0});
    emit_loop(binder, &entry->loop);
  } else {
    Draft *draft = open_copy(new_def_record(binder), &entry->def);
    apply_outer_lets(binder, draft, true);
    emit_def(binder, draft);
  }
}

static const Value *bind_defm_name(Binder *binder, const Statement *statement) {
  const Value *name = bind_object_name(binder, statement->value);
  if (name) return name;
  name = new_anonymous_name(binder->records);
  const Multiclass *multiclass = binder->scope.multiclass;
  if (!multiclass) return name;
  return evaluate_at(binder, statement->at, BANG_STRCONCAT, name->type,
                     OPERANDS(multiclass->head.name_variable, name));
}

// Only a defm's list has both, so only there does a class yield its name to a multiclass.
static bool means_class(Records *records, Name name) {
  const Declared *declared = declared_as(records, name);
  if (!declared->as_class || !declared->as_multiclass) return declared->as_class;
  return !yields_name(records, name, NAMES_OF_TYPES, declared->as_class->at,
                      declared->as_multiclass->at);
}

void bind_defm(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  const Value *name = bind_defm_name(binder, statement);
  const TermSyntax *use = statement->parents;
  if (!use) fail_at(records, statement->at, "a defm needs ':' and a multiclass");
  Entries entries = {0};
  Expansion expansion = {.is_final = !binder->scope.multiclass && !binder->scope.loop,
                         .output = &entries,
                         .arena = &binder->scratch};
  // Classes may follow the multiclasses.
  do {
    expansion.defm = use->at;
    expand_multiclass(binder, use, name, expansion);
  } while ((use = use->next) && !means_class(records, use->name));
  for (; use; use = use->next) {
    const Record *parent = look_up_class(binder, use->name, use->at);
    uint32_t base = records->stack.count;
    amend(binder, entries.first, parent,
          bind_arguments(binder, &parent->as_class->head, use, TO_PARAMETER_TYPES));
    records->stack.count = base;
  }
  records->activity.at = statement->at;
  for (const Entry *entry = entries.first; entry; entry = entry->next) emit_entry(binder, entry);
}
