# The checks that earlier releases' recordings still replay, and the fuzzer of recordings.

# Every released commit that brought a version of the format.
RELEASES := deb4757
RELEASE_CHECKS := $(RELEASES:%=replay-release-%)

# Debian's JDK changes with each update. This build does not, so its stored recordings always replay.
TEST_CONDA_PACKAGES += $(CONDA_JDK_17)

# The test frameworks and the build tool whose failures are recorded.
TEST_PACKAGES += junit4 junit5 testng
TEST_CONDA_PACKAGES += gradle=9.3.1

TEST_TARGETS += replay-releases

.PHONY: replay-releases $(RELEASE_CHECKS) stored-recording

replay-releases: ## Record the test programs with each release, and replay them; TESTS= chooses
replay-releases:
	@$(MAKE) JDK=17 $(RELEASE_CHECKS)

# The programs are the release's own, since later ones may need what it lacks.
$(RELEASE_CHECKS): TREE = $(BUILD)/releases/$*
$(RELEASE_CHECKS): replay-release-%: all $(BUILD)/tests/runner/runner/Main.class
	@tests/recordings/support/build-release $* $(TREE); status=$$?; \
	if [ $$status = 77 ] && [ "$$CI" != true ]; then echo "skip $@"; exit 0; fi; \
	[ $$status = 0 ] && $(RUNNER_JAVA) -Dtests=$(TREE)/tests -Dbuild=$(TREE)/build \
		-Dreplayer=$(VITRO) runner.Main --mode=upgrade $(or $(TESTS),programs)

# Only for a version of the format that has not been released: see docs/recording-format.md.
STORED_JDKS ?= $(JDK_RELEASES)
stored-recording: all ## Make the newest format's stored recordings afresh; STORED_JDKS= chooses
	@tests/recordings/support/store $(abspath $(BUILD)) \
		$(foreach release,$(STORED_JDKS),$(call home_of,$(release)))

$(BUILD)/fuzz/recording_fuzz: ALL_LDFLAGS += -Wl,--wrap=exit,--wrap=scheduler_ticks
run-fuzzer-recording: FUZZ_OPTIONS += -close_fd_mask=3 -max_len=2000000

seeds-recording:
	@mkdir -p $(FUZZ_SEEDS)/recording
	@cp tests/recordings/stored/*.vitro $(FUZZ_SEEDS)/recording
