# The page's viewer is put together from its HTML, CSS and JavaScript, and embedded in the library.

VIEWER := vm/trace/viewer
VIEWER_PAGE := $(BUILD)/trace/viewer.html
PAGE_SCRIPTS := $(wildcard $(VIEWER)/*.js)

LINT_PACKAGES += eslint node-typescript node-css-tree tidy
LINT_TARGETS += lint-viewer

.PHONY: lint-viewer

$(BUILD)/objects/vm/trace/page/page.o: $(VIEWER_PAGE)

$(VIEWER_PAGE): $(wildcard $(VIEWER)/*) vm/trace/assemble-viewer.awk
	@mkdir -p $(@D)
	awk -v folder=$(VIEWER) -f vm/trace/assemble-viewer.awk $(VIEWER)/viewer.html >$@

# Only Debian's own node looks in /usr/share/nodejs by itself.
lint-viewer: export NODE_PATH := /usr/share/nodejs
lint-viewer:
	eslint --format unix --no-ignore --no-eslintrc --config $(VIEWER)/.eslintrc.json --max-warnings 0 \
		$(PAGE_SCRIPTS) .make/check-style.js
	tsc --noEmit --allowJs --checkJs --strict --skipLibCheck --target es2022 --typeRoots $(VIEWER) \
		$(PAGE_SCRIPTS)
	node .make/check-style.js $(VIEWER)/viewer.css
	tidy -quiet -errors --drop-empty-elements no $(VIEWER)/viewer.html
