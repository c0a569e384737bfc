/* What a thread keeps for foreign code: its local references and its pending exception. A
 * reference, as foreign code and the journal see it, is a number. Nothing here collects. */
#ifndef VITRO_JNI_REFERENCES_H
#define VITRO_JNI_REFERENCES_H

#include "vitro/base/types.h"

#include <jni.h>

/* Has the collector treat JNI references as roots. It follows heap_create. */
void references_create(void);

/* One call of a foreign method, or the whole stay of an attached thread. */
typedef struct Activation {
    struct Activation *previous;
    Object *exception; /* pending; the collector updates it */
    uint32_t outer_frame_count;
} Activation;

void activation_begin(Thread *thread, Activation *activation);
/* Drops its local references, and throws its pending exception. */
void activation_end(Thread *thread);
void activations_forget_thread(Thread *thread);

/* 0 for NULL. */
uint64_t local_reference(Thread *thread, Object *object);
/* Takes a local, global or weak reference. */
Object *referenced_object(Thread *thread, uint64_t reference);

/* Between a Java value and JNI's form of it. The first makes a local reference of an object. */
jvalue value_to_foreign(Thread *thread, Type type, Slot value);
Slot value_from_foreign(Thread *thread, Type type, uint64_t number);
/* A value of JNI's as a request carries it: the same on every machine. */
uint64_t foreign_value_number(Type type, jvalue value);

#endif
