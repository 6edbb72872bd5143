#include "tdgen/emit/c/writer.h"

#include <ctype.h>

enum { COMMENT_COLUMN = 60, LIST_WIDTH = 90 };

// Nothing in a comment may end its line or, as a backslash or its trigraph would, continue it.
void put_comment(Buffer *out, const char *comment) {
  put_string(out, "// ");
  size_t start = out->size;
  put_string(out, comment);
  for (char *c = buffer_string(out) + start; *c; c++)
    if (!isprint((unsigned char)*c) || *c == '\\' || (*c == '?' && c[1] == '?')) *c = '.';
}

void write_heading(CWriter *writer, const char *title) {
  put_string(writer->out, "\n//\n");
  put_comment(writer->out, title);
  put_string(writer->out, "\n//\n");
}

void begin_table(CWriter *writer, const char *type, const char *name) {
  writer->table_start = writer->out->size;
  put_format(writer->out, "\nstatic const %s %s[] = {\n", type, name);
  writer->row_count = 0;
}

void begin_row(CWriter *writer) {
  writer->row_start = writer->out->size;
  put_string(writer->out, "    ");
}

static void put_spaces(Buffer *out, size_t count) {
  if (count >= out->capacity - out->size) buffer_grow(out, count);
  memset(out->bytes + out->size, ' ', count);
  out->size += count;
}

void end_row(CWriter *writer, const char *comment) {
  Buffer *out = writer->out;
  put_char(out, ',');
  if (comment) {
    size_t width = out->size - writer->row_start;
    put_spaces(out, width < COMMENT_COLUMN ? COMMENT_COLUMN - width : 1);
    put_comment(out, comment);
  }
  put_char(out, '\n');
  writer->row_count++;
}

void write_row(CWriter *writer, const char *comment, const char *format, ...) {
  begin_row(writer);
  va_list arguments;
  va_start(arguments, format);
  put_vformat(writer->out, format, arguments);
  va_end(arguments);
  end_row(writer, comment);
}

void end_table(CWriter *writer) {
  put_string(writer->out, writer->row_count ? "};\n" : "    0, // C has no empty arrays\n};\n");
}

void write_item(CWriter *writer, uint32_t position, const char *item) {
  if (position && writer->out->size - writer->row_start + strlen(item) > LIST_WIDTH) {
    end_row(writer, NULL);
    position = 0;
  }
  if (position)
    put_string(writer->out, ", ");
  else
    begin_row(writer);
  put_string(writer->out, item);
}

void end_list_table(CWriter *writer) {
  if (writer->row_count)
    end_table(writer);
  else
    writer->out->size = writer->table_start;
}

void begin_struct(CWriter *writer) {
  put_char(writer->out, '{');
  writer->struct_start = writer->out->size;
}

static void begin_member(CWriter *writer, const char *name) {
  put_string(writer->out, writer->out->size == writer->struct_start ? "." : ", .");
  put_string(writer->out, name);
  put_string(writer->out, " = ");
}

void write_member(CWriter *writer, const char *name, const char *value) {
  if (!strcmp(value, "0") || !strcmp(value, "false") || !strcmp(value, "NULL")) return;
  begin_member(writer, name);
  put_string(writer->out, value);
}

void write_number(CWriter *writer, const char *name, int64_t number) {
  if (!number) return;
  begin_member(writer, name);
  put_signed(writer->out, number);
}

void end_struct(CWriter *writer) {
  put_string(writer->out, writer->out->size == writer->struct_start ? "0}" : "}");
}

void write_slice(CWriter *writer, const char *pointer, const char *counter, const char *table,
                 uint32_t first, uint32_t count) {
  if (!count) return;
  begin_member(writer, pointer);
  put_format(writer->out, "&%s[%u]", table, first);
  write_number(writer, counter, count);
}

const char *c_string(const CWriter *writer, const char *string) {
  if (!string) return "NULL";
  Buffer out = {.arena = writer->model->arena};
  put_char(&out, '"');
  for (const char *c = string; *c; c++) {
    bool could_be_trigraph = *c == '?' && c != string && c[-1] == '?';
    if (*c == '"' || *c == '\\' || could_be_trigraph)
      put_format(&out, "\\%c", *c);
    else if (*c == '\n' || *c == '\t')
      put_string(&out, *c == '\n' ? "\\n" : "\\t");
    else if (isprint((unsigned char)*c))
      put_char(&out, *c);
    else
      put_format(&out, "\\%03o", (unsigned char)*c);
  }
  put_char(&out, '"');
  return buffer_string(&out);
}

