# `make demo` follows one C program through clang, tdllc and qemu-user.

.PHONY: demo
demo:
	@+$(PARALLEL_MAKE) -s all
	@docs/demo/run.sh $(BUILD)
