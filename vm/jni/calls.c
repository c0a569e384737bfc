/* Calls of methods and constructors. A request's numbers are the kind of call, the receiver or the
 * class, and the method; its text has eight bytes for each argument. */
#include "services.h"

#include "vitro/runtime/call.h"
#include "vitro/runtime/loader.h"
#include "vitro/runtime/throw.h"

typedef enum Dispatch { VIRTUAL, NONVIRTUAL, STATIC, CONSTRUCTING } Dispatch;

static jvalue take_variadic(va_list *arguments, Type type) {
    switch (type) {
    case TYPE_BOOLEAN: return (jvalue){.z = va_arg(*arguments, jint) != 0};
    case TYPE_LONG: return (jvalue){.j = va_arg(*arguments, jlong)};
    case TYPE_FLOAT: return (jvalue){.f = (jfloat)va_arg(*arguments, jdouble)};
    case TYPE_DOUBLE: return (jvalue){.d = va_arg(*arguments, jdouble)};
    case TYPE_OBJECT: return (jvalue){.l = va_arg(*arguments, jobject)};
    default: return foreign_value_of_number(type, (uint32_t)va_arg(*arguments, jint));
    }
}

size_t call_gather_arguments(const Request *request, uint64_t *numbers) {
    const Method *method = numbered_method(request->numbers[2]);
    size_t count = 0;
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        Type type = type_of_descriptor(at);
        jvalue value =
            request->variadic ? take_variadic(request->variadic, type) : request->values[count];
        numbers[count++] = foreign_value_number(type, value);
    }
    return count;
}

static Slot invoke(Thread *thread, Method *method, Object *receiver, const Request *request) {
    Slot arguments[method->info->argument_slots + 1];
    Slot *next = arguments;
    if (!method_is_static(method)) {
        if (!class_is_subtype(receiver->class, method->owner)) {
            foreign_fault("a JNI function was given a method of another class");
        }
        *next++ = object_value(receiver);
    }
    const uint64_t *numbers = (const uint64_t *)request->texts[0].data;
    size_t count = request->texts[0].length / sizeof *numbers;
    for (const char *at = method->descriptor->text + 1; *at != ')'; at = descriptor_skip(at)) {
        if (count-- == 0) foreign_fault("a call lacks an argument");
        Type type = type_of_descriptor(at);
        next[0] = value_from_foreign(thread, type, *numbers++);
        if (type_slots(type) == 2) next[1] = NO_VALUE;
        next += type_slots(type);
    }
    bool selects =
        request->numbers[0] == VIRTUAL && !method_is_static(method) && method->name->text[0] != '<';
    return selects ? call_selected(thread, method, arguments)
                   : call_method(thread, method, arguments);
}

static uint64_t construct(Thread *thread, Method *constructor, const Request *request) {
    Object *object = foreign_allocate(thread, CLASS_AT(1));
    if (!object) return 0;
    HOLD(object);
    invoke(thread, constructor, object, request);
    return thread->exception ? 0 : local_reference(thread, object);
}

SERVICE(call) {
    Method *method = numbered_method(request->numbers[2]);
    if (request->numbers[0] == CONSTRUCTING) return construct(thread, method, request);
    if (method_is_static(method)) {
        if (!class_initialize(thread, method->owner)) return 0;
    } else if (!OBJECT_AT(1)) {
        throw_new(thread, "java/lang/NullPointerException", NULL);
        return 0;
    }
    Slot result = invoke(thread, method, OBJECT_AT(1), request);
    return thread->exception ? 0 : value_to_number(thread, method->info->result, result);
}

static uint64_t call_with_array(JNIEnv *environment, Dispatch dispatch, jobject target,
                                jmethodID method, const jvalue *arguments) {
    return REQUEST(environment, CALL, .numbers = {dispatch, number_of(target), number_of(method)},
                   .values = arguments);
}

static uint64_t call_with_list(JNIEnv *environment, Dispatch dispatch, jobject target,
                               jmethodID method, va_list arguments) {
    va_list copy;
    va_copy(copy, arguments);
    uint64_t result =
        REQUEST(environment, CALL, .numbers = {dispatch, number_of(target), number_of(method)},
                .variadic = &copy);
    va_end(copy);
    return result;
}

/* The three forms of one function. The variable arguments are its parameters before the method,
 * among which is `target`. */
#define DEFINE_FORMS(Function, Result, result_of, dispatch, ...)                                   \
    static Result Function##A(JNIEnv *environment, __VA_ARGS__, jmethodID method,                  \
                              const jvalue *arguments) {                                           \
        return result_of(call_with_array(environment, dispatch, target, method, arguments));       \
    }                                                                                              \
    static Result Function##V(JNIEnv *environment, __VA_ARGS__, jmethodID method,                  \
                              va_list arguments) {                                                 \
        return result_of(call_with_list(environment, dispatch, target, method, arguments));        \
    }                                                                                              \
    static Result Function(JNIEnv *environment, __VA_ARGS__, jmethodID method, ...) {              \
        va_list arguments;                                                                         \
        va_start(arguments, method);                                                               \
        uint64_t result = call_with_list(environment, dispatch, target, method, arguments);        \
        va_end(arguments);                                                                         \
        return result_of(result);                                                                  \
    }

#define DEFINE_CALLS(Name, Result)                                                                 \
    DEFINE_FORMS(Call##Name##Method, Result, result_as_##Name, VIRTUAL, jobject target)            \
    DEFINE_FORMS(CallStatic##Name##Method, Result, result_as_##Name, STATIC, jclass target)        \
    DEFINE_FORMS(CallNonvirtual##Name##Method, Result, result_as_##Name, NONVIRTUAL,               \
                 jobject target, __attribute__((unused)) jclass class)

#define DEFINE_CALLS_WITH_RESULT(Name, Result, member, type)                                       \
    static Result result_as_##Name(uint64_t number) {                                              \
        return foreign_value_of_number(type, number).member;                                       \
    }                                                                                              \
    DEFINE_CALLS(Name, Result)

static void result_as_Void(uint64_t number) {
    (void)number;
}

VALUE_TYPES(DEFINE_CALLS_WITH_RESULT)
DEFINE_CALLS(Void, void)
DEFINE_FORMS(NewObject, jobject, result_as_Object, CONSTRUCTING, jclass target)

#define INSTALL_FORMS(Function)                                                                    \
    functions->Function = Function;                                                                \
    functions->Function##V = Function##V;                                                          \
    functions->Function##A = Function##A;

#define INSTALL_CALLS(Name, ...)                                                                   \
    INSTALL_FORMS(Call##Name##Method)                                                              \
    INSTALL_FORMS(CallStatic##Name##Method)                                                        \
    INSTALL_FORMS(CallNonvirtual##Name##Method)

void install_call_functions(Functions *functions) {
    VALUE_TYPES(INSTALL_CALLS)
    INSTALL_CALLS(Void, void)
    INSTALL_FORMS(NewObject)
}
