# `make demo` follows one C program through clang, tdllc and qemu-user.

.PHONY: demo
demo:
	+$(PARALLEL_MAKE) all
	$(call step,DEMO,docs/demo/greet.c)
	docs/demo/run.sh $(BUILD)
