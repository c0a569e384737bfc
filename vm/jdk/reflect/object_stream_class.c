/* java.io.ObjectStreamClass. */
#include "../support.h"
#include "vitro/runtime/loader.h"

/* libjava's version looks the method up through JNI, which initialises the class as well. */
BUILTIN(has_static_initializer) {
    Class *class = mirror_class(arguments[0].as_object);
    if (!class->file || !class_initialize(thread, class)) return int_value(false);
    return int_value(class_declared_method(class, SYMBOL("<clinit>"), SYMBOL("()V")) != NULL);
}

static const BuiltinRow serialization_builtins[] = {
    {"initNative", "()V", builtin_do_nothing, ALL_JDKS},
    {"hasStaticInitializer", "(Ljava/lang/Class;)Z", has_static_initializer, ALL_JDKS},
};
REGISTER_BUILTINS("java/io/ObjectStreamClass", serialization_builtins)
