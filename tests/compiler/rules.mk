# The tests that run with the compiler hurried along, and its fuzzer.

COMPILE_AFTER ?= 2

.PHONY: test-compiled fuzz-compiler

test-compiled: all ## Run the program and debugger tests with every method compiled at once
	@$(MAKE) compare TESTS='$(or $(TESTS),programs)' MODES=compiled COMPILED_AFTER=$(COMPILE_AFTER)
	@$(DEBUGGER_RUN) --compile-after=$(COMPILE_AFTER) --timeout=900 $(ONLY)

fuzz-compiler: all
	@mkdir -p $(BUILD)/fuzz/compiler
	@cd $(BUILD)/fuzz/compiler && end=$$(($$(date +%s) + $(FUZZ_SECONDS))) && seed=$(FIRST_SEED) && \
	while [ $$(date +%s) -lt $$end ]; do \
		$(abspath tests/compiler/support/compare-programs) $(abspath $(VITRO)) $$((seed += 1)) \
			>log || { cat log; exit 1; }; \
	done; echo "compiler: $$((seed - $(FIRST_SEED))) programs"

FIRST_SEED := $(shell date +%s | tail -c 8 | sed 's/^/1/')
