// How registers contain and overlap each other. A description gives only the direct parts:
//
//   |              Q0               |     Q0 lists D0 and D1
//   |      D0       |      D1       |     D0 lists S0 and S1, and D1 lists S2 and S3
//   |  S0   |  S1   |  S2   |  S3   |
//           |     S1_S2     |             a tuple
//
// Q0 gains its parts' parts, and then S1_S2, which is nothing but some of those. Each needs an
// index within Q0. S0 and S1 keep theirs, since D0 starts at bit 0. S2 takes the index of 32 bits
// at offset 64, if there is one. Last, S0 to S3 become the units 0 to 3, and each register lists
// those in it. D0 and S1_S2 overlap because both have unit 1, though neither contains the other.
#include <stdlib.h>

#include "tdgen/model/model.h"

// LLVM 18's widest tuple has a few hundred.
enum { MAX_PARTS = 2000 };

// The register whose parts are being gathered.
typedef struct Gathering {
  Model *model;
  Register *whole;
  TdbRegister *part_of;   // by register: `whole` if it is one of its parts
  TdbSubIndex *index_of;  // by register: its index then
  TdbRegister *taken_by;  // by index: `whole` if one of its parts has it
  NameMap declared_paths; // what LLVM's ComposedOf and CoveringSubRegIndices name
} Gathering;

typedef enum PathKind { PATH_COMPOSED, PATH_COVERING } PathKind;
typedef ARRAY(TdbSubIndex) IndexPath; // a PathKind, then indices

static Text path_key(IndexPath path) {
  return (Text){(const char *)path.items, path.count * sizeof *path.items};
}

static void declare_path(Gathering *gathering, const SubIndex *index, PathKind kind,
                         const char *field) {
  Model *model = gathering->model;
  ValueList steps = value_list(record_field(index->record, field));
  if (!steps.count) return;
  IndexPath path = {0};
  PUSH(model->arena, path, kind);
  FOR_EACH (const Value *const, step, steps) {
    const SubIndex *part = sub_index_of(model, value_def(*step));
    PUSH(model->arena, path, part ? part->id : 0);
  }
  *name_map_slot(model->arena, &gathering->declared_paths, path_key(path)) = index->id;
}

static bool is_free(const Gathering *gathering, TdbSubIndex index) {
  return index && gathering->taken_by[index] != gathering->whole->id;
}

// LLVM's offsets are often left at 0, so only ours can tell where a part lies.
static TdbSubIndex index_at(const Gathering *gathering, uint32_t offset, uint32_t bits) {
  if (gathering->model->dialect == DIALECT_LLVM) return 0;
  FOR_EACH (const SubIndex, index, gathering->model->sub_indices)
    if (index->offset == offset && index->bits == bits && is_free(gathering, index->id))
      return index->id;
  return 0;
}

static void mark_part(Gathering *gathering, TdbSubRegister sub) {
  gathering->part_of[sub.reg] = gathering->taken_by[sub.index] = gathering->whole->id;
  gathering->index_of[sub.reg] = sub.index;
}

static void start_gathering(Gathering *gathering, Register *whole) {
  gathering->whole = whole;
  FOR_EACH (const TdbSubRegister, sub, whole->subs) mark_part(gathering, *sub);
}

static bool has_part(const Gathering *gathering, TdbRegister reg) {
  return gathering->part_of[reg] == gathering->whole->id;
}

static void add_part(Gathering *gathering, TdbSubIndex index, TdbRegister reg) {
  TdbSubRegister sub = {index, reg};
  PUSH(gathering->model->arena, gathering->whole->subs, sub);
  mark_part(gathering, sub);
}

static TdbSubIndex composed_index(const Gathering *gathering, TdbSubIndex outer,
                                  TdbSubIndex inner) {
  TdbSubIndex steps[] = {PATH_COMPOSED, outer, inner};
  IndexPath path = {steps, COUNT_OF(steps), COUNT_OF(steps)};
  TdbSubIndex declared = (TdbSubIndex)name_map_find(&gathering->declared_paths, path_key(path));
  return is_free(gathering, declared) ? declared : 0;
}

static TdbSubIndex nested_index(const Gathering *gathering, TdbSubIndex outer, TdbSubIndex inner) {
  if (!inner) return 0;
  TdbSubIndex declared = composed_index(gathering, outer, inner);
  if (declared) return declared;

  const SubIndex *indices = gathering->model->sub_indices.items;
  bool is_at_bottom = gathering->model->dialect == DIALECT_LLVM || !indices[outer].offset;
  if (is_at_bottom && is_free(gathering, inner)) return inner;
  return index_at(gathering, indices[outer].offset + indices[inner].offset, indices[inner].bits);
}

