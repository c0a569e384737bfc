/* Calls from C into Java, and the loop that runs slow paths. An entry frame holds the arguments,
 * and runs two instructions: the call, and a return to C. */
#include "vitro/runtime/call.h"

#include <string.h>

#include "executable.h"
#include "resuming.h"
#include "slow_paths.h"
#include "unwind.h"
#include "vitro/base/world.h"
#include "vitro/outside/tuning.h"
#include "vitro/runtime/throw.h"

typedef struct EntryCode {
    Instruction call;
    Instruction return_to_c;
} EntryCode;

/* The code of the entry frame under every virtual thread, which outlasts any native stack. */
static WORLD_STATE(EntryCode, resumable_code);

void interpret(Thread *thread, Handler handler) {
    for (;;) {
        Frame *frame = thread->frame;
        SlowPath slow_path = handler(frame->position, frame, thread, thread->ticks_left, 0);
        if (!slow_path) return;
        frame = thread->frame;
        const Translation *translation = slow_path == slow_native ? NULL : translation_of(frame);
        if (translation && translation->pending_count) translation_make_exact(translation, frame);
        handler = slow_path(thread, frame).handler;
        if (UNLIKELY(thread->exception)) handler = unwind(thread).handler;
        if (UNLIKELY(thread->exception)) return;
    }
}

static Frame *above_top_frame(const Thread *thread) {
    const Frame *top = thread->frame;
    if (!top) return (Frame *)thread->stack_base;
    int operand_slots =
        top->method ? top->method->info->max_stack : top->position->method->info->argument_slots;
    return (Frame *)(frame_operands(top) + operand_slots + 1);
}

static bool has_room(const Thread *thread, const Frame *entry, int argument_slots) {
    return (char *)(frame_operands(entry) + argument_slots + 1) <= thread->stack_limit &&
           (char *)__builtin_frame_address(0) > thread->native_stack_limit;
}

static inline void push_entry_frame(Thread *thread, Frame *entry, EntryCode *code, Method *method,
                                    const Slot *arguments) {
    const int32_t operands = sizeof(Frame);
    *code = (EntryCode){
        {operation_handlers[OP_CALL_STATIC], OP_CALL_STATIC, .result = operands, .left = operands,
         .method = method},
        {operation_handlers[OP_RETURN_TO_C], OP_RETURN_TO_C, .method = method},
    };
    *entry = (Frame){.caller = thread->frame, .position = &code->call};
    size_t size = method->info->argument_slots * sizeof(Slot);
    if (size) memcpy(frame_operands(entry), arguments, size);
    thread->frame = entry;
}

Slot call_method(Thread *thread, Method *method, const Slot *arguments) {
    Frame *entry = above_top_frame(thread);
    if (tuning_overflows(!has_room(thread, entry, method->info->argument_slots))) {
        throw_stack_overflow(thread);
        return NO_VALUE;
    }
    EntryCode code;
    push_entry_frame(thread, entry, &code, method, arguments);
    interpret(thread, code.call.handler);
    thread->frame = entry->caller;
    bool has_result = !thread->exception && method->info->result != TYPE_VOID;
    return has_result ? frame_operands(entry)[0] : NO_VALUE;
}

void call_resumably(Thread *thread, Method *method, const Slot *arguments) {
    push_entry_frame(thread, above_top_frame(thread), resumable_code, method, arguments);
    interpret(thread, resumable_code->call.handler);
}
