# The trace's page, used in Chromium and Firefox. Puppeteer, from npm, drives both.

PAGE_BUILD := $(BUILD)/tests/page
PAGE_PROGRAMS := $(wildcard examples/*.java tests/page/*.java tests/frames/support/*.java)

TEST_PACKAGES += chromium firefox-esr fonts-dejavu-core nodejs
TEST_TARGETS += page-tests
LINT_TARGETS += lint-page-tests

.PHONY: page-tests lint-page-tests

page-tests: ## Use trace pages in browsers; BROWSERS= chooses, and build/tests/page gets pictures
page-tests: all $(PAGE_BUILD)/node_modules.done $(PAGE_BUILD)/classes.done
	@NODE_PATH=$(PAGE_BUILD)/node_modules JAVA_HOME=$(JAVA_HOME) VITRO=$(VITRO) \
		PAGE_BUILD=$(PAGE_BUILD) node tests/page/run.js

# Where node is not Debian's, it brings an npm of its own, with which Debian's would conflict.
$(PAGE_BUILD)/node_modules.done: tests/page/package.json tests/page/package-lock.json
	@command -v npm >/dev/null || $(REQUIRE_PACKAGES) npm
	@mkdir -p $(@D)
	@cp $^ $(@D)
	$(call SAY,npm) cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund --loglevel error >/dev/null
	@touch $@

# The sources go beside the classes, where the tracer looks for them.
$(PAGE_BUILD)/classes.done: $(PAGE_PROGRAMS) $(wildcard tests/programs/support/*.java) | jdk
	$(call SAY,compile) $(JAVAC) -implicit:class -cp /usr/share/java/asm.jar \
		-sourcepath tests/programs/support -d $(@D)/classes $(PAGE_PROGRAMS)
	@cp $(PAGE_PROGRAMS) $(@D)/classes
	@touch $@

lint-page-tests: export NODE_PATH := /usr/share/nodejs
lint-page-tests:
	eslint --format unix --no-eslintrc --config vm/trace/viewer/.eslintrc.json --env node \
		--max-warnings 0 tests/page/*.js
