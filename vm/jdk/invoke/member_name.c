/* MethodHandleNatives: resolves the MemberNames from which the library builds method handles. */
#include "member_name.h"

#include "../reflect/reflect.h"
#include "vitro/class/loader_table.h"
#include "vitro/classfile/opcodes.h"
#include "vitro/corelib/boxes.h"
#include "vitro/corelib/mirror.h"
#include "vitro/corelib/strings.h"
#include "vitro/runtime/access.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/variant.h"

/* MemberName.flags, above the member's access flags. */
enum {
    IS_METHOD = 0x10000,
    IS_CONSTRUCTOR = 0x20000,
    IS_FIELD = 0x40000,
    IS_CALLER_SENSITIVE = 0x100000,
    IS_TRUSTED_FINAL = 0x200000,
    IS_HIDDEN = 0x400000,
    KIND_SHIFT = 24,
    KIND_MASK = 0xf,
};

/* The mode of MethodHandles.publicLookup(). */
enum { LOOKUP_UNCONDITIONAL = 0x20 };

#define FLAGS(member_name) NAMED_FIELD(int32_t, member_name, MEMBER_NAME, "flags")

static Field *member_name_field(const Object *member_name) {
    return OBJECT_VM_WORD(Field *, member_name);
}

static HandleKind kind_of(const Object *member_name) {
    return (HandleKind)(FLAGS(member_name) >> KIND_SHIFT & KIND_MASK);
}

bool method_is_caller_sensitive(const Method *method) {
    const Object *loader = loader_object(method->owner->loader);
    if (loader && jdk_loader_kind(loader) != LOADER_PLATFORM) return false;
    return attribute_has_annotation(method->info->file, method->info->attributes,
                                    "Ljdk/internal/reflect/CallerSensitive;");
}

static void set_member(Object *member_name, void *member, const Class *class, int32_t flags) {
    OBJECT_VM_WORD(void *, member_name) = member;
    FLAGS(member_name) = flags;
    SET_REFERENCE(member_name, MEMBER_NAME, "clazz", class->mirror);
}

static void set_field(Object *member_name, Field *field, bool is_setter) {
    int kind = field->access & ACCESS_STATIC ? HANDLE_GET_STATIC : HANDLE_GET_FIELD;
    if (is_setter) kind += HANDLE_PUT_FIELD - HANDLE_GET_FIELD;
    int32_t flags = IS_FIELD | (field->access & FIELD_MODIFIERS) | kind << KIND_SHIFT;
    if (field_is_trusted_final(field)) flags |= IS_TRUSTED_FINAL;
    set_member(member_name, field, field->owner, flags);
}

int32_t member_flags_of(const Method *method) {
    int32_t flags = method->access & METHOD_MODIFIERS;
    flags |= method_is_constructor(method) ? IS_CONSTRUCTOR : IS_METHOD;
    if (method_is_caller_sensitive(method)) flags |= IS_CALLER_SENSITIVE;
    if (method->is_hidden && jdk_is(JDK_25)) flags |= IS_HIDDEN;
    return flags;
}

static void set_call(Object *member_name, Method *method, const Class *class, HandleKind kind) {
    set_member(member_name, method, class, member_flags_of(method) | (int32_t)kind << KIND_SHIFT);
}

/* The method of Object that an interface declares again, as List does equals; else that method. */
static Method *original_of(Method *method) {
    Method *original =
        class_declared_method(method->owner->super, method->name, method->descriptor);
    return original && (original->access & ACCESS_PUBLIC) ? original : method;
}

/* Picks the cheapest kind of call that reaches the method through the class `named`. */
static void set_method_through(Object *member_name, Method *method, const Class *named) {
    const Class *owner = method->owner;
    if (method_is_static(method)) {
        set_call(member_name, method, owner, HANDLE_INVOKE_STATIC);
    } else if ((method->access & (ACCESS_PRIVATE | ACCESS_FINAL)) ||
               (owner->access & ACCESS_FINAL) || method_is_constructor(method)) {
        set_call(member_name, method, owner, HANDLE_INVOKE_SPECIAL);
    } else if (!class_is_interface(owner)) {
        set_call(member_name, method, owner, HANDLE_INVOKE_VIRTUAL);
    } else if (class_is_interface(named)) {
        Method *original = original_of(method);
        set_call(member_name, original, original->owner,
                 original == method ? HANDLE_INVOKE_INTERFACE : HANDLE_INVOKE_VIRTUAL);
    } else {
        set_call(member_name, method, named, HANDLE_INVOKE_VIRTUAL);
    }
}

void member_name_set_method(Object *member_name, Method *method) {
    set_method_through(member_name, method, method->owner);
}

