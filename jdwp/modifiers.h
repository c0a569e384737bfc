/* The modifiers of an event request: reading them, and testing events against them. */
#ifndef JDWP_MODIFIERS_H
#define JDWP_MODIFIERS_H

#include "ids.h"

typedef enum ModifierKind {
    MODIFIER_COUNT = 1,
    MODIFIER_CONDITIONAL,
    MODIFIER_THREAD_ONLY,
    MODIFIER_CLASS_ONLY,
    MODIFIER_CLASS_MATCH,
    MODIFIER_CLASS_EXCLUDE,
    MODIFIER_LOCATION_ONLY,
    MODIFIER_EXCEPTION_ONLY,
    MODIFIER_FIELD_ONLY,
    MODIFIER_STEP,
    MODIFIER_INSTANCE_ONLY,
    MODIFIER_SOURCE_NAME_MATCH,
    MODIFIER_PLATFORM_THREADS_ONLY,
} ModifierKind;

typedef struct Modifier {
    ModifierKind kind;
    union {
        int32_t count; /* how many more events must come; 0 once it has run out */
        uint64_t object;
        const ClassRecord *class;
        char *pattern;
        Location location;
        DebugField field;
        struct {
            const ClassRecord *class; /* NULL for any */
            bool is_caught;
            bool is_uncaught;
        } exception;
        struct {
            Thread *thread; /* only until the step begins */
            uint64_t thread_id;
            StepSize size;
            StepDepth depth;
            Step *running;
        } step;
    };
} Modifier;

/* Fails the Reader if the modifier is not allowed for that kind of event. The caller must free the
 * modifier even then. */
Modifier read_modifier(Reader *in, EventKind event_kind);
void modifier_free(Modifier *modifier);

/* Whether the event passes. This has effects: a Count counts down, and a Step advances. */
bool modifier_passes(Modifier *modifier, const Event *event);
/* False only if no event in that class can pass. */
bool modifier_admits_class(const Modifier *modifier, const ClassRecord *class);

#endif
