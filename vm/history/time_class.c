/* The class vitro.Time, through which a debugger that knows nothing of history turns it around. */
#include "position.h"

#include "vitro/class/class.h"
#include "vitro/corelib/strings.h"
#include "vitro/exec/frame.h"
#include "vitro/jdk/builtins.h"
#include "vitro/jdk/upcalls.h"
#include "vitro/outside/journal.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/throw.h"
#include "vitro/thread/thread.h"

#include <inttypes.h>
#include <string.h>

#define CLASS_NAME "vitro/Time"
#define DESCRIPTOR "()Ljava/lang/String;"

/* ---- What its methods do ---- */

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
        travel_turn(method->name == SYMBOL("backward") ? BACKWARD : FORWARD, thread_number);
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

/* ---- Its class file (JVMS 4.1) ---- */

enum { THIS_NAME = 1, THIS_CLASS, SUPER_NAME, SUPER_CLASS, METHOD_DESCRIPTOR, FIRST_METHOD_NAME };

static void put_number(Buffer *file, size_t number) {
    buffer_append(file, (uint8_t[]){(uint8_t)(number >> 8), (uint8_t)number}, sizeof(uint16_t));
}

static void put_text(Buffer *file, const char *text) {
    buffer_append(file, &(uint8_t){CONSTANT_UTF8}, 1);
    put_number(file, strlen(text));
    buffer_append(file, text, strlen(text));
}

static void put_class(Buffer *file, const char *name, size_t name_index) {
    put_text(file, name);
    buffer_append(file, &(uint8_t){CONSTANT_CLASS}, 1);
    put_number(file, name_index);
}

static void write_class_file(Buffer *file) {
    static const uint8_t magic_and_version[] = {0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 61};
    buffer_append(file, magic_and_version, sizeof magic_and_version);
    put_number(file, FIRST_METHOD_NAME + COUNT_OF(TIME));
    put_class(file, CLASS_NAME, THIS_NAME);
    put_class(file, "java/lang/Object", SUPER_NAME);
    put_text(file, DESCRIPTOR);
    for (size_t i = 0; i < COUNT_OF(TIME); i++) {
        put_text(file, TIME[i].name);
    }
    put_number(file, ACCESS_PUBLIC | ACCESS_FINAL);
    put_number(file, THIS_CLASS);
    put_number(file, SUPER_CLASS);
    put_number(file, 0); /* interfaces */
    put_number(file, 0); /* fields */
    put_number(file, COUNT_OF(TIME));
    for (size_t i = 0; i < COUNT_OF(TIME); i++) {
        put_number(file, ACCESS_PUBLIC | ACCESS_STATIC | ACCESS_NATIVE);
        put_number(file, FIRST_METHOD_NAME + i);
        put_number(file, METHOD_DESCRIPTOR);
        put_number(file, 0); /* attributes */
    }
    put_number(file, 0); /* attributes */
}

/* jdb calls methods only of a class that is initialised. */
bool history_define_time_class(Thread *thread) {
    if (journal_mode == JOURNAL_OFF) return true;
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
