#include "support/types.h"

const char *type_name(Arena *arena, TdbValueType type) {
  static const char LETTERS[] = {
      [TDB_KIND_BITS] = 's', [TDB_KIND_INTEGER] = 'i', [TDB_KIND_FLOAT] = 'f'};
  return type.lanes ? format_string(arena, "v%u%c%u", type.lanes, LETTERS[type.kind], type.bits)
                    : format_string(arena, "%c%u", LETTERS[type.kind], type.bits);
}

const char *ir_type_name(Arena *arena, TdbValueType type) {
  const char *lane = type.kind != TDB_KIND_FLOAT ? format_string(arena, "i%u", type.bits)
                     : type.bits == 16           ? "half"
                     : type.bits == 32           ? "float"
                     : type.bits == 64           ? "double"
                                                 : "fp128";
  return type.lanes ? format_string(arena, "<%u x %s>", type.lanes, lane) : lane;
}

const char *intrinsic_type_text(Arena *arena, const TdbIntrinsicOperand *operand) {
  if (operand->address_space)
    return format_string(arena, "ptr addrspace(%u)", operand->address_space);
  if (operand->is_pointer) return "ptr";
  return ir_type_name(arena, operand->type);
}

const char *intrinsic_results_text(Arena *arena, const TdbIntrinsicOperand *results,
                                   unsigned count) {
  const char *text = count ? intrinsic_type_text(arena, results) : "void";
  for (unsigned i = 1; i < count; i++)
    text = format_string(arena, "%s, %s", text, intrinsic_type_text(arena, &results[i]));
  return count > 1 ? format_string(arena, "{ %s }", text) : text;
}

TdbTypeId intern_listed_type(TypeList *list, TdbValueType type) {
  Text key = {(const char *)&type, sizeof type};
  TdbTypeId id = name_map_find(&list->ids, key);
  if (id) return id;
  id = TDB_FIRST_LISTED_TYPE + list->types.count;
  PUSH(list->arena, list->types, type);
  key.bytes = arena_copy(list->arena, &type, sizeof type);
  return *name_map_slot(list->arena, &list->ids, key) = id;
}
