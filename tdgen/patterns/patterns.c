// Reads the patterns.
#include "tdgen/model/model.h"
#include "tdgen/patterns/flags.h"
#include "tdgen/patterns/overloads.h"
#include "tdgen/patterns/results.h"
#include "tdgen/patterns/roots.h"

enum { MAX_COMMUTED_OPERATIONS = 8, MAX_COMPLEXITY = 1 << 20 };

// A source as a record writes it.
typedef struct Written {
  const Record *owner;
  const Value *source;
} Written;

static bool is_integer_constant(const PatternNode *node) {
  return node->kind == NODE_OPERATION && node->opcode == TDB_G_CONSTANT;
}

static void swap_operands(PatternNode *node) {
  NodeId first = node->children[0];
  node->children[0] = node->children[1];
  node->children[1] = first;
}

// The passes before selection keep a constant on the right, except in an intrinsic, so only other
// operands commute.
static NodeOrder commuting_nodes(SourceTree *tree) {
  NodeOrder nodes = {0};
  for (NodeId id = 0; id < tree->nodes.count; id++) {
    PatternNode *node = node_at(tree, id);
    if (!(node_flags(node) & TDB_COMMUTABLE)) continue;
    if (!node->intrinsic && is_integer_constant(node_at(tree, node->children[1]))) continue;
    if (!node->intrinsic && is_integer_constant(node_at(tree, node->children[0])))
      swap_operands(node);
    else if (nodes.count < MAX_COMMUTED_OPERATIONS)
      nodes.items[nodes.count++] = id;
  }
  return nodes;
}

static int added_complexity(const Model *model, const Record *record) {
  return record ? (int)int_field(model, record, "AddedComplexity", -MAX_COMPLEXITY, MAX_COMPLEXITY)
                : 0;
}

static void measure(const Model *model, Pattern *pattern, const Recipe *recipe) {
  FOR_EACH (const PatternNode, node, pattern->tree.nodes)
    pattern->size += node->kind == NODE_COMPLEX
                         ? node->complex->complexity
                         : node->kind == NODE_OPERATION || node->kind == NODE_FLAG;
  pattern->added_complexity =
      added_complexity(model, pattern->record) + added_complexity(model, pattern->tree.root_form);
  FOR_EACH (const Step, step, recipe->steps)
    pattern->instruction_count += step->opcode >= TDB_FIRST_TARGET_OPCODE;
}

// A recipe keeps its temporaries to itself, so one that a Form binds becomes a bound operand.
static void export_temporaries(Arena *arena, Pattern *pattern, Recipe *recipe) {
  FOR_EACH (TdbSource, output, pattern->outputs) {
    if (output->kind != TDB_FROM_TEMPORARY) continue;
    uint16_t slot = (uint16_t)(pattern->tree.slot_count + output->index);
    FOR_EACH (const Step, step, recipe->steps)
      FOR_EACH (TdbSource, source, step->sources)
        if (source->kind == TDB_FROM_TEMPORARY && source->index == output->index)
          *source =
              (TdbSource){.kind = TDB_FROM_BOUND, .index = slot, .sub_index = source->sub_index};
    PUSH(arena, pattern->exported,
         (TdbSource){.kind = TDB_FROM_TEMPORARY, .index = slot, .reg_class = output->reg_class});
    *output = (TdbSource){.kind = TDB_FROM_BOUND, .index = slot, .sub_index = output->sub_index};
  }
}

const Recipe *recipe_of(const Model *model, const Pattern *pattern) {
  return &model->recipes.items[pattern->recipe];
}

static uint64_t bound_slots(SourceArray sources, uint32_t first) {
  uint64_t slots = 0;
  for (uint32_t i = first; i < sources.count; i++)
    if (sources.items[i].kind == TDB_FROM_BOUND) slots |= (uint64_t)1 << sources.items[i].index;
  return slots;
}

