#include "effects.h"

#include "arguments.h"
#include "vitro/base/area.h"
#include "vitro/jdk/reflection.h"
#include "vitro/thread/thread.h"

#include <stdio.h>
#include <unistd.h>

enum {
    /* The slots of Inflater's and Deflater's output. Before them come `this`, the stream's address
     * and the input, which takes three slots whether it is an array or an address. */
    ZLIB_OUTPUT = 6,
    ZLIB_OUTPUT_OFFSET = 7,
    /* Their results pack several counts. These pick the number of bytes written. */
    WRITTEN_SHIFT = 31,
    WRITTEN_MASK = 0x7fffffff,
};

/* A replay prints what was written to standard output and standard error. */

static bool is_echoed(const Thread *thread, int fd) {
    return !thread->exception && is_standard_output(fd);
}

void echo_byte(Thread *thread, const Slot *arguments, Slot result) {
    (void)result;
    int fd = output_fd(arguments).number;
    uint8_t byte = (uint8_t)arguments[WRITE_VALUE].as_int;
    if (is_echoed(thread, fd)) outside_echo(fd, (Bytes){&byte, 1});
}

void echo_bytes(Thread *thread, const Slot *arguments, Slot result) {
    (void)result;
    int fd = output_fd(arguments).number;
    if (!is_echoed(thread, fd)) return;
    const uint8_t *first =
        ARRAY_ELEMENTS(uint8_t, arguments[WRITE_ARRAY].as_object) + arguments[WRITE_OFFSET].as_int;
    outside_echo(fd, (Bytes){first, (size_t)arguments[WRITE_LENGTH].as_int});
}

static void echo_memory(int fd, int64_t address, int64_t length) {
    uint8_t piece[BUFSIZ];
    for (int64_t done = 0; done < length; done += BUFSIZ) {
        size_t size = smaller_size((size_t)(length - done), BUFSIZ);
        offheap_read(address + done, piece, size);
        outside_echo(fd, (Bytes){piece, size});
    }
}

void echo_buffer(Thread *thread, const Slot *arguments, Slot result) {
    int fd = fd_of(arguments[CHANNEL_FD].as_object).number;
    if (is_echoed(thread, fd)) echo_memory(fd, arguments[CHANNEL_ADDRESS].as_long, result.as_int);
}

void echo_vector(Thread *thread, const Slot *arguments, Slot result) {
    int fd = fd_of(arguments[CHANNEL_FD].as_object).number;
    if (!is_echoed(thread, fd)) return;
    int64_t left = result.as_long;
    for (int32_t i = 0; i < arguments[CHANNEL_LENGTH].as_int && left > 0; i++) {
        struct iovec piece = vector_piece(arguments, i);
        int64_t length = (int64_t)smaller_size(piece.iov_len, (size_t)left);
        echo_memory(fd, (intptr_t)piece.iov_base, length);
        left -= length;
    }
}

/* zlib writes straight into the output array, so only what it wrote need be journaled. */
void journal_zlib(Thread *thread, const Slot *arguments, Slot result) {
    (void)thread;
    uint8_t *output = ARRAY_ELEMENTS(uint8_t, arguments[ZLIB_OUTPUT].as_object);
    outside_memory(output + arguments[ZLIB_OUTPUT_OFFSET].as_int,
                   (size_t)(result.as_long >> WRITTEN_SHIFT & WRITTEN_MASK));
}

void note_image_buffer(Thread *thread, const Slot *arguments, Slot result) {
    (void)arguments;
    if (thread->exception || !result.as_object) return;
    offheap_note_image(direct_buffer_address(result.as_object));
}