/* From a Field, a Method or a Constructor. */
BUILTIN(init) {
    Object *member_name = arguments[0].as_object;
    const Object *reflected = arguments[1].as_object;
    if (reflected->class->name == SYMBOL(REFLECT_FIELD)) {
        set_field(member_name, reflected_field(reflected), false);
        return NO_VALUE;
    }
    Method *method = reflected_method(reflected);
    if (method && !method_is_polymorphic(method)) member_name_set_method(member_name, method);
    return NO_VALUE;
}

/* Gives a stack frame's MemberName its name and its descriptor. */
BUILTIN(expand) {
    const Method *method = member_name_method(arguments[0].as_object);
    if (!method || (FLAGS(arguments[0].as_object) & IS_FIELD)) return NO_VALUE;
    if (!GET_REFERENCE(arguments[0].as_object, MEMBER_NAME, "name")) {
        SET_REFERENCE(arguments[0].as_object, MEMBER_NAME, "name",
                      optional_string(thread, method->name));
    }
    if (!GET_REFERENCE(arguments[0].as_object, MEMBER_NAME, "type")) {
        SET_REFERENCE(arguments[0].as_object, MEMBER_NAME, "type",
                      optional_string(thread, method->descriptor));
    }
    return NO_VALUE;
}

static void append_descriptor(Buffer *text, const Object *mirror) {
    const Class *class = mirror_class(mirror);
    char letter = (char)class->type;
    if (!class->component) buffer_append(text, &letter, 1);
    if (class->type == TYPE_OBJECT) buffer_append(text, class->name->text, class->name->length);
    if (class->type == TYPE_OBJECT && !class->component) buffer_append(text, ";", 1);
}

/* Of a MemberName's type: a Class, a MethodType, or already a descriptor. */
static const Symbol *descriptor_of(const Object *type) {
    if (type->class->name == SYMBOL("java/lang/String")) return string_to_symbol(type);
    Buffer text = {0};
    if (!type->class->is_mirror_class) {
        const Array *parameters = (Array *)GET_REFERENCE(type, METHOD_TYPE, "ptypes");
        buffer_append(&text, "(", 1);
        for (int32_t i = 0; i < parameters->length; i++)
            append_descriptor(&text, array_reference(parameters, i));
        buffer_append(&text, ")", 1);
        type = GET_REFERENCE(type, METHOD_TYPE, "rtype");
    }
    append_descriptor(&text, type);
    const Symbol *descriptor = symbol_intern(text.data, text.length);
    buffer_clear(&text);
    return descriptor;
}

static Opcode opcode_of(HandleKind kind) {
    switch (kind) {
    case HANDLE_INVOKE_VIRTUAL: return OPCODE_INVOKEVIRTUAL;
    case HANDLE_INVOKE_STATIC: return OPCODE_INVOKESTATIC;
    case HANDLE_INVOKE_INTERFACE: return OPCODE_INVOKEINTERFACE;
    default: return OPCODE_INVOKESPECIAL;
    }
}

static void resolve_method(Thread *thread, Object *member_name, MemberQuery *query) {
    HOLD(member_name);
    Opcode opcode = opcode_of(kind_of(member_name));
    query->opcode = opcode;
    query->is_interface_method =
        opcode == OPCODE_INVOKEINTERFACE ||
        (opcode != OPCODE_INVOKEVIRTUAL && class_is_interface(query->named));
    Method *method = lookup_method(thread, query);
    if (method) method = lookup_check_call(thread, query, method);
    if (!method) return;
    if (method_is_polymorphic(method) && (method->access & ACCESS_PUBLIC)) {
        /* invokeExact and its kin need an appendix, so the library makes an invoker instead. */
        throw_new(thread, "java/lang/NoSuchMethodError", "method resolution failed");
    } else if (method_is_polymorphic(method)) {
        member_name_set_method(member_name, polymorphic_variant(method, query->descriptor));
    } else if (opcode == OPCODE_INVOKESPECIAL) {
        set_call(member_name, method, method->owner, HANDLE_INVOKE_SPECIAL);
    } else {
        set_method_through(member_name, method, query->named);
    }
}

static void resolve_field(Thread *thread, Object *member_name, const MemberQuery *query) {
    HOLD(member_name);
    Field *field = lookup_field(thread, query);
    if (field) set_field(member_name, field, kind_of(member_name) >= HANDLE_PUT_FIELD);
}

