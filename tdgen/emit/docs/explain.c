#include "tdgen/emit/docs/explain.h"

#include "tdgen/emit/describe.h"
#include "tdgen/emit/docs/bit_diagram.h"
#include "tdgen/emit/docs/explain_legality.h"
#include "tdgen/emit/docs/overloads.h"
#include "tdgen/emit/docs/selections.h"
#include "tdgen/semantics/meanings/meanings.h"

enum { COMMENT_COLUMN = 56 };

typedef struct Explainer {
  const Job *job;
  const Model *model; // null until the fields are written
  Buffer *out;
  const char *heading; // written before the section's first line, so an empty one is left out
} Explainer;

PRINTF_LIKE(2) static void put_line(Explainer *explainer, const char *format, ...) {
  if (explainer->heading) put_format(explainer->out, "\n%s\n", explainer->heading);
  explainer->heading = NULL;
  put_string(explainer->out, "  ");
  va_list arguments;
  va_start(arguments, format);
  put_vformat(explainer->out, format, arguments);
  va_end(arguments);
  put_char(explainer->out, '\n');
}

static void put_fact(Explainer *explainer, const char *label, const char *text) {
  if (*text) put_line(explainer, "%-12s%s", label, text);
}

static const char *origin_text(const Explainer *explainer, const Record *record) {
  const Job *job = explainer->job;
  LocationList trail = record_trail(record);
  const char *place = location_text(job->diagnostics->sources, record_location(record));
  if (!trail.count) return place;
  return format_string(job->arena, "%s, from %s", place,
                       location_text(job->diagnostics->sources, LAST(trail)));
}

// The first ancestor to have the field from that very line is the class in which the line stands.
static const char *setter_of(const Job *job, const Record *record, Field field) {
  const char *verb = field.set_by_let ? "let" : "declared";
  RecordList ancestors = record_ancestors(record);
  FOR_EACH (const Record *const, ancestor, ancestors) {
    Field inherited;
    if (record_find_field(*ancestor, field.name, &inherited) && inherited.set_at == field.set_at)
      return format_string(job->arena, "%s in %s", verb, record_name(*ancestor));
  }
  return verb;
}

static void put_field(Explainer *explainer, const Record *record, Field field) {
  const Job *job = explainer->job;
  Buffer text = {.arena = job->arena};
  put_type(&text, field.type);
  put_format(&text, " %s = ", field.name);
  put_value(&text, field.value);
  put_char(&text, ';');
  put_line(explainer, "%-*s // %s, %s", COMMENT_COLUMN, buffer_string(&text),
           setter_of(job, record, field), location_text(job->diagnostics->sources, field.set_at));
}

static void explain_fields(Explainer *explainer, const Record *record) {
  const Job *job = explainer->job;
  put_format(explainer->out, "%s %s, %s\n", record_is_class(record) ? "class" : "def",
             record_name(record),
             location_text(job->diagnostics->sources, record_location(record)));
  LocationList trail = record_trail(record);
  FOR_EACH (const Location, step, trail)
    put_line(explainer, "made by the defm at %s", location_text(job->diagnostics->sources, *step));

  explainer->heading = "Classes";
  RecordList ancestors = record_ancestors(record);
  FOR_EACH (const Record *const, ancestor, ancestors)
    put_line(explainer, "%s, %s", record_name(*ancestor),
             location_text(job->diagnostics->sources, record_location(*ancestor)));

  explainer->heading = "Parameters";
  for (uint32_t i = 0; record_is_class(record) && i < class_parameter_count(record); i++)
    put_field(explainer, record, class_parameter_at(record, i));
  explainer->heading = "Fields";
  for (uint32_t i = 0; i < record_field_count(record); i++)
    put_field(explainer, record, record_field_at(record, i));
}

static void put_expansion(Explainer *explainer, const Expansion *expansion) {
  const Model *model = explainer->model;
  const char *guard = describe_guard(model, expansion->recipe, expansion->guard);
  const char *steps = describe_steps(model, expansion->recipe, "\n    ");
  put_line(explainer, "%s%s%s%s", origin_text(explainer, expansion->record),
           expansion->stage == TDB_BEFORE_ALLOCATION ? ", before allocation" : "",
           *guard ? ", when " : "", guard);
  put_line(explainer, "  %s", *steps ? steps : "nothing");
}

