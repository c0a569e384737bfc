/* StackWalker. The library asks for the frames in batches, while the walk's first native frame, and
 * so all that lies under it, stays on the stack. */
#include "../invoke/member_name.h"
#include "../support.h"
#include "../threads/virtual_threads.h"
#include "frame_info.h"
#include "vitro/jdk/jdk.h"
#include "vitro/runtime/describe.h"

#define WALKER "java/lang/StackStreamFactory$AbstractStackWalker"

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

/* The part of the walker's array that is to be filled. */
typedef struct Batch {
    const Slot *array; /* an argument, which the collector updates */
    int32_t start;
    int32_t size; /* on JDK 25 it counts the elements before `start` too */
} Batch;

/* Takes the last three arguments of a native method: size, start index and array. */
static Batch batch_of(const Thread *thread, const Slot *arguments) {
    const Slot *end = arguments + frame_top(thread)->method->info->argument_slots;
    return (Batch){end - 1, end[-2].as_int, end[-3].as_int};
}

/* Gives the index after the last one that it filled. */
static int32_t fill_batch(Thread *thread, Walk *walk, Batch batch) {
    bool shows_hidden = (walk->mode & (SHOWS_HIDDEN_FRAMES | FINDS_CALLER)) == SHOWS_HIDDEN_FRAMES;
    int32_t limit = jdk_is(JDK_25) ? batch.size : batch.start + batch.size;
    if (limit > slot_array(*batch.array)->length) limit = slot_array(*batch.array)->length;
    int32_t end = batch.start;
    for (; walk->next && end < limit && !thread->exception; walk->next = frame_caller(walk->next)) {
        const Method *method = walk->next->method;
        if (method->is_hidden && !shows_hidden) continue;
        if ((walk->mode & FINDS_CALLER) && end == batch.start &&
            method_is_caller_sensitive(method)) {
            throw_new(thread, UNSUPPORTED_OPERATION,
                      "StackWalker::getCallerClass called from @CallerSensitive '%s' method",
                      describe_method(method));
            break;
        }
        frame_info_fill(thread, slot_array(*batch.array), end++, walk->next,
                        walk->mode & CLASSES_ONLY);
    }
    return end;
}

/* Since JDK 21 the argument before the batch may name an unmounted thread's continuation. */
static const Frame *first_frame(const Thread *thread, Batch batch) {
    enum { BATCH_SLOTS = 3 };
    const Object *continuation = jdk_is(JDK_17) ? NULL : batch.array[-BATCH_SLOTS].as_object;
    if (continuation) {
        const Thread *subject = continuation_thread(continuation);
        return subject ? frame_top(subject) : NULL;
    }
    const Frame *frame = frame_top(thread);
    while (frame && belongs_to_walker(frame->method->owner))
        frame = frame_caller(frame);
    return frame;
}

static Slot start_walk(Thread *thread, const Slot *arguments, int64_t mode, int32_t skipped) {
    if (mode & SHOWS_LIVE_FRAMES) {
        throw_new(thread, UNSUPPORTED_OPERATION, "Vitro has no LiveStackFrame");
        return NO_VALUE;
    }
    Batch batch = batch_of(thread, arguments);
    Walk walk = {mode, first_frame(thread, batch)};
    for (int32_t i = 0; i < skipped && walk.next; i++)
        walk.next = frame_caller(walk.next);
    int32_t end = fill_batch(thread, &walk, batch);
    if (thread->exception) return NO_VALUE;

    int64_t anchor = ++open_walks->last_anchor;
    table_put(&open_walks->by_anchor, (uint64_t)anchor, &walk);
    int32_t count = jdk_is(JDK_25) ? end - batch.start : batch.size;
    Slot result =
        call_virtual(thread, arguments[0].as_object, "doStackWalk", "(JIIII)Ljava/lang/Object;",
                     anchor, skipped, count, batch.start, end);
    table_remove(&open_walks->by_anchor, (uint64_t)anchor);
    return result;
}

/* this, mode, frames to skip, ..., the batch */
BUILTIN(start_with_long_mode) {
    return start_walk(thread, arguments, arguments[1].as_long, arguments[3].as_int);
}

BUILTIN(start_with_int_mode) {
    return start_walk(thread, arguments, arguments[1].as_int, arguments[2].as_int);
}

/* Gives the index after the last one that it filled. */
static int32_t continue_walk(Thread *thread, int64_t anchor, Batch batch) {
    Walk *walk = table_get(&open_walks->by_anchor, (uint64_t)anchor);
    if (walk) return fill_batch(thread, walk, batch);
    throw_new(thread, INTERNAL_ERROR, "doStackWalk: corrupted buffers");
    return 0;
}

/* this, mode, anchor, ..., the batch */
BUILTIN(fetch_and_give_end) {
    return int_value(continue_walk(thread, arguments[3].as_long, batch_of(thread, arguments)));
}

BUILTIN(fetch_and_give_count) {
    Batch batch = batch_of(thread, arguments);
    return int_value(continue_walk(thread, arguments[2].as_long, batch) - batch.start);
}

#define SCOPED "L" CONTINUATION "Scope;L" CONTINUATION ";"
#define BATCH "II[Ljava/lang/Object;"

static const BuiltinRow walker_builtins[] = {
    {"callStackWalk", "(JI" BATCH ")Ljava/lang/Object;", start_with_long_mode, JDK_17},
    {"callStackWalk", "(JI" SCOPED BATCH ")Ljava/lang/Object;", start_with_long_mode, JDK_21},
    {"callStackWalk", "(II" SCOPED BATCH ")Ljava/lang/Object;", start_with_int_mode, JDK_25},
    {"fetchStackFrames", "(JJ" BATCH ")I", fetch_and_give_end, UNTIL_21},
    {"fetchStackFrames", "(IJI" BATCH ")I", fetch_and_give_count, JDK_25},
};
REGISTER_BUILTINS(WALKER, walker_builtins)

static const BuiltinRow factory_builtins[] = {
    {"checkStackWalkModes", "()Z", builtin_answer_true, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/StackStreamFactory", factory_builtins)
