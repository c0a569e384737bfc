#include "effects.h"

#include "arguments.h"
#include "vitro/base/area.h"
#include "vitro/jdk/reflection.h"
#include "vitro/thread/thread.h"

#include <stdio.h>
#include <unistd.h>

enum {
    /* Inflater's and Deflater's results pack several counts. */
    WRITTEN_SHIFT = 31,
    WRITTEN_MASK = 0x7fffffff,
};

/* A replay prints what was written to standard output and standard error. */

static bool is_echoed(const Thread *thread, int descriptor) {
    return !thread->exception && is_standard_output(descriptor);
}

void echo_byte(Thread *thread, const Slot *arguments, Slot result) {
    (void)result;
    int descriptor = output_descriptor(arguments).number;
    uint8_t byte = (uint8_t)arguments[1].as_int;
    if (is_echoed(thread, descriptor)) outside_echo(descriptor, (Bytes){&byte, 1});
}

void echo_bytes(Thread *thread, const Slot *arguments, Slot result) {
    (void)result;
    int descriptor = output_descriptor(arguments).number;
    if (!is_echoed(thread, descriptor)) return;
    const uint8_t *first = ARRAY_ELEMENTS(uint8_t, arguments[1].as_object) + arguments[2].as_int;
    outside_echo(descriptor, (Bytes){first, (size_t)arguments[3].as_int});
}

static void echo_memory(int descriptor, int64_t address, int64_t length) {
    uint8_t piece[BUFSIZ];
    for (int64_t done = 0; done < length; done += BUFSIZ) {
        size_t size = smaller_size((size_t)(length - done), BUFSIZ);
        offheap_read(address + done, piece, size);
        outside_echo(descriptor, (Bytes){piece, size});
    }
}

void echo_buffer(Thread *thread, const Slot *arguments, Slot result) {
    int descriptor = descriptor_of(arguments[0].as_object).number;
    if (is_echoed(thread, descriptor)) echo_memory(descriptor, arguments[1].as_long, result.as_int);
}

void echo_vector(Thread *thread, const Slot *arguments, Slot result) {
    int descriptor = descriptor_of(arguments[0].as_object).number;
    if (!is_echoed(thread, descriptor)) return;
    int64_t left = result.as_long;
    for (int32_t i = 0; i < arguments[3].as_int && left > 0; i++) {
        struct iovec piece = vector_piece(arguments, i);
        int64_t length = (int64_t)smaller_size(piece.iov_len, (size_t)left);
        echo_memory(descriptor, (intptr_t)piece.iov_base, length);
        left -= length;
    }
}

/* zlib writes straight into the array, so only what it wrote need be journaled. */

static void journal_output(const Slot *array_and_offset, Slot result) {
    uint8_t *first = ARRAY_ELEMENTS(uint8_t, array_and_offset[0].as_object);
    outside_memory(first + array_and_offset[1].as_int,
                   (size_t)(result.as_long >> WRITTEN_SHIFT & WRITTEN_MASK));
}

/* `this`, the stream's address and the input take six slots, whether that is an array or not. */
void journal_zlib(Thread *thread, const Slot *arguments, Slot result) {
    (void)thread;
    journal_output(&arguments[6], result);
}

void note_image_buffer(Thread *thread, const Slot *arguments, Slot result) {
    (void)arguments;
    if (thread->exception || !result.as_object) return;
    offheap_note_image(direct_buffer_address(result.as_object));
}
