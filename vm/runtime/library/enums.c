#include "enums.h"

#include "../loading.h"
#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"

#define CLASS "java/lang/Class"
#define ENUM_MAP "java/util/EnumMap"
#define ENUM_SET "java/util/EnumSet"
#define SMALL_SET "java/util/RegularEnumSet"
#define LARGE_SET "java/util/JumboEnumSet"
#define ORDINAL(constant) NAMED_FIELD(int32_t, constant, "java/lang/Enum", "ordinal")

enum { BITS_PER_WORD = 64 };

bool field_lists_enum_constants(const Field *field) {
    const int access = ACCESS_STATIC | ACCESS_SYNTHETIC;
    return (field->owner->access & ACCESS_ENUM) && (field->access & access) == access &&
           strstr(field->name->text, "$VALUES") && strncmp(field->descriptor->text, "[L", 2) == 0;
}

Array *enum_constants(const Class *class) {
    for (int i = 0; i < class->field_count; i++) {
        const Field *field = &class->fields[i];
        if (!field_lists_enum_constants(field)) continue;
        return slot_array(object_read(class->mirror, field->offset, TYPE_OBJECT));
    }
    return NULL;
}

bool enum_constants_differ(const Class *class, const ClassFile *file) {
    for (int old = 0, new = 0;; old++, new ++) {
        while (old < class->field_count && !(class->fields[old].access & ACCESS_ENUM))
            old++;
        while (new < file->field_count && !(file->fields[new].access & ACCESS_ENUM))
            new ++;
        if (old == class->field_count || new == file->field_count) {
            return old != class->field_count || new != file->field_count;
        }
        if (class->fields[old].name != file->fields[new].name) return true;
    }
}

/* Every EnumSet and EnumMap takes its constants from this cache. */
static bool may_have_collections(const Class *class) {
    return GET_REFERENCE(class->mirror, CLASS, "enumConstants");
}

const FieldInfo *enum_constant_beyond_sets(const Class *class, const ClassFile *file) {
    const Array *constants = enum_constants(class);
    if (!constants || constants->length > BITS_PER_WORD || !may_have_collections(class))
        return NULL;
    for (int i = 0, count = 0; i < file->field_count; i++) {
        if ((file->fields[i].access & ACCESS_ENUM) && ++count > BITS_PER_WORD)
            return &file->fields[i];
    }
    return NULL;
}

/* ---- Renumbering ---- */

typedef struct Renumbering {
    Thread *thread;
    Class *class;
    int32_t old_count;
    int32_t new_count;
    int32_t *ordinals; /* the new one for each old one; from new_count up for a removed constant */
    int32_t ordinal_limit;
    const Class *maps; /* EnumMap */
    const Class *sets; /* EnumSet */
    List collections;  /* of Handles */
} Renumbering;

/* The constants that the program has lost from its source may still be in its objects. They get
 * ordinals past all the others, for which a switch has no case. */
static WORLD_STATE(List, removed_constants); /* of weak Handles */

static void renumber_removed(Renumbering *renumbering) {
    for (uint32_t i = 0; i < removed_constants->count; i++) {
        Object *constant = *(Handle)removed_constants->items[i];
        if (!constant || !class_extends(constant->class, renumbering->class)) continue;
        ORDINAL(constant) = renumbering->ordinal_limit++;
    }
}

static void renumber_constants(Renumbering *renumbering, const Array *old, const Array *new) {
    const int32_t removed = -1;
    for (int32_t i = 0; i < old->length; i++)
        ORDINAL(array_reference(old, i)) = removed;
    for (int32_t i = 0; i < new->length; i++)
        ORDINAL(array_reference(new, i)) = i;
    for (int32_t i = 0; i < old->length; i++) {
        Object *constant = array_reference(old, i);
        if (ORDINAL(constant) != removed) continue;
        list_add(removed_constants, (void *)handle_create_weak(constant));
    }
    renumber_removed(renumbering);
    for (int32_t i = 0; i < old->length; i++)
        renumbering->ordinals[i] = ORDINAL(array_reference(old, i));
}

static void rearrange_switch_table(const Renumbering *renumbering, const Field *field) {
    if (!field || !(field->access & ACCESS_STATIC)) return;
    if (!object_read(field->owner->mirror, field->offset, TYPE_OBJECT).as_object) return;
    Array *new = primitive_array_new(renumbering->thread, TYPE_INT, renumbering->ordinal_limit);
    Object *mirror = field->owner->mirror;
    if (!new || !mirror) return;
    const Array *old = slot_array(object_read(mirror, field->offset, TYPE_OBJECT));
    for (int32_t i = 0; i < old->length && i < renumbering->old_count; i++)
        ARRAY_ELEMENTS(int32_t, new)[renumbering->ordinals[i]] = ARRAY_ELEMENTS(int32_t, old)[i];
    object_write(mirror, field->offset, TYPE_OBJECT, object_value(new));
}

static void rearrange_switch_tables(const Renumbering *renumbering, const char *prefix) {
    const Symbol *enum_name = renumbering->class->name;
    WORLD_SCOPED char *text = world_format("%s%s", prefix, enum_name->text);
    for (char *slash = text; (slash = strchr(slash, '/'));)
        *slash = '$';
    const Symbol *name = symbol_of(text);
    for (Class *class = NULL; (class = class_next(class));) {
        if (!class->file || class_find_loaded(class->loader, enum_name) != renumbering->class)
            continue;
        rearrange_switch_table(renumbering, class_declared_field(class, name, SYMBOL("[I")));
    }
}

