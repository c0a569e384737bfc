/* Turns backtraces into StackTraceElements. */
#include "../support.h"
#include "backtrace.h"
#include "frame_locals.h"
#include "vitro/corelib/mirror.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/module.h"

#define ELEMENT "java/lang/StackTraceElement"

enum { NATIVE_METHOD_LINE = -2 };

static void set_origin(Thread *thread, Object *element, const Class *class) {
    HOLD(element);
    SET_REFERENCE(element, ELEMENT, "declaringClassObject", class->mirror);
    const Object *loader = loader_object(class->loader);
    if (loader) {
        Object *name = GET_REFERENCE(loader, "java/lang/ClassLoader", "name");
        SET_REFERENCE(element, ELEMENT, "classLoaderName", name);
    }
    const Module *module = class_module(class);
    SET_REFERENCE(element, ELEMENT, "moduleName", optional_string(thread, module->name));
    SET_REFERENCE(element, ELEMENT, "moduleVersion", optional_string(thread, module->version));
}

int stack_trace_line(const Method *method, int bytecode_index) {
    if (method->access & ACCESS_NATIVE) return NATIVE_METHOD_LINE;
    return method_line_at(method->info, bytecode_index);
}

static int traced_line(const Method *method, TracedFrame frame) {
    if (!method) return -1;
    const MethodInfo *body = method_in_version(method, frame.class_version);
    return body->code ? method_line_at(body, frame.position) : NATIVE_METHOD_LINE;
}

bool stack_trace_element_fill(Thread *thread, Object *element, const Method *method, int line) {
    HOLD(element);
    const Class *class = method ? method->owner : element->class->ancestors[0];
    const Symbol *name = method ? method->name : SYMBOL("<unknown>");
    const Symbol *source = method ? classfile_source_file(method->info->file) : NULL;
    set_origin(thread, element, class);
    NAMED_FIELD(int32_t, element, ELEMENT, "lineNumber") = line;
    const Symbol *class_name = symbol_of(class_external_name(class));
    SET_REFERENCE(element, ELEMENT, "declaringClass", optional_string(thread, class_name));
    SET_REFERENCE(element, ELEMENT, "methodName", optional_string(thread, name));
    SET_REFERENCE(element, ELEMENT, "fileName", optional_string(thread, source));
    return !thread->exception;
}

static bool fill_from_backtrace(Thread *thread, Object *element, const Object *backtrace,
                                int32_t index) {
    TracedFrame frame = backtrace_frames(backtrace)[index];
    const Method *method = method_by_number(frame.method_number);
    return stack_trace_element_fill(thread, element, method, traced_line(method, frame));
}

static Array *elements_of(Thread *thread, const Thread *subject, HiddenFrames hidden,
                          int32_t limit) {
    if (thread->exception) return NULL;
    int32_t depth;
    Object *backtrace = backtrace_capture(thread, frame_top(subject), hidden, limit, &depth);
    HOLD(backtrace);
    Array *elements = NEW_ARRAY(thread, ELEMENT, depth);
    HOLD(elements);
    for (int32_t i = 0; i < depth && !thread->exception; i++) {
        SET_ELEMENT(elements, i, NEW_OBJECT(thread, ELEMENT));
        if (!thread->exception)
            fill_from_backtrace(thread, array_reference(elements, i), backtrace, i);
    }
    return thread->exception ? NULL : elements;
}

Array *stack_trace_of(Thread *thread, const Thread *subject, int32_t limit) {
    return elements_of(thread, subject, KEEP_HIDDEN_FRAMES, limit);
}

Array *visible_stack_trace_of(Thread *thread, const Thread *subject) {
    return elements_of(thread, subject, SKIP_HIDDEN_FRAMES, backtrace_depth_limit());
}

static void append_place(Buffer *text, const Method *method, int line) {
    const Symbol *source = classfile_source_file(method->info->file);
    buffer_format(text, "%s.%s(", class_external_name(method->owner), method->name->text);
    const Module *module = class_module(method->owner);
    if (module->name) {
        buffer_format(text, "%s%s%s/", module->name->text, module->version ? "@" : "",
                      module->version ? module->version->text : "");
    }
    if (line == NATIVE_METHOD_LINE) {
        buffer_format(text, "Native Method");
    } else {
        buffer_format(text, "%s", source ? source->text : "Unknown Source");
        if (source && line >= 0) buffer_format(text, ":%d", line);
    }
    buffer_format(text, ")");
}

