// The part `recipes`: tdbackend/tables/recipes.h.
#include "tdgen/emit/c/gen_c.h"

// Of a comment that spells out a step or an operand.
enum { MAX_COMMENT_SIZE = 100 };

static const char *const SOURCE_KINDS[] = {
    NAMED(TDB_FROM_BOUND),      NAMED(TDB_FROM_TEMPORARY), NAMED(TDB_FROM_REGISTER),
    NAMED(TDB_FROM_EXPRESSION), NAMED(TDB_FROM_POOL),      NAMED(TDB_FROM_LABEL),
    NAMED(TDB_FROM_EXTERNAL),
};
static const char *const STAGES[] = {NAMED(TDB_AFTER_ALLOCATION), NAMED(TDB_BEFORE_ALLOCATION)};

static const char *shortened(const Model *model, const char *text) {
  if (strlen(text) <= MAX_COMMENT_SIZE) return text;
  return format_string(model->arena, "%.*s...", MAX_COMMENT_SIZE, text);
}

void write_source(CWriter *writer, const Recipe *recipe, TdbSource source) {
  begin_row(writer);
  begin_struct(writer);
  write_member(writer, "kind", SOURCE_KINDS[source.kind]);
  write_member(writer, "index",
               source.kind == TDB_FROM_REGISTER ? c_register(writer, source.index)
                                                : c_int64(writer, source.index));
  write_number(writer, "expression", source.expression);
  write_member(writer, "reg_class", c_class(writer, source.reg_class));
  write_member(writer, "sub_index", c_sub_index(writer, source.sub_index));
  write_member(writer, "relocation", c_relocation(writer, source.relocation));
  end_struct(writer);
  end_row(writer, shortened(writer->model, source_to_string(writer->model, recipe, source)));
}

// Steps with the same operands share them. Gives each step's first source, in the steps' order.
static IndexArray write_sources(CWriter *writer) {
  const Model *model = writer->model;
  IndexArray starts = {0};
  NameMap known = {0};
  begin_table(writer, "TdbSource", "recipe_sources");
  FOR_EACH (const Recipe, recipe, model->recipes) {
    FOR_EACH (const Step, step, recipe->steps) {
      Buffer key = {.arena = model->arena};
      FOR_EACH (const TdbSource, source, step->sources) {
        const uint16_t fields[] = {source->kind,      source->index,     source->expression,
                                   source->reg_class, source->sub_index, source->relocation};
        put_bytes(&key, (const char *)fields, sizeof fields);
      }
      uint32_t *start = name_map_slot(model->arena, &known, buffer_text(&key));
      if (!*start) {
        *start = writer->row_count + 1;
        FOR_EACH (const TdbSource, source, step->sources) write_source(writer, recipe, *source);
      }
      PUSH(model->arena, starts, *start - 1);
    }
  }
  end_table(writer);
  return starts;
}

static void write_steps(CWriter *writer, IndexArray source_starts) {
  const Model *model = writer->model;
  begin_table(writer, "TdbStep", "recipe_steps");
  FOR_EACH (const Recipe, recipe, model->recipes) {
    FOR_EACH (const Step, step, recipe->steps) {
      begin_row(writer);
      begin_struct(writer);
      write_member(writer, "opcode", c_opcode(writer, step->opcode));
      write_number(writer, "guard", step->guard);
      write_number(writer, "first_source", source_starts.items[writer->row_count]);
      write_number(writer, "source_count", step->sources.count);
      end_struct(writer);
      end_row(writer, shortened(model, step_to_string(model, recipe, step)));
    }
  }
  end_table(writer);
}

static void write_recipes(CWriter *writer) {
  uint32_t steps = 0;
  begin_table(writer, "TdbRecipe", "recipes");
  FOR_EACH (const Recipe, recipe, writer->model->recipes) {
    begin_row(writer);
    put_format(writer->out, "[%u] = ", writer->row_count);
    begin_struct(writer);
    write_number(writer, "first_step", steps);
    write_number(writer, "step_count", recipe->steps.count);
    write_number(writer, "temporary_count", recipe->temporary_count);
    write_number(writer, "label_count", recipe->label_count);
    write_number(writer, "stays_whole", recipe->stays_whole);
    if (recipe->origin) write_member(writer, "origin", c_origin(writer, recipe->origin));
    end_struct(writer);
    end_row(writer, recipe->origin ? NULL : "none");
    steps += recipe->steps.count;
  }
  end_table(writer);
}

