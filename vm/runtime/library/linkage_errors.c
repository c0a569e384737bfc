/* The errors that a class remembers from resolution and initialisation. */
#include "../loading.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/library.h"

static Object *message_of(const Object *throwable) {
    return GET_REFERENCE(throwable, THROWABLE, "detailMessage");
}

/* A fresh stack trace is all that sets the copy apart, and no constructor of the program's runs. */
void jdk_throw_again(Thread *thread, Object *error) {
    HOLD(error);
    Object *copy = heap_clone(thread, error);
    if (!copy) return;
    HOLD(copy);
    if (GET_REFERENCE(copy, THROWABLE, "cause") == error) {
        SET_REFERENCE(copy, THROWABLE, "cause", copy);
    }
    call_virtual(thread, copy, "fillInStackTrace", "()Ljava/lang/Throwable;");
    if (!thread->exception) thread->exception = copy;
}

void jdk_forget_cause(Object *error) {
    SET_REFERENCE(error, THROWABLE, "cause", NULL);
}

static void append_exception(Buffer *text, const Object *exception) {
    buffer_format(text, "%s", class_external_name(exception->class));
    if (!message_of(exception)) return;
    buffer_format(text, ": ");
    string_append_modified_utf8(text, message_of(exception));
}

const char *jdk_describe_exception(const Object *exception) {
    Buffer text = {0};
    append_exception(&text, exception);
    const Symbol *kept = symbol_intern(text.data, text.length);
    buffer_clear(&text);
    return kept->text;
}

static Object *summary_message(Thread *thread, const Object *exception) {
    Buffer text = {0};
    buffer_format(&text, "Exception ");
    append_exception(&text, exception);
    buffer_format(&text, " [in thread \"");
    const Object *name = GET_REFERENCE(thread->object, "java/lang/Thread", "name");
    if (name) string_append_modified_utf8(&text, name);
    buffer_format(&text, "\"]");
    Object *message = string_from_utf8(thread, text.data, text.length);
    buffer_clear(&text);
    return message;
}

static Object *summarize(Thread *thread, Object *exception) {
    HOLD(exception);
    Object *message = summary_message(thread, exception);
    if (!message) return NULL;
    Object *summary =
        call_new(thread, "java/lang/ExceptionInInitializerError", "(Ljava/lang/String;)V", message);
    if (thread->exception) return NULL;
    HOLD(summary);
    Slot trace =
        call_virtual(thread, exception, "getStackTrace", "()[Ljava/lang/StackTraceElement;");
    if (thread->exception) return NULL;
    SET_REFERENCE(summary, THROWABLE, "stackTrace", trace.as_object);
    SET_REFERENCE(summary, THROWABLE, "backtrace", NULL);
    return summary;
}

Object *jdk_summarize_initializer_error(Thread *thread, Object *exception) {
    Object *summary = thread->object ? summarize(thread, exception) : NULL;
    thread->exception = NULL;
    return summary;
}
