// Hands each operator to its topic, and evaluates those that take values of any type.
#include "tdgen/records/fold.h"

#include "tdgen/records/bits.h"
#include "tdgen/records/convert.h"

static const Value *fold_cond(const Operation *operation) {
  const Value *const *operands = operation->operands.items;
  Records *records = operation->records;
  for (uint32_t i = 0; i < operation->operands.count; i += 2) {
    int64_t holds;
    if (!known_int(operands[i], &holds)) return NULL;
    if (!holds) continue;
    const Value *value = convert(records, operands[i + 1], operation->type);
    if (!value) value = coerce(records, operands[i + 1], operation->type);
    return value ? value : operands[i + 1];
  }
  fail(records, "no condition of this !cond holds");
}

static const Value *cast_to_string(Records *records, const Value *value) {
  if (value->kind == VALUE_DEF) return name_string(value->as.record->name);
  int64_t integer;
  if (!known_int(value, &integer)) return convert(records, value, records->types.string);
  records->text.size = 0;
  put_signed(&records->text, integer);
  return make_string(records, buffer_text(&records->text));
}

static const Value *fold_cast(const Operation *operation) {
  const Value *value = operation->operands.items[0];
  TypeKind kind = operation->type->kind;
  if (kind == TYPE_STRING) return cast_to_string(operation->records, value);
  if (kind == TYPE_RECORD && value->kind == VALUE_STRING) return fold_record(operation);
  return convert(operation->records, value, operation->type);
}

static const Value *fold_isa(Records *records, const Value *value, const Type *type) {
  if (!value->type) return NULL;
  if (type_converts_to(value->type, type)) return make_int(records, 1);
  bool may_become_one = type->kind == TYPE_RECORD && !is_finished(value);
  return may_become_one ? NULL : make_int(records, 0);
}

static const Value *fold_size(const Operation *operation) {
  const Value *value = operation->operands.items[0];
  if (value->kind != VALUE_LIST && value->kind != VALUE_STRING && value->kind != VALUE_DAG)
    return NULL;
  uint32_t size = value->kind == VALUE_DAG ? dag_positions(value) - 1 : value->count;
  return make_int(operation->records, operation->op == BANG_SIZE ? size : !size);
}

static const Value *fold_subst(const Operation *operation) {
  const Value *const *operands = operation->operands.items;
  const Value *target = operands[0], *replacement = operands[1], *subject = operands[2];
  if (target->kind != subject->kind || replacement->kind != subject->kind) return NULL;
  if (subject->kind == VALUE_STRING) return fold_string(operation);
  if (subject->kind == VALUE_DEF) return subject == target ? replacement : subject;
  if (subject->kind != VALUE_VARIABLE) return NULL;
  const Value *chosen = subject->as.name == target->as.name ? replacement : subject;
  return make_parameter(operation->records, chosen->as.name, operation->type, chosen->as.position,
                        chosen->variables);
}

static const Value *try_to_fold(const Operation *operation) {
  Records *records = operation->records;
  const Value *const *operands = operation->operands.items;
  int64_t condition;
  switch (operation->op) {
  case BANG_IF: return known_int(operands[0], &condition) ? operands[condition ? 1 : 2] : NULL;
  case BANG_COND: return fold_cond(operation);
  case BANG_CAST: return fold_cast(operation);
  case BANG_ISA: return fold_isa(records, operands[0], operation->as.tested);
  case BANG_SUBST: return fold_subst(operation);
  case FORM_BIT: return bit_of(records, operands[0], (uint32_t)operation->as.integer);
  case BANG_INITIALIZED:
    return is_finished(operands[0]) ? make_int(records, operands[0]->kind != VALUE_UNSET) : NULL;
  case BANG_SIZE:
  case BANG_EMPTY: return fold_size(operation);
  case BANG_ADD:
  case BANG_SUB:
  case BANG_MUL:
  case BANG_DIV:
  case BANG_AND:
  case BANG_OR:
  case BANG_XOR:
  case BANG_SHL:
  case BANG_SRA:
  case BANG_SRL:
  case BANG_NOT:
  case BANG_LOGTWO:
  case BANG_EQ:
  case BANG_NE:
  case BANG_LT:
  case BANG_LE:
  case BANG_GT:
  case BANG_GE: return fold_number(operation);
  case BANG_STRCONCAT:
  case BANG_INTERLEAVE:
  case BANG_SUBSTR:
  case BANG_FIND:
  case BANG_MATCH:
  case BANG_TOLOWER:
  case BANG_TOUPPER:
  case BANG_REPR: return fold_string(operation);
  case BANG_HEAD:
  case BANG_TAIL:
  case BANG_LISTCONCAT:
  case BANG_LISTSPLAT:
  case BANG_LISTREMOVE:
  case BANG_LISTFLATTEN:
  case BANG_RANGE:
  case FORM_ELEMENT:
  case FORM_SLICE:
  case FORM_INTERVAL: return fold_list(operation);
  case BANG_FOREACH:
  case BANG_FILTER:
  case BANG_FOLDL: return fold_iteration(operation);
  case BANG_CON:
  case BANG_DAG:
  case BANG_GETDAGOP:
  case BANG_GETDAGOPNAME:
  case BANG_GETDAGARG:
  case BANG_GETDAGNAME:
  case BANG_SETDAGOP:
  case BANG_SETDAGOPNAME:
  case BANG_SETDAGARG:
  case BANG_SETDAGNAME: return fold_dag(operation);
  case BANG_EXISTS:
  case BANG_INSTANCES:
  case FORM_FIELD:
  case FORM_INSTANCE: return fold_record(operation);
  default: return NULL;
  }
}

const Value *fold(const Operation *operation) {
  const Value *result = try_to_fold(operation);
  if (result) return result;
  return make_expression(operation->records, operation->op, operation->type, operation->as,
                         operation->operands);
}
