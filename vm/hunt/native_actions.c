/* The actions of the native methods that use the heap: Unsafe's and System.arraycopy. */
#include "origin.h"

#include "vitro/base/object.h"
#include "vitro/base/symbol.h"
#include "vitro/corelib/fields.h"
#include "vitro/jdk/unsafe_access.h"

/* The slots of the arguments. */
enum { TARGET = 2, TARGET_START = 3, COUNT = 4 };

bool starts_thread(const Method *method) {
    return is_library_method(method, SYMBOL("java/lang/Thread"), SYMBOL("start0"));
}

/* An exchange that is about to fail only reads. */
static Action unsafe_action(const Frame *frame) {
    UnsafeAccess access = unsafe_access(frame);
    if (!access.base) return (Action){.kind = ACTION_CALL};
    ActionKind writing = access.is_conditional ? ACTION_UPDATE : ACTION_WRITE;
    return (Action){
        .kind = access.value ? writing : ACTION_READ,
        .type = access.type,
        .object = access.base,
        .offset = (size_t)access.offset,
        .value = access.value ? *access.value : NO_VALUE,
        .is_volatile = access.is_conditional || strstr(frame->method->name->text, "Volatile"),
    };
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
    if (unsafe_access_type(method) != TYPE_VOID) return unsafe_action(frame);
    if (is_library_method(method, SYMBOL("java/lang/System"), SYMBOL("arraycopy"))) {
        return copy_action(arguments);
    }
    return (Action){.kind = ACTION_CALL};
}
