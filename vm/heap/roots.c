/* Finds the references that lie outside the heap. */
#include "roots.h"

#include "vitro/heap/upcalls.h"
#include "vitro/thread/thread.h"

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

static void visit_thread(Thread *thread, CollectionKind kind, ReferenceVisitor visit,
                         void *context) {
    visit(&thread->object, context);
    visit(&thread->exception, context);
    visit(&thread->async_exception, context);
    visit(&thread->awaited, context);
    visit(&thread->scoped_value_cache, context);
    visit(&thread->redirection.forced_object, context);
    for (uint32_t i = 0; i < thread->lock_count; i++) {
        visit(&thread->locks[i].object, context);
    }
    if (!thread->frame) return;
    if (kind == COLLECTION_YOUNG) {
        visit_young_frames(thread, visit, context);
    } else {
        frames_visit_references(thread, visit, context);
    }
}

void roots_visit_strong(CollectionKind kind, ReferenceVisitor visit, void *context) {
    for (Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        visit_thread(thread, kind, visit, context);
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

void roots_visit_weak(CollectionKind kind, ReferenceVisitor visit, void *context) {
    handles_visit(kind, CELL_WEAK, visit, context);
    for (uint32_t i = 0; i < root_sources.count; i++) {
        const RootSource *source = root_sources.items[i];
        if (source->weak) source->weak(kind, visit, context);
    }
}
