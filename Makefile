# `make` builds build/tdgen, build/tdllc and build/libtdbackend.a. It needs a C compiler, flex and
# bison. The other goals are in mk/, one topic a file.

BUILD ?= build
GENERATED ?= generated
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
PYTHON ?= python3
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)
INCLUDES := -I. -Ibackend -Ibackend/include -I$(BUILD)/obj
LANGUAGE := -std=c11 -D_POSIX_C_SOURCE=200809L
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS)
# For a goal that builds first: in parallel, unless the user has said how many jobs to run.
PARALLEL_MAKE = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc))

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
.PHONY: all clean

sources_in = $(sort $(shell find $(1) -name '*.c'))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
SUPPORT_OBJECTS := $(call objects_of,$(wildcard backend/support/*.c))

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

# The others use the lists of objects that these two define.
include mk/tdgen.mk mk/backend.mk
include $(filter-out mk/tdgen.mk mk/backend.mk,$(wildcard mk/*.mk))
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

clean:
	rm -rf $(BUILD) $(filter-out %/README.md,$(wildcard $(GENERATED)/*))
