/* Throwing has two phases. The search for a handler leaves every frame in place, so it may load
 * classes, and a debugger may inspect the stack. Then frames are popped, and nothing collects until
 * the handler runs. */
#include "unwind.h"

#include <string.h>

#include "executable.h"
#include "locking.h"
#include "redirect.h"
#include "vitro/heap/handle.h"
#include "vitro/runtime/observer.h"
#include "vitro/runtime/resolve.h"
#include "vitro/runtime/throw.h"

enum { NO_ROW = -1 };

typedef struct Catcher {
    Frame *frame; /* the entry frame, if there is no handler before it */
    int row;
} Catcher;

static bool has_ancestor_named(const Class *class, const Symbol *name) {
    for (; class; class = class->super) {
        if (class->name == name) return true;
    }
    return false;
}

/* If the catch type cannot be resolved, that failure takes the exception's place. */
static const Class *resolve_catch_type(Thread *thread, ConstantPool *pool, int index) {
    Object *exception = thread->exception;
    HOLD(exception);
    thread->exception = NULL;
    const Class *class = resolve_class(thread, pool, index);
    if (class) thread->exception = exception;
    return class;
}

/* Whether a handler with this catch type catches the exception. The stack or the heap may be full,
 * so a class loader is called only as a last resort. Without `may_resolve` it never is, and a
 * matching class name is taken as a match. */
static bool catches(Thread *thread, ConstantPool *pool, int catch_type, bool may_resolve) {
    if (catch_type == 0) return true;
    const Class *class = resolved_class(pool, catch_type);
    if (!class) {
        const Symbol *name = constant_symbol(pool->file, catch_type);
        if (!has_ancestor_named(thread->exception->class, name)) return false;
        class = class_find_loaded(pool->owner->loader, name);
        if (!class && (is_reserved_name(name->text) || !may_resolve)) return true;
        if (!class) class = resolve_catch_type(thread, pool, catch_type);
    }
    return class && class_is_subtype(thread->exception->class, class);
}

static int catching_row(Thread *thread, const Frame *frame, bool may_resolve) {
    const MethodInfo *info = frame->method->info;
    int index = frame->position->bytecode_index;
    for (int row = 0; row < info->handler_count; row++) {
        const ExceptionHandler *handler = &info->handlers[row];
        if (index < handler->start || index >= handler->end) continue;
        if (catches(thread, frame->method->pool, handler->catch_type, may_resolve)) return row;
    }
    return NO_ROW;
}

/* Replaces the exception with IllegalMonitorStateException if the frame would be left holding too
 * many or too few monitors (JVMS 2.11.10). Moves `lock_count` down past the frame's lock
 * records. */
static void check_balance(Thread *thread, const Frame *frame, uint32_t *lock_count) {
    uint32_t held = 0;
    for (; *lock_count > 0; --*lock_count) {
        const Frame *holder = thread->locks[*lock_count - 1].frame;
        if (holder && holder != frame) break;
        held += holder == frame;
    }
    if (held == !!(frame->method->access & ACCESS_SYNCHRONIZED)) return;
    thread->exception = NULL;
    throw_new(thread, "java/lang/IllegalMonitorStateException", NULL);
}

static Catcher find_catcher(Thread *thread) {
    uint32_t lock_count = thread->lock_count;
    Frame *frame = thread->frame;
    for (; frame->method; frame = frame->caller) {
        int row = catching_row(thread, frame, true);
        if (row != NO_ROW) return (Catcher){frame, row};
        check_balance(thread, frame, &lock_count);
    }
    return (Catcher){frame, NO_ROW};
}

/* Looks for a handler beyond the entry frame too. C code may or may not pass the exception on, and
 * a debugger is told where it will be caught if it does. */
static Catcher expected_catcher(Thread *thread, Catcher catcher) {
    while (catcher.frame && catcher.row == NO_ROW) {
        catcher.frame = frame_caller(catcher.frame);
        if (catcher.frame) catcher.row = catching_row(thread, catcher.frame, false);
    }
    return catcher;
}

static void report_throw(Thread *thread, Catcher catcher) {
    Catcher expected = expected_catcher(thread, catcher);
    int target = expected.frame ? expected.frame->method->info->handlers[expected.row].target : -1;
    for (const Observer **observer = observers; *observer; observer++) {
        if (!thread->exception || thread->redirection.request != REDIRECT_NONE) return;
        if ((*observer)->exception_thrown)
            (*observer)->exception_thrown(thread, expected.frame, target);
    }
}

static void end_slice_while_throwing(Thread *thread) {
    Object *exception = thread->exception;
    HOLD(exception);
    thread->exception = NULL;
    await_tick(thread);
    if (!thread->exception) thread->exception = exception;
}

static Resumption land(Thread *thread, Catcher catcher) {
    while (thread->frame != catcher.frame) {
        NOTIFY(frame_unwound, thread, thread->frame);
        drop_top_frame(thread);
    }
    if (catcher.row == NO_ROW) return THROWN;
    Frame *frame = catcher.frame;
    int target = frame->method->info->handlers[catcher.row].target;
    Resumption resumption = resume_at(thread, translation_find(translation_of(frame), target));
    frame_operands(frame)[0] = object_value(thread->exception);
    thread->ticks_left--;
    NOTIFY(exception_caught, thread, frame, catcher.row);
    thread->exception = NULL;
    /* An observer may have moved the frame to another form. */
    resumption.handler = frame->position->handler;
    return resumption;
}

static bool lacks_tick(const Thread *thread, Catcher catcher) {
    return catcher.row != NO_ROW && thread->ticks_left == 0;
}

Resumption unwind(Thread *thread) {
    bool is_reported = observers[0] == NULL;
    while (thread->frame->method) {
        Catcher catcher = find_catcher(thread);
        if (is_reported && !lacks_tick(thread, catcher)) return land(thread, catcher);

        /* Thread.stop or a debugger may put another exception in its place meanwhile. */
        uint64_t exception_number = object_number(thread->exception);
        Redirection outer = stop_begin(thread);
        if (is_reported) {
            end_slice_while_throwing(thread);
        } else {
            report_throw(thread, catcher);
            is_reported = true;
        }
        Resumption resumption = THROWN;
        bool is_redirected = stop_end(thread, outer, &resumption);
        if (!thread->exception) return resumption;
        bool is_same = !is_redirected && object_number(thread->exception) == exception_number;
        if (is_same && !lacks_tick(thread, catcher)) return land(thread, catcher);
    }
    return THROWN;
}
