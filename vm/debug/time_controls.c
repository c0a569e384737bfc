/* The two ways in which a user controls time from a debugger that knows nothing of it: the
 * variables $backward and $moment, which -XX:+ShowTime adds to every frame, and the methods of
 * vitro.Time. */
#include "reverse_search.h"
#include "vitro/options/options.h"

/* ---- The variables ---- */

/* Their slots follow the method's locals and operands, in this order. */
typedef enum TimeVariable { VARIABLE_BACKWARD, VARIABLE_MOMENT, TIME_VARIABLES } TimeVariable;

static const struct {
    const char *name;
    Type type;
} VARIABLES[TIME_VARIABLES] = {{"$backward", TYPE_BOOLEAN}, {"$moment", TYPE_LONG}};

static int first_time_slot(const MethodInfo *method) {
    return method->max_locals + method->max_stack;
}

void time_variables_append(Buffer *rows, const MethodInfo *method) {
    if (first_time_slot(method) + TIME_VARIABLES > UINT16_MAX) return;
    for (int i = 0; i < TIME_VARIABLES; i++) {
        LocalVariable variable = {
            .length = (uint16_t)method->code_length,
            .slot = (uint16_t)(first_time_slot(method) + i),
            .name = symbol_of(VARIABLES[i].name),
            .descriptor = symbol_intern(&(char){(char)VARIABLES[i].type}, 1),
        };
        buffer_append(rows, &variable, sizeof variable);
    }
}

bool debug_is_time_slot(const Frame *frame, int32_t slot) {
    if (!options.show_time || frame_is_native(frame)) return false;
    int first = first_time_slot(frame->method->info);
    return slot >= first && slot < first + TIME_VARIABLES;
}

static TimeVariable variable_at(const Frame *frame, int32_t slot) {
    return (TimeVariable)(slot - first_time_slot(frame->method->info));
}

/* A debugger reads a variable back after setting it, so $moment shows a bookmark until the program
 * has gone there. */
DebugError debug_time_slot_value(const Thread *thread, const Frame *frame, int32_t slot, Type type,
                                 Value *value) {
    TimeVariable variable = variable_at(frame, slot);
    if (type != VARIABLES[variable].type) return ERROR_TYPE_MISMATCH;
    if (variable == VARIABLE_BACKWARD) {
        *value = (Value){type, int_value(history_direction() == BACKWARD)};
    } else {
        uint64_t name = history_bookmark() ?: history_name_moment_of(thread->number);
        *value = (Value){type, long_value((int64_t)name)};
    }
    return ERROR_NONE;
}

static const Frame *frame_of_change(const Change *change) {
    const Thread *thread = thread_by_number(change->thread);
    Frame *callee;
    return thread ? frame_at_depth(thread, change->depth, &callee) : NULL;
}

bool change_sets_time(const Change *change) {
    const Frame *frame = change->kind == CHANGE_SET_SLOT ? frame_of_change(change) : NULL;
    return frame && debug_is_time_slot(frame, change->index);
}

DebugError change_set_time(const Change *change) {
    const Frame *frame = frame_of_change(change);
    TimeVariable variable = variable_at(frame, change->index);
    char descriptor[] = {(char)VARIABLES[variable].type, '\0'};
    Slot value;
    DebugError error = change_value(change, 0, frame->method->owner, descriptor, &value);
    if (error) return error;
    history_adopt_invokes();
    if (variable == VARIABLE_MOMENT) {
        return history_set_bookmark(value.bits) ? ERROR_NONE : ERROR_NOT_IMPLEMENTED;
    }
    history_turn(value.as_int ? BACKWARD : FORWARD, change->thread);
    return ERROR_NONE;
}

/* ---- The methods ---- */

bool debug_is_time_method(DebugMethod described) {
    const Method *method = method_by_number(described.number);
    return method && history_is_time_method(method);
}

DebugError debug_call_time_method(DebugMethod method, uint32_t thread_number, Object **result) {
    Buffer line = {.outside = true};
    history_adopt_invokes();
    history_call_time_method(method_by_number(method.number), thread_number, &line);
    Change change = {.kind = CHANGE_NEW_STRING, .data = buffer_bytes(&line)};
    DebugError error = debug_change(&change, result);
    buffer_clear(&line);
    return error;
}

/* ---- What the agent may ask about time ---- */

bool debug_threads_move_together(void) {
    if (history_has_invocations()) return false;
    return history_is_read_only() || history_direction() == BACKWARD || history_bookmark();
}

bool debug_keeps_history(void) {
    return history_is_kept();
}

bool debug_time_runs_backward(void) {
    return history_direction() == BACKWARD;
}

bool debug_is_invoking(void) {
    return history_has_invocations();
}

uint64_t debug_moment(void) {
    return history_is_kept() ? history_name_moment_of(0) : 0;
}

bool debug_is_at_moment(uint64_t name) {
    return history_is_at(name);
}

bool debug_can_make_objects_unnoticed(void) {
    return history_is_read_only() || !options.record_file;
}
