/* The thread dump, in the form that tools know from HotSpot. Where HotSpot has an address, it has
 * the object's allocation number. */
#include "../support.h"
#include "threads.h"
#include "vitro/corelib/strings.h"
#include "vitro/exec/frame.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/jdk/jdk.h"
#include "vitro/outside/outside.h"

#include <inttypes.h>
#include <unistd.h>

#define ADDRESS "0x%016" PRIx64

enum { MAXIMUM_FRAMES = 1024 };

static void append_name(Buffer *text, const Thread *thread) {
    buffer_format(text, "\"");
    Object *name = thread->object ? THREAD_FIELD(Object *, thread->object, "name") : NULL;
    if (name) string_append_utf8(text, name);
    buffer_format(text, "\"");
}

static void append_lock_line(Buffer *text, const char *action, const Object *object) {
    buffer_format(text, "\t- %s <" ADDRESS "> (a %s", action, object_number(object),
                  class_external_name(object->class));
    if (object->class->is_mirror_class) {
        buffer_format(text, " for %s", class_external_name(mirror_class(object)));
    }
    buffer_format(text, ")\n");
}

static void append_awaited(Buffer *text, const Thread *thread) {
    const Object *blocker = java_thread_park_blocker(thread);
    if (blocker) append_lock_line(text, "parking to wait for ", blocker);
    if (!thread->awaited) return;
    append_lock_line(text, thread->state == THREAD_BLOCKED ? "waiting to lock" : "waiting on",
                     thread->awaited);
}

static void append_stack(Buffer *text, const Thread *thread) {
    uint32_t locks_left = thread->lock_count;
    const Frame *frame = frame_top(thread);
    for (int depth = 0; frame && depth < MAXIMUM_FRAMES; depth++, frame = frame_caller(frame)) {
        buffer_format(text, "\tat ");
        jdk_append_frame(text, frame->method, frame_bytecode_index(frame));
        buffer_format(text, "\n");
        if (depth == 0) append_awaited(text, thread);
        for (; locks_left > 0; locks_left--) {
            const LockRecord *record = &thread->locks[locks_left - 1];
            if (record->frame && record->frame < frame) break;
            append_lock_line(text, "locked", record->object);
        }
    }
}

static void append_state(Buffer *text, const Thread *thread) {
    const char *activity = "waiting on condition";
    const char *state;
    switch (thread->state) {
    case THREAD_BLOCKED:
        activity = "waiting for monitor entry";
        state = "BLOCKED (on object monitor)";
        break;
    case THREAD_WAITING:
        activity = "in Object.wait()";
        state =
            thread->is_timed ? "TIMED_WAITING (on object monitor)" : "WAITING (on object monitor)";
        break;
    case THREAD_PARKED:
        state = thread->is_timed ? "TIMED_WAITING (parking)" : "WAITING (parking)";
        break;
    case THREAD_SLEEPING: state = "TIMED_WAITING (sleeping)"; break;
    default: activity = "runnable"; state = "RUNNABLE";
    }
    buffer_format(text, " %s\n   java.lang.Thread.State: %s\n", activity, state);
}

static void append_carrier(Buffer *text, const Thread *carrier) {
    int64_t id = THREAD_FIELD(int64_t, carrier->mounted->object, "tid");
    buffer_format(text, "\n   Carrying virtual thread #%" PRId64 "\n", id);
    append_stack(text, carrier);
    buffer_format(text, "   Mounted virtual thread #%" PRId64 "\n", id);
    append_stack(text, carrier->mounted);
}

static void append_thread(Buffer *text, const Thread *thread) {
    append_name(text, thread);
    buffer_format(text, " #%" PRId64 "%s prio=%d tid=" ADDRESS " nid=0x%x",
                  THREAD_FIELD(int64_t, thread->object, "tid"),
                  java_thread_is_daemon(thread) ? " daemon" : "",
                  HOLDER_FIELD(int32_t, thread->object, "priority"), object_number(thread->object),
                  thread->number);
    if (thread->mounted && thread->mounted->object) {
        append_carrier(text, thread);
    } else {
        append_state(text, thread);
        append_stack(text, thread);
    }
    buffer_format(text, "\n");
}

static void append_wait(Buffer *text, const Thread *thread) {
    const Object *lock = thread->awaited ? thread->awaited : java_thread_park_blocker(thread);
    uint64_t number = object_number(lock);
    append_name(text, thread);
    if (thread->awaited) {
        buffer_format(text, ":\n  waiting to lock monitor " ADDRESS " (object " ADDRESS ", a %s)",
                      number, number, class_external_name(lock->class));
    } else {
        buffer_format(text, ":\n  waiting for ownable synchronizer " ADDRESS ", (a %s)", number,
                      class_external_name(lock->class));
    }
    buffer_format(text, ",\n  which is held by ");
    append_name(text, java_thread_blocker(thread, true));
    buffer_format(text, "\n\n");
}

/* `cycle` ends with NULL. Returns its length. */
static uint32_t append_deadlock(Buffer *text, void *const *cycle) {
    uint32_t length = 0;
    buffer_format(text, "\nFound one Java-level deadlock:\n=============================\n");
    for (; cycle[length]; length++) {
        append_wait(text, cycle[length]);
    }
    buffer_format(text, "Java stack information for the threads listed above:\n"
                        "===================================================\n");
    for (uint32_t i = 0; i < length; i++) {
        append_name(text, cycle[i]);
        buffer_format(text, ":\n");
        append_stack(text, cycle[i]);
    }
    return length;
}

static void append_deadlocks(Buffer *text) {
    List cycles = {.outside = true};
    int count = 0;
    java_threads_find_deadlocks(&cycles, true);
    for (uint32_t i = 0; i < cycles.count; count++) {
        i += append_deadlock(text, &cycles.items[i]) + 1;
    }
    if (count > 0) buffer_format(text, "\nFound %d deadlock%s.\n\n", count, count > 1 ? "s" : "");
    list_clear(&cycles);
}

void java_threads_append_dump(Buffer *text) {
    buffer_format(text, "Full thread dump Vitro (%s):\n\n", VITRO_VERSION);
    for (const Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        if (thread->object && !thread->is_virtual) append_thread(text, thread);
    }
    append_deadlocks(text);
}

void java_threads_dump(void) {
    Buffer text = {.outside = true};
    java_threads_append_dump(&text);
    outside_print(STDOUT_FILENO, "%s", text.data);
    buffer_clear(&text);
}
