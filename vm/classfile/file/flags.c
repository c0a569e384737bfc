/* Which of a file's access flags count. */
#include "layout.h"

enum {
    VISIBILITY = ACCESS_PUBLIC | ACCESS_PRIVATE | ACCESS_PROTECTED,
    CLASS_FLAGS = ACCESS_PUBLIC | ACCESS_FINAL | ACCESS_SUPER | ACCESS_INTERFACE | ACCESS_ABSTRACT |
                  ACCESS_SYNTHETIC | ACCESS_ANNOTATION | ACCESS_ENUM,
    FIELD_FLAGS = VISIBILITY | ACCESS_STATIC | ACCESS_FINAL | ACCESS_VOLATILE | ACCESS_TRANSIENT |
                  ACCESS_SYNTHETIC | ACCESS_ENUM,
    METHOD_FLAGS = VISIBILITY | ACCESS_STATIC | ACCESS_FINAL | ACCESS_SYNCHRONIZED | ACCESS_BRIDGE |
                   ACCESS_VARARGS | ACCESS_NATIVE | ACCESS_ABSTRACT | ACCESS_STRICT |
                   ACCESS_SYNTHETIC,
};

uint16_t class_access_of(uint16_t flags, int major_version) {
    flags &= major_version >= VERSION_JAVA_9 ? CLASS_FLAGS | ACCESS_MODULE : CLASS_FLAGS;
    if ((flags & ACCESS_INTERFACE) && major_version < VERSION_JAVA_6) flags |= ACCESS_ABSTRACT;
    return flags;
}

uint16_t field_access_of(uint16_t flags) {
    return flags & FIELD_FLAGS;
}

uint16_t method_access_of(uint16_t flags, bool is_class_initializer, int major_version) {
    if (!is_class_initializer) return flags & METHOD_FLAGS;
    if (major_version < VERSION_JAVA_7) return ACCESS_STATIC;
    return flags &
           (major_version < VERSION_JAVA_17 ? ACCESS_STATIC | ACCESS_STRICT : ACCESS_STATIC);
}
