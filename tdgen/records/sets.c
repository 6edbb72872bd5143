#include "tdgen/records/sets.h"

#include <ctype.h>
#include <inttypes.h>

enum { LARGEST_SEQUENCE_BOUND = 1 << 30, DEEPEST_NESTING = 1000, WIDEST_NUMBER = 64 };

typedef ARRAY(const Record *) Members;

typedef struct Expander {
  const Record *base;
  const char *field_name; // null where there is a callback
  SetExpander *callback;
  SetExpanderState *state;
} Expander;

typedef struct Expanded {
  RecordList members;
  bool is_finished;
} Expanded;

struct Sets {
  const Records *records;
  Arena *arena;
  Diagnostics *diagnostics;
  ARRAY(Expander) expanders;
  Expanded **expanded; // by record_index
  uint32_t depth;
};

// One dag under evaluation.
typedef struct Call {
  Sets *sets;
  const Value *dag;
  ValueList arguments;
  const Record *owner;
} Call;

Sets *new_sets(const Records *records) {
  Arena *arena = records_arena(records);
  Sets *sets = NEW(arena, Sets);
  sets->records = records;
  sets->arena = arena;
  sets->diagnostics = records_diagnostics(records);
  sets->expanded = NEW_ARRAY(arena, Expanded *, all_defs(records).count);
  return sets;
}

void expand_class_by_field(Sets *sets, const char *class_name, const char *field_name) {
  const Record *base = find_class(sets->records, text_of(class_name));
  PUSH(sets->arena, sets->expanders, (Expander){.base = base, .field_name = field_name});
}

void expand_class_by_callback(Sets *sets, const char *class_name, SetExpander *expander,
                              SetExpanderState *state) {
  const Record *base = find_class(sets->records, text_of(class_name));
  PUSH(sets->arena, sets->expanders,
       (Expander){.base = base, .callback = expander, .state = state});
}

static RecordList refuse(const Call *call, const char *problem) {
  Sets *sets = call->sets;
  report_error(sets->diagnostics, record_location(call->owner), "in the set %s: %s",
               value_to_string(sets->arena, call->dag), problem);
  note_record_trail(sets->diagnostics, call->owner);
  return (RecordList){0};
}

// A table of addresses, since an expander's members need not be defs of the description.
typedef struct Membership {
  const Record **slots;
  size_t mask;
} Membership;

static Membership new_membership(Arena *arena, size_t count) {
  size_t size = 4;
  while (size < 2 * count) size *= 2;
  return (Membership){NEW_ARRAY(arena, const Record *, size), size - 1};
}

static const Record **slot_of(Membership table, const Record *member) {
  size_t at = (uint64_t)(uintptr_t)member * UINT64_C(0x9e3779b97f4a7c15) >> 32 & table.mask;
  while (table.slots[at] && table.slots[at] != member) at = (at + 1) & table.mask;
  return &table.slots[at];
}

static RecordList without_repeats(Sets *sets, Members members) {
  Membership seen = new_membership(sets->arena, members.count);
  uint32_t count = 0;
  for (uint32_t i = 0; i < members.count; i++) {
    const Record **slot = slot_of(seen, members.items[i]);
    if (!*slot) *slot = members.items[count++] = members.items[i];
  }
  return (RecordList){members.items, count};
}

static RecordList union_of(Sets *sets, ValueList parts, const Record *owner) {
  Members members = {0};
  FOR_EACH (const Value *const, part, parts) {
    RecordList found = evaluate_set(sets, *part, owner);
    FOR_EACH (const Record *const, member, found) PUSH(sets->arena, members, *member);
  }
  return without_repeats(sets, members);
}

static RecordList argument_set(const Call *call, uint32_t index) {
  return evaluate_set(call->sets, call->arguments.items[index], call->owner);
}

static RecordList apply_add(const Call *call) {
  return union_of(call->sets, call->arguments, call->owner);
}

// The members of the first argument that are, or are not, in any of the others.
static RecordList filter(const Call *call, bool keeps_shared) {
  RecordList first = argument_set(call, 0);
  ValueList rest = {call->arguments.items + 1, call->arguments.count - 1};
  RecordList others = union_of(call->sets, rest, call->owner);
  Membership shared = new_membership(call->sets->arena, others.count);
  FOR_EACH (const Record *const, other, others) *slot_of(shared, *other) = *other;
  Members kept = {0};
  FOR_EACH (const Record *const, member, first)
    if ((*slot_of(shared, *member) != NULL) == keeps_shared) PUSH(call->sets->arena, kept, *member);
  return (RecordList){kept.items, kept.count};
}

