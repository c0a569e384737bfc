/* The errors that a class remembers from resolution and initialisation. */
#include "vitro/call.h"
#include "vitro/heap.h"
#include "vitro/jdk.h"
#include "vitro/mirror.h"
#include "vitro/thread.h"

#define THROWABLE_FIELD(name) FIELD_OFFSET("java/lang/Throwable", name)

static Object *message_of(const Object *throwable) {
    return OBJECT_FIELD(Object *, throwable, THROWABLE_FIELD("detailMessage"));
}

/* A fresh stack trace is all that sets the copy apart, and no constructor of the program's runs. */
void jdk_throw_again(Thread *thread, Object *error) {
    HOLD(error);
    Object *copy = heap_clone(thread, error);
    if (!copy) return;
    HOLD(copy);
    if (OBJECT_FIELD(Object *, copy, THROWABLE_FIELD("cause")) == error) {
        object_set_reference(copy, THROWABLE_FIELD("cause"), copy);
    }
    call_virtual(thread, copy, "fillInStackTrace", "()Ljava/lang/Throwable;");
    if (!thread->exception) thread->exception = copy;
}

void jdk_forget_cause(Object *error) {
    object_set_reference(error, THROWABLE_FIELD("cause"), NULL);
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
    uint32_t name_offset = FIELD_OFFSET("java/lang/Thread", "name");
    Object *name = OBJECT_FIELD(Object *, thread->object, name_offset);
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
    object_set_reference(summary, THROWABLE_FIELD("stackTrace"), trace.as_object);
    object_set_reference(summary, THROWABLE_FIELD("backtrace"), NULL);
    return summary;
}

Object *jdk_summarize_initializer_error(Thread *thread, Object *exception) {
    Object *summary = thread->object ? summarize(thread, exception) : NULL;
    thread->exception = NULL;
    return summary;
}
