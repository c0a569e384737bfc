/* The records of an HPROF file, version 1.0.2. Numbers are big-endian, and ids take 8 bytes. The
 * heap is written as sub-records, which are gathered into segments. */
#ifndef VITRO_JDK_DIAGNOSTIC_HPROF_H
#define VITRO_JDK_DIAGNOSTIC_HPROF_H

#include <zlib.h>

#include "vitro/base/table.h"

typedef enum HprofTag {
    HPROF_STRING = 0x01,
    HPROF_LOAD_CLASS = 0x02,
    HPROF_FRAME = 0x04,
    HPROF_TRACE = 0x05,
    HPROF_SEGMENT = 0x1c,
    HPROF_END = 0x2c,
} HprofTag;

typedef enum HprofSubTag {
    HPROF_ROOT_JAVA_FRAME = 0x03,
    HPROF_ROOT_STICKY_CLASS = 0x05,
    HPROF_ROOT_MONITOR = 0x07,
    HPROF_ROOT_THREAD = 0x08,
    HPROF_CLASS = 0x20,
    HPROF_INSTANCE = 0x21,
    HPROF_OBJECT_ARRAY = 0x22,
    HPROF_PRIMITIVE_ARRAY = 0x23,
    HPROF_ROOT_UNKNOWN = 0xff,
} HprofSubTag;

typedef struct Hprof {
    gzFile file;
    int error;      /* the first errno */
    Buffer pending; /* the body of the record that is being made */
    Table strings;  /* those that are written */
} Hprof;

/* Takes over the file descriptor, and writes the header. */
void hprof_open(Hprof *hprof, int fd, int gzip_level);
/* Returns the first errno, or 0. */
int hprof_close(Hprof *hprof);

void hprof_put(Hprof *hprof, uint64_t value, size_t size);
void hprof_put_object(Hprof *hprof, const Object *object);
void hprof_put_type(Hprof *hprof, Type type);
void hprof_put_value(Hprof *hprof, Type type, Slot value);
/* Returns the text's id, and writes its record unless that is done. Nothing may be pending then. */
uint64_t hprof_string(Hprof *hprof, const Symbol *text);

/* Writes what is pending as a record. Its length includes `more` bytes that are still to come, and
 * that hprof_flush will write. */
void hprof_end_record(Hprof *hprof, HprofTag tag, size_t more);
void hprof_flush(Hprof *hprof);

#endif
