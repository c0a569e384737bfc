#include "annexes.h"

#include "spaces.h"
#include "vitro/base/world.h"

/* Each added field takes a pair of words among the offsets. A reference has the second. */
enum { OFFSETS_PER_FIELD = 2 * WORD_SIZE };

typedef struct AddedValue {
    uint32_t offset;
    Slot value;
} AddedValue;

typedef struct Annex {
    Object *owner;
    uint32_t count;
    bool is_listed_as_young;
    AddedValue values[];
} Annex;

typedef struct Annexes {
    Table by_owner; /* by its allocation number */
    /* The numbers of the owners that are young, or whose annexes may point to young objects. A
     * young collection looks at no others. */
    List young;
    uint32_t field_count;
    List released_fields;
} Annexes;

static WORLD_STATE(Annexes, annexes);

uint32_t added_field_new_offset(Type type) {
    uint32_t offset = FIRST_ADDED_OFFSET + annexes->field_count++ * OFFSETS_PER_FIELD;
    return type == TYPE_OBJECT ? offset + WORD_SIZE : offset;
}

static bool is_reference(const AddedValue *added) {
    return added->offset & WORD_SIZE;
}

static Annex *annex_of(const Object *owner) {
    if (!(owner->header & HEADER_HAS_ANNEX)) return NULL;
    return table_get(&annexes->by_owner, object_number(owner));
}

static Slot *find_value(Annex *annex, int64_t offset) {
    for (uint32_t i = 0; annex && i < annex->count; i++) {
        if (annex->values[i].offset == offset) return &annex->values[i].value;
    }
    return NULL;
}

static Annex *add_value(Object *owner, Annex *annex, int64_t offset) {
    uint32_t count = annex ? annex->count + 1 : 1;
    annex = world_reallocate(annex, sizeof(Annex) + count * sizeof(AddedValue));
    annex->owner = owner;
    annex->count = count;
    annex->values[count - 1] = (AddedValue){.offset = (uint32_t)offset};
    owner->header |= HEADER_HAS_ANNEX;
    table_put(&annexes->by_owner, object_number(owner), annex);
    return annex;
}

void *added_field_place(Object *object, int64_t offset) {
    int64_t within = offset % WORD_SIZE;
    offset -= within;
    Annex *annex = annex_of(object);
    if (!find_value(annex, offset)) annex = add_value(object, annex, offset);
    if (!annex->is_listed_as_young) list_add(&annexes->young, (void *)object_number(object));
    annex->is_listed_as_young = true;
    return (char *)find_value(annex, offset) + within;
}

const void *added_field_bytes(const Object *object, int64_t offset) {
    static const Slot zero;
    int64_t within = offset % WORD_SIZE;
    const Slot *value = find_value(annex_of(object), offset - within);
    return (const char *)(value ? value : &zero) + within;
}

void annex_copy(const Object *original, Object *clone) {
    const Annex *annex = annex_of(original);
    for (uint32_t i = 0; annex && i < annex->count; i++) {
        *(Slot *)added_field_place(clone, annex->values[i].offset) = annex->values[i].value;
    }
}

/* ---- Collecting ---- */

static void visit_values(Annex *annex, ReferenceVisitor visit, void *context) {
    for (uint32_t i = 0; i < annex->count; i++) {
        if (is_reference(&annex->values[i])) visit(&annex->values[i].value.as_object, context);
    }
}

void annex_visit_references(const Object *owner, ReferenceVisitor visit, void *context) {
    visit_values(annex_of(owner), visit, context);
}

void annexes_visit_from_old(ReferenceVisitor visit, void *context) {
    for (uint32_t i = 0; i < annexes->young.count; i++) {
        Annex *annex = table_get(&annexes->by_owner, (uintptr_t)annexes->young.items[i]);
        if (!is_young(annex->owner)) visit_values(annex, visit, context);
    }
}

static void note_if_young(Object **place, void *annex) {
    ((Annex *)annex)->is_listed_as_young |= is_young(*place);
}

static void list_all_owners(List *numbers) {
    numbers->count = 0;
    for (TableEntry *entry = NULL; (entry = table_next(&annexes->by_owner, entry));) {
        list_add(numbers, (void *)entry->key);
    }
}

/* A full collection calls this twice: to clear what is dead, and to update what has moved. The
 * values of a live owner are alive, so they are shown only for the sake of the second call. */
void annexes_visit_owners(CollectionKind kind, ReferenceVisitor visit, void *context) {
    List *numbers = &annexes->young;
    if (kind == COLLECTION_FULL) list_all_owners(numbers);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < numbers->count; i++) {
        uint64_t number = (uintptr_t)numbers->items[i];
        Annex *annex = table_get(&annexes->by_owner, number);
        visit(&annex->owner, context);
        if (!annex->owner) {
            world_free(table_remove(&annexes->by_owner, number));
            continue;
        }
        if (kind == COLLECTION_FULL) visit_values(annex, visit, context);
        annex->is_listed_as_young = is_young(annex->owner);
        visit_values(annex, note_if_young, annex);
        if (annex->is_listed_as_young) numbers->items[kept++] = numbers->items[i];
    }
    numbers->count = kept;
}

/* ---- Removed fields ---- */

void heap_release_field(const Field *field) {
    list_add(&annexes->released_fields, (void *)field);
}

static void clear_released_fields(Object *object, void *unused) {
    (void)unused;
    for (uint32_t i = 0; i < annexes->released_fields.count; i++) {
        const Field *field = annexes->released_fields.items[i];
        bool has_field = field->access & ACCESS_STATIC ? object == field->owner->mirror
                                                       : class_extends(object->class, field->owner);
        if (has_field && object_read(object, field->offset, TYPE_OBJECT).as_object) {
            object_write(object, field->offset, TYPE_OBJECT, NO_VALUE);
        }
    }
}

void released_fields_clear(void) {
    if (annexes->released_fields.count == 0) return;
    heap_walk(clear_released_fields, NULL);
    list_clear(&annexes->released_fields);
}
