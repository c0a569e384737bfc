/* Method.invoke and Constructor.newInstance, where the library has no accessor of its own. */
#include "reflect.h"
#include "vitro/corelib/boxes.h"
#include "vitro/runtime/loader.h"

/* Lays the arguments out as in a frame. Unless it throws, it does not collect. */
static bool convert_arguments(Thread *thread, const Array *types, const Array *values,
                              Slot *slots) {
    if ((values ? values->length : 0) != types->length) {
        throw_new(thread, ILLEGAL_ARGUMENT, "wrong number of arguments");
        return false;
    }
    for (int32_t i = 0; values && i < values->length; i++) {
        const Class *type = mirror_class(array_reference(types, i));
        Object *value = array_reference(values, i);
        *slots = object_value(value);
        if (type->type != TYPE_OBJECT) {
            if (!unbox_and_widen(thread, value, type->type, slots)) return false;
        } else if (value && !class_is_subtype(value->class, type)) {
            throw_new(thread, ILLEGAL_ARGUMENT, "argument type mismatch");
            return false;
        }
        slots += type_slots(type->type);
    }
    return true;
}

static void wrap_target_exception(Thread *thread) {
    Object *target = thread->exception;
    thread->exception = NULL;
    Object *wrapper = call_new(thread, "java/lang/reflect/InvocationTargetException",
                               "(Ljava/lang/Throwable;)V", target);
    if (wrapper) thread->exception = wrapper;
}

static Slot run(Thread *thread, Method *method, Object *receiver, const Array *types,
                const Array *values) {
    Slot slots[method->info->argument_slots + 1];
    slots[0] = object_value(receiver);
    if (!convert_arguments(thread, types, values, slots + !method_is_static(method)))
        return NO_VALUE;
    bool is_exact =
        (method->access & (ACCESS_STATIC | ACCESS_PRIVATE)) || method_is_constructor(method);
    Slot result =
        is_exact ? call_method(thread, method, slots) : call_selected(thread, method, slots);
    if (thread->exception) wrap_target_exception(thread);
    return result;
}

static Method *initialized_target(Thread *thread, const Object *executable) {
    Method *method = reflected_method(executable);
    if (!method)
        throw_new(thread, "java/lang/NoSuchMethodError", "a redefinition removed the method");
    return method && class_initialize(thread, method->owner) ? method : NULL;
}

static bool check_receiver(Thread *thread, const Method *method, const Object *receiver) {
    if (!require_object(thread, receiver)) return false;
    if (class_is_subtype(receiver->class, method->owner)) return true;
    throw_new(thread, ILLEGAL_ARGUMENT, "object is not an instance of declaring class");
    return false;
}

/* method, receiver, arguments */
BUILTIN(invoke) {
    Method *method = initialized_target(thread, arguments[0].as_object);
    if (!method) return NO_VALUE;
    if (!method_is_static(method) && !check_receiver(thread, method, arguments[1].as_object))
        return NO_VALUE;
    const Array *types =
        (Array *)GET_REFERENCE(arguments[0].as_object, REFLECT_METHOD, "parameterTypes");
    Slot result = run(thread, method, arguments[1].as_object, types, slot_array(arguments[2]));
    return thread->exception ? NO_VALUE
                             : object_value(box_value(thread, method->info->result, result));
}

static const BuiltinRow method_builtins[] = {
    {"invoke0",
     "(Ljava/lang/reflect/Method;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;", invoke,
     UNTIL_21},
};
REGISTER_BUILTINS("jdk/internal/reflect/NativeMethodAccessorImpl", method_builtins)

static const BuiltinRow later_method_builtins[] = {
    {"invoke0",
     "(Ljava/lang/reflect/Method;Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;", invoke,
     SINCE_21},
};
REGISTER_BUILTINS("jdk/internal/reflect/DirectMethodHandleAccessor$NativeAccessor",
                  later_method_builtins)

Object *reflection_allocate(Thread *thread, Class *class) {
    if (class->is_mirror_class) {
        throw_new(thread, "java/lang/IllegalAccessException", "%s", class_external_name(class));
        return NULL;
    }
    if (class->type != TYPE_OBJECT) {
        throw_new(thread, "java/lang/InstantiationException", NULL);
        return NULL;
    }
    if (!class->file || (class->access & (ACCESS_ABSTRACT | ACCESS_INTERFACE))) {
        throw_new(thread, "java/lang/InstantiationException", "%s", class_external_name(class));
        return NULL;
    }
    if (class->state != CLASS_INITIALIZED && !class_initialize(thread, class)) return NULL;
    return heap_new_object(thread, class);
}

/* constructor, arguments */
BUILTIN(new_instance) {
    Method *constructor = initialized_target(thread, arguments[0].as_object);
    Object *instance = constructor ? reflection_allocate(thread, constructor->owner) : NULL;
    if (!instance) return NO_VALUE;
    HOLD(instance);
    const Array *types =
        (Array *)GET_REFERENCE(arguments[0].as_object, REFLECT_CONSTRUCTOR, "parameterTypes");
    run(thread, constructor, instance, types, slot_array(arguments[1]));
    return object_value(instance);
}

static const BuiltinRow constructor_builtins[] = {
    {"newInstance0", "(Ljava/lang/reflect/Constructor;[Ljava/lang/Object;)Ljava/lang/Object;",
     new_instance, UNTIL_21},
};
REGISTER_BUILTINS("jdk/internal/reflect/NativeConstructorAccessorImpl", constructor_builtins)

static const BuiltinRow later_constructor_builtins[] = {
    {"newInstance0", "(Ljava/lang/reflect/Constructor;[Ljava/lang/Object;)Ljava/lang/Object;",
     new_instance, SINCE_21},
};
REGISTER_BUILTINS("jdk/internal/reflect/DirectConstructorHandleAccessor$NativeAccessor",
                  later_constructor_builtins)
