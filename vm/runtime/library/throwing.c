/* The exceptions that the VM itself throws. */
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "vitro/base/release.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/options/options.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/log.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/out_of_memory.h"

enum { OUT_OF_MEMORY_STATUS = 3 };

/* How many frames a Throwable has room for when the heap is full. Each takes a long. */
enum { RESERVED_DEPTH = 32 };

typedef struct Throwing {
    Class *stack_overflow_class;
    Class *out_of_memory_class;
    Handle spare_error;  /* the OutOfMemoryError for when not even one can be allocated */
    Handle spare_frames; /* apart from it, since a program may fill in its trace anew */
} Throwing;

static WORLD_STATE(Throwing, throwing);

bool throwing_start(Thread *thread) {
    throwing->stack_overflow_class = library_class(thread, SYMBOL("java/lang/StackOverflowError"));
    Object *spare = NEW_OBJECT(thread, "java/lang/OutOfMemoryError");
    if (!spare) return false;
    HOLD(spare);
    SET_REFERENCE(spare, THROWABLE, "detailMessage", string_new(thread, "Java heap space"));
    Array *frames = primitive_array_new(thread, TYPE_LONG, RESERVED_DEPTH);
    if (!frames) return false;
    throwing->spare_frames = handle_create(&frames->object);
    throwing->out_of_memory_class = spare->class;
    throwing->spare_error = handle_create(spare);
    return true;
}

static void require_started(const char *class_name, const char *message) {
    if (throwing->spare_error) return;
    outside_print(STDOUT_FILENO, "Error occurred during initialization of VM\n%s: %s\n", class_name,
                  message ? message : "");
    outside_exit(EXIT_FAILURE);
}

static Object *construct(Thread *thread, const char *class_name, const char *message) {
    require_started(class_name, message);
    thread->exception = NULL;
    if (!message) return call_new(thread, class_name, "()V");
    Object *string = string_new(thread, message);
    return string ? call_new(thread, class_name, "(Ljava/lang/String;)V", string) : NULL;
}

/* The text lies in the world, since constructing the exception may switch threads. */
static char *format_message(const char *format, va_list values) {
    if (!format) return NULL;
    Buffer message = {0};
    buffer_format_list(&message, format, values);
    return message.data;
}

void throw_new(Thread *thread, const char *class_name, const char *format, ...) {
    va_list values;
    va_start(values, format);
    WORLD_SCOPED char *message = format_message(format, values);
    va_end(values);
    Object *exception = construct(thread, class_name, message);
    if (!thread->exception) thread->exception = exception;
}

void throw_wrapping(Thread *thread, const char *class_name, const char *format, ...) {
    va_list values;
    va_start(values, format);
    WORLD_SCOPED char *message = format_message(format, values);
    va_end(values);
    Object *cause = thread->exception;
    HOLD(cause);
    Object *exception = construct(thread, class_name, message);
    if (thread->exception) return;
    SET_REFERENCE(exception, THROWABLE, "cause", cause);
    thread->exception = exception;
}

void throw_null_pointer(Thread *thread) {
    throw_new(thread, "java/lang/NullPointerException", NULL);
}

void throw_negative_array_size(Thread *thread, int32_t length) {
    throw_new(thread, "java/lang/NegativeArraySizeException", "%d", length);
}

void throw_class_cast(Thread *thread, Class *actual, Class *wanted) {
    throw_new(thread, "java/lang/ClassCastException", "class %s cannot be cast to class %s (%s)",
              class_external_name(actual), class_external_name(wanted),
              describe_places(actual, wanted));
}

/* As in HotSpot, no constructor runs, so the error takes no cause and suppresses nothing. */
static Object *allocate_error(Thread *thread, Class *class, const char *message) {
    Object *error = heap_new_object(NULL, class);
    if (!error) return NULL;
    HOLD(error);
    if (message) {
        Object *string = string_new(NULL, message);
        if (!string) return NULL;
        SET_REFERENCE(error, THROWABLE, "detailMessage", string);
    }
    throwable_fill_stack(thread, error, NULL);
    return GET_REFERENCE(error, THROWABLE, "backtrace") ? error : NULL;
}

/* These errors may strike while ScopedValue restores a thread's bindings. So the library expects
 * them to be dropped, and finds the right ones on the stack afterwards. */
static void forget_scoped_values(Thread *thread) {
    if (jdk_is(JDK_17) || !thread->object) return;
    thread->scoped_value_cache = NULL;
    SET_REFERENCE(thread->object, "java/lang/Thread", "scopedValueBindings", NULL);
}

static void throw_without_java(Thread *thread, Class *class, const char *message) {
    forget_scoped_values(thread);
    Object *error = allocate_error(thread, class, message);
    if (!error) {
        error = *throwing->spare_error;
        throwable_fill_stack(thread, error, (Array *)*throwing->spare_frames);
    }
    thread->exception = error;
}

void throw_stack_overflow(Thread *thread) {
    require_started("java/lang/StackOverflowError", NULL);
    throw_without_java(thread, throwing->stack_overflow_class, NULL);
}

static void (*out_of_memory_watcher)(const char *message);

void out_of_memory_watch(void (*watcher)(const char *message)) {
    out_of_memory_watcher = watcher;
}

static void run_commands_once(const char *message) {
    static bool has_run;
    if (has_run || !options.on_out_of_memory || !journal_is_live()) return;
    has_run = true;
    outside_print(STDOUT_FILENO, "#\n# java.lang.OutOfMemoryError: %s\n", message);
    run_commands_of_option("OnOutOfMemoryError", options.on_out_of_memory);
}

void throw_out_of_memory(Thread *thread, const char *message) {
    require_started("java/lang/OutOfMemoryError", message);
    if (out_of_memory_watcher) out_of_memory_watcher(message);
    run_commands_once(message);
    if (options.crash_on_out_of_memory) {
        outside_print(STDOUT_FILENO, "Aborting due to java.lang.OutOfMemoryError: %s\n", message);
        outside_exit(EXIT_FAILURE);
    }
    if (options.exit_on_out_of_memory) {
        outside_print(STDOUT_FILENO, "Terminating due to java.lang.OutOfMemoryError: %s\n",
                      message);
        outside_exit(OUT_OF_MEMORY_STATUS);
    }
    throw_without_java(thread, throwing->out_of_memory_class, message);
}

bool exception_is(const Thread *thread, const char *class_name) {
    return thread->exception && is_library_subtype(thread->exception->class, symbol_of(class_name));
}
