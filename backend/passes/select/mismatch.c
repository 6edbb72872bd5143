#include "passes/select/mismatch.h"

#include <inttypes.h>

#include "passes/select/joining.h"
#include "passes/select/lowered.h"

static TdbMatchRowId start_of_tree(const TdbSelectorTables *tables, unsigned tree) {
  if (tree < TDB_FIRST_TARGET_OPCODE) return tables->roots[tree].first_row;
  tree -= TDB_FIRST_TARGET_OPCODE;
  return tree < tables->intrinsic_count
             ? tables->intrinsics[tree].first_row
             : tables->complex_patterns[tree - tables->intrinsic_count].first_row;
}

// Trees lie one after another, so a pattern is in the last that starts at or before it.
static TdbMatchRowId tree_of(const TdbSelectorTables *tables, const TdbPattern *pattern) {
  unsigned count =
      (unsigned)TDB_FIRST_TARGET_OPCODE + tables->intrinsic_count + tables->complex_pattern_count;
  TdbMatchRowId start = 0;
  for (unsigned i = 0; i < count; i++) {
    TdbMatchRowId first = start_of_tree(tables, i);
    TdbMatchRowId joint = i < TDB_FIRST_TARGET_OPCODE ? tables->roots[i].first_joint_row : 0;
    if (first > start && first <= pattern->accept) start = first;
    if (joint > start && joint <= pattern->accept) start = joint;
  }
  return start;
}

// Those of a tree, in the order of their rows.
static const TdbPattern *next_pattern(const TdbSelectorTables *tables, TdbMatchRowId tree,
                                      const TdbPattern *previous) {
  unsigned position = previous ? previous->accept + 1U : tree;
  if (!tree || position == tables->row_count) return NULL;
  while (tables->rows[position].op != TDB_MATCH_ACCEPT) position++;
  const TdbPattern *pattern = &tables->patterns[tables->rows[position].operand];
  return tree_of(tables, pattern) == tree ? pattern : NULL;
}

#define FOR_EACH_PATTERN(pattern, tables, tree)                                                    \
  for (const TdbPattern *pattern = NULL; (pattern = next_pattern(tables, tree, pattern));)

bool pattern_names(const TdbTarget *target, const TdbPattern *pattern, const char *record) {
  const TdbRecipe *recipe = &target->recipes->recipes[pattern->recipe];
  for (unsigned i = 0; i < recipe->step_count; i++) {
    TdbOpcode opcode = target->recipes->steps[recipe->first_step + i].opcode;
    if (opcode >= TDB_FIRST_TARGET_OPCODE && !strcmp(opcode_info(target, opcode)->name, record))
      return true;
  }
  return !strcmp(recipe->origin.record, record);
}

static bool concerns(const TdbTarget *target, const TdbPattern *pattern, const char *record);

static bool has_form_about(const TdbTarget *target, const TdbMatchRow *row, const char *record) {
  if (row->op != TDB_MATCH_COMPLEX) return false;
  TdbMatchRowId tree = target->selector->complex_patterns[row->operand].first_row;
  FOR_EACH_PATTERN(form, target->selector, tree)
  if (concerns(target, form, record)) return true;
  return false;
}

static bool concerns(const TdbTarget *target, const TdbPattern *pattern, const char *record) {
  if (pattern_names(target, pattern, record)) return true;
  Path path = path_to(target->selector, pattern);
  for (unsigned i = 0; i < path.count; i++)
    if (has_form_about(target, path.rows[i], record)) return true;
  return false;
}

const char *describe_pattern(const Function *function, const TdbPattern *pattern) {
  const TdbRecipeTables *tables = function->target->recipes;
  const TdbRecipe *recipe = &tables->recipes[pattern->recipe];
  Buffer out = {.arena = function->arena};
  put_string(&out, recipe->origin.record);
  for (unsigned i = 0, count = 0; i < recipe->step_count; i++) {
    TdbOpcode opcode = tables->steps[recipe->first_step + i].opcode;
    const char *name = opcode_info(function->target, opcode)->name;
    if (opcode >= TDB_FIRST_TARGET_OPCODE && strcmp(name, recipe->origin.record) != 0)
      put_format(&out, "%s%s", count++ ? ", " : " with ", name);
  }
  put_format(&out, " (%s:%u)", recipe->origin.file, recipe->origin.line);
  return buffer_string(&out);
}

// Reasons

static const char *value_name(const Function *function, const Operand *value) {
  return format_string(function->arena, "%%%u", virtual_index(value->reg));
}

