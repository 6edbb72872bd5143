// Hands each statement to its file, and binds those that define no record themselves.
#include "tdgen/records/bind/binder.h"
#include "tdgen/records/takeover.h"

static void set_global(Records *records, const Statement *statement, const Value *value) {
  Declared *declared = declare(records, statement->name);
  declared->as_global = value;
  declared->global_at = statement->at;
}

static void bind_defvar(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  Name name = statement->name;
  const Record *record = current_record(binder);
  bool is_global = !binder->scope.is_nested;
  if (is_global) free_global_name(records, name, statement->at);
  const char *taken_by = NULL;
  if (is_defined_in_scope(binder, name)) taken_by = "a local variable";
  if (record && find_field(records, record->layout, name) != NO_FIELD) taken_by = "a field";
  if (is_global && find_global(binder, name)) taken_by = "a def or a global variable";
  if (taken_by)
    fail_at(records, statement->at, "'%s' is already %s", spelling_of(records, name), taken_by);
  const Value *value = bind_value(binder, statement->value, NULL);
  if (is_global)
    set_global(records, statement, value);
  else
    add_local(binder, (Local){.name = name, .value = value});
}

static void bind_deftype(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  free_type_name(records, statement->name, statement->at);
  Declared *declared = declare(records, statement->name);
  if (declared->as_type || declared->as_class)
    fail_at(records, statement->at, "'%s' is already the name of a %s",
            spelling_of(records, statement->name), declared->as_type ? "type" : "class");
  const Type *type = bind_type(binder, statement->type);
  if (type->kind == TYPE_RECORD)
    fail_at(records, statement->type->at, "deftype cannot give a class another name");
  declared->as_type = type;
  declared->type_at = statement->at;
}

static void bind_defset(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  const Type *type = bind_type(binder, statement->type);
  if (type->kind != TYPE_LIST)
    fail_at(records, statement->type->at, "a defset's type must be a list");
  free_global_name(records, statement->name, statement->at);
  if (find_global(binder, statement->name))
    fail_at(records, statement->at, "'%s' is already a def or a global variable",
            spelling_of(records, statement->name));
  Defset defset = {.outer = records->defset, .at = statement->at, .element = type->element};
  records->defset = &defset;
  bind_statements(binder, statement->body);
  records->defset = defset.outer;
  records->activity.at = statement->at;
  const Value *members =
      make_list(records, type->element, (ValueList){defset.members.items, defset.members.count});
  set_global(records, statement, members);
}

static void bind_assertion(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  Assertion assertion = {.at = statement->at};
  if (statement->value) assertion.condition = bind_value(binder, statement->value, NULL);
  assertion.message = bind_value(binder, statement->message, NULL);
  if (!assertion.condition && assertion.message->kind == VALUE_DEF)
    assertion.message = evaluate_at(binder, assertion.at, BANG_REPR, records->types.string,
                                    OPERANDS(assertion.message));
  if (binder->scope.draft) {
    PUSH(records->arena, binder->scope.draft->assertions, assertion);
    return;
  }
  // No record's last substitution will settle its !exists, so the defs made so far do.
  if (!assertion.condition) {
    Resolver resolver = final_resolver(records, records->bindings.count);
    assertion = resolve_assertion(&resolver, assertion);
  }
  emit_assertion(binder, assertion);
}

static void bind_loop(Binder *binder, Loop loop, const Statement *body) {
  Scope outer = enter_scope(binder);
  binder->scope.loop = &loop;
  if (loop.variable)
    add_local(binder, (Local){.name = loop.variable->as.name, .value = loop.variable});
  // The body has a scope of its own, where a `defvar` may hide the variable.
  Scope head = enter_scope(binder);
  bind_statements(binder, body->kind == STATEMENT_BLOCK ? body->body : body);
  leave_scope(binder, head);
  leave_scope(binder, outer);
  emit_loop(binder, &loop);
}

