#include "tdgen/records/define.h"

#include "tdgen/records/convert.h"
#include "tdgen/records/takeover.h"
#include "tdgen/records/unresolved.h"
#include "tdgen/records/variables.h"

static const Value *next_anonymous_string(Records *records) {
  records->text.size = 0;
  put_string(&records->text, "anonymous_");
  put_unsigned(&records->text, records->anonymous_count++);
  return make_string(records, buffer_text(&records->text));
}

const Value *new_anonymous_name(Records *records) {
  return make_anonymous_name(records, next_anonymous_string(records));
}

void count_record(Records *records) {
  if (++records->record_count > MAX_RECORDS) fail(records, "more than %d records", MAX_RECORDS);
}

static void add_parent(Record *record, const Record *parent) {
  Records *records = record->records;
  if (record_derives_from(record, parent))
    fail(records, "'%s' already derives from '%s'", show_record_name(records, record),
         record_name(parent));
  Class *class = record->as_class;
  if (class && (parent == record || record_derives_from(parent, record)))
    fail(records, "'%s' would derive from itself", record_name(record));
  if (class && class->as_only_parent) records->shapes.hierarchy_version++;
  Lineage *lineage = extend_lineage(records, record->lineage, parent);
  lineage_ancestors(records, lineage);
  record->lineage = lineage;
}

// `name` is what the parent's NAME becomes, or null.
static void take_fields(Draft *draft, const Record *parent, ValueList arguments,
                        const Value *name) {
  Records *records = parent->records;
  inherit(draft, parent);
  uint32_t base = records->bindings.count;
  push_arguments(records, &parent->as_class->head, name, arguments);
  Resolver resolver = binding_resolver(records, base, draft->record);
  if (draft->record->as_class)
    FOR_EACH (Parameter, parameter, draft->record->as_class->head.parameters)
      if (parameter->default_value->variables & HOLDS_UNSETTLED)
        parameter->default_value = coerce_for_field(
            records, resolve(&resolver, parameter->default_value), parameter->variable->type);
  resolve_draft(draft, &resolver);
  records->bindings.count = base;
}

void derive(Draft *draft, const Record *parent, ValueList arguments) {
  Record *record = draft->record;
  add_parent(record, parent);
  take_fields(draft, parent, arguments,
              record->as_class ? record->as_class->head.name_variable : record->name);
}

static const char *message_of(Records *records, const Value *message) {
  return message->kind == VALUE_STRING ? text_in(message).bytes : show_value(records, message);
}

void settle_assertion(Records *records, Assertion assertion) {
  records->activity.at = assertion.at;
  int64_t holds;
  if (!assertion.condition && assertion.message->kind == VALUE_STRING)
    report_note(records->diagnostics, assertion.at, "%s", text_in(assertion.message).bytes);
  else if (!assertion.condition)
    complain(records, "expected a string to dump, but found %s",
             show_typed(records, assertion.message));
  else if (!value_as_int(assertion.condition, &holds))
    complain(records, "expected a known bit, bits or int as the condition, but found %s",
             show_typed(records, assertion.condition));
  else if (!holds)
    complain(records, "assertion failed: %s", message_of(records, assertion.message));
}

static void settle_assertions(const Draft *draft) {
  if (!draft->assertions.count) return;
  Records *records = draft->record->records;
  Frame frame;
  enter_frame(records, &frame, draft->record);
  FOR_EACH (const Assertion, assertion, draft->assertions) settle_assertion(records, *assertion);
  leave_frame(records);
}

static noreturn void fail_in_def(const Record *def, const char *problem, const Record *earlier) {
  Diagnostics *diagnostics = def->records->diagnostics;
  report_error(diagnostics, def->at, "def '%s' %s", show_record_name(def->records, def), problem);
  note_record_trail(diagnostics, def);
  if (earlier) {
    report_note(diagnostics, earlier->at, "the first is here");
    note_record_trail(diagnostics, earlier);
  }
  abandon(def->records);
}

