/* What a debugger may do where history is read-only. It may make objects and run methods, in a
 * scratch copy, and write to the objects that it made there. */
#include "reverse_search.h"

#include <stdio.h>

/* The ids of the objects that were unpinned in the past, where the present's pins are not. */
static Buffer unpinned = {.outside = true};

static DebugError refuse(void) {
    fputs(history_is_past() ? "vitro: the past cannot be changed: go forward to the present first\n"
                            : "vitro: a replayed recording cannot be changed\n",
          stderr);
    return ERROR_NOT_IMPLEMENTED;
}

static bool is_scratch_object(uint64_t id) {
    const Object *object = debug_find_object(id);
    return object && object_is_scratch(object);
}

static bool is_for_scratch(const Change *change) {
    switch (change->kind) {
    case CHANGE_NEW_STRING:
    case CHANGE_NEW_THROWABLE:
    case CHANGE_NEW_ARRAY: return true;
    case CHANGE_INVOKE: return !history_has_invocations();
    case CHANGE_SET_FIELD: {
        const Field *field = field_by_number(change->member);
        return field && !(field->access & ACCESS_STATIC) && is_scratch_object(change->object);
    }
    case CHANGE_SET_ELEMENTS: return is_scratch_object(change->object);
    /* These end an invoke that is stuck. */
    case CHANGE_STOP:
    case CHANGE_INTERRUPT: return history_has_invocations();
    default: return false;
    }
}

/* Which threads run and which objects live is as history has it. */
static DebugError answer_without_change(const Change *change) {
    switch (change->kind) {
    case CHANGE_SUSPEND:
    case CHANGE_RESUME:
    case CHANGE_RELEASE: return ERROR_NONE;
    case CHANGE_PIN: return debug_find_object(change->object) ? ERROR_NONE : ERROR_INVALID_OBJECT;
    case CHANGE_UNPIN:
        if (history_is_past()) buffer_append(&unpinned, &change->object, sizeof change->object);
        return ERROR_NONE;
    case CHANGE_INVOKE: return ERROR_ALREADY_INVOKING;
    default: return refuse();
    }
}

bool read_only_admits(const Change *change, DebugError *answer) {
    if (is_for_scratch(change)) return true;
    *answer = answer_without_change(change);
    return false;
}

void read_only_catch_up(void) {
    const uint64_t *ids = (const uint64_t *)unpinned.data;
    for (size_t i = 0; i < unpinned.length / sizeof *ids; i++) {
        debug_change(&(Change){.kind = CHANGE_UNPIN, .object = ids[i]}, NULL);
    }
    buffer_clear(&unpinned);
}
