// Finds all the parts of each register from its direct ones, and an index for each.
#ifndef TDGEN_MODEL_REGISTERS_SUB_REGISTERS_H
#define TDGEN_MODEL_REGISTERS_SUB_REGISTERS_H

#include "tdgen/model/registers/registers.h"

typedef struct PartRules PartRules;

// The register whose parts are being gathered.
typedef struct Gathering {
  Model *model;
  const PartRules *rules;
  Register *whole;
  TdbRegister *part_of;  // by register: `whole` if it is one of its parts
  TdbSubIndex *index_of; // by register: its index then
  TdbRegister *taken_by; // by index: `whole` if one of its parts has it
} Gathering;

// Which index names a part that is not a direct one: a nested part, which is a part's part, or a
// group, which is nothing but some of the parts. Each function gives a free index, or 0.
struct PartRules {
  // For the part `inner`, which is not 0, of the direct part `outer`.
  TdbSubIndex (*nested_index)(const Gathering *gathering, TdbSubIndex outer, TdbSubIndex inner);
  // A second try for a nested part without an index, once all are known. May be null.
  TdbSubIndex (*late_index)(const Gathering *gathering, TdbRegister part);
  TdbSubIndex (*group_index)(const Gathering *gathering, const Register *group);
  bool holds_groups_only_in_groups; // A register that is more than its parts contains no group.
};

// The index whose size and offset say where the part lies.
extern const PartRules PARTS_BY_OFFSET;

static inline bool is_free_index(const Gathering *gathering, TdbSubIndex index) {
  return index && gathering->taken_by[index] != gathering->whole->id;
}

// Completes `subs`, and fills in `supers`, `units` and the DWARF numbers that parts inherit.
void relate_registers(Model *model, const PartRules *rules);

#endif
