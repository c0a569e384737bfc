/* System.arraycopy, with HotSpot's messages. */
#include <string.h>

#include "../support.h"
#include "vitro/outside/outside.h"

#define ARRAY_STORE "java/lang/ArrayStoreException"
#define OUT_OF_BOUNDS "java/lang/ArrayIndexOutOfBoundsException"

typedef struct Copy {
    Array *source;
    int32_t source_start;
    Array *target;
    int32_t target_start;
    int32_t length;
} Copy;

static const char *element_kind(const Array *array) {
    const Class *class = array->object.class;
    return class->element_type == TYPE_OBJECT ? "object array" : class->component->name->text;
}

static void throw_wrong_types(Thread *thread, const Copy *copy) {
    const Class *source = copy->source->object.class;
    const Class *target = copy->target->object.class;
    if (!source->component) {
        throw_new(thread, ARRAY_STORE, "arraycopy: source type %s is not an array",
                  class_external_name(source));
    } else if (!target->component) {
        throw_new(thread, ARRAY_STORE, "arraycopy: destination type %s is not an array",
                  class_external_name(target));
    } else {
        throw_new(thread, ARRAY_STORE, "arraycopy: type mismatch: can not copy %s[] into %s[]",
                  element_kind(copy->source), element_kind(copy->target));
    }
}

static void throw_bad_index(Thread *thread, const char *role, int64_t index, const Array *array) {
    throw_new(thread, OUT_OF_BOUNDS, "arraycopy: %s index %lld out of bounds for %s[%d]", role,
              (long long)index, element_kind(array), array->length);
}

static void throw_bad_range(Thread *thread, const Copy *copy) {
    int64_t source_end = (int64_t)copy->source_start + copy->length;
    int64_t target_end = (int64_t)copy->target_start + copy->length;
    if (copy->source_start < 0) {
        throw_bad_index(thread, "source", copy->source_start, copy->source);
    } else if (copy->target_start < 0) {
        throw_bad_index(thread, "destination", copy->target_start, copy->target);
    } else if (copy->length < 0) {
        throw_new(thread, OUT_OF_BOUNDS, "arraycopy: length %d is negative", copy->length);
    } else if (source_end > copy->source->length) {
        throw_bad_index(thread, "last source", source_end, copy->source);
    } else {
        throw_bad_index(thread, "last destination", target_end, copy->target);
    }
}

static void throw_wrong_element(Thread *thread, const Class *source, const Class *target) {
    const char *source_name = class_external_name(source);
    const char *target_name = class_external_name(target);
    if (class_is_subtype(target, source)) {
        throw_new(thread, ARRAY_STORE,
                  "arraycopy: element type mismatch: can not cast one of the elements of %s[] to "
                  "the type of the destination array, %s",
                  source_name, target_name);
    } else {
        throw_new(thread, ARRAY_STORE, "arraycopy: type mismatch: can not copy %s[] into %s[]",
                  source_name, target_name);
    }
}

/* The arrays' classes differ, so they cannot overlap. */
static void copy_checking_each(Thread *thread, const Copy *copy) {
    const Class *wanted = copy->target->object.class->component;
    const Class *last_accepted = wanted;
    for (int32_t i = 0; i < copy->length; i++) {
        Object *element = array_reference(copy->source, copy->source_start + i);
        if (element && element->class != last_accepted) {
            if (!class_is_subtype(element->class, wanted)) {
                throw_wrong_element(thread, copy->source->object.class->component, wanted);
                return;
            }
            last_accepted = element->class;
        }
        array_set_reference(copy->target, copy->target_start + i, element);
    }
}

static void copy_in_bulk(const Copy *copy) {
    const Class *class = copy->target->object.class;
    size_t size = class->element_size;
    uint8_t *first = copy->target->elements + (size_t)copy->target_start * size;
    memmove(first, copy->source->elements + (size_t)copy->source_start * size,
            (size_t)copy->length * size);
    if (class->element_type == TYPE_OBJECT)
        heap_mark_stored((Object **)first, (size_t)copy->length);
}

static bool is_in_range(const Copy *copy) {
    return (copy->source_start | copy->target_start | copy->length) >= 0 &&
           copy->length <= copy->source->length - copy->source_start &&
           copy->length <= copy->target->length - copy->target_start;
}

BUILTIN(arraycopy) {
    Copy copy = {slot_array(arguments[0]), arguments[1].as_int, slot_array(arguments[2]),
                 arguments[3].as_int, arguments[4].as_int};
    if (!require_object(thread, copy.source) || !require_object(thread, copy.target))
        return NO_VALUE;
    const Class *source = copy.source->object.class;
    const Class *target = copy.target->object.class;
    if (!source->component || !target->component || source->element_type != target->element_type) {
        throw_wrong_types(thread, &copy);
    } else if (!is_in_range(&copy)) {
        throw_bad_range(thread, &copy);
    } else if (source != target && !class_is_subtype(source, target)) {
        copy_checking_each(thread, &copy);
    } else if (copy.length > 0) {
        copy_in_bulk(&copy);
    }
    if (!thread->exception && (size_t)copy.length * target->element_size > BULK_SIZE) {
        outside_check_slice_timeout(thread);
    }
    return NO_VALUE;
}

static const BuiltinRow arraycopy_builtins[] = {
    {"arraycopy", "(Ljava/lang/Object;ILjava/lang/Object;II)V", arraycopy, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/System", arraycopy_builtins)