static RecordList apply_sub(const Call *call) {
  return call->arguments.count < 2 ? refuse(call, "sub takes two sets or more")
                                   : filter(call, false);
}

static RecordList apply_and(const Call *call) {
  return call->arguments.count != 2 ? refuse(call, "and takes two sets") : filter(call, true);
}

// Reads `(operator set, number)`, where the number is `least` or more.
static bool set_and_number(const Call *call, int64_t least, RecordList *set, int64_t *number) {
  if (call->arguments.count != 2 || !value_as_int(call->arguments.items[1], number))
    refuse(call, "this operator takes a set and a number");
  else if (*number < least)
    refuse(call, format_string(call->sets->arena, "the number must be %" PRId64 " or more", least));
  else
    return (*set = argument_set(call, 0)).count;
  return false;
}

static RecordList apply_shl(const Call *call) {
  RecordList set;
  int64_t dropped;
  if (!set_and_number(call, 0, &set, &dropped) || dropped >= set.count) return (RecordList){0};
  return (RecordList){set.items + dropped, set.count - (uint32_t)dropped};
}

static RecordList apply_trunc(const Call *call) {
  RecordList set;
  int64_t kept;
  if (!set_and_number(call, 0, &set, &kept)) return (RecordList){0};
  return (RecordList){set.items, kept < set.count ? (uint32_t)kept : set.count};
}

static RecordList rotate(const Call *call, int direction) {
  RecordList set;
  int64_t amount;
  if (!set_and_number(call, INT64_MIN, &set, &amount)) return (RecordList){0};
  int64_t first = amount % set.count * direction + set.count;
  const Record **rotated = NEW_ARRAY(call->sets->arena, const Record *, set.count);
  for (uint32_t i = 0; i < set.count; i++) rotated[i] = set.items[(first + i) % set.count];
  return (RecordList){rotated, set.count};
}

static RecordList apply_rotl(const Call *call) { return rotate(call, 1); }
static RecordList apply_rotr(const Call *call) { return rotate(call, -1); }

static RecordList apply_decimate(const Call *call) {
  RecordList set;
  int64_t stride;
  if (!set_and_number(call, 1, &set, &stride)) return (RecordList){0};
  Members kept = {0};
  for (uint64_t i = 0; i < set.count; i += (uint64_t)stride)
    PUSH(call->sets->arena, kept, set.items[i]);
  return (RecordList){kept.items, kept.count};
}

static RecordList apply_interleave(const Call *call) {
  Arena *arena = call->sets->arena;
  RecordList *parts = NEW_ARRAY(arena, RecordList, call->arguments.count);
  uint32_t longest = 0;
  for (uint32_t i = 0; i < call->arguments.count; i++) {
    parts[i] = argument_set(call, i);
    if (parts[i].count > longest) longest = parts[i].count;
  }
  Members members = {0};
  for (uint32_t position = 0; position < longest; position++)
    for (uint32_t i = 0; i < call->arguments.count; i++)
      if (position < parts[i].count) PUSH(arena, members, parts[i].items[position]);
  return without_repeats(call->sets, members);
}

// The user's format never reaches printf. False unless it has at most one conversion, of a number.
static bool put_sequence_name(Buffer *name, const char *format, unsigned number) {
  const char *percent = strchr(format, '%');
  put_bytes(name, format, percent ? (size_t)(percent - format) : strlen(format));
  if (!percent) return true;
  const char *letter = percent + 1;
  int width = 0;
  while (isdigit((unsigned char)*letter) && width < WIDEST_NUMBER)
    width = width * 10 + (*letter++ - '0');
  if (!*letter || !strchr("udixXo", *letter) || strchr(letter, '%')) return false;
  put_format(name,
             *letter == 'x'   ? "%0*x"
             : *letter == 'X' ? "%0*X"
             : *letter == 'o' ? "%0*o"
                              : "%0*u",
             width, number);
  put_string(name, letter + 1);
  return true;
}

