/* The one way in which a debugger alters the program. */
#include <string.h>

#include "reverse_search.h"
#include "vitro/corelib/fields.h"
#include "vitro/corelib/strings.h"
#include "vitro/heap/handle.h"
#include "vitro/heap/heap.h"
#include "vitro/jdk/java_thread.h"
#include "vitro/outside/outside.h"
#include "vitro/thread/virtual.h"

static DebugError set_field(const Change *change, Object *object) {
    const Field *field = field_by_number(change->member);
    if (!field) return ERROR_INVALID_FIELDID;
    if (field->access & ACCESS_STATIC) {
        object = field->owner->mirror;
    } else if (!object || !class_is_subtype(object->class, field->owner)) {
        return ERROR_INVALID_FIELDID;
    }
    Slot value;
    DebugError error = change_value(change, 0, field->owner, field->descriptor->text, &value);
    if (!error) object_write(object, field->offset, field->type, value);
    return error;
}

/* Only checks the values, unless `stores`. */
static DebugError store_elements(const Change *change, Object *array, bool stores) {
    const Class *class = array->class;
    for (size_t i = 0; i < change_value_count(change); i++) {
        Slot value;
        DebugError error = change_value(change, i, class, class->name->text + 1, &value);
        if (error) return error;
        size_t offset = element_offset(array, change->index + (int32_t)i);
        if (stores) object_write(array, offset, class->element_type, value);
    }
    return ERROR_NONE;
}

static DebugError set_elements(const Change *change, Object *array) {
    if (!array || !array->class->component) return ERROR_INVALID_ARRAY;
    size_t end = (size_t)change->index + change_value_count(change);
    if (change->index < 0 || end > (size_t)debug_array_length(array)) return ERROR_INVALID_LENGTH;
    DebugError error = store_elements(change, array, false);
    return error ? error : store_elements(change, array, true);
}

static DebugError hand_over(Object *object, Object **made) {
    pins_keep(object);
    if (made) *made = object;
    return object ? ERROR_NONE : ERROR_OUT_OF_MEMORY;
}

static DebugError new_string(const Change *change, Object **made) {
    const char *text = (const char *)change->data.data;
    return hand_over(string_from_utf8(NULL, text, change->data.length), made);
}

static DebugError new_throwable(const Change *change, Object **made) {
    Object *message = NULL;
    DebugError error = new_string(change, &message);
    if (error) return error;
    HOLD(message);
    Class *class = class_find_loaded(loader_boot(), SYMBOL("java/lang/Throwable"));
    Object *throwable = heap_new_object(NULL, class);
    if (throwable) SET_REFERENCE(throwable, "java/lang/Throwable", "detailMessage", message);
    return hand_over(throwable, made);
}

static DebugError new_array(const Change *change, Object **made) {
    Class *class = class_by_number(change->class);
    if (!class || !class->component) return ERROR_INVALID_ARRAY;
    if (change->index < 0) return ERROR_INVALID_LENGTH;
    return hand_over((Object *)heap_new_array(NULL, class, change->index), made);
}

static DebugError stop(Thread *thread, Object *exception) {
    const char *throwable = "java/lang/Throwable";
    if (!exception || !has_supertype_named(exception->class, throwable, strlen(throwable))) {
        return ERROR_INVALID_OBJECT;
    }
    if (thread_is_unmounted(thread)) return ERROR_OPAQUE_FRAME;
    java_thread_stop(thread, exception);
    return ERROR_NONE;
}

static DebugError interrupt(Thread *thread) {
    java_thread_interrupt(thread);
    if (!thread->is_virtual) return ERROR_NONE;
    return java_thread_interrupt_virtual(thread) ? ERROR_NONE : ERROR_OUT_OF_MEMORY;
}

static DebugError change_thread(const Change *change, Object *object) {
    Thread *thread = thread_by_number(change->thread);
    if (!thread || !thread->object) return ERROR_INVALID_THREAD;
    switch (change->kind) {
    case CHANGE_SET_SLOT: return change_set_slot(change, thread);
    case CHANGE_INVOKE: return change_invoke(change, thread);
    case CHANGE_POP_FRAMES: return change_pop_frames(change, thread);
    case CHANGE_FORCE_RETURN: return change_force_return(change, thread);
    case CHANGE_STOP: return stop(thread, object);
    case CHANGE_INTERRUPT: return interrupt(thread);
    case CHANGE_SUSPEND: thread_set_suspended(thread, true); return ERROR_NONE;
    case CHANGE_RESUME: thread_set_suspended(thread, false); return ERROR_NONE;
    default: return ERROR_ILLEGAL_ARGUMENT;
    }
}

static DebugError make_change(const Change *change, Object **made) {
    Object *object = debug_find_object(change->object);
    switch (change->kind) {
    case CHANGE_SET_FIELD: return set_field(change, object);
    case CHANGE_SET_ELEMENTS: return set_elements(change, object);
    case CHANGE_NEW_STRING: return new_string(change, made);
    case CHANGE_NEW_THROWABLE: return new_throwable(change, made);
    case CHANGE_NEW_ARRAY: return new_array(change, made);
    case CHANGE_REDEFINE: return change_redefine(change);
    case CHANGE_PIN:
        if (!object) return ERROR_INVALID_OBJECT;
        pins_add(object);
        return ERROR_NONE;
    case CHANGE_UNPIN: pins_remove(change->object); return ERROR_NONE;
    case CHANGE_RELEASE: pins_release_kept(); return ERROR_NONE;
    default: return change_thread(change, object);
    }
}

/* The agent asks for these at every turn, and mostly there is nothing to let go of. */
static bool is_idle(const Change *change) {
    if (change->kind == CHANGE_UNPIN) return !pins_contain(change->object);
    return change->kind == CHANGE_RELEASE && !pins_keep_any();
}

DebugError debug_change(const Change *change, Object **made) {
    if (change->kind == CHANGE_EXIT) outside_exit(change->index);
    if (change_sets_time(change)) return change_set_time(change);
    DebugError error = ERROR_NONE;
    if (history_is_read_only() ? !read_only_admits(change, &error) : is_idle(change)) return error;
    history_prepare_change();
    error = make_change(change, made);
    if (!error && (change->kind == CHANGE_INVOKE || change->kind == CHANGE_REDEFINE)) {
        history_begin_invocation(thread_by_number(change->thread));
    }
    return error;
}
