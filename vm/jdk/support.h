/* What most builtins need: fields by name, arrays and argument checks. A function that takes a
 * Thread may collect, and fails by returning NULL or false with the thread's exception set. */
#ifndef VITRO_JDK_SUPPORT_H
#define VITRO_JDK_SUPPORT_H

#include "vitro/base/world.h"
#include "vitro/corelib/fields.h"
#include "vitro/exec/builtin.h"
#include "vitro/heap/heap.h"
#include "vitro/runtime/call.h"
#include "vitro/runtime/throw.h"
#include "vitro/thread/thread.h"

#define ILLEGAL_ARGUMENT "java/lang/IllegalArgumentException"
#define INTERNAL_ERROR "java/lang/InternalError"
#define UNSUPPORTED_OPERATION "java/lang/UnsupportedOperationException"

/* A field of an instance of a boot class, as an lvalue. */
#define NAMED_FIELD(FieldType, object, class_name, name)                                           \
    OBJECT_FIELD(FieldType, object, FIELD_OFFSET(class_name, name))
#define GET_REFERENCE(object, class_name, name)                                                    \
    ((Object *)NAMED_FIELD(Object *, object, class_name, name))
/* `value` is computed before `object` is read, so it may allocate if `object` is held. */
#define SET_REFERENCE(object, class_name, name, value)                                             \
    do {                                                                                           \
        Object *stored_value = (Object *)(value);                                                  \
        object_set_reference((Object *)(object), FIELD_OFFSET(class_name, name), stored_value);    \
    } while (0)
/* The same for an element. */
#define SET_ELEMENT(array, index, value)                                                           \
    do {                                                                                           \
        Object *stored_element = (Object *)(value);                                                \
        array_set_reference((Array *)(array), index, stored_element);                              \
    } while (0)

static inline Object *array_reference(const Array *array, int32_t index) {
    return ARRAY_ELEMENTS(Object *, array)[index];
}

static inline Array *slot_array(Slot slot) {
    return (Array *)slot.as_object;
}

/* Throws NullPointerException for NULL. */
static inline bool require_object(Thread *thread, const void *object) {
    if (UNLIKELY(!object)) throw_null_pointer(thread);
    return object != NULL;
}

/* Loads and initialises a boot class. NULL, too, if the thread is already throwing. */
Class *library_class(Thread *thread, const Symbol *name);
/* Whether the class is, or inherits from, that boot class. It loads nothing. */
bool is_library_subtype(const Class *class, const Symbol *name);

static inline bool is_library_method(const Method *method, const Symbol *class_name,
                                     const Symbol *name) {
    return method->name == name && method->owner->name == class_name &&
           method->owner->loader == loader_boot();
}

/* These make nothing, and give NULL, if the thread is already throwing. So a caller may fill
 * several fields and check for an exception once. */

/* A zeroed instance of a boot class; no constructor runs. */
#define NEW_OBJECT(thread, class_name) library_object_new(thread, SYMBOL(class_name))
Object *library_object_new(Thread *thread, const Symbol *class_name);
#define NEW_ARRAY(thread, class_name, length) library_array_new(thread, SYMBOL(class_name), length)
Array *library_array_new(Thread *thread, const Symbol *component_name, int32_t length);
Array *primitive_array_new(Thread *thread, Type element_type, int32_t length);
/* NULL for absent bytes. They must not lie in the heap. */
Array *byte_array_of(Thread *thread, Bytes bytes);
/* From a list of char *. */
Array *string_array_of(Thread *thread, const List *texts);
/* An interned string; NULL for NULL. */
Object *optional_string(Thread *thread, const Symbol *symbol);

#endif