uint64_t values_read_by(const Model *model, const Pattern *pattern) {
  uint64_t read = bound_slots(pattern->outputs, 0), values = 0;
  FOR_EACH (const Step, step, recipe_of(model, pattern)->steps)
    read |= bound_slots(step->sources, opcode_result_count(model, step->opcode));
  FOR_EACH (const PatternNode, node, pattern->tree.nodes)
    if (node->type) values |= (uint64_t)1 << node->slot;
  return read & values;
}

static bool add_variant(Model *model, const Written *written, Pattern variant, uint32_t first_twin,
                        PatternList *list) {
  PatternResult result;
  if (!finish_tree(model, &variant.tree) || !read_pattern_result(model, &variant.tree, &result))
    return false;
  for (uint32_t i = first_twin; i < list->count; i++)
    if (matches_the_same(model, list->items[i], &variant)) return true;

  variant.outputs = result.outputs;
  export_temporaries(model->arena, &variant, &result.recipe);
  measure(model, &variant, &result.recipe);
  variant.recipe = add_recipe(model, &result.recipe);
  variant.id = model->patterns->all.count;
  const Pattern *pattern = arena_copy(model->arena, &variant, sizeof variant);
  PUSH(model->arena, model->patterns->all, pattern);
  PUSH(model->arena, *list, pattern);
  return variant.recipe &&
         fits_table(model, variant.tree.slot_count + result.recipe.temporary_count, TDB_MAX_SLOTS,
                    "operands in this pattern", written->owner);
}

static bool add_commuted_variants(Model *model, const Written *written, SourceTree *tree,
                                  PatternList *list) {
  NodeOrder commuting = commuting_nodes(tree);
  uint32_t first_twin = list->count;
  for (unsigned swaps = 0; swaps < 1U << commuting.count; swaps++) {
    Pattern variant = {written->owner, copy_tree(model, tree),
                       .is_commuted = swaps || tree->is_rotated};
    for (uint32_t i = 0; i < commuting.count; i++)
      if (swaps >> i & 1) swap_operands(node_at(&variant.tree, commuting.items[i]));
    if (!add_variant(model, written, variant, first_twin, list)) return false;
  }
  return true;
}

static void read_variants(Model *model, const Written *written, const ValueType *type,
                          PatternList *list) {
  SourceTrees trees = parse_source(model, written->owner, written->source);
  FOR_EACH (SourceTree, tree, trees) {
    if (type)
      PUSH(model->arena, tree->stated_types,
           (StatedType){ROOT_NODE, type->record, "its ComplexPattern", false});
    // A first reading of the result, without types, finds what it asks of them.
    uint32_t mark = expression_count(model);
    PatternResult result;
    SourceTrees typed = {0};
    if (!number_slots(model, tree) || !read_pattern_result(model, tree, &result) ||
        !infer_types(model, tree, result.demands, &typed))
      return;
    forget_expressions(model, mark);
    FOR_EACH (SourceTree, typed_tree, typed)
      if (!add_commuted_variants(model, written, typed_tree, list)) return;
  }
}

// Records

static bool check_operand_counts(const Model *model, ComplexPattern *complex) {
  if (!complex->forms.count) {
    error_at(model, complex->record, "a ComplexPattern needs at least one Form");
    return false;
  }
  complex->operand_count = complex->forms.items[0]->outputs.count;
  FOR_EACH (const Pattern *const, form, complex->forms) {
    if ((*form)->outputs.count == complex->operand_count) continue;
    error_at(model, (*form)->record, "this Form binds %u operands, and the first of %s binds %u",
             (*form)->outputs.count, describe_record(model, complex->record),
             complex->operand_count);
    return false;
  }
  return true;
}

