#include "vitro/classfile/class_writer.h"

#include "vitro/classfile/classfile.h"

#include <endian.h>
#include <string.h>

static const uint32_t MAGIC = 0xcafebabe;

enum { MINOR_VERSION = 0, MAJOR_VERSION = 61 /* JDK 17's */ };

static void put_u16(Buffer *to, size_t number) {
    buffer_append(to, &(uint16_t){htobe16((uint16_t)number)}, sizeof(uint16_t));
}

/* Starts a constant pool entry, and returns its index. */
static uint16_t begin_constant(ClassWriter *writer, ConstantTag tag) {
    buffer_append(&writer->constants, &(uint8_t){tag}, 1);
    return writer->constant_count++;
}

static uint16_t add_utf8(ClassWriter *writer, const char *text) {
    uint16_t index = begin_constant(writer, CONSTANT_UTF8);
    put_u16(&writer->constants, strlen(text));
    buffer_append(&writer->constants, text, strlen(text));
    return index;
}

static uint16_t add_class(ClassWriter *writer, const char *name) {
    uint16_t name_index = add_utf8(writer, name);
    uint16_t index = begin_constant(writer, CONSTANT_CLASS);
    put_u16(&writer->constants, name_index);
    return index;
}

ClassWriter class_writer_begin(uint16_t access, const char *name) {
    ClassWriter writer = {.access = access, .constant_count = 1};
    writer.this_index = add_class(&writer, name);
    writer.super_index = add_class(&writer, "java/lang/Object");
    return writer;
}

void class_writer_add_method(ClassWriter *writer, uint16_t access, const char *name,
                             const char *descriptor) {
    put_u16(&writer->methods, access);
    put_u16(&writer->methods, add_utf8(writer, name));
    put_u16(&writer->methods, add_utf8(writer, descriptor));
    put_u16(&writer->methods, 0); /* attributes */
    writer->method_count++;
}

/* Moves a count, and the items that it counts, into the file. */
static void put_table(Buffer *file, uint16_t count, Buffer *items) {
    put_u16(file, count);
    if (items->length > 0) buffer_append(file, items->data, items->length);
    buffer_clear(items);
}

void class_writer_finish(ClassWriter *writer, Buffer *file) {
    buffer_append(file, &(uint32_t){htobe32(MAGIC)}, sizeof MAGIC);
    put_u16(file, MINOR_VERSION);
    put_u16(file, MAJOR_VERSION);
    put_table(file, writer->constant_count, &writer->constants);
    put_u16(file, writer->access);
    put_u16(file, writer->this_index);
    put_u16(file, writer->super_index);
    put_u16(file, 0); /* interfaces */
    put_u16(file, 0); /* fields */
    put_table(file, writer->method_count, &writer->methods);
    put_u16(file, 0); /* attributes */
}
