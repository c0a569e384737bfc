/* Soft, weak, final and phantom references, for both collectors. */
#include "roots.h"

#include "vitro/base/world.h"
#include "vitro/class/field_offset.h"
#include "vitro/outside/journal.h"
#include "vitro/thread/thread.h"

#include <stdlib.h>

typedef struct Pending {
    Object *first;
    Thread *handler; /* while it waits for some */
} Pending;

static WORLD_STATE(Pending, pending);

/* Where the fields of a java.lang.ref.Reference are. */
typedef struct ReferenceLayout {
    uint32_t referent;
    uint32_t next;       /* not NULL once a final reference has been found */
    uint32_t discovered; /* links the pending list */
} ReferenceLayout;

#define REFERENCE_OFFSET(name) FIELD_OFFSET("java/lang/ref/Reference", name)

static ReferenceLayout reference_layout(void) {
    return (ReferenceLayout){REFERENCE_OFFSET("referent"), REFERENCE_OFFSET("next"),
                             REFERENCE_OFFSET("discovered")};
}

uint32_t references_discover(ReferenceWork *work, Object *reference) {
    ReferenceStrength strength = reference->class->strength;
    if (!work->is_discovering) return 0;
    if (strength == REFERENCE_SOFT && !work->clears_soft_references) return 0;
    ReferenceLayout layout = reference_layout();
    if (!OBJECT_FIELD(Object *, reference, layout.referent)) return 0;
    if (strength == REFERENCE_FINAL && OBJECT_FIELD(Object *, reference, layout.next)) return 0;
    list_add(&work->discovered, reference);
    return layout.referent;
}

static Object **referent_of(Object *reference) {
    return &OBJECT_FIELD(Object *, reference, reference_layout().referent);
}

/* Adds to `found` the references of that strength whose referents have not been reached. */
static void find_unreached(ReferenceWork *work, ReferenceStrength strength, List *found) {
    for (uint32_t i = 0; i < work->discovered.count; i++) {
        Object *reference = work->discovered.items[i];
        if (reference->class->strength != strength) continue;
        Object **referent = referent_of(reference);
        if (work->is_reached(referent, work->context)) {
            heap_store(referent, *referent);
            continue;
        }
        if (strength != REFERENCE_FINAL) *referent = NULL;
        list_add(found, reference);
    }
}

static void revive_for_finalization(ReferenceWork *work, List *found) {
    uint32_t first = found->count;
    find_unreached(work, REFERENCE_FINAL, found);
    for (uint32_t i = first; i < found->count; i++) {
        Object *reference = found->items[i];
        object_set_reference(reference, reference_layout().next, reference);
        Object **referent = referent_of(reference);
        work->reach_all(referent, work->context);
        heap_store(referent, *referent);
    }
}

static int compare_numbers(const void *first, const void *second) {
    uint64_t first_number = object_number(*(Object *const *)first);
    uint64_t second_number = object_number(*(Object *const *)second);
    return (first_number > second_number) - (first_number < second_number);
}

static void check_against_journal(const List *found) {
    Buffer numbers = {.outside = true};
    for (uint32_t i = 0; i < found->count; i++) {
        buffer_append(&numbers, &(uint64_t){object_number(found->items[i])}, sizeof(uint64_t));
    }
    journal_check_fact("what a collection cleared", buffer_bytes(&numbers));
    buffer_clear(&numbers);
}

/* The handler gets them oldest first, however the collector came upon them. */
static void add_to_pending_list(List *found) {
    if (found->count > 0) qsort(found->items, found->count, sizeof(void *), compare_numbers);
    if (journal_is_kept()) check_against_journal(found);
    if (found->count == 0) return;
    for (uint32_t i = found->count; i > 0; i--) {
        Object *reference = found->items[i - 1];
        object_set_reference(reference, reference_layout().discovered, pending->first);
        pending->first = reference;
    }
    if (pending->handler) thread_wake(pending->handler);
}

void references_process(ReferenceWork *work) {
    List found = {.outside = true};
    work->is_discovering = false;
    find_unreached(work, REFERENCE_SOFT, &found);
    find_unreached(work, REFERENCE_WEAK, &found);
    revive_for_finalization(work, &found);
    find_unreached(work, REFERENCE_PHANTOM, &found);
    add_to_pending_list(&found);
    list_clear(&found);
    list_clear(&work->discovered);
}

void references_visit_pending(ReferenceVisitor visit, void *context) {
    visit(&pending->first, context);
}

bool heap_has_pending_references(void) {
    return pending->first != NULL;
}

Object *heap_take_pending_references(void) {
    Object *first = pending->first;
    pending->first = NULL;
    return first;
}

void heap_await_pending_references(Thread *thread) {
    pending->handler = thread;
    while (!pending->first) {
        thread_block(thread, THREAD_IN_NATIVE, -1);
    }
    pending->handler = NULL;
}
