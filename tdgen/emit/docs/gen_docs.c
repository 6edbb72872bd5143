#include "tdgen/emit/docs/gen_docs.h"

#include "tdgen/emit/describe.h"
#include "tdgen/emit/docs/bit_diagram.h"
#include "tdgen/emit/docs/markdown.h"
#include "tdgen/emit/docs/overloads.h"
#include "tdgen/emit/docs/selections.h"
#include "tdgen/emit/docs/vector_rules.h"
#include "tdgen/model/encodings/aliases.h"

static const char *number_or_blank(const Model *model, unsigned number) {
  return number ? format_string(model->arena, "%u", number) : "";
}

static const char *field_text(const Model *model, const Record *record, const char *name) {
  const Value *value = record_field(record, name);
  if (value_kind(value) == VALUE_UNSET) return "";
  return value_string(value) ? value_string(value) : describe_dag(model, value);
}

static const char *feature_names(const Model *model, TdbFeatures features) {
  Buffer names = {.arena = model->arena};
  FOR_EACH (const Feature, feature, model->features) {
    if (!(features & feature->bit)) continue;
    put_separator(&names, ", ");
    put_string(&names, feature->name);
  }
  return buffer_string(&names);
}

static void put_subtargets(Buffer *out, const Model *model) {
  MarkdownTable features = {out, "Features", "`-mattr` | Meaning | Implies", false};
  FOR_EACH (const Feature, feature, model->features) {
    begin_table_row(&features);
    put_code_cell(&features, feature->name);
    put_text_cell(&features, field_text(model, feature->record, "Desc"));
    put_code_cell(&features, feature_names(model, feature->implies & ~feature->bit));
    end_table_row(&features);
  }
  MarkdownTable processors = {out, "Processors", "`-mcpu` | Features", false};
  FOR_EACH (const Processor, processor, model->processors) {
    begin_table_row(&processors);
    put_code_cell(&processors, processor->name);
    put_code_cell(&processors, feature_names(model, processor->features));
    end_table_row(&processors);
  }
}

static void put_classes(Buffer *out, const Model *model) {
  MarkdownTable table = {out, "Register classes", "Class | Bits | Bank | Types | Members", false};
  FOR_EACH (const RegisterClass, reg_class, model->classes) {
    if (!reg_class->id) continue;
    begin_table_row(&table);
    put_code_cell(&table, reg_class->name);
    put_text_cell(&table, number_or_blank(model, reg_class->bits));
    put_text_cell(&table, reg_class->bank ? reg_class->bank->name : "");
    put_code_cell(&table, describe_class_types(model, reg_class));
    put_code_cell(&table, describe_registers(model, reg_class->members));
    end_table_row(&table);
  }
}

static void put_ranges(Buffer *out, const Model *model) {
  MarkdownTable table = {out, "Numbers in operands", "Operand | Bits | Scale | Test", false};
  FOR_EACH (const OperandType, type, model->operand_types) {
    if (!type->bits && !type->test) continue;
    begin_table_row(&table);
    put_code_cell(&table, record_name(type->record));
    put_text_cell(&table, type->bits ? format_string(model->arena, "%u, %s", type->bits,
                                                     type->is_signed ? "signed" : "unsigned")
                                     : "");
    put_text_cell(&table, number_or_blank(model, type->scale > 1 ? type->scale : 0));
    put_code_cell(&table, field_text(model, type->record, "Test"));
    end_table_row(&table);
  }
}

static const char *operand_lines(const Model *model, const Instruction *instruction) {
  Buffer lines = {.arena = model->arena};
  for (uint32_t i = 0; i < instruction->operands.count; i++) {
    const DeclaredOperand *operand = &instruction->operands.items[i];
    put_separator(&lines, i == instruction->declared_result_count ? " =\n" : ", ");
    put_format(&lines, "%s:$%s", record_name(operand->record), operand->name);
  }
  return buffer_string(&lines);
}

static void add_property(Buffer *lines, const char *label, const char *text) {
  if (!*text) return;
  put_separator(lines, "\n");
  put_format(lines, "%s%s", label, text);
}

static const char *property_lines(const Model *model, const Instruction *instruction) {
  Buffer lines = {.arena = model->arena};
  add_property(&lines, "", describe_flags(model, instruction->flags & ~(TdbInstrFlags)TDB_PSEUDO));
  add_property(&lines, "writes ", describe_registers(model, instruction->implicit_defs));
  add_property(&lines, "reads ", describe_registers(model, instruction->implicit_uses));
  add_property(&lines, "", field_text(model, instruction->record, "Constraints"));
  add_property(&lines, "needs ", describe_guard(model, 0, instruction->predicate));
  return buffer_string(&lines);
}

static const char *source_lines(const Model *model, Selections selections) {
  Buffer lines = {.arena = model->arena};
  FOR_EACH (const Selection, selection, selections)
    add_property(&lines, "", describe_dag(model, selection->source));
  return buffer_string(&lines);
}

static void put_instructions(Buffer *out, const Model *model) {
  const Selections *selections = list_selections(model);
  MarkdownTable table = {out, "Instructions",
                         "Name | Operands | Assembly | Properties | Selected for", false};
  FOR_EACH (const Instruction, instruction, model->instructions) {
    begin_table_row(&table);
    put_code_cell(&table, instruction->name);
    put_code_cell(&table, operand_lines(model, instruction));
    if (instruction->flags & TDB_PSEUDO)
      put_text_cell(&table, "pseudo");
    else
      put_code_cell(&table, field_text(model, instruction->record, "AsmString"));
    put_code_cell(&table, property_lines(model, instruction));
    put_code_cell(&table, source_lines(model, *selections++));
    end_table_row(&table);
  }
}

