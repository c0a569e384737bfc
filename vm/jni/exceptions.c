/* The pending exception, and faults of foreign code. */
#include "services.h"

#include "vitro/base/world.h"
#include "vitro/corelib/strings.h"
#include "vitro/exec/frame.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/throw.h"

#include <stdlib.h>
#include <unistd.h>

enum { LONGEST_MESSAGE = 4096 };

void foreign_fault(const char *problem) {
    Thread *thread = thread_current();
    Buffer report = {.outside = true};
    buffer_format(&report, "FATAL ERROR in native method: %s\n", problem);
    for (const Frame *frame = thread ? frame_top(thread) : NULL; frame;
         frame = frame_caller(frame)) {
        buffer_format(&report, "\tat %s.%s\n", class_external_name(frame->method->owner),
                      frame->method->name->text);
    }
    outside_abort(problem, report.data);
}

SERVICE(fault) {
    foreign_fault(REQUIRED_TEXT_AT(0));
}

static Class *throwable_class(Thread *thread) {
    return BOOT_CLASS(thread, "java/lang/Throwable");
}

SERVICE(throw) {
    thread->exception = required_instance(thread, request->numbers[0], throwable_class(thread));
    return 0;
}

SERVICE(throw_new) {
    Class *class = CLASS_AT(0);
    if (!class_is_subtype(class, throwable_class(thread))) {
        foreign_fault("ThrowNew was given a class that is no Throwable");
    }
    Object *exception = foreign_allocate(thread, class);
    if (!exception) return 0;
    HOLD(exception);
    const char *message = TEXT_AT(0);
    const Symbol *descriptor = message ? SYMBOL("(Ljava/lang/String;)V") : SYMBOL("()V");
    Method *constructor = class_declared_method(class, SYMBOL("<init>"), descriptor);
    if (!constructor) {
        throw_new(thread, "java/lang/NoSuchMethodError", "%s: method '%s' not found",
                  class_external_name(class),
                  describe_signature(NULL, SYMBOL("<init>"), descriptor));
        return 0;
    }
    Object *text = message ? string_new(thread, message) : NULL;
    if (thread->exception) return 0;
    call_method(thread, constructor, (Slot[]){object_value(exception), object_value(text)});
    if (!thread->exception) thread->exception = exception;
    return 0;
}

SERVICE(get_exception) {
    return local_reference(thread, activation_current(thread)->exception);
}

SERVICE(has_exception) {
    return activation_current(thread)->exception != NULL;
}

SERVICE(clear_exception) {
    activation_current(thread)->exception = NULL;
    return 0;
}

static void print_thread_name(Thread *thread) {
    Slot name = call_virtual(thread, thread->object, "getName", "()Ljava/lang/String;");
    Buffer text = {0};
    if (!thread->exception) string_append_utf8(&text, name.as_object);
    outside_print(STDERR_FILENO, "Exception in thread \"%s\" ", text.data ? text.data : "");
    buffer_clear(&text);
    thread->exception = NULL;
}

SERVICE(describe_exception) {
    Object *exception = activation_current(thread)->exception;
    if (!exception) return 0;
    HOLD(exception);
    activation_current(thread)->exception = NULL;
    if (exception->class->name == SYMBOL("java/lang/ThreadDeath")) return 0;
    print_thread_name(thread);
    call_virtual(thread, exception, "printStackTrace", "()V");
    thread->exception = NULL;
    return 0;
}

static jint throw_object(JNIEnv *environment, jthrowable exception) {
    return (jint)ASK(environment, THROW, number_of(exception));
}

static jint throw_with_message(JNIEnv *environment, jclass class, const char *message) {
    return (jint)REQUEST(environment, THROW_NEW, .numbers = {number_of(class)},
                         .texts = {text_of(message)});
}

static jboolean exception_check(JNIEnv *environment) {
    return (jboolean)ASK(environment, HAS_EXCEPTION, 0);
}

static jthrowable exception_occurred(JNIEnv *environment) {
    /* The usual answer then stays out of the journal. */
    return exception_check(environment) ? id_of(ASK(environment, GET_EXCEPTION, 0)) : NULL;
}

static void exception_describe(JNIEnv *environment) {
    ASK(environment, DESCRIBE_EXCEPTION, 0);
}

static void exception_clear(JNIEnv *environment) {
    ASK(environment, CLEAR_EXCEPTION, 0);
}

static void fatal_error(JNIEnv *environment, const char *message) {
    REQUEST(environment, FAULT, .texts = {text_of(message ? message : "")});
}

void foreign_throw(JNIEnv *environment, const char *class_name, const char *format, ...) {
    char message[LONGEST_MESSAGE];
    va_list arguments;
    va_start(arguments, format);
    if (format) (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    jclass class = id_of(REQUEST(environment, FIND_BOOT_CLASS, .texts = {text_of(class_name)}));
    if (class) throw_with_message(environment, class, format ? message : NULL);
    (*environment)->DeleteLocalRef(environment, class);
}

void install_exception_functions(Functions *functions) {
    functions->Throw = throw_object;
    functions->ThrowNew = throw_with_message;
    functions->ExceptionCheck = exception_check;
    functions->ExceptionOccurred = exception_occurred;
    functions->ExceptionDescribe = exception_describe;
    functions->ExceptionClear = exception_clear;
    functions->FatalError = fatal_error;
}
