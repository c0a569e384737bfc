/* Reads the arguments of the class library's methods for input and output. */
#ifndef VITRO_JDK_FOREIGN_ARGUMENTS_H
#define VITRO_JDK_FOREIGN_ARGUMENTS_H

#include "vitro/corelib/fields.h"
#include "vitro/outside/fd_wait.h"
#include "vitro/outside/outside.h"

#include <sys/uio.h>
#include <unistd.h>

/* The local slots in which the methods get their arguments. A long takes two. */

/* The streams' write(int value) and writeBytes(byte[] array, int offset, int length). */
enum { WRITE_STREAM = 0, WRITE_VALUE = 1, WRITE_ARRAY = 1, WRITE_OFFSET = 2, WRITE_LENGTH = 3 };
/* The channels' static write0(FileDescriptor fd, long address, int length). For writev0 the address
 * is that of an array of struct iovec, and the length is their number. */
enum { CHANNEL_FD = 0, CHANNEL_ADDRESS = 1, CHANNEL_LENGTH = 3 };

/* Whether it is standard output or standard error. */
static inline bool is_standard_output(int fd) {
    return fd == STDOUT_FILENO || fd == STDERR_FILENO;
}

static inline FileDescriptor fd_of(const Object *owner) {
    if (!owner) return (FileDescriptor){-1, 0};
    return (FileDescriptor){
        OBJECT_FIELD(int32_t, owner, FIELD_OFFSET("java/io/FileDescriptor", "fd")),
        object_number(owner)};
}

#define STREAM_FD(class_name, stream)                                                              \
    fd_of(OBJECT_FIELD(Object *, stream, FIELD_OFFSET(class_name, "fd")))

static inline FileDescriptor output_fd(const Slot *arguments) {
    return STREAM_FD("java/io/FileOutputStream", arguments[WRITE_STREAM].as_object);
}

static inline struct iovec vector_piece(const Slot *arguments, int32_t index) {
    struct iovec piece;
    offheap_read(arguments[CHANNEL_ADDRESS].as_long + index * (int64_t)sizeof piece, &piece,
                 sizeof piece);
    return piece;
}

#endif
