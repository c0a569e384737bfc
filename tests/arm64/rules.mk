# Cross-builds for arm64, and runs the tests there under qemu-user, with Debian's arm64 JDK.

ARM64_PACKAGES := gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
ARM64_ROOT := $(VITRO_TOOLS)/debian-arm64
ARM64_ROOT_PACKAGES = openjdk-17-jdk-headless libuv1-dev libffi-dev libzstd-dev zlib1g-dev \
	libjson-c-dev $(LLVM_PACKAGE)
ARM64_BUILD := $(abspath $(BUILD))/arm64
ARM64_SCRIPTS := $(ARM64_BUILD)/bin/vitro $(ARM64_BUILD)/lib/vitro/vitro-compiler
ARM64_LIBRARIES := $(ARM64_ROOT)/usr/lib/aarch64-linux-gnu
ARM64_MAKE = $(MAKE) $(PARALLEL) BUILD=$(ARM64_BUILD) VITRO=$(ARM64_BUILD)/bin/vitro.arm64 \
	BACKEND=$(ARM64_BUILD)/lib/vitro/vitro-compiler.arm64 CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar \
	CPPFLAGS='-idirafter $(ARM64_ROOT)/usr/include -idirafter $(ARM64_ROOT)/usr/include/aarch64-linux-gnu' \
	LDFLAGS='--sysroot=$(ARM64_ROOT) -L$(ARM64_LIBRARIES) -Wl,-rpath-link,$(ARM64_LIBRARIES)'

# The emulator does work for each page that is reserved. Vitro reserves half a terabyte where it
# can, which takes 20 s there, so the emulated process gets less address space.
ARM64_ADDRESS_SPACE := 32G

ARM64_TESTS := programs
ARM64_SCENARIOS := JdbCommands Examples RewindInJdb
ARM64_MODES := fast replay compiled
ARM64_COMPILE_AFTER := 5000
arm64-short: ARM64_TESTS := JniValues VmExceptions
arm64-short: ARM64_MODES := compiled
arm64-short: ARM64_SCENARIOS := JdbCommands.breakpointsAndSteps

.PHONY: arm64 arm64-short arm64-build

arm64: ## Cross-build for arm64, and run the demo, the program tests and jdb's under qemu-user
arm64-short: ## The same, with only a few of the tests

arm64 arm64-short: all native-libraries arm64-build $(BUILD)/tests/runner/runner/Main.class
	@BUILD=$(ARM64_BUILD) tests/debugger/run --demo >$(ARM64_BUILD)/demo.txt
	@grep 'Breakpoint hit' $(ARM64_BUILD)/demo.txt
	@tests/arm64/exchange-recordings $(ARM64_BUILD)/exchange $(abspath $(VITRO)) $(ARM64_BUILD)/bin/vitro
	@$(RUNNER_JAVA) -Dbuild=$(ARM64_BUILD) -DhostBuild=$(BUILD) -Djdk=$(ARM64_ROOT)/jdk -Dslowness=10 \
		-DcompileAfter=$(ARM64_COMPILE_AFTER) \
		runner.Main $(ARM64_MODES:%=--mode=%) $(ARM64_TESTS)
	@BUILD=$(ARM64_BUILD) tests/debugger/run --timeout=900 $(ARM64_SCENARIOS)

arm64-build:
	@$(REQUIRE_PACKAGES) $(ARM64_PACKAGES)
	@$(MAKE) $(ARM64_ROOT)/jdk $(ARM64_SCRIPTS)
	@$(ARM64_MAKE) all native-libraries

$(ARM64_ROOT)/jdk:
	@tests/arm64/make-root $(ARM64_ROOT) $(ARM64_ROOT_PACKAGES)

# Each starts the program of its name under the emulator. A test that wants no JDK names one that
# does not exist.
$(ARM64_SCRIPTS): tests/arm64/rules.mk
	@mkdir -p $(@D)
	@printf '%s\n' '#!/bin/sh' '[ ! -e "$${JAVA_HOME:-/}" ] || export JAVA_HOME="$(ARM64_ROOT)/jdk"' \
		'export QEMU_RESERVED_VA=$(ARM64_ADDRESS_SPACE)' \
		'exec qemu-aarch64 -L "$(ARM64_ROOT)" "$@.arm64" "$$@"' >$@
	@chmod +x $@
