#include "modifiers.h"

#include <stdlib.h>

#include "patterns.h"
#include "settings.h"

static bool is_field_event(EventKind kind) {
    return kind == EVENT_FIELD_ACCESS || kind == EVENT_FIELD_MODIFICATION;
}

static bool goes_with(ModifierKind modifier, EventKind event) {
    bool is_thread_event = event == EVENT_THREAD_START || event == EVENT_THREAD_DEATH;
    switch (modifier) {
    case MODIFIER_COUNT:
    case MODIFIER_CONDITIONAL:
    case MODIFIER_INSTANCE_ONLY: return true;
    case MODIFIER_THREAD_ONLY: return event != EVENT_CLASS_UNLOAD;
    case MODIFIER_CLASS_ONLY: return event != EVENT_CLASS_UNLOAD && !is_thread_event;
    case MODIFIER_CLASS_MATCH:
    case MODIFIER_CLASS_EXCLUDE: return !is_thread_event;
    case MODIFIER_LOCATION_ONLY:
        return event == EVENT_BREAKPOINT || event == EVENT_SINGLE_STEP ||
               event == EVENT_EXCEPTION || is_field_event(event);
    case MODIFIER_EXCEPTION_ONLY: return event == EVENT_EXCEPTION;
    case MODIFIER_FIELD_ONLY: return is_field_event(event);
    case MODIFIER_STEP: return event == EVENT_SINGLE_STEP;
    case MODIFIER_SOURCE_NAME_MATCH: return event == EVENT_CLASS_PREPARE;
    case MODIFIER_PLATFORM_THREADS_ONLY: return is_thread_event && protocol_has_virtual_threads();
    }
    return false;
}

static bool has_pattern(ModifierKind kind) {
    return kind == MODIFIER_CLASS_MATCH || kind == MODIFIER_CLASS_EXCLUDE ||
           kind == MODIFIER_SOURCE_NAME_MATCH;
}

static void read_step(Reader *in, Modifier *modifier) {
    modifier->step.thread = read_live_thread(in);
    modifier->step.thread_id = debug_object_id(debug_thread_object(modifier->step.thread));
    uint32_t size = (uint32_t)read_i32(in);
    uint32_t depth = (uint32_t)read_i32(in);
    if (size > STEP_LINE || depth > STEP_OUT) reader_fail(in, ERROR_ILLEGAL_ARGUMENT);
    modifier->step.size = (StepSize)size;
    modifier->step.depth = (StepDepth)depth;
    modifier->step.running = NULL;
}

static void read_operands(Reader *in, Modifier *modifier) {
    switch (modifier->kind) {
    case MODIFIER_COUNT:
        modifier->count = read_i32(in);
        if (modifier->count <= 0) reader_fail(in, ERROR_INVALID_COUNT);
        break;
    case MODIFIER_CONDITIONAL: read_i32(in); break; /* reserved by the protocol */
    case MODIFIER_THREAD_ONLY:
        modifier->object = debug_object_id(read_object_of_kind(in, OBJECT_THREAD));
        break;
    case MODIFIER_INSTANCE_ONLY: modifier->object = debug_object_id(read_object_or_null(in)); break;
    case MODIFIER_CLASS_ONLY: modifier->class = read_class(in); break;
    case MODIFIER_CLASS_MATCH:
    case MODIFIER_CLASS_EXCLUDE:
    case MODIFIER_SOURCE_NAME_MATCH: modifier->pattern = read_name_pattern(in); break;
    case MODIFIER_LOCATION_ONLY: modifier->location = read_location(in); break;
    case MODIFIER_EXCEPTION_ONLY:
        modifier->exception.class = read_class_or_null(in);
        modifier->exception.is_caught = read_u8(in);
        modifier->exception.is_uncaught = read_u8(in);
        break;
    case MODIFIER_FIELD_ONLY: modifier->field = read_field(in, read_class(in)); break;
    case MODIFIER_STEP: read_step(in, modifier); break;
    case MODIFIER_PLATFORM_THREADS_ONLY: break;
    }
}

Modifier read_modifier(Reader *in, EventKind event_kind) {
    Modifier modifier = {.kind = (ModifierKind)read_u8(in)};
    read_operands(in, &modifier);
    if (!goes_with(modifier.kind, event_kind)) reader_fail(in, ERROR_ILLEGAL_ARGUMENT);
    return modifier;
}

void modifier_free(Modifier *modifier) {
    if (has_pattern(modifier->kind)) free(modifier->pattern);
    if (modifier->kind == MODIFIER_STEP && modifier->step.running) {
        debug_step_end(modifier->step.running);
    }
}

bool modifier_admits_class(const Modifier *modifier, const ClassRecord *class) {
    switch (modifier->kind) {
    case MODIFIER_CLASS_ONLY: return class && debug_is_subtype(class, modifier->class);
    case MODIFIER_CLASS_MATCH: return class && pattern_matches_class(modifier->pattern, class);
    case MODIFIER_CLASS_EXCLUDE: return !class || !pattern_matches_class(modifier->pattern, class);
    case MODIFIER_SOURCE_NAME_MATCH:
        return class && pattern_matches_source(modifier->pattern, class);
    default: return true;
    }
}

/* The class that an event's class modifiers look at; NULL if it has none. */
static const ClassRecord *subject_class(const Event *event) {
    if (event->kind == EVENT_MONITOR_WAIT || event->kind == EVENT_MONITOR_WAITED) {
        return debug_object_class(event->object);
    }
    return event->class ? event->class : event->location.method.owner;
}

/* As on HotSpot, an event without an instance is not filtered by one. */
static bool is_instance(const Event *event, uint64_t id) {
    const Object *instance = event->frame ? debug_frame_this(event->frame) : NULL;
    if (is_field_event(event->kind)) instance = event->object;
    return !instance || debug_object_id(instance) == id;
}

static bool is_exception(const Modifier *modifier, const Event *event) {
    bool is_caught = event->catch_location.method.owner != NULL;
    if (!(is_caught ? modifier->exception.is_caught : modifier->exception.is_uncaught)) {
        return false;
    }
    const ClassRecord *wanted = modifier->exception.class;
    return !wanted || debug_is_subtype(debug_object_class(event->object), wanted);
}

bool modifier_passes(Modifier *modifier, const Event *event) {
    switch (modifier->kind) {
    case MODIFIER_COUNT: return --modifier->count == 0;
    case MODIFIER_THREAD_ONLY:
        return debug_object_id(debug_thread_object(event->thread)) == modifier->object;
    case MODIFIER_LOCATION_ONLY:
        return event->location.method.number == modifier->location.method.number &&
               event->location.index == modifier->location.index;
    case MODIFIER_EXCEPTION_ONLY: return is_exception(modifier, event);
    case MODIFIER_FIELD_ONLY: return event->field.number == modifier->field.number;
    case MODIFIER_STEP: return debug_step_completes(modifier->step.running, event);
    case MODIFIER_PLATFORM_THREADS_ONLY:
        return !debug_is_virtual(debug_thread_object(event->thread));
    case MODIFIER_INSTANCE_ONLY: return is_instance(event, modifier->object);
    default: return modifier_admits_class(modifier, subject_class(event));
    }
}