/* member name, caller, lookup mode, whether a failure is only to give null */
BUILTIN(resolve) {
    const Object *member_name = arguments[0].as_object;
    if (OBJECT_VM_WORD(void *, member_name)) return arguments[0];
    bool is_field = FLAGS(member_name) & IS_FIELD;
    bool is_speculative = arguments[3].as_int;
    /* The library checks a public lookup's access itself, and it is bound by no loader. */
    bool has_caller = arguments[1].as_object && arguments[2].as_int != LOOKUP_UNCONDITIONAL;
    MemberQuery query = {
        .from = has_caller ? mirror_class(arguments[1].as_object) : NULL,
        .named = mirror_class(GET_REFERENCE(member_name, MEMBER_NAME, "clazz")),
        .name = string_to_symbol(GET_REFERENCE(member_name, MEMBER_NAME, "name")),
        .descriptor = descriptor_of(GET_REFERENCE(member_name, MEMBER_NAME, "type")),
        .skips_access_check = is_field,
    };
    if (query.named->component) query.named = query.named->super;
    if (!query.named->file || query.name == SYMBOL("<clinit>")) {
        throw_new(thread, is_field ? "java/lang/NoSuchFieldError" : "java/lang/NoSuchMethodError",
                  "%s resolution failed", is_field ? "field" : "method");
    } else if (is_field) {
        resolve_field(thread, arguments[0].as_object, &query);
    } else if (is_speculative && query.named->name != SYMBOL(METHOD_HANDLE) &&
               !class_find_method(query.named, query.name, query.descriptor)) {
        return NO_VALUE; /* a common miss, which is worth no exception */
    } else if (class_link(thread, query.named)) {
        resolve_method(thread, arguments[0].as_object, &query);
    }
    if (!thread->exception) return arguments[0];
    if (is_speculative) thread->exception = NULL;
    return NO_VALUE;
}

BUILTIN(field_offset) {
    return long_value(member_name_field(arguments[0].as_object)->offset);
}

BUILTIN(static_field_base) {
    return object_value(member_name_field(arguments[0].as_object)->owner->mirror);
}

/* For the library's own assertions: a field's offset and class, or else whether the call selects
 * its target (a number that is not negative) and the MemberName. */
BUILTIN(get_member_vm_info) {
    const Object *member_name = arguments[0].as_object;
    HandleKind kind = kind_of(member_name);
    const Field *field = FLAGS(member_name) & IS_FIELD ? member_name_field(member_name) : NULL;
    int64_t index = kind == HANDLE_INVOKE_VIRTUAL || kind == HANDLE_INVOKE_INTERFACE ? 0 : -1;
    Array *info = NEW_ARRAY(thread, "java/lang/Object", 2);
    if (!info) return NO_VALUE;
    HOLD(info);
    SET_ELEMENT(info, 0, box_value(thread, TYPE_LONG, long_value(field ? field->offset : index)));
    SET_ELEMENT(info, 1, field ? field->owner->mirror : arguments[0].as_object);
    return object_value(info);
}

/* No code depends on a call site's target, so it is a plain store. */
BUILTIN(set_call_site_target) {
    SET_REFERENCE(arguments[0].as_object, "java/lang/invoke/CallSite", "target",
                  arguments[1].as_object);
    return NO_VALUE;
}

static const BuiltinRow natives_builtins[] = {
    {"registerNatives", "()V", builtin_do_nothing, ALL_JDKS},
    {"init", "(Ljava/lang/invoke/MemberName;Ljava/lang/Object;)V", init, ALL_JDKS},
    {"expand", "(Ljava/lang/invoke/MemberName;)V", expand, ALL_JDKS},
    {"resolve", "(Ljava/lang/invoke/MemberName;Ljava/lang/Class;IZ)Ljava/lang/invoke/MemberName;",
     resolve, ALL_JDKS},
    {"objectFieldOffset", "(Ljava/lang/invoke/MemberName;)J", field_offset, ALL_JDKS},
    {"staticFieldOffset", "(Ljava/lang/invoke/MemberName;)J", field_offset, ALL_JDKS},
    {"staticFieldBase", "(Ljava/lang/invoke/MemberName;)Ljava/lang/Object;", static_field_base,
     ALL_JDKS},
    {"getMemberVMInfo", "(Ljava/lang/invoke/MemberName;)Ljava/lang/Object;", get_member_vm_info,
     ALL_JDKS},
    {"setCallSiteTargetNormal", "(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V",
     set_call_site_target, ALL_JDKS},
    {"setCallSiteTargetVolatile", "(Ljava/lang/invoke/CallSite;Ljava/lang/invoke/MethodHandle;)V",
     set_call_site_target, ALL_JDKS},
    {"clearCallSiteContext", "(Ljava/lang/invoke/MethodHandleNatives$CallSiteContext;)V",
     builtin_do_nothing, UNTIL_21 | IN_SOME_UPDATES},
    {"getNamedCon", "(I[Ljava/lang/Object;)I", builtin_do_nothing, ALL_JDKS},
};
REGISTER_BUILTINS(NATIVES, natives_builtins)
