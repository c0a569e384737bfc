# Packing a new frame's two words into one vector store only delays the loads that follow it.
$(BUILD)/objects/vm/exec/handlers/%.o: ALL_CFLAGS += -fno-tree-vectorize -fno-tree-slp-vectorize
