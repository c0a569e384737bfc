/* What the builtins of Class, ClassLoader and Module share. A function that takes a Thread may
 * collect and throw. */
#ifndef VITRO_JDK_CLASSES_H
#define VITRO_JDK_CLASSES_H

#include "../support.h"

/* The class that a builtin of java.lang.Class is asked about. */
static inline Class *this_class(const Slot *arguments) {
    return mirror_class(arguments[0].as_object);
}

/* Takes NULL too. */
static inline Slot mirror_value(const Class *class) {
    return object_value(class ? class->mirror : NULL);
}

/* "java/util/Map" for the String "java.util.Map". */
const Symbol *internal_name_of(const Object *name);
Array *mirrors_of(Thread *thread, Class *const *classes, uint32_t count);

#endif
