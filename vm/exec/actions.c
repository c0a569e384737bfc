/* Describes the action at which a frame stands, and tells the watchers. */
#include "actions.h"

#include "fusion.h"
#include "redirect.h"
#include "vitro/base/object.h"
#include "vitro/base/world.h"
#include "vitro/classfile/opcodes.h"

bool actions_are_watched;
bool actions_have_started;
const Frame *lowest_calling_frame;

static const ActionScheduler *scheduler;
static const ActionObserver *observer;

/* The thread whose next action has had its chance of a switch already. */
static WORLD_STATE(Thread *, cleared_thread);

static void watch_actions(void) {
    if (!actions_are_watched) watch_action_handlers();
    actions_are_watched = true;
    fusion_leave_out(operation_is_watched);
}

void actions_schedule(const ActionScheduler *chosen) {
    scheduler = chosen;
    watch_actions();
}

void actions_observe(const ActionObserver *chosen) {
    observer = chosen;
    watch_call_handlers();
    watch_actions();
}

void actions_start(void) {
    actions_have_started = true;
}

/* A schedule can switch inside any body. A native method without arguments has nothing to show. */
bool watcher_wants_body(const Method *method) {
    if (method->access & ACCESS_NATIVE && method->info->argument_slots <= 1) return false;
    return scheduler || observer->wants_body(method);
}

void note_watched_field(Instruction *instruction, const Field *field) {
    if (field->access & ACCESS_STATIC) {
        instruction->left = (int32_t)short_address(field);
    } else {
        instruction->field = field;
    }
}

/* ---- Actions of instructions ---- */

static bool must_wait(Thread *thread, const Action *action) {
    if (*cleared_thread == thread) return false;
    /* Only the thread that initialises a class can reach its static fields meanwhile. */
    const Field *field = action->field;
    if (field && field->access & ACCESS_STATIC && field->owner->state != CLASS_INITIALIZED) {
        return false;
    }
    return scheduler->must_wait(thread, action);
}

static inline bool proceeds(Thread *thread, const Action *action) {
    if (scheduler) {
        if (must_wait(thread, action)) return false;
        *cleared_thread = NULL;
        if (scheduler->performing) scheduler->performing(thread, action);
    }
    if (observer && action->kind != ACTION_LOCK) observer->performing(thread, action);
    return true;
}

static inline Action field_action(const Frame *frame, const Field *field, bool is_write) {
    const Instruction *instruction = frame->position;
    bool is_static = field->access & ACCESS_STATIC;
    return (Action){
        .kind = is_write ? ACTION_WRITE : ACTION_READ,
        .type = field->type,
        .object =
            is_static ? field->owner->mirror : frame_slot(frame, instruction->left)->as_object,
        .field = field,
        .offset = field->offset,
        .value = is_write ? *frame_slot(frame, instruction->result) : NO_VALUE,
        .is_volatile = field->access & ACCESS_VOLATILE,
    };
}

bool field_action_proceeds(Thread *thread, const Field *field, bool is_write) {
    Action action = field_action(thread->frame, field, is_write);
    return proceeds(thread, &action);
}

bool field_action_must_wait(Thread *thread, const Field *field, bool is_write) {
    if (!scheduler || !actions_have_started) return false;
    Action action = field_action(thread->frame, field, is_write);
    if (!action.object) return false;
    if (must_wait(thread, &action)) return true;
    *cleared_thread = thread;
    return false;
}

bool element_action_proceeds(Thread *thread, bool is_write) {
    const Frame *frame = thread->frame;
    const Instruction *instruction = frame->position;
    Object *array = frame_slot(frame, instruction->left)->as_object;
    size_t index = (size_t)frame_slot(frame, instruction->right)->as_int;
    Action action = {
        .kind = is_write ? ACTION_WRITE : ACTION_READ,
        .type = array->class->element_type,
        .object = array,
        .offset = offsetof(Array, elements) + index * array->class->element_size,
        .value = is_write ? *frame_slot(frame, instruction->result) : NO_VALUE,
    };
    return proceeds(thread, &action);
}

bool lock_action_proceeds(Thread *thread, Object *object) {
    return proceeds(thread, &(Action){.kind = ACTION_LOCK, .type = TYPE_VOID, .object = object});
}

static bool is_at_probed_field(const Frame *frame) {
    int opcode = frame->method->info->code[frame->position->bytecode_index];
    return frame->position->handler == handle_probe && opcode >= OPCODE_GETSTATIC &&
           opcode <= OPCODE_PUTFIELD;
}

Resumption slow_wait_before_action(Thread *thread, __attribute__((unused)) Frame *frame) {
    Redirection outer = stop_begin(thread);
    scheduler->wait(thread);
    /* The probe may have been placed meanwhile. Only the linker reports a field. */
    Resumption resumption = is_at_probed_field(thread->frame)
                                ? (Resumption){operation_handlers[OP_UNLINKED]}
                                : resume_again(thread);
    if (!stop_end(thread, outer, &resumption) && !thread->exception) *cleared_thread = thread;
    return resumption;
}

/* ---- Native methods ---- */

void announce_native(Thread *thread, Frame *frame) {
    if (scheduler) scheduler->before_native(thread, frame);
    if (observer) observer->before_native(thread, frame);
}

void announce_native_result(Thread *thread, Frame *frame) {
    if (observer) observer->after_native(thread, frame);
}
