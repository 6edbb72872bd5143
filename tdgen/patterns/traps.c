// A division may trap on a divisor of 0, so an instruction that only divisions select is taken to.
#include "tdgen/model/model.h"
#include "tdgen/patterns/patterns.h"

static bool divides(const SourceTree *tree) {
  FOR_EACH (const PatternNode, node, tree->nodes)
    if (node->kind == NODE_OPERATION && has_property(node->opcode, OPERATION_DIVIDES)) return true;
  return false;
}

typedef struct Service {
  bool to_division, to_others;
} Service;

void infer_traps(Model *model) {
  Service *services = NEW_ARRAY(model->arena, Service, model->instructions.count);
  FOR_EACH (const Pattern *const, pattern, model->patterns->all) {
    bool is_division = divides(&(*pattern)->tree);
    FOR_EACH (const Step, step, recipe_of(model, *pattern)->steps) {
      const Instruction *instruction = instruction_at(model, step->opcode);
      if (!instruction) continue;
      Service *service = &services[instruction_row(instruction)];
      service->to_division |= is_division;
      service->to_others |= !is_division;
    }
  }
  for (uint32_t row = 0; row < model->instructions.count; row++)
    if (services[row].to_division && !services[row].to_others)
      model->instructions.items[row].flags |= TDB_MAY_TRAP;
}
