/* Direct buffers, as JNI makes and reads them. */
#include "../support.h"
#include "vitro/jdk/reflection.h"

#define BUFFER "java/nio/Buffer"

Object *direct_buffer_new(Thread *thread, int64_t address, int64_t capacity) {
    const char *class_name = "java/nio/DirectByteBuffer";
    if (jdk_is(SINCE_21)) return call_new(thread, class_name, "(JJ)V", address, capacity);
    return call_new(thread, class_name, "(JI)V", address, (int32_t)capacity);
}

static bool is_direct(const Object *buffer) {
    return buffer && is_library_subtype(buffer->class, SYMBOL("sun/nio/ch/DirectBuffer"));
}

int64_t direct_buffer_address(const Object *buffer) {
    return is_direct(buffer) ? NAMED_FIELD(int64_t, buffer, BUFFER, "address") : 0;
}

int64_t direct_buffer_capacity(const Object *buffer) {
    return is_direct(buffer) ? NAMED_FIELD(int32_t, buffer, BUFFER, "capacity") : -1;
}
