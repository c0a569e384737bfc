/* Hands the constant pool's method types, method handles, dynamic constants and call sites to
 * MethodHandleNatives, which makes them in Java. */
#include "linkage.h"

#include "vitro/base/release.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/method_handles.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/access.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/library.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/resolve.h"

#define OBJECT "Ljava/lang/Object;"
#define CLASS "Ljava/lang/Class;"
#define STRING "Ljava/lang/String;"

static Object *accessible_type(Thread *thread, Class *from, const char *descriptor) {
    Class *class = class_load_descriptor(thread, from->loader, descriptor);
    if (!class) return NULL;
    bool is_primitive = class_element(class)->type != TYPE_OBJECT;
    return is_primitive || class_check_access(thread, from, class) ? class->mirror : NULL;
}

Object *jdk_method_type(Thread *thread, Class *from, const Symbol *descriptor) {
    for (const char *at = descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        if (!accessible_type(thread, from, at)) return NULL;
    }
    Object *result = accessible_type(thread, from, descriptor_result(descriptor->text));
    HOLD(result);
    Array *parameters = parameter_mirrors(thread, from->loader, descriptor);
    if (!parameters) return NULL;
    return call_static(thread, NATIVES, "findMethodHandleType",
                       "(" CLASS "[" CLASS ")L" METHOD_TYPE ";", result, parameters)
        .as_object;
}

/* A MethodType for a method's descriptor, and a Class for a field's. */
static Object *member_type(Thread *thread, Class *from, const Symbol *descriptor) {
    if (descriptor->text[0] == '(') return jdk_method_type(thread, from, descriptor);
    return accessible_type(thread, from, descriptor->text);
}

static bool check_tag(Thread *thread, const ConstantPool *pool, int index, const Class *named) {
    int member_index = constant_handle(pool->file, index).member_index;
    ConstantTag tag = constant_tag(pool->file, member_index);
    bool is_interface = class_is_interface(named);
    if (tag != (is_interface ? CONSTANT_METHOD : CONSTANT_INTERFACE_METHOD)) return true;
    static const char *const tag_names[] = {"CONSTANT_MethodRef", "CONSTANT_InterfaceMethodRef"};
    MemberReference member = constant_member(pool->file, member_index);
    throw_new(thread, "java/lang/IncompatibleClassChangeError",
              "Inconsistent constant pool data in classfile for class %s. Method '%s' at index %d "
              "is %s and should be %s",
              named->name->text, describe_signature(NULL, member.name, member.descriptor), index,
              tag_names[!is_interface], tag_names[is_interface]);
    return false;
}

Object *jdk_method_handle_constant(Thread *thread, ConstantPool *pool, int index) {
    HandleReference handle = constant_handle(pool->file, index);
    MemberReference member = constant_member(pool->file, handle.member_index);
    const Class *named = resolve_class(thread, pool, member.class_index);
    if (!named || !check_tag(thread, pool, index, named)) return NULL;
    Object *type = member_type(thread, pool->owner, member.descriptor);
    HOLD(type);
    Object *name = optional_string(thread, member.name);
    if (!name) return NULL;
    return call_static(thread, NATIVES, "linkMethodHandleConstant",
                       "(" CLASS "I" CLASS STRING OBJECT ")L" METHOD_HANDLE ";",
                       pool->owner->mirror, (int32_t)handle.kind, named->mirror, name, type)
        .as_object;
}

static Type primitive_constant_type(const ClassFile *file, int index) {
    switch (constant_tag(file, index)) {
    case CONSTANT_INTEGER: return TYPE_INT;
    case CONSTANT_LONG: return TYPE_LONG;
    case CONSTANT_FLOAT: return TYPE_FLOAT;
    case CONSTANT_DOUBLE: return TYPE_DOUBLE;
    default: return type_of_descriptor(constant_member(file, index).descriptor->text);
    }
}

static Object *boxed_constant(Thread *thread, ConstantPool *pool, int index) {
    Constant constant;
    if (!resolve_constant(thread, pool, index, &constant)) return NULL;
    if (constant.reference) return *constant.reference;
    return box_value(thread, primitive_constant_type(pool->file, index), constant.primitive);
}

/* As the library takes them: null for none, a lone one bare if it can be told apart, or an array.
 */
