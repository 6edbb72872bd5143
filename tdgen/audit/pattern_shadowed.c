// pattern-shadowed, as far as LLVM's patterns tell without their C++: one that repeats another.
#include <stdlib.h>

#include "tdgen/audit/checks.h"

// Bytes that are equal for two patterns exactly when they say the same.
typedef struct Fingerprint {
  Buffer bytes;
  ARRAY(const char *) names; // in the order of their first use
  IndexArray predicates;
} Fingerprint;

static void put_word(Fingerprint *print, uintptr_t word) {
  put_bytes(&print->bytes, (const char *)&word, sizeof word);
}

static void put_name(Fingerprint *print, const char *name) {
  uint32_t number = 0;
  while (name && number < print->names.count && strcmp(print->names.items[number], name) != 0)
    number++;
  if (name && number == print->names.count) PUSH(print->bytes.arena, print->names, name);
  put_word(print, name ? number + 1 : 0);
}

// Equal values are one object. The reader of records bounds how deeply dags nest.
static void put_tree(Fingerprint *print, const Value *tree) {
  ValueList arguments = dag_arguments(tree);
  put_word(print, (uintptr_t)(value_kind(tree) == VALUE_DAG ? dag_operator(tree) : tree));
  put_name(print, dag_operator_name(tree));
  put_word(print, arguments.count);
  for (uint32_t i = 0; i < arguments.count; i++) {
    put_name(print, dag_argument_name(tree, i));
    put_tree(print, arguments.items[i]);
  }
}

static int ascending(const void *a, const void *b) {
  uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
  return (left > right) - (left < right);
}

static void put_predicates(Fingerprint *print, const Record *def) {
  ValueList predicates = value_list(record_field(def, "Predicates"));
  print->predicates.count = 0;
  FOR_EACH (const Value *const, predicate, predicates)
    if (value_def(*predicate))
      PUSH(print->bytes.arena, print->predicates, record_index(value_def(*predicate)));
  if (print->predicates.count)
    qsort(print->predicates.items, print->predicates.count, sizeof(uint32_t), ascending);
  FOR_EACH (const uint32_t, index, print->predicates)
    if (index == print->predicates.items || index[-1] != *index) put_word(print, *index);
}

static Text fingerprint_of(Fingerprint *print, const Record *def) {
  print->bytes.size = print->names.count = 0;
  put_tree(print, record_field(def, "PatternToMatch"));
  ValueList results = value_list(record_field(def, "ResultInstrs"));
  put_word(print, results.count);
  FOR_EACH (const Value *const, result, results) put_tree(print, *result);
  put_word(print, (uintptr_t)value_int_or(record_field(def, "AddedComplexity"), 0));
  put_predicates(print, def);
  return buffer_text(&print->bytes);
}

// A multiclass that is given null_frag for an operator makes patterns that LLVM discards.
static bool is_disabled(const Value *tree) {
  if (def_is(dag_head(tree), "null_frag") || def_is(value_def(tree), "null_frag")) return true;
  ValueList arguments = dag_arguments(tree);
  FOR_EACH (const Value *const, argument, arguments)
    if (is_disabled(*argument)) return true;
  return false;
}

// Patterns that say again what an earlier one says, up to the names of operands and the order of
// predicates. One entry stands for all that one line repeats, as a defm does.
typedef struct RepeatedPatterns {
  const Record *repeat;     // the first of them
  Location at, original_at; // the outermost lines in which it and the original differ
  const Value *source;
  uint32_t count;
} RepeatedPatterns;

typedef ARRAY(RepeatedPatterns) RepeatedPatternsArray;

// Level 0 is the outermost defm. Past the innermost one comes the def itself.
static Location place_at_level(const Record *def, uint32_t level) {
  LocationList trail = record_trail(def);
  return level < trail.count ? trail.items[trail.count - 1 - level] : record_location(def);
}

static void add_repeat(const Model *model, RepeatedPatternsArray *found, const Record *repeat,
                       const Record *original) {
  uint32_t level = 0;
  while (level < record_trail(repeat).count &&
         place_at_level(repeat, level) == place_at_level(original, level))
    level++;
  Location at = place_at_level(repeat, level), original_at = place_at_level(original, level);
  FOR_EACH (RepeatedPatterns, known, *found) {
    if (known->at != at || known->original_at != original_at) continue;
    known->count++;
    return;
  }
  PUSH(model->arena, *found,
       (RepeatedPatterns){repeat, at, original_at, record_field(repeat, "PatternToMatch"), 1});
}

static RepeatedPatternsArray find_repeats(const Model *model) {
  RepeatedPatternsArray found = {0};
  RecordList defs = defs_derived_from(model->records, "Pattern");
  Fingerprint print = {.bytes = {.arena = model->arena}};
  NameMap first_with = {0};
  for (uint32_t i = 0; i < defs.count; i++) {
    if (is_disabled(record_field(defs.items[i], "PatternToMatch"))) continue;
    Text key = fingerprint_of(&print, defs.items[i]);
    uint32_t first = name_map_find(&first_with, key);
    if (first) {
      add_repeat(model, &found, defs.items[i], defs.items[first - 1]);
      continue;
    }
    key = copy_text(model->arena, key);
    *name_map_slot(model->arena, &first_with, key) = i + 1;
  }
  return found;
}

void audit_pattern_shadowed(Checker *checker) {
  const Model *model = checker->model;
  RepeatedPatternsArray found = find_repeats(model);
  FOR_EACH (const RepeatedPatterns, repeats, found) {
    if (is_waived(checker, repeats->repeat)) continue;
    const char *source = value_to_string(model->arena, repeats->source);
    if (repeats->count == 1)
      report_finding_at(checker, repeats->at, NULL,
                        "the pattern for %s repeats an earlier one exactly", source);
    else
      report_finding_at(checker, repeats->at, NULL,
                        "%u patterns repeat earlier ones exactly; the first is for %s",
                        repeats->count, source);
    if (repeats->original_at == repeats->at)
      add_note_at(checker, repeats->at, "a loop or a list here makes the same pattern twice");
    else
      add_note_at(checker, repeats->original_at, "the earlier one comes from here");
    add_fix(checker, "remove one, or change what was meant to differ");
  }
}