static void claim_name(const Record *def) {
  Records *records = def->records;
  const Value *name = name_string(def->name);
  if (!name || !def_named(records, name)) return;
  free_def_name(records, def);
  const Record *earlier = def_named(records, name);
  if (earlier) fail_in_def(def, "is already defined", earlier);
}

static void resolve_fields(Draft *draft) {
  Record *def = draft->record;
  Records *records = def->records;
  Resolver resolver = field_resolver(draft);
  if (def->is_anonymous && def_named(records, name_string(def->name))) {
    resolver.taken_name = def->name;
    resolver.new_name = next_anonymous_string(records);
  } else {
    claim_name(def);
  }
  resolve_draft(draft, &resolver);
}

static void add_def(Draft *draft) {
  Record *def = draft->record;
  Records *records = def->records;
  if (def->name->kind != VALUE_STRING) fail_in_def(def, "has a name that stays unresolved", NULL);
  if (def->name->is_code) def->name = make_string(records, text_in(def->name));
  claim_name(def);
  close_as_def(draft);
  ((Value *)def->name)->as.named_def = def_as_value(def);
  def->index = records->defs.count;
  PUSH(records->arena, records->defs, def);
}

static void join_defsets(const Record *def) {
  Records *records = def->records;
  for (Defset *defset = records->defset; defset; defset = defset->outer) {
    if (!type_is_a(def->value->type, defset->element)) {
      report_error(records->diagnostics, def->at, "def '%s' is not a %s", record_name(def),
                   show_type(records, defset->element));
      note_record_trail(records->diagnostics, def);
      report_note(records->diagnostics, defset->at, "as this defset requires");
      abandon(records);
    }
    PUSH(records->arena, defset->members, def->value);
  }
}

void finish_def(Draft *draft) {
  count_record(draft->record->records);
  resolve_fields(draft);
  check_fields_resolved(draft);
  settle_assertions(draft);
  add_def(draft);
  join_defsets(draft->record);
}

static Record *instantiate(const Record *class, ValueList arguments, Location at) {
  Records *records = class->records;
  Activity *activity = &records->activity;
  if (++activity->class_depth > MAX_CLASS_RECURSION)
    fail(records, "instances of classes nest more than %d deep; does '%s' instantiate itself?",
         MAX_CLASS_RECURSION, record_name(class));
  count_record(records);
  // The record stays, whatever becomes of the arm that made it.
  bool is_in_dead_arm = activity->is_in_dead_arm;
  activity->is_in_dead_arm = false;
  Record *def = arena_alloc(records->arena, sizeof *def);
  start_record(def, records, new_anonymous_name(records), at);
  def->is_anonymous = def->is_instance = true;
  Draft *draft = open_draft(def);
  add_parent(def, class);
  take_fields(draft, class, arguments, NULL);
  resolve_fields(draft);
  settle_assertions(draft);
  add_def(draft);
  activity->class_depth--;
  activity->is_in_dead_arm = is_in_dead_arm;
  return def;
}

bool waits_for_variable(Records *records, const Value *instance) {
  if (!(instance->variables & HOLDS_UNSETTLED)) return has_free_variable(instance);
  Resolver resolver = binding_resolver(records, records->bindings.count, NULL);
  for (uint32_t i = 0; i < instance->count; i++)
    if (has_free_variable(resolve(&resolver, instance->operands[i]))) return true;
  return false;
}

const Value *write_instance(Record *class, ValueList arguments, Location at) {
  const Value *instance = make_expression(class->records, FORM_INSTANCE, class->as_class->type,
                                          (Payload){.record = class}, arguments);
  if (!memo_of(instance)->written_at) memo_of(instance)->written_at = at;
  return instance;
}

const Value *def_of_instance(const Value *instance, Location at) {
  Memo *memo = memo_of(instance);
  if (!memo->result)
    memo->result = instantiate(instance->as.record, operands_of(instance), at)->value;
  return memo->result;
}
