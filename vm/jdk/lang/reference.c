/* java.lang.ref: the native methods of Reference, through which its handler hears of collections.
 */
#include "vitro/corelib/fields.h"
#include "vitro/heap/heap.h"
#include "vitro/jdk/builtins.h"
#include "vitro/options/options.h"

#define REFERENCE_OFFSET(name) FIELD_OFFSET("java/lang/ref/Reference", name)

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
    {"clear0", "()V", clear, JDK_25},
};

REGISTER_BUILTINS("java/lang/ref/PhantomReference", phantom_reference_builtins)

BUILTIN(is_finalization_enabled) {
    return int_value(!options.disable_finalization);
}

static const BuiltinRow finalizer_builtins[] = {
    {"isFinalizationEnabled", "()Z", is_finalization_enabled, SINCE_21},
    {"reportComplete", "(Ljava/lang/Object;)V", builtin_do_nothing, SINCE_21},
};

REGISTER_BUILTINS("java/lang/ref/Finalizer", finalizer_builtins)
