CFLAGS += $(shell pkg-config --cflags tdbackend)
LDLIBS += $(shell pkg-config --libs tdbackend)

tinyllc: tinyllc.o Tiny.tables.o

include $(shell pkg-config --variable=make_rules tdbackend)
