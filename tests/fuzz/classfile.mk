# The class-file fuzzer: its seeds, and the allocators that it stands in for.

SAMPLE_CLASSES := $(BUILD)/fuzz/sample-classes
SAMPLE_CLASS_PATH := $(SAMPLE_CLASSES):/usr/share/java/asm.jar
FUZZED_ALLOCATORS := store_allocate world_allocate world_reallocate world_free \
	world_free_variable symbol_intern symbol_of

.PHONY: classfile-seeds

seeds-classfile: classfile-seeds

classfile-seeds: | jdk
	@mkdir -p $(FUZZ_SEEDS)/classfile
	@$(JAVAC) -cp $(SAMPLE_CLASS_PATH) -parameters -sourcepath tests/programs/support \
		-d $(SAMPLE_CLASSES) tests/programs/support/SampleClasses.java
	@$(JAVA) -cp $(SAMPLE_CLASS_PATH) SampleClasses $(FUZZ_SEEDS)/classfile

$(BUILD)/fuzz/classfile_fuzz: LIBRARIES += $(FUZZED_ALLOCATORS:%=-Wl,--wrap=%)