static void put_intrinsics(Buffer *out, Model *model) {
  MarkdownTable table = {out, "Intrinsics", "In LLVM IR | Properties | Selected as", false};
  if (!model->intrinsics) return;
  FOR_EACH (const Overload *const, overload, model->intrinsics->overloads) {
    Buffer properties = {.arena = model->arena}, results = properties;
    add_property(&properties, "", describe_flags(model, (*overload)->intrinsic->flags));
    add_property(&properties, "needs ",
                 describe_guard(model, 0, overload_availability(model, *overload)));
    PatternList patterns = patterns_of_overload(model, *overload);
    FOR_EACH (const Pattern *const, pattern, patterns)
      if (!(*pattern)->is_commuted) add_property(&results, "", describe_emitted(model, *pattern));
    begin_table_row(&table);
    put_code_cell(&table, describe_declaration(model, *overload));
    put_code_cell(&table, buffer_string(&properties));
    put_code_cell(&table, buffer_string(&results));
    end_table_row(&table);
  }
}

static void put_encodings(Buffer *out, const Model *model) {
  const char *heading = "\n## Encodings\n";
  FOR_EACH (const Instruction, instruction, model->instructions) {
    if (!model->encodings || !encoding_of(model, instruction)->pieces.count) continue;
    put_format(out, "%s\n### ", heading);
    put_markdown_text(out, text_of(instruction->name));
    put_string(out, "\n\n");
    size_t start = out->size;
    put_bit_diagram(out, model, encoding_of(model, instruction), "    ");
    if (out->size == start) put_string(out, "It takes no room.\n");
    heading = "";
  }
}

static void put_alias(MarkdownTable *table, const Model *model, const char *kind,
                      const char *written, TdbRecipeId recipe, TdbExprId guard) {
  begin_table_row(table);
  put_text_cell(table, kind);
  put_code_cell(table, written);
  put_code_cell(table, describe_steps(model, recipe, "\n"));
  put_code_cell(table, describe_guard(model, recipe, guard));
  end_table_row(table);
}

static void put_aliases(Buffer *out, const Model *model) {
  MarkdownTable table = {out, "In the assembler", "Kind | Written | Instructions | When", false};
  if (!model->aliases) return;
  FOR_EACH (const Instruction, instruction, model->instructions)
    if (aliases_of(model, instruction)->macro)
      put_alias(&table, model, "macro", field_text(model, instruction->record, "AsmString"),
                aliases_of(model, instruction)->macro, EXPR_TRUE);
  FOR_EACH (const Alias, alias, model->aliases->aliases)
    if (alias->recipe)
      put_alias(&table, model, alias->text ? "alias" : "shorter form",
                field_text(model, alias->shape.record, "AsmString"), alias->recipe, alias->guard);
}

static void put_expansions(Buffer *out, const Model *model) {
  MarkdownTable table = {out, "Expansions", "Of | Allocation | When | Steps", false};
  FOR_EACH (const Instruction, instruction, model->instructions) {
    FOR_EACH (const Expansion, expansion, rewrites_of(model, instruction)->expansions) {
      begin_table_row(&table);
      put_code_cell(&table, instruction->name);
      put_text_cell(&table, expansion->stage == TDB_BEFORE_ALLOCATION ? "before" : "after");
      put_code_cell(&table, describe_guard(model, expansion->recipe, expansion->guard));
      put_code_cell(&table, describe_steps(model, expansion->recipe, "\n"));
      end_table_row(&table);
    }
  }
}

static void put_moves(Buffer *out, const Model *model) {
  MarkdownTable copies = {out, "Copies", "To | From | When | Steps", false};
  FOR_EACH (const CopyRule, rule, model->rewrites.copies) {
    begin_table_row(&copies);
    put_code_cell(&copies, rule->to->name);
    put_code_cell(&copies, rule->from->name);
    put_code_cell(&copies, describe_guard(model, rule->recipe, rule->guard));
    put_code_cell(&copies, describe_steps(model, rule->recipe, "\n"));
    end_table_row(&copies);
  }
  MarkdownTable spills = {out, "Spills", "Class | Store | Load", false};
  FOR_EACH (const SpillRule, rule, model->rewrites.spills) {
    begin_table_row(&spills);
    put_code_cell(&spills, rule->reg_class->name);
    put_code_cell(&spills, describe_steps(model, rule->store, "\n"));
    put_code_cell(&spills, describe_steps(model, rule->load, "\n"));
    end_table_row(&spills);
  }
}

void gen_docs(const Job *job) {
  Model *model = job->read_model(job->records);
  if (!model) return;
  Buffer *out = &job->output->buffer;
  put_string(out, "# ");
  put_markdown_text(out, text_of(model->name));
  put_string(out, "\n\nGenerated by `tdgen --gen-docs`.\n");
  put_subtargets(out, model);
  put_classes(out, model);
  put_ranges(out, model);
  put_instructions(out, model);
  put_intrinsics(out, model);
  put_vector_operations(out, model);
  put_expansions(out, model);
  put_moves(out, model);
  put_aliases(out, model);
  put_encodings(out, model);
}
