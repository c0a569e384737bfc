/* What the rest of the VM asks of the class library. Only vm/jdk/ knows the library's insides.
 * A function that takes a Thread may collect and throw. */
#ifndef VITRO_JDK_H
#define VITRO_JDK_H

#include "vitro/class.h"
#include "vitro/object.h"

/* Brings the library up on the main thread, as far as the launcher needs it, and reports
 * vm_started. False, with the cause printed, if it cannot. */
bool jdk_start(Thread *thread);
/* DestroyJavaVM's work: waits for the last thread that is no daemon, runs the shutdown hooks, and
 * reports vm_dying. */
void jdk_shut_down(Thread *thread);

/* The offset of a field of a boot class that is already loaded; fatal if it has none such. Offsets
 * are the same at every moment, so each use looks it up once. */
#define FIELD_OFFSET(class_name, field_name)                                                       \
    ({                                                                                             \
        static uint32_t known_offset;                                                              \
        if (UNLIKELY(!known_offset)) known_offset = jdk_field_offset(class_name, field_name);      \
        known_offset;                                                                              \
    })
uint32_t jdk_field_offset(const char *class_name, const char *field_name);

/* Strings. Making one runs no Java code, so `thread` may be NULL, as for an allocation. */

/* Takes standard and modified UTF-8; other bytes become U+FFFD. */
Object *string_from_utf8(Thread *thread, const char *text, size_t length);
Object *string_new(Thread *thread, const char *text);
/* `units` must not point into the heap. */
Object *string_from_utf16(Thread *thread, const uint16_t *units, int32_t length);
Object *string_intern_symbol(Thread *thread, const Symbol *symbol);
/* A string whose constructor has not run yet is empty. */
int32_t string_length(const Object *string);
uint16_t string_char_at(const Object *string, int32_t index);
/* Its Latin-1 or UTF-16 bytes, which lie in the heap. */
Bytes string_contents(const Object *string);
void string_append_utf8(Buffer *buffer, const Object *string);
void string_append_modified_utf8(Buffer *buffer, const Object *string);
const Symbol *string_to_symbol(const Object *string);

/* Boxes. Boxing runs no Java code. Unboxing gives TYPE_VOID for NULL and for what is no box. */
Object *box_value(Thread *thread, Type type, Slot value);
Type unbox_value(const Object *box, Slot *value);

/* Throwing: each sets thread->exception, to another one if making this one fails. */

/* `class_name` is as "java/lang/ClassCastException". A NULL format gives no message. */
void throw_new(Thread *thread, const char *class_name, const char *format, ...) PRINTF_LIKE(3);
/* The same, with the exception that is being thrown as its cause. */
void throw_wrapping(Thread *thread, const char *class_name, const char *format, ...) PRINTF_LIKE(3);
void throw_null_pointer(Thread *thread);
/* These two run no Java code, and work with the stack or the heap full. */
void throw_stack_overflow(Thread *thread);
void throw_out_of_memory(Thread *thread, const char *message);
/* With HotSpot's words about the two classes' modules and loaders. */
void throw_class_cast(Thread *thread, Class *actual, Class *wanted);
/* Whether the exception being thrown is an instance of that boot class. */
bool exception_is(const Thread *thread, const char *class_name);
/* Appends a frame as a stack trace has it: "p.A.run(A.java:12)". */
void jdk_append_frame(Buffer *text, const Method *method, int bytecode_index);

/* Turns -XX:+ShowLocalsInStackTraces on. It precedes the first Java code. */
void jdk_show_locals_in_stack_traces(void);

/* For the interpreter. */

/* Follows the allocation of an object whose class has_finalizer, when Object.<init> returns. */
void jdk_register_finalizer(Thread *thread, Object *object);
/* The method behind a MemberName, and that of a MethodHandle's form. Neither collects. */
Method *member_name_method(const Object *member_name);
Method *method_handle_entry(const Object *method_handle);

#endif
