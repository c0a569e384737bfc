/* The Java side of the report of a fatal error. The world may be damaged, so nothing here runs Java
 * code or allocates in the heap. */
#include "vitro/base/world.h"
#include "vitro/corelib/strings.h"
#include "vitro/exec/frame.h"
#include "vitro/jdk/inspection.h"
#include "vitro/jni/carrier.h"
#include "vitro/thread/thread.h"

#include <stdio.h>

enum { MAXIMUM_PRINTED_FRAMES = 64 };

static void print_thread_name(const Thread *thread) {
    const Object *name = thread->object ? jdk_thread_name(thread->object) : NULL;
    Buffer text = {.outside = true};
    if (name) string_append_utf8(&text, name);
    fprintf(stderr, "Java frames of thread \"%s\":\n", text.length > 0 ? text.data : "");
    buffer_clear(&text);
}

static void print_frame(const Frame *frame) {
    const Method *method = frame->method;
    fprintf(stderr, "\tat %s.%s", class_external_name(method->owner), method->name->text);
    if (frame_is_native(frame)) {
        fputs("(Native Method)\n", stderr);
        return;
    }
    const Symbol *source = classfile_source_file(method->owner->file);
    int index = frame_bytecode_index(frame);
    int line = method_line_at(method->info, index);
    fprintf(stderr, "(%s", source ? source->text : "Unknown Source");
    if (source && line >= 0) fprintf(stderr, ":%d", line);
    fprintf(stderr, "), bytecode %d\n", index);
}

static void print_frames(uint32_t thread_number) {
    const Thread *thread =
        thread_number ? thread_by_number(thread_number) : carrier_running_thread();
    if (!thread) return;
    print_thread_name(thread);
    size_t count = 0;
    for (const Frame *frame = frame_top(thread); frame; frame = frame_caller(frame)) {
        if (count++ < MAXIMUM_PRINTED_FRAMES) print_frame(frame);
    }
    if (count > MAXIMUM_PRINTED_FRAMES) {
        fprintf(stderr, "\t... %zu more\n", count - MAXIMUM_PRINTED_FRAMES);
    }
}

__attribute__((constructor)) static void register_frame_printer(void) {
    fatal_set_frame_printer(print_frames);
}
