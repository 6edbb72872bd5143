# build/tdgen.

TDGEN_SOURCES := $(filter-out %/main.c %/bootstrap.c,$(call sources_in,tdgen))
# All of the command but main: for unit tests and fuzzers too.
TDGEN_OBJECTS := $(call objects_of,$(TDGEN_SOURCES)) $(PARSER_OBJECTS) $(SUPPORT_OBJECTS)

all: $(BUILD)/tdgen

$(BUILD)/tdgen: $(call objects_of,tdgen/main.c) $(TDGEN_OBJECTS)
	$(link_program)
	[ $(@D) -ef . ] || ln -sfn "$(CURDIR)/td" $(@D)/td

# The last place where tdgen looks for its prelude.
$(call objects_of,tdgen/prelude.c): override CPPFLAGS += -DINSTALLED_PRELUDE='"$(PREFIX)/share/tdgen/td"'
