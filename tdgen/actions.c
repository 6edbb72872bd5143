#include "tdgen/actions.h"

#include "tdgen/emit/algebra/gen_algebra.h"
#include "tdgen/emit/c/gen_c.h"
#include "tdgen/emit/docs/explain.h"
#include "tdgen/emit/docs/gen_docs.h"
#include "tdgen/emit/docs/gen_dot.h"
#include "tdgen/emit/gen_intrinsics.h"
#include "tdgen/emit/operations/gen_operations.h"
#include "tdgen/emit/prove.h"
#include "tdgen/emit/records/dump_json.h"
#include "tdgen/emit/records/print_names.h"
#include "tdgen/emit/records/print_records.h"
#include "tdgen/readers.h"
#include "tdgen/testgen/gen_tests.h"

static void do_nothing(const Job *job) { (void)job; }

static void check_description(const Job *job) {
  Model *model = job->read_model(job->records);
  if (model) model->dialect->check(model);
}

static const Action ROWS[] = {
    {{"print-records", OPTION_FLAG, NULL, "Print every class and def (default)"},
     print_records,
     true},
    {{"dump-json", OPTION_FLAG, NULL, "Print every def as JSON"}, dump_json, true},
    {{"null-backend", OPTION_FLAG, NULL, "Only read the description"}, do_nothing, true},
    {{"print-enums", OPTION_FLAG, NULL, "Print the names of the defs of --class"},
     print_enums,
     true},
    {{"print-sets", OPTION_FLAG, NULL, "Print the members of each Set"}, print_sets, true},
    {{"check", OPTION_FLAG, NULL, "Check a target's description"}, check_description, false},
    {{"prove", OPTION_FLAG, NULL, "Check a target and prove its rules"}, prove, false},
    {{"gen-c", OPTION_OPTIONAL_VALUE, "PARTS", "Check a target and write its C tables"},
     gen_c,
     false},
    {{"gen-tests", OPTION_OPTIONAL_VALUE, "KIND", "Write tests of patterns, calls or instructions"},
     gen_tests,
     false},
    {{"gen-intrinsics", OPTION_FLAG, NULL, "Write a C header for a target's intrinsics"},
     gen_intrinsics,
     false},
    {{"gen-docs", OPTION_FLAG, NULL, "Write a reference to a target, in Markdown"},
     gen_docs,
     false},
    {{"gen-dot", OPTION_FLAG, NULL, "Draw its register classes, for Graphviz"}, gen_dot, false},
    {{"explain", OPTION_VALUE, "RECORD", "Say where each field was set, and more"}, explain, false},
    {GEN_OPERATIONS_OPTION, gen_operations, false},
    {{"gen-algebra", OPTION_FLAG, NULL, "For the engine's build: write the algebra as C"},
     gen_algebra,
     false},
};

const ActionTable ACTIONS = {ROWS, COUNT_OF(ROWS), read_model};