static bool is_selection(const Record *record) {
  return record_field(record, "PatternToMatch") ||
         (record_is_a(record, "Instruction") && !record_field(record, "ResultInst"));
}

static void explain_emitters(Explainer *explainer, const Instruction *instruction) {
  const Model *model = explainer->model;
  explainer->heading = "Also emitted by";
  FOR_EACH (const Recipe, recipe, model->recipes) {
    FOR_EACH (const Step, step, recipe->steps) {
      if (step->opcode != instruction->opcode || recipe->is_for_assembler ||
          is_selection(recipe->origin))
        continue;
      const Record *pseudo = value_def(record_field(recipe->origin, "Pseudo"));
      put_line(explainer, "%s, %s", describe_record(model, pseudo ? pseudo : recipe->origin),
               origin_text(explainer, recipe->origin));
      put_line(explainer, "  %s", step_to_string(model, recipe, step));
      break;
    }
  }
}

static void explain_instruction(Explainer *explainer, const Instruction *instruction) {
  static const char *const MEANINGS[] = {
      [MEANS_NOTHING] = "nothing that is known, so its rules are assumed",
      [MEANS_SEMANTICS] = "its Semantics",
      [MEANS_MACRO] = "the steps of its AssemblesTo",
      [MEANS_PATTERN] = "its Pattern; what that leaves unsaid is unknown",
      [MEANS_EXPANSIONS] = "its expansions",
  };
  const Model *model = explainer->model;
  explainer->heading = "As stated or inferred";
  put_fact(explainer, "flags", describe_flags(model, instruction->flags));
  put_fact(explainer, "writes", describe_registers(model, instruction->implicit_defs));
  put_fact(explainer, "reads", describe_registers(model, instruction->implicit_uses));
  put_fact(explainer, "bytes",
           instruction->size ? format_string(model->arena, "%u", instruction->size) : "");
  put_fact(explainer, "needs", describe_guard(model, 0, instruction->predicate));
  if (model->meanings)
    put_fact(explainer, "means", MEANINGS[meaning_of(model, instruction)->source]);
  if (model->encodings && encoding_of(model, instruction)->pieces.count) {
    put_string(explainer->out, "\nBits\n");
    put_bit_diagram(explainer->out, model, encoding_of(model, instruction), "  ");
  }

  explainer->heading = "Patterns";
  Selections selections = list_selections(model)[instruction_row(instruction)];
  FOR_EACH (const Selection, selection, selections) {
    put_line(explainer, "%s", origin_text(explainer, selection->record));
    put_line(explainer, "  %s", describe_dag(model, selection->source));
    if (selection->result) put_line(explainer, "  => %s", describe_dag(model, selection->result));
  }

  explainer->heading = "Expansions, of which the first that applies is taken";
  FOR_EACH (const Expansion, expansion, rewrites_of(model, instruction)->expansions)
    put_expansion(explainer, expansion);
  explain_emitters(explainer, instruction);
}

static void explain_overload(Explainer *explainer, Model *model, const Overload *overload) {
  explainer->heading = describe_declaration(model, overload);
  put_fact(explainer, "flags", describe_flags(model, overload->intrinsic->flags));
  put_fact(explainer, "needs", describe_guard(model, 0, overload_availability(model, overload)));
  put_fact(explainer, "means", describe_overload_meaning(model, overload));
  PatternList patterns = patterns_of_overload(model, overload);
  FOR_EACH (const Pattern *const, pattern, patterns) {
    put_line(explainer, "%s", origin_text(explainer, (*pattern)->record));
    put_line(explainer, "  %s => %s", tree_to_string(model, &(*pattern)->tree),
             describe_emitted(model, *pattern));
  }
}

static bool share_a_member(const RegisterClass *a, const RegisterClass *b) {
  FOR_EACH (const TdbRegister, member, a->members)
    if (class_has(b, *member)) return true;
  return false;
}

static void put_neighbour(Explainer *explainer, const RegisterClass *reg_class,
                          const RegisterClass *other) {
  const Model *model = explainer->model;
  const char *relation = "overlaps";
  if (is_directly_within(model, reg_class, other))
    relation = "is within";
  else if (is_directly_within(model, other, reg_class))
    relation = "contains";
  else if (is_subclass(reg_class, other) || is_subclass(other, reg_class) ||
           !share_a_member(reg_class, other))
    return;
  const char *added = describe_difference(model, other, reg_class);
  const char *lacking = describe_difference(model, reg_class, other);
  put_line(explainer, "%-12s%s, which %s%s%s%s%s", relation, other->name,
           *added     ? "adds "
           : *lacking ? ""
                      : "has the same members",
           added, *added && *lacking ? " and " : "", *lacking ? "lacks " : "", lacking);
}

