/* The ThreadReference command set. */
#include "../opening.h"
#include "../settings.h"
#include "../threads.h"
#include "commands.h"

COMMAND(thread_reference_name) {
    Object *thread = read_object_of_kind(in, OBJECT_THREAD);
    if (in->error) return in->error;
    write_java_string(out, debug_thread_name(thread));
    return ERROR_NONE;
}

COMMAND(thread_reference_suspend) {
    Object *thread = read_object_of_kind(in, OBJECT_THREAD);
    if (in->error) return in->error;
    threads_suspend(thread);
    return ERROR_NONE;
}

COMMAND(thread_reference_resume) {
    Object *thread = read_object_of_kind(in, OBJECT_THREAD);
    if (in->error) return in->error;
    threads_resume(thread);
    threads_go_on();
    return ERROR_NONE;
}

COMMAND(thread_reference_status) {
    Object *thread = read_object_of_kind(in, OBJECT_THREAD);
    if (in->error) return in->error;
    bool is_suspended = debug_thread(thread) && threads_suspend_count(thread) > 0;
    /* A thread that is suspended at an event, such as MonitorWait, has not blocked yet. */
    bool is_at_event = is_suspended && debugged_thread(thread)->is_at_event;
    write_i32(out, is_at_event ? STATUS_RUNNING : debug_thread_status(thread));
    write_i32(out, is_suspended);
    return ERROR_NONE;
}

COMMAND(thread_reference_thread_group) {
    Object *thread = read_object_of_kind(in, OBJECT_THREAD);
    if (in->error) return in->error;
    write_object(out, debug_thread_group(thread));
    return ERROR_NONE;
}

COMMAND(thread_reference_frames) {
    enum { ALL_REMAINING = -1 };
    Thread *thread = read_suspended_thread(in);
    int32_t start = read_i32(in);
    int32_t length = read_i32(in);
    if (in->error) return in->error;
    opening_note_look();
    const List *frames = threads_frames(thread);
    int32_t count = (int32_t)frames->count;
    if (length == ALL_REMAINING) length = count - start;
    if (length != 0 && (start < 0 || start >= count)) return ERROR_INVALID_INDEX;
    if (length != 0 && (length < 0 || length > count - start)) return ERROR_INVALID_LENGTH;
    write_i32(out, length);
    for (int32_t depth = start; depth < start + length; depth++) {
        write_frame_id(out, thread, depth);
        write_location(out, debug_frame_location(thread, frames->items[depth]));
    }
    return ERROR_NONE;
}

COMMAND(thread_reference_frame_count) {
    Thread *thread = read_suspended_thread(in);
    if (in->error) return in->error;
    write_i32(out, (int32_t)threads_frames(thread)->count);
    return ERROR_NONE;
}

static DebugError write_owned_monitors(Reader *in, Writer *out, bool with_depths) {
    Thread *thread = read_suspended_thread(in);
    if (in->error) return in->error;
    SCOPED_BUFFER(rows);
    debug_owned_monitors(thread, &rows);
    const OwnedMonitor *monitors = (const OwnedMonitor *)rows.data;
    size_t count = rows.length / sizeof *monitors;
    write_i32(out, (int32_t)count);
    for (size_t i = 0; i < count; i++) {
        write_tagged_object(out, monitors[i].object);
        if (with_depths) write_i32(out, monitors[i].depth);
    }
    return ERROR_NONE;
}

COMMAND(thread_reference_owned_monitors) {
    return write_owned_monitors(in, out, false);
}

COMMAND(thread_reference_owned_monitors_stack_depth_info) {
    return write_owned_monitors(in, out, true);
}

COMMAND(thread_reference_current_contended_monitor) {
    Thread *thread = read_suspended_thread(in);
    if (in->error) return in->error;
    write_tagged_object(out, debug_contended_monitor(thread));
    return ERROR_NONE;
}

COMMAND(thread_reference_stop) {
    Thread *thread = read_live_thread(in);
    Object *throwable = read_object(in);
    if (in->error) return in->error;
    Object *object = debug_thread_object(thread);
    if (debug_is_virtual(object) && threads_suspend_count(object) == 0) {
        return ERROR_THREAD_NOT_SUSPENDED;
    }
    Change change = {
        .kind = CHANGE_STOP,
        .thread = debug_thread_number(thread),
        .object = debug_object_id(throwable),
    };
    return debug_change(&change, NULL);
}

COMMAND(thread_reference_interrupt) {
    Thread *thread = read_live_thread(in);
    if (in->error) return in->error;
    Change change = {.kind = CHANGE_INTERRUPT, .thread = debug_thread_number(thread)};
    return debug_change(&change, NULL);
}

COMMAND(thread_reference_suspend_count) {
    Object *thread = read_object_of_kind(in, OBJECT_THREAD);
    if (in->error) return in->error;
    write_i32(out, threads_suspend_count(thread));
    return ERROR_NONE;
}

COMMAND(thread_reference_force_early_return) {
    Thread *thread = read_suspended_thread(in);
    PlainValue value = read_value(in);
    if (in->error) return in->error;
    Change change = {
        .kind = CHANGE_FORCE_RETURN,
        .thread = debug_thread_number(thread),
        .data = bytes_of_value(&value),
    };
    return debug_change(&change, NULL);
}

COMMAND(thread_reference_is_virtual) {
    if (!protocol_has_virtual_threads()) return ERROR_NOT_IMPLEMENTED;
    Object *thread = read_object_of_kind(in, OBJECT_THREAD);
    if (in->error) return in->error;
    write_u8(out, debug_is_virtual(thread));
    return ERROR_NONE;
}