static bool read_bound(const Call *call, uint32_t index, int64_t *bound) {
  return value_as_int(call->arguments.items[index], bound) && *bound >= 0 &&
         *bound < LARGEST_SEQUENCE_BOUND;
}

static RecordList apply_sequence(const Call *call) {
  Sets *sets = call->sets;
  uint32_t count = call->arguments.count;
  const char *format = count ? value_string(call->arguments.items[0]) : NULL;
  int64_t from, to, stride = 1;
  if (!format || count < 3 || count > 4 || !read_bound(call, 1, &from) ||
      !read_bound(call, 2, &to) || (count == 4 && (!read_bound(call, 3, &stride) || !stride)))
    return refuse(call, "sequence takes a format, a first and a last number from 0 to 2^30, and "
                        "perhaps a positive stride");
  if (!strchr(format, '%')) to = from;

  Members members = {0};
  Buffer name = {.arena = sets->arena};
  bool rises = from <= to;
  for (int64_t n = from; rises ? n <= to : n >= to; n += rises ? stride : -stride) {
    name.size = 0;
    if (!put_sequence_name(&name, format, (unsigned)n))
      return refuse(call, "the format takes one number, as in \"R%u\"");
    const Record *def = find_latest_def(sets->records, buffer_text(&name));
    if (!def)
      return refuse(call, format_string(sets->arena, "no def is named '%s'", buffer_string(&name)));
    RecordList found = expand_set(sets, def);
    FOR_EACH (const Record *const, member, found) PUSH(sets->arena, members, *member);
  }
  return without_repeats(sets, members);
}

static const struct {
  const char *name;
  RecordList (*apply)(const Call *call);
} OPERATORS[] = {
    {"add", apply_add},           {"sub", apply_sub},
    {"and", apply_and},           {"shl", apply_shl},
    {"trunc", apply_trunc},       {"rotl", apply_rotl},
    {"rotr", apply_rotr},         {"sequence", apply_sequence},
    {"decimate", apply_decimate}, {"interleave", apply_interleave},
};

static RecordList apply_operator(const Call *call) {
  const Record *head = value_def(dag_operator(call->dag));
  for (size_t i = 0; head && i < COUNT_OF(OPERATORS); i++)
    if (!strcmp(record_name(head), OPERATORS[i].name)) return OPERATORS[i].apply(call);
  return refuse(call, "a set is a def, a list, or a dag of add, sub, and, shl, trunc, rotl, rotr, "
                      "sequence, decimate or interleave");
}

RecordList evaluate_set(Sets *sets, const Value *expression, const Record *owner) {
  Call call = {sets, expression, dag_arguments(expression), owner};
  if (sets->depth == DEEPEST_NESTING)
    return refuse(&call,
                  format_string(sets->arena, "sets nest more than %d deep", DEEPEST_NESTING));
  sets->depth++;
  RecordList members;
  if (value_kind(expression) == VALUE_DEF)
    members = expand_set(sets, value_def(expression));
  else if (value_kind(expression) == VALUE_LIST)
    members = union_of(sets, value_list(expression), owner);
  else
    members = apply_operator(&call);
  sets->depth--;
  return members;
}

static const Expander *expander_of(const Sets *sets, const Record *def) {
  FOR_EACH (const Expander, expander, sets->expanders)
    if (record_derives_from(def, expander->base)) return expander;
  return NULL;
}

static RecordList run_expander(Sets *sets, const Expander *expander, const Record *def) {
  if (expander->callback) return expander->callback(expander->state, def);
  const Value *expression = record_field(def, expander->field_name);
  if (expression) return evaluate_set(sets, expression, def);
  report_error(sets->diagnostics, record_location(def), "the set %s has no field %s",
               record_name(def), expander->field_name);
  return (RecordList){0};
}

RecordList expand_set(Sets *sets, const Record *def) {
  const Expander *expander = expander_of(sets, def);
  if (!expander) return (RecordList){arena_copy(sets->arena, &def, sizeof def), 1};

  Expanded **known = &sets->expanded[record_index(def)];
  if (!*known) {
    *known = NEW(sets->arena, Expanded);
    (*known)->members = run_expander(sets, expander, def);
    (*known)->is_finished = true;
  } else if (!(*known)->is_finished) {
    report_error(sets->diagnostics, record_location(def), "the set %s contains itself",
                 record_name(def));
  }
  return (*known)->members;
}
