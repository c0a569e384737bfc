/* The StackFrame command set. */
#include "../threads.h"
#include "commands.h"

typedef struct StackFrame {
    Thread *thread;
    int32_t depth;
    const Frame *frame;
    const Frame *callee;
} StackFrame;

static StackFrame read_frame(Reader *in) {
    Thread *thread = read_suspended_thread(in);
    int32_t depth = read_frame_depth(in, thread);
    if (in->error) return (StackFrame){0};
    void **frames = threads_frames(thread)->items;
    return (StackFrame){thread, depth, frames[depth], depth > 0 ? frames[depth - 1] : NULL};
}

enum { SMALLEST_SLOT_ENTRY = sizeof(int32_t) + 1 };

COMMAND(stack_frame_get_values) {
    StackFrame at = read_frame(in);
    int32_t count = read_count(in, SMALLEST_SLOT_ENTRY);
    write_i32(out, count);
    for (int32_t i = 0; i < count; i++) {
        int32_t slot = read_i32(in);
        Type type = read_tag(in);
        if (type == TYPE_VOID) reader_fail(in, ERROR_INVALID_TAG);
        if (in->error) break;
        Value value;
        DebugError error = debug_is_time_slot(at.frame, slot)
                               ? debug_time_slot_value(at.thread, at.frame, slot, type, &value)
                               : debug_slot_value(at.frame, at.callee, slot, type, &value);
        if (error) return error;
        write_value(out, value);
    }
    return in->error;
}

COMMAND(stack_frame_set_values) {
    StackFrame at = read_frame(in);
    bool sets_time = false;
    for (int32_t left = read_count(in, SMALLEST_SLOT_ENTRY); left > 0; left--) {
        int32_t slot = read_i32(in);
        PlainValue value = read_value(in);
        if (in->error) break;
        Change change = {
            .kind = CHANGE_SET_SLOT,
            .thread = debug_thread_number(at.thread),
            .depth = at.depth,
            .index = slot,
            .data = bytes_of_value(&value),
        };
        sets_time |= debug_is_time_slot(at.frame, slot);
        DebugError error = debug_change(&change, NULL);
        if (error) reader_fail(in, error);
    }
    if (sets_time) threads_hold_time_for(debug_thread_object(at.thread));
    return in->error;
}

COMMAND(stack_frame_this_object) {
    StackFrame at = read_frame(in);
    if (in->error) return in->error;
    bool is_native = debug_frame_location(at.thread, at.frame).index < 0;
    write_tagged_object(out, is_native ? NULL : debug_frame_this(at.frame));
    return ERROR_NONE;
}

COMMAND(stack_frame_pop_frames) {
    StackFrame at = read_frame(in);
    if (in->error) return in->error;
    Change change = {
        .kind = CHANGE_POP_FRAMES,
        .thread = debug_thread_number(at.thread),
        .depth = at.depth,
    };
    DebugError error = debug_change(&change, NULL);
    if (!error) threads_forget_frames(at.thread);
    return error;
}
