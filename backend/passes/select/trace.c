#include "passes/select/trace.h"

#include "mir/text/printer.h"
#include "passes/select/lowered.h"
#include "passes/select/mismatch.h"
#include "support/spelling.h"

struct Trace {
  Function *function;
  ARRAY(Text) entries; // the last instruction's first
};

Trace *start_trace(Function *function) {
  const SelectionQuestions *asked = &function->module->selection;
  Text name = symbol_of(function->module, function->symbol)->name;
  if (!asked->traces && !asked->why_not) return NULL;
  if (asked->traced_function && !text_is(name, asked->traced_function)) return NULL;
  Trace *trace = NEW(function->arena, Trace);
  trace->function = function;
  return trace;
}

// Unlike MIR, this shows each input's bank, and a constant as its number.
static void put_operand(Buffer *out, const Function *function, const Operand *operand) {
  int64_t number = operand->value;
  if (operand->kind == OPERAND_IMMEDIATE || (is_virtual_operand(operand) && !operand->is_def &&
                                             is_constant(function, operand->reg, &number))) {
    put_signed(out, number);
  } else if (is_virtual_operand(operand)) {
    const VirtualRegister *value = virtual_of(function, operand->reg);
    put_format(out, "%%%u:%s(", virtual_index(operand->reg),
               function->target->registers->banks[value->bank].name);
    put_mir_type(out, type_in(function, value));
    put_string(out, ")");
  } else if (operand->kind == OPERAND_SYMBOL) {
    put_format(out, "@%.*s", TEXT_ARGS(symbol_of(function->module, operand->symbol)->name));
  } else if (operand->kind == OPERAND_BLOCK) {
    put_format(out, "%%bb.%u", operand->block->id);
  } else if (operand->kind == OPERAND_FRAME_OBJECT) {
    put_format(out, "%%stack.%u", operand->frame_object);
  } else {
    put_format(out, "$%s", function->target->registers->registers[operand->reg].name);
  }
}

static const char *instr_text(const Function *function, const Instr *instr) {
  Buffer out = {.arena = function->arena};
  uint32_t results = result_count(instr);
  for (uint32_t i = 0; i < results; i++) {
    put_operand(&out, function, &instr->operands[i]);
    put_string(&out, i + 1 < results ? ", " : " = ");
  }
  put_string(&out, operation_name(function, instr));
  for (uint32_t i = results; i < explicit_operand_count(instr); i++) {
    put_string(&out, i > results ? ", " : " ");
    put_operand(&out, function, &instr->operands[i]);
  }
  return buffer_string(&out);
}

// Whether `record` is among the winner and its forms. If `out` is not null, lists the forms there.
static bool visit_forms(const Matcher *matcher, const Match *match, const char *record,
                        Buffer *out) {
  const TdbSelectorTables *tables = matcher->tables;
  const TdbTarget *target = matcher->function->target;
  bool has_won =
      record && pattern_names(target, &tables->patterns[match->accepted->operand], record);
  for (unsigned depth = 0; depth < match->accepted->depth; depth++) {
    const TdbMatchRow *row = match->passed[depth];
    if (row->op != TDB_MATCH_COMPLEX) continue;
    const Match *inner = match->inner[row->slot];
    if (out)
      put_format(out, "    %s: pattern %u, %s\n", tables->complex_patterns[row->operand].name,
                 inner->accepted->operand,
                 describe_pattern(matcher->function, &tables->patterns[inner->accepted->operand]));
    has_won |= visit_forms(matcher, inner, record, out);
  }
  return has_won;
}

static const char *why_not(const Matcher *matcher, const Match *match, const char *record) {
  const Function *function = matcher->function;
  if (visit_forms(matcher, match, record, NULL)) return NULL;
  Mismatch mismatch = find_mismatch(matcher, record);
  if (!mismatch.pattern) return NULL;
  const char *reason = mismatch.reason;
  if (!reason)
    reason = format_string(
        function->arena, "it matches, but %s comes first",
        describe_pattern(function, &matcher->tables->patterns[match->accepted->operand]));
  return format_string(function->arena, "    not %s: %s\n",
                       describe_pattern(function, mismatch.pattern), reason);
}

