// The table of operations against the code that its properties promise, and the ids of types.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "passes/generic/rewrite/fold.h"
#include "support/operations.h"
#include "support/types.h"

static void exactly_the_folded_operations_fold(void **state) {
  (void)state;
  unsigned folded = 0;
  for (unsigned opcode = 1; opcode < TDB_FIRST_TARGET_OPCODE; opcode++) {
    int64_t result;
    bool folds = signature_of(opcode)->input_count == 2 ? fold_binary(opcode, 32, 100, 7, &result)
                                                        : fold_unary(opcode, 32, 100, &result);
    if (folds != has_property(opcode, OPERATION_FOLDED))
      fail_msg("%s: fold.c and SDNPFolded disagree", common_instrs[opcode].name);
    folded += folds;
  }
  assert_true(folded > 20);
}

static void repeated_inputs_keep_their_roles(void **state) {
  (void)state;
  assert_int_equal(operand_role(TDB_REG_SEQUENCE, 5), ROLE_REGISTER);
  assert_int_equal(operand_role(TDB_REG_SEQUENCE, 6), ROLE_SUB_INDEX);
  assert_int_equal(operand_role(TDB_G_PHI, 8), ROLE_BLOCK);
  assert_int_equal(operand_role(TDB_G_ADD, 3), ROLE_NONE);
  assert_int_equal(operand_role(TDB_FIRST_TARGET_OPCODE, 0), ROLE_NONE);
}

static void types_are_equal_exactly_if_their_ids_are(void **state) {
  (void)state;
  static const uint16_t SIZES[] = {1, 32, 33, UINT16_MAX}, LANES[] = {0, 1, 32};
  enum { KINDS = TDB_KIND_FLOAT + 1, COUNT = COUNT_OF(SIZES) * COUNT_OF(LANES) * KINDS };
  Arena arena = {0};
  TypeList list = {.arena = &arena};
  TdbValueType types[COUNT];
  TdbTypeId ids[COUNT];
  for (unsigned i = 0; i < COUNT; i++) {
    types[i] = (TdbValueType){SIZES[i % COUNT_OF(SIZES)], LANES[i / COUNT_OF(SIZES) / KINDS],
                              (TdbTypeKind)(i / COUNT_OF(SIZES) % KINDS)};
    ids[i] = id_of_type(&list, types[i]);
    for (unsigned earlier = 0; earlier < i; earlier++) assert_int_not_equal(ids[earlier], ids[i]);
  }
  for (unsigned i = 0; i < COUNT; i++) {
    assert_int_equal(id_of_type(&list, types[i]), ids[i]);
    assert_true(same_type(type_with_id(&list, ids[i]), types[i]));
  }
  assert_int_equal(list.types.count, COUNT - COUNT_OF(SIZES));
  arena_release(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(exactly_the_folded_operations_fold),
      cmocka_unit_test(repeated_inputs_keep_their_roles),
      cmocka_unit_test(types_are_equal_exactly_if_their_ids_are),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
