/* StackWalker. The library asks for the frames in batches, while the walk's first native frame, and
 * so all that lies under it, stays on the stack. */
#include "../invoke/member_name.h"
#include "../support.h"
#include "backtrace.h"
#include "vitro/jdk/jdk.h"
#include "vitro/runtime/describe.h"

#define WALKER "java/lang/StackStreamFactory$AbstractStackWalker"
#define FRAME_INFO "java/lang/StackFrameInfo"

/* StackStreamFactory's mode bits. */
enum {
    CLASSES_ONLY = 0x2,
    FINDS_CALLER = 0x4,
    SHOWS_HIDDEN_FRAMES = 0x20,
    SHOWS_LIVE_FRAMES = 0x100,
};

typedef struct Walk {
    int64_t mode;
    const Frame *next;
} Walk;

/* The library knows a walk by its anchor, which is a number and no address. */
typedef struct OpenWalks {
    Table by_anchor;
    int64_t last_anchor;
} OpenWalks;

static WORLD_STATE(OpenWalks, open_walks);

static bool belongs_to_walker(const Class *class) {
    return is_library_subtype(class, SYMBOL(WALKER)) ||
           is_library_subtype(class, SYMBOL("java/lang/StackWalker"));
}

static void describe_frame(Object *info, const Frame *frame) {
    member_name_set_method(GET_REFERENCE(info, FRAME_INFO, "memberName"), frame->method);
    NAMED_FIELD(int32_t, info, FRAME_INFO, "bci") =
        frame_is_native(frame) ? 0 : frame_bytecode_index(frame);
}

/* Gives the index after the last one that it filled. */
static int32_t fill_batch(Thread *thread, Walk *walk, Array *batch, int32_t start, int32_t size) {
    bool shows_hidden = (walk->mode & (SHOWS_HIDDEN_FRAMES | FINDS_CALLER)) == SHOWS_HIDDEN_FRAMES;
    int32_t end = start;
    for (; walk->next && end < start + size && end < batch->length;
         walk->next = frame_caller(walk->next)) {
        const Method *method = walk->next->method;
        if (method->is_hidden && !shows_hidden) continue;
        if ((walk->mode & FINDS_CALLER) && end == start && method_is_caller_sensitive(method)) {
            throw_new(thread, UNSUPPORTED_OPERATION,
                      "StackWalker::getCallerClass called from @CallerSensitive '%s' method",
                      describe_method(method));
            break;
        }
        if (walk->mode & CLASSES_ONLY) {
            array_set_reference(batch, end++, method->owner->mirror);
        } else {
            describe_frame(array_reference(batch, end++), walk->next);
        }
    }
    return end;
}

/* this, mode, frames to skip, batch size, start index, batch */
BUILTIN(call_stack_walk) {
    Walk walk = {arguments[1].as_long, frame_top(thread)};
    int32_t skipped = arguments[3].as_int;
    int32_t size = arguments[4].as_int;
    int32_t start = arguments[5].as_int;
    if (walk.mode & SHOWS_LIVE_FRAMES) {
        throw_new(thread, UNSUPPORTED_OPERATION, "Vitro has no LiveStackFrame");
        return NO_VALUE;
    }
    while (walk.next && belongs_to_walker(walk.next->method->owner))
        walk.next = frame_caller(walk.next);
    for (int32_t i = 0; i < skipped && walk.next; i++)
        walk.next = frame_caller(walk.next);
    int32_t end = fill_batch(thread, &walk, slot_array(arguments[6]), start, size);
    if (thread->exception) return NO_VALUE;

    int64_t anchor = ++open_walks->last_anchor;
    table_put(&open_walks->by_anchor, (uint64_t)anchor, &walk);
    Slot result = call_virtual(thread, arguments[0].as_object, "doStackWalk",
                               "(JIIII)Ljava/lang/Object;", anchor, skipped, size, start, end);
    table_remove(&open_walks->by_anchor, (uint64_t)anchor);
    return result;
}

/* this, mode, anchor, batch size, start index, batch */
BUILTIN(fetch_stack_frames) {
    Walk *walk = table_get(&open_walks->by_anchor, (uint64_t)arguments[3].as_long);
    if (!walk) {
        throw_new(thread, INTERNAL_ERROR, "doStackWalk: corrupted buffers");
        return NO_VALUE;
    }
    return int_value(fill_batch(thread, walk, slot_array(arguments[7]), arguments[6].as_int,
                                arguments[5].as_int));
}

static const BuiltinRow walker_builtins[] = {
    {"callStackWalk", "(JIII[Ljava/lang/Object;)Ljava/lang/Object;", call_stack_walk, JDK_17},
    {"callStackWalk",
     "(JILjdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;II[Ljava/lang/"
     "Object;)Ljava/lang/Object;",
     call_stack_walk, JDK_21},
    {"callStackWalk",
     "(IILjdk/internal/vm/ContinuationScope;Ljdk/internal/vm/Continuation;II[Ljava/lang/"
     "Object;)Ljava/lang/Object;",
     call_stack_walk, JDK_25},
    {"fetchStackFrames", "(JJII[Ljava/lang/Object;)I", fetch_stack_frames, UNTIL_21},
    {"fetchStackFrames", "(IJIII[Ljava/lang/Object;)I", fetch_stack_frames, JDK_25},
};
REGISTER_BUILTINS(WALKER, walker_builtins)

static const BuiltinRow factory_builtins[] = {
    {"checkStackWalkModes", "()Z", builtin_answer_true, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/StackStreamFactory", factory_builtins)

BUILTIN(init_stack_trace_element) {
    const Object *info = arguments[1].as_object;
    const Method *method = member_name_method(GET_REFERENCE(info, FRAME_INFO, "memberName"));
    int line = stack_trace_line(method, NAMED_FIELD(int32_t, info, FRAME_INFO, "bci"));
    stack_trace_element_fill(thread, arguments[0].as_object, method, line);
    return NO_VALUE;
}

static const BuiltinRow frame_element_builtins[] = {
    {"initStackTraceElement", "(Ljava/lang/StackTraceElement;Ljava/lang/StackFrameInfo;)V",
     init_stack_trace_element, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/StackTraceElement", frame_element_builtins)
