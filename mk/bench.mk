# `make bench` runs every benchmark in tests/bench/, and `make bench-NAME` one. Each prints ratios
# beside its peer. LLVM_SRC, the llvm/ folder of an LLVM 18.1.8 source tree, adds LLVM's targets.

BENCHMARKS := $(patsubst tests/bench/%.py,%,$(wildcard tests/bench/*.py))

.PHONY: bench
bench:
	set -e; for name in $(BENCHMARKS); do $(MAKE) bench-$$name; done

bench-%:
	+$(PARALLEL_MAKE) all
	$(call step,BENCH,tests/bench/$*.py)
	BUILD=$(abspath $(BUILD)) PYTHONPATH=tests $(PYTHON) -B tests/bench/$*.py
