# make lint     the format, clang-tidy, both compilers' warnings as errors, flake8 and mypy
# make format   rewrites the files to the format
# FILES="..." narrows any of these goals.

CLANG_FORMAT ?= clang-format-22
CLANG_TIDY ?= clang-tidy-22
LINT_COMPILERS ?= gcc clang-22

FILES ?= $(shell find backend tdgen tests docs -name '*.[ch]')
TIDY_GOALS = $(addprefix tidy/,$(filter %.c,$(FILES)))

.PHONY: lint format check-format tidy warnings lint-python

lint:
	@+$(PARALLEL_MAKE) check-format tidy warnings lint-python

format:
	@$(CLANG_FORMAT) -i $(FILES)

check-format:
	@$(CLANG_FORMAT) --dry-run -Werror $(FILES)

tidy: $(TIDY_GOALS)
# These drivers include the source of the libraries that they run.
tidy/tests/programs/real/%: override CPPFLAGS += -idirafter /usr/share/duktape \
                                                 -idirafter /usr/share/doc/zlib1g-dev/examples
tidy/tests/suites/Inputs/bare_riscv32.c: override CPPFLAGS += --target=riscv32 -ffreestanding
# It unwinds from a signal handler on purpose.
tidy/tests/programs/cases/unwinding.c: TIDY_FLAGS = --checks=-bugprone-signal-handler
tidy/%: $(PARSER_HEADERS)
	@$(CLANG_TIDY) --quiet $(TIDY_FLAGS) $* -- $(LANGUAGE) $(INCLUDES) $(CPPFLAGS) \
	    -DINSTALLED_PRELUDE='""'

warnings: $(LINT_COMPILERS:%=warnings/%)
warnings/%:
	@$(MAKE) -s CC=$* WERROR=1 CFLAGS=-O2 BUILD=$(BUILD)/$* GENERATED=$(BUILD)/$*/generated all

lint-python:
	@flake8 tdgen tests
	@mypy --strict --no-error-summary --cache-dir=$(BUILD)/mypy tdgen/testgen/tdtest.py
