// Reads an instruction's Semantics.
#include "tdgen/semantics/meanings/expressions.h"
#include "tdgen/semantics/meanings/reader.h"

enum { MAX_STEP_DEPTH = 64 };

static void read_steps_from(MeaningReader *reader, TreeNames *names, const Value *dag,
                            uint32_t first) {
  for (uint32_t i = first; i < dag_arguments(dag).count; i++)
    read_meaning_step(reader, names, dag_arguments(dag).items[i]);
}

static void write_place(MeaningReader *reader, const Tree *target, Tree *source) {
  RegisterPlace place = target->hole.place;
  if (!is_place(target))
    refuse_meaning(reader, target, "is no register, so it cannot be set");
  else if (place.slot >= reader->instruction->result_count)
    refuse_meaning(reader, target,
                   "is an input; set a result, and tie the two if they are one register");
  const Term *value = build_shaped_tree(reader, source, (TreeShape){place.bits, target->lane_bits});
  perform_effect(reader->builder, (Effect){EFFECT_WRITE, .place = place, .value = value}, 0);
}

static void read_set(MeaningReader *reader, TreeNames *names, const Value *step) {
  const char *name = dag_argument_name(step, 0);
  Tree *source = read_tree_argument(reader, *names, step, 1);
  const Tree *known = name ? find_tree_name(reader, *names, name) : NULL;
  if (!name || (known && known->kind == WORD_HOLE)) {
    write_place(reader, read_tree_argument(reader, *names, step, 0), source);
    return;
  }
  Word stated = word_of(reader->builder->model, value_def(dag_arguments(step).items[0]));
  unsigned bits = stated.kind == WORD_TYPE ? (unsigned)stated.number : source->bits;
  // What has a size is worked out here, and so is no place even if it was read from one.
  if (bits || !source->number_bits) {
    const Term *value = build_shaped_tree(reader, source, (TreeShape){bits, stated.lane_bits});
    unsigned lane_bits = stated.kind == WORD_TYPE ? stated.lane_bits : source->lane_bits;
    source = new_tree(reader, WORD_TERM, NULL, name);
    source->given = value;
    source->bits = size_of(value);
    source->lane_bits = lane_bits;
    source->is_vector = lane_bits;
  }
  bind_tree_name(reader, names, name, source);
}

static void read_guarded(MeaningReader *reader, TreeNames names, const Value *step) {
  TermBuilder *builder = reader->builder;
  const Term *outer = builder->guard;
  const Term *holds = build_tree(reader, read_tree_argument(reader, names, step, 0), 1);
  builder->guard = and_term(builder->terms, outer, holds);
  read_steps_from(reader, &names, step, 1);
  builder->guard = outer;
}

static void read_ordered(MeaningReader *reader, TreeNames *names, const Value *step) {
  TermBuilder *builder = reader->builder;
  const Term *outer = builder->ordering;
  Tree *ordering = read_tree_argument(reader, *names, step, 0);
  builder->ordering = zext_term(builder->terms, build_tree(reader, ordering, 0), ORDERING_BITS);
  read_steps_from(reader, names, step, 1);
  builder->ordering = outer;
}

static void read_fence(MeaningReader *reader, const Tree *step) {
  unsigned orders = 0;
  ValueList arguments = dag_arguments(step->written);
  FOR_EACH (const Value *const, argument, arguments) {
    if (record_is_a(value_def(*argument), "AccessOrder"))
      orders |= 1U << int_field(reader->builder->model, value_def(*argument), "Bit", 0,
                                ACCESS_ORDER_BITS - 1);
    else
      refuse_meaning(reader, step, "takes only LoadLoad, LoadStore, StoreLoad and StoreStore");
  }
  const Term *mask = number_term(reader->builder->terms, orders, ACCESS_ORDER_BITS);
  perform_effect(reader->builder, (Effect){EFFECT_FENCE, .orders = mask}, 0);
}

// It is one effect for each input, since their sizes together have no bound.
static void read_external(MeaningReader *reader, TreeNames names, const Tree *step) {
  ValueList arguments = dag_arguments(step->written);
  Effect effect = {EFFECT_EXTERNAL, .name = value_string(arguments.items[0])};
  if (!effect.name) refuse_meaning(reader, step, "must start with a name, as a string");
  if (arguments.count == 1) perform_effect(reader->builder, effect, 0);
  for (uint32_t i = 1; i < arguments.count; i++) {
    effect.value = build_tree(reader, read_tree_argument(reader, names, step->written, i), 0);
    perform_effect(reader->builder, effect, 0);
  }
}

void read_meaning_step(MeaningReader *reader, TreeNames *names, const Value *step) {
  WordKind kind = word_of(reader->builder->model, def_in(step)).kind;
  const Tree *tree = new_tree(reader, kind, step, NULL);
  uint32_t count = dag_arguments(step).count;
  if (reader->depth >= MAX_STEP_DEPTH)
    refuse_meaning(reader, tree, "is nested more than %d deep", MAX_STEP_DEPTH);
  if (kind == WORD_SET && count != 2) refuse_meaning(reader, tree, "must be (set place, value)");
  if ((kind == WORD_WHEN || kind == WORD_ORDERING || kind == WORD_EXTERNAL) && !count)
    refuse_meaning(reader, tree, "has no operands");
  if (reader->has_failed) return;
  reader->depth++;
  TreeNames inner = {0};
  switch (kind) {
  case WORD_SET: read_set(reader, names, step); break;
  case WORD_WHEN: read_guarded(reader, *names, step); break;
  case WORD_ORDERING: read_ordered(reader, names, step); break;
  case WORD_STEPS: read_steps_from(reader, names, step, 0); break;
  case WORD_FENCE: read_fence(reader, tree); break;
  case WORD_EXTERNAL: read_external(reader, *names, tree); break;
  case WORD_FRAGMENT:
    step = enter_tree_fragment(reader, *names, step, &inner);
    read_meaning_step(reader, &inner, step);
    break;
  default: build_effect(reader, read_meaning_tree(reader, *names, step, NULL));
  }
  reader->depth--;
}

static bool sets_slot(const Meaning *meaning, int slot) {
  FOR_EACH (const Effect, effect, meaning->effects)
    if (effect->kind == EFFECT_WRITE && effect->place.slot == slot) return true;
  return false;
}

const Meaning *read_semantics(Model *model, Arena *scratch, const Instruction *instruction) {
  MeaningBuilder builder = start_meaning(model, scratch);
  MeaningReader reader = {.builder = &builder.builder,
                          .owner = instruction->record,
                          .instruction = instruction,
                          .meaning = builder.meaning};
  TreeNames names = {.has_operands = true};
  ValueList steps = value_list(record_field(instruction->record, "Semantics"));
  FOR_EACH (const Value *const, step, steps) read_meaning_step(&reader, &names, *step);
  for (int slot = 0; slot < instruction->result_count && !reader.has_failed; slot++) {
    const char *name = instruction->slots.items[slot].name;
    if (!sets_slot(builder.meaning, slot))
      refuse_meaning(&reader, new_tree(&reader, WORD_HOLE, NULL, name),
                     "is a result, and no step sets it; if it is undefined, write (set $%s, ?)",
                     name);
  }
  return reader.has_failed ? NULL : finish_meaning(&builder);
}
