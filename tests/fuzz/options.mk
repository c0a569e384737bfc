# The options fuzzer starts from a seed for each name in the two tables of options.

.PHONY: option-seeds

seeds-options: option-seeds

option-seeds:
	@mkdir -p $(FUZZ_SEEDS)/options
	@sed -n -e 's/^ *{"\(-[^"]*\)", .*/\1/p' \
		-e 's/^ *{"\(\w*\)", FLAG_BOOLEAN.*/-XX:+\1/p' \
		-e 's/^ *{"\(\w*\)", FLAG_.*/-XX:\1=1/p' \
		vm/options/flags.c vm/options/standard_options.c >$(FUZZ_SEEDS)/options/all
	@split --lines=1 $(FUZZ_SEEDS)/options/all $(FUZZ_SEEDS)/options/
