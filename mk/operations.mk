# The opcodes and the table of operations, from td/tdgen/Operations.td.
#
# tdgen itself is compiled from them, so a small tdgen that only reads records comes first.
# opcodes.def is a public header, so it is kept in the tree, and rewritten only when it differs.

OPCODES := backend/include/tdbackend/tables/opcodes.def
OPERATIONS_STAMP := $(BUILD)/obj/operations.stamp

BOOTSTRAP := $(BUILD)/obj/tdgen-bootstrap
BOOTSTRAP_SOURCES := $(addprefix tdgen/,main.c request.c prelude.c bootstrap.c emit/dependencies.c) \
    $(call sources_in,tdgen/syntax tdgen/records tdgen/emit/operations) \
    $(patsubst %,backend/support/%.c,arena array file interrupts name_map options output ranking \
                                     spelling text)
BOOTSTRAP_OBJECTS := $(call objects_of,$(BOOTSTRAP_SOURCES)) $(PARSER_OBJECTS)
OPERATION_GENERATOR := $(patsubst $(BUILD)/tdgen,$(BOOTSTRAP),$(TABLE_GENERATOR))
GENERATE_OPERATIONS = $(OPERATION_GENERATOR) --write-if-changed -I td td/tdgen/Target.td

$(BOOTSTRAP): $(BOOTSTRAP_OBJECTS)
	$(link_program)

$(OPERATIONS_STAMP): $(OPERATION_GENERATOR) $(wildcard td/tdgen/*.td) \
                     $(if $(wildcard $(GENERATED)/operations.c),,operations-are-missing)
	$(call step,TDGEN,$(GENERATED)/operations.c)
	mkdir -p $(@D) $(GENERATED)
	$(GENERATE_OPERATIONS) --gen-operations=opcodes -o $(OPCODES)
	$(GENERATE_OPERATIONS) --gen-operations=table -o $(GENERATED)/operations.c
	touch $@

.PHONY: operations-are-missing
$(OPCODES) $(GENERATED)/operations.c: $(OPERATIONS_STAMP) ;

$(OPERATION_TABLE): $(GENERATED)/operations.c
	$(compile_object)

# Before the first build, no dependency file says which objects read the opcodes.
$(filter-out $(BOOTSTRAP_OBJECTS),$(TDGEN_OBJECTS) $(BACKEND_OBJECTS)): | $(OPERATIONS_STAMP)
