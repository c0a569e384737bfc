# The benchmarks, and the choice of fused handlers. docs/performance.md describes both.

BENCH_CLASSES := $(BUILD)/tests/bench
BENCH_SOURCES := $(wildcard tests/bench/*.java tests/bench/*/*.java tests/hunt/bugs/*.java) \
	tests/hunt/support/FlakyTest.java
BENCH_LIBRARIES := /usr/share/java/junit-jupiter-api.jar:/usr/share/java/apiguardian-api.jar:/usr/share/java/jna.jar
BENCH_PACKAGES := time libjna-java
BENCH_APPLICATIONS := Javac H2 Rhino JUnit5 TomcatLoad
ROUNDS ?= 5

.PHONY: bench run-bench sequences

bench: ## Measure Vitro beside HotSpot; PARTS= and ROUNDS= choose
	@$(REQUIRE_PACKAGES) $(BUILD_PACKAGES) $(TEST_PACKAGES) $(BENCH_PACKAGES)
	@$(REQUIRE_CONDA) $(CONDA_JDK_17) $(CONDA_JDK_25)
	@$(MAKE) $(PARALLEL) run-bench

run-bench: all $(BENCH_CLASSES)/Kernels.class $(BENCH_APPLICATIONS:%=$(BENCH_CLASSES)/%.arguments)
	@rm -rf $(BENCH_CLASSES)/scratch
	@BUILD=$(BUILD) $(JAVA) -Xint -cp $(BENCH_CLASSES) -Dbuild=$(BUILD) \
		-Djdk25=$(call home_of,25) -Dsources=$(VITRO_TOOLS)/$(subst =,-,$(CONDA_JDK_17))/lib/jvm/lib/src.zip \
		driver.Main $(ROUNDS) $(PARTS)

$(BENCH_CLASSES)/Kernels.class: $(BENCH_SOURCES) | jdk
	$(JAVAC) -proc:none -cp $(BENCH_LIBRARIES) -d $(BENCH_CLASSES) $(BENCH_SOURCES)

$(BENCH_CLASSES)/%.arguments: tests/applications/%.java $(BUILD)/tests/runner/runner/Main.class
	@mkdir -p $(@D)
	$(MAKE) -s compare-arguments TESTS=$* > $@

# A VM that counts runs of operations, and the workloads that it counts them in.

COUNTING := $(BUILD)/counting
COUNTING_OBJECT := $(BUILD)/objects/tests/bench/sequences/count_runs.o
COUNTING_JAVA = VITRO_RUNS=$(abspath $@) $(JAVA) -Xint -XXaltjvm=$(abspath $(COUNTING))
KERNEL_RUNS := $(COUNTING)/Kernels.runs $(COUNTING)/Algorithms.runs
APPLICATION_RUNS := $(patsubst %,$(COUNTING)/%.runs,$(BENCH_APPLICATIONS) Ecj Groovy Clojure)
SEQUENCE_COUNT ?= 1200

$(COUNTING_OBJECT): ALL_CFLAGS += -O2 -fno-stack-protector

$(COUNTING)/libjvm.so: $(filter-out %/handlers/handlers.o,$(VM_OBJECTS)) $(COUNTING_OBJECT)
	@mkdir -p $(@D)
	$(CC) -shared $(ALL_LDFLAGS) -Wl,-soname,libjvm.so,-Bsymbolic \
		$(VERSION_SCRIPT:%=-Wl,--version-script=%) -o $@ $^ $(LIBRARIES)

$(KERNEL_RUNS): $(COUNTING)/%.runs: $(COUNTING)/libjvm.so $(BENCH_CLASSES)/Kernels.class
	rm -f $@ && $(COUNTING_JAVA) -cp $(BENCH_CLASSES) $* >/dev/null

$(APPLICATION_RUNS): $(COUNTING)/%.runs: $(BENCH_CLASSES)/%.arguments $(COUNTING)/libjvm.so
	rm -rf $@ $(COUNTING)/$* && mkdir $(COUNTING)/$*
	cd $(COUNTING)/$* && $(COUNTING_JAVA) $$(head -n 1 $(abspath $<)) >/dev/null

sequences: $(KERNEL_RUNS) $(APPLICATION_RUNS) ## Choose the fused handlers anew
	$(JAVA) -cp $(BENCH_CLASSES) ChooseSequences $(SEQUENCE_COUNT) $^ > $(COUNTING)/sequences.inc
	cp $(COUNTING)/sequences.inc vm/exec/handlers/