static Object *static_arguments(Thread *thread, ConstantPool *pool, BootstrapMethod bootstrap) {
    if (bootstrap.argument_count == 0) return NULL;
    Array *values = NEW_ARRAY(thread, "java/lang/Object", bootstrap.argument_count);
    HOLD(values);
    for (int i = 0; i < bootstrap.argument_count && !thread->exception; i++) {
        int index = read_u16_at(bootstrap.arguments + i * sizeof(uint16_t));
        SET_ELEMENT(values, i, boxed_constant(thread, pool, index));
    }
    if (thread->exception) return NULL;
    Object *first = array_reference(values, 0);
    return values->length == 1 && first && !first->class->component ? first : &values->object;
}

/* What both kinds of dynamic entry pass to the library, in this order. */
enum { BOOTSTRAP, NAME, TYPE, STATIC_ARGUMENTS, SPECIFIER_COUNT };
#define SPECIFIER_PARAMETERS OBJECT OBJECT OBJECT OBJECT
#define SPECIFIER_ARGUMENTS(specifier)                                                             \
    (specifier)[BOOTSTRAP], (specifier)[NAME], (specifier)[TYPE], (specifier)[STATIC_ARGUMENTS]

/* Calls one of the library's two methods for dynamic entries. JDK 17's also take the entry's index.
 * `rest` is the part of the descriptor that follows the specifier. */
#define LINK_DYNAMIC(thread, pool, index, name, rest, ...)                                         \
    (jdk_is(JDK_17) ? call_static(thread, NATIVES, name, "(" OBJECT "I" SPECIFIER_PARAMETERS rest, \
                                  (pool)->owner->mirror, index, __VA_ARGS__)                       \
                    : call_static(thread, NATIVES, name, "(" OBJECT SPECIFIER_PARAMETERS rest,     \
                                  (pool)->owner->mirror, __VA_ARGS__))

/* The caller holds `specifier`. */
static bool resolve_specifier(Thread *thread, ConstantPool *pool, int index, Object **specifier) {
    MemberReference member = constant_member(pool->file, index);
    BootstrapMethod bootstrap = classfile_bootstrap_method(pool->file, member.bootstrap_index);
    specifier[BOOTSTRAP] = boxed_constant(thread, pool, bootstrap.handle_index);
    specifier[NAME] = optional_string(thread, member.name);
    if (thread->exception) return false;
    specifier[TYPE] = member_type(thread, pool->owner, member.descriptor);
    specifier[STATIC_ARGUMENTS] = static_arguments(thread, pool, bootstrap);
    return !thread->exception;
}

Object *jdk_dynamic_constant(Thread *thread, ConstantPool *pool, int index) {
    Object *specifier[SPECIFIER_COUNT] = {0};
    HOLD_ALL(specifier, SPECIFIER_COUNT);
    if (!resolve_specifier(thread, pool, index, specifier)) return NULL;
    return LINK_DYNAMIC(thread, pool, index, "linkDynamicConstant", ")" OBJECT,
                        SPECIFIER_ARGUMENTS(specifier))
        .as_object;
}

static Method *take_adapter(const Thread *thread, Slot member_name, const Array *box,
                            Object **appendix) {
    if (thread->exception) return NULL;
    *appendix = array_reference(box, 0);
    return member_name_method(member_name.as_object);
}

Method *jdk_link_call_site(Thread *thread, ConstantPool *pool, int index, Object **appendix) {
    Object *specifier[SPECIFIER_COUNT] = {0};
    HOLD_ALL(specifier, SPECIFIER_COUNT);
    if (!resolve_specifier(thread, pool, index, specifier)) return NULL;
    Array *box = NEW_ARRAY(thread, "java/lang/Object", 1);
    if (!box) return NULL;
    HOLD(box);
    Slot adapter =
        LINK_DYNAMIC(thread, pool, index, "linkCallSite", "[" OBJECT ")L" MEMBER_NAME ";",
                     SPECIFIER_ARGUMENTS(specifier), box);
    return take_adapter(thread, adapter, box, appendix);
}

Method *jdk_link_polymorphic(Thread *thread, Class *from, Class *holder, const Symbol *name,
                             const Symbol *descriptor, Object **appendix) {
    Object *type = jdk_method_type(thread, from, descriptor);
    HOLD(type);
    Array *box = NEW_ARRAY(thread, "java/lang/Object", 1);
    HOLD(box);
    Object *name_string = optional_string(thread, name);
    if (thread->exception) return NULL;
    Slot adapter =
        call_static(thread, NATIVES, "linkMethod",
                    "(" CLASS "I" CLASS STRING OBJECT "[" OBJECT ")L" MEMBER_NAME ";", from->mirror,
                    HANDLE_INVOKE_VIRTUAL, holder->mirror, name_string, type, box);
    return take_adapter(thread, adapter, box, appendix);
}
