# The tests that compare Vitro with HotSpot. docs/testing.md says how to write one.

RUNNER_SOURCES := $(wildcard tests/runner/*.java)
RUNNER_CLASSES := $(BUILD)/tests/runner
NATIVE_DIRECTORY := $(BUILD)/tests/native
NATIVE_LIBRARIES := $(patsubst tests/programs/native/%.c,$(NATIVE_DIRECTORY)/lib%.so,\
	$(wildcard tests/programs/native/*.c))
RUNNER_JAVA := $(JAVA) -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dfile.encoding=UTF-8 \
	-cp $(RUNNER_CLASSES)
RUNNER := $(RUNNER_JAVA) -Dbuild=$(BUILD) $(COMPILED_AFTER:%=-DcompileAfter=%) runner.Main

TEST_TARGETS += compare

.PHONY: compare compare-arguments native-libraries test-jdks matrix

native-libraries: $(NATIVE_LIBRARIES)

compare: ## Compare Vitro with HotSpot; TESTS= and MODES= choose
compare: all $(RUNNER_CLASSES)/runner/Main.class $(NATIVE_LIBRARIES)
	@$(RUNNER) $(MODES:%=--mode=%) $(TESTS)

# The whole matrix would take CI too long. So it tries on the later releases what is most likely to
# differ there, and least on 21, which lies between the two others.
JDK_21_TESTS := VirtualThreads ForeignThreads ForeignValues ReplacedMethods Concurrency \
	ThreadLife MethodHandleCalls ReflectiveCalls StackWalking AgentRedefinition Javac TomcatLoad
JDK_21_SCENARIOS := VirtualThreads RewindVirtualThreads ForeignCalls JdbCommands EveryCommand
JDK_25_SCENARIOS := $(JDK_21_SCENARIOS) VirtualTomcat Threads ThreadLives Invocation HotSwap \
	LambdaSwap EverydayEdits Attaching JdkTools IntelliJ RewindInvokes RewindRecordings

test-jdks: ## Run on JDK 21 and 25 the tests that depend most on the release
	@$(MAKE) -k JDK=25 table-tests compare debugger-tests MODES=fast ONLY='$(JDK_25_SCENARIOS)'
	@$(MAKE) JDK=25 compare MODES=replay TESTS='$(JDK_21_TESTS)'
	@$(MAKE) -k JDK=21 table-tests compare debugger-tests MODES='fast replay' \
		TESTS='$(JDK_21_TESTS)' ONLY='$(JDK_21_SCENARIOS)'

matrix: all-packages ## Run all the comparisons and debuggers on each of JDK 17, 21 and 25
	@failed=; for release in $(JDK_RELEASES); do \
		$(MAKE) -k JDK=$$release table-tests compare debugger-tests || failed="$$failed $$release"; \
	done; test -z "$$failed" || { echo "Failed on JDK:$$failed"; exit 1; }

# Compiles the TESTS, and prints for each of their runs the arguments to give to java or vitro.
compare-arguments: $(RUNNER_CLASSES)/runner/Main.class $(NATIVE_LIBRARIES)
	@$(RUNNER) --arguments $(TESTS)

$(RUNNER_CLASSES)/runner/Main.class: $(RUNNER_SOURCES) | jdk
	$(call SAY,compile) $(JAVAC) -d $(RUNNER_CLASSES) $(RUNNER_SOURCES)

$(NATIVE_DIRECTORY)/lib%.so: tests/programs/native/%.c $(wildcard tests/programs/native/*.h) | jdk
	@mkdir -p $(@D)
	$(call SAY,compile) $(CC) $(ALL_CPPFLAGS) $(LANGUAGE_FLAGS) -O1 -g -fPIC -shared -pthread \
		-o $@ $< -lm
