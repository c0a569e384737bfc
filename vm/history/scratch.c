/* A debugger's invocations of methods. Where history is read-only they run on a scratch copy of the
 * world. That copy is made in place: the world is saved, then changed freely, and restored when
 * time next moves. */
#include "position.h"

#include "vitro/class/class.h"
#include "vitro/heap/heap.h"
#include "vitro/jdk/scratch.h"
#include "vitro/outside/journal.h"
#include "vitro/outside/loop.h"
#include "vitro/thread/thread.h"

static Snapshot *original;
static uint64_t next_scratch_header = FIRST_SCRATCH_OBJECT << HEADER_NUMBER_SHIFT;
/* The thread of each running invocation, and NULL for a hot swap. A scratch copy has at most one.
 */
static List invocations = {.outside = true};

bool history_is_scratch(void) {
    return original != NULL;
}

void scratch_enter(void) {
    if (original) return;
    original = snapshot_take(NULL);
    journal_set_scratch(true);
    classes_enter_scratch();
    jdk_enter_scratch();
    allocator->next_header = next_scratch_header;
}

void scratch_drop(void) {
    if (!original) return;
    next_scratch_header = allocator->next_header;
    snapshot_restore(original);
    snapshot_free(original);
    original = NULL;
    list_clear(&invocations);
    journal_set_scratch(false);
    position_note_new_world();
}

void history_begin_invocation(Thread *thread) {
    if (!position.is_kept) return;
    list_add(&invocations, thread);
    if (!original) return;
    for (Thread *each = thread_next(NULL); each; each = thread_next(each)) {
        thread_set_suspended(each, each != thread);
    }
}

void history_end_invocation(const Thread *thread) {
    list_remove(&invocations, thread);
}

void history_adopt_invokes(void) {
    if (original) return;
    bool redefines = list_remove(&invocations, NULL);
    list_clear(&invocations);
    if (redefines) list_add(&invocations, NULL);
}

bool history_has_invocations(void) {
    return invocations.count > 0;
}

void scratch_run_invocation(void) {
    if (loop_has_work()) {
        loop_run_slice();
        return;
    }
    uint32_t thread_number = ((const Thread *)invocations.items[0])->number;
    scratch_drop();
    hooks->invocation_abandoned(thread_by_number(thread_number));
}
