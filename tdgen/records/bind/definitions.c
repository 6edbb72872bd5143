// `class` and `def`.
#include "tdgen/records/bind/binder.h"
#include "tdgen/records/define.h"
#include "tdgen/records/takeover.h"

static void bind_record(Binder *binder, const Statement *statement, Draft *draft) {
  Records *records = binder->records;
  Scope outer = enter_scope(binder);
  binder->scope.draft = draft;
  binder->scope.first_local_of_record = binder->locals.count;
  Frame frame;
  enter_frame(records, &frame, draft->record);
  Class *class = draft->record->as_class;
  if (class) bind_parameters(binder, &class->head, statement->header);
  for (const TermSyntax *use = statement->parents; use; use = use->next) {
    const Record *parent = look_up_class(binder, use->name, use->at);
    uint32_t base = records->stack.count;
    derive(draft, parent, bind_arguments(binder, &parent->as_class->head, use, TO_PARAMETER_TYPES));
    records->stack.count = base;
  }
  apply_outer_lets(binder, draft, false);
  if (statement->body && !bind_statements(binder, statement->body->body)) abandon(records);
  leave_frame(records);
  leave_scope(binder, outer);
}

static Record *new_class(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  Record *record = NEW(records->arena, Record);
  start_record(record, records, name_as_string(records, statement->name), statement->at);
  record->index = records->classes.count;
  record->as_class = NEW(records->arena, Class);
  record->as_class->type = record_type(records, (RecordList){&(const Record *){record}, 1});
  start_template(binder, &record->as_class->head, statement->name, false);
  PUSH(records->arena, records->classes, record);
  return declare(records, statement->name)->as_class = record;
}

// An empty class is a declaration, which a definition may follow.
static Record *class_to_define(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  free_type_name(records, statement->name, statement->at);
  const Declared *declared = declared_as(records, statement->name);
  if (declared->as_type)
    fail_at(records, statement->at, "'%s' is already the name of a type",
            spelling_of(records, statement->name));
  Record *record = declared->as_class;
  if (!record) return new_class(binder, statement);
  if (record->layout->count || record_parents(record).count || class_parameter_count(record)) {
    report_error(records->diagnostics, statement->at, "class '%s' is already defined",
                 record_name(record));
    report_note(records->diagnostics, record->at, "the first is here");
    abandon(records);
  }
  record->at = statement->at;
  return record;
}

void bind_class(Binder *binder, const Statement *statement) {
  Record *record = class_to_define(binder, statement);
  Draft *draft = record->as_class->draft = open_draft(record);
  bind_record(binder, statement, draft);
  close_as_class(draft);
  warn_of_unused_parameters(binder, &record->as_class->head);
}

const Value *bind_object_name(Binder *binder, const TermSyntax *term) {
  Records *records = binder->records;
  const Value *name = term ? bind_name(binder, term) : records->values.unset;
  if (name->kind == VALUE_UNSET) return NULL;
  const Multiclass *multiclass = binder->scope.multiclass;
  if (!has_type_kind(name, TYPE_STRING) &&
      !follow_quirk(&records->quirks, multiclass && records->quirks.overlooks_mistakes))
    fail_expecting(binder, term->at, "a string as the name", name);
  if (multiclass && !mentions(name, multiclass->head.name_variable))
    name = evaluate_at(binder, term->at, BANG_STRCONCAT, records->types.string,
                       OPERANDS(multiclass->head.name_variable, name));
  return binder->defined_name = name;
}

void bind_def(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  const Value *name = bind_object_name(binder, statement->value);
  Record *def = new_def_record(binder);
  start_record(def, records, name ? name : new_anonymous_name(records), statement->at);
  def->is_anonymous = !name;
  // Before its body, which may mention the def itself. One in a loop may never be made.
  if (!binder->scope.loop) free_def_name(records, def);
  Draft *draft = open_draft(def);
  bind_record(binder, statement, draft);
  records->activity.at = statement->at;
  emit_def(binder, draft);
}
