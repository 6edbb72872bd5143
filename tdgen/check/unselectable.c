// unselectable: an operation and type with no way to legal code.
#include "tdgen/check/checks.h"
#include "tdgen/legality/legality.h"
#include "tdgen/model/expressions/witness.h"
#include "tdgen/patterns/patterns.h"

enum { MAX_FINDINGS = 40, MAX_ROUTES_SHOWN = 3 };

// Whether every lowering of it only leads to the same operation at other sizes.
static bool is_primitive(const LegalKey *key) {
  FOR_EACH (const Route, route, key->routes) {
    bool needs_itself = false;
    FOR_EACH (const LegalKey *const, need, route->needs)
      needs_itself |= (*need)->opcode == key->opcode;
    if (!needs_itself) return false;
  }
  return true;
}

// Patterns are mostly written at the sizes of registers.
static unsigned size_rank(const Model *model, unsigned bits) {
  if (bits > model->legality->widest_integer || is_odd_group(size_group(bits))) return 4;
  FOR_EACH (const RegisterClass, reg_class, model->classes)
    if (reg_class->bits == bits && bits >= 32) return bits > 32;
  return 2;
}

// One missing pattern strands many keys. The lower its rank, the likelier a key is the cause.
static unsigned rank_of(const Model *model, const LegalKey *key) {
  if (!key->routes.count) return 0;
  if (key->pattern) return 1;
  unsigned rank = 2 + size_rank(model, keyed_bits(key)) + 2 * !is_primitive(key);
  if (key_shape(key->opcode) == KEY_CONVERSION) rank += size_rank(model, input_size(key->types));
  return rank;
}

static LegalKey *likeliest_cause(const Model *model) {
  LegalKey *best = NULL;
  FOR_EACH_KEY (key, model->legality)
    if (key->is_required && key->cost == UNREACHED &&
        (!best || rank_of(model, key) < rank_of(model, best)))
      best = key;
  return best;
}

static void note_routes(Checker *checker, const LegalKey *key) {
  for (uint32_t i = 0; i < key->routes.count && i < MAX_ROUTES_SHOWN; i++) {
    const Route *route = &key->routes.items[i];
    FOR_EACH (const LegalKey *const, need, route->needs) {
      if ((*need)->cost != UNREACHED) continue;
      add_note(checker, route->lowering->record, "this lowering needs %s, which has no way either",
               describe_key(checker->model, *need));
      break;
    }
  }
}

static void report_key(Checker *checker, const LegalKey *key) {
  Model *model = checker->model;
  const char *operation = format_string(model->arena, "%s (%s)", describe_key(model, key),
                                        opcode_name(model, key->opcode));
  if (key->pattern) {
    const Witness *witness = find_witness(model, key->gap, baseline_features(model));
    report_joint_finding(checker, key->pattern, model->record,
                         "nothing selects or lowers %s when %s", operation,
                         witness ? describe_witness(model, NULL, witness) : "it is needed");
  } else {
    report_finding(checker, model->record, "nothing selects or lowers %s", operation);
  }
  note_routes(checker, key);
  add_fix(checker,
          "add a pattern that takes any operands, or a Lowering, or refuse it with "
          "'def : Unsupported<[%s], \"reason\">;'",
          operation_table[key->opcode].node);
}

void check_unselectable(Checker *checker) {
  Model *model = checker->model;
  // A description without patterns is one of registers and instructions only.
  if (!model->patterns->all.count || is_waived(checker, model->record)) return;

  // Each finding is then taken as mended, in a copy, so that its consequences are not reported.
  if (!likeliest_cause(model)) return;
  LegalityModel *real = model->legality;
  read_legality(model);
  for (unsigned count = 0; count < MAX_FINDINGS; count++) {
    LegalKey *cause = likeliest_cause(model);
    if (!cause) break;
    report_key(checker, cause);
    cause->is_selected = true;
    cause->cost = 1;
    choose_routes(model->legality);
  }
  model->legality = real;
}
