# The stored recordings, and the fuzzer that starts from them.

.PHONY: stored-recording

# Only for a version of the format that has not been released: docs/recordings.md says why.
stored-recording: all
	@tests/recordings/support/store $(abspath $(VITRO))

$(BUILD)/fuzz/recording_fuzz: ALL_LDFLAGS += -Wl,--wrap=exit,--wrap=scheduler_ticks
run-fuzzer-recording: FUZZ_OPTIONS += -close_fd_mask=3

seeds-recording:
	@mkdir -p $(FUZZ_SEEDS)/recording
	@cp tests/recordings/stored/*.vitro $(FUZZ_SEEDS)/recording
