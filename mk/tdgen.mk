# build/tdgen. What flex and bison write stays under $(BUILD)/obj.

FLEX ?= flex
BISON ?= bison

SYNTAX := $(BUILD)/obj/tdgen/syntax
PARSER_OBJECTS := $(SYNTAX)/grammar.o $(SYNTAX)/scanner.o
PARSER_HEADERS := $(PARSER_OBJECTS:.o=.h)
TDGEN_SOURCES := $(filter-out %/main.c,$(call sources_in,tdgen))
# All of the command but main: for unit tests and fuzzers too.
TDGEN_OBJECTS := $(call objects_of,$(TDGEN_SOURCES)) $(PARSER_OBJECTS) $(SUPPORT_OBJECTS)

all: $(BUILD)/tdgen

$(BUILD)/tdgen: $(call objects_of,tdgen/main.c) $(TDGEN_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@
	@[ $(@D) -ef . ] || ln -sfn "$(CURDIR)/td" $(@D)/td

# As pattern rules, these tell make that one run writes both files.
$(BUILD)/obj/%.c $(BUILD)/obj/%.h: %.y
	@mkdir -p $(@D)
	$(BISON) -Wall $(if $(WERROR),-Werror) --defines=$(BUILD)/obj/$*.h -o $(BUILD)/obj/$*.c $<

$(BUILD)/obj/%.c $(BUILD)/obj/%.h: %.l
	@mkdir -p $(@D)
	$(FLEX) --header-file=$(BUILD)/obj/$*.h -o $(BUILD)/obj/$*.c $<

$(PARSER_OBJECTS): %.o: %.c $(PARSER_HEADERS)
	$(COMPILE) -MMD -MP -c $< -o $@

$(call objects_of,$(wildcard tdgen/syntax/*.c)): | $(PARSER_HEADERS)
.SECONDARY: $(PARSER_OBJECTS:.o=.c) $(PARSER_HEADERS)

# The last place where tdgen looks for its prelude.
$(call objects_of,tdgen/prelude.c): override CPPFLAGS += -DINSTALLED_PRELUDE='"$(PREFIX)/share/tdgen/td"'
