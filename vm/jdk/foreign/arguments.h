/* Reads the arguments of the class library's methods for input and output. */
#ifndef VITRO_JDK_FOREIGN_ARGUMENTS_H
#define VITRO_JDK_FOREIGN_ARGUMENTS_H

#include "vitro/corelib/fields.h"
#include "vitro/outside/fd_wait.h"
#include "vitro/outside/outside.h"

#include <sys/uio.h>
#include <unistd.h>

/* Or standard error. */
static inline bool is_standard_output(int descriptor) {
    return descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO;
}

static inline Descriptor descriptor_of(const Object *owner) {
    if (!owner) return (Descriptor){-1, 0};
    return (Descriptor){OBJECT_FIELD(int32_t, owner, FIELD_OFFSET("java/io/FileDescriptor", "fd")),
                        object_number(owner)};
}

#define STREAM_DESCRIPTOR(class_name, stream)                                                      \
    descriptor_of(OBJECT_FIELD(Object *, stream, FIELD_OFFSET(class_name, "fd")))

static inline Descriptor output_descriptor(const Slot *arguments) {
    return STREAM_DESCRIPTOR("java/io/FileOutputStream", arguments[0].as_object);
}

static inline struct iovec vector_piece(const Slot *arguments, int32_t index) {
    struct iovec piece;
    offheap_read(arguments[1].as_long + index * (int64_t)sizeof piece, &piece, sizeof piece);
    return piece;
}

#endif
