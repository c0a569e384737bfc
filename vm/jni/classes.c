/* Classes, the ids of their members, and the registration of native methods. */
#include "services.h"

#include "vitro/base/object.h"
#include "vitro/jdk/foreign_rule.h"
#include "vitro/jdk/reflection.h"
#include "vitro/jni/gate.h"
#include "vitro/outside/recorder.h"
#include "vitro/runtime/agents.h"
#include "vitro/runtime/describe.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/module.h"
#include "vitro/runtime/throw.h"

#define NO_SUCH_METHOD "java/lang/NoSuchMethodError"

static uint64_t class_reference(Thread *thread, const Class *class) {
    return class ? local_reference(thread, class->mirror) : 0;
}

SERVICE(define_class) {
    if (OBJECT_AT(0)) {
        required_instance(thread, request->numbers[0], BOOT_CLASS(thread, "java/lang/ClassLoader"));
    }
    ClassDefinition definition = {
        .loader = loader_of(OBJECT_AT(0)),
        .name = TEXT_AT(0) ? symbol_of(TEXT_AT(0)) : NULL,
        .bytes = {(const uint8_t *)REQUIRED_TEXT_AT(1), request->texts[1].length},
    };
    return class_reference(thread, class_define(thread, &definition));
}

SERVICE(find_class) {
    const char *name = TEXT_AT(0);
    if (!name) {
        throw_new(thread, "java/lang/NoClassDefFoundError", "No class name given");
        return 0;
    }
    Loader *loader = jdk_loader_for_foreign_code(thread);
    if (!loader) return 0;
    /* The specification does not allow a descriptor here, but HotSpot does. */
    size_t length = strlen(name);
    bool is_descriptor = length > 2 && name[0] == 'L' && name[length - 1] == ';';
    const Symbol *symbol = is_descriptor ? symbol_intern(name + 1, length - 2) : symbol_of(name);
    Class *class = class_load(thread, loader, symbol);
    return class && class_initialize(thread, class) ? class_reference(thread, class) : 0;
}

SERVICE(find_boot_class) {
    return class_reference(thread,
                           class_try_load(thread, loader_boot(), symbol_of(REQUIRED_TEXT_AT(0))));
}

SERVICE(get_superclass) {
    const Class *class = CLASS_AT(0);
    return class_is_interface(class) ? 0 : class_reference(thread, class->super);
}

SERVICE(get_module) {
    const Object *mirror = OBJECT_AT(0);
    if (!mirror) {
        throw_new(thread, "java/lang/NullPointerException", "class is null");
    } else if (!mirror->class->is_mirror_class) {
        throw_new(thread, "java/lang/IllegalArgumentException", "Invalid class");
    } else {
        return local_reference(thread, module_object(class_module(mirror_class(mirror))));
    }
    return 0;
}

SERVICE(is_assignable) {
    return class_is_subtype(CLASS_AT(0), CLASS_AT(1));
}

static bool has_method_named(const Class *class, const Symbol *name) {
    for (; class; class = class->super) {
        for (int i = 0; i < class->method_count; i++) {
            if (class->methods[i]->name == name) return true;
        }
    }
    return false;
}

SERVICE(find_method) {
    Class *class = CLASS_AT(0);
    bool is_static = request->numbers[1];
    const Symbol *name = TEXT_AT(0) ? symbol_of(TEXT_AT(0)) : SYMBOL("<init>");
    const Symbol *descriptor = symbol_of(REQUIRED_TEXT_AT(1));
    if (!class_initialize(thread, class)) return 0;
    const Method *method = name->text[0] == '<' ? class_declared_method(class, name, descriptor)
                                                : class_find_method(class, name, descriptor);
    if (method && method_is_static(method) == is_static) return method->number;
    if (has_method_named(class, name)) {
        throw_new(thread, NO_SUCH_METHOD, "%sL%s;.%s%s", is_static ? "static " : "",
                  class->name->text, name->text, descriptor->text);
    } else {
        throw_new(thread, NO_SUCH_METHOD, "%s", name->text);
    }
    return 0;
}

static bool field_is_static(const Field *field) {
    return field->access & ACCESS_STATIC;
}

/* Unlike resolution, JNI passes over a field of the other kind, which so hides nothing. Format 1
 * was recorded without that rule. */
static const Field *find_field_of_kind(const Class *class, const Symbol *name,
                                       const Symbol *descriptor, bool is_static) {
    for (; class; class = class->super) {
        const Field *field = class_find_field(class, name, descriptor);
        if (!field || field_is_static(field) == is_static) return field;
        if (recording_version() == 1) return NULL;
        for (int i = 0; is_static && i < class->interface_count; i++) {
            field = class_find_field(class->interfaces[i], name, descriptor);
            if (field) return field;
        }
    }
    return NULL;
}

SERVICE(find_field) {
    Class *class = CLASS_AT(0);
    bool is_static = request->numbers[1];
    if (!class_initialize(thread, class)) return 0;
    const Field *field = find_field_of_kind(class, symbol_of(REQUIRED_TEXT_AT(0)),
                                            symbol_of(REQUIRED_TEXT_AT(1)), is_static);
    if (field) return field->number;
    if (is_static) {
        throw_new(thread, "java/lang/NoSuchFieldError", "%s", TEXT_AT(0));
    } else {
        throw_new(thread, "java/lang/NoSuchFieldError", "%s.%s %s", class_external_name(class),
                  TEXT_AT(0), TEXT_AT(1));
    }
    return 0;
}

SERVICE(reflect_method) {
    return local_reference(thread,
                           reflection_of_method(thread, numbered_method(request->numbers[0])));
}

