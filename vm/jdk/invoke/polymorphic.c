/* The signature-polymorphic methods of MethodHandle, where they are called as methods. A call in
 * bytecode never is: the interpreter goes straight to its target. But the library's interpreter of
 * lambda forms calls invokeBasic and the linkTo methods through method handles of their own. */
#include "../support.h"
#include "member_name.h"
#include "vitro/exec/frame.h"
#include "vitro/jdk/jdk.h"

/* Reflection and JNI call the method as it is declared, which has no meaning. */
BUILTIN(refuse_reflective_call) {
    throw_new(thread, UNSUPPORTED_OPERATION, "MethodHandle.%s cannot be invoked reflectively",
              frame_top(thread)->method->name->text);
    return NO_VALUE;
}

static bool is_in_variant(const Thread *thread) {
    return frame_top(thread)->method->is_hidden;
}

BUILTIN(invoke_basic) {
    if (!is_in_variant(thread)) return refuse_reflective_call(thread, arguments);
    return call_method(thread, method_handle_entry(arguments[0].as_object), arguments);
}

/* The last argument is the target's MemberName. */
static Method *linked_target(const Thread *thread, const Slot *arguments) {
    int last = frame_top(thread)->method->info->argument_slots - 1;
    return member_name_method(arguments[last].as_object);
}

BUILTIN(link_to_static) {
    if (!is_in_variant(thread)) return refuse_reflective_call(thread, arguments);
    return call_method(thread, linked_target(thread, arguments), arguments);
}

BUILTIN(link_to_special) {
    if (!require_object(thread, arguments[0].as_object)) return NO_VALUE;
    return link_to_static(thread, arguments);
}

BUILTIN(link_to_virtual) {
    if (!is_in_variant(thread)) return refuse_reflective_call(thread, arguments);
    if (!require_object(thread, arguments[0].as_object)) return NO_VALUE;
    return call_selected(thread, linked_target(thread, arguments), arguments);
}

static const BuiltinRow handle_builtins[] = {
    {"invoke", "([Ljava/lang/Object;)Ljava/lang/Object;", refuse_reflective_call, ALL_JDKS},
    {"invokeExact", "([Ljava/lang/Object;)Ljava/lang/Object;", refuse_reflective_call, ALL_JDKS},
    {"invokeBasic", "([Ljava/lang/Object;)Ljava/lang/Object;", invoke_basic, ALL_JDKS},
    {"linkToStatic", "([Ljava/lang/Object;)Ljava/lang/Object;", link_to_static, ALL_JDKS},
    {"linkToSpecial", "([Ljava/lang/Object;)Ljava/lang/Object;", link_to_special, ALL_JDKS},
    {"linkToVirtual", "([Ljava/lang/Object;)Ljava/lang/Object;", link_to_virtual, ALL_JDKS},
    {"linkToInterface", "([Ljava/lang/Object;)Ljava/lang/Object;", link_to_virtual, ALL_JDKS},
};
REGISTER_BUILTINS(METHOD_HANDLE, handle_builtins)

BUILTIN(refuse_reflective_access) {
    throw_new(thread, UNSUPPORTED_OPERATION,
              "VarHandle access mode methods cannot be invoked reflectively");
    return NO_VALUE;
}

static const BuiltinRow variable_builtins[] = {
    {NULL, NULL, refuse_reflective_access, JDK_25},
};
REGISTER_BUILTINS("java/lang/invoke/VarHandle", variable_builtins)
