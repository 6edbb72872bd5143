#include "tdgen/actions.h"

#include "tdgen/emit/dump_json.h"
#include "tdgen/emit/gen_c.h"
#include "tdgen/emit/print_names.h"
#include "tdgen/emit/print_records.h"

static void do_nothing(const Job *job) { (void)job; }

static const Action ROWS[] = {
    {{"print-records", OPTION_FLAG, NULL, "Print every class and def (default)"}, print_records},
    {{"dump-json", OPTION_FLAG, NULL, "Print every def as JSON"}, dump_json},
    {{"null-backend", OPTION_FLAG, NULL, "Only read the description"}, do_nothing},
    {{"print-enums", OPTION_FLAG, NULL, "Print the names of the defs of --class"}, print_enums},
    {{"print-sets", OPTION_FLAG, NULL, "Print the members of each Set"}, print_sets},
    {{"check", OPTION_FLAG, NULL, "Check a target's description"}, check_description},
    {{"gen-c", OPTION_OPTIONAL_VALUE, "PARTS", "Check a target and write its C tables"}, gen_c},
};

const ActionTable ACTIONS = {ROWS, COUNT_OF(ROWS)};
