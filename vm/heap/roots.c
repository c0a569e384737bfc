/* Finds the references that lie outside the heap. */
#include "roots.h"

#include "annexes.h"
#include "vitro/class/field_offset.h"
#include "vitro/heap/upcalls.h"
#include "vitro/thread/virtual.h"

static List root_sources = {.outside = true};

bool heap_is_young(const Object *object) {
    return is_young(object);
}

void heap_add_root_source(const RootSource *source) {
    list_add(&root_sources, (void *)source);
}

typedef struct FrameScan {
    ReferenceVisitor visit;
    void *context;
    bool found_young;
} FrameScan;

static void visit_and_note_age(Object **place, void *context) {
    FrameScan *scan = context;
    if (!is_young(*place)) return;
    scan->visit(place, scan->context);
    scan->found_young |= is_young(*place);
}

/* Thousands of idle threads should not slow every young collection down. */
static void visit_young_frames(Thread *thread, ReferenceVisitor visit, void *context) {
    if (!thread->frames_may_be_young) return;
    FrameScan scan = {visit, context, false};
    frames_visit_references(thread, visit_and_note_age, &scan);
    thread->frames_may_be_young = scan.found_young || thread == thread_current();
}

static void visit_members(Thread *thread, ReferenceVisitor visit, void *context) {
    visit(&thread->object, context);
    visit(&thread->current_object, context);
    visit(&thread->exception, context);
    visit(&thread->async_exception, context);
    visit(&thread->awaited, context);
    visit(&thread->scoped_value_cache, context);
    visit(&thread->redirection.forced_object, context);
    for (uint32_t i = 0; i < thread->lock_count; i++) {
        visit(&thread->locks[i].object, context);
    }
}

static void visit_thread(Thread *thread, CollectionKind kind, ReferenceVisitor visit,
                         void *context) {
    visit_members(thread, visit, context);
    if (!thread->frame) return;
    if (kind == COLLECTION_YOUNG) {
        visit_young_frames(thread, visit, context);
    } else {
        frames_visit_references(thread, visit, context);
    }
}

static void visit_young_unmounted(ReferenceVisitor visit, void *context) {
    Thread *next = thread_next_unmounted(NULL);
    while (next && next->frames_may_be_young) {
        Thread *thread = next;
        next = thread_next_unmounted(thread);
        FrameScan scan = {visit, context, false};
        visit_thread(thread, COLLECTION_FULL, visit_and_note_age, &scan);
        if (!scan.found_young) thread_set_may_be_young(thread, false);
    }
}

/* A monitor's queues and its lock bit refer to such a thread. Any other unmounted thread lives only
 * as long as its java.lang.Thread does. */
static bool is_tied_to_monitor(const Thread *thread) {
    return thread->awaited || thread->lock_count > 0;
}

static void visit_unmounted(bool tied_to_monitor, ReferenceVisitor visit, void *context) {
    for (Thread *thread = NULL; (thread = thread_next_unmounted(thread));) {
        if (is_tied_to_monitor(thread) == tied_to_monitor) {
            visit_thread(thread, COLLECTION_FULL, visit, context);
        }
    }
}

const Class *roots_virtual_thread_class(void) {
    const Thread *thread = thread_next_unmounted(NULL);
    return thread ? thread->object->class : NULL;
}

void roots_visit_virtual_thread(const Object *object, ReferenceVisitor visit, void *context) {
    int64_t number = OBJECT_FIELD(int64_t, object, FIELD_OFFSET("java/lang/Thread", "eetop"));
    Thread *thread = thread_by_number((uint32_t)number);
    if (thread && thread_is_unmounted(thread))
        visit_thread(thread, COLLECTION_FULL, visit, context);
}

void roots_discard_virtual_threads(bool (*is_reached)(Object **place, void *context),
                                   void *context) {
    for (Thread *next = thread_next_unmounted(NULL); next;) {
        Thread *thread = next;
        next = thread_next_unmounted(thread);
        if (!is_reached(&thread->object, context)) virtual_thread_discard(thread);
    }
}

void roots_visit_virtual_threads(ReferenceVisitor visit, void *context) {
    visit_unmounted(false, visit, context);
}

void roots_visit_firm(CollectionKind kind, ReferenceVisitor visit, void *context) {
    for (Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        visit_thread(thread, kind, visit, context);
    }
    if (kind == COLLECTION_YOUNG) {
        visit_young_unmounted(visit, context);
    } else {
        visit_unmounted(true, visit, context);
    }
    handles_visit(kind, CELL_STRONG, visit, context);
    /* Only a full collection unloads classes. */
    if (kind == COLLECTION_YOUNG) handles_visit(kind, CELL_FOR_CLASS, visit, context);
    references_visit_pending(visit, context);
    for (uint32_t i = 0; i < root_sources.count; i++) {
        const RootSource *source = root_sources.items[i];
        if (source->strong) source->strong(visit, context);
    }
}

void roots_visit_strong(CollectionKind kind, ReferenceVisitor visit, void *context) {
    roots_visit_firm(kind, visit, context);
    handles_visit(kind, CELL_SOFT, visit, context);
}

void roots_visit_weak(CollectionKind kind, ReferenceVisitor visit, void *context) {
    handles_visit(kind, CELL_WEAK, visit, context);
    annexes_visit_owners(kind, visit, context);
    for (uint32_t i = 0; i < root_sources.count; i++) {
        const RootSource *source = root_sources.items[i];
        if (source->weak) source->weak(kind, visit, context);
    }
}
