/* Resolves symbolic references, on first use. Results and failures are kept with the class, so
 * asking again gives the same answer and runs no Java code. Nothing here initialises a class, but
 * the bootstrap methods that it runs may. All of it may collect, switch threads and throw. */
#ifndef VITRO_RUNTIME_RESOLVE_H
#define VITRO_RUNTIME_RESOLVE_H

#include "vitro/class/class.h"

struct ConstantPool {
    Class *owner;
    const ClassFile *file;
    void **entries;        /* what each constant resolved to; made on first use */
    uint32_t method_epoch; /* the resolved Methods are stale unless this is the current epoch */
    uint32_t version;      /* of the class: 0 until it is redefined */
    Table call_sites;      /* the CallTargets that the class library linked */
    Table failures;        /* handles of the LinkageErrors that resolution ended in */
};

Class *resolve_class(Thread *thread, ConstantPool *pool, int index);
/* Returns the class only if the entry is already resolved; else NULL. It has no side effects. */
Class *resolved_class(const ConstantPool *pool, int index);

/* For one of the four field opcodes in `from`, with all of that opcode's linking checks. */
Field *resolve_field(Thread *thread, Method *from, int opcode, int index);

typedef enum CallKind {
    CALL_STATIC,
    CALL_DIRECT,  /* has a receiver, but needs no selection: special, private or final */
    CALL_VIRTUAL, /* method_select picks the target */
    CALL_ADAPTER, /* invokedynamic and invokeExact's kin: a static method, and maybe an appendix */
    CALL_INVOKE_BASIC,
    CALL_LINK_TO_STATIC,
    CALL_LINK_TO_SPECIAL,
    CALL_LINK_TO_VIRTUAL, /* linkToInterface too */
} CallKind;

typedef struct CallTarget {
    CallKind kind;
    Method *method;
    Handle appendix; /* the adapter's extra last argument; NULL if it takes none */
    /* What the receiver must be an instance of, where the verifier cannot promise it: the named
     * interface of an invokeinterface. Else NULL. */
    Class *receiver_bound;
} CallTarget;

/* For the invoke instruction, of any of the five kinds, at that place. */
bool resolve_call(Thread *thread, Method *from, int bytecode_index, CallTarget *target);

/* A loadable constant: a reference, or, from a number or a dynamic constant, a primitive. */
typedef struct Constant {
    Handle reference; /* NULL for a primitive */
    Slot primitive;
} Constant;

bool resolve_constant(Thread *thread, ConstantPool *pool, int index, Constant *constant);

#endif