SERVICE(reflect_field) {
    return local_reference(thread,
                           reflection_of_field(thread, numbered_field(request->numbers[0])));
}

SERVICE(unreflect_method) {
    Class *executable = BOOT_CLASS(thread, "java/lang/reflect/Executable");
    if (!executable) return 0;
    const Method *method =
        reflected_method(required_instance(thread, request->numbers[0], executable));
    return method && class_initialize(thread, method->owner) ? method->number : 0;
}

SERVICE(unreflect_field) {
    Class *class = BOOT_CLASS(thread, "java/lang/reflect/Field");
    if (!class) return 0;
    const Field *field = reflected_field(required_instance(thread, request->numbers[0], class));
    return class_initialize(thread, field->owner) ? field->number : 0;
}

SERVICE(register_native) {
    const Class *class = CLASS_AT(0);
    const Symbol *name = symbol_of(REQUIRED_TEXT_AT(0));
    const Symbol *descriptor = symbol_of(REQUIRED_TEXT_AT(1));
    Method *method = class_find_method(class, name, descriptor);
    if (method) method = jdk_wrapped_native(method);
    if (method && (method->access & ACCESS_NATIVE)) {
        gate_bind(method, request->numbers[1]);
        return true;
    }
    throw_new(thread, NO_SUCH_METHOD, "Method '%s' %s", describe_signature(class, name, descriptor),
              method ? "is not declared as native" : "name or signature does not match");
    return false;
}

SERVICE(unregister_natives) {
    const Class *class = CLASS_AT(0);
    for (int i = 0; i < class->method_count; i++) {
        if (class->methods[i]->foreign) gate_bind(class->methods[i], 0);
    }
    return 0;
}

static jclass define_class(JNIEnv *environment, const char *name, jobject loader,
                           const jbyte *bytes, jsize length) {
    Bytes file = {bytes ? (const uint8_t *)bytes : (const uint8_t *)"",
                  bytes && length > 0 ? (size_t)length : 0};
    return id_of(REQUEST(environment, DEFINE_CLASS, .numbers = {number_of(loader)},
                         .texts = {text_of(name), file}));
}

static jclass find_class(JNIEnv *environment, const char *name) {
    return id_of(REQUEST(environment, FIND_CLASS, .texts = {text_of(name)}));
}

static jclass get_superclass(JNIEnv *environment, jclass class) {
    return id_of(ASK(environment, GET_SUPERCLASS, number_of(class)));
}

static jobject get_module(JNIEnv *environment, jclass class) {
    return id_of(ASK(environment, GET_MODULE, number_of(class)));
}

static jboolean is_assignable_from(JNIEnv *environment, jclass class, jclass target) {
    return (jboolean)ASK(environment, IS_ASSIGNABLE, number_of(class), number_of(target));
}

#define DEFINE_FINDER(function, IdType, OPERATION, is_static)                                      \
    static IdType function(JNIEnv *environment, jclass class, const char *name,                    \
                           const char *descriptor) {                                               \
        return id_of(REQUEST(environment, OPERATION, .numbers = {number_of(class), is_static},     \
                             .texts = {text_of(name), text_of(descriptor)}));                      \
    }

DEFINE_FINDER(get_method_id, jmethodID, FIND_METHOD, false)
DEFINE_FINDER(get_static_method_id, jmethodID, FIND_METHOD, true)
DEFINE_FINDER(get_field_id, jfieldID, FIND_FIELD, false)
DEFINE_FINDER(get_static_field_id, jfieldID, FIND_FIELD, true)

static jobject to_reflected_method(JNIEnv *environment, jclass class, jmethodID method,
                                   jboolean is_static) {
    (void)class, (void)is_static;
    return id_of(ASK(environment, REFLECT_METHOD, number_of(method)));
}

static jobject to_reflected_field(JNIEnv *environment, jclass class, jfieldID field,
                                  jboolean is_static) {
    (void)class, (void)is_static;
    return id_of(ASK(environment, REFLECT_FIELD, number_of(field)));
}

static jmethodID from_reflected_method(JNIEnv *environment, jobject method) {
    return id_of(ASK(environment, UNREFLECT_METHOD, number_of(method)));
}

static jfieldID from_reflected_field(JNIEnv *environment, jobject field) {
    return id_of(ASK(environment, UNREFLECT_FIELD, number_of(field)));
}

static jint register_natives(JNIEnv *environment, jclass class, const JNINativeMethod *methods,
                             jint count) {
    for (const JNINativeMethod *method = methods; method < methods + count; method++) {
        bool is_registered = REQUEST(environment, REGISTER_NATIVE,
                                     .numbers = {number_of(class), number_of(method->fnPtr)},
                                     .texts = {text_of(method->name), text_of(method->signature)});
        if (!is_registered) return JNI_ERR;
    }
    return JNI_OK;
}

static jint unregister_natives(JNIEnv *environment, jclass class) {
    return (jint)ASK(environment, UNREGISTER_NATIVES, number_of(class));
}

void install_class_functions(Functions *functions) {
    functions->DefineClass = define_class;
    functions->FindClass = find_class;
    functions->GetSuperclass = get_superclass;
    functions->GetModule = get_module;
    functions->IsAssignableFrom = is_assignable_from;
    functions->GetMethodID = get_method_id;
    functions->GetStaticMethodID = get_static_method_id;
    functions->GetFieldID = get_field_id;
    functions->GetStaticFieldID = get_static_field_id;
    functions->ToReflectedMethod = to_reflected_method;
    functions->ToReflectedField = to_reflected_field;
    functions->FromReflectedMethod = from_reflected_method;
    functions->FromReflectedField = from_reflected_field;
    functions->RegisterNatives = register_natives;
    functions->UnregisterNatives = unregister_natives;
}