// An index may be declared as a path through a part that is not a direct one.
static void name_through_other_parts(Gathering *gathering, TdbSubRegister *unnamed) {
  const Register *registers = gathering->model->registers.items;
  FOR_EACH (const TdbSubRegister, outer, gathering->whole->subs) {
    FOR_EACH (const TdbSubRegister, inner, registers[outer->reg].subs)
      if (inner->reg == unnamed->reg && !unnamed->index)
        unnamed->index = composed_index(gathering, outer->index, inner->index);
  }
  mark_part(gathering, *unnamed);
}

static void add_nested_parts(Gathering *gathering, Register *whole) {
  if (gathering->model->diagnostics->error_count) return;
  start_gathering(gathering, whole);
  for (uint32_t i = 0; i < whole->direct_sub_count; i++) {
    TdbSubRegister direct = whole->subs.items[i];
    FOR_EACH (const TdbSubRegister, inner, gathering->model->registers.items[direct.reg].subs) {
      if (!has_part(gathering, inner->reg))
        add_part(gathering, nested_index(gathering, direct.index, inner->index), inner->reg);
    }
  }
  if (!fits_table(gathering->model, whole->subs.count, MAX_PARTS, "parts in this register",
                  whole->record))
    return;
  FOR_EACH (TdbSubRegister, sub, whole->subs)
    if (!sub->index && gathering->declared_paths.count) name_through_other_parts(gathering, sub);
}

static bool is_tuple(const Model *model, const Register *reg) {
  return reg->id && !register_of(model, reg->record);
}

static bool is_only_its_parts(const Model *model, const Register *reg) {
  return is_tuple(model, reg) || (reg->id && flag_field(reg->record, "CoveredBySubRegs"));
}

// Whether `group` is nothing but some of the parts of the register being gathered.
static bool is_group_of_parts(const Gathering *gathering, const Register *group) {
  if (has_part(gathering, group->id)) return false;
  for (uint32_t i = 0; i < group->direct_sub_count; i++)
    if (!has_part(gathering, group->subs.items[i].reg)) return false;
  return true;
}

static TdbSubIndex group_index(const Gathering *gathering, const Register *group, IndexPath *path) {
  const Model *model = gathering->model;
  path->count = 0;
  PUSH(model->arena, *path, PATH_COVERING);
  uint32_t offset = model->sub_indices.items[gathering->index_of[group->subs.items[0].reg]].offset;
  uint32_t bits = 0;
  bool is_contiguous = true;
  for (uint32_t i = 0; i < group->direct_sub_count; i++) {
    const SubIndex *index =
        &model->sub_indices.items[gathering->index_of[group->subs.items[i].reg]];
    PUSH(model->arena, *path, index->id);
    is_contiguous &= index->id && index->offset == offset + bits;
    bits += index->bits;
  }
  TdbSubIndex declared = (TdbSubIndex)name_map_find(&gathering->declared_paths, path_key(*path));
  if (is_free(gathering, declared)) return declared;
  return is_contiguous ? index_at(gathering, offset, bits) : 0;
}

// A register of four parts also contains each pair that is made of two of them.
static void add_groups_of_parts(Gathering *gathering) {
  Model *model = gathering->model;
  RegisterArray *starting_with = NEW_ARRAY(model->arena, RegisterArray, model->registers.count);
  FOR_EACH (const Register, reg, model->registers) {
    if (reg->direct_sub_count > 1 && is_only_its_parts(model, reg))
      PUSH(model->arena, starting_with[reg->subs.items[0].reg], reg->id);
  }

  // Sizes are compared as they were before any group was added.
  Register *before =
      arena_copy(model->arena, model->registers.items, model->registers.count * sizeof *before);
  IndexPath path = {0};
  FOR_EACH (Register, whole, model->registers) {
    if (model->dialect == DIALECT_LLVM && !is_only_its_parts(model, whole)) continue;
    start_gathering(gathering, whole);
    uint32_t part_count = whole->subs.count;
    for (uint32_t i = 0; i < part_count; i++) {
      FOR_EACH (const TdbRegister, id, starting_with[whole->subs.items[i].reg]) {
        const Register *group = &before[*id];
        if (group->subs.count < part_count && is_group_of_parts(gathering, group))
          add_part(gathering, group_index(gathering, group, &path), *id);
      }
    }
  }
}

