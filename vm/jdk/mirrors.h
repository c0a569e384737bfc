/* What the builtins of Class, ClassLoader and Module share. A function that takes a Thread may
 * collect and throw. */
#ifndef VITRO_JDK_MIRRORS_H
#define VITRO_JDK_MIRRORS_H

#include "vitro/heap.h"
#include "vitro/jdk.h"
#include "vitro/thread.h"

/* The class that a builtin of java.lang.Class is asked about. */
static inline Class *this_class(const Slot *arguments) {
    return mirror_class(arguments[0].as_object);
}

/* Takes NULL too. */
static inline Slot mirror_value(const Class *class) {
    return object_value(class ? class->mirror : NULL);
}

static inline Bytes class_attribute(const Class *class, const char *name) {
    return class->file ? attribute_find(class->file, class->file->attributes, name) : (Bytes){0};
}

/* "java/util/Map" for the String "java.util.Map". */
const Symbol *internal_name_of(const Object *name);
/* An array of a boot class. */
Array *new_array_of(Thread *thread, const Symbol *component_name, int32_t length);
Array *mirrors_of(Thread *thread, Class *const *classes, uint32_t count);

#endif
