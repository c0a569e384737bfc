/* Defines the class vitro.Time, and implements its methods. Debuggers
 * have no command for running backward, so their users evaluate these methods instead. */
#include "position.h"

#include "vitro/class/class.h"
#include "vitro/classfile/class_writer.h"
#include "vitro/corelib/strings.h"
#include "vitro/exec/frame.h"
#include "vitro/jdk/builtins.h"
#include "vitro/jdk/upcalls.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/throw.h"
#include "vitro/thread/thread.h"

#include <inttypes.h>

#define CLASS_NAME "vitro/Time"
#define DESCRIPTOR "()Ljava/lang/String;"

static void describe_place(Buffer *line) {
    if (travel_is_at_start()) buffer_format(line, "at the start of history, ");
    if (!position.is_past) {
        buffer_format(line, "at the present");
        return;
    }
    uint64_t ticks = timeline_last()->moment.tick - position.now.tick;
    if (!travel_is_at_start()) buffer_format(line, "in the past, ");
    buffer_format(line, "%" PRIu64 " tick%s before the present", ticks, ticks == 1 ? "" : "s");
}

bool history_is_time_method(const Method *method) {
    return method->owner->name == SYMBOL(CLASS_NAME) && method->owner->loader == loader_boot();
}

void history_call_time_method(const Method *method, uint32_t thread_number, Buffer *line) {
    if (!position.is_kept) {
        buffer_format(line, "no history is kept: start the program with -XX:+Rewind");
        return;
    }
    if (method->name != SYMBOL("now")) {
        history_turn(method->name == SYMBOL("backward") ? BACKWARD : FORWARD, thread_number);
    }
    describe_place(line);
    buffer_format(line, "; time runs %s", history_direction() == FORWARD ? "forward" : "backward");
}

/* For a debugger that calls them through reflection. A program that could ask where in time it is
 * would do something else in a replay. */
BUILTIN(call_time_method) {
    if (!history_has_invocations()) {
        throw_new(thread, "java/lang/UnsupportedOperationException",
                  "vitro.Time is for a debugger to call, under -XX:+Rewind or -XX:Replay");
        return NO_VALUE;
    }
    Buffer line = {0};
    history_call_time_method(thread->frame->method, thread->number, &line);
    Object *string = string_from_utf8(thread, line.data, line.length);
    buffer_clear(&line);
    return object_value(string);
}

static const BuiltinRow TIME[] = {
    {"backward", DESCRIPTOR, call_time_method, ALL_JDKS},
    {"forward", DESCRIPTOR, call_time_method, ALL_JDKS},
    {"now", DESCRIPTOR, call_time_method, ALL_JDKS},
};
REGISTER_BUILTINS(CLASS_NAME, TIME)

/* Recordings refer to methods by their numbers, which are given out in the order of definition. So
 * the class must keep exactly these three methods. That rules out compiling it with javac, which
 * would add a constructor. */
static void write_class_file(Buffer *file) {
    ClassWriter writer = class_writer_begin(ACCESS_PUBLIC | ACCESS_FINAL, CLASS_NAME);
    for (size_t i = 0; i < COUNT_OF(TIME); i++) {
        class_writer_add_method(&writer, ACCESS_PUBLIC | ACCESS_STATIC | ACCESS_NATIVE,
                                TIME[i].name, TIME[i].descriptor);
    }
    class_writer_finish(&writer, file);
}

/* The class is initialised at once, because jdb calls methods only of a class that is. */
bool history_define_time_class(Thread *thread) {
    Buffer file = {0};
    write_class_file(&file);
    ClassDefinition definition = {.loader = loader_boot(),
                                  .name = SYMBOL(CLASS_NAME),
                                  .bytes = buffer_bytes(&file),
                                  .source = "vitro"};
    Class *class = class_define(thread, &definition);
    buffer_clear(&file);
    return class && class_initialize(thread, class);
}