/* `class` is NULL if it is not loaded. */
static bool is_a(const Object *object, const Class *class) {
    return class && class_extends(object->class, class);
}

static void note_if_collection(Object *object, void *context) {
    Renumbering *renumbering = context;
    const Object *type = NULL;
    if (is_a(object, renumbering->maps)) type = GET_REFERENCE(object, ENUM_MAP, "keyType");
    if (is_a(object, renumbering->sets)) type = GET_REFERENCE(object, ENUM_SET, "elementType");
    if (type != renumbering->class->mirror) return;
    list_add(&renumbering->collections, (void *)handle_create_weak(object));
}

static void rearrange_map(const Renumbering *renumbering, Object *map) {
    HOLD(map);
    const Array *old = (Array *)GET_REFERENCE(map, ENUM_MAP, "vals");
    if (!old || old->length != renumbering->old_count) return;
    Array *new = heap_new_array(renumbering->thread, old->object.class, renumbering->new_count);
    if (!new) return;
    old = (Array *)GET_REFERENCE(map, ENUM_MAP, "vals");
    for (int32_t i = 0; i < old->length; i++) {
        if (renumbering->ordinals[i] < new->length) {
            array_set_reference(new, renumbering->ordinals[i], array_reference(old, i));
        } else if (array_reference(old, i)) {
            NAMED_FIELD(int32_t, map, ENUM_MAP, "size")--;
        }
    }
    SET_REFERENCE(map, ENUM_MAP, "vals", new);
    SET_REFERENCE(map, ENUM_MAP, "keyUniverse", enum_constants(renumbering->class));
}

/* Returns how many bits are set in the result. */
static int32_t rearrange_bits(const Renumbering *renumbering, const uint64_t *old, uint64_t *new) {
    int32_t count = 0;
    for (int32_t i = 0; i < renumbering->old_count; i++) {
        int32_t ordinal = renumbering->ordinals[i];
        bool is_member = old[i / BITS_PER_WORD] >> i % BITS_PER_WORD & 1;
        if (!is_member || ordinal >= renumbering->new_count) continue;
        new[ordinal / BITS_PER_WORD] |= UINT64_C(1) << ordinal % BITS_PER_WORD;
        count++;
    }
    return count;
}

static void rearrange_set(const Renumbering *renumbering, Object *set) {
    HOLD(set);
    const Array *universe = (Array *)GET_REFERENCE(set, ENUM_SET, "universe");
    if (!universe || universe->length != renumbering->old_count) return;
    if (set->class->name == SYMBOL(SMALL_SET)) {
        if (universe->length > BITS_PER_WORD || renumbering->new_count > BITS_PER_WORD) return;
        uint64_t bits = 0;
        rearrange_bits(renumbering, &NAMED_FIELD(uint64_t, set, SMALL_SET, "elements"), &bits);
        NAMED_FIELD(uint64_t, set, SMALL_SET, "elements") = bits;
    } else {
        int32_t words = (renumbering->new_count + BITS_PER_WORD - 1) / BITS_PER_WORD;
        Array *new = primitive_array_new(renumbering->thread, TYPE_LONG, words);
        const Object *old = GET_REFERENCE(set, LARGE_SET, "elements");
        if (!new || !old) return;
        NAMED_FIELD(int32_t, set, LARGE_SET, "size") = rearrange_bits(
            renumbering, ARRAY_ELEMENTS(uint64_t, old), ARRAY_ELEMENTS(uint64_t, new));
        SET_REFERENCE(set, LARGE_SET, "elements", new);
    }
    SET_REFERENCE(set, ENUM_SET, "universe", enum_constants(renumbering->class));
}

static void rearrange_collections(Renumbering *renumbering) {
    renumbering->maps = class_find_loaded(loader_boot(), SYMBOL(ENUM_MAP));
    renumbering->sets = class_find_loaded(loader_boot(), SYMBOL(ENUM_SET));
    heap_walk(note_if_collection, renumbering);
    for (uint32_t i = 0; i < renumbering->collections.count; i++) {
        Handle handle = renumbering->collections.items[i];
        if (*handle && !renumbering->thread->exception) {
            (is_a(*handle, renumbering->maps) ? rearrange_map : rearrange_set)(renumbering,
                                                                               *handle);
        }
        handle_release(handle);
    }
    list_clear(&renumbering->collections);
}

static bool is_complete(const Array *constants) {
    for (int32_t i = 0; constants && i < constants->length; i++) {
        const Object *constant = array_reference(constants, i);
        if (!constant || !is_library_subtype(constant->class, SYMBOL("java/lang/Enum")))
            return false;
    }
    return constants != NULL;
}

void enum_renumber(Thread *thread, Class *class, Array *old_constants) {
    const Array *constants = enum_constants(class);
    if (!is_complete(old_constants) || !is_complete(constants)) return;
    WORLD_SCOPED int32_t *ordinals = world_allocate((old_constants->length + 1U) * sizeof(int32_t));
    Renumbering renumbering = {
        .thread = thread,
        .class = class,
        .old_count = old_constants->length,
        .new_count = constants->length,
        .ordinals = ordinals,
        .ordinal_limit = constants->length,
    };
    renumber_constants(&renumbering, old_constants, constants);
    rearrange_switch_tables(&renumbering, JAVAC_SWITCH_TABLE);
    rearrange_switch_tables(&renumbering, ECLIPSE_SWITCH_TABLE);
    if (!may_have_collections(class)) return;
    rearrange_collections(&renumbering);
    SET_REFERENCE(class->mirror, CLASS, "enumConstants", enum_constants(class));
    SET_REFERENCE(class->mirror, CLASS, "enumConstantDirectory", NULL);
}
