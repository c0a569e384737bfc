# Builds Vitro. `make help` lists the targets.
#
# Sources are found by wildcard. A folder that needs more than that has a rules.mk of its own,
# which may add to LIBRARIES, the *_PACKAGES lists, TEST_TARGETS and LINT_TARGETS.

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

.DEFAULT_GOAL := vitro
.DELETE_ON_ERROR:
.SECONDARY:
MAKEFLAGS += --no-builtin-rules --no-print-directory

# In an ASCII locale the JDK's tools cannot work in a checkout whose path has an accent.
export LC_ALL := C.UTF-8

# Where the programs from conda-forge are installed.
export VITRO_TOOLS ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/vitro

include .make/choose-jdk
JAVA := $(JAVA_HOME)/bin/java
JAVAC := $(JAVA_HOME)/bin/javac -J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -encoding UTF-8 -g \
	--release 17 -Xlint:all,-path -Werror

VITRO := $(BUILD)/bin/vitro
LIBJVM := $(BUILD)/lib/vitro/libjvm.so
ARCHIVE := $(BUILD)/objects/vm.a
VERSION_SCRIPT := vm/jni/exports.map
LIBRARIES := -luv -lffi -lm -ldl -pthread

ALL_CPPFLAGS = -D_GNU_SOURCE -DVITRO_VERSION='"$(VERSION)"' -DBUILD_DIRECTORY='"$(BUILD)"' \
	-Iinclude -isystem $(BUILD_JDK)/include -isystem $(BUILD_JDK)/include/linux $(CPPFLAGS)
# Java's integers wrap, its floating point is never fused, and a slot is read as several types.
LANGUAGE_FLAGS := -std=gnu11 -Wall -Wextra -Werror -fwrapv -ffp-contract=off -fno-strict-aliasing
# SANITIZE is for builds such as `make BUILD=build/asan SANITIZE=address,undefined unit-tests`.
SANITIZER_FLAGS = $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all)
ALL_CFLAGS = $(LANGUAGE_FLAGS) -fPIC -fvisibility=hidden $(CFLAGS) $(SANITIZER_FLAGS)
ALL_LDFLAGS = $(CFLAGS) $(SANITIZER_FLAGS) -Wl,--as-needed,-O1,-z,noexecstack $(LDFLAGS)

VM_SOURCES := $(filter-out vm/launch/command/% vm/launch/chooser/% vm/exec/compiler/backend/%, \
	$(sort $(shell find vm jdwp -name '*.c')))
VM_OBJECTS := $(VM_SOURCES:%.c=$(BUILD)/objects/%.o)

# Debian's packages, by what needs them.
BUILD_PACKAGES := gcc libc6-dev libuv1-dev libffi-dev $(if $(BUILD_JDK),,default-jdk-headless)
TEST_PACKAGES :=
LINT_PACKAGES :=
REQUIRE_PACKAGES := .make/require-packages

# What the tests need from conda-forge.
TEST_CONDA_PACKAGES := $(CONDA_JDK_21) $(CONDA_JDK_25)
REQUIRE_CONDA := .make/require-conda

TEST_TARGETS :=
LINT_TARGETS :=
include $(sort $(shell find vm jdwp examples tests -name rules.mk))
include $(wildcard .make/*.mk)

.PHONY: vitro all test run-tests all-packages clean help jdk

# A second make looks for the JDK again, which may have just been installed.
vitro: ## The default: install what is missing, then build
	@$(REQUIRE_PACKAGES) $(BUILD_PACKAGES)
	@$(MAKE) $(PARALLEL) all

all: $(LIBJVM) $(VITRO) ## Only build: build/bin/vitro and build/lib/vitro/libjvm.so

test: ## Install what is missing, then run every test
	@$(REQUIRE_PACKAGES) $(BUILD_PACKAGES) $(TEST_PACKAGES)
	@$(REQUIRE_CONDA) $(sort $(TEST_CONDA_PACKAGES))
	@$(MAKE) $(PARALLEL) all
	@$(MAKE) run-tests

run-tests:
	@failed=; for target in $(TEST_TARGETS); do \
		$(MAKE) $(PARALLEL) $$target || failed="$$failed $$target"; \
	done; test -z "$$failed" || { echo "Failed:$$failed"; exit 1; }

all-packages: ## Install all that the build, the tests and the linters need
	@$(REQUIRE_PACKAGES) $(sort $(BUILD_PACKAGES) $(TEST_PACKAGES) $(LINT_PACKAGES) \
		$(SANITIZER_PACKAGES) $(ARM64_PACKAGES))
	@$(REQUIRE_CONDA) $(sort $(TEST_CONDA_PACKAGES))

clean: ## Remove all that was built
	rm -rf $(BUILD)

help: ## List these targets
	@sed -n 's/^\([a-z-]*\):.* ## /\1\t/p' $(MAKEFILE_LIST) | sort | expand -t 18

jdk:
	$(if $(BUILD_JDK),,$(error No JDK 17, 21 or 25 found. Set JAVA_HOME, or on Debian run plain `make`))
	$(if $(wildcard $(JAVA)),,$(error JDK $(JDK) is not installed. `make all-packages` installs it))

# For a second make: a job for each core, unless the user has said how many.
PARALLEL = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))

# Starts a recipe line with a short note in place of the command, unless V=1 asks for commands.
SAY = $(if $(V),,@)$(if $(V)$(findstring s,$(firstword -$(MAKEFLAGS))),,echo "  $1 $@";)

# The library is replaced in one step, since a running VM may have it mapped.
$(LIBJVM): $(VM_OBJECTS) $(VERSION_SCRIPT)
	@mkdir -p $(@D)
	$(call SAY,link) $(CC) -shared $(ALL_LDFLAGS) -Wl,-soname,libjvm.so,-Bsymbolic \
		-Wl,--version-script=$(VERSION_SCRIPT) $(if $(SANITIZE),,-z defs) \
		-o $@.new $(VM_OBJECTS) $(LIBRARIES)
	@mv $@.new $@

$(ARCHIVE): $(VM_OBJECTS)
	@rm -f $@
	@$(AR) rcsT $@ $^

# Each handler ends in a call to the next, which must be compiled as a jump or the C stack would
# overflow. So these flags come last, whatever CFLAGS and SANITIZE say.
$(BUILD)/objects/vm/exec/handlers/%.o: ALL_CFLAGS += -O2 -foptimize-sibling-calls \
	-fno-stack-protector -fcf-protection=none -fomit-frame-pointer -fno-sanitize=all

$(BUILD)/objects/%.o: %.c Makefile | jdk
	@mkdir -p $(@D)
	$(call SAY,compile) $(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

-include $(shell find $(BUILD)/objects -name '*.d' 2>/dev/null)
