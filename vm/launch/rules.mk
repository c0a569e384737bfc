# The vitro command and the chooser (vm/launch/chooser). Each takes what it needs of the VM's parts
# from their archive.

CHOOSER := $(BUILD)/lib/vitro/record/libjvm.so
CHOOSER_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard vm/launch/chooser/*.c))
COMMAND_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard vm/launch/command/*.c)) \
	$(filter-out %/chooser.o,$(CHOOSER_OBJECTS))

BUILD_PACKAGES += libjson-c-dev

all: $(CHOOSER)

$(VITRO): $(COMMAND_OBJECTS) $(ARCHIVE)
	@mkdir -p $(@D)
	$(call SAY,link) $(CC) $(ALL_LDFLAGS) -o $@ $^ -ljson-c $(LIBRARIES)

$(CHOOSER): $(CHOOSER_OBJECTS) $(ARCHIVE)
	@mkdir -p $(@D)
	$(call SAY,link) $(CC) -shared $(ALL_LDFLAGS) -Wl,-soname,libvitrochooser.so,-Bsymbolic \
		$(if $(SANITIZE),,-z defs) -o $@.new $^ $(LIBRARIES)
	@mv $@.new $@
