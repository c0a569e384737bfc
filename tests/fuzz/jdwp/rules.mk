# The JDWP fuzzer runs a whole VM, so it links the library, which the JDK's own libraries need.

JDWP_FUZZ_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o, \
	tests/fuzz/jdwp_fuzz.c $(wildcard tests/fuzz/jdwp/*.c))
JDWP_FUZZ_TARGET := $(BUILD)/fuzz/jdwp/Target.class

$(BUILD)/fuzz/jdwp_fuzz: $(JDWP_FUZZ_OBJECTS) $(LIBJVM) $(ARCHIVE)
	$(call SAY,link) $(CC) $(ALL_LDFLAGS) -fsanitize=fuzzer -Wl,-rpath,'$$ORIGIN/../lib/vitro' \
		-o $@ $^ $(LIBRARIES)

$(BUILD)/objects/tests/fuzz/jdwp/script.o: $(JDWP_FUZZ_TARGET)

$(JDWP_FUZZ_TARGET): tests/fuzz/jdwp/Target.java | jdk
	$(call SAY,compile) $(JAVAC) -d $(@D) $<

seeds-jdwp:
	@tests/fuzz/jdwp/make-seeds $(FUZZ_SEEDS)/jdwp