static void bind_foreach(Binder *binder, const Statement *statement) {
  const Value *list = bind_loop_list(binder, statement->value);
  const Value *variable =
      make_plain_variable(binder->records, statement->name, list->type->element);
  bind_loop(binder, (Loop){.at = statement->at, .variable = variable, .list = list},
            statement->body);
}

static void bind_if(Binder *binder, const Statement *statement) {
  Records *records = binder->records;
  const Value *condition = bind_value(binder, statement->value, NULL);
  const Value *once = make_list(records, records->types.bit, OPERANDS(records->values.bit[1]));
  const Value *never = make_list(records, records->types.bit, (ValueList){0});
  Loop loop = {.at = statement->at};
  loop.list = evaluate_at(binder, loop.at, BANG_IF, once->type, OPERANDS(condition, once, never));
  bind_loop(binder, loop, statement->body);
  if (!statement->otherwise) return;
  loop.list = evaluate_at(binder, loop.at, BANG_IF, once->type, OPERANDS(condition, never, once));
  bind_loop(binder, loop, statement->otherwise);
}

static void bind_let_in(Binder *binder, const Statement *statement) {
  uint32_t let_count = binder->scope.let_count;
  for (const Statement *let = statement->header; let; let = let->next) push_outer_let(binder, let);
  bind_statements(binder, statement->body);
  binder->scope.let_count = let_count;
}

static void start_let_block(Binder *binder, const Statement *statement) {
  Scope outer = binder->scope;
  for (const Statement *let = statement->header; let; let = let->next) push_outer_let(binder, let);
  enter_scope(binder);
  PUSH(binder->records->arena, binder->let_blocks, outer);
}

static void bind_block(Binder *binder, const Statement *block) {
  Scope outer = enter_scope(binder);
  bind_statements(binder, block->body);
  leave_scope(binder, outer);
}

static void check_placement(const Binder *binder, const Statement *statement) {
  StatementKind kind = statement->kind;
  if (kind != STATEMENT_CLASS && kind != STATEMENT_MULTICLASS && kind != STATEMENT_DEFSET) return;
  const char *what = kind == STATEMENT_CLASS    ? "class"
                     : kind == STATEMENT_DEFSET ? "defset"
                                                : "multiclass";
  if (binder->scope.multiclass)
    fail_at(binder->records, statement->at, "a %s cannot stand in a multiclass", what);
  if (binder->scope.loop && kind != STATEMENT_DEFSET)
    fail_at(binder->records, statement->at, "a %s cannot stand in a foreach or an if", what);
}

void bind_statement(Binder *binder, const Statement *statement) {
  binder->records->activity.at = statement->at;
  check_placement(binder, statement);
  switch (statement->kind) {
  case STATEMENT_ASSERT:
  case STATEMENT_DUMP: bind_assertion(binder, statement); break;
  case STATEMENT_BLOCK: bind_block(binder, statement); break;
  case STATEMENT_CLASS: bind_class(binder, statement); break;
  case STATEMENT_DEF: bind_def(binder, statement); break;
  case STATEMENT_DEFM: bind_defm(binder, statement); break;
  case STATEMENT_DEFSET: bind_defset(binder, statement); break;
  case STATEMENT_DEFTYPE: bind_deftype(binder, statement); break;
  case STATEMENT_DEFVAR: bind_defvar(binder, statement); break;
  case STATEMENT_FIELD: bind_field(binder, statement); break;
  case STATEMENT_FOREACH: bind_foreach(binder, statement); break;
  case STATEMENT_IF: bind_if(binder, statement); break;
  case STATEMENT_LET: bind_body_let(binder, statement); break;
  case STATEMENT_LET_IN: bind_let_in(binder, statement); break;
  case STATEMENT_LET_START: start_let_block(binder, statement); break;
  case STATEMENT_LET_END: leave_scope(binder, POP(binder->let_blocks)); break;
  case STATEMENT_MULTICLASS: bind_multiclass(binder, statement);
  }
}
