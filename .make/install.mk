# Installing, directly or as a Debian package.

PREFIX ?= /usr/local
DESTINATION = $(DESTDIR)$(PREFIX)
MANUAL = $(DESTINATION)/share/doc/vitro
PACKAGE_ROOT := $(BUILD)/package/debian/vitro
PACKAGE_BINARIES := usr/bin/vitro usr/lib/vitro/libjvm.so usr/lib/vitro/record/libjvm.so \
	usr/lib/vitro/vitro-compiler

TEST_PACKAGES += dpkg-dev

.PHONY: install uninstall deb

# Unlike cp, install replaces a file, so a VM that is running keeps its library.
install: vitro ## Install under PREFIX (/usr/local), and DESTDIR if that is set
	install -D -m 755 $(VITRO) "$(DESTINATION)/bin/vitro"
	install -D -m 644 $(LIBJVM) "$(DESTINATION)/lib/vitro/libjvm.so"
	install -D -m 644 $(CHOOSER) "$(DESTINATION)/lib/vitro/record/libjvm.so"
	install -D -m 755 $(BACKEND) "$(DESTINATION)/lib/vitro/vitro-compiler"
	install -D -m 644 docs/vitro.1 "$(DESTINATION)/share/man/man1/vitro.1"
	install -D -m 644 -t "$(MANUAL)" README.md
	install -D -m 644 -t "$(MANUAL)/docs" $(filter-out %.1,$(wildcard docs/*.*))
	install -D -m 644 -t "$(MANUAL)/examples" $(wildcard examples/*.java examples/*.md)

uninstall: ## Remove what install put there
	rm -f "$(DESTINATION)/bin/vitro" "$(DESTINATION)/share/man/man1/vitro.1"
	rm -rf "$(DESTINATION)/lib/vitro" "$(MANUAL)"

deb: ## Make build/vitro_VERSION_ARCHITECTURE.deb
	@$(REQUIRE_PACKAGES) $(BUILD_PACKAGES) dpkg-dev
	rm -rf $(BUILD)/package
	umask 022 && $(MAKE) install DESTDIR=$(PACKAGE_ROOT) PREFIX=/usr
	strip --strip-debug $(PACKAGE_BINARIES:%=$(PACKAGE_ROOT)/%)
	gzip -9n $(PACKAGE_ROOT)/usr/share/man/man1/vitro.1
	.make/describe-package $(PACKAGE_ROOT) $(VERSION) $(PACKAGE_BINARIES)
	dpkg-deb --root-owner-group --build $(PACKAGE_ROOT) $(BUILD)
