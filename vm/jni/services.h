/* Each family of JNI functions has a file with two halves. The JNIEnv functions run on the foreign
 * side, maybe on another OS thread: they may not touch the world, and only make requests. The
 * services answer those on the green thread. */
#ifndef VITRO_JNI_SERVICES_H
#define VITRO_JNI_SERVICES_H

#include "vitro/jni/carrier.h"
#include "vitro/jni/invocation.h"
#include "vitro/jni/references.h"
#include "vitro/thread/thread.h"

#include <string.h>

typedef struct JNINativeInterface_ Functions;

/* X(JNI's name, C type, member of jvalue, Type) */
#define PRIMITIVE_TYPES(X)                                                                         \
    X(Boolean, jboolean, z, TYPE_BOOLEAN)                                                          \
    X(Byte, jbyte, b, TYPE_BYTE)                                                                   \
    X(Char, jchar, c, TYPE_CHAR)                                                                   \
    X(Short, jshort, s, TYPE_SHORT)                                                                \
    X(Int, jint, i, TYPE_INT)                                                                      \
    X(Long, jlong, j, TYPE_LONG)                                                                   \
    X(Float, jfloat, f, TYPE_FLOAT)                                                                \
    X(Double, jdouble, d, TYPE_DOUBLE)
#define VALUE_TYPES(X) X(Object, jobject, l, TYPE_OBJECT) PRIMITIVE_TYPES(X)

/* The foreign side. */

/* Makes a request out of an operation's name and a Request's other members. */
#define REQUEST(environment, NAME, ...)                                                            \
    foreign_request(environment, &(Request){.operation = OPERATION_##NAME, __VA_ARGS__})
/* The same, for one that has only numbers. */
#define ASK(environment, NAME, ...) REQUEST(environment, NAME, .numbers = {__VA_ARGS__})

/* References and the ids of members are numbers that JNI's types make pointers of. */
static inline uint64_t number_of(const void *id) {
    return (uintptr_t)id;
}

static inline void *id_of(uint64_t number) {
    return (void *)(uintptr_t)number;
}

/* With its NUL. */
static inline Bytes text_of(const char *text) {
    return (Bytes){(const uint8_t *)text, text ? strlen(text) + 1 : 0};
}

jvalue foreign_value_of_number(Type type, uint64_t number);
void foreign_throw(JNIEnv *environment, const char *class_name, const char *format, ...)
    PRINTF_LIKE(3);

void install_array_functions(Functions *functions);
void install_call_functions(Functions *functions);
void install_class_functions(Functions *functions);
void install_critical_functions(Functions *functions);
void install_exception_functions(Functions *functions);
void install_object_functions(Functions *functions);
void install_reference_functions(Functions *functions);
void install_string_functions(Functions *functions);
void install_version_functions(FunctionTable *table);

/* The green thread's side. */

#define SERVICE(name)                                                                              \
    uint64_t serve_##name(__attribute__((unused)) Thread *thread,                                  \
                          __attribute__((unused)) const Request *request)

#define X(NAME, name) SERVICE(name);
JNI_CHANGES(X)
JNI_QUERIES(X)
#undef X

/* What a service's request names by its number or text at that index. */
#define OBJECT_AT(index) referenced_object(thread, request->numbers[index])
#define CLASS_AT(index) referenced_class(thread, request->numbers[index])
#define REQUIRED_TEXT_AT(index) required_text(request->texts[index])
#define TEXT_AT(index) ((const char *)request->texts[index].data)

/* These are fatal if foreign code has passed something else. */
Object *required_object(Thread *thread, uint64_t reference);
Object *required_instance(Thread *thread, uint64_t reference, Class *class);
const char *required_text(Bytes text);
Class *referenced_class(Thread *thread, uint64_t reference);
Method *numbered_method(uint64_t number);
Field *numbered_field(uint64_t number);
_Noreturn void foreign_fault(const char *problem);

/* Makes a local reference of an object. */
uint64_t value_to_number(Thread *thread, Type type, Slot value);

/* AllocObject: initialises the class. NULL if it throws. */
Object *foreign_allocate(Thread *thread, Class *class);

Activation *activation_current(const Thread *thread);
/* Fills `numbers` from the arguments of a call's request, and gives their count. */
size_t call_gather_arguments(const Request *request, uint64_t *numbers);

#endif
