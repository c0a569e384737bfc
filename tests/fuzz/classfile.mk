# The class-file fuzzer: its seeds, and the allocators that it stands in for.

SAMPLE_CLASSES := $(BUILD)/fuzz/sample-classes
ASSEMBLER_EXPORT := --add-exports java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
FUZZED_ALLOCATORS := store_allocate world_allocate world_reallocate world_free symbol_intern \
	symbol_of

.PHONY: classfile-seeds

seeds-classfile: classfile-seeds

classfile-seeds: | jdk
	@mkdir -p $(FUZZ_SEEDS)/classfile
	@$(JAVAC) $(ASSEMBLER_EXPORT) -parameters -sourcepath tests/programs/support \
		-d $(SAMPLE_CLASSES) tests/programs/support/SampleClasses.java
	@$(JAVA) $(ASSEMBLER_EXPORT) -cp $(SAMPLE_CLASSES) SampleClasses $(FUZZ_SEEDS)/classfile

$(BUILD)/fuzz/classfile_fuzz: LIBRARIES += $(FUZZED_ALLOCATORS:%=-Wl,--wrap=%)
