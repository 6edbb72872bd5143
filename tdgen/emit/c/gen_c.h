// --gen-c: a target's tables as C, and the parts that write them.
#ifndef TDGEN_EMIT_C_GEN_C_H
#define TDGEN_EMIT_C_GEN_C_H

#include "tdgen/emit/c/writer.h"
#include "tdgen/emit/job.h"

ActionFunction gen_c;

void write_constants(CWriter *writer);
// A row of a table of TdbSource. The recipe names its operands in the comment.
void write_source(CWriter *writer, const Recipe *recipe, TdbSource source);

PartFunction write_register_tables;
PartFunction write_instruction_tables;
PartFunction write_legality_tables;
PartFunction write_selector_tables;
PartFunction write_fold_tables;
PartFunction write_call_tables;
PartFunction write_hazard_tables;
PartFunction write_allocation_tables;
PartFunction write_frame_tables;
PartFunction write_assembly_tables;
PartFunction write_setting_tables;
PartFunction write_recipe_tables;
PartFunction write_expression_table;

#endif