static void write_expansions(CWriter *writer) {
  const Model *model = writer->model;
  begin_table(writer, "TdbExpansion", "expansions");
  write_row(writer, "none", "{0}");
  FOR_EACH (const Instruction, pseudo, model->instructions) {
    FOR_EACH (const Expansion, expansion, rewrites_of(model, pseudo)->expansions) {
      write_row(writer,
                format_string(model->arena, "%s: %s", pseudo->name,
                              record_label(writer, expansion->record)),
                "{.stage = %s, .guard = %u, .recipe = %u}", STAGES[expansion->stage],
                expansion->guard, expansion->recipe);
    }
  }
  fits_table(model, writer->row_count, UINT16_MAX, "expansions", NULL);
  end_table(writer);
}

static void write_rewrites(CWriter *writer) {
  uint32_t first = 1;
  begin_table(writer, "TdbRewrites", "rewrites");
  FOR_EACH (const Instruction, instruction, writer->model->instructions) {
    const InstructionRewrites *rewrites = rewrites_of(writer->model, instruction);
    begin_row(writer);
    begin_struct(writer);
    write_number(writer, "first_expansion", rewrites->expansions.count ? first : 0);
    write_number(writer, "expansion_count", rewrites->expansions.count);
    write_number(writer, "inverse", rewrites->inverse);
    end_struct(writer);
    end_row(writer, instruction->name);
    first += rewrites->expansions.count;
  }
  end_table(writer);
}

static void write_copies(CWriter *writer) {
  begin_table(writer, "TdbCopyRule", "copies");
  FOR_EACH (const CopyRule, rule, writer->model->rewrites.copies) {
    write_row(writer, record_label(writer, rule->record),
              "{.to = %s, .from = %s, .guard = %u, .recipe = %u, .cost = %u}",
              c_class(writer, rule->to->id), c_class(writer, rule->from->id), rule->guard,
              rule->recipe, rule->cost);
  }
  end_table(writer);
}

static void write_spills(CWriter *writer) {
  const Model *model = writer->model;
  begin_table(writer, "TdbSpillRule", "spills");
  FOR_EACH (const RegisterClass, reg_class, model->classes) {
    const SpillRule *rule = find_spill_rule(model, reg_class);
    if (rule)
      write_row(writer,
                format_string(model->arena, "%s: %s", reg_class->name,
                              record_label(writer, rule->record)),
                "{.store = %u, .load = %u}", rule->store, rule->load);
    else
      write_row(writer, reg_class->id ? reg_class->name : "none", "{0}");
  }
  end_table(writer);
}

void write_recipe_tables(CWriter *writer) {
  const Model *model = writer->model;
  write_heading(writer,
                "Recipes: the results of patterns, expansions, copies, spills and frame code");
  write_steps(writer, write_sources(writer));
  write_recipes(writer);
  write_expansions(writer);
  write_rewrites(writer);
  write_copies(writer);
  write_spills(writer);
  begin_table(writer, "char *const", "externals");
  FOR_EACH (const char *, name, model->externals)
    write_row(writer, NULL, "%s", c_string(writer, *name));
  end_table(writer);
  put_format(writer->out,
             "\nstatic const TdbRecipeTables recipes_tables = {\n"
             "    .recipes = recipes,\n"
             "    .steps = recipe_steps,\n"
             "    .sources = recipe_sources,\n"
             "    .expansions = expansions,\n"
             "    .rewrites = rewrites,\n"
             "    .copies = copies,\n"
             "    .spills = spills,\n"
             "    .externals = externals,\n"
             "    .recipe_count = %u,\n"
             "    .copy_count = %u,\n"
             "    .jump = %u,\n"
             "    .long_jump = %u,\n"
             "};\n",
             model->recipes.count, model->rewrites.copies.count, model->rewrites.jump,
             model->rewrites.long_jump);
}
