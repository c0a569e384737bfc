/* Tells java.lang.ref.Finalizer of the objects that it is to finalise. */
#include "vitro/runtime/library.h"

static WORLD_STATE(uint64_t, finalizable_count);

/* Finalising takes more ticks than allocating, so with equal turns the garbage would pile up. */
void jdk_register_finalizer(Thread *thread, Object *object) {
    enum { OBJECTS_PER_TURN = 128 };
    if (++*finalizable_count % OBJECTS_PER_TURN == 0) thread_give_up_slice(thread);
    call_static(thread, "java/lang/ref/Finalizer", "register", "(Ljava/lang/Object;)V", object);
}
