# The opcodes and the table of operations, from td/tdgen/Operations.td.
#
# tdgen itself is compiled from them, so a small tdgen that only reads records comes first.
# opcodes.def is a public header, so it is kept in the tree, and rewritten only when it differs.

OPCODES := backend/include/tdbackend/tables/opcodes.def
OPERATION_SOURCES := $(patsubst %,td/tdgen/%.td,Operations Signatures Types) \
                     $(wildcard tdgen/emit/operations/*)

BOOTSTRAP := $(BUILD)/obj/tdgen-bootstrap
BOOTSTRAP_SOURCES := $(addprefix tdgen/,main.c request.c prelude.c released_names.c bootstrap.c \
                                        emit/dependencies.c) \
    $(call sources_in,tdgen/syntax tdgen/records tdgen/emit/operations) \
    $(patsubst %,backend/support/%.c,arena array file interrupts name_map options output ranking \
                                     spelling text)
BOOTSTRAP_OBJECTS := $(call objects_of,$(BOOTSTRAP_SOURCES)) $(PARSER_OBJECTS)
OPERATION_GENERATOR := $(patsubst $(BUILD)/tdgen,$(BOOTSTRAP),$(TABLE_GENERATOR))
GENERATE_OPERATIONS = $(OPERATION_GENERATOR) -I td td/tdgen/Target.td

$(BOOTSTRAP): $(BOOTSTRAP_OBJECTS)
	$(link_program)

$(GENERATED)/operations.c: $(OPERATION_SOURCES) | $(OPERATION_GENERATOR)
	$(call step,TDGEN,$@)
	mkdir -p $(@D)
	$(GENERATE_OPERATIONS) --gen-operations=opcodes --write-if-changed -o $(OPCODES)
	$(GENERATE_OPERATIONS) --gen-operations=table -o $@

$(OPERATION_TABLE): $(GENERATED)/operations.c
	$(compile_object)

# make cannot see opcodes.def change in the middle of a run, so the table stands for it.
$(filter-out $(BOOTSTRAP_OBJECTS),$(TDGEN_OBJECTS) $(BACKEND_OBJECTS)): $(GENERATED)/operations.c