void jdk_append_frame(Buffer *text, const Method *method, int bytecode_index) {
    append_place(text, method, stack_trace_line(method, bytecode_index));
}

void throwable_append_first_frame(Buffer *text, const Object *throwable,
                                  bool (*is_wanted)(const Method *method)) {
    const Object *backtrace = GET_REFERENCE(throwable, THROWABLE, "backtrace");
    int32_t depth = backtrace ? NAMED_FIELD(int32_t, throwable, THROWABLE, "depth") : 0;
    for (int32_t i = 0; i < depth; i++) {
        TracedFrame frame = backtrace_frames(backtrace)[i];
        const Method *method = method_by_number(frame.method_number);
        if (!method || !is_wanted(method)) continue;
        append_place(text, method, traced_line(method, frame));
        return;
    }
}

static void print_frames(int fd, const Object *throwable) {
    const Object *backtrace = GET_REFERENCE(throwable, THROWABLE, "backtrace");
    int32_t depth = backtrace ? NAMED_FIELD(int32_t, throwable, THROWABLE, "depth") : 0;
    for (int32_t i = 0; i < depth; i++) {
        TracedFrame frame = backtrace_frames(backtrace)[i];
        const Method *method = method_by_number(frame.method_number);
        if (!method) continue;
        Buffer text = {0};
        append_place(&text, method, traced_line(method, frame));
        outside_print(fd, "\tat %s\n", text.data);
        buffer_clear(&text);
    }
}

void throwable_print(int fd, const Object *throwable) {
    enum { MOST_CAUSES = 16 }; /* they may form a ring */
    for (int count = 0; throwable && count < MOST_CAUSES; count++) {
        outside_print(fd, "%s%s\n", count ? "Caused by: " : "", jdk_describe_exception(throwable));
        print_frames(fd, throwable);
        const Object *cause = GET_REFERENCE(throwable, THROWABLE, "cause");
        throwable = cause == throwable ? NULL : cause;
    }
}

/* JDK 17 passes the Throwable, and later releases its backtrace. */
static const Object *backtrace_argument(const Slot *arguments) {
    const Object *given = arguments[1].as_object;
    return given && jdk_is(JDK_17) ? GET_REFERENCE(given, THROWABLE, "backtrace") : given;
}

BUILTIN(init_stack_trace_elements) {
    for (int32_t i = 0; i < slot_array(arguments[0])->length; i++) {
        Object *element = array_reference(slot_array(arguments[0]), i);
        if (!fill_from_backtrace(thread, element, backtrace_argument(arguments), i)) break;
    }
    frame_locals_note_elements(backtrace_argument(arguments), slot_array(arguments[0]));
    return NO_VALUE;
}

static const BuiltinRow element_builtins[] = {
    {"initStackTraceElements", "([Ljava/lang/StackTraceElement;Ljava/lang/Throwable;)V",
     init_stack_trace_elements, JDK_17},
    {"initStackTraceElements", "([Ljava/lang/StackTraceElement;Ljava/lang/Object;I)V",
     init_stack_trace_elements, SINCE_21},
};
REGISTER_BUILTINS(ELEMENT, element_builtins)

/* A thread that is not alive gets null. */
BUILTIN(dump_threads) {
    Array *traces = NEW_ARRAY(thread, "[L" ELEMENT ";", slot_array(arguments[0])->length);
    HOLD(traces);
    for (int32_t i = 0; !thread->exception && i < traces->length; i++) {
        const Thread *subject = java_thread_of(array_reference(slot_array(arguments[0]), i));
        if (subject) SET_ELEMENT(traces, i, stack_trace_of(thread, subject, INT32_MAX));
    }
    return object_value(traces);
}

BUILTIN(get_stack_trace) {
    const Thread *subject = java_thread_of(arguments[0].as_object);
    if (!subject) return NO_VALUE;
    return object_value(visible_stack_trace_of(thread, subject));
}

static const BuiltinRow thread_builtins[] = {
    {"getStackTrace0", "()Ljava/lang/Object;", get_stack_trace, SINCE_21},
    {"dumpThreads", "([Ljava/lang/Thread;)[[Ljava/lang/StackTraceElement;", dump_threads, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/Thread", thread_builtins)
