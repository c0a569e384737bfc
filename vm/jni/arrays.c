/* Arrays. A request's region is in bytes; the foreign side words the exception if it does not fit.
 */
#include "services.h"

#include "vitro/corelib/fields.h"
#include "vitro/heap/heap.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/throw.h"

#include <stdlib.h>

#define OUT_OF_BOUNDS "java/lang/ArrayIndexOutOfBoundsException"

/* What foreign code gets for an array's elements. */
typedef struct Copy {
    size_t size;
    _Alignas(max_align_t) uint8_t elements[];
} Copy;

static Array *array_of(Thread *thread, const Request *request) {
    Object *object = required_object(thread, request->numbers[0]);
    if (!object->class->component)
        foreign_fault("a JNI function was given a jarray that is no array");
    return (Array *)object;
}

static size_t size_in_bytes(const Array *array) {
    return (size_t)array->length * array->object.class->element_size;
}

SERVICE(new_array) {
    Class *class = NULL;
#define X(Name, Element, member, type)                                                             \
    if (request->numbers[0] == (type)) class = class_of_primitive_array(type);
    PRIMITIVE_TYPES(X)
#undef X
    if (!class) foreign_fault("an array is of no known type");
    return local_reference(thread,
                           (Object *)heap_new_array(thread, class, (jsize)request->numbers[1]));
}

SERVICE(new_object_array) {
    Class *component = CLASS_AT(0);
    if (!class_initialize(thread, class_element(component))) return 0;
    Class *class = class_array_of(thread, component);
    Array *array = class ? heap_new_array(thread, class, (jsize)request->numbers[1]) : NULL;
    Object *initial = OBJECT_AT(2);
    for (int32_t i = 0; array && initial && i < array->length; i++) {
        array_set_reference(array, i, initial);
    }
    return local_reference(thread, (Object *)array);
}

SERVICE(array_length) {
    return (uint64_t)array_of(thread, request)->length;
}

SERVICE(array_size) {
    return size_in_bytes(array_of(thread, request));
}

SERVICE(array_number) {
    return object_number(&array_of(thread, request)->object);
}

SERVICE(array_address) {
    return number_of(array_of(thread, request)->elements);
}

/* Foreign code may work on a small part of a big array again and again, as Java 2D does on an
 * image, and copying would then be nearly all of the cost. A pin holds garbage back, so it is kept
 * for such arrays. */
static bool deserves_pin(const Array *array) {
    enum { SMALLEST_PINNED = 32 * 1024, COPIES_FIRST = 3, REMEMBERED = 61 };
    static struct {
        uint64_t number;
        uint32_t copies;
    } uses[REMEMBERED];
    if (size_in_bytes(array) < SMALLEST_PINNED) return false;
    uint64_t number = object_number(&array->object);
    size_t row = number % REMEMBERED;
    if (uses[row].number != number) uses[row].copies = 0;
    uses[row].number = number;
    if (uses[row].copies == COPIES_FIRST) return true;
    uses[row].copies++;
    return false;
}

/* The second number demands a pin. */
SERVICE(pin_array) {
    Array *array = array_of(thread, request);
    if (array->object.class->element_type == TYPE_OBJECT) return 0;
    if (!request->numbers[1] && !deserves_pin(array)) return 0;
    return number_of(((Array *)heap_pin(&array->object))->elements);
}

SERVICE(unpin_array) {
    heap_unpin(OBJECT_AT(0));
    return 0;
}

static Object **element_of(Thread *thread, const Request *request) {
    Array *array = array_of(thread, request);
    jsize index = (jsize)request->numbers[1];
    if (array->object.class->element_type != TYPE_OBJECT)
        foreign_fault("the array holds no objects");
    if (index >= 0 && index < array->length) return &ARRAY_ELEMENTS(Object *, array)[index];
    throw_new(thread, OUT_OF_BOUNDS, "Index %d out of bounds for length %d", index, array->length);
    return NULL;
}

SERVICE(get_element) {
    Object **place = element_of(thread, request);
    return place ? local_reference(thread, *place) : 0;
}

static void throw_wrong_element(Thread *thread, const Class *value, const Class *array,
                                jsize index) {
    Buffer brackets = {0};
    buffer_format(&brackets, "[%d]", index);
    for (const Class *inner = array->component; inner->component; inner = inner->component) {
        buffer_format(&brackets, "[]");
    }
    throw_new(thread, "java/lang/ArrayStoreException", "type mismatch: can not store %s to %s%s",
              class_external_name(value), class_external_name(class_element(array)), brackets.data);
    buffer_clear(&brackets);
}

SERVICE(set_element) {
    Object **place = element_of(thread, request);
    if (!place) return 0;
    const Class *class = OBJECT_AT(0)->class;
    Object *value = OBJECT_AT(2);
    if (!value || class_is_subtype(value->class, class->component)) {
        heap_store(place, value);
    } else {
        throw_wrong_element(thread, value->class, class, (jsize)request->numbers[1]);
    }
    return 0;
}

static uint8_t *region_of(Thread *thread, const Request *request, size_t size) {
    Array *array = array_of(thread, request);
    uint64_t offset = request->numbers[1];
    if (array->object.class->element_type == TYPE_OBJECT) foreign_fault("the array holds objects");
    bool fits = offset <= size_in_bytes(array) && size <= size_in_bytes(array) - offset;
    return fits ? array->elements + offset : NULL;
}

SERVICE(get_region) {
    const uint8_t *region = region_of(thread, request, request->numbers[2]);
    if (region && request->numbers[2]) memcpy(request->output, region, request->numbers[2]);
    return region != NULL;
}

