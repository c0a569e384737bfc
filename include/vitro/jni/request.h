/* Foreign code gets at the VM only by requests. Every JNIEnv function makes one or more, which are
 * served on the green thread. A request holds only numbers and bytes, so it can be posted from
 * another OS thread, recorded, and served again in a replay. */
#ifndef VITRO_JNI_REQUEST_H
#define VITRO_JNI_REQUEST_H

#include "vitro/base/types.h"

#include <jni.h>

/* The operations that may change the world, and so are recorded. Their numbers are stored in
 * recordings: add new ones at the end. */
#define JNI_CHANGES(X)                                                                             \
    X(START_VM, start_vm)                                                                          \
    X(ATTACH, attach)                                                                              \
    X(DETACH, detach)                                                                              \
    X(SHUT_DOWN, shut_down)                                                                        \
    X(DEFINE_CLASS, define_class)                                                                  \
    X(FIND_CLASS, find_class)                                                                      \
    X(FIND_BOOT_CLASS, find_boot_class)                                                            \
    X(GET_CLASS, get_class)                                                                        \
    X(GET_SUPERCLASS, get_superclass)                                                              \
    X(GET_MODULE, get_module)                                                                      \
    X(FIND_METHOD, find_method)                                                                    \
    X(FIND_FIELD, find_field)                                                                      \
    X(REFLECT_METHOD, reflect_method)                                                              \
    X(REFLECT_FIELD, reflect_field)                                                                \
    X(UNREFLECT_METHOD, unreflect_method)                                                          \
    X(UNREFLECT_FIELD, unreflect_field)                                                            \
    X(REGISTER_NATIVE, register_native)                                                            \
    X(UNREGISTER_NATIVES, unregister_natives)                                                      \
    X(FAULT, fault)                                                                                \
    X(THROW, throw)                                                                                \
    X(THROW_NEW, throw_new)                                                                        \
    X(GET_EXCEPTION, get_exception)                                                                \
    X(DESCRIBE_EXCEPTION, describe_exception)                                                      \
    X(CLEAR_EXCEPTION, clear_exception)                                                            \
    X(PUSH_LOCALS, push_locals)                                                                    \
    X(POP_LOCALS, pop_locals)                                                                      \
    X(NEW_REFERENCE, new_reference)                                                                \
    X(DELETE_REFERENCE, delete_reference)                                                          \
    X(ALLOCATE_OBJECT, allocate_object)                                                            \
    X(CALL, call)                                                                                  \
    X(GET_OBJECT_FIELD, get_object_field)                                                          \
    X(SET_FIELD, set_field)                                                                        \
    X(ENTER_MONITOR, enter_monitor)                                                                \
    X(EXIT_MONITOR, exit_monitor)                                                                  \
    X(NEW_STRING, new_string)                                                                      \
    X(NEW_STRING_UTF, new_string_utf)                                                              \
    X(NEW_ARRAY, new_array)                                                                        \
    X(NEW_OBJECT_ARRAY, new_object_array)                                                          \
    X(GET_ELEMENT, get_element)                                                                    \
    X(SET_ELEMENT, set_element)                                                                    \
    X(SET_REGION, set_region)                                                                      \
    X(NEW_BUFFER, new_buffer)                                                                      \
    X(PIN_ARRAY, pin_array)                                                                        \
    X(UNPIN_ARRAY, unpin_array)                                                                    \
    X(UPCALL, upcall)

/* The operations that only read the world. They never throw, and are not recorded. They neither
 * collect nor switch threads, except that reading a field may stop at a watchpoint. */
#define JNI_QUERIES(X)                                                                             \
    X(IS_ASSIGNABLE, is_assignable)                                                                \
    X(IS_INSTANCE, is_instance)                                                                    \
    X(IS_SAME, is_same)                                                                            \
    X(HAS_EXCEPTION, has_exception)                                                                \
    X(REFERENCE_KIND, reference_kind)                                                              \
    X(GET_PRIMITIVE_FIELD, get_primitive_field)                                                    \
    X(STRING_LENGTH, string_length)                                                                \
    X(STRING_REGION, string_region)                                                                \
    X(STRING_UTF, string_utf)                                                                      \
    X(ARRAY_LENGTH, array_length)                                                                  \
    X(ARRAY_SIZE, array_size)                                                                      \
    X(ARRAY_NUMBER, array_number)                                                                  \
    X(ARRAY_ADDRESS, array_address)                                                                \
    X(GET_REGION, get_region)                                                                      \
    X(BUFFER_ADDRESS, buffer_address)                                                              \
    X(BUFFER_CAPACITY, buffer_capacity)

typedef enum Operation {
    /* The native function has returned. The first number is its result, and the second says whether
     * it was never called because the carrier's stack was full. */
    OPERATION_RETURN,
#define X(NAME, name) OPERATION_##NAME,
    JNI_CHANGES(X) OPERATION_FIRST_QUERY,
    JNI_QUERIES(X)
#undef X
} Operation;

enum { REQUEST_NUMBERS = 4, REQUEST_TEXTS = 2 };

typedef struct Request {
    Operation operation;
    uint64_t numbers[REQUEST_NUMBERS];
    Bytes texts[REQUEST_TEXTS];

    /* The rest point into native code's memory, so they are absent in a replay. */
    void *output;         /* where a query puts bytes */
    va_list *variadic;    /* a call's arguments, which request_serve turns into its first text */
    const jvalue *values; /* or its arguments as an array, from the Call...MethodA functions */
} Request;

/* Every JNI call ends up here, where it is recorded and carried out. May collect and switch
 * threads. An exception becomes the activation's pending one. */
uint64_t request_serve(Thread *thread, Request *request);
/* Whether serving it is sure to run no Java code, and neither to collect nor to switch threads. It
 * can then be served on any stack. */
bool request_is_simple(const Request *request);
void request_record(const Request *request);
Request request_replay(void);

/* What every JNIEnv points to. It has room for the functions of the newest JDK, which the jni.h of
 * the build may lack. */
enum { JNI_FUNCTION_COUNT = 236 };

typedef union FunctionTable {
    struct JNINativeInterface_ named;
    void (*numbered[JNI_FUNCTION_COUNT])(void);
} FunctionTable;

extern FunctionTable jni_functions;

#endif
