/* The generational heap. Every allocation may collect, and so move every object.
 *
 * An allocation that fails returns NULL and throws OutOfMemoryError. `thread` is NULL for one made
 * from the loop, where nothing is thrown. Allocating never runs Java code or switches threads. */
#ifndef VITRO_HEAP_HEAP_H
#define VITRO_HEAP_HEAP_H

#include "vitro/base/area.h"
#include "vitro/base/object.h"
#include "vitro/outside/upcalls.h"
#include "vitro/thread/upcalls.h"

enum { CARD_SHIFT = 9, CARD_DIRTY = 1 };

/* What the interpreter needs to allocate and to store inline. The bytes from `top` to `limit` are
 * zero. When they are too few, the functions below do the work. */
typedef struct Allocator {
    char *top;
    char *limit;
    uint64_t next_header; /* the next allocation number, already shifted */
    uint8_t *cards;       /* biased, so that an address >> CARD_SHIFT is the index */
} Allocator;

extern Allocator *allocator;

/* Moves the limit so that an object of that size fits, if that takes no collection and no other
 * decision. Then the object is placed just as the functions below would have placed it. */
bool heap_extend_limit(size_t size);

/* Takes its sizes from the options. */
void heap_create(void);

/* A zeroed instance; no constructor runs, and the class is not initialised. */
Object *heap_new_object(Thread *thread, Class *class);
/* Throws NegativeArraySizeException too. */
Array *heap_new_array(Thread *thread, Class *array_class, int32_t length);
/* An array of arrays, `count` levels deep, with a length for each level. */
Array *heap_new_nested_arrays(Thread *thread, Class *class, const int32_t *lengths, int count);
/* A java.lang.Class with room for the static fields of `mirrored`, whose VM word it sets. It is
 * born old, and becomes mirrored->mirror. */
Object *heap_new_mirror(Thread *thread, Class *class_class, Class *mirrored);
Object *heap_clone(Thread *thread, Object *original);
size_t heap_object_size(const Object *object);

static inline void heap_store(Object **place, Object *value) {
    *place = value;
    allocator->cards[(uintptr_t)place >> CARD_SHIFT] = CARD_DIRTY;
}

static inline void object_set_reference(Object *object, size_t offset, Object *value) {
    heap_store(&OBJECT_FIELD(Object *, object, offset), value);
}

static inline void array_set_reference(Array *array, int32_t index, Object *value) {
    heap_store(&ARRAY_ELEMENTS(Object *, array)[index], value);
}

/* Follows a bulk copy of references into the heap. */
void heap_mark_stored(Object **first, size_t count);

/* A field or an element of any type, widened to or narrowed from a slot. */
Slot object_read(const Object *object, size_t offset, Type type);
void object_write(Object *object, size_t offset, Type type, Slot value);

/* Collects both generations. `cause` is for the log, as "System.gc()". */
void heap_collect_fully(const char *cause);

/* Whether the address is within some object, dead or alive. */
bool heap_contains(const void *address);

/* Keeps the object alive and where it is, until as many calls of heap_unpin. It is moved to the old
 * space first, which may collect. Dead objects below it keep their room meanwhile. */
Object *heap_pin(Object *object);
void heap_unpin(const Object *object);

/* Shows every object in the heap, dead or alive. `visit` must not allocate. */
void heap_walk(void (*visit)(Object *object, void *context), void *context);
/* Shows those that can be reached, if only through a java.lang.ref.Reference. It changes nothing.
 */
void heap_walk_reachable(void (*visit)(Object *object, void *context), void *context);
/* Shows those of them that refer to the target. An object refers to its class's mirror, and a
 * mirror to the constants that its class has resolved. */
void heap_walk_referrers(const Object *target, void (*visit)(Object *object, void *context),
                         void *context);
/* Shows every reference field or element: a mirror's static fields and a referent too. */
void object_visit_references(Object *object, ReferenceVisitor visit, void *context);

typedef enum CollectionKind { COLLECTION_YOUNG, COLLECTION_FULL, COLLECTION_KINDS } CollectionKind;

/* False for NULL. An old object never becomes young. */
bool heap_is_young(const Object *object);

/* References kept outside the heap and outside handles. Either function may be NULL. The visitor
 * given to `weak` sets the places of dead objects to NULL. Each shows a place once, and must not
 * read the objects, which may be on the move. A young collection needs only young objects' places.
 */
typedef struct RootSource {
    void (*strong)(ReferenceVisitor visit, void *context);
    void (*weak)(CollectionKind kind, ReferenceVisitor visit, void *context);
} RootSource;

/* For good: the list is not part of the world. */
void heap_add_root_source(const RootSource *source);

typedef enum Space { SPACE_EDEN, SPACE_SURVIVOR, SPACE_OLD, SPACE_COUNT } Space;

Space heap_space_of(const Object *object);

typedef struct SpaceUsage {
    size_t used;
    size_t capacity;
    size_t maximum;
    size_t peak;                  /* the most that was used */
    size_t used_after_collection; /* after the latest one that collected this space */
    size_t initial;               /* its capacity at the start */
} SpaceUsage;

SpaceUsage heap_usage(Space space);
/* The same, by way of the journal: sizes depend on the release. */
SpaceUsage heap_usage_for_program(Space space);
void heap_reset_peak(Space space);

typedef struct CollectionTotals {
    uint64_t count;
    int64_t nanoseconds;
} CollectionTotals;

CollectionTotals heap_collections(CollectionKind kind);

typedef struct CollectionRecord {
    CollectionKind kind;
    const char *cause;
    int64_t start_time;
    int64_t end_time;
    size_t used_before[SPACE_COUNT];
} CollectionRecord;

/* Whether each collection prints a line. At first it is as the options say. */
bool heap_is_logging(void);
void heap_set_logging(bool is_logging);

/* The references that collections have cleared or found finalizable, for the reference handler. */
bool heap_has_pending_references(void);
Object *heap_take_pending_references(void);
/* Switches threads until there are some. */
void heap_await_pending_references(Thread *thread);

/* For checkpoints: shows the used part of the heap; and follows writing that back. */
void heap_visit_used(AreaVisitor visit, void *context);
void heap_note_restored(void);

#endif
