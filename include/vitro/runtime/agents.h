/* Java agents (java.lang.instrument), as loading a class and binding a native method see them.
 * vm/jdk/instrument starts them. A function that takes a Thread runs Java code. */
#ifndef VITRO_RUNTIME_AGENTS_H
#define VITRO_RUNTIME_AGENTS_H

#include "vitro/class/class.h"

/* An agent keeps its transformers in two sets, and all agents' first sets run first. */
typedef enum Round { ROUND_ONCE, ROUND_RETRANSFORMING, ROUND_COUNT } Round;

typedef struct Agent {
    uint32_t position;
    const Symbol *jar;
    const Symbol *class_name; /* the one with premain or agentmain */
    const char *options;      /* may be NULL */
    bool deserves_warning;    /* it was attached to a running VM that did not expect it */
    bool can_redefine;
    bool can_retransform;
    bool can_set_prefix;
    Handle instrumentation;
    bool has_transformers[ROUND_COUNT];
    List native_prefixes[ROUND_COUNT]; /* of Symbol */
    List busy_threads;                 /* those that are inside its transformers */
} Agent;

/* Of Agent, in the order in which they were given. */
extern List *agents;

/* A class file on its way through the agents' transformers. */
typedef struct Transformation {
    Loader *loader;
    const Symbol *name;       /* may be NULL */
    Class *redefined;         /* NULL for a first definition */
    Handle protection_domain; /* or a held variable; may be NULL */
    bool is_retransformation;
    Bytes bytes;   /* the latest version, which must not lie in the heap */
    Buffer output; /* holds `bytes` once a transformer has changed them */
    /* The bytes as they were before the retransformation-capable transformers ran, kept for a later
     * retransformation. Empty if those changed nothing. */
    Buffer retransformable;
} Transformation;

bool jdk_has_transformers(void);
/* Throws nothing: a transformer that fails changes nothing. The caller clears the two buffers. */
void jdk_transform(Thread *thread, Transformation *transformation);

/* An agent may rename a native method with a prefix, and put a Java wrapper under the old name. The
 * native is still bound by that old name. jdk_native_wrapper finds the wrapper, and
 * jdk_wrapped_native the native. Both return any other method unchanged. */
const Method *jdk_native_wrapper(const Method *method);
Method *jdk_wrapped_native(Method *method);

#endif
