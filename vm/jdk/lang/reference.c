/* java.lang.ref: what the collector needs to know of references, and the way to their handler. */
#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"
#include "vitro/exec/builtin.h"
#include "vitro/heap/heap.h"
#include "vitro/jdk/jdk.h"
#include "vitro/runtime/call.h"
#include "vitro/thread/thread.h"

#define REFERENCE_OFFSET(name) FIELD_OFFSET("java/lang/ref/Reference", name)

ReferenceLayout jdk_reference_layout(void) {
    return (ReferenceLayout){REFERENCE_OFFSET("referent"), REFERENCE_OFFSET("next"),
                             REFERENCE_OFFSET("discovered")};
}

static WORLD_STATE(uint64_t, finalizable_count);

/* Finalising takes more ticks than allocating, so with equal turns the garbage would pile up. */
void jdk_register_finalizer(Thread *thread, Object *object) {
    enum { OBJECTS_PER_TURN = 128 };
    if (++*finalizable_count % OBJECTS_PER_TURN == 0) thread_give_up_slice(thread);
    call_static(thread, "java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", object);
}

static Object **referent_of(Object *reference) {
    return &OBJECT_FIELD(Object *, reference, REFERENCE_OFFSET("referent"));
}

BUILTIN(take_pending_list) {
    return object_value(heap_take_pending_references());
}

BUILTIN(has_pending_list) {
    return int_value(heap_has_pending_references());
}

BUILTIN(await_pending_list) {
    heap_await_pending_references(thread);
    return NO_VALUE;
}

BUILTIN(refers_to) {
    return int_value(*referent_of(arguments[0].as_object) == arguments[1].as_object);
}

BUILTIN(clear) {
    *referent_of(arguments[0].as_object) = NULL;
    return NO_VALUE;
}

static const BuiltinRow reference_builtins[] = {
    {"getAndClearReferencePendingList", "()Ljava/lang/ref/Reference;", take_pending_list, ALL_JDKS},
    {"hasReferencePendingList", "()Z", has_pending_list, ALL_JDKS},
    {"waitForReferencePendingList", "()V", await_pending_list, ALL_JDKS},
    {"refersTo0", "(Ljava/lang/Object;)Z", refers_to, ALL_JDKS},
    {"clear0", "()V", clear, ALL_JDKS},
};

REGISTER_BUILTINS("java/lang/ref/Reference", reference_builtins)

static const BuiltinRow phantom_reference_builtins[] = {
    {"refersTo0", "(Ljava/lang/Object;)Z", refers_to, ALL_JDKS},
};

REGISTER_BUILTINS("java/lang/ref/PhantomReference", phantom_reference_builtins)
