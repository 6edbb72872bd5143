# What make prints. A recipe starts with $(call step,CC,$<), which shows as
#
#   CC      backend/mir/cfg.c
#
# No recipe uses @: V=1 shows every command in place of these lines, and `make -s` shows neither.

# The first word of MAKEFLAGS holds the options of one letter. `make -n` must print only commands.
SHORT_OPTIONS := $(firstword -$(MAKEFLAGS))
HIDES_STEPS := $(filter 1,$(V))$(findstring s,$(SHORT_OPTIONS))$(findstring n,$(SHORT_OPTIONS))
step = $(if $(HIDES_STEPS),,printf '%-7s %s\n' '$(1)' '$(subst ','\'',$(2))')

MAKEFLAGS += --no-print-directory
ifneq ($(V),1)
.SILENT:
endif
