/* A backtrace is a long[] of TracedFrames. If some frame's class could be unloaded, it is instead
 * an Object[] of that array and those classes. frame_locals.c may wrap either in one more. */
#include "backtrace.h"

#include "../support.h"
#include "frame_locals.h"
#include "vitro/heap/handle.h"
#include "vitro/options/options.h"
#include "vitro/runtime/resolve.h"

_Static_assert(sizeof(TracedFrame) == sizeof(int64_t), "a frame is an element of a long[]");

typedef struct StackExtent {
    int32_t depth;
    int32_t unloadable_classes; /* a run of frames of one class counts once */
} StackExtent;

static bool is_skipped(const Frame *frame, HiddenFrames hidden) {
    return frame->method->is_hidden && hidden == SKIP_HIDDEN_FRAMES;
}

/* Also stores the unloadable classes' mirrors, from index 1 on, if `holder` is not NULL. */
static StackExtent survey(const Frame *frame, HiddenFrames hidden, int32_t limit, Array *holder) {
    StackExtent extent = {0, 0};
    const Class *previous = NULL;
    for (; frame && extent.depth < limit; frame = frame_caller(frame)) {
        if (is_skipped(frame, hidden)) continue;
        extent.depth++;
        const Class *class = frame->method->owner;
        if (class != previous && !class_is_permanent(class)) {
            extent.unloadable_classes++;
            if (holder) array_set_reference(holder, extent.unloadable_classes, class->mirror);
        }
        previous = class;
    }
    return extent;
}

static TracedFrame trace(const Frame *frame, bool called_hidden_frame) {
    const Method *method = frame->method;
    return (TracedFrame){method->number, (uint16_t)frame_bytecode_index(frame),
                         method->pool->version, called_hidden_frame};
}

static int32_t record(const Frame *frame, HiddenFrames hidden, Array *frames) {
    int32_t depth = 0;
    bool called_hidden_frame = false;
    for (; frame && depth < frames->length; frame = frame_caller(frame)) {
        if (!is_skipped(frame, hidden)) {
            ARRAY_ELEMENTS(TracedFrame, frames)[depth++] = trace(frame, called_hidden_frame);
        }
        called_hidden_frame = frame->method->is_hidden;
    }
    return depth;
}

Object *backtrace_capture(Thread *thread, const Frame *top, HiddenFrames hidden, int32_t limit,
                          int32_t *depth) {
    *depth = 0;
    StackExtent extent = survey(top, hidden, limit, NULL);
    Array *frames = heap_new_array(thread, class_of_primitive_array(TYPE_LONG), extent.depth);
    if (!frames) return NULL;
    record(top, hidden, frames);
    Array *backtrace = frames;
    if (extent.unloadable_classes > 0) {
        HOLD(frames);
        Class *holder_class = class_of_primitive_array(TYPE_OBJECT);
        backtrace = heap_new_array(thread, holder_class, 1 + extent.unloadable_classes);
        if (!backtrace) return NULL;
        array_set_reference(backtrace, 0, &frames->object);
        survey(top, hidden, limit, backtrace);
    }
    *depth = extent.depth;
    return &backtrace->object;
}

const TracedFrame *backtrace_frames(const Object *backtrace) {
    while (backtrace->class->element_type == TYPE_OBJECT) {
        backtrace = array_reference((const Array *)backtrace, 0);
    }
    return ARRAY_ELEMENTS(TracedFrame, backtrace);
}

static void set_stack(Object *throwable, Object *backtrace, int32_t depth) {
    SET_REFERENCE(throwable, THROWABLE, "backtrace", backtrace);
    NAMED_FIELD(int32_t, throwable, THROWABLE, "depth") = depth;
}

int32_t backtrace_depth_limit(void) {
    return options.maximum_trace_depth ? (int32_t)options.maximum_trace_depth : INT32_MAX;
}

/* If the heap is full, the throwable gets no frames. */
static void capture_stack(Object *throwable, const Frame *top) {
    HOLD(throwable);
    int32_t depth;
    Object *backtrace =
        backtrace_capture(NULL, top, SKIP_HIDDEN_FRAMES, backtrace_depth_limit(), &depth);
    if (backtrace && options.show_locals_in_stack_traces) {
        backtrace = frame_locals_capture(backtrace, top, depth);
    }
    set_stack(throwable, backtrace, depth);
}

void throwable_fill_stack(const Thread *thread, Object *throwable, Array *reserved) {
    const Frame *top = frame_top(thread);
    if (!reserved) {
        capture_stack(throwable, top);
        return;
    }
    set_stack(throwable, &reserved->object, record(top, SKIP_HIDDEN_FRAMES, reserved));
    SET_REFERENCE(throwable, THROWABLE, "stackTrace", NULL);
}

const Method *throwable_origin(const Object *throwable, int *bytecode_index) {
    const Object *backtrace = GET_REFERENCE(throwable, THROWABLE, "backtrace");
    if (!backtrace || NAMED_FIELD(int32_t, throwable, THROWABLE, "depth") == 0) return NULL;
    TracedFrame top = backtrace_frames(backtrace)[0];
    const Method *method = method_by_number(top.method_number);
    if (!method || top.class_version != method->pool->version || top.called_hidden_frame)
        return NULL;
    *bytecode_index = top.position;
    return top.position < method->info->code_length ? method : NULL;
}

/* Passes over the throwable's own methods of that name. */
static const Frame *skip_own(const Frame *frame, const Object *throwable, const Symbol *name) {
    while (frame && frame->method->name == name &&
           class_is_subtype(throwable->class, frame->method->owner)) {
        frame = frame_caller(frame);
    }
    return frame;
}

BUILTIN(fill_in_stack_trace) {
    Object *throwable = arguments[0].as_object;
    const Frame *top = skip_own(frame_top(thread), throwable, SYMBOL("fillInStackTrace"));
    capture_stack(throwable, skip_own(top, throwable, SYMBOL("<init>")));
    return arguments[0];
}

static const BuiltinRow throwable_builtins[] = {
    {"fillInStackTrace", "(I)Ljava/lang/Throwable;", fill_in_stack_trace, ALL_JDKS},
};
REGISTER_BUILTINS(THROWABLE, throwable_builtins)
