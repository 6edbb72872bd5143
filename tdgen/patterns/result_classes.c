// The classes of the values in a pattern's result, and what they ask of the source's types.
#include "tdgen/patterns/result_reader.h"

PatternNode *matched_node(const ResultReader *reader, TdbSource source) {
  if (source.kind != TDB_FROM_BOUND) return NULL;
  FOR_EACH (PatternNode, node, reader->tree->nodes)
    if (node->slot == source.index && (node->kind != NODE_OPERATION || node_result_count(node)))
      return node;
  return NULL;
}

static bool lists_kind_of(const RegisterClass *reg_class, const ValueType *type) {
  FOR_EACH (const ValueType *const, listed, reg_class->types)
    if (*listed == type ||
        (is_integer_type(*listed) && !(*listed)->is_opaque && is_integer_type(type)))
      return true;
  return false;
}

const RegisterClass *class_for_type(const Model *model, const ValueType *type) {
  const RegisterClass *first = NULL;
  FOR_EACH (const Bank, bank, model->banks) {
    const RegisterClass *holder = type && bank->id ? bank_holder(bank, type->bits) : NULL;
    if (holder && lists_kind_of(holder, type)) return holder;
    if (!first) first = holder;
  }
  return first;
}

const RegisterClass *class_of_source(const ResultReader *reader, TdbSource source) {
  const Model *model = reader->model;
  if (source.kind == TDB_FROM_REGISTER) return model->registers.items[source.index].base_class;
  if (source.kind == TDB_FROM_TEMPORARY)
    return source.reg_class ? &model->classes.items[source.reg_class] : NULL;
  const PatternNode *node = matched_node(reader, source);
  return !node ? NULL : node->reg_class ? node->reg_class : class_for_type(model, node->type);
}

void demand_type(ResultReader *reader, TdbSource source, TypeDemand wanted) {
  PatternNode *node = matched_node(reader, source);
  if (!node || node->kind == NODE_FIELD || source.sub_index) return;
  wanted.node = (NodeId)(node - reader->tree->nodes.items);
  PUSH(reader->model->arena, reader->result->demands, wanted);
  if (node->type && !node->reg_class) node->reg_class = wanted.reg_class;
}

static const char *first_type_name(const RegisterClass *reg_class) {
  return reg_class->types.count ? reg_class->types.items[0]->name : "no type";
}

static bool share_a_type(const Model *model, const RegisterClass *a, const RegisterClass *b) {
  FOR_EACH (const ValueType, type, model->value_types)
    if (type->bits && class_takes_type(a, type) && class_takes_type(b, type)) return true;
  return a->bits == b->bits;
}

// A frame object becomes the stack or frame pointer, which a tied result would overwrite.
static bool takes_field(const OperandSlot *slot, FieldKind field) {
  return slot->tied_to == NOT_TIED && (field == FIELD_FRAME_OBJECT || slot->type->value_type);
}

void check_result_slot(ResultReader *reader, const Instruction *instruction,
                       const OperandSlot *slot, TdbSource source) {
  const Model *model = reader->model;
  const char *place = format_string(model->arena, "$%s of %s", slot->name, instruction->name);
  const RegisterClass *wanted = slot->type->reg_class, *given = class_of_source(reader, source);
  const PatternNode *node = matched_node(reader, source);
  const char *fault = NULL;
  if (node && node->kind != NODE_FIELD && !wanted)
    fault = format_string(model->arena, "%s is a value in a register, and %s takes none",
                          node->text, place);
  if (node && node->kind == NODE_FIELD && !takes_field(slot, node->field))
    fault = format_string(model->arena, "%s stands in an instruction, and %s takes a register%s",
                          node->text ? node->text : node_at(reader->tree, node->parent)->text,
                          place, slot->tied_to == NOT_TIED ? "" : ", since it is tied to a result");
  if (source.kind == TDB_FROM_TEMPORARY && !source.sub_index && wanted && given &&
      !share_a_type(model, given, wanted))
    fault = format_string(model->arena, "an inner result is %s, in %s, and %s is %s, in %s",
                          first_type_name(given), given->name, place, first_type_name(wanted),
                          wanted->name);
  if (fault && !reader->has_failed) {
    error_at(model, reader->scope.owner, "%s [pattern-type]", fault);
    note_at(model, instruction->record, "%s is defined here", instruction->name);
  }
  reader->has_failed |= fault != NULL;
  if (wanted)
    demand_type(reader, source,
                (TypeDemand){.reg_class = wanted, .text = place, .origin = instruction->record});
}
