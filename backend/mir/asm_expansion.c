// Puts operands into a template, as the description's modifiers print them.
#include "mir/asm_template.h"
#include "mir/recipe.h"
#include "mir/registers.h"
#include "tdbackend/tables/assembly.h"
#include "tdbackend/tables/inline_assembly.h"

typedef struct Expander {
  const Function *function;
  const Instr *instr;
  AsmLines lines;
  Buffer text; // since the last name
} Expander;

static void end_text(Expander *expander) {
  Arena *arena = expander->function->arena;
  const char *text = text_to_string(arena, buffer_text(&expander->text));
  PUSH(arena, expander->lines.texts, text);
  expander->text.size = 0;
}

static void put_plainly(Expander *expander, const Operand *operand) {
  const Function *function = expander->function;
  Buffer *text = &expander->text;
  if (operand->kind == OPERAND_IMMEDIATE) {
    put_signed(text, operand->value);
  } else if (is_physical_operand(operand)) {
    put_string(text, function->target->assembly->register_prefix);
    put_string(text, register_info(function->target, operand->reg)->asm_name);
  } else if (operand->kind != OPERAND_REGISTER) {
    end_text(expander);
    PUSH(function->arena, expander->lines.names, *operand);
    if (operand->kind == OPERAND_BLOCK || !operand->value) return;
    if (operand->value > 0) put_char(text, '+');
    put_signed(text, operand->value);
  }
}

// Whether the modifier takes it. If so, `operands[0]` becomes what it prints.
static bool adapt_operand(const Function *function, const TdbAsmModifier *modifier,
                          Operand *operands) {
  Bindings bindings = {.operands = operands};
  if (!evaluate(function, modifier->guard, &bindings)) return false;
  if (modifier->place == TDB_ASM_NUMBER)
    operands->value = evaluate(function, modifier->value, &bindings);
  for (unsigned i = 0; i < modifier->register_count; i++) {
    if (!start_alike(function->target, operands->reg, modifier->registers[i])) continue;
    operands->reg = modifier->registers[i];
    return true;
  }
  return !modifier->register_count;
}

static void put_by_modifier(Expander *expander, const TdbAsmModifier *modifier,
                            const Operand *operands) {
  const TdbTarget *target = expander->function->target;
  for (const TdbAsmPart *part = modifier->parts;; part++) {
    put_string(&expander->text, part->text);
    switch (part->hole) {
    case TDB_HOLE_END: return;
    case TDB_HOLE_OPERAND: put_plainly(expander, &operands[0]); break;
    case TDB_HOLE_OFFSET: put_plainly(expander, &operands[1]); break;
    case TDB_HOLE_REGISTER_NAME:
      put_string(&expander->text, register_info(target, operands->reg)->asm_name);
      break;
    case TDB_HOLE_REGISTER_NUMBER:
      put_unsigned(&expander->text, register_info(target, operands->reg)->encoding);
      break;
    }
  }
}

static noreturn void refuse_modifier(const Expander *expander, const AsmPart *part,
                                     TdbAsmPlace place) {
  const Function *function = expander->function;
  const Operand *operand = &expander->instr->operands[part->operand];
  const char *what = place == TDB_ASM_NUMBER   ? "this number"
                     : place == TDB_ASM_SYMBOL ? "a symbol"
                     : place == TDB_ASM_MEMORY
                         ? "memory"
                         : register_info(function->target, operand->reg)->asm_name;
  fail_in(function, expander->instr->source,
          "the description of %s has no modifier '%.1s' that prints %s", function->target->name,
          &part->modifier, what);
}

static void put_operand(Expander *expander, const AsmPart *part) {
  const Function *function = expander->function;
  const Operand *own = &expander->instr->operands[part->operand];
  bool is_memory = part->kind == ASM_PART_MEMORY;
  if (is_virtual_operand(own) || own->kind == OPERAND_FRAME_OBJECT)
    fail_in(function, expander->instr->source,
            "inline assembly still names a virtual register or a frame object");
  if (own->kind == OPERAND_BLOCK) {
    put_plainly(expander, own);
    return;
  }
  TdbAsmPlace place = is_memory                        ? TDB_ASM_MEMORY
                      : own->kind == OPERAND_IMMEDIATE ? TDB_ASM_NUMBER
                      : own->kind == OPERAND_SYMBOL    ? TDB_ASM_SYMBOL
                                                       : TDB_ASM_REGISTER;
  const TdbInlineAssemblyTables *tables = function->target->inline_assembly;
  for (uint32_t row = tables->modifier_count; row--;) {
    const TdbAsmModifier *modifier = &tables->modifiers[row];
    Operand operands[] = {own[0], own[is_memory]};
    if (modifier->letter != part->modifier || modifier->place != place ||
        !adapt_operand(function, modifier, operands))
      continue;
    put_by_modifier(expander, modifier, operands);
    return;
  }
  refuse_modifier(expander, part, place);
}

AsmLines expand_template(const Function *function, const Instr *instr, uint32_t unique_number) {
  Expander expander = {function, instr, .text = {.arena = function->arena}};
  put_char(&expander.text, '\t');
  FOR_EACH (const AsmPart, part, template_of(instr)->parts) {
    put_string(&expander.text, part->text);
    if (part->kind == ASM_PART_UNIQUE_NUMBER)
      put_unsigned(&expander.text, unique_number);
    else if (part->kind != ASM_PART_END)
      put_operand(&expander, part);
  }
  put_char(&expander.text, '\n');
  end_text(&expander);
  PUSH(function->arena, expander.lines.texts, NULL);
  return expander.lines;
}
