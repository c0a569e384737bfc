/* Where fields lie: instance fields in objects, static ones in their class's mirror. */
#include "../loading.h"
#include "vitro/base/world.h"
#include "vitro/heap/heap.h"

enum { WORD_SIZE = 8 };

/* Places up to `limit` more primitive fields of one size, and returns where they end. */
static uint32_t place(Class *class, int staticness, uint32_t size, int limit, uint32_t end) {
    for (int i = 0; i < class->field_count && limit > 0; i++) {
        Field *field = &class->fields[i];
        if ((field->access & ACCESS_STATIC) != staticness) continue;
        if (field->offset || field->type == TYPE_OBJECT || type_size(field->type) != size) continue;
        field->offset = align_up(end, size);
        end = field->offset + size;
        limit--;
    }
    return end;
}

static bool is_reference(const Field *field, int staticness) {
    return field->type == TYPE_OBJECT && (field->access & ACCESS_STATIC) == staticness;
}

/* Small fields first fill what the superclass left of its last word. The rest go largest first, so
 * that no padding comes between them. References go last, as on HotSpot: Lombok and its like find a
 * hidden boolean of the library by the offset of a class's only field. */
static uint32_t place_fields(Class *class, int staticness, uint32_t end) {
    for (uint32_t size = 1; size < WORD_SIZE; size *= 2) {
        if (align_up(end, size) & size) end = place(class, staticness, size, 1, end);
    }
    for (uint32_t size = WORD_SIZE; size > 0; size /= 2) {
        end = place(class, staticness, size, class->field_count, end);
    }
    for (int i = 0; i < class->field_count; i++) {
        Field *field = &class->fields[i];
        if (!is_reference(field, staticness)) continue;
        field->offset = align_up(end, WORD_SIZE);
        end = field->offset + WORD_SIZE;
    }
    return end;
}

static ReferenceMap map_references(const Class *class, int staticness, ReferenceMap inherited) {
    uint32_t count = inherited.count;
    for (int i = 0; i < class->field_count; i++)
        count += is_reference(&class->fields[i], staticness);
    if (count == inherited.count) return inherited;
    uint32_t *offsets = world_allocate(count * sizeof(uint32_t));
    uint32_t *next = offsets;
    for (uint32_t i = 0; i < inherited.count; i++)
        *next++ = inherited.offsets[i];
    for (int i = 0; i < class->field_count; i++) {
        if (is_reference(&class->fields[i], staticness)) *next++ = class->fields[i].offset;
    }
    return (ReferenceMap){count, offsets};
}

void class_lay_out_instances(Class *class) {
    const Class *super = class->super;
    uint32_t start = super ? super->fields_end : sizeof(Object);
    if (class->loader == loader_boot() && jdk_has_vm_word(class->name)) start += WORD_SIZE;
    class->fields_end = place_fields(class, 0, start);
    class->instance_size = align_up(class->fields_end, WORD_SIZE);
    class->references = map_references(class, 0, super ? super->references : (ReferenceMap){0});
}

bool class_create_mirror(Thread *thread, Class *class) {
    Class *class_class = class_find_loaded(loader_boot(), SYMBOL("java/lang/Class"));
    if (!class_class) return true;
    uint32_t end = place_fields(class, ACCESS_STATIC, class_class->instance_size);
    class->mirror_size = align_up(end, WORD_SIZE);
    class->static_references = map_references(class, ACCESS_STATIC, (ReferenceMap){0});
    class->mirror = heap_new_mirror(thread, class_class, class);
    if (class->mirror) jdk_fill_mirror(class);
    return class->mirror;
}
