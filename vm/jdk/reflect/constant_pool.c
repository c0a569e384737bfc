/* jdk.internal.reflect.ConstantPool, through which annotations are parsed. Its natives take this,
 * the class whose pool it is, and an index. */
#include "reflect.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/redefine.h"
#include "vitro/runtime/resolve.h"

#define CONSTANT_POOL "jdk/internal/reflect/ConstantPool"

#define TAG(name) (1U << CONSTANT_##name)
#define METHOD_TAGS (TAG(METHOD) | TAG(INTERFACE_METHOD))
#define MEMBER_TAGS (TAG(FIELD) | METHOD_TAGS)
#define ANY_TAG UINT32_MAX

typedef struct Entry {
    ConstantPool *pool;
    const ClassFile *file; /* NULL if an exception was thrown instead */
    int index;
} Entry;

static Entry entry_argument(Thread *thread, const Slot *arguments, uint32_t tags) {
    const Class *class = mirror_class(arguments[1].as_object);
    int index = arguments[2].as_int;
    if (index <= 0 || index >= lasting_constant_count(class)) {
        throw_new(thread, ILLEGAL_ARGUMENT, "Constant pool index out of bounds");
        return (Entry){0};
    }
    ConstantPool *pool = lasting_constant(class, &index);
    if (!(tags & 1U << constant_tag(pool->file, index))) {
        throw_new(thread, ILLEGAL_ARGUMENT, "Wrong type at constant pool index");
    }
    return (Entry){pool, thread->exception ? NULL : pool->file, index};
}

BUILTIN(get_size) {
    return int_value(lasting_constant_count(mirror_class(arguments[1].as_object)));
}

BUILTIN(get_tag) {
    Entry entry = entry_argument(thread, arguments, ANY_TAG);
    return entry.file ? int_value(constant_tag(entry.file, entry.index)) : NO_VALUE;
}

static Slot number_at(Thread *thread, const Slot *arguments, uint32_t tag) {
    Entry entry = entry_argument(thread, arguments, tag);
    return entry.file ? constant_number(entry.file, entry.index) : NO_VALUE;
}

BUILTIN(get_int) {
    return number_at(thread, arguments, TAG(INTEGER));
}

BUILTIN(get_long) {
    return number_at(thread, arguments, TAG(LONG));
}

BUILTIN(get_float) {
    return number_at(thread, arguments, TAG(FLOAT));
}

BUILTIN(get_double) {
    return number_at(thread, arguments, TAG(DOUBLE));
}

BUILTIN(get_string) {
    Entry entry = entry_argument(thread, arguments, TAG(STRING));
    if (!entry.file) return NO_VALUE;
    return object_value(string_intern_symbol(thread, constant_symbol(entry.file, entry.index)));
}

BUILTIN(get_utf8) {
    Entry entry = entry_argument(thread, arguments, TAG(UTF8));
    if (!entry.file) return NO_VALUE;
    Bytes text = constant_bytes(entry.file, entry.index);
    return object_value(string_from_utf8(thread, (const char *)text.data, text.length));
}

/* The class at an index of the entry's pool; NULL if it is not loaded, and may not be. */
static Class *class_at(Thread *thread, Entry entry, int index, bool may_load) {
    if (may_load) return resolve_class(thread, entry.pool, index);
    return class_find_loaded(entry.pool->owner->loader, constant_symbol(entry.file, index));
}

static Slot mirror_at(Thread *thread, const Slot *arguments, bool may_load) {
    Entry entry = entry_argument(thread, arguments, TAG(CLASS));
    const Class *class = entry.file ? class_at(thread, entry, entry.index, may_load) : NULL;
    return object_value(class ? class->mirror : NULL);
}

static Slot member_at(Thread *thread, const Slot *arguments, uint32_t tags, bool may_load) {
    Entry entry = entry_argument(thread, arguments, tags);
    if (!entry.file) return NO_VALUE;
    MemberReference member = constant_member(entry.file, entry.index);
    const Class *class = class_at(thread, entry, member.class_index, may_load);
    if (!class) return NO_VALUE;
    if (tags == TAG(FIELD)) {
        Field *field = class_find_field(class, member.name, member.descriptor);
        if (field) return object_value(reflection_of_field(thread, field));
    } else {
        Method *method = class_find_method(class, member.name, member.descriptor);
        if (method) return object_value(reflection_of_method(thread, method));
    }
    throw_new(thread, "java/lang/RuntimeException", "Unable to look up %s in target class",
              tags == TAG(FIELD) ? "field" : "method");
    return NO_VALUE;
}

BUILTIN(get_class) {
    return mirror_at(thread, arguments, true);
}

BUILTIN(get_class_if_loaded) {
    return mirror_at(thread, arguments, false);
}

BUILTIN(get_method) {
    return member_at(thread, arguments, METHOD_TAGS, true);
}

BUILTIN(get_method_if_loaded) {
    return member_at(thread, arguments, METHOD_TAGS, false);
}

