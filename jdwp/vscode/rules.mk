# The extension for VS Code. Its packages from npm are installed under the build folder.

VSCODE_SOURCES := $(wildcard jdwp/vscode/*.js)
VSCODE_TESTS := $(wildcard tests/vscode/*.js)
VSCODE_BUILD := $(BUILD)/vscode
VSCODE_MODULES := $(VSCODE_BUILD)/node_modules
VSIX := $(BUILD)/vitro.vsix

TEST_PACKAGES += nodejs zip
LINT_PACKAGES += eslint node-typescript
TEST_TARGETS += vscode-tests
LINT_TARGETS += lint-vscode

.PHONY: vsix vscode-tests lint-vscode

vsix: vitro ## Make build/vitro.vsix, the extension for VS Code
	@$(REQUIRE_PACKAGES) zip
	@$(MAKE) $(VSIX)
	@echo "Install it with: code --install-extension $(VSIX)"

# Where node is not Debian's, it brings an npm of its own, with which Debian's would conflict.
$(VSCODE_MODULES).done: jdwp/vscode/package.json jdwp/vscode/package-lock.json
	@command -v npm >/dev/null || $(REQUIRE_PACKAGES) npm
	@mkdir -p $(@D)
	@cp $^ $(@D)
	$(call SAY,npm) cd $(@D) && npm ci --ignore-scripts --no-audit --no-fund --loglevel error >/dev/null
	@touch $@

# A .vsix is a zip file with the extension in a folder of that name.
$(VSIX): $(VSCODE_SOURCES) jdwp/vscode/README.md $(VSCODE_MODULES).done
	@rm -rf $@ $(VSCODE_BUILD)/extension
	@mkdir -p $(VSCODE_BUILD)/extension/node_modules
	@cp $(VSCODE_SOURCES) jdwp/vscode/README.md jdwp/vscode/package.json $(VSCODE_BUILD)/extension
	@cp -r $(VSCODE_MODULES)/vscode-jsonrpc $(VSCODE_BUILD)/extension/node_modules
	@realpath -m $(VITRO) >$(VSCODE_BUILD)/extension/built-command
	$(call SAY,pack) cd $(VSCODE_BUILD) && zip -qr ../$(@F) extension

# The tests load the extension as it is packed.
vscode-tests: all $(VSIX)
	@EXTENSION=$(VSCODE_BUILD)/extension node --test $(filter %.test.js,$(VSCODE_TESTS))

lint-vscode: export NODE_PATH := /usr/share/nodejs
lint-vscode: $(VSCODE_MODULES).done
	eslint --format unix --no-eslintrc --config jdwp/vscode/.eslintrc.json --max-warnings 0 \
		$(VSCODE_SOURCES) $(VSCODE_TESTS)
	tsc --noEmit --allowJs --checkJs --maxNodeModuleJsDepth 0 --strict --skipLibCheck \
		--target es2022 --module commonjs --baseUrl $(VSCODE_MODULES) \
		--typeRoots $(VSCODE_MODULES)/@types $(VSCODE_SOURCES)
