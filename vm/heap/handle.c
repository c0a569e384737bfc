/* Held variables and handles. */
#include "roots.h"

#include "vitro/base/world.h"
#include "vitro/heap/handle.h"
#include "vitro/thread/thread.h"

enum { CELLS_PER_BLOCK = 127 };

/* A handle points at `object`. */
typedef struct Cell {
    Object *object;
    Class *owner;
    struct Cell *next; /* on the free list, or among its owner's in an index */
    CellKind kind;
    bool is_listed_as_young;
} Cell;

typedef struct Handles {
    List blocks; /* of Cell[CELLS_PER_BLOCK] */
    List young;  /* the cells that may hold young objects: all that a young collection looks at */
    Cell *free;
} Handles;

static WORLD_STATE(Handles, handles);

/* The HOLDs of the loop's callbacks. Their stack is outside the world, so this list is too. */
static Held *held_on_loop;

static Held **held_chain(void) {
    Thread *thread = thread_current();
    return thread ? &thread->held : &held_on_loop;
}

void held_begin(Held *held, Object **first, size_t count) {
    Held **chain = held_chain();
    *held = (Held){first, count, *chain};
    *chain = held;
}

void held_end(Held *held) {
    *held_chain() = held->previous;
}

static void visit_chain(const Held *held, ReferenceVisitor visit, void *context) {
    for (; held; held = held->previous) {
        for (size_t i = 0; i < held->count; i++) {
            visit(&held->first[i], context);
        }
    }
}

void held_visit(ReferenceVisitor visit, void *context) {
    visit_chain(held_on_loop, visit, context);
    for (Thread *thread = thread_next(NULL); thread; thread = thread_next(thread)) {
        visit_chain(thread->held, visit, context);
    }
}

static void free_cell(Cell *cell) {
    cell->object = NULL;
    cell->kind = CELL_FREE;
    cell->next = handles->free;
    handles->free = cell;
}

static Handle create(CellKind kind, Class *owner, Object *object) {
    if (!handles->free) {
        Cell *block = world_allocate(CELLS_PER_BLOCK * sizeof(Cell));
        list_add(&handles->blocks, block);
        for (int i = CELLS_PER_BLOCK - 1; i >= 0; i--) {
            free_cell(&block[i]);
        }
    }
    Cell *cell = handles->free;
    handles->free = cell->next;
    cell->kind = kind;
    cell->owner = owner;
    handle_set(&cell->object, object);
    return &cell->object;
}

Handle handle_create(Object *object) {
    return create(CELL_STRONG, NULL, object);
}

Handle handle_create_soft(Object *object) {
    return create(CELL_SOFT, NULL, object);
}

Handle handle_create_weak(Object *object) {
    return create(CELL_WEAK, NULL, object);
}

Handle handle_create_for_class(Class *owner, Object *object) {
    return create(CELL_FOR_CLASS, owner, object);
}

void handle_set(Handle handle, Object *object) {
    Cell *cell = (Cell *)handle;
    cell->object = object;
    if (cell->is_listed_as_young || !is_young(object)) return;
    cell->is_listed_as_young = true;
    list_add(&handles->young, cell);
}

void handle_release(Handle handle) {
    Cell *cell = (Cell *)handle;
    if (cell && cell->kind != CELL_FREE) free_cell(cell);
}

static size_t cell_count(void) {
    return (size_t)handles->blocks.count * CELLS_PER_BLOCK;
}

static Cell *cell_at(size_t index) {
    return (Cell *)handles->blocks.items[index / CELLS_PER_BLOCK] + index % CELLS_PER_BLOCK;
}

void handles_visit(CollectionKind collection, CellKind kind, ReferenceVisitor visit,
                   void *context) {
    bool only_young = collection == COLLECTION_YOUNG;
    size_t count = only_young ? handles->young.count : cell_count();
    for (size_t i = 0; i < count; i++) {
        Cell *cell = only_young ? handles->young.items[i] : cell_at(i);
        if (cell->kind == kind) visit(&cell->object, context);
    }
}

bool handles_weaken_soft(void) {
    bool found_any = false;
    for (size_t i = 0; i < cell_count(); i++) {
        if (cell_at(i)->kind != CELL_SOFT) continue;
        cell_at(i)->kind = CELL_WEAK;
        found_any = true;
    }
    return found_any;
}

void handles_age(void) {
    List *young = &handles->young;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < young->count; i++) {
        Cell *cell = young->items[i];
        cell->is_listed_as_young = is_young(cell->object);
        if (cell->is_listed_as_young) young->items[kept++] = cell;
    }
    young->count = kept;
}

Table handles_index_by_class(void) {
    Table index = {.outside = true};
    for (size_t i = 0; i < cell_count(); i++) {
        Cell *cell = cell_at(i);
        if (cell->kind != CELL_FOR_CLASS) continue;
        cell->next = table_get(&index, (uintptr_t)cell->owner);
        table_put(&index, (uintptr_t)cell->owner, cell);
    }
    return index;
}

void handles_visit_class(const Table *index, const Class *class, ReferenceVisitor visit,
                         void *context) {
    for (Cell *cell = table_get(index, (uintptr_t) class); cell; cell = cell->next) {
        visit(&cell->object, context);
    }
}

void handles_release_class(const Table *index, const Class *class) {
    for (Cell *cell = table_get(index, (uintptr_t) class), *next; cell; cell = next) {
        next = cell->next;
        free_cell(cell);
    }
}