static void gather_parts(Model *model) {
  Gathering gathering = {.model = model,
                         .part_of = NEW_ARRAY(model->arena, TdbRegister, model->registers.count),
                         .index_of = NEW_ARRAY(model->arena, TdbSubIndex, model->registers.count),
                         .taken_by =
                             NEW_ARRAY(model->arena, TdbRegister, model->sub_indices.count)};
  for (uint32_t i = 1; i < model->sub_indices.count; i++) {
    declare_path(&gathering, &model->sub_indices.items[i], PATH_COMPOSED, "ComposedOf");
    declare_path(&gathering, &model->sub_indices.items[i], PATH_COVERING, "CoveringSubRegIndices");
  }

  // In this order each register comes after its parts.
  RecordList defs = defs_derived_from(model->records, "Register");
  FOR_EACH (const Record *const, def, defs)
    add_nested_parts(&gathering, &model->registers.items[register_of(model, *def)->id]);
  for (uint32_t id = defs.count + 1; id < model->registers.count; id++)
    add_nested_parts(&gathering, &model->registers.items[id]);
  add_groups_of_parts(&gathering);
}

static int fewer_parts_first(const void *a, const void *b) {
  const Register *left = *(const Register *const *)a, *right = *(const Register *const *)b;
  if (left->subs.count != right->subs.count) return left->subs.count < right->subs.count ? -1 : 1;
  return left->id - right->id;
}

static void list_supers(Model *model) {
  uint32_t count = model->registers.count;
  const Register **wholes = NEW_ARRAY(model->arena, const Register *, count);
  for (uint32_t id = 0; id < count; id++) wholes[id] = &model->registers.items[id];
  qsort(wholes, count, sizeof *wholes, fewer_parts_first);
  for (uint32_t i = 0; i < count; i++)
    FOR_EACH (const TdbSubRegister, sub, wholes[i]->subs)
      PUSH(model->arena, model->registers.items[sub->reg].supers, wholes[i]->id);
}

static void give_unit(Model *model, const Register *part, TdbUnit unit) {
  for (uint32_t i = 0; i <= part->supers.count; i++) {
    Register *reg = &model->registers.items[i ? part->supers.items[i - 1] : part->id];
    if (!reg->units.count || LAST(reg->units) != unit) PUSH(model->arena, reg->units, unit);
  }
}

// A register without parts is a unit, and so is the overlap of two that LLVM calls Aliases.
static void assign_units(Model *model) {
  for (uint32_t id = 1; id < model->registers.count; id++) {
    const Register *reg = &model->registers.items[id];
    if (!reg->subs.count) give_unit(model, reg, (TdbUnit)model->unit_count++);
    ValueList aliases = value_list(record_field(reg->record, "Aliases"));
    FOR_EACH (const Value *const, alias, aliases) {
      const Register *other = register_of(model, value_def(*alias));
      if (!other) continue;
      give_unit(model, reg, (TdbUnit)model->unit_count);
      give_unit(model, other, (TdbUnit)model->unit_count++);
    }
  }
  fits_table(model, model->unit_count, UINT16_MAX, "register units", NULL);
}

void relate_registers(Model *model) {
  gather_parts(model);
  list_supers(model);
  assign_units(model);
}

TdbRegister sub_register(const Model *model, TdbRegister reg, TdbSubIndex index) {
  FOR_EACH (const TdbSubRegister, sub, model->registers.items[reg].subs)
    if (index && sub->index == index) return sub->reg;
  return 0;
}

TdbRegister super_register_in(const Model *model, TdbRegister reg, const RegisterClass *wider) {
  if (class_has(wider, reg)) return reg;
  FOR_EACH (const TdbRegister, super, model->registers.items[reg].supers) {
    if (!class_has(wider, *super)) continue;
    FOR_EACH (const TdbSubRegister, sub, model->registers.items[*super].subs)
      if (sub->reg == reg && sub->index && !model->sub_indices.items[sub->index].offset)
        return *super;
  }
  return 0;
}

void add_units_of(const Model *model, BitWord *units, TdbRegister reg) {
  FOR_EACH (const TdbUnit, unit, model->registers.items[reg].units) bitset_add(units, *unit);
}

bool has_unit_in(const Register *reg, const BitWord *units) {
  FOR_EACH (const TdbUnit, unit, reg->units)
    if (bitset_has(units, *unit)) return true;
  return false;
}

bool registers_overlap(const Model *model, TdbRegister a, TdbRegister b) {
  FOR_EACH (const TdbUnit, left, model->registers.items[a].units)
    FOR_EACH (const TdbUnit, right, model->registers.items[b].units)
      if (*left == *right) return true;
  return false;
}

bool register_contains(const Model *model, TdbRegister whole, TdbRegister part) {
  FOR_EACH (const TdbSubRegister, sub, model->registers.items[whole].subs)
    if (sub->reg == part) return true;
  return whole == part;
}
