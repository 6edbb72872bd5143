// How the templates of inline assembly print their operands.
#include "tdgen/model/instructions/assembly.h"
#include "tdgen/model/instructions/inline_assembly.h"

typedef struct ModifierKind {
  const char *class_name;
  TdbAsmPlace place;
  const char *operands[3];                         // of its guard, then null
  const char *holes[TDB_HOLE_REGISTER_NUMBER + 1]; // their names in its text
  const char *hole_list;
} ModifierKind;

static const ModifierKind KINDS[] = {
    {"RegisterModifier",
     TDB_ASM_REGISTER,
     {"x"},
     {[TDB_HOLE_OPERAND] = "x",
      [TDB_HOLE_REGISTER_NAME] = "name",
      [TDB_HOLE_REGISTER_NUMBER] = "number"},
     "$x, $name and $number"},
    {"NumberModifier", TDB_ASM_NUMBER, {"x"}, {[TDB_HOLE_OPERAND] = "x"}, "$x"},
    {"SymbolModifier", TDB_ASM_SYMBOL, {"x"}, {[TDB_HOLE_OPERAND] = "x"}, "$x"},
    {"MemoryModifier",
     TDB_ASM_MEMORY,
     {"base", "offset"},
     {[TDB_HOLE_OPERAND] = "base", [TDB_HOLE_OFFSET] = "offset"},
     "$base and $offset"},
};

static TdbAsmHole hole_named(const ModifierKind *kind, Text name) {
  for (TdbAsmHole hole = TDB_HOLE_OPERAND; hole < COUNT_OF(kind->holes); hole++)
    if (kind->holes[hole] && text_is(name, kind->holes[hole])) return hole;
  return TDB_HOLE_END;
}

static const TdbAsmPart *read_parts(const Model *model, const Record *def,
                                    const ModifierKind *kind) {
  Template written = parse_template(model, def, string_field(model, def, "Text"));
  TdbAsmPart *parts = NEW_ARRAY(model->arena, TdbAsmPart, written.count);
  for (uint32_t i = 0; i < written.count; i++) {
    Text name = written.items[i].name;
    parts[i] = (TdbAsmPart){written.items[i].text, hole_named(kind, name)};
    if (name.size && !parts[i].hole)
      error_at(model, def,
               "the Text has $%.*s; that of a %s can hold only %s, and $$ for a dollar sign",
               TEXT_ARGS(name), kind->class_name, kind->hole_list);
  }
  return parts;
}

static bool has_register(const TdbAsmModifier *row, TdbRegister reg) {
  for (unsigned i = 0; i < row->register_count; i++)
    if (row->registers[i] == reg) return true;
  return !row->register_count;
}

static bool hides(const TdbAsmModifier *later, const TdbAsmModifier *earlier) {
  if (later->letter != earlier->letter || later->place != earlier->place ||
      (later->guard != EXPR_TRUE && later->guard != earlier->guard))
    return false;
  for (unsigned i = 0; i < earlier->register_count; i++)
    if (!has_register(later, earlier->registers[i])) return false;
  return earlier->register_count || !later->register_count;
}

static const SourceFile *file_of(const Model *model, const Record *def) {
  return place_of(model->diagnostics->sources, record_location(def)).file;
}

// A file may overrule one that it includes, but within one file that is a slip.
static void add_modifier(Model *model, const Record *def, TdbAsmModifier row) {
  FOR_EACH (const AsmModifier, earlier, model->inline_assembly->modifiers) {
    if (!hides(&row, &earlier->row) || file_of(model, def) != file_of(model, earlier->record))
      continue;
    error_at(model, earlier->record,
             "this never prints the modifier \"%.1s\", since a later def takes all its operands; "
             "put the general case first, or remove one",
             &row.letter);
    note_at(model, def, "this is the later one");
  }
  PUSH(model->arena, model->inline_assembly->modifiers, (AsmModifier){row, def});
}

static bool is_letter(char c) { return lower_case(c) >= 'a' && lower_case(c) <= 'z'; }

static void read_modifier(Model *model, const Record *def) {
  const ModifierKind *kind = KINDS;
  while (kind < KINDS + COUNT_OF(KINDS) && !record_is_a(def, kind->class_name)) kind++;
  if (kind == KINDS + COUNT_OF(KINDS)) {
    error_at(model, def,
             "this does not say what it prints; make it a RegisterModifier, NumberModifier, "
             "SymbolModifier or MemoryModifier");
    return;
  }
  Scope scope = scope_of_names(model, def, kind->operands);
  TdbAsmModifier row = {.place = kind->place, .parts = read_parts(model, def, kind)};
  row.guard = compile_guard(model, &scope, record_field(def, "Guard"));
  if (row.place == TDB_ASM_NUMBER)
    row.value = compile_guard(model, &scope, record_field(def, "Value"));
  if (row.place == TDB_ASM_REGISTER && !record_is_a(def, "AnyRegisterModifier")) {
    RegisterArray registers = evaluate_registers(model, dag_field(model, def, "Registers"), def);
    row.registers = registers.items;
    row.register_count = (uint16_t)registers.count;
    if (!registers.count)
      error_at(model, def, "this names no register; name some, or make it an AnyRegisterModifier");
  }

  StringList letters = string_list_field(model, def, "Letters");
  if (!letters.count) error_at(model, def, "this has no Letters; write [\"\"] for no modifier");
  FOR_EACH (const char *const, letter, letters) {
    row.letter = **letter;
    if (row.letter && (!is_letter(row.letter) || (*letter)[1]))
      error_at(model, def, "'%s' is no modifier; write one letter, or \"\" for none", *letter);
    else
      add_modifier(model, def, row);
  }
}

void read_asm_modifiers(Model *model) {
  model->inline_assembly = NEW(model->arena, InlineAssemblyModel);
  read_each(model, "AsmModifier", read_modifier);
}
