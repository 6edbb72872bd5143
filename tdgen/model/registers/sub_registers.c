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
#include "tdgen/model/registers/sub_registers.h"

#include <stdlib.h>

#include "tdgen/model/model.h"

// The widest tuples of real machines have a few hundred.
enum { MAX_PARTS = 2000 };

static TdbSubIndex index_at(const Gathering *gathering, uint32_t offset, uint32_t bits) {
  FOR_EACH (const SubIndex, index, gathering->model->sub_indices)
    if (index->offset == offset && index->bits == bits && is_free_index(gathering, index->id))
      return index->id;
  return 0;
}

static TdbSubIndex nested_index(const Gathering *gathering, TdbSubIndex outer, TdbSubIndex inner) {
  const SubIndex *indices = gathering->model->sub_indices.items;
  if (!indices[outer].offset && is_free_index(gathering, inner)) return inner;
  return index_at(gathering, indices[outer].offset + indices[inner].offset, indices[inner].bits);
}

static TdbSubIndex group_index(const Gathering *gathering, const Register *group) {
  const SubIndex *indices = gathering->model->sub_indices.items;
  uint32_t offset = indices[gathering->index_of[group->subs.items[0].reg]].offset, bits = 0;
  for (uint32_t i = 0; i < group->direct_sub_count; i++) {
    const SubIndex *index = &indices[gathering->index_of[group->subs.items[i].reg]];
    if (!index->id || index->offset != offset + bits) return 0;
    bits += index->bits;
  }
  return index_at(gathering, offset, bits);
}

const PartRules PARTS_BY_OFFSET = {.nested_index = nested_index, .group_index = group_index};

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

static void add_nested_parts(Gathering *gathering, Register *whole) {
  if (gathering->model->diagnostics->error_count) return;
  const PartRules *rules = gathering->rules;
  start_gathering(gathering, whole);
  for (uint32_t i = 0; i < whole->direct_sub_count; i++) {
    TdbSubRegister direct = whole->subs.items[i];
    FOR_EACH (const TdbSubRegister, inner, gathering->model->registers.items[direct.reg].subs) {
      if (has_part(gathering, inner->reg)) continue;
      TdbSubIndex index =
          inner->index ? rules->nested_index(gathering, direct.index, inner->index) : 0;
      add_part(gathering, index, inner->reg);
    }
  }
  if (!fits_table(gathering->model, whole->subs.count, MAX_PARTS, "parts in this register",
                  whole->record) ||
      !rules->late_index)
    return;
  FOR_EACH (TdbSubRegister, sub, whole->subs) {
    if (sub->index) continue;
    sub->index = rules->late_index(gathering, sub->reg);
    mark_part(gathering, *sub);
  }
}

// Whether `group` is nothing but some of the parts of the register being gathered.
static bool is_group_of_parts(const Gathering *gathering, const Register *group) {
  if (has_part(gathering, group->id)) return false;
  for (uint32_t i = 0; i < group->direct_sub_count; i++)
    if (!has_part(gathering, group->subs.items[i].reg)) return false;
  return true;
}

// A register of four parts also contains each pair that is made of two of them.
static void add_groups_of_parts(Gathering *gathering) {
  Model *model = gathering->model;
  RegisterArray *starting_with = NEW_ARRAY(model->arena, RegisterArray, model->registers.count);
  FOR_EACH (const Register, reg, model->registers) {
    if (reg->direct_sub_count > 1 && reg->is_only_its_parts)
      PUSH(model->arena, starting_with[reg->subs.items[0].reg], reg->id);
  }

  // Sizes are compared as they were before any group was added.
  Register *before =
      arena_copy(model->arena, model->registers.items, model->registers.count * sizeof *before);
  FOR_EACH (Register, whole, model->registers) {
    if (gathering->rules->holds_groups_only_in_groups && !whole->is_only_its_parts) continue;
    start_gathering(gathering, whole);
    uint32_t part_count = whole->subs.count;
    for (uint32_t i = 0; i < part_count; i++) {
      FOR_EACH (const TdbRegister, id, starting_with[whole->subs.items[i].reg]) {
        const Register *group = &before[*id];
        if (group->subs.count < part_count && is_group_of_parts(gathering, group))
          add_part(gathering, gathering->rules->group_index(gathering, group), *id);
      }
    }
  }
}

static void gather_parts(Model *model, const PartRules *rules) {
  Gathering gathering = {.model = model,
                         .rules = rules,
                         .part_of = NEW_ARRAY(model->arena, TdbRegister, model->registers.count),
                         .index_of = NEW_ARRAY(model->arena, TdbSubIndex, model->registers.count),
                         .taken_by =
                             NEW_ARRAY(model->arena, TdbRegister, model->sub_indices.count)};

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

// A register without parts is a unit, and so is the overlap of two aliases.
static void assign_units(Model *model) {
  for (uint32_t id = 1; id < model->registers.count; id++) {
    const Register *reg = &model->registers.items[id];
    if (!reg->subs.count) give_unit(model, reg, (TdbUnit)model->unit_count++);
    FOR_EACH (const TdbRegister, alias, reg->aliases) {
      give_unit(model, reg, (TdbUnit)model->unit_count);
      give_unit(model, &model->registers.items[*alias], (TdbUnit)model->unit_count++);
    }
  }
  fits_table(model, model->unit_count, UINT16_MAX, "register units", NULL);
}

static void inherit_dwarf_numbers(Model *model) {
  FOR_EACH (Register, reg, model->registers) {
    for (uint32_t i = 0; i < reg->supers.count && reg->dwarf_number < 0; i++)
      reg->dwarf_number = model->registers.items[reg->supers.items[i]].dwarf_number;
  }
}

void relate_registers(Model *model, const PartRules *rules) {
  gather_parts(model, rules);
  list_supers(model);
  assign_units(model);
  inherit_dwarf_numbers(model);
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
