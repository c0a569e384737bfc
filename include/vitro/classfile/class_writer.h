/* Writes a class file (JVMS 4.1) for a class that the VM itself declares. Such a class extends
 * Object, and has only methods without code. Nothing here collects or switches threads. */
#ifndef VITRO_CLASSFILE_CLASS_WRITER_H
#define VITRO_CLASSFILE_CLASS_WRITER_H

#include "vitro/base/table.h"

typedef struct ClassWriter {
    uint16_t access;
    uint16_t this_index;
    uint16_t super_index;
    uint16_t constant_count;
    uint16_t method_count;
    Buffer constants;
    Buffer methods;
} ClassWriter;

ClassWriter class_writer_begin(uint16_t access, const char *name);
void class_writer_add_method(ClassWriter *writer, uint16_t access, const char *name,
                             const char *descriptor);
/* Appends the class file to `file`, and frees the writer's memory. */
void class_writer_finish(ClassWriter *writer, Buffer *file);

#endif
