# `make lint` checks the whole tree, and `make lint FILES="a.c b.h"` only those C files.

C_FILES := $(sort $(shell find $(wildcard vm jdwp include tests examples) -name '*.[ch]'))
FILES ?= $(C_FILES)
TIDY_RUNS := $(addprefix tidy-,$(filter %.c,$(FILES)))
SHELL_SCRIPTS = $(shell grep -rlIE -m1 '^.!/bin/(ba)?sh' $(wildcard .ci .make vm tests examples))

LINT_PACKAGES += clang-format clang-tidy shellcheck libcmocka-dev
LINT_TARGETS += lint-shell

.PHONY: lint format lint-format lint-shell $(TIDY_RUNS)

lint: ## Run clang-format, clang-tidy and the other languages' linters
	@$(REQUIRE_PACKAGES) $(BUILD_PACKAGES) $(LINT_PACKAGES)
	@$(MAKE) $(PARALLEL) --keep-going --output-sync lint-format $(TIDY_RUNS) \
		$(if $(filter file,$(origin FILES)),$(LINT_TARGETS))

format: ## Lay out the C with clang-format
	@clang-format -i $(FILES)

lint-format:
	@clang-format --dry-run --Werror $(FILES)

# Without carets clang does not print its count of the warnings that it hid in system headers.
$(TIDY_RUNS): tidy-%:
	@clang-tidy --quiet $* -- $(ALL_CPPFLAGS) $(LANGUAGE_FLAGS) -fno-caret-diagnostics

lint-shell:
	shellcheck --exclude=SC1091 $(SHELL_SCRIPTS)
