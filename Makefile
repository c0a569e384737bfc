BUILD ?= build
JAVA_HOME ?= $(patsubst %/bin/javac,%,$(realpath $(shell command -v javac)))

CFLAGS ?= -O2 -g
ALL_CPPFLAGS = -D_GNU_SOURCE -Iinclude -isystem $(JAVA_HOME)/include \
	-isystem $(JAVA_HOME)/include/linux $(CPPFLAGS)
ALL_CFLAGS = -std=gnu11 -Wall -Wextra -Werror -fPIC -fvisibility=hidden -fwrapv \
	-fno-strict-aliasing -ffp-contract=off $(CFLAGS)

SOURCES := $(filter-out vm/launch/command/%,$(shell find vm jdwp -name '*.c'))
OBJECTS := $(SOURCES:%.c=$(BUILD)/objects/%.o)

all: $(BUILD)/lib/vitro/libjvm.so

$(BUILD)/lib/vitro/libjvm.so: $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) -shared -Wl,-soname,libjvm.so -o $@ $^ -luv -lffi -lm

$(BUILD)/objects/%.o: %.c
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

-include $(OBJECTS:.o=.d)