const char *c_int64(const CWriter *writer, int64_t value) {
  if (value == INT64_MIN) return "INT64_MIN";
  if (!value) return "0";
  Buffer out = {.arena = writer->model->arena};
  put_signed(&out, value);
  return buffer_string(&out);
}

const char *c_bool(bool value) { return value ? "true" : "false"; }

const char *c_identifier(const CWriter *writer, const char *name) {
  const char *c = name;
  while (is_word_character(*c)) c++;
  if (!*c && !is_digit(*name)) return name;

  Buffer out = {.arena = writer->model->arena};
  if (is_digit(*name)) put_char(&out, '_');
  for (c = name; *c; c++) {
    if (is_word_character(*c))
      put_char(&out, *c);
    else
      put_format(&out, "_%02X", (unsigned char)*c);
  }
  return buffer_string(&out);
}

static const char *with_prefix(const CWriter *writer, const char *prefix, const char *name) {
  Buffer out = {.arena = writer->model->arena};
  put_string(&out, prefix);
  put_char(&out, '_');
  put_string(&out, name);
  return buffer_string(&out);
}

const char *c_name(const CWriter *writer, const char *name) {
  return c_identifier(writer, with_prefix(writer, writer->model->name, name));
}

const char *c_register(const CWriter *writer, TdbRegister id) {
  return id ? c_name(writer, writer->model->registers.items[id].name) : "0";
}

const char *c_sub_index(const CWriter *writer, TdbSubIndex id) {
  return id ? c_name(writer, writer->model->sub_indices.items[id].name) : "0";
}

const char *c_class(const CWriter *writer, TdbClass id) {
  return id ? c_name(writer, writer->model->classes.items[id].name) : "0";
}

const char *c_bank(const CWriter *writer, TdbBank id) {
  return id ? c_name(writer, record_name(writer->model->banks.items[id].record)) : "0";
}

const char *c_relocation(const CWriter *writer, TdbRelocation id) {
  return id ? c_name(writer, record_name(writer->model->relocations.items[id].record)) : "0";
}

const char *c_opcode(const CWriter *writer, TdbOpcode opcode) {
  const char *name = opcode_name(writer->model, opcode);
  if (opcode >= TDB_FIRST_TARGET_OPCODE) return c_name(writer, name);
  return with_prefix(writer, "TDB", name);
}

const char *c_type_id(const CWriter *writer, TdbTypeId id) {
  Arena *arena = writer->model->arena;
  if (is_scalar_id(id)) return c_int64(writer, scalar_bits(id));
  return format_string(arena, "TYPE_%s", type_name(arena, type_with_id(&writer->model->types, id)));
}

const char *c_type(const CWriter *writer, TdbValueType type) {
  static const char *const KINDS[] = {NAMED(TDB_KIND_BITS), NAMED(TDB_KIND_INTEGER),
                                      NAMED(TDB_KIND_FLOAT)};
  return format_string(writer->model->arena, "{%u, %u, %s}", type.bits, type.lanes,
                       KINDS[type.kind]);
}

const char *c_features(const CWriter *writer, TdbFeatures features) {
  Buffer out = {.arena = writer->model->arena};
  FOR_EACH (const Feature, feature, writer->model->features) {
    if (features & feature->bit)
      put_format(&out, "%s%s", out.size ? " | " : "", c_name(writer, record_name(feature->record)));
  }
  return out.size ? buffer_string(&out) : "0";
}

// A def that a defm made stands where its multiclass has it.
static Place place_of_record(const CWriter *writer, const Record *record) {
  return place_of(writer->model->diagnostics->sources, record_location(record));
}

static const char *name_or_class(const Record *record) {
  RecordList parents = record_parents(record);
  return record_name(record_is_anonymous(record) && parents.count ? parents.items[0] : record);
}

const char *c_origin(const CWriter *writer, const Record *record) {
  Place place = place_of_record(writer, record);
  return format_string(writer->model->arena, "{%s, %s, %u}",
                       c_string(writer, name_or_class(record)), c_string(writer, place.file->path),
                       place.line);
}

const char *record_label(const CWriter *writer, const Record *record) {
  Place place = place_of_record(writer, record);
  const char *slash = strrchr(place.file->path, '/');
  Buffer out = {.arena = writer->model->arena};
  put_string(&out, name_or_class(record));
  put_string(&out, ", ");
  put_string(&out, slash ? slash + 1 : place.file->path);
  put_char(&out, ':');
  put_unsigned(&out, place.line);
  return buffer_string(&out);
}
