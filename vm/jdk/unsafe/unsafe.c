/* What Unsafe tells of layouts, and does with classes. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "../startup.h"
#include "../support.h"
#include "vitro/corelib/strings.h"
#include "vitro/jdk/reflection.h"
#include "vitro/outside/outside.h"
#include "vitro/runtime/loader.h"

static int64_t ask_page_size(void *context) {
    (void)context;
    return sysconf(_SC_PAGESIZE);
}

static void set_constant(Class *class, const Symbol *name, int32_t value) {
    const Field *field = class_declared_field(class, name, NULL);
    object_write(class->mirror, field->offset, field->type, int_value(value));
}

bool unsafe_start(Thread *thread) {
    Class *class = library_class(thread, SYMBOL("jdk/internal/misc/UnsafeConstants"));
    if (!class) return false;
    set_constant(class, SYMBOL("ADDRESS_SIZE0"), sizeof(void *));
    set_constant(class, SYMBOL("PAGE_SIZE"), (int32_t)outside_number(ask_page_size, NULL));
    set_constant(class, SYMBOL("BIG_ENDIAN"), __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    set_constant(class, SYMBOL("UNALIGNED_ACCESS"), true);
    return true;
}

static const Field *field_argument(Thread *thread, const Slot *arguments, bool is_static) {
    const Field *field = reflected_field(arguments[1].as_object);
    if (is_static == ((field->access & ACCESS_STATIC) != 0)) return field;
    throw_new(thread, ILLEGAL_ARGUMENT, NULL);
    return NULL;
}

BUILTIN(object_field_offset) {
    const Field *field = field_argument(thread, arguments, false);
    return long_value(field ? field->offset : 0);
}

BUILTIN(static_field_offset) {
    const Field *field = field_argument(thread, arguments, true);
    return long_value(field ? field->offset : 0);
}

BUILTIN(static_field_base) {
    const Field *field = field_argument(thread, arguments, true);
    return object_value(field ? field->owner->mirror : NULL);
}

BUILTIN(named_field_offset) {
    const Symbol *name = string_to_symbol(arguments[2].as_object);
    const Field *field = class_declared_field(mirror_class(arguments[1].as_object), name, NULL);
    if (!field) throw_new(thread, INTERNAL_ERROR, NULL);
    return long_value(field ? field->offset : 0);
}

static const Class *array_class_argument(Thread *thread, const Slot *arguments) {
    const Class *class = mirror_class(arguments[1].as_object);
    if (class->component) return class;
    throw_new(thread, "java/lang/NoClassDefFoundError", "java/lang/InvalidClassException");
    return NULL;
}

BUILTIN(array_base_offset) {
    return int_value(array_class_argument(thread, arguments) ? offsetof(Array, elements) : 0);
}

BUILTIN(array_index_scale) {
    const Class *class = array_class_argument(thread, arguments);
    return int_value(class ? class->element_size : 0);
}

BUILTIN(should_be_initialized) {
    const Class *class = mirror_class(arguments[1].as_object);
    return int_value(class->file && class->state != CLASS_INITIALIZED);
}

BUILTIN(ensure_class_initialized) {
    Class *class = mirror_class(arguments[1].as_object);
    if (class->file) class_initialize(thread, class);
    return NO_VALUE;
}

BUILTIN(allocate_instance) {
    if (!require_object(thread, arguments[1].as_object)) return NO_VALUE;
    return object_value(reflection_allocate(thread, mirror_class(arguments[1].as_object)));
}

BUILTIN(throw_exception) {
    if (require_object(thread, arguments[1].as_object)) thread->exception = arguments[1].as_object;
    return NO_VALUE;
}

static bool ask_load_averages(void *context, Buffer *answer) {
    double averages[3];
    int count = getloadavg(averages, *(const int *)context);
    if (count >= 0) buffer_append(answer, averages, (size_t)count * sizeof *averages);
    return count >= 0;
}

BUILTIN(get_load_average) {
    int wanted = arguments[2].as_int;
    Buffer averages = {0};
    if (!outside_bytes(ask_load_averages, &wanted, &averages)) return int_value(-1);
    if (averages.length) memcpy(slot_array(arguments[1])->elements, averages.data, averages.length);
    int32_t count = (int32_t)(averages.length / sizeof(double));
    buffer_clear(&averages);
    return int_value(count);
}

BUILTIN(refuse_object_address) {
    throw_new(thread, UNSUPPORTED_OPERATION, "Vitro's objects have no address");
    return NO_VALUE;
}

static const BuiltinRow unsafe_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, ALL_JDKS},
    {"objectFieldOffset0", "(Ljava/lang/reflect/Field;)J", object_field_offset, ALL_JDKS},
    {"objectFieldOffset1", "(Ljava/lang/Class;Ljava/lang/String;)J", named_field_offset, ALL_JDKS},
    {"staticFieldOffset0", "(Ljava/lang/reflect/Field;)J", static_field_offset, ALL_JDKS},
    {"staticFieldBase0", "(Ljava/lang/reflect/Field;)Ljava/lang/Object;", static_field_base,
     ALL_JDKS},
    {"arrayBaseOffset0", "(Ljava/lang/Class;)I", array_base_offset, ALL_JDKS},
    {"arrayIndexScale0", "(Ljava/lang/Class;)I", array_index_scale, ALL_JDKS},
    {"shouldBeInitialized0", "(Ljava/lang/Class;)Z", should_be_initialized, ALL_JDKS},
    {"ensureClassInitialized0", "(Ljava/lang/Class;)V", ensure_class_initialized, ALL_JDKS},
    {"allocateInstance", "(Ljava/lang/Class;)Ljava/lang/Object;", allocate_instance, ALL_JDKS},
    {"throwException", "(Ljava/lang/Throwable;)V", throw_exception, ALL_JDKS},
    {"getLoadAverage0", "([DI)I", get_load_average, ALL_JDKS},
    {"getUncompressedObject", "(J)Ljava/lang/Object;", refuse_object_address, ALL_JDKS},
};
REGISTER_BUILTINS("jdk/internal/misc/Unsafe", unsafe_builtins)
