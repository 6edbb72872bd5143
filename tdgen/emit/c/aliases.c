// The part `aliases`: tdbackend/tables/aliases.h.
#include "tdgen/model/encodings/aliases.h"
#include "tdgen/emit/c/gen_c.h"

static void write_aliases(CWriter *writer) {
  const Model *model = writer->model;
  const AliasModel *aliases = model->aliases;
  SharedLists operands = {0};
  uint32_t *starts = NEW_ARRAY(model->arena, uint32_t, aliases->aliases.count), recovered = 0;
  begin_table(writer, "TdbOperandInfo", "alias_operands");
  for (uint32_t row = 1; row < aliases->aliases.count; row++)
    starts[row] = write_operand_list(writer, &operands, &aliases->aliases.items[row].shape);
  end_list_table(writer);

  begin_table(writer, "TdbExprId", "recovered_operands");
  FOR_EACH (const Alias, alias, aliases->aliases) {
    for (uint32_t i = 0; i < alias->recovered.count; i++)
      write_item(writer, i, c_int64(writer, alias->recovered.items[i]));
    if (alias->recovered.count) end_row(writer, record_label(writer, alias->shape.record));
  }
  end_list_table(writer);

  begin_table(writer, "TdbAlias", "instruction_aliases");
  FOR_EACH (const Alias, alias, aliases->aliases) {
    begin_row(writer);
    begin_struct(writer);
    write_slice(writer, "operands", "operand_count", "alias_operands", *starts++,
                alias->shape.slots.count);
    write_number(writer, "guard", alias->guard);
    write_number(writer, "recipe", alias->recipe);
    write_number(writer, "text", alias->text);
    if (alias->recovered.count)
      write_member(writer, "recovered",
                   format_string(writer->model->arena, "&recovered_operands[%u]", recovered));
    recovered += alias->recovered.count;
    end_struct(writer);
    end_row(writer, alias->recipe ? record_label(writer, alias->shape.record) : "none");
  }
  end_table(writer);
}

static void write_alias_list(CWriter *writer, IndexArray rows, const Instruction *instruction) {
  for (uint32_t i = 0; i < rows.count; i++) write_item(writer, i, c_int64(writer, rows.items[i]));
  if (rows.count) end_row(writer, instruction->name);
}

static void write_aliases_by_instruction(CWriter *writer) {
  const Model *model = writer->model;
  begin_table(writer, "TdbAliasId", "alias_lists");
  FOR_EACH (const Instruction, instruction, model->instructions) {
    write_alias_list(writer, aliases_of(model, instruction)->shorter_forms, instruction);
    write_alias_list(writer, aliases_of(model, instruction)->printed, instruction);
  }
  end_table(writer);

  uint32_t next = 0;
  begin_table(writer, "TdbInstructionAliases", "aliases_by_instruction");
  FOR_EACH (const Instruction, instruction, model->instructions) {
    const InstructionAliases *own = aliases_of(model, instruction);
    begin_row(writer);
    begin_struct(writer);
    write_number(writer, "macro", own->macro);
    write_number(writer, "longer_form", own->longer_form);
    write_number(writer, "first_shorter", own->shorter_forms.count ? next : 0);
    write_number(writer, "shorter_count", own->shorter_forms.count);
    next += own->shorter_forms.count;
    write_number(writer, "first_printed", own->printed.count ? next : 0);
    write_number(writer, "printed_count", own->printed.count);
    next += own->printed.count;
    end_struct(writer);
    end_row(writer, instruction->name);
  }
  end_table(writer);
}

static void write_mnemonics(CWriter *writer) {
  const Model *model = writer->model;
  begin_table(writer, "TdbCandidate", "mnemonic_candidates");
  FOR_EACH (const Mnemonic, mnemonic, model->aliases->mnemonics) {
    for (uint32_t i = 0; i < mnemonic->candidates.count; i++) {
      TdbCandidate candidate = mnemonic->candidates.items[i];
      write_item(writer, i,
                 candidate.alias
                     ? format_string(model->arena, "{.alias = %u}", candidate.alias)
                     : format_string(model->arena, "{%s, 0}", c_opcode(writer, candidate.opcode)));
    }
    end_row(writer, mnemonic->word);
  }
  end_table(writer);

  uint32_t first = 0;
  begin_table(writer, "TdbMnemonic", "mnemonics");
  FOR_EACH (const Mnemonic, mnemonic, model->aliases->mnemonics) {
    write_row(writer, NULL, "{%s, %u, %u, %s}", c_string(writer, mnemonic->word), first,
              mnemonic->candidates.count, c_bool(mnemonic->is_open));
    first += mnemonic->candidates.count;
  }
  end_table(writer);

  begin_table(writer, "TdbMnemonicAlias", "mnemonic_aliases");
  FOR_EACH (const TdbMnemonicAlias, alias, model->aliases->mnemonic_aliases)
    write_row(writer, NULL, "{%s, %s}", c_string(writer, alias->from), c_string(writer, alias->to));
  end_table(writer);
}

static uint32_t write_register_names(CWriter *writer) {
  begin_table(writer, "TdbRegisterAlias", "other_register_names");
  FOR_EACH (const Register, reg, writer->model->registers)
    FOR_EACH (const char *const, name, reg->other_asm_names)
      write_row(writer, NULL, "{%s, %s}", c_string(writer, *name), c_register(writer, reg->id));
  uint32_t count = writer->row_count;
  end_table(writer);
  return count;
}

void write_alias_tables(CWriter *writer) {
  const AliasModel *aliases = writer->model->aliases;
  write_heading(writer, "Aliases, shorter forms and mnemonics");
  write_aliases(writer);
  write_aliases_by_instruction(writer);
  write_mnemonics(writer);
  uint32_t register_name_count = write_register_names(writer);
  put_format(writer->out,
             "\nstatic const TdbAliasTables aliases_tables = {\n"
             "    .aliases = instruction_aliases,\n"
             "    .by_instruction = aliases_by_instruction,\n"
             "    .alias_lists = alias_lists,\n"
             "    .candidates = mnemonic_candidates,\n"
             "    .mnemonics = mnemonics,\n"
             "    .mnemonic_aliases = mnemonic_aliases,\n"
             "    .register_names = other_register_names,\n"
             "    .mnemonic_count = %u,\n"
             "    .mnemonic_alias_count = %u,\n"
             "    .register_name_count = %u,\n"
             "};\n",
             aliases->mnemonics.count, aliases->mnemonic_aliases.count, register_name_count);
}