/* If the second text has the bytes as they were, only those that differ are written. */
SERVICE(set_region) {
    Bytes bytes = request->texts[0];
    Bytes original = request->texts[1];
    uint8_t *region = region_of(thread, request, bytes.length);
    if (!region) return false;
    if (original.length == bytes.length) {
        for (size_t i = 0; i < bytes.length; i++) {
            region[i] = bytes.data[i] == original.data[i] ? region[i] : bytes.data[i];
        }
    } else if (bytes.length > 0) {
        memcpy(region, bytes.data, bytes.length);
    }
    return true;
}

static jsize get_length(JNIEnv *environment, jarray array) {
    return (jsize)ASK(environment, ARRAY_LENGTH, number_of(array));
}

static jobjectArray new_object_array(JNIEnv *environment, jsize length, jclass component,
                                     jobject initial) {
    return id_of(ASK(environment, NEW_OBJECT_ARRAY, number_of(component), (uint32_t)length,
                     number_of(initial)));
}

static jobject get_element(JNIEnv *environment, jobjectArray array, jsize index) {
    return id_of(ASK(environment, GET_ELEMENT, number_of(array), (uint32_t)index));
}

static void set_element(JNIEnv *environment, jobjectArray array, jsize index, jobject value) {
    ASK(environment, SET_ELEMENT, number_of(array), (uint32_t)index, number_of(value));
}

static bool read_bytes(JNIEnv *environment, jarray array, size_t offset, size_t size, void *into) {
    return REQUEST(environment, GET_REGION, .numbers = {number_of(array), offset, size},
                   .output = into);
}

static bool write_bytes(JNIEnv *environment, jarray array, size_t offset, size_t size,
                        const void *from) {
    return REQUEST(environment, SET_REGION, .numbers = {number_of(array), offset},
                   .texts = {{from, size}});
}

static void throw_bad_region(JNIEnv *environment, jarray array, jsize start, jsize length) {
    if (length < 0) {
        foreign_throw(environment, OUT_OF_BOUNDS, "Length %d is negative", length);
    } else {
        foreign_throw(environment, OUT_OF_BOUNDS,
                      "Array region %d..%lld out of bounds for length %d", start,
                      (long long)start + length, get_length(environment, array));
    }
}

static void get_region(JNIEnv *environment, jarray array, jsize start, jsize length, size_t unit,
                       void *into) {
    if (start < 0 || length < 0 ||
        !read_bytes(environment, array, start * unit, length * unit, into)) {
        throw_bad_region(environment, array, start, length);
    }
}

static void set_region(JNIEnv *environment, jarray array, jsize start, jsize length, size_t unit,
                       const void *from) {
    /* The bounds come first, or the journal would read past the end of `from`. */
    if (start < 0 || length < 0 || start > get_length(environment, array) - length) {
        throw_bad_region(environment, array, start, length);
    } else {
        write_bytes(environment, array, start * unit, length * unit, from);
    }
}

static void *copy_elements(JNIEnv *environment, jarray array, jboolean *is_copy) {
    size_t size = ASK(environment, ARRAY_SIZE, number_of(array));
    Copy *copy = malloc(sizeof *copy + size);
    if (!copy) return NULL;
    read_bytes(environment, array, 0, size, copy->elements);
    copy->size = size;
    if (is_copy) *is_copy = JNI_TRUE;
    return copy->elements;
}

static Copy *copy_at(void *elements) {
    return (Copy *)((uint8_t *)elements - offsetof(Copy, elements));
}

static void release_elements(JNIEnv *environment, jarray array, void *elements, jint mode) {
    Copy *copy = copy_at(elements);
    if (mode != JNI_ABORT) write_bytes(environment, array, 0, copy->size, elements);
    if (mode != JNI_COMMIT) free(copy);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): Element is a type. */
#define DEFINE_FUNCTIONS(Name, Element, member, type)                                              \
    static jarray New##Name##Array(JNIEnv *environment, jsize length) {                            \
        return id_of(ASK(environment, NEW_ARRAY, type, (uint32_t)length));                         \
    }                                                                                              \
    static Element *Get##Name##ArrayElements(JNIEnv *environment, jarray array,                    \
                                             jboolean *is_copy) {                                  \
        return copy_elements(environment, array, is_copy);                                         \
    }                                                                                              \
    static void Release##Name##ArrayElements(JNIEnv *environment, jarray array, Element *elements, \
                                             jint mode) {                                          \
        release_elements(environment, array, elements, mode);                                      \
    }                                                                                              \
    static void Get##Name##ArrayRegion(JNIEnv *environment, jarray array, jsize start,             \
                                       jsize length, Element *into) {                              \
        get_region(environment, array, start, length, sizeof(Element), into);                      \
    }                                                                                              \
    static void Set##Name##ArrayRegion(JNIEnv *environment, jarray array, jsize start,             \
                                       jsize length, const Element *from) {                        \
        set_region(environment, array, start, length, sizeof(Element), from);                      \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

PRIMITIVE_TYPES(DEFINE_FUNCTIONS)

#define INSTALL_FUNCTIONS(Name, ...)                                                               \
    functions->New##Name##Array = New##Name##Array;                                                \
    functions->Get##Name##ArrayElements = Get##Name##ArrayElements;                                \
    functions->Release##Name##ArrayElements = Release##Name##ArrayElements;                        \
    functions->Get##Name##ArrayRegion = Get##Name##ArrayRegion;                                    \
    functions->Set##Name##ArrayRegion = Set##Name##ArrayRegion;

void install_array_functions(Functions *functions) {
    PRIMITIVE_TYPES(INSTALL_FUNCTIONS)
    functions->GetArrayLength = get_length;
    functions->NewObjectArray = new_object_array;
    functions->GetObjectArrayElement = get_element;
    functions->SetObjectArrayElement = set_element;
    install_critical_functions(functions);
}