const ComplexPattern *complex_pattern_of(Model *model, const Record *def) {
  if (!def || !record_is_a(def, "ComplexPattern")) return NULL;
  ComplexPattern **known = &model->patterns->complex_by_record[record_index(def)];
  if (*known) {
    if (!(*known)->is_sound && !model->diagnostics->error_count)
      error_at(model, def, "%s uses itself in one of its forms", describe_record(model, def));
    return (*known)->is_sound ? *known : NULL;
  }

  ComplexPattern *complex = *known = NEW(model->arena, ComplexPattern);
  *complex = (ComplexPattern){
      .record = def,
      .type = value_type_of(model, def_field(model, def, "Ty")),
      .id = model->patterns->complex_patterns.count,
      .complexity = (int)int_field(model, def, "Complexity", -MAX_COMPLEXITY, MAX_COMPLEXITY),
      .repeats = flag_field(def, "Repeats"),
  };
  PUSH(model->arena, model->patterns->complex_patterns, complex);
  uint32_t errors_before = model->diagnostics->error_count;
  RecordList forms = def_list_field(model, def, "Forms");
  FOR_EACH (const Record *const, form, forms)
    read_variants(model,
                  &(Written){.owner = *form, .source = dag_field(model, *form, "PatternToMatch")},
                  complex->type, &complex->forms);
  complex->is_sound =
      model->diagnostics->error_count == errors_before && check_operand_counts(model, complex);
  sort_patterns(model, &complex->forms);
  return complex->is_sound ? complex : NULL;
}

static void read_own_pattern(Model *model, const Record *instruction, PatternList *list) {
  ValueList sources = dag_list_field(model, instruction, "Pattern");
  if (!check_alternatives(model, instruction, sources)) return;
  FOR_EACH (const Value *const, source, sources)
    read_variants(model, &(Written){instruction, *source}, NULL, list);
}

static void note_user(const Model *model, const Pattern *pattern) {
  FOR_EACH (const PatternNode, node, pattern->tree.nodes) {
    if (!node->complex) continue;
    PatternList *users = &model->patterns->complex_patterns.items[node->complex->id]->users;
    if (!users->count || LAST(*users) != pattern) PUSH(model->arena, *users, pattern);
  }
}

void read_patterns(Model *model) {
  PatternModel *patterns = model->patterns = NEW(model->arena, PatternModel);
  const Record *pattern_class = find_class(model->records, TEXT("Pattern"));
  const Record *complex_class = find_class(model->records, TEXT("ComplexPattern"));
  RecordList defs = all_defs(model->records);
  patterns->complex_by_record = NEW_ARRAY(model->arena, ComplexPattern *, defs.count);
  FOR_EACH (const Record *const, def, defs)
    if (record_derives_from(*def, complex_class)) complex_pattern_of(model, *def);

  PatternList list = {0};
  FOR_EACH (const Record *const, def, defs) {
    if (record_derives_from(*def, pattern_class))
      read_variants(model,
                    &(Written){.owner = *def, .source = dag_field(model, *def, "PatternToMatch")},
                    NULL, &list);
    else if (instruction_of(model, *def))
      read_own_pattern(model, *def, &list);
  }
  FOR_EACH (const Pattern *const, pattern, list) {
    const SourceTree *tree = &(*pattern)->tree;
    PatternList *lists = has_partners(tree) ? patterns->joint_by_root : patterns->by_root;
    TdbOpcode opcode = node_at(tree, ROOT_NODE)->opcode;
    PUSH(model->arena, lists[opcode], *pattern);
    if (given_flag(tree)) patterns->given_flags[opcode] |= 1U << given_flag(tree)->id;
  }
  for (unsigned opcode = 0; opcode < TDB_FIRST_TARGET_OPCODE; opcode++) {
    sort_patterns(model, &patterns->by_root[opcode]);
    sort_patterns(model, &patterns->joint_by_root[opcode]);
  }
  FOR_EACH (const Pattern *const, pattern, patterns->all) note_user(model, *pattern);
  list_overload_patterns(model);
  find_coverage(model);
}
