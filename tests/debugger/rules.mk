# Real debuggers against Vitro and HotSpot, and the demos and load tests made of the same parts.

DEBUGGER_RUN = BUILD=$(BUILD) JAVA_HOME=$(JAVA_HOME) tests/debugger/run
DEBUGGER_PACKAGES := libeclipse-jdt-debug-java junit5 libasm-java libtomcat10-embed-java \
	libjakarta-annotation-api-java visualvm
MAVEN_PACKAGES := maven junit4 libmaven-compiler-plugin-java libmaven-resources-plugin-java \
	libsurefire-java
SOAK_SECONDS ?= 600

TEST_PACKAGES += $(DEBUGGER_PACKAGES) $(MAVEN_PACKAGES)
TEST_CONDA_PACKAGES += $(file <tests/debugger/eclipse/conda-package)
LINT_PACKAGES += $(DEBUGGER_PACKAGES)
TEST_TARGETS += debugger-tests
LINT_TARGETS += lint-debugger-tests

.PHONY: debugger-tests lint-debugger-tests demo demo-rewind demo-hunt soak
.PHONY: run-demo run-demo-rewind run-demo-hunt run-soak

debugger-tests: all ## Run the debuggers' scenarios; ONLY=Stepping picks some by name
	@$(DEBUGGER_RUN) $(ONLY)

lint-debugger-tests:
	@$(DEBUGGER_RUN) --lint

demo: ## Stop an example in jdb, and show its frames, its locals and its exception
demo-rewind: ## Have jdb run backward from a NullPointerException to its cause
demo-hunt: ## Find a race that HotSpot hides, and have jdb step back over the guilty write
soak: ## Debug Tomcat under load for SOAK_SECONDS, then try Vitro at its limits

demo demo-rewind demo-hunt soak:
	@$(REQUIRE_PACKAGES) $(BUILD_PACKAGES) $(if $(filter soak,$@),$(DEBUGGER_PACKAGES))
	@$(MAKE) $(PARALLEL) all
	@$(MAKE) run-$@

run-demo run-demo-rewind run-demo-hunt:
	@$(DEBUGGER_RUN) --$(@:run-%=%)

run-soak:
	@$(DEBUGGER_RUN) --soak $(SOAK_SECONDS)
