// The format is llvm-tblgen's, version 1. Each def is written and forgotten before the next.
#include "tdgen/emit/records/dump_json.h"

#include "tdgen/emit/records/json_string.h"

typedef struct Writer {
  const Job *job;
  Buffer *out;
  Buffer scratch;
} Writer;

static void put_name(Buffer *out, const char *name) {
  if (name)
    put_json_string(out, text_of(name));
  else
    put_string(out, "null");
}

static void put_separator(Buffer *out, uint32_t index) {
  if (index) put_char(out, ',');
}

// Ends an object whose kind was written.
static void put_printable(Writer *writer, const Value *value, int32_t bit) {
  writer->scratch.size = 0;
  put_value(&writer->scratch, value);
  if (bit != WHOLE_SOURCE) {
    put_char(&writer->scratch, '{');
    put_signed(&writer->scratch, bit);
    put_char(&writer->scratch, '}');
  }
  put_string(writer->out, ",\"printable\":");
  put_json_string(writer->out, buffer_text(&writer->scratch));
  put_char(writer->out, '}');
}

static void put_json(Writer *writer, const Value *value);

static void put_selected_bit(Writer *writer, Bit bit) {
  Buffer *out = writer->out;
  if (value_kind(bit.source) == VALUE_VARIABLE) {
    put_string(out, "{\"kind\":\"varbit\",\"var\":");
    put_name(out, value_variable_name(bit.source));
    put_string(out, ",\"index\":");
    put_signed(out, bit.source_bit);
  } else {
    put_string(out, "{\"kind\":\"complex\"");
  }
  put_printable(writer, bit.source, bit.source_bit);
}

static void put_bits(Writer *writer, const Value *bits) {
  put_char(writer->out, '[');
  for (uint32_t i = 0, width = bits_width(bits); i < width; i++) {
    put_separator(writer->out, i);
    Bit bit = bits_at(bits, i);
    if (bit.state == BIT_UNSET)
      put_string(writer->out, "null");
    else if (bit.state != BIT_REFERENCE)
      put_char(writer->out, bit.state == BIT_ONE ? '1' : '0');
    else if (bit.source_bit == WHOLE_SOURCE)
      put_json(writer, bit.source);
    else
      put_selected_bit(writer, bit);
  }
  put_char(writer->out, ']');
}

static void put_list(Writer *writer, ValueList elements) {
  put_char(writer->out, '[');
  for (uint32_t i = 0; i < elements.count; i++) {
    put_separator(writer->out, i);
    put_json(writer, elements.items[i]);
  }
  put_char(writer->out, ']');
}

static void put_dag(Writer *writer, const Value *dag) {
  Buffer *out = writer->out;
  put_string(out, "{\"kind\":\"dag\",\"operator\":");
  put_json(writer, dag_operator(dag));
  if (dag_operator_name(dag)) {
    put_string(out, ",\"name\":");
    put_name(out, dag_operator_name(dag));
  }
  put_string(out, ",\"args\":[");
  ValueList arguments = dag_arguments(dag);
  for (uint32_t i = 0; i < arguments.count; i++) {
    put_separator(out, i);
    put_char(out, '[');
    put_json(writer, arguments.items[i]);
    put_char(out, ',');
    put_name(out, dag_argument_name(dag, i));
    put_char(out, ']');
  }
  put_char(out, ']');
}

static void put_json(Writer *writer, const Value *value) {
  Buffer *out = writer->out;
  switch (value_kind(value)) {
  case VALUE_UNSET: put_string(out, "null"); return;
  case VALUE_BIT:
  case VALUE_INT: put_signed(out, value_int_or(value, 0)); return;
  case VALUE_STRING: put_json_string(out, value_text(value)); return;
  case VALUE_BITS: put_bits(writer, value); return;
  case VALUE_LIST: put_list(writer, value_list(value)); return;
  case VALUE_DAG: put_dag(writer, value); break;
  case VALUE_DEF:
    put_string(out, "{\"kind\":\"def\",\"def\":");
    put_name(out, record_name(value_def(value)));
    break;
  case VALUE_VARIABLE:
    put_string(out, "{\"kind\":\"var\",\"var\":");
    put_name(out, value_variable_name(value));
    break;
  case VALUE_EXPRESSION:
    if (value_as_selected_bit(value).state == BIT_REFERENCE) {
      put_selected_bit(writer, value_as_selected_bit(value));
      return;
    }
    put_string(out, "{\"kind\":\"complex\"");
  }
  put_printable(writer, value, WHOLE_SOURCE);
}