BUILTIN(get_field) {
    return member_at(thread, arguments, TAG(FIELD), true);
}

BUILTIN(get_field_if_loaded) {
    return member_at(thread, arguments, TAG(FIELD), false);
}

BUILTIN(get_class_index) {
    Entry entry = entry_argument(thread, arguments, MEMBER_TAGS);
    return entry.file ? int_value(constant_member(entry.file, entry.index).class_index) : NO_VALUE;
}

BUILTIN(get_name_and_type_index) {
    Entry entry = entry_argument(thread, arguments, MEMBER_TAGS | TAG(INVOKE_DYNAMIC));
    if (!entry.file) return NO_VALUE;
    /* It follows the tag and one other index. */
    const uint8_t *tag = entry.file->bytes.data + entry.file->constant_offsets[entry.index];
    return int_value(read_u16_at(tag + 1 + sizeof(uint16_t)));
}

/* A member's class, if it has one, its name and its descriptor. */
static Slot texts_at(Thread *thread, const Slot *arguments, uint32_t tags) {
    Entry entry = entry_argument(thread, arguments, tags);
    if (!entry.file) return NO_VALUE;
    MemberReference member = constant_member(entry.file, entry.index);
    List texts = {0};
    if (tags == MEMBER_TAGS)
        list_add(&texts, (void *)constant_symbol(entry.file, member.class_index)->text);
    list_add(&texts, (void *)member.name->text);
    list_add(&texts, (void *)member.descriptor->text);
    Array *strings = string_array_of(thread, &texts);
    list_clear(&texts);
    return object_value(strings);
}

BUILTIN(get_member_texts) {
    return texts_at(thread, arguments, MEMBER_TAGS);
}

BUILTIN(get_name_and_type_texts) {
    return texts_at(thread, arguments, TAG(NAME_AND_TYPE));
}

static const BuiltinRow pool_builtins[] = {
    {"getSize0", "(Ljava/lang/Object;)I", get_size, ALL_JDKS},
    {"getTagAt0", "(Ljava/lang/Object;I)B", get_tag, ALL_JDKS},
    {"getIntAt0", "(Ljava/lang/Object;I)I", get_int, ALL_JDKS},
    {"getLongAt0", "(Ljava/lang/Object;I)J", get_long, ALL_JDKS},
    {"getFloatAt0", "(Ljava/lang/Object;I)F", get_float, ALL_JDKS},
    {"getDoubleAt0", "(Ljava/lang/Object;I)D", get_double, ALL_JDKS},
    {"getStringAt0", "(Ljava/lang/Object;I)Ljava/lang/String;", get_string, ALL_JDKS},
    {"getUTF8At0", "(Ljava/lang/Object;I)Ljava/lang/String;", get_utf8, ALL_JDKS},
    {"getClassAt0", "(Ljava/lang/Object;I)Ljava/lang/Class;", get_class, ALL_JDKS},
    {"getClassAtIfLoaded0", "(Ljava/lang/Object;I)Ljava/lang/Class;", get_class_if_loaded,
     ALL_JDKS},
    {"getMethodAt0", "(Ljava/lang/Object;I)Ljava/lang/reflect/Member;", get_method, ALL_JDKS},
    {"getMethodAtIfLoaded0", "(Ljava/lang/Object;I)Ljava/lang/reflect/Member;",
     get_method_if_loaded, ALL_JDKS},
    {"getFieldAt0", "(Ljava/lang/Object;I)Ljava/lang/reflect/Field;", get_field, ALL_JDKS},
    {"getFieldAtIfLoaded0", "(Ljava/lang/Object;I)Ljava/lang/reflect/Field;", get_field_if_loaded,
     ALL_JDKS},
    {"getClassRefIndexAt0", "(Ljava/lang/Object;I)I", get_class_index, ALL_JDKS},
    {"getNameAndTypeRefIndexAt0", "(Ljava/lang/Object;I)I", get_name_and_type_index, ALL_JDKS},
    {"getMemberRefInfoAt0", "(Ljava/lang/Object;I)[Ljava/lang/String;", get_member_texts, ALL_JDKS},
    {"getNameAndTypeRefInfoAt0", "(Ljava/lang/Object;I)[Ljava/lang/String;",
     get_name_and_type_texts, ALL_JDKS},
};
REGISTER_BUILTINS(CONSTANT_POOL, pool_builtins)

BUILTIN(get_constant_pool) {
    if (!mirror_class(arguments[0].as_object)->file) return NO_VALUE;
    Object *pool = NEW_OBJECT(thread, CONSTANT_POOL);
    if (pool) SET_REFERENCE(pool, CONSTANT_POOL, "constantPoolOop", arguments[0].as_object);
    return object_value(pool);
}

static const BuiltinRow class_pool_builtins[] = {
    {"getConstantPool", "()Ljdk/internal/reflect/ConstantPool;", get_constant_pool, ALL_JDKS},
};
REGISTER_BUILTINS("java/lang/Class", class_pool_builtins)
