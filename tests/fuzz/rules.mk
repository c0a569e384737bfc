# Each NAME_fuzz.c defines LLVMFuzzerTestOneInput. Its seeds are generated: a rule may add
# prerequisites to seeds-NAME, which fill $(FUZZ_SEEDS)/NAME. NAME.dict is its dictionary, and
# findings/NAME/ keeps the inputs that once made it fail.

FUZZ_NAMES := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_RUNS := $(FUZZ_NAMES:%=run-fuzzer-%)
FUZZ_SEEDS := $(BUILD)/fuzz/seeds
FUZZ_SECONDS ?= 900
FUZZ_LIMIT ?= -max_total_time=$(FUZZ_SECONDS)
# Two need no instrumented build: rewind is a real debugger's random walk, and compiler compares
# generated programs.
FUZZERS ?= $(FUZZ_NAMES) rewind compiler
LIBFUZZERS = $(filter-out rewind compiler,$(FUZZERS))
SANITIZER_PACKAGES := clang libclang-rt-dev libcmocka-dev libasm-java

# One instrumented build serves the fuzzers and the unit tests.
SANITIZED_MAKE = $(MAKE) $(PARALLEL) BUILD=$(BUILD)/sanitized CC=clang CFLAGS="-O1 -g" \
	SANITIZE=address,undefined,fuzzer-no-link

.PHONY: fuzz fuzz-short fuzz-rewind sanitize $(FUZZ_RUNS) $(FUZZ_NAMES:%=seeds-%)

fuzz: ## Run the FUZZERS for FUZZ_SECONDS each, under ASan and UBSan
	@$(REQUIRE_PACKAGES) $(BUILD_PACKAGES) $(SANITIZER_PACKAGES)
	@$(if $(LIBFUZZERS),$(SANITIZED_MAKE) $(LIBFUZZERS:%=run-fuzzer-%))
	@$(if $(filter rewind,$(FUZZERS)),$(MAKE) $(PARALLEL) fuzz-rewind)
	@$(if $(filter compiler,$(FUZZERS)),$(MAKE) $(PARALLEL) fuzz-compiler)

fuzz-rewind: all
	@$(REQUIRE_PACKAGES) $(DEBUGGER_PACKAGES)
	@$(DEBUGGER_RUN) --walk $(FUZZ_SECONDS)

fuzz-short: ## Run each fuzzer briefly, from a fixed seed
	@$(MAKE) fuzz FUZZ_SECONDS=5 FIRST_SEED=100 FUZZ_LIMIT="-seed=1 -runs=20000 -max_total_time=20"

sanitize: ## Run the unit tests under ASan and UBSan
	@$(REQUIRE_PACKAGES) $(BUILD_PACKAGES) $(SANITIZER_PACKAGES)
	@$(SANITIZED_MAKE) unit-tests

$(FUZZ_RUNS): run-fuzzer-%: $(BUILD)/fuzz/%_fuzz seeds-%
	@mkdir -p $(BUILD)/fuzz/corpus/$* $(FUZZ_SEEDS)/$*
	@$< $(FUZZ_LIMIT) -timeout=20 -artifact_prefix=$(BUILD)/fuzz/$*- \
		$(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) $(FUZZ_OPTIONS) \
		$(BUILD)/fuzz/corpus/$* $(FUZZ_SEEDS)/$* $(wildcard tests/fuzz/findings/$*) \
		>$<.log 2>&1 || { tail -n 60 $<.log; exit 1; }
	@echo "$*: $$(grep -a '^Done' $<.log)"

$(BUILD)/fuzz/%_fuzz: $(BUILD)/objects/tests/fuzz/%_fuzz.o \
		$(BUILD)/objects/tests/unit/helpers.a $(ARCHIVE)
	@mkdir -p $(@D)
	$(call SAY,link) $(CC) $(ALL_LDFLAGS) -fsanitize=fuzzer -o $@ $^ -lcmocka $(LIBRARIES)

include tests/fuzz/classfile.mk tests/fuzz/options.mk