static void put_names(Buffer *out, RecordList records) {
  put_char(out, '[');
  for (uint32_t i = 0; i < records.count; i++) {
    put_separator(out, i);
    put_name(out, record_name(records.items[i]));
  }
  put_char(out, ']');
}

static void put_place(Writer *writer, Location at) {
  Place place = place_of(writer->job->diagnostics->sources, at);
  const char *slash = strrchr(place.file->path, '/');
  writer->scratch.size = 0;
  put_string(&writer->scratch, slash ? slash + 1 : place.file->path);
  put_char(&writer->scratch, ':');
  put_unsigned(&writer->scratch, place.line);
  put_json_string(writer->out, buffer_text(&writer->scratch));
}

static void put_def(Writer *writer, const Record *def) {
  Buffer *out = writer->out;
  put_string(out, "{\"!name\":");
  put_name(out, record_name(def));
  put_string(out, record_is_anonymous(def) ? ",\"!anonymous\":true" : ",\"!anonymous\":false");
  put_string(out, ",\"!superclasses\":");
  put_names(out, record_ancestors(def));
  put_string(out, ",\"!locs\":[");
  put_place(writer, record_location(def));
  LocationList trail = record_trail_outside_loops(def);
  FOR_EACH (const Location, at, trail) {
    put_char(out, ',');
    put_place(writer, *at);
  }
  put_string(out, "],\"!fields\":[");
  for (uint32_t i = 0, listed = 0; i < record_field_count(def); i++) {
    Field field = record_field_at(def, i);
    if (!field.has_field_keyword) continue;
    put_separator(out, listed++);
    put_name(out, field.name);
  }
  put_char(out, ']');
  for (uint32_t i = 0; i < record_field_count(def); i++) {
    Field field = record_field_at(def, i);
    put_char(out, ',');
    put_name(out, field.name);
    put_char(out, ':');
    put_json(writer, field.value);
  }
  put_char(out, '}');
}

static void put_instances(const Job *job, RecordList defs) {
  typedef ARRAY(const Record *) Instances;
  Buffer *out = &job->output->buffer;
  RecordList classes = sorted_by_name(job->records, all_classes(job->records), ORDER_BYTES);
  Instances *instances = NEW_ARRAY(job->arena, Instances, classes.count);
  FOR_EACH (const Record *const, def, defs) {
    RecordList ancestors = record_ancestors(*def);
    FOR_EACH (const Record *const, class, ancestors)
      PUSH(job->arena, instances[record_index(*class)], *def);
  }
  put_char(out, '{');
  for (uint32_t i = 0; i < classes.count; i++) {
    const Instances *of_class = &instances[record_index(classes.items[i])];
    put_separator(out, i);
    put_name(out, record_name(classes.items[i]));
    put_char(out, ':');
    put_names(out, (RecordList){of_class->items, of_class->count});
    output_drain(job->output);
  }
  put_char(out, '}');
}

void dump_json(const Job *job) {
  Writer writer = {job, &job->output->buffer, {.arena = job->arena}};
  RecordList defs = sorted_by_name(job->records, all_defs(job->records), ORDER_BYTES);
  put_string(writer.out, "{\"!tablegen_json_version\":1,\"!instanceof\":");
  put_instances(job, defs);
  FOR_EACH (const Record *const, def, defs) {
    put_string(writer.out, ",\n");
    put_name(writer.out, record_name(*def));
    put_char(writer.out, ':');
    put_def(&writer, *def);
    output_drain(job->output);
  }
  put_string(writer.out, "}\n");
}
