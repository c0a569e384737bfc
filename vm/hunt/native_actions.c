/* The actions of the native methods that use the heap: Unsafe's and System.arraycopy. */
#include "origin.h"

#include "vitro/base/object.h"
#include "vitro/base/symbol.h"
#include "vitro/corelib/fields.h"
#include "vitro/heap/added_fields.h"

/* The slots of the arguments. */
enum { BASE = 1, OFFSET = 2, VALUE = 4 };
enum { TARGET = 2, TARGET_START = 3, COUNT = 4 };

#define PLACE "(Ljava/lang/Object;J"

bool starts_thread(const Method *method) {
    return is_library_method(method, SYMBOL("java/lang/Thread"), SYMBOL("start0"));
}

static bool holds(const Action *action, Slot expected) {
    const char *place = object_bytes_at(action->object, (int64_t)action->offset);
    return action->type == TYPE_INT ? memcmp(place, &expected.as_int, sizeof(int32_t)) == 0
                                    : memcmp(place, &expected.bits, sizeof(uint64_t)) == 0;
}

/* An exchange that is about to fail only reads. */
static Action unsafe_action(const Method *method, const Slot *arguments) {
    const Symbol *name = method->name;
    const char *values = method->descriptor->text + strlen(PLACE);
    Action action = {.object = arguments[BASE].as_object,
                     .offset = (size_t)arguments[OFFSET].as_long,
                     .type = *values == ')' ? method->info->result : type_of_descriptor(values),
                     .is_volatile = name->text[name->length - 2] == 'l' &&
                                    strstr(name->text, "Volatile") != NULL};
    if (name_starts_with(name, "get")) {
        action.kind = ACTION_READ;
    } else if (name_starts_with(name, "put")) {
        action.kind = ACTION_WRITE;
        action.value = arguments[VALUE];
    } else if (name_starts_with(name, "compareAnd")) {
        action.kind = holds(&action, arguments[VALUE]) ? ACTION_UPDATE : ACTION_READ;
        action.value = arguments[VALUE + type_slots(action.type)];
        action.is_volatile = true;
    } else {
        return (Action){.kind = ACTION_CALL};
    }
    return action;
}

static Action copy_action(const Slot *arguments) {
    Object *target = arguments[TARGET].as_object;
    if (!target || !target->class->component) return (Action){.kind = ACTION_CALL};
    size_t index = (uint32_t)arguments[TARGET_START].as_int;
    return (Action){.kind = ACTION_WRITE,
                    .type = TYPE_VOID,
                    .object = target,
                    .offset = offsetof(Array, elements) + index * target->class->element_size};
}

Action native_action(const Frame *frame) {
    const Method *method = frame->method;
    const Slot *arguments = frame_locals(frame);
    if (method->owner->name == SYMBOL("jdk/internal/misc/Unsafe") &&
        name_starts_with(method->descriptor, PLACE) && arguments[BASE].as_object) {
        return unsafe_action(method, arguments);
    }
    if (is_library_method(method, SYMBOL("java/lang/System"), SYMBOL("arraycopy"))) {
        return copy_action(arguments);
    }
    return (Action){.kind = ACTION_CALL};
}
