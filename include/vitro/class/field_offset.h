/* Finds the fields of the class library's objects by name, so that one build of Vitro works with
 * every update of a JDK. Nothing here collects or switches threads. */
#ifndef VITRO_CLASS_FIELD_OFFSET_H
#define VITRO_CLASS_FIELD_OFFSET_H

#include "vitro/class/class.h"

/* The offset of a field of a boot class that is already loaded; fatal if it has none such. Offsets
 * are the same at every moment, so each use looks it up once. */
#define FIELD_OFFSET(class_name, field_name)                                                       \
    ({                                                                                             \
        static uint32_t known_offset;                                                              \
        if (UNLIKELY(!known_offset)) known_offset = jdk_field_offset(class_name, field_name);      \
        known_offset;                                                                              \
    })
uint32_t jdk_field_offset(const char *class_name, const char *field_name);

#endif