void trace_match(Trace *trace, const Matcher *matcher, const Match *match) {
  const Function *function = trace->function;
  const SelectionQuestions *asked = &function->module->selection;
  const char *refusal = asked->why_not ? why_not(matcher, match, asked->why_not) : NULL;
  if (!refusal && !asked->traces) return;
  Buffer out = {.arena = function->arena};
  put_format(&out, "  %s\n", instr_text(function, matcher->root));
  for (unsigned i = 0; i < match->partner_count; i++)
    put_format(&out, "  with %s\n", instr_text(function, match->partners[i]));
  if (asked->traces) {
    unsigned id = match->accepted->operand;
    put_format(&out, "    pattern %u, %s\n", id,
               describe_pattern(function, &matcher->tables->patterns[id]));
    visit_forms(matcher, match, NULL, &out);
  }
  if (refusal) put_string(&out, refusal);
  PUSH(function->arena, trace->entries, buffer_text(&out));
}

// These never came to the selector.
static void trace_lowered_roots(Trace *trace) {
  const Function *function = trace->function;
  Module *module = function->module;
  for (uint32_t i = function->lowered.count; i--;) {
    const LoweredOperation *lowered = &function->lowered.items[i];
    const TdbPattern *pattern =
        pattern_for_lowered(function->target, lowered, module->selection.why_not);
    if (!pattern) continue;
    Buffer out = {.arena = function->arena};
    put_format(&out, "  line %zu of the input\n    not %s: %s\n",
               find_source_line(module, lowered->source).number,
               describe_pattern(function, pattern), lowering_reason(function, pattern, lowered));
    PUSH(function->arena, trace->entries, buffer_text(&out));
  }
}

void finish_trace(Trace *trace) {
  Module *module = trace->function->module;
  trace_lowered_roots(trace);
  if (!trace->entries.count) return;
  put_format(&module->log, "in %.*s:\n",
             TEXT_ARGS(symbol_of(module, trace->function->symbol)->name));
  while (trace->entries.count) put_text(&module->log, POP(trace->entries));
}

void fail_to_select(const Matcher *matcher) {
  const Function *function = matcher->function;
  const Instr *root = matcher->root;
  Matcher lenient = *matcher;
  lenient.leniency = COPY_RESULT_TOO;
  Mismatch nearest = find_mismatch(&lenient, NULL);
  if (!nearest.reason)
    fail_in(function, root->source, "cannot select '%s': %s has no pattern for it",
            instr_text(function, root), function->target->name);
  fail_in(function, root->source, "cannot select '%s': the nearest pattern is %s, but %s",
          instr_text(function, root), describe_pattern(function, nearest.pattern), nearest.reason);
}

void check_why_not(Module *module) {
  const TdbTarget *target = module->target;
  const char *record = module->selection.why_not;
  for (unsigned i = 0; record && i < target->selector->pattern_count; i++)
    if (pattern_names(target, &target->selector->patterns[i], record)) return;
  if (!record) return;
  Speller speller = speller_for(text_of(record));
  for (uint32_t i = 0; i < target->instructions->count; i++) {
    if (!strcmp(target->instructions->instrs[i].name, record))
      fail_module(module, "-why-not: no pattern gives %s", record);
    speller_consider(&speller, text_of(target->instructions->instrs[i].name));
  }
  if (speller.best.size)
    fail_module(module, "-why-not: %s has no instruction or pattern '%s'; did you mean '%.*s'?",
                target->name, record, TEXT_ARGS(speller.best));
  fail_module(module, "-why-not: %s has no instruction or pattern '%s'", target->name, record);
}

void check_traced_function(Module *module) {
  const char *name = module->selection.traced_function;
  if (!name) return;
  FOR_EACH (const Symbol, symbol, module->symbols)
    if (symbol->kind == SYMBOL_FUNCTION && symbol->is_defined && text_is(symbol->name, name))
      return;
  fail_module(module, "-trace-isel: the input defines no function '%s'", name);
}
