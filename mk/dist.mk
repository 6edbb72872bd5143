# `make dist` writes $(BUILD)/tdgen-VERSION.tar.gz, which builds without flex and bison. The same
# sources give the same bytes.

DIST_NAME = tdgen-$(VERSION)
DIST_STAGE = $(BUILD)/dist/$(DIST_NAME)

# A checkout gives the files that git tracks, and the time of its last commit. Any other tree, such
# as an unpacked archive, gives all that is in its source folders.
ifneq ($(wildcard .git),)
LIST_DIST_FILES := git ls-files -z
DIST_TIME = @$(shell git log -1 --format=%ct)
else
LIST_DIST_FILES := find .ci .clang-format .clang-tidy .flake8 .gitignore Makefile README.md backend docs \
    generated/README.md $(wildcard $(PACKED_PARSER)) mk td tdgen tests -name __pycache__ -prune -o -type f -print0
DIST_TIME := ./Makefile
endif

.PHONY: dist
dist:
	rm -rf $(BUILD)/dist
	mkdir -p $(DIST_STAGE)
	$(LIST_DIST_FILES) >$(BUILD)/dist/files
	xargs -0 cp --parents -t $(DIST_STAGE) <$(BUILD)/dist/files
	$(MAKE) -C $(DIST_STAGE) BUILD=build pack-parser
	$(call step,TAR,$(BUILD)/$(DIST_NAME).tar.gz)
	tar --create --format=gnu --sort=name --mtime=$(DIST_TIME) --owner=0 --group=0 --numeric-owner \
	    --mode=u=rwX,go=rX,a-s --exclude=$(DIST_NAME)/build --use-compress-program='gzip -9n' \
	    --file=$(BUILD)/dist/archive -C $(BUILD)/dist $(DIST_NAME)
	mv $(BUILD)/dist/archive $(BUILD)/$(DIST_NAME).tar.gz
	rm -rf $(BUILD)/dist
