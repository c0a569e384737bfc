# `make lint` checks the whole tree, and `make lint FILES="a.c b.h c.sh"` only the C files and the
# shell scripts among those. Java is checked as it is compiled, by -Xlint and -Werror.

FILES ?= $(sort $(shell find .ci .make vm jdwp include tests examples -type f))
C_FILES = $(filter %.c %.h,$(FILES))
SHELL_SCRIPTS = $(shell grep -slIE -m1 '^.!/bin/(ba)?sh' $(FILES))
TIDY_RUNS := $(addprefix tidy-,$(filter %.c,$(FILES)))

LINT_PACKAGES += clang-format clang-tidy shellcheck mandoc libcmocka-dev
LINT_TARGETS += lint-includes lint-layers lint-manual

.PHONY: lint format lint-format lint-shell lint-includes lint-layers lint-manual $(TIDY_RUNS)

lint: ## Run clang-format, clang-tidy and the other languages' linters
	@$(REQUIRE_PACKAGES) $(BUILD_PACKAGES) $(LINT_PACKAGES)
	@$(MAKE) $(PARALLEL) --keep-going --output-sync lint-format lint-shell $(TIDY_RUNS) \
		$(if $(filter file,$(origin FILES)),$(LINT_TARGETS))

format: ## Lay out the C with clang-format
	@clang-format -i $(C_FILES)

lint-format:
	@$(if $(C_FILES),clang-format --dry-run --Werror $(C_FILES))

# Without carets clang does not print its count of the warnings that it hid in system headers.
$(TIDY_RUNS): tidy-%:
	@clang-tidy --quiet $* -- $(ALL_CPPFLAGS) $(LANGUAGE_FLAGS) -fno-caret-diagnostics

lint-shell:
	@$(if $(SHELL_SCRIPTS),shellcheck --exclude=SC1091 $(SHELL_SCRIPTS))

lint-includes:
	@.make/check-includes

lint-layers: all ## Check that no part uses one above it; V=1 lists the upcalls
	@.make/check-layers $(BUILD)/objects \
		$(patsubst %.c,$(BUILD)/objects/%.o,$(sort $(shell find vm jdwp -name '*.c')))

lint-manual:
	@.make/check-links README.md $$(find docs examples tests -name '*.md')
	@mandoc -T lint -W warning docs/vitro.1
