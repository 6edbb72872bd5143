// What records of one kind have in common: their fields' names and types, and their parents. Each
// step from one shape to the next is worked out once.
#ifndef TDGEN_RECORDS_SHAPES_H
#define TDGEN_RECORDS_SHAPES_H

#include "tdgen/records/types.h"

typedef struct FieldShape {
  const Type *type;
  Name name;
  bool has_field_keyword;
} FieldShape;

typedef ARRAY(FieldShape) FieldShapeArray;

typedef struct Layout {
  const FieldShape *fields;
  uint32_t count;
  FieldShapeArray *storage;             // Shared with the layouts that only add to this one.
  const struct Layout *first_extension; // Most have no other, so it is kept out of the map.
} Layout;

// A layout with a parent's fields added.
typedef struct Merge {
  const Layout *layout;
  const uint32_t *places; // For each of the parent's fields, its index in the result.
} Merge;

typedef struct Lineage {
  RecordList parents;
  // Filled on demand.
  const Type *type;
  RecordList ancestors;
  uint32_t ancestors_version;
  // What defs_of_class last asked of it, and the answer.
  const Record *asked_base;
  bool has_asked_base;
} Lineage;

typedef struct Shapes {
  const Layout *no_fields;
  Lineage *no_parents;
  NameMap extensions, merge_numbers, lineage_numbers; // To 1 + an index in the arrays below.
  ARRAY(const Layout *) layouts;
  ARRAY(Merge) merges;
  ARRAY(Lineage *) lineages;
  // Goes up when a class that was declared ahead, and is a parent already, gets parents.
  uint32_t hierarchy_version;
} Shapes;

void start_shapes(Records *records);

// NO_FIELD if there is none. find_field mostly spares this search.
uint32_t search_layout(const Layout *layout, Name name);
// The layout must not have the name.
const Layout *extend_layout(Records *records, const Layout *layout, FieldShape field);
Merge merge_layouts(Records *records, const Layout *layout, const Layout *parent);

Lineage *extend_lineage(Records *records, const Lineage *lineage, const Record *parent);
const Type *lineage_type(Records *records, Lineage *lineage);
RecordList lineage_ancestors(Records *records, Lineage *lineage);

#endif
