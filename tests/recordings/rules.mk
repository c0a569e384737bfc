# The fuzzer of recordings, and its seeds.

SAMPLE_CLASSES := $(BUILD)/tests/sample

$(SAMPLE_CLASSES)/Sample.class: tests/recordings/support/Sample.java | jdk
	$(call SAY,javac) $(JAVAC) -d $(@D) $<

$(BUILD)/fuzz/recording_fuzz: ALL_LDFLAGS += -Wl,--wrap=exit,--wrap=scheduler_ticks
run-fuzzer-recording: FUZZ_OPTIONS += -close_fd_mask=3

# The fuzzers' build is a folder within the ordinary one, whose VM records these.
seeds-recording: $(SAMPLE_CLASSES)/Sample.class
	@$(MAKE) BUILD=$(dir $(BUILD:/=)). CC=gcc CFLAGS="-O2 -g" SANITIZE= all
	@mkdir -p $(FUZZ_SEEDS)/recording
	@for option in Xmn1m Xlog:gc XX:-ReplaceMethods; do \
		$(BUILD)/../bin/vitro -$$option -XX:Record=$(FUZZ_SEEDS)/recording/$$option \
			-cp $(SAMPLE_CLASSES) Sample /dev/null </dev/null >/dev/null 2>&1; \
		test $$? = 3 || exit 1; \
	done
