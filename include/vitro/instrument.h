/* Java agents (java.lang.instrument). A function that takes a Thread runs Java code. */
#ifndef VITRO_INSTRUMENT_H
#define VITRO_INSTRUMENT_H

#include "vitro/class.h"

/* Runs the premain of each -javaagent. False with the cause printed, or thrown. */
bool jdk_start_agents(Thread *thread);

/* A class file on its way through the agents' transformers. */
typedef struct Transformation {
    Loader *loader;
    const Symbol *name;       /* may be NULL */
    Class *redefined;         /* NULL for a first definition */
    Handle protection_domain; /* or a held variable; may be NULL */
    bool is_retransformation;
    Bytes bytes;   /* the latest version, which must not lie in the heap */
    Buffer output; /* holds `bytes` once a transformer has changed them */
    /* What the retransforming transformers were given, if they changed it; else empty. */
    Buffer retransformable;
} Transformation;

static inline Bytes buffer_bytes(const Buffer *buffer) {
    return (Bytes){(const uint8_t *)buffer->data, buffer->length};
}

bool jdk_has_transformers(void);
/* Throws nothing: a transformer that fails changes nothing. The caller clears the two buffers. */
void jdk_transform(Thread *thread, Transformation *transformation);

/* For a native method that an agent renamed with a prefix and wrapped: the wrapper, by whose name
 * it is to be bound. Else NULL. */
Method *jdk_native_wrapper(const Method *method);

#endif