static void explain_class(Explainer *explainer, const RegisterClass *reg_class) {
  const Model *model = explainer->model;
  explainer->heading = "Members, in the order of allocation";
  put_line(explainer, "%s", describe_registers(model, reg_class->members));
  put_line(explainer, "%u registers of %u bits%s%s", reg_class->members.count, reg_class->bits,
           reg_class->bank ? ", in the bank " : "", reg_class->bank ? reg_class->bank->name : "");

  explainer->heading = "Neighbours";
  FOR_EACH (const RegisterClass, other, model->classes) put_neighbour(explainer, reg_class, other);
  for (uint32_t index = 1; reg_class->members.count && index < model->sub_indices.count; index++) {
    const RegisterClass *parts = class_of_parts(model, reg_class, (TdbSubIndex)index);
    if (parts)
      put_line(explainer, "%-12s%s under %s", "has parts", parts->name,
               model->sub_indices.items[index].name);
  }
}

static void explain_register(Explainer *explainer, const Register *reg) {
  const Model *model = explainer->model;
  RegisterArray parts = {0};
  FOR_EACH (const TdbSubRegister, sub, reg->subs) PUSH(model->arena, parts, sub->reg);
  Buffer classes = {.arena = model->arena};
  FOR_EACH (const RegisterClass, reg_class, model->classes) {
    if (!class_has(reg_class, reg->id)) continue;
    put_separator(&classes, ", ");
    put_string(&classes, reg_class->name);
  }
  explainer->heading = "Neighbours";
  put_fact(explainer, "contains", describe_registers(model, parts));
  put_fact(explainer, "is part of", describe_registers(model, reg->supers));
  put_fact(explainer, "is in", buffer_string(&classes));
}

static bool has_place_in_model(const Job *job, const Record *record) {
  return !record_is_class(record) && defs_derived_from(job->records, "Target").count &&
         (record_is_a(record, "Instruction") || record_is_a(record, "RegisterClass") ||
          record_is_a(record, "Register") || record_is_a(record, "Intrinsic"));
}

static void explain_in_model(Explainer *explainer, const Record *record) {
  const Job *job = explainer->job;
  Model *model = job->read_model(job->records);
  explainer->model = model;
  if (!model) {
    // The fields are what someone who is chasing one of those errors came for.
    report_note(job->diagnostics, NOWHERE, "the target has errors, so only fields are explained");
    job->diagnostics->error_count = 0;
    return;
  }
  if (instruction_of(model, record)) explain_instruction(explainer, instruction_of(model, record));
  if (class_of(model, record)) explain_class(explainer, class_of(model, record));
  if (register_of(model, record)) explain_register(explainer, register_of(model, record));
  if (!intrinsic_of(model, record)) return;
  FOR_EACH (const Overload *const, overload, model->intrinsics->overloads)
    if ((*overload)->intrinsic->record == record) explain_overload(explainer, model, *overload);
}

static void report_unknown(const Job *job, Text name) {
  Speller speller = speller_for(name);
  const RecordList lists[] = {all_defs(job->records), all_classes(job->records)};
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    FOR_EACH (const Record *const, record, lists[i])
      speller_consider(&speller, text_of(record_name(*record)));
  report_error(job->diagnostics, NOWHERE, "no def or class is named '%s'%s", job->argument,
               did_you_mean(job->diagnostics, &speller));
}

void explain(const Job *job) {
  Text name = text_of(job->argument);
  const Record *record = find_latest_def(job->records, name);
  if (!record) record = find_latest_class(job->records, name);
  if (!record && is_generic(shared_opcode_named(job->argument))) {
    explain_legality(job, shared_opcode_named(job->argument));
    return;
  }
  if (!record) {
    report_unknown(job, name);
    return;
  }
  Explainer explainer = {.job = job, .out = &job->output->buffer};
  explain_fields(&explainer, record);
  if (has_place_in_model(job, record)) explain_in_model(&explainer, record);
}