static const char *folding_reason(const Matcher *matcher, const Match *match,
                                  const TdbMatchRow *row, const char *wanted) {
  const Function *function = matcher->function;
  const Operand *value = &match->slots[row->slot];
  const Instr *def = def_of(function, value->reg);
  if (row->operand == TDB_G_LOAD) wanted = "load";
  if (row->value) wanted = intrinsic_info(function->target, (TdbIntrinsicId)row->value)->name;
  if (!def || def->opcode != row->operand || def->intrinsic != row->value)
    return format_string(function->arena, "%s comes from %s, and the pattern wants %s",
                         value_name(function, value),
                         def ? operation_name(function, def) : "nowhere", wanted);
  const char *fault = "has more than two parts";
  switch (obstacle_to_folding(matcher, match, row->slot)) {
  case OBSTACLE_OTHER_USES:
    fault =
        format_string(function->arena, "has %u uses", virtual_of(function, value->reg)->use_count);
    break;
  case OBSTACLE_OTHER_BLOCK: fault = "is in another block"; break;
  case OBSTACLE_REPEATED_USER: fault = "would be repeated, since its user has other uses"; break;
  case OBSTACLE_EFFECT_BETWEEN:
    fault = "cannot move past a store, a call or an ordered access";
    break;
  case OBSTACLE_TOO_FAR: fault = "is too far away"; break;
  case NO_OBSTACLE: break;
  }
  return format_string(function->arena, "the %s %s %s", wanted, value_name(function, value), fault);
}

static const char *bank_reason(const Function *function, const Operand *value, TdbBankSet wanted) {
  const TdbRegisterTables *registers = function->target->registers;
  Buffer out = {.arena = function->arena};
  put_format(&out, "%s is in the bank %s, and the pattern wants", value_name(function, value),
             registers->banks[virtual_of(function, value->reg)->bank].name);
  for (; wanted; wanted &= wanted - 1)
    put_format(&out, " %s%s", registers->banks[__builtin_ctz(wanted)].name,
               wanted & (wanted - 1) ? " or" : "");
  return buffer_string(&out);
}

static const char *guard_reason(Arena *arena, const Match *match, const TdbMatchRow *row,
                                const char *words) {
  Buffer out = {.arena = arena};
  put_format(&out, "%s is false", words);
  for (uint32_t slots = row->extent; slots; slots &= slots - 1)
    put_format(&out, " %s %" PRId64, slots == row->extent ? "of" : "and",
               match->slots[__builtin_ctz(slots)].value);
  return buffer_string(&out);
}

static const char *const JOIN_FAULTS[] = {
    [JOIN_UNNEEDED] = "nothing else needs one root's result",
    [JOIN_DEPENDENT] = "one root's result is another's input",
    [JOIN_ORDERED] = "an access is volatile or atomic",
    [JOIN_OVERLAPPING] = "one root's store may overlap another's access",
    [JOIN_SEPARATED] = "the roots cannot move to one place, or their base is needed after it",
};

static const char *reason_for(const Matcher *matcher, Match *match, const TdbMatchRow *row) {
  const Function *function = matcher->function;
  Arena *arena = function->arena;
  const Operand *operand = &match->slots[row->slot];
  const char *words = matcher->tables->row_words[row - matcher->tables->rows];
  switch (row->op) {
  case TDB_MATCH_OPERATION: return folding_reason(matcher, match, row, words);
  case TDB_MATCH_VECTOR:
    return format_string(arena, "%s is no vector of %" PRId32 " bits",
                         value_name(function, operand), row->value);
  case TDB_MATCH_TYPE:
    if (!is_scalar_id((TdbTypeId)row->value) || holds_vector(function, operand->reg))
      return format_string(
          arena, "%s is a %s, and the pattern wants a %s", value_name(function, operand),
          type_name(arena, type_of(function, operand->reg)),
          type_name(arena, type_with_id(&function->module->types, (TdbTypeId)row->value)));
    return format_string(arena, "%s has %u bits, and the pattern wants %u",
                         value_name(function, operand), total_bits(type_of(function, operand->reg)),
                         total_bits(type_with_id(&function->module->types, (TdbTypeId)row->value)));
  case TDB_MATCH_BANK: return bank_reason(function, operand, row->operand);
  case TDB_MATCH_NUMBER:
    return format_string(arena, "%" PRId64 " is not %" PRId32, operand->value, row->value);
  case TDB_MATCH_RANGE:
  case TDB_MATCH_LEAF:
    return format_string(arena, "%" PRId64 " is outside %s", operand->value, words);
  case TDB_MATCH_CONDITION: return format_string(arena, "the condition is not %s", words);
  case TDB_MATCH_FLAG:
    return format_string(arena, "%s is not left in %s", value_name(function, operand), words);
  case TDB_MATCH_GIVEN_IN:
    return format_string(arena, "%s is not wanted in %s", value_name(function, operand), words);
  case TDB_MATCH_PARTNER:
    return format_string(arena, "no %s of the same values stands close above it", words);
  case TDB_MATCH_SAME: return format_string(arena, "%s is not the same in each root", words);
  case TDB_MATCH_JOIN: return JOIN_FAULTS[join_roots(matcher, match, row)];
  default: return guard_reason(arena, match, row, words);
  }
}

