/* Hot swap: gives loaded classes new class files.
 *
 * A method that is in both versions keeps its Method and its number. If its body changed, frames
 * that are running it go on in an obsolete copy. A removed private method stays callable, for the
 * lambdas and the old frames that still refer to it. Fields, interfaces and modifiers may change
 * too, but not the superclass. docs/hot-swap.md says what the program then sees. */
#ifndef VITRO_RUNTIME_REDEFINE_H
#define VITRO_RUNTIME_REDEFINE_H

#include "vitro/class/class.h"

/* Why a redefinition is refused, with the name of JDWP's and JVMTI's error where it differs. */
typedef enum Refusal {
    REFUSAL_NONE,
    REFUSAL_UNMODIFIABLE, /* an array, primitive or hidden class */
    REFUSAL_BROKEN_CLASS, /* it cannot be linked, or its initialiser has failed */
    REFUSAL_FORMAT,       /* INVALID_CLASS_FORMAT */
    REFUSAL_VERSION,      /* UNSUPPORTED_VERSION */
    REFUSAL_NAME,         /* NAMES_DONT_MATCH */
    REFUSAL_VERIFICATION, /* FAILS_VERIFICATION */
    REFUSAL_HIERARCHY,
    REFUSAL_SCHEMA, /* the fields differ */
    REFUSAL_CLASS_MODIFIERS,
    REFUSAL_CLASS_ATTRIBUTE, /* NestHost, NestMembers, Record or PermittedSubclasses differs */
    REFUSAL_METHOD_MODIFIERS,
    REFUSAL_METHOD_ADDED,   /* only with REDEFINE_SAME_METHODS */
    REFUSAL_METHOD_REMOVED, /* only with REDEFINE_SAME_METHODS */
    REFUSAL_OUT_OF_MEMORY,
} Refusal;

typedef struct Replacement {
    Class *class;
    Bytes bytes; /* in the world or the store; ignored by a retransformation */
} Replacement;

enum {
    REDEFINE_SAME_METHODS = 1, /* keep to java.lang.instrument's rule: no method comes or goes */
    REDEFINE_RETRANSFORM = 2,  /* start from the bytes that retransforming agents were last given */
    /* Leave boot classes unverified, as HotSpot does. Agents rely on it, and omit stack maps. */
    REDEFINE_TRUST_BOOT = 4,
    /* Keep to HotSpot's rule: fields, supertypes, modifiers and nests stay as they are. Without
     * this flag, the reason for a refusal is printed. */
    REDEFINE_SAME_SHAPE = 8,
};

bool class_is_modifiable(const Class *class);

/* Changes all of the classes or, if it refuses, none; it leaves nothing thrown. Agents'
 * transformers and the verifier's class loading run first, so the thread needs a java.lang.Thread,
 * and may collect and switch. The change itself is one step. The initialisers of added static
 * fields run after it. */
Refusal classes_redefine(Thread *thread, const Replacement *replacements, size_t count, int flags);

/* Access to earlier versions of a class. Nothing below collects or switches threads. */

/* ConstantPool.version counts a class's redefinitions in this many bits, and then starts again. */
enum { CLASS_VERSION_BITS = 15 };

/* The body that the method had when its pool's version was that. */
const MethodInfo *method_in_version(const Method *method, uint32_t version);

/* Reflection keeps constant-pool indexes, which a redefinition would invalidate. So it is given
 * lasting indexes, which stay valid across versions. annotations_make_lasting rewrites the indexes
 * in a byte[] copy of an annotations attribute. lasting_constant takes an index below
 * lasting_constant_count, returns the pool that it refers to, and turns it into an index of that
 * pool. */
void annotations_make_lasting(ConstantPool *pool, const char *attribute, Array *copy);
int lasting_constant_count(const Class *class);
ConstantPool *lasting_constant(const Class *class, int *index);

#endif
