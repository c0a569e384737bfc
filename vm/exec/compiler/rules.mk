# The compiler's back end is a program of its own.

BACKEND := $(BUILD)/lib/vitro/vitro-compiler
BACKEND_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard vm/exec/compiler/backend/*.c))

# Any version from 15 on will do. Debian 12 has this one, and Debian 13 the other.
LLVM_PACKAGE := $(if $(shell grep -s '^12' /etc/debian_version),libllvm15,libllvm19)
BUILD_PACKAGES += $(LLVM_PACKAGE)

all: $(BACKEND)

$(BACKEND): $(BACKEND_OBJECTS)
	@mkdir -p $(@D)
	$(call SAY,link) $(CC) $(ALL_LDFLAGS) -o $@.new $^ -ldl
	@mv $@.new $@
