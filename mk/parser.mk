# The parser and the scanner of tdgen. What bison and flex write stays under $(BUILD)/obj.
#
# A source archive brings those files along in $(PACKED_PARSER), with a checksum of each source. They
# are copied for as long as the checksum holds. Time stamps cannot tell, since copying changes them.

FLEX ?= flex
BISON ?= bison

PARSER_SOURCES := tdgen/syntax/grammar.y tdgen/syntax/scanner.l
PARSER_OBJECTS := $(patsubst %,$(BUILD)/obj/%.o,$(basename $(PARSER_SOURCES)))
PARSER_HEADERS := $(PARSER_OBJECTS:.o=.h)
PARSER_FILES := $(PARSER_OBJECTS:.o=.c) $(PARSER_HEADERS)
PACKED_PARSER := generated/parser

is_packed = $(shell grep -qsxF "$$(cksum $(1))" $(PACKED_PARSER)/checksums && echo yes)

# Takes the name of the step that translates $<, and its command.
define translate_or_copy
$(call step,$(if $(call is_packed,$<),COPY,$(1)),$(if $(call is_packed,$<),$(PACKED_PARSER)/$(*F).c,$<))
mkdir -p $(@D)
$(if $(call is_packed,$<),cp -f $(PACKED_PARSER)/$(*F).[ch] $(@D),$(2))
endef

# As pattern rules, these tell make that one run writes both files.
$(BUILD)/obj/%.c $(BUILD)/obj/%.h: %.y
	$(call translate_or_copy,BISON,$(BISON) -Wall $(if $(WERROR),-Werror) \
	    --defines=$(BUILD)/obj/$*.h -o $(BUILD)/obj/$*.c $<)

$(BUILD)/obj/%.c $(BUILD)/obj/%.h: %.l
	$(call translate_or_copy,FLEX,$(FLEX) --header-file=$(BUILD)/obj/$*.h -o $(BUILD)/obj/$*.c $<)

$(PARSER_OBJECTS): %.o: %.c $(PARSER_HEADERS)
	$(compile_object)

$(call objects_of,$(wildcard tdgen/syntax/*.c)): | $(PARSER_HEADERS)
.SECONDARY: $(PARSER_FILES)

# `make dist` runs this in its copy of the tree, where no path of this machine can get into the files.
.PHONY: pack-parser
pack-parser: $(PARSER_FILES)
	mkdir -p $(PACKED_PARSER)
	cp -f $^ $(PACKED_PARSER)
	cksum $(PARSER_SOURCES) >$(PACKED_PARSER)/checksums
