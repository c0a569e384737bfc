/* Writes the heap to a file in HPROF format, which VisualVM, Eclipse MAT and IntelliJ read. An
 * object's id is its allocation number, as in debuggers and thread dumps. */
#ifndef VITRO_JDK_HEAP_DUMP_H
#define VITRO_JDK_HEAP_DUMP_H

#include "vitro/base/types.h"

typedef struct HeapDump {
    const char *path;
    bool keeps_garbage; /* the objects that cannot be reached are written too */
    bool overwrites;
    int gzip_level; /* 0 for no compression */
} HeapDump;

/* Returns the size of the file, or -1 with errno set. Every frame must be exact. It changes nothing
 * in the program, and does not collect. */
int64_t heap_dump_write(HeapDump dump);

#endif
