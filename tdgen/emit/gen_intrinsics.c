#include "tdgen/emit/gen_intrinsics.h"

#include "support/bits.h"
#include "tdgen/emit/c/writer.h"
#include "tdgen/emit/describe.h"
#include "tdgen/model/data_layout.h"
#include "tdgen/patterns/overloads.h"

typedef struct HeaderWriter {
  CWriter c;
  NameMap vector_types;
  NameMap functions; // from a name in C to its overload's id
} HeaderWriter;

// Types. Each of these gives null where C has none that is the same on every target.

static const char *lane_type(Arena *arena, TdbValueType type) {
  if (type.kind == TDB_KIND_FLOAT)
    return type.bits == 16   ? "_Float16"
           : type.bits == 32 ? "float"
           : type.bits == 64 ? "double"
                             : NULL;
  if (type.bits == 1) return type.lanes ? NULL : "bool";
  if (type.bits == 128) return "__uint128_t";
  return format_string(arena, "uint%u_t", type.bits);
}

// Defines a vector's type before its first use.
static const char *operand_type(HeaderWriter *writer, const Overload *overload, unsigned index) {
  Arena *arena = writer->c.model->arena;
  TdbIntrinsicOperand operand = overload_operand(overload, index);
  if (operand.is_pointer) {
    bool is_read_only = index >= overload->intrinsic->result_count &&
                        overload->intrinsic->opcode != TDB_G_INTRINSIC_W_SIDE_EFFECTS;
    return format_string(
        arena, "%svoid %s*", is_read_only ? "const " : "",
        operand.address_space
            ? format_string(arena, "__attribute__((address_space(%u))) ", operand.address_space)
            : "");
  }
  const char *lane = lane_type(arena, operand.type);
  if (!lane || !operand.type.lanes) return lane;
  if (!is_power_of_two(operand.type.lanes)) return NULL;
  const char *name = format_string(arena, "tdb_%s", type_name(arena, operand.type));
  if (!(*name_map_slot(arena, &writer->vector_types, text_of(name)))++)
    put_format(writer->c.out, "typedef %s %s __attribute__((vector_size(%u)));\n\n", lane, name,
               total_bits(operand.type) / 8);
  return name;
}

// clang packs the fields of any other struct, or returns it through memory.
static bool gives_two_words(const Model *model, const Overload *overload) {
  for (unsigned i = 0; i < overload->intrinsic->result_count; i++) {
    const ValueType *type = overload->types[i];
    if (type->lanes || !is_integer_type(type) || type->bits != default_pointer_bits(model))
      return false;
  }
  return overload->intrinsic->result_count == 2;
}

// Functions

static const char *function_name(HeaderWriter *writer, const Overload *overload) {
  const Model *model = writer->c.model;
  const char *stem = overload->name + strlen("llvm.");
  char *name = format_string(model->arena, "%s%s", is_digit(*stem) ? "_" : "", stem);
  for (char *dot = name; (dot = strchr(dot, '.'));) *dot = '_';
  uint32_t *id = name_map_slot(model->arena, &writer->functions, text_of(name));
  if (*id)
    error_at(model, overload->intrinsic->record, "%s and %s would both be %s in C; rename one",
             overload->name, model->intrinsics->overloads.items[*id - 1]->name, name);
  *id = overload->id;
  return name;
}

PRINTF_LIKE(2) static void put_remark(const HeaderWriter *writer, const char *format, ...) {
  Buffer text = {.arena = writer->c.model->arena};
  va_list arguments;
  va_start(arguments, format);
  put_vformat(&text, format, arguments);
  va_end(arguments);
  put_comment(writer->c.out, buffer_string(&text));
  put_char(writer->c.out, '\n');
}

static void put_remarks(const HeaderWriter *writer, const Overload *overload) {
  Model *model = writer->c.model;
  const Intrinsic *intrinsic = overload->intrinsic;
  const char *needs = describe_guard(model, 0, overload_availability(model, overload));
  put_remark(writer, "%s", record_label(&writer->c, intrinsic->record));
  if (*needs) put_remark(writer, "It needs %s.", needs);
  for (unsigned i = 0; i < intrinsic->argument_count; i++)
    if (intrinsic->operands[intrinsic->result_count + i].is_immediate)
      put_remark(writer, "Argument %u must be a constant.", i + 1);
}

static void put_function(HeaderWriter *writer, const Overload *overload) {
  const Model *model = writer->c.model;
  const Intrinsic *intrinsic = overload->intrinsic;
  Buffer *out = writer->c.out;
  const char *types[MAX_INTRINSIC_OPERANDS] = {0};
  bool has_types = intrinsic->result_count < 2 || gives_two_words(model, overload);
  for (unsigned i = 0; has_types && i < operand_count_of(intrinsic); i++) {
    types[i] = operand_type(writer, overload, i);
    has_types = types[i] != NULL;
  }
  if (!has_types) {
    put_remark(writer, "C cannot declare %s. LLVM IR and the builder can call it.", overload->name);
    put_char(out, '\n');
    return;
  }

  const char *name = function_name(writer, overload);
  put_remarks(writer, overload);
  if (intrinsic->result_count == 2)
    put_format(out, "struct %s_results { %s first; %s second; };\nstruct %s_results", name,
               types[0], types[1], name);
  else
    put_string(out, intrinsic->result_count ? types[0] : "void");
  put_format(out, " %s(%s", name, intrinsic->argument_count ? "" : "void");
  for (unsigned i = 0; i < intrinsic->argument_count; i++)
    put_format(out, "%s%s", i ? ", " : "", types[intrinsic->result_count + i]);
  put_format(out, ") __asm__(\"%s\") __attribute__((%snothrow));\n\n", overload->name,
             intrinsic->opcode == TDB_G_INTRINSIC            ? "const, "
             : intrinsic->opcode == TDB_G_INTRINSIC_READ_MEM ? "pure, "
                                                             : "");
}

void gen_intrinsics(const Job *job) {
  Model *model = job->read_model(job->records);
  if (!model) return;
  if (!model->intrinsics) {
    error_at(model, model->record,
             "--gen-intrinsics needs a description that includes \"tdgen/Target.td\"");
    return;
  }
  HeaderWriter writer = {.c = {.model = model, .out = &job->output->buffer}};
  const char *guard = c_name(&writer.c, "INTRINSICS_H");
  put_format(writer.c.out,
             "// Generated by tdgen --gen-intrinsics. Change the description, not this file.\n"
             "// Compile with clang -S -emit-llvm, and then with tdllc.\n"
             "#ifndef %s\n#define %s\n\n#include <stdbool.h>\n#include <stdint.h>\n\n",
             guard, guard);
  FOR_EACH (const Overload *const, overload, model->intrinsics->overloads)
    put_function(&writer, *overload);
  put_string(writer.c.out, "#endif\n");
}
