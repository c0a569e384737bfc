# The oldest libuv that Vitro runs with, for machine-limits.sh.
TEST_CONDA_PACKAGES += libuv=1.40.0

# The program with which embedding.sh tries the invocation interface.

compare: $(BUILD)/tests/embedder

$(BUILD)/tests/embedder: tests/launcher/support/embedder.c tests/programs/native/report.h | jdk
	@mkdir -p $(@D)
	$(call SAY,compile) $(CC) $(ALL_CPPFLAGS) $(LANGUAGE_FLAGS) -g -pthread -o $@ $< -ldl
