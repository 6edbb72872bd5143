// In place of actions.c, this makes the small tdgen that the build needs first: the whole one is
// compiled from what --gen-operations writes.
#include "tdgen/actions.h"
#include "tdgen/emit/operations/gen_operations.h"

static const Action ROWS[] = {{GEN_OPERATIONS_OPTION, gen_operations, false}};

const ActionTable ACTIONS = {ROWS, COUNT_OF(ROWS), NULL};
