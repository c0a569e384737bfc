/* The operations that compiled code leaves to C. */
#include "../locking.h"
#include "../method_cache.h"
#include "runtime.h"
#include "vitro/outside/outside.h"

bool help_is_subtype(const Class *class, const Class *target) {
    return method_cache_is_subtype(class, target);
}

bool help_can_store(const Array *array, const Object *value) {
    const Class *component = array->object.class->component;
    return !value || class_extends(value->class, component) ||
           method_cache_is_subtype(value->class, component);
}

bool help_lock(Object *object, Frame *frame) {
    return monitor_try_enter(crossing.thread, object, frame);
}

bool help_unlock(Object *object) {
    return monitor_try_exit(crossing.thread, object);
}

bool help_unlock_method(const Frame *frame, uint32_t expected) {
    Thread *thread = crossing.thread;
    if (locks_held_by_top_frame(thread, frame) != expected) return false;
    return !expected || monitor_try_exit(thread, thread->locks[thread->lock_count - 1].object);
}

/* The interpreter makes a failed access again, to throw. The journal must see it only once. */
static bool note_access(bool has_succeeded) {
    if (!has_succeeded) offheap_repeat_failure();
    return has_succeeded;
}

bool help_read_memory(int64_t address, Slot *into, size_t size, int64_t spare_ticks) {
    crossing.thread->ticks_left = spare_ticks + TICK_MARGIN;
    return note_access(offheap_read(address, into, size));
}

bool help_write_memory(int64_t address, uint64_t bits, size_t size, int64_t spare_ticks) {
    crossing.thread->ticks_left = spare_ticks + TICK_MARGIN;
    return note_access(offheap_write(address, &bits, size));
}
