# Checks Vitro's tables of the class library's methods against the JDK in use.

TEST_TARGETS += table-tests

.PHONY: table-tests

table-tests: $(BUILD)/tests/tables/print_tables $(BUILD)/tests/tables/$(JDK)/CheckTables.class
	@$< $(JDK) | $(JAVA) -cp $(<D)/$(JDK) CheckTables

# The builtins register themselves, so all of the VM is linked in.
$(BUILD)/tests/tables/print_tables: $(BUILD)/objects/tests/tables/print_tables.o $(VM_OBJECTS)
	@mkdir -p $(@D)
	$(call SAY,link) $(CC) $(ALL_LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/tests/tables/$(JDK)/CheckTables.class: tests/tables/CheckTables.java | jdk
	$(call SAY,compile) $(JAVAC) -d $(@D) $<
