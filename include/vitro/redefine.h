/* Hot swap: gives loaded classes new class files.
 *
 * A method that the new file has too keeps its Method and its number. Frames that run a changed
 * body go on in an obsolete copy; those of an unchanged one are not obsolete. A removed private
 * method stays callable, for the lambdas and the old frames that still refer to it. */
#ifndef VITRO_REDEFINE_H
#define VITRO_REDEFINE_H

#include "vitro/class.h"

/* Why a redefinition is refused, with the name of JDWP's and JVMTI's error where it differs. */
typedef enum Refusal {
    REFUSAL_NONE,
    REFUSAL_UNMODIFIABLE, /* an array, primitive or hidden class */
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
    REFUSAL_METHOD_REMOVED, /* likewise */
    REFUSAL_OUT_OF_MEMORY,
} Refusal;

typedef struct Replacement {
    Class *class;
    Bytes bytes; /* in the world or the store; ignored by a retransformation */
} Replacement;

enum {
    REDEFINE_SAME_METHODS = 1, /* keep to java.lang.instrument's rule: no method comes or goes */
    REDEFINE_RETRANSFORM = 2,  /* start from the bytes that retransforming agents were last given */
};

bool class_is_modifiable(const Class *class);

/* Changes all of the classes or, if it refuses, none; it leaves nothing thrown. Agents' transformers
 * and the verifier's class loading run first, so the thread needs a java.lang.Thread, and may
 * collect and switch. The change itself is one step, at the end. */
Refusal classes_redefine(Thread *thread, const Replacement *replacements, size_t count, int flags);

#endif
