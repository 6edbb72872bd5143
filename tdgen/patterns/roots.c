#include "tdgen/patterns/roots.h"

#include "tdgen/model/model.h"

static bool has_name(const Value *dag, const char *name) {
  for (uint32_t i = 0; i < dag_arguments(dag).count; i++)
    if ((dag_argument_name(dag, i) && !strcmp(dag_argument_name(dag, i), name)) ||
        has_name(dag_arguments(dag).items[i], name))
      return true;
  return false;
}

static bool add_root(const Model *model, const Record *owner, WrittenRoot root,
                     WrittenRoots *roots) {
  uint32_t count = dag_arguments(root.tree).count;
  if (def_is(dag_head(root.tree), "set")) {
    if (count < 2) {
      error_at(model, owner, "%s has no source: write (set $result, source)",
               source_text(model, root.tree, NULL));
      return false;
    }
    root = (WrittenRoot){dag_arguments(root.tree).items[count - 1],
                         dag_argument_name(root.tree, count - 1), root.tree};
  }
  roots->items[roots->count++] = root;
  return true;
}

// In another root, the name of a result stands for that result. So no input can have it.
static bool has_distinct_names(const Model *model, const Record *owner, const WrittenRoot *root) {
  for (uint32_t i = 0; i < place_count(root); i++) {
    const char *name = dag_argument_name(root->set, i);
    if (!name || !has_name(root->tree, name)) continue;
    error_at(model, owner, "in %s, $%s names both a result and an input; rename one",
             source_text(model, root->set, NULL), name);
    return false;
  }
  return true;
}

static bool feeds(const WrittenRoot *root, const WrittenRoot *other) {
  const char *name = place_count(root) == 1 ? dag_argument_name(root->set, 0) : NULL;
  return name && other != root && has_name(other->tree, name);
}

static bool leads_to(const WrittenRoots *roots, const WrittenRoot *from, const WrittenRoot *to,
                     uint32_t steps) {
  if (!steps) return false;
  FOR_EACH (const WrittenRoot, next, *roots)
    if (feeds(from, next) && (next == to || leads_to(roots, next, to, steps - 1))) return true;
  return false;
}

static bool has_an_order(const Model *model, const Record *owner, const WrittenRoots *roots) {
  FOR_EACH (const WrittenRoot, root, *roots) {
    if (!leads_to(roots, root, root, roots->count)) continue;
    error_at(model, owner,
             "in %s, $%s is computed from itself, through another root; give the value that goes "
             "in a name of its own",
             source_text(model, root->set, NULL), dag_argument_name(root->set, 0));
    return false;
  }
  return true;
}

WrittenRoots read_roots(const Model *model, const Record *owner, const Value *source) {
  WrittenRoots roots = {0};
  if (record_is_a(owner, "Form")) return (WrittenRoots){{{.tree = source}}, 1};
  if (!def_is(dag_head(source), "together")) {
    add_root(model, owner, (WrittenRoot){.tree = source}, &roots);
    return roots;
  }
  ValueList members = dag_arguments(source);
  if (members.count < 2 || members.count > TDB_MAX_ROOTS) {
    error_at(model, owner, "together takes from 2 to %d roots, and here has %u", TDB_MAX_ROOTS,
             members.count);
    return roots;
  }
  for (uint32_t i = 0; i < members.count; i++)
    if (!add_root(model, owner, (WrittenRoot){members.items[i], dag_argument_name(source, i), NULL},
                  &roots) ||
        !has_distinct_names(model, owner, &LAST(roots)))
      return (WrittenRoots){0};
  return has_an_order(model, owner, &roots) ? roots : (WrittenRoots){0};
}

bool feeds_another(const WrittenRoots *roots, const WrittenRoot *root) {
  FOR_EACH (const WrittenRoot, other, *roots)
    if (feeds(root, other)) return true;
  return false;
}

// Alternatives

// A bit for each result of the instruction that the source sets. Without `set`, a value goes to the
// first.
static uint64_t results_set_by(const Model *model, const Instruction *instruction,
                               const Value *source) {
  uint64_t results = 0;
  ValueList arguments = dag_arguments(source);
  for (uint32_t i = 0; i < arguments.count; i++) {
    const char *name = dag_argument_name(source, i);
    if (def_is(dag_head(source), "together"))
      results |= results_set_by(model, instruction, arguments.items[i]);
    else if (def_is(dag_head(source), "set") && i + 1 < arguments.count && name)
      results |= (uint64_t)1 << (find_slot(instruction, text_of(name)) & 63);
  }
  return results;
}

static bool is_effect(const Model *model, const Value *source) {
  const Record *head = dag_head(source);
  if (head && record_is_a(head, "PatFrags")) {
    ValueList trees = value_list(record_field(head, "Fragments"));
    return trees.count && dag_head(trees.items[0]) != head && is_effect(model, trees.items[0]);
  }
  if (intrinsic_of(model, head)) return !intrinsic_of(model, head)->result_count;
  const Record *profile =
      head && record_is_a(head, "SDNode") ? def_field(model, head, "TypeProfile") : NULL;
  return profile && !value_int_or(record_field(profile, "NumResults"), 0);
}

static uint64_t results_of(const Model *model, const Instruction *instruction,
                           const Value *source) {
  uint64_t results = results_set_by(model, instruction, source);
  return results || is_effect(model, source) ? results : 1;
}

bool check_alternatives(const Model *model, const Record *instruction, ValueList sources) {
  const Instruction *own = instruction_of(model, instruction);
  for (uint32_t i = 1; i < sources.count && own->result_count; i++) {
    if (results_of(model, own, sources.items[i]) == results_of(model, own, sources.items[0]))
      continue;
    // Where the instruction only computes, each entry is right alone, and that was released.
    bool is_harmless = !(own->flags & (ACCESS_FLAGS | TDB_SIDE_EFFECTS));
    report_at(model, is_harmless ? SEVERITY_WARNING : SEVERITY_ERROR, instruction,
              "the entries of a Pattern are alternatives, each selected alone, and these give "
              "different results; if %s does both, write [(together %s, %s)], and a Pat for each "
              "that it may do alone",
              own->name, source_text(model, sources.items[0], NULL),
              source_text(model, sources.items[i], NULL));
    return is_harmless;
  }
  return true;
}
