// The events that choose sections and put data into them.
#include "output/elf/numbers.h"
#include "output/object/object.h"

static Text key_of(Object *object, const Section *header) {
  const uint64_t numbers[] = {header->instance, header->linked_to, header->name.size};
  Buffer *key = &object->key;
  key->size = 0;
  put_text(key, TEXT_OF_OBJECT(numbers));
  put_text(key, header->name);
  put_text(key, header->comdat);
  return buffer_text(key);
}

static ObjectSectionId add_section(Object *object, const Section *header) {
  ObjectSection *section = NEW(object->arena, ObjectSection);
  section->header = *header;
  section->header.name = copy_text(object->arena, header->name);
  section->header.comdat = copy_text(object->arena, header->comdat);
  section->id = object->sections.count;
  section->alignment = 1;
  section->bytes.arena = object->arena;
  if (header->linked_to)
    section->linked_to = symbol_for(object, symbol_label(header->linked_to), (Spot){0}, NO_SOURCE);
  PUSH(object->arena, object->sections, section);
  return section->id;
}

void enter_section(Object *object, const Section *header) {
  Text key = key_of(object, header);
  ObjectSectionId id = name_map_find(&object->sections_by_key, key);
  if (!id) {
    id = add_section(object, header);
    *name_map_slot(object->arena, &object->sections_by_key, copy_text(object->arena, key)) = id;
  }
  object->current = section_at(object, id);
}

static void choose_section(Streamer *out, const Section *header) {
  Object *object = object_of(out);
  enter_section(object, header);
  const Section *first = &object->current->header;
  if (first->kind != header->kind || first->flags != header->flags ||
      first->entry_size != header->entry_size || first->elf_type != header->elf_type)
    fail_module(object->module, "the section '%.*s' is asked for with two types or sets of flags",
                TEXT_ARGS(header->name));
}

// What is placed

static void mark_filling(Object *object, Filling filling) {
  ObjectSection *section = object->current;
  const TdbObjectTables *format = object->format;
  Mark mark = {end_of(section),
               filling == FILLED_WITH_CODE ? format->code_mark : format->data_mark};
  if (filling != section->filling && section->header.flags & SECTION_EXECUTABLE && *mark.name)
    PUSH(object->arena, object->marks, mark);
  section->filling = filling;
}

void start_filling(Object *object, Filling filling, SourceOffset source) {
  const ObjectSection *section = object->current;
  if (section->header.kind == SECTION_ZEROS)
    fail_at(object->module, source, "the section '%.*s' can hold only zeros, and this is %s",
            TEXT_ARGS(section->header.name), filling == FILLED_WITH_CODE ? "code" : "other data");
  if (filling != section->filling) mark_filling(object, filling);
}

void add_hole(Object *object, Hole hole) {
  hole.byte_count = (uint32_t)object->current->bytes.size;
  hole.features = object->feature_sets.count - 1;
  PUSH(object->arena, object->current->holes, hole);
}

static void add_gap(Object *object, HoleKind kind, const Gap *gap) {
  if (gap->has_filler && gap->filler)
    start_filling(object, FILLED_WITH_DATA, gap->source);
  else if (gap->has_filler || kind != HOLE_ALIGNMENT)
    mark_filling(object, FILLED_WITH_DATA);
  add_hole(object, (Hole){.kind = kind, .gap = arena_copy(object->arena, gap, sizeof *gap)});
}

static void align_with(Streamer *out, const Gap *gap) {
  ObjectSection *section = object_of(out)->current;
  if (gap->bytes > section->alignment) section->alignment = gap->bytes;
  bool is_aligned =
      gap->bytes <= 1 || (!section->holes.count && !(section->bytes.size % gap->bytes));
  if (!is_aligned) add_gap(object_of(out), HOLE_ALIGNMENT, gap);
}

static void align(Streamer *out, uint64_t bytes) {
  align_with(out, &(Gap){bytes, .source = NO_SOURCE});
}

static void advance(Streamer *out, const Gap *gap) { add_gap(object_of(out), HOLE_ADVANCE, gap); }

static void add_zeros(Streamer *out, uint64_t count) {
  Object *object = object_of(out);
  if (!count) return;
  if (count > sizeof(Hole) + sizeof(Gap) || object->current->header.kind == SECTION_ZEROS) {
    add_gap(object, HOLE_ZEROS, &(Gap){count, .source = NO_SOURCE});
    return;
  }
  mark_filling(object, FILLED_WITH_DATA);
  put_zeros(&object->current->bytes, count);
}

static bool are_zeros(Text bytes) {
  while (bytes.size && !bytes.bytes[bytes.size - 1]) bytes.size--;
  return !bytes.size;
}

static void add_bytes(Streamer *out, Text bytes) {
  Object *object = object_of(out);
  if (are_zeros(bytes)) {
    add_zeros(out, bytes.size);
    return;
  }
  start_filling(object, FILLED_WITH_DATA, NO_SOURCE);
  put_text(&object->current->bytes, bytes);
}

static void add_integers(Streamer *out, const Integers *integers) {
  Object *object = object_of(out);
  if (are_zeros((Text){(const char *)integers->values, integers->count * sizeof(uint64_t)})) {
    add_zeros(out, (uint64_t)integers->count * integers->size);
    return;
  }
  start_filling(object, FILLED_WITH_DATA, NO_SOURCE);
  for (uint32_t i = 0; i < integers->count; i++)
    put_sized_number(&object->current->bytes, integers->values[i], integers->size,
                     object->module->layout.byte_order);
}

static void add_fixup(Streamer *out, const Fixup *fixup) {
  Object *object = object_of(out);
  ObjectSection *section = object->current;
  start_filling(object, FILLED_WITH_DATA, fixup->source);
  PendingFixup pending = {value_for(object, &fixup->value, end_of(section), fixup->source),
                          end_of(section), fixup->source, .modifier = fixup->value.relocation,
                          .size = fixup->size};
  PUSH(object->arena, section->fixups, pending);
  put_zeros(&section->bytes, fixup->size);
}

static void add_stated_relocation(Streamer *out, const StatedRelocation *stated) {
  Object *object = object_of(out);
  Spot here = end_of(object->current);
  PendingRelocation pending = {.type = stated->type, .source = stated->source};
  pending.place = value_for(object, &stated->place, here, stated->source);
  pending.value = value_for(object, &stated->value, here, stated->source);
  PUSH(object->arena, object->stated_relocations, pending);
}

void set_section_events(Streamer *out) {
  out->section = choose_section;
  out->align = align;
  out->align_with = align_with;
  out->advance = advance;
  out->bytes = add_bytes;
  out->integers = add_integers;
  out->zeros = add_zeros;
  out->fixup = add_fixup;
  out->relocation = add_stated_relocation;
}
