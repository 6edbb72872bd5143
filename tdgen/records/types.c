#include "tdgen/records/store.h"

static Type *new_type(Records *records, TypeKind kind) {
  Type *type = NEW(records->arena, Type);
  type->kind = kind;
  return type;
}

void start_types(Records *records) {
  Types *types = &records->types;
  types->bit = new_type(records, TYPE_BIT);
  types->integer = new_type(records, TYPE_INT);
  types->string = new_type(records, TYPE_STRING);
  types->dag = new_type(records, TYPE_DAG);
  types->any_record = new_type(records, TYPE_RECORD);
}

// A width and a list of classes never share a key, since their sizes differ.
static const Type *intern_type(Records *records, Type type, const void *key, size_t key_size) {
  Types *types = &records->types;
  uint32_t *number = memo_slot(records->arena, &types->numbers, key, key_size);
  if (!*number) {
    type.classes.items = arena_copy(records->arena, type.classes.items,
                                    type.classes.count * sizeof *type.classes.items);
    PUSH(records->arena, types->all, arena_copy(records->arena, &type, sizeof type));
    *number = types->all.count;
  }
  return types->all.items[*number - 1];
}

const Type *bits_type(Records *records, int64_t width) {
  const Type **common = records->types.common_bits;
  if (width < 0) fail(records, "the width of bits cannot be negative");
  if (width < COMMON_BITS_WIDTHS && common[width]) return common[width];
  check_bits_width(records, (uint64_t)width);
  const uint8_t key[] = {width, width >> 8, width >> 16};
  const Type *type =
      intern_type(records, (Type){.kind = TYPE_BITS, .width = (uint32_t)width}, key, sizeof key);
  if (width < COMMON_BITS_WIDTHS) common[width] = type;
  return type;
}

const Type *list_type(Records *records, const Type *element) {
  if (!element->list_of_this) {
    uint32_t depth = 0;
    for (const Type *inner = element; inner; inner = inner->element) depth++;
    if (depth > MAX_NESTING) fail(records, "lists nest more than %d deep", MAX_NESTING);
    Type *list = new_type(records, TYPE_LIST);
    list->element = element;
    ((Type *)element)->list_of_this = list;
  }
  return element->list_of_this;
}

const Type *record_type(Records *records, RecordList classes) {
  if (!classes.count) return records->types.any_record;
  if (classes.count > 1) classes = sorted_by_name(records, classes, ORDER_BYTES);
  return intern_type(records, (Type){.kind = TYPE_RECORD, .classes = classes}, classes.items,
                     classes.count * sizeof *classes.items);
}

static bool type_has_class(const Type *type, const Record *base) {
  FOR_EACH (const Record *const, member, type->classes)
    if (*member == base || record_derives_from(*member, base)) return true;
  return false;
}

static bool has_all_classes(const Type *type, const Type *other) {
  if (type->known_supertype == other) return true;
  FOR_EACH (const Record *const, base, other->classes)
    if (!type_has_class(type, *base)) return false;
  ((Type *)type)->known_supertype = other;
  return true;
}

bool type_is_a(const Type *type, const Type *other) {
  if (type == other) return true;
  if (type->kind != other->kind) return false;
  if (type->kind == TYPE_LIST) return type_is_a(type->element, other->element);
  return type->kind == TYPE_RECORD && has_all_classes(type, other);
}

bool type_converts_to(const Type *type, const Type *other) {
  if (type == other) return true;
  switch (type->kind) {
  case TYPE_BIT: return other->kind == TYPE_INT || (other->kind == TYPE_BITS && other->width == 1);
  case TYPE_BITS: return other->kind == TYPE_INT || (other->kind == TYPE_BIT && type->width == 1);
  case TYPE_INT: return other->kind == TYPE_BIT || other->kind == TYPE_BITS;
  case TYPE_LIST:
    return other->kind == TYPE_LIST && type_converts_to(type->element, other->element);
  case TYPE_RECORD: return other->kind == TYPE_RECORD && has_all_classes(type, other);
  default: return false;
  }
}

// Adds the most derived of the candidates and their ancestors that the type has too.
static void add_shared_classes(Records *records, RecordArray *shared, RecordList candidates,
                               const Type *type) {
  FOR_EACH (const Record *const, candidate, candidates) {
    if (type_has_class(type, *candidate))
      PUSH(records->arena, *shared, *candidate);
    else
      add_shared_classes(records, shared, record_parents(*candidate), type);
  }
}

static const Type *common_record_type(Records *records, const Type *a, const Type *b) {
  Types *types = &records->types;
  // The odd size keeps this key apart from a list of classes.
  const Type *const pair[] = {a, b, NULL};
  size_t key_size = 2 * sizeof *pair + 1;
  uint32_t number = name_map_find(&types->numbers, (Text){(const char *)pair, key_size});
  if (number) return types->all.items[number - 1];
  RecordArray shared = {0};
  add_shared_classes(records, &shared, a->classes, b);
  const Type *common = record_type(records, (RecordList){shared.items, shared.count});
  PUSH(records->arena, types->all, common);
  *memo_slot(records->arena, &types->numbers, pair, key_size) = types->all.count;
  return common;
}

const Type *common_type(Records *records, const Type *a, const Type *b) {
  if (a == b) return a;
  if (a->kind == TYPE_RECORD && b->kind == TYPE_RECORD) return common_record_type(records, a, b);
  if (type_converts_to(a, b)) return b;
  if (type_converts_to(b, a)) return a;
  if (a->kind != TYPE_LIST || b->kind != TYPE_LIST) return NULL;
  const Type *element = common_type(records, a->element, b->element);
  return element ? list_type(records, element) : NULL;
}
