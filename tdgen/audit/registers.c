// Reads LLVM's registers. Their indices' offsets are often left at 0, so they cannot tell where a
// part lies. An index names a deeper part by a path: with ComposedOf = [hi, lo] it is the `lo` of
// the `hi`, and with CoveringSubRegIndices = [s0, s1] it is the register that those two make up.
#include "tdgen/audit/readers.h"
#include "tdgen/model/registers/sub_registers.h"

typedef enum PathKind { PATH_COMPOSED, PATH_COVERING } PathKind;
typedef ARRAY(TdbSubIndex) IndexPath; // a PathKind, then indices

typedef struct PathRules {
  PartRules rules; // first, so that a gathering leads to the rest
  NameMap indices; // by path
  IndexPath *scratch;
} PathRules;

static const PathRules *paths_of(const Gathering *gathering) {
  return (const PathRules *)gathering->rules;
}

static Text path_key(IndexPath path) {
  return (Text){(const char *)path.items, path.count * sizeof *path.items};
}

static void declare_path(const Model *model, NameMap *indices, const SubIndex *index, PathKind kind,
                         const char *field) {
  ValueList steps = value_list(record_field(index->record, field));
  if (!steps.count) return;
  IndexPath path = {0};
  PUSH(model->arena, path, kind);
  FOR_EACH (const Value *const, step, steps) {
    const SubIndex *part = sub_index_of(model, value_def(*step));
    PUSH(model->arena, path, part ? part->id : 0);
  }
  *name_map_slot(model->arena, indices, path_key(path)) = index->id;
}

static TdbSubIndex free_index_of(const Gathering *gathering, IndexPath path) {
  TdbSubIndex index = (TdbSubIndex)name_map_find(&paths_of(gathering)->indices, path_key(path));
  return is_free_index(gathering, index) ? index : 0;
}

static TdbSubIndex composed_index(const Gathering *gathering, TdbSubIndex outer,
                                  TdbSubIndex inner) {
  TdbSubIndex steps[] = {PATH_COMPOSED, outer, inner};
  return free_index_of(gathering, (IndexPath){steps, COUNT_OF(steps), COUNT_OF(steps)});
}

static TdbSubIndex nested_index(const Gathering *gathering, TdbSubIndex outer, TdbSubIndex inner) {
  TdbSubIndex composed = composed_index(gathering, outer, inner);
  if (composed) return composed;
  return is_free_index(gathering, inner) ? inner : 0;
}

// A path may go through a part that is not a direct one.
static TdbSubIndex index_through_any_part(const Gathering *gathering, TdbRegister part) {
  if (!paths_of(gathering)->indices.count) return 0;
  const Register *registers = gathering->model->registers.items;
  FOR_EACH (const TdbSubRegister, outer, gathering->whole->subs) {
    FOR_EACH (const TdbSubRegister, inner, registers[outer->reg].subs) {
      if (inner->reg != part) continue;
      TdbSubIndex index = composed_index(gathering, outer->index, inner->index);
      if (index) return index;
    }
  }
  return 0;
}

static TdbSubIndex covering_index(const Gathering *gathering, const Register *group) {
  IndexPath *path = paths_of(gathering)->scratch;
  path->count = 0;
  PUSH(gathering->model->arena, *path, PATH_COVERING);
  for (uint32_t i = 0; i < group->direct_sub_count; i++)
    PUSH(gathering->model->arena, *path, gathering->index_of[group->subs.items[i].reg]);
  return free_index_of(gathering, *path);
}

static void read_further_fields(const Model *model, Register *reg) {
  reg->is_only_its_parts |= flag_field(reg->record, "CoveredBySubRegs");
  const Record *numbered_as = value_def(record_field(reg->record, "DwarfAlias"));
  if (numbered_as) reg->dwarf_number = own_dwarf_number(model, numbered_as);
}

// None is reserved, since LLVM does that in C++.
void read_llvm_registers(Model *model) {
  if (!list_registers(model)) return;
  for (uint32_t id = 1; id < model->registers.count; id++)
    read_further_fields(model, &model->registers.items[id]);

  PathRules paths = {.rules = {.nested_index = nested_index,
                               .late_index = index_through_any_part,
                               .group_index = covering_index,
                               .holds_groups_only_in_groups = true},
                     .scratch = &(IndexPath){0}};
  for (uint32_t id = 1; id < model->sub_indices.count; id++) {
    const SubIndex *index = &model->sub_indices.items[id];
    declare_path(model, &paths.indices, index, PATH_COMPOSED, "ComposedOf");
    declare_path(model, &paths.indices, index, PATH_COVERING, "CoveringSubRegIndices");
  }
  relate_registers(model, &paths.rules);
}
