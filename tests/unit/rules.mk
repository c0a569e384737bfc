# Each NAME_test.c is a cmocka program. The other C files here are helpers that any of them may use.

UNIT_SOURCES := $(wildcard tests/unit/*_test.c)
UNIT_HELPERS := $(patsubst %.c,$(BUILD)/objects/%.o,\
	$(filter-out $(UNIT_SOURCES),$(wildcard tests/unit/*.c)))
UNIT_RUNS := $(UNIT_SOURCES:tests/unit/%_test.c=unit-%)

TEST_PACKAGES += libcmocka-dev
TEST_TARGETS += unit-tests

.PHONY: unit-tests $(UNIT_RUNS)

unit-tests: $(UNIT_RUNS) ## Run the cmocka tests; unit-NAME runs tests/unit/NAME_test.c

# The output is held back so that tests running side by side do not mix their lines.
$(UNIT_RUNS): unit-%: $(BUILD)/tests/unit/%_test
	@timeout 300 $< >$<.log 2>&1; status=$$?; cat $<.log; exit $$status

$(BUILD)/objects/tests/unit/helpers.a: $(UNIT_HELPERS)
	@mkdir -p $(@D) && rm -f $@
	@$(AR) rcsT $@ $^

$(BUILD)/tests/unit/%_test: $(BUILD)/objects/tests/unit/%_test.o \
		$(BUILD)/objects/tests/unit/helpers.a $(ARCHIVE)
	@mkdir -p $(@D)
	$(call SAY,link) $(CC) $(ALL_LDFLAGS) -o $@ $(filter %.o %.a,$^) -lcmocka $(LIBRARIES)
