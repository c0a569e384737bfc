# Installing, directly or as a Debian package.

PREFIX ?= /usr/local
DESTINATION = $(DESTDIR)$(PREFIX)
PACKAGE_ROOT := $(BUILD)/package/debian/vitro

TEST_PACKAGES += dpkg-dev

.PHONY: install uninstall deb

install: all ## Install under PREFIX (/usr/local), and DESTDIR if that is set
	install -D -m 755 $(VITRO) "$(DESTINATION)/bin/vitro"
	install -D -m 644 $(LIBJVM) "$(DESTINATION)/lib/vitro/libjvm.so"
	install -D -m 644 docs/vitro.1 "$(DESTINATION)/share/man/man1/vitro.1"
	install -D -m 644 -t "$(DESTINATION)/share/doc/vitro" README.md
	install -D -m 644 -t "$(DESTINATION)/share/doc/vitro/docs" $(filter-out %.1,$(wildcard docs/*.*))

uninstall: ## Remove what install put there
	rm -f "$(DESTINATION)/bin/vitro" "$(DESTINATION)/share/man/man1/vitro.1"
	rm -rf "$(DESTINATION)/lib/vitro" "$(DESTINATION)/share/doc/vitro"

deb: ## Make build/vitro_VERSION_ARCHITECTURE.deb
	@$(REQUIRE_PACKAGES) $(BUILD_PACKAGES) dpkg-dev
	rm -rf $(BUILD)/package
	umask 022 && $(MAKE) $(PARALLEL) install DESTDIR=$(PACKAGE_ROOT) PREFIX=/usr
	strip --strip-debug $(PACKAGE_ROOT)/usr/bin/vitro $(PACKAGE_ROOT)/usr/lib/vitro/libjvm.so
	gzip -9n $(PACKAGE_ROOT)/usr/share/man/man1/vitro.1
	install -d -m 755 $(PACKAGE_ROOT)/DEBIAN
	touch $(BUILD)/package/debian/control
	libraries=$$(cd $(BUILD)/package && dpkg-shlibdeps -O debian/vitro/usr/lib/vitro/libjvm.so) && \
		sed "s/@VERSION@/$(VERSION)/; s/@ARCHITECTURE@/$$(dpkg --print-architecture)/; \
		s/@LIBRARIES@/$${libraries#*=}/" .make/debian-control >$(PACKAGE_ROOT)/DEBIAN/control
	dpkg-deb --root-owner-group --build $(PACKAGE_ROOT) $(BUILD)