// Attempts

static Mismatch try_tree(const Matcher *matcher, Match *match, TdbMatchRowId tree,
                         const char *record);

static Mismatch try_rows(const Matcher *matcher, Match *match, Mismatch result, unsigned depth,
                         const char *record);

static Mismatch try_partners(const Matcher *matcher, Match *match, Mismatch so_far,
                             const TdbMatchRow *row, const char *record) {
  Mismatch best = so_far;
  best.reason = reason_for(matcher, match, row);
  so_far.progress++;
  for (const Instr *partner = NULL;
       best.reason && (partner = take_next_partner(matcher, match, row, partner));) {
    Mismatch attempt = try_rows(matcher, match, so_far, row->depth + 1U, record);
    if (attempt.progress > best.progress) best = attempt;
  }
  return best;
}

// From that depth on. A `record` that the pattern does not name itself must come in through a form.
static Mismatch try_rows(const Matcher *matcher, Match *match, Mismatch result, unsigned depth,
                         const char *record) {
  const Function *function = matcher->function;
  if (record && pattern_names(function->target, result.pattern, record)) record = NULL;
  Path path = path_to(matcher->tables, result.pattern);
  const TdbMatchRowId tree = tree_of(matcher->tables, result.pattern);
  bool is_form = tree != first_row_for(matcher->tables, matcher->root) &&
                 tree != matcher->tables->roots[matcher->root->opcode].first_joint_row;
  for (unsigned i = depth; i < path.count && !result.reason; i++) {
    const TdbMatchRow *row = path.rows[i];
    if (row->op == TDB_MATCH_PARTNER) return try_partners(matcher, match, result, row, record);
    match->passed[i] = row;
    if (row->op != TDB_MATCH_COMPLEX) {
      if (passes_row(matcher, match, row)) {
        result.progress++;
        continue;
      }
      const LoweredOperation *lowered = lowering_behind(matcher, match, &path, i, is_form);
      result.reason = lowered ? lowering_reason(function, result.pattern, lowered)
                              : reason_for(matcher, match, row);
      continue;
    }
    const TdbComplexPattern *complex = &matcher->tables->complex_patterns[row->operand];
    bool is_about_record = record && has_form_about(function->target, row, record);
    Mismatch form = try_tree(matcher, start_inner_match(matcher, match, row), complex->first_row,
                             is_about_record ? record : NULL);
    result.progress += form.progress;
    if (form.reason)
      result.reason = format_string(function->arena, "in %s, %s", complex->name, form.reason);
  }
  return result;
}

static Mismatch try_tree(const Matcher *matcher, Match *match, TdbMatchRowId tree,
                         const char *record) {
  Mismatch best = {0};
  FOR_EACH_PATTERN(pattern, matcher->tables, tree) {
    if (record && !concerns(matcher->function->target, pattern, record)) continue;
    Mismatch attempt = try_rows(matcher, match, (Mismatch){.pattern = pattern}, 0, record);
    if (!attempt.reason) {
      match->accepted = &matcher->tables->rows[pattern->accept];
      return attempt;
    }
    if (!best.pattern || attempt.progress > best.progress) best = attempt;
  }
  return best;
}

Mismatch find_mismatch(const Matcher *matcher, const char *record) {
  Match *match = new_match(matcher->function->arena);
  const TdbRoot *root = &matcher->tables->roots[matcher->root->opcode];
  start_match(matcher, match);
  Mismatch alone = try_tree(matcher, match, first_row_for(matcher->tables, matcher->root), record);
  if (!record || (alone.pattern && !alone.reason)) return alone;
  start_joint_match(matcher, match);
  Mismatch joint = try_tree(matcher, match, root->first_joint_row, record);
  if (joint.pattern && !matcher->function->module->optimize)
    joint.reason = "roots are not joined at -O0";
  return !alone.pattern || joint.progress > alone.progress ? joint : alone;
}

const TdbPattern *pattern_for_lowered(const TdbTarget *target, const LoweredOperation *lowered,
                                      const char *record) {
  const TdbSelectorTables *tables = target->selector;
  FOR_EACH_PATTERN(pattern, tables, tables->roots[lowered->opcode].first_row) {
    Path path = path_to(tables, pattern);
    if (concerns(target, pattern, record) && wants_as_root(&path, lowered)) return pattern;
  }
  return NULL;
}
