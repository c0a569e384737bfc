/* The native methods of String and StringUTF16. */
#include "vitro/corelib/strings.h"
#include "../support.h"

BUILTIN(intern) {
    return object_value(string_intern(arguments[0].as_object));
}

static const BuiltinRow string_builtins[] = {
    {"intern", "()Ljava/lang/String;", intern, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/String", string_builtins)

BUILTIN(is_big_endian) {
    return int_value(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
}

static const BuiltinRow utf16_builtins[] = {
    {"isBigEndian", "()Z", is_big_endian, UNTIL_21},
};
REGISTER_BUILTINS("java/lang/StringUTF16", utf16_builtins)
